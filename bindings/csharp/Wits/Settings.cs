// What a game decides as it makes a world.

using Wits.Interop;

namespace Wits
{
    /// <summary>Who answers a kind of question about the level.</summary>
    public enum Answerer
    {
        /// <summary>Wits, from its own level, within the step.</summary>
        Wits = (int)Native.WITS_ANSWERER_WITS,
        /// <summary>The game, from its own physics or navmesh, between steps.</summary>
        Game = (int)Native.WITS_ANSWERER_GAME,
    }

    /// <summary>The settings of a world. One left unset takes the default that it names.</summary>
    public sealed class Settings
    {
        /// <summary>Ticks in a second, up to 65535; 60.</summary>
        public uint TickRate { get; set; }

        /// <summary>Fixes every random stat and choice.</summary>
        public ulong Seed { get; set; }

        /// <summary>Threads for the step, which never change its result; a shared pool. 1 starts none.</summary>
        public uint Threads { get; set; }

        /// <summary>The most ticks that one advance runs; 8.</summary>
        public uint CatchUp { get; set; }

        /// <summary>Who answers sight rays; Wits.</summary>
        public Answerer Rays { get; set; }

        /// <summary>Who finds paths; Wits.</summary>
        public Answerer Paths { get; set; }

        /// <summary>Sight rays in a step; no limit.</summary>
        public int? RayBudget { get; set; }

        /// <summary>Path work in a step, in nodes expanded; 20000.</summary>
        public int? PathBudget { get; set; }

        /// <summary>Planning work that one search may do within a think; 128.</summary>
        public int? QuickWork { get; set; }

        /// <summary>Work in a step on longer plans; 10000.</summary>
        public int? WorkBudget { get; set; }

        /// <summary>Thinks for every agent on every tick, to check that sleep changes nothing.</summary>
        public bool AlwaysAwake { get; set; }

        /// <summary>How many of its nearest neighbors an avoiding agent heeds; 10.</summary>
        public int? AvoidanceNeighbors { get; set; }

        /// <summary>The distance within which bodies are neighbors; 5.</summary>
        public float? AvoidanceRange { get; set; }

        /// <summary>Seconds ahead for which agents keep clear of each other; 2.</summary>
        public float? AvoidanceHorizon { get; set; }

        /// <summary>Seconds ahead for which they keep clear of walls and props; 0.25.</summary>
        public float? AvoidanceWallHorizon { get; set; }

        /// <summary>Bodies whose heights differ by more than this ignore each other; 1.5.</summary>
        public float? AvoidanceFloorGap { get; set; }

        internal unsafe WitsSettings Raw => new WitsSettings
        {
            size = (uint)sizeof(WitsSettings),
            tick_rate = TickRate,
            seed = Seed,
            threads = Threads,
            catch_up = CatchUp,
            rays = (uint)Rays,
            paths = (uint)Paths,
            ray_budget = Defaults.Field(RayBudget),
            path_budget = Defaults.Field(PathBudget),
            quick_work = Defaults.Field(QuickWork),
            work_budget = Defaults.Field(WorkBudget),
            always_awake = AlwaysAwake ? 1u : 0u,
            avoidance_neighbors = Defaults.Field(AvoidanceNeighbors),
            avoidance_range = Defaults.Field(AvoidanceRange),
            avoidance_horizon = Defaults.Field(AvoidanceHorizon),
            avoidance_wall_horizon = Defaults.Field(AvoidanceWallHorizon),
            avoidance_floor_gap = Defaults.Field(AvoidanceFloorGap),
        };
    }
}
