// Describes an entity before it is added.

using System;
using System.Collections.Generic;
using Wits.Interop;

namespace Wits
{
    /// <summary>Describes an entity for <see cref="World.Spawn"/>. It can be used many times.</summary>
    public sealed class Spawn
    {
        readonly uint sort;
        readonly string brain;
        readonly List<NamedValue> values = new List<NamedValue>();
        string kind, label, faction;
        Vec3 position, facing;
        float? radius, visibility;
        int? slots;
        bool isPassable;

        Spawn(uint sort, string brain, string kind)
        {
            this.sort = sort;
            this.brain = brain;
            this.kind = kind;
        }

        /// <summary>A character that Wits runs, on the world's brain of this name.</summary>
        public static Spawn Agent(string brain) =>
            new Spawn(Native.WITS_SPAWN_AGENT, NativeResource.Given(brain, nameof(brain)), null);

        /// <summary>A character with no brain, such as the player.</summary>
        public static Spawn Character(string kind) => new Spawn(Native.WITS_SPAWN_CHARACTER, null, kind);

        /// <summary>A thing, such as an apple or a log.</summary>
        public static Spawn Object(string kind) => new Spawn(Native.WITS_SPAWN_OBJECT, null, kind);

        /// <summary>A solid thing, such as a barrel, which agents steer around.</summary>
        public static Spawn Prop(string kind) => new Spawn(Native.WITS_SPAWN_PROP, null, kind);

        /// <summary>
        /// A group, which has no body. The name is its label. It may have one of the world's brains, to give orders.
        /// </summary>
        public static Spawn Group(string name, string brain = null) =>
            new Spawn(Native.WITS_SPAWN_GROUP, brain, null).Label(name);

        /// <summary>Where it starts; the origin unless given.</summary>
        public Spawn At(Vec3 point)
        {
            position = point;
            return this;
        }

        /// <summary>The way it looks; +x unless given.</summary>
        public Spawn Facing(Vec3 direction)
        {
            facing = direction;
            return this;
        }

        /// <summary>What it is; an agent's is its brain's name unless given.</summary>
        public Spawn Kind(string word)
        {
            kind = word;
            return this;
        }

        /// <summary>What the trace calls it.</summary>
        public Spawn Label(string text)
        {
            label = text;
            return this;
        }

        /// <summary>Its side. With none, it is neutral to all.</summary>
        public Spawn Faction(string word)
        {
            faction = word;
            return this;
        }

        /// <summary>Its size on the ground; that of its brain or its sort unless given.</summary>
        public Spawn Radius(float size)
        {
            radius = size;
            return this;
        }

        /// <summary>Scales the range at which others see it; 1 unless given.</summary>
        public Spawn Visibility(float scale)
        {
            visibility = scale;
            return this;
        }

        /// <summary>How many agents can claim it at once; 1 unless given.</summary>
        public Spawn Slots(int count)
        {
            slots = count;
            return this;
        }

        /// <summary>Lets agents walk through a character.</summary>
        public Spawn Passable()
        {
            isPassable = true;
            return this;
        }

        /// <summary>A first value of a stat or a memory key.</summary>
        public Spawn Set(string key, Value value)
        {
            values.Add(new NamedValue(key, value));
            return this;
        }

        internal unsafe WitsSpawn Raw(Arena arena) => new WitsSpawn
        {
            size = (uint)sizeof(WitsSpawn),
            sort = sort,
            brain = arena.OptionalText(brain, nameof(brain)),
            kind = arena.OptionalText(kind, nameof(kind)),
            label = arena.OptionalText(label, nameof(label)),
            faction = arena.OptionalText(faction, nameof(faction)),
            position = position.Raw,
            facing = facing.Raw,
            radius = Defaults.Field(radius),
            visibility = Defaults.Field(visibility),
            slots = Defaults.Field(slots),
            is_passable = isPassable ? 1u : 0u,
            values = arena.Values(values, nameof(values)),
            value_count = (UIntPtr)values.Count,
        };
    }
}
