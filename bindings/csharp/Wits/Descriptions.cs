// What a world tells of an entity when it is asked.

using Wits.Interop;

namespace Wits
{
    /// <summary>What anyone can tell of an entity.</summary>
    public struct Body
    {
        readonly WitsBody raw;

        internal Body(WitsBody raw)
        {
            this.raw = raw;
        }

        /// <summary>Where the game last put it.</summary>
        public Vec3 Position => new Vec3(raw.position);

        /// <summary>The way it looks, of length 1.</summary>
        public Vec3 Facing => new Vec3(raw.facing);

        /// <summary>Units a second, from its last two positions.</summary>
        public Vec3 Velocity => new Vec3(raw.velocity);

        /// <summary>Its size on the ground.</summary>
        public float Radius => raw.radius;

        /// <summary>Scales the range at which others see it.</summary>
        public float Visibility => raw.visibility;

        /// <summary>Its side, or none.</summary>
        public Name Faction => new Name(raw.faction);

        /// <summary>What it is.</summary>
        public Name Kind => new Name(raw.kind);

        /// <summary>How many agents can claim it at once.</summary>
        public int Slots => (int)raw.slots;

        /// <summary>Whether it has a brain.</summary>
        public bool IsAgent => raw.is_agent != 0;

        /// <summary>Whether it is a thing and not a character.</summary>
        public bool IsObject => raw.is_object != 0;

        /// <summary>Whether agents keep clear of it.</summary>
        public bool IsSolid => raw.is_solid != 0;
    }

    /// <summary>What an agent is doing, summed up for the game's animation.</summary>
    public struct Activity
    {
        readonly WitsActivity raw;

        internal Activity(WitsActivity raw)
        {
            this.raw = raw;
        }

        /// <summary>Who.</summary>
        public EntityId Agent => new EntityId(raw.agent);

        /// <summary>
        /// The innermost job, state, option or goal that it is in, or none. Of several side by side, the last.
        /// </summary>
        public Name Name => new Name(raw.name);

        /// <summary>Its latest request that the game has yet to complete, or none.</summary>
        public Name Action => new Name(raw.action);

        /// <summary>Whether it asks for any velocity.</summary>
        public bool IsMoving => raw.is_moving != 0;

        /// <summary>Whether it stands still in the next step.</summary>
        public bool IsStunned => raw.is_stunned != 0;
    }

    /// <summary>An entity that an agent sees or remembers.</summary>
    public struct Contact
    {
        readonly WitsContact raw;

        internal Contact(WitsContact raw)
        {
            this.raw = raw;
        }

        /// <summary>Who it is.</summary>
        public EntityId Id => new EntityId(raw.id);

        /// <summary>Where it was last seen or heard.</summary>
        public Vec3 Position => new Vec3(raw.position);

        /// <summary>The tick on which that was.</summary>
        public uint SensedAt => raw.sensed_at;

        /// <summary>How sure the agent is of it, from 0 to 1.</summary>
        public float Meter => raw.meter;

        /// <summary>Whether the last look saw it.</summary>
        public bool IsVisible => raw.is_visible != 0;

        /// <summary>How the agent regarded it then.</summary>
        public Relation Relation => (Relation)raw.relation;
    }

    /// <summary>One corner of a path.</summary>
    public struct Waypoint
    {
        readonly WitsWaypoint raw;

        internal Waypoint(WitsWaypoint raw)
        {
            this.raw = raw;
        }

        /// <summary>Where it is.</summary>
        public Vec3 Position => new Vec3(raw.position);

        /// <summary>The link that leads here from the waypoint before, if that leg is not walked.</summary>
        public uint? Link => raw.has_link != 0 ? raw.link : (uint?)null;
    }

    /// <summary>A status effect that an entity is under.</summary>
    public struct ActiveEffect
    {
        readonly WitsActiveEffect raw;

        internal ActiveEffect(WitsActiveEffect raw)
        {
            this.raw = raw;
        }

        /// <summary>Which effect.</summary>
        public Name Name => new Name(raw.name);

        /// <summary>How long it goes on.</summary>
        public double SecondsLeft => raw.seconds_left;
    }
}
