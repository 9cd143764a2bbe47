// Level of detail, and where the time of a step goes.

using System;
using System.Collections.Generic;
using Wits.Interop;

namespace Wits
{
    /// <summary>
    /// A level of detail: the seconds between an agent's turns, with 0 for every tick. It only ever slows
    /// what the brain asks for.
    /// </summary>
    public struct Lod
    {
        /// <summary>The seconds between thinks, between looks and between dodges.</summary>
        public Lod(float thinkEvery, float senseEvery, float avoidEvery)
        {
            ThinkEvery = thinkEvery;
            SenseEvery = senseEvery;
            AvoidEvery = avoidEvery;
        }

        /// <summary>As often as the brain asks for.</summary>
        public static Lod Full => default(Lod);

        /// <summary>The same seconds for all three.</summary>
        public static Lod Every(float seconds) => new Lod(seconds, seconds, seconds);

        /// <summary>Between its chances to think.</summary>
        public float ThinkEvery { get; }

        /// <summary>Between its looks.</summary>
        public float SenseEvery { get; }

        /// <summary>Between its choices of a velocity that avoids others.</summary>
        public float AvoidEvery { get; }

        internal unsafe WitsLod Raw => new WitsLod
        {
            size = (uint)sizeof(WitsLod),
            think_every = ThinkEvery,
            sense_every = SenseEvery,
            avoid_every = AvoidEvery,
        };
    }

    /// <summary>The level of detail from some distance on.</summary>
    public struct LodBand
    {
        /// <summary>From its parts.</summary>
        public LodBand(float distance, Lod lod)
        {
            Distance = distance;
            Lod = lod;
        }

        /// <summary>Where it begins, measured from the nearest point of interest.</summary>
        public float Distance { get; }

        /// <summary>What its agents get.</summary>
        public Lod Lod { get; }
    }

    public sealed unsafe partial class World
    {
        /// <summary>Pins an agent to a level of detail, or hands it back to the bands with null.</summary>
        public void SetLod(EntityId id, Lod? lod)
        {
            WitsLod raw = lod.GetValueOrDefault().Raw;
            Check(Native.wits_world_set_lod(Raw, id.Bits, lod.HasValue ? &raw : null));
        }

        /// <summary>An agent's level of detail, as it is now.</summary>
        public Lod Lod(EntityId id)
        {
            WitsLod lod = default(Lod).Raw;
            Check(Native.wits_world_lod(Raw, id.Bits, &lod));
            return new Lod(lod.think_every, lod.sense_every, lod.avoid_every);
        }

        /// <summary>Gives agents their level of detail by distance. The nearest band comes first.</summary>
        public void SetLodBands(IReadOnlyList<LodBand> bands)
        {
            int count = Given(bands, nameof(bands)).Count;
            using (Arena arena = Arena.Take())
            {
                var distances = (float*)arena.Allocate(count, sizeof(float));
                var lods = (WitsLod*)arena.Allocate(count, sizeof(WitsLod));
                for (int i = 0; i < count; i++)
                {
                    distances[i] = bands[i].Distance;
                    lods[i] = bands[i].Lod.Raw;
                }
                Check(Native.wits_world_set_lod_bands(Raw, distances, lods, (UIntPtr)count));
            }
        }

        /// <summary>Replaces what the bands are measured from: entities, and fixed positions.</summary>
        public void SetPointsOfInterest(IReadOnlyList<EntityId> ids, IReadOnlyList<Vec3> positions = null)
        {
            using (Arena arena = Arena.Take())
            {
                var all = (ulong*)arena.Allocate(Given(ids, nameof(ids)).Count, sizeof(ulong));
                for (int i = 0; i < ids.Count; i++)
                    all[i] = ids[i].Bits;
                WitsVec3* points = positions == null ? null : arena.Points(positions, nameof(positions));
                Check(Native.wits_world_set_points_of_interest(
                    Raw, all, (UIntPtr)ids.Count, points, (UIntPtr)(positions?.Count ?? 0)));
            }
        }

        /// <summary>Switches the timing of a step's phases on or off.</summary>
        public void SetProfiling(bool isOn) => Check(Native.wits_world_set_profiling(Raw, isOn ? 1u : 0u));

        /// <summary>
        /// The time that a phase of the last step or advance took, and how much work it did. The phase is
        /// input, sense, think, plan, paths, steer or avoid.
        /// </summary>
        public void Profile(string phase, out double seconds, out ulong count)
        {
            double time;
            ulong work;
            using (Arena arena = Arena.Take())
                Check(Native.wits_world_profile(Raw, arena.Text(phase, nameof(phase)), &time, &work));
            seconds = time;
            count = work;
        }
    }
}
