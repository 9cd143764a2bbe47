// Influence maps: layers, and the stamps that mark them.

using System;
using System.Collections.Generic;
using Wits.Interop;

namespace Wits
{
    /// <summary>What a cell of a layer holds where stamps overlap.</summary>
    public enum Combine
    {
        /// <summary>Their sum. A steady stamp moves with its entity, and leaves nothing behind.</summary>
        Add = (int)Native.WITS_COMBINE_ADD,
        /// <summary>The one that is farthest from 0. A steady stamp leaves a trail that fades.</summary>
        Max = (int)Native.WITS_COMBINE_MAX,
    }

    /// <summary>A mark on a layer of influence, which spreads round walls.</summary>
    public readonly struct Stamp
    {
        readonly string layer;
        readonly float strength, radius, falloff;
        readonly float? cone;

        /// <summary>
        /// The falloff is the share of the strength that is lost at the rim. With inSight it covers only what can be
        /// seen, and if it is steady, only that many degrees around its entity's facing.
        /// </summary>
        public Stamp(string layer, float strength, float radius, float falloff = 1, float? inSight = null)
        {
            this.layer = layer;
            this.strength = strength;
            this.radius = radius;
            this.falloff = falloff;
            cone = inSight;
        }

        internal unsafe WitsStamp Raw(Arena arena) => new WitsStamp
        {
            size = (uint)sizeof(WitsStamp),
            layer = arena.Text(layer, nameof(layer)),
            strength = Defaults.Field(strength),
            radius = radius,
            falloff = Defaults.Field(falloff),
            in_sight = cone.HasValue ? 1u : 0u,
            cone = Defaults.Field(cone),
        };
    }

    public sealed unsafe partial class World
    {
        /// <summary>
        /// Says how a layer fades and combines, whatever any brain declares. With an infinite half-life nothing fades.
        /// </summary>
        public void DefineLayer(string name, float halfLife, Combine combine = Combine.Add, float cell = 1)
        {
            var layer = new WitsLayer
            {
                size = (uint)sizeof(WitsLayer),
                combine = (uint)combine,
                half_life = Defaults.Field(halfLife),
                cell = Defaults.Field(cell),
            };
            using (Arena arena = Arena.Take())
                Check(Native.wits_world_define_layer(Raw, arena.Text(name, nameof(name)), &layer));
        }

        /// <summary>Stamps a layer once, at once.</summary>
        public void Stamp(Vec3 position, Stamp stamp)
        {
            using (Arena arena = Arena.Take())
            {
                WitsStamp raw = stamp.Raw(arena);
                Check(Native.wits_world_stamp(Raw, position.Raw, &raw));
            }
        }

        /// <summary>Gives an entity steady stamps, which move with it, in place of those from an earlier call.</summary>
        public void SetStamps(EntityId id, IReadOnlyList<Stamp> stamps)
        {
            using (Arena arena = Arena.Take())
            {
                var all = (WitsStamp*)arena.Allocate(Given(stamps, nameof(stamps)).Count, sizeof(WitsStamp));
                for (int i = 0; i < stamps.Count; i++)
                    all[i] = stamps[i].Raw(arena);
                Check(Native.wits_world_set_stamps(Raw, id.Bits, all, (UIntPtr)stamps.Count));
            }
        }

        /// <summary>Empties a layer of all but its steady stamps.</summary>
        public void ClearLayer(string layer)
        {
            using (Arena arena = Arena.Take())
                Check(Native.wits_world_clear_layer(Raw, arena.Text(layer, nameof(layer))));
        }

        /// <summary>The value of a layer at a position. It is 0 where nothing was stamped.</summary>
        public float Influence(string layer, Vec3 position)
        {
            float value;
            using (Arena arena = Arena.Take())
                Check(Native.wits_world_influence(Raw, arena.Text(layer, nameof(layer)), position.Raw, &value));
            return value;
        }
    }
}
