// Stuns, knockback and status effects.

using System.Collections.Generic;
using Wits.Interop;

namespace Wits
{
    public sealed unsafe partial class World
    {
        /// <summary>Stops an agent's senses, brain and steering for a time. Its requests stay open.</summary>
        public void Stun(EntityId id, float seconds) => Check(Native.wits_world_stun(Raw, id.Bits, seconds));

        /// <summary>Throws an entity along the ground for a time, as its steering, and stuns it as long.</summary>
        public void KnockBack(EntityId id, Vec3 velocity, float seconds) =>
            Check(Native.wits_world_knock_back(Raw, id.Bits, velocity.Raw, seconds));

        /// <summary>
        /// Puts an entity under a status effect. Its damage is for each second, and is reported every so many
        /// seconds. Effects of one name do not stack.
        /// </summary>
        public void AddEffect(
            EntityId id, string name, float seconds,
            float damage = 0, float every = 1, EntityId source = default(EntityId))
        {
            using (Arena arena = Arena.Take())
            {
                var effect = new WitsEffect
                {
                    size = (uint)sizeof(WitsEffect),
                    name = arena.Text(name, nameof(name)),
                    seconds = seconds,
                    damage = damage,
                    every = Defaults.Field(every),
                    source = source.Bits,
                };
                Check(Native.wits_world_add_effect(Raw, id.Bits, &effect));
            }
        }

        /// <summary>Ends an effect early, and says whether it was there.</summary>
        public bool RemoveEffect(EntityId id, string name)
        {
            uint wasThere;
            using (Arena arena = Arena.Take())
                Check(Native.wits_world_remove_effect(Raw, id.Bits, arena.Text(name, nameof(name)), &wasThere));
            return wasThere != 0;
        }

        /// <summary>Fills a list with an entity's status effects.</summary>
        public void Effects(EntityId id, List<ActiveEffect> into) => Lists.Ask(
            this, id, sizeof(WitsActiveEffect),
            (world, of, key, all, room, count) =>
                Native.wits_world_effects(world, of, (WitsActiveEffect*)all, room, count),
            (all, i) => new ActiveEffect(((WitsActiveEffect*)all)[i]), into);
    }
}
