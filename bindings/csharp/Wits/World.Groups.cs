// Groups: who is in them, in which role, and who leads.

using System.Collections.Generic;
using Wits.Interop;

namespace Wits
{
    public sealed unsafe partial class World
    {
        /// <summary>Puts an entity in a group, with no role. It leaves the one that it was in.</summary>
        public void Join(EntityId member, EntityId group) => Check(Native.wits_world_join(Raw, member.Bits, group.Bits));

        /// <summary>Takes an entity out of its group, and says whether it was in one.</summary>
        public bool Leave(EntityId member)
        {
            uint wasMember;
            Check(Native.wits_world_leave(Raw, member.Bits, &wasMember));
            return wasMember != 0;
        }

        /// <summary>Gives a member of a group a role, or none with null.</summary>
        public void SetRole(EntityId member, string role)
        {
            using (Arena arena = Arena.Take())
                Check(Native.wits_world_set_role(Raw, member.Bits, arena.OptionalText(role, nameof(role))));
        }

        /// <summary>An entity's role in its group, or none.</summary>
        public Name Role(EntityId member)
        {
            ulong role;
            Check(Native.wits_world_role(Raw, member.Bits, &role));
            return new Name(role);
        }

        /// <summary>The group that an entity is in, or none.</summary>
        public EntityId GroupOf(EntityId member)
        {
            ulong group;
            Check(Native.wits_world_group_of(Raw, member.Bits, &group));
            return new EntityId(group);
        }

        /// <summary>The group of this name, or none.</summary>
        public EntityId FindGroup(string name)
        {
            ulong group;
            using (Arena arena = Arena.Take())
                Check(Native.wits_world_find_group(Raw, arena.Text(name, nameof(name)), &group));
            return new EntityId(group);
        }

        /// <summary>Of a group's members in the role leader, or else of all, the one that joined first.</summary>
        public EntityId Leader(EntityId group)
        {
            ulong leader;
            Check(Native.wits_world_leader(Raw, group.Bits, &leader));
            return new EntityId(leader);
        }

        /// <summary>Fills a list with every group, whether the game spawned it or a brain founded it.</summary>
        public void Groups(List<EntityId> into) => Lists.AskIds(
            this, EntityId.None,
            (world, of, key, all, room, count) => Native.wits_world_groups(world, (ulong*)all, room, count), into);

        /// <summary>Fills a list with a group's members, in the order of their ids.</summary>
        public void Members(EntityId group, List<EntityId> into) => Lists.AskIds(
            this, group,
            (world, of, key, all, room, count) => Native.wits_world_members(world, of, (ulong*)all, room, count), into);

        /// <summary>Fills a list with one that a group's members share. Get reads its other keys.</summary>
        public void SharedList(EntityId group, string key, List<EntityId> into) => Lists.AskIds(
            this, group,
            (world, of, name, all, room, count) =>
                Native.wits_world_shared_list(world, of, name, (ulong*)all, room, count),
            into, Given(key, nameof(key)));
    }
}
