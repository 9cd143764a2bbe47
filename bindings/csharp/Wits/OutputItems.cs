// The items of a step's output.

using Wits.Interop;

namespace Wits
{
    /// <summary>A request that the game should stop carrying out.</summary>
    public struct Cancel
    {
        readonly WitsCancel raw;

        internal Cancel(WitsCancel raw)
        {
            this.raw = raw;
        }

        /// <summary>The request's, which is now stale.</summary>
        public Ticket Ticket => new Ticket(raw.ticket);

        /// <summary>Which action it was.</summary>
        public Name Action => new Name(raw.action);
    }

    /// <summary>How an agent wants to move until the next step.</summary>
    public struct Steering
    {
        readonly WitsSteering raw;

        internal Steering(WitsSteering raw)
        {
            this.raw = raw;
        }

        /// <summary>Who.</summary>
        public EntityId Agent => new EntityId(raw.agent);

        /// <summary>Units a second, along the ground.</summary>
        public Vec3 Velocity => new Vec3(raw.velocity);

        /// <summary>The way that it wants to look.</summary>
        public Vec3 Facing => new Vec3(raw.facing);
    }

    /// <summary>A hint for sound, particles or animation.</summary>
    public struct Cue
    {
        readonly WitsCue raw;

        internal Cue(WitsCue raw)
        {
            this.raw = raw;
        }

        /// <summary>Who raised it.</summary>
        public EntityId Agent => new EntityId(raw.agent);

        /// <summary>Which cue.</summary>
        public Name Name => new Name(raw.name);
    }

    /// <summary>Damage from a status effect, for the game to apply.</summary>
    public struct Damage
    {
        readonly WitsDamage raw;

        internal Damage(WitsDamage raw)
        {
            this.raw = raw;
        }

        /// <summary>Who takes it.</summary>
        public EntityId Target => new EntityId(raw.target);

        /// <summary>Which effect.</summary>
        public Name Effect => new Name(raw.effect);

        /// <summary>Who caused it. It may be none, or despawned by now.</summary>
        public EntityId Source => new EntityId(raw.source);

        /// <summary>How much.</summary>
        public float Amount => raw.amount;
    }

    /// <summary>A question for the game: how clear is the line between two entities?</summary>
    public struct SightRay
    {
        readonly WitsRay raw;

        internal SightRay(WitsRay raw)
        {
            this.raw = raw;
        }

        /// <summary>Who looks.</summary>
        public EntityId Observer => new EntityId(raw.observer);

        /// <summary>Who is in its range and cone.</summary>
        public EntityId Target => new EntityId(raw.target);

        /// <summary>The observer's position; add the height of its eyes yourself.</summary>
        public Vec3 From => new Vec3(raw.from);

        /// <summary>The target's position.</summary>
        public Vec3 To => new Vec3(raw.to);
    }

    /// <summary>A path that the game should find.</summary>
    public struct PathRequest
    {
        readonly WitsPathRequest raw;

        internal PathRequest(WitsPathRequest raw)
        {
            this.raw = raw;
        }

        /// <summary>For answering it.</summary>
        public PathTicket Ticket => new PathTicket(raw.ticket);

        /// <summary>Where it starts.</summary>
        public Vec3 From => new Vec3(raw.from);

        /// <summary>Where it ends.</summary>
        public Vec3 To => new Vec3(raw.to);

        /// <summary>The walker's.</summary>
        public float Radius => raw.radius;

        /// <summary>How near to its goal the walker needs to come. A path that ends within this will do.</summary>
        public float Range => raw.range;
    }

    /// <summary>A fault in a brain that its agent has survived. The trace says where.</summary>
    public struct Warning
    {
        internal unsafe Warning(WitsWarning raw)
        {
            Agent = new EntityId(raw.agent);
            Message = Utf8.Read(raw.message);
        }

        /// <summary>Whose brain.</summary>
        public EntityId Agent { get; }

        /// <summary>What went wrong.</summary>
        public string Message { get; }
    }
}
