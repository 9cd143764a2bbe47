// The numbers that stand for entities, words and requests.

using System;
using Wits.Interop;
using static System.FormattableString;

namespace Wits
{
    /// <summary>Names an agent or an object. After a despawn it is dead: it never names a newcomer.</summary>
    public struct EntityId : IEquatable<EntityId>
    {
        /// <summary>From its bits, as the game saved them.</summary>
        public EntityId(ulong bits)
        {
            Bits = bits;
        }

        /// <summary>Nobody.</summary>
        public static EntityId None => default(EntityId);

        /// <summary>All of it as a number.</summary>
        public ulong Bits { get; }

        /// <summary>A small number that no two living entities share, for a game's own arrays.</summary>
        public int Index => unchecked((int)Bits);

        /// <inheritdoc/>
        public override string ToString() =>
            this == None ? "none" : Bits >> 32 == 1 ? Invariant($"#{Index}") : Invariant($"#{Index}v{Bits >> 32}");

        /// <inheritdoc/>
        public bool Equals(EntityId other) => Bits == other.Bits;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is EntityId && Equals((EntityId)obj);

        /// <inheritdoc/>
        public override int GetHashCode() => Bits.GetHashCode();

        /// <summary>Whether they are the same.</summary>
        public static bool operator ==(EntityId left, EntityId right) => left.Equals(right);

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(EntityId left, EntityId right) => !left.Equals(right);
    }

    /// <summary>
    /// A word, such as an action or a cue, as a hash that is the same in every world and release. Keep
    /// those that you compare with in static fields.
    /// </summary>
    public struct Name : IEquatable<Name>
    {
        /// <summary>The name of a word.</summary>
        public unsafe Name(string word)
        {
            using (Arena arena = Arena.Take())
                Bits = Native.wits_name(arena.Text(word, nameof(word)));
        }

        /// <summary>From its bits, as the game saved them.</summary>
        public Name(ulong bits)
        {
            Bits = bits;
        }

        /// <summary>No name, which is also that of the empty word.</summary>
        public static Name None => default(Name);

        /// <summary>All of it as a number. <see cref="World.Word"/> gives the word.</summary>
        public ulong Bits { get; }

        /// <summary>Its number, as only a world knows the word.</summary>
        public override string ToString() => Invariant($"name {Bits:x16}");

        /// <inheritdoc/>
        public bool Equals(Name other) => Bits == other.Bits;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is Name && Equals((Name)obj);

        /// <inheritdoc/>
        public override int GetHashCode() => Bits.GetHashCode();

        /// <summary>Whether they are the same.</summary>
        public static bool operator ==(Name left, Name right) => left.Equals(right);

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(Name left, Name right) => !left.Equals(right);
    }

    /// <summary>Names one request, for the game to complete it. It stays valid through a save.</summary>
    public struct Ticket : IEquatable<Ticket>
    {
        internal readonly WitsTicket Raw;

        internal Ticket(WitsTicket raw)
        {
            Raw = raw;
        }

        /// <summary>From its parts, as the game saved them.</summary>
        public Ticket(EntityId agent, ulong number)
        {
            Raw = new WitsTicket { agent = agent.Bits, number = number };
        }

        /// <summary>The agent that asked.</summary>
        public EntityId Agent => new EntityId(Raw.agent);

        /// <summary>Tells it from the agent's others.</summary>
        public ulong Number => Raw.number;

        /// <inheritdoc/>
        public bool Equals(Ticket other) => Agent == other.Agent && Number == other.Number;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is Ticket && Equals((Ticket)obj);

        /// <inheritdoc/>
        public override int GetHashCode() => Agent.GetHashCode() * 31 + Number.GetHashCode();

        /// <summary>Whether they are the same.</summary>
        public static bool operator ==(Ticket left, Ticket right) => left.Equals(right);

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(Ticket left, Ticket right) => !left.Equals(right);
    }

    /// <summary>Names one request for a path. It stays valid through a save.</summary>
    public struct PathTicket : IEquatable<PathTicket>
    {
        internal readonly WitsPathTicket Raw;

        internal PathTicket(WitsPathTicket raw)
        {
            Raw = raw;
        }

        /// <summary>From its parts, as the game saved them.</summary>
        public PathTicket(EntityId agent, ulong number)
        {
            Raw = new WitsPathTicket { agent = agent.Bits, number = number };
        }

        /// <summary>The agent that asked.</summary>
        public EntityId Agent => new EntityId(Raw.agent);

        /// <summary>Tells it from the agent's others.</summary>
        public ulong Number => Raw.number;

        /// <inheritdoc/>
        public bool Equals(PathTicket other) => Agent == other.Agent && Number == other.Number;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is PathTicket && Equals((PathTicket)obj);

        /// <inheritdoc/>
        public override int GetHashCode() => Agent.GetHashCode() * 31 + Number.GetHashCode();

        /// <summary>Whether they are the same.</summary>
        public static bool operator ==(PathTicket left, PathTicket right) => left.Equals(right);

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(PathTicket left, PathTicket right) => !left.Equals(right);
    }
}
