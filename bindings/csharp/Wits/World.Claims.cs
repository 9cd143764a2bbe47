// An entity's slots, who holds them and who waits for one.

using System.Collections.Generic;
using Wits.Interop;

namespace Wits
{
    public sealed unsafe partial class World
    {
        /// <summary>
        /// Says how many agents can claim an entity's slot of this name at once, or with null its unnamed slots.
        /// Those who hold one keep it.
        /// </summary>
        public void SetSlots(EntityId id, string slot, ushort slots)
        {
            using (Arena arena = Arena.Take())
                Check(Native.wits_world_set_slots(Raw, id.Bits, arena.OptionalText(slot, nameof(slot)), slots));
        }

        /// <summary>Fills a list with the agents that hold a claim on an object.</summary>
        public void Holders(EntityId id, List<EntityId> into) => Lists.AskIds(
            this, id,
            (world, of, key, all, room, count) => Native.wits_world_holders(world, of, (ulong*)all, room, count), into);

        /// <summary>Fills a list with the agents that wait for a slot of an object, the first in line first.</summary>
        public void Line(EntityId id, List<EntityId> into) => Lists.AskIds(
            this, id,
            (world, of, key, all, room, count) => Native.wits_world_line(world, of, (ulong*)all, room, count), into);
    }
}
