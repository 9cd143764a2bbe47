// What memory keys, params and arguments hold.

using System;
using Wits.Interop;
using static System.FormattableString;

namespace Wits
{
    /// <summary>What a <see cref="Value"/> holds.</summary>
    public enum ValueKind
    {
        /// <summary>No entity, position, name or route.</summary>
        None = (int)Native.WITS_VALUE_NONE,
        /// <summary>True or false.</summary>
        Bool = (int)Native.WITS_VALUE_BOOL,
        /// <summary>A number, an int, or a duration in seconds.</summary>
        Number = (int)Native.WITS_VALUE_NUMBER,
        /// <summary>A name or a route.</summary>
        Name = (int)Native.WITS_VALUE_NAME,
        /// <summary>An agent or an object.</summary>
        Entity = (int)Native.WITS_VALUE_ENTITY,
        /// <summary>A point.</summary>
        Position = (int)Native.WITS_VALUE_POSITION,
    }

    /// <summary>
    /// A value of any kind. Each kind converts to it implicitly, and reading it as another throws
    /// <see cref="InvalidCastException"/>.
    /// </summary>
    public struct Value : IEquatable<Value>
    {
        internal readonly WitsValue Raw;

        internal Value(WitsValue raw)
        {
            Raw = raw;
        }

        /// <summary>No entity, position, name or route.</summary>
        public static Value None => default(Value);

        /// <summary>What it holds.</summary>
        public ValueKind Kind => (ValueKind)Raw.kind;

        /// <summary>The bool that it holds.</summary>
        public bool AsBool() => As(ValueKind.Bool).number > 0;

        /// <summary>The number that it holds.</summary>
        public double AsNumber() => As(ValueKind.Number).number;

        /// <summary>The name that it holds, which may be none.</summary>
        public Name AsName() => Kind == ValueKind.None ? Name.None : new Name(As(ValueKind.Name).name);

        /// <summary>The entity that it holds, which may be none.</summary>
        public EntityId AsEntity() => Kind == ValueKind.None ? EntityId.None : new EntityId(As(ValueKind.Entity).entity);

        /// <summary>The position that it holds.</summary>
        public Vec3 AsPosition() => new Vec3(As(ValueKind.Position).position);

        WitsValue As(ValueKind kind) =>
            Kind == kind ? Raw : throw new InvalidCastException(Invariant($"The value's kind is {Kind}, not {kind}."));

        /// <summary>A bool.</summary>
        public static implicit operator Value(bool flag) => new Value(Native.wits_value_bool(flag ? 1u : 0u));

        /// <summary>A number, an int, or a duration in seconds.</summary>
        public static implicit operator Value(double number) => new Value(Native.wits_value_number(number));

        /// <summary>A name or a route.</summary>
        public static implicit operator Value(Name name) => new Value(Native.wits_value_name(name.Bits));

        /// <summary>An entity.</summary>
        public static implicit operator Value(EntityId id) => new Value(Native.wits_value_entity(id.Bits));

        /// <summary>A position.</summary>
        public static implicit operator Value(Vec3 position) => new Value(Native.wits_value_position(position.Raw));

#if UNITY_5_3_OR_NEWER
        /// <summary>A position.</summary>
        public static implicit operator Value(UnityEngine.Vector3 position) => (Vec3)position;
#endif

        /// <inheritdoc/>
        public override string ToString()
        {
            switch (Kind)
            {
                case ValueKind.Bool: return AsBool() ? "true" : "false";
                case ValueKind.Number: return Invariant($"{AsNumber()}");
                case ValueKind.Name: return AsName().ToString();
                case ValueKind.Entity: return AsEntity().ToString();
                case ValueKind.Position: return AsPosition().ToString();
                default: return "none";
            }
        }

        /// <inheritdoc/>
        public bool Equals(Value other) =>
            Kind == other.Kind && Raw.number.Equals(other.Raw.number) && Raw.name == other.Raw.name
            && Raw.entity == other.Raw.entity && new Vec3(Raw.position) == new Vec3(other.Raw.position);

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is Value && Equals((Value)obj);

        /// <inheritdoc/>
        public override int GetHashCode() =>
            Raw.number.GetHashCode() ^ (Raw.name ^ Raw.entity).GetHashCode() ^ new Vec3(Raw.position).GetHashCode();

        /// <summary>Whether they are the same.</summary>
        public static bool operator ==(Value left, Value right) => left.Equals(right);

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(Value left, Value right) => !left.Equals(right);
    }

    /// <summary>An argument of an event, or a first value of a key.</summary>
    public struct NamedValue
    {
        /// <summary>From its parts.</summary>
        public NamedValue(string name, Value value)
        {
            Name = name;
            Value = value;
        }

        /// <summary>The argument's or the key's.</summary>
        public string Name { get; }

        /// <summary>What it gets.</summary>
        public Value Value { get; }
    }
}
