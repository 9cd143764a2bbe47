// Poses in and steering out, and the ground that agents move on.

using System;
using System.Collections.Generic;
using Wits.Interop;

namespace Wits
{
    /// <summary>Why there is no path.</summary>
    public enum PathError
    {
        /// <summary>Both ends are open ground, and nothing connects them.</summary>
        Unreachable = (int)Native.WITS_PATH_UNREACHABLE,
        /// <summary>The start is in a wall or off the level.</summary>
        StartBlocked = (int)Native.WITS_PATH_START_BLOCKED,
        /// <summary>The goal is in a wall or off the level.</summary>
        GoalBlocked = (int)Native.WITS_PATH_GOAL_BLOCKED,
    }

    /// <summary>Where an entity is and which way it looks, for <see cref="World.SetPoses"/>.</summary>
    public struct EntityPose
    {
        // Its only field, so that an array of these is an array of those.
        internal readonly WitsPose Raw;

        /// <summary>A zero facing keeps the last one.</summary>
        public EntityPose(EntityId id, Vec3 position, Vec3 facing)
        {
            Raw = new WitsPose { id = id.Bits, position = position.Raw, facing = facing.Raw };
        }
    }

    public sealed unsafe partial class World
    {
        /// <summary>Says where an entity is and which way it looks. A zero facing keeps the last one.</summary>
        public void SetPose(EntityId id, Vec3 position, Vec3 facing) =>
            Check(Native.wits_world_set_pose(Raw, id.Bits, position.Raw, facing.Raw));

        /// <summary>
        /// Sets the poses at the start of an array. A refused one throws, but does not stop the rest.
        /// </summary>
        public void SetPoses(EntityPose[] poses, int count)
        {
            fixed (EntityPose* first = poses)
                Check(Native.wits_world_set_poses(Raw, (WitsPose*)first, Within(poses, count, nameof(poses))));
        }

        static UIntPtr Within(Array array, int count, string name) =>
            count >= 0 && count <= Given(array, name).Length
                ? (UIntPtr)count
                : throw new ArgumentOutOfRangeException(nameof(count));

        /// <summary>Moves an entity without giving it a velocity. An agent under way finds a new path.</summary>
        public void Teleport(EntityId id, Vec3 position) =>
            Check(Native.wits_world_teleport(Raw, id.Bits, position.Raw));

        /// <summary>
        /// For a game with no physics of its own: moves an entity by this much, sliding along the walls of the
        /// level or keeping to the height of the navmesh. A zero facing keeps the last one.
        /// </summary>
        public void MoveBody(EntityId id, Vec3 motion, Vec3 facing) =>
            Check(Native.wits_world_move_body(Raw, id.Bits, motion.Raw, facing.Raw));

        /// <summary>The same for all of the output's steering, held for this long.</summary>
        public void MoveBodies(float seconds) => Check(Native.wits_world_move_bodies(Raw, seconds));

        /// <summary>How one agent wants to move. The output has this for all of them.</summary>
        public Steering SteeringOf(EntityId id)
        {
            WitsSteering steering;
            Check(Native.wits_world_steering_of(Raw, id.Bits, &steering));
            return new Steering(steering);
        }

        /// <summary>Adds or replaces a list of points, and gives the value for a key of type route.</summary>
        public Name SetRoute(string name, IReadOnlyList<Vec3> stops)
        {
            using (Arena arena = Arena.Take())
            {
                Check(Native.wits_world_set_route(
                    Raw, arena.Text(name, nameof(name)), arena.Points(stops, nameof(stops)), (UIntPtr)stops.Count));
            }
            return new Name(name);
        }

        /// <summary>Fills a list with the waypoints that an agent has yet to reach.</summary>
        public void Path(EntityId id, List<Waypoint> into) => Lists.Ask(
            this, id, sizeof(WitsWaypoint),
            (world, of, key, all, room, count) => Native.wits_world_path(world, of, (WitsWaypoint*)all, room, count),
            (all, i) => new Waypoint(((WitsWaypoint*)all)[i]), into);

        /// <summary>Gives an agent the corners of its path, and says whether it still wanted one.</summary>
        public bool AnswerPath(PathTicket ticket, IReadOnlyList<Vec3> corners)
        {
            uint wasWanted;
            using (Arena arena = Arena.Take())
            {
                Check(Native.wits_world_answer_path(
                    Raw, ticket.Raw, arena.Points(corners, nameof(corners)), (UIntPtr)corners.Count, &wasWanted));
            }
            return wasWanted != 0;
        }

        /// <summary>Tells an agent why it has no path, and says whether it still wanted one.</summary>
        public bool RefusePath(PathTicket ticket, PathError reason)
        {
            uint wasWanted;
            Check(Native.wits_world_refuse_path(Raw, ticket.Raw, (uint)reason, &wasWanted));
            return wasWanted != 0;
        }

        /// <summary>Changes the path work in a step, in nodes expanded.</summary>
        public void SetPathBudget(uint nodes) => Check(Native.wits_world_set_path_budget(Raw, nodes));

        /// <summary>
        /// Adds or replaces a one-way link, such as a ladder. An agent that takes it requests the action, with the
        /// arguments from, to and link. The cost is the distance that it would as soon walk.
        /// </summary>
        public void AddLink(uint link, string action, Vec3 from, Vec3 to, float cost)
        {
            using (Arena arena = Arena.Take())
            {
                Check(Native.wits_world_add_link(
                    Raw, link, arena.Text(action, nameof(action)), from.Raw, to.Raw, cost));
            }
        }

        /// <summary>Sets how many may cross a link at once, or 0 for any number. Says whether it is there.</summary>
        public bool SetLinkCapacity(uint link, ushort agents)
        {
            uint isThere;
            Check(Native.wits_world_set_link_capacity(Raw, link, agents, &isThere));
            return isThere != 0;
        }

        /// <summary>Keeps a link for the brains that allow its action, or not. Says whether it is there.</summary>
        public bool SetLinkLocked(uint link, bool isLocked)
        {
            uint isThere;
            Check(Native.wits_world_set_link_locked(Raw, link, isLocked ? 1u : 0u, &isThere));
            return isThere != 0;
        }

        /// <summary>Removes a link, and says whether there was one.</summary>
        public bool RemoveLink(uint link)
        {
            uint wasThere;
            Check(Native.wits_world_remove_link(Raw, link, &wasThere));
            return wasThere != 0;
        }

        /// <summary>Puts the world on a copy of a level, for sight, hearing and paths.</summary>
        public void SetLevel(Level level) =>
            Check(Native.wits_world_set_level(Raw, Given(level, nameof(level)).Raw), level);

        /// <summary>A copy of the world's level as it is now, with no objects.</summary>
        public Level CopyLevel()
        {
            WitsLevel* level;
            Check(Native.wits_world_level(Raw, &level));
            return new Level((IntPtr)level);
        }

        /// <summary>Changes one cell, as when a door shuts. Agents whose paths it touches find new ones.</summary>
        public void SetCell(int x, int z, MaterialId material) =>
            Check(Native.wits_world_set_cell(Raw, x, z, (uint)material));

        /// <summary>Finds paths on a copy of a mesh that was built for walkers of this radius.</summary>
        public void SetNavMesh(NavMesh mesh, float radius) =>
            Check(Native.wits_world_set_navmesh(Raw, Given(mesh, nameof(mesh)).Raw, radius), mesh);

        /// <summary>Finds paths on a mesh that is built from the level, and again when that changes.</summary>
        public void BuildNavMesh(float radius) => Check(Native.wits_world_build_navmesh(Raw, radius));

        /// <summary>Sets the triangles of a 3D level, which stop sight and muffle sound. No indices clear them.</summary>
        public void SetGeometry(IReadOnlyList<Vec3> vertices, int[] indices)
        {
            using (Arena arena = Arena.Take())
            {
                fixed (int* corners = Given(indices, nameof(indices)))
                {
                    Check(Native.wits_world_set_geometry(
                        Raw, arena.Points(vertices, nameof(vertices)), (UIntPtr)vertices.Count,
                        (uint*)corners, (UIntPtr)indices.Length));
                }
            }
        }

        /// <summary>Goes back to finding paths on the level's grid.</summary>
        public void RemoveNavMesh() => Check(Native.wits_world_remove_navmesh(Raw));
    }
}
