// Navmeshes, from the game's polygons or from its solid triangles.

using System;
using System.Collections.Generic;
using Wits.Interop;

namespace Wits
{
    /// <summary>Walkable ground as convex polygons, for walkers of one radius.</summary>
    public sealed unsafe class NavMesh : NativeResource
    {
        NavMesh(WitsNavMesh* raw) : base((IntPtr)raw, it => Native.wits_navmesh_free((WitsNavMesh*)it))
        {
        }

        internal WitsNavMesh* Raw => (WitsNavMesh*)Address;

        /// <summary>
        /// A mesh of convex polygons in either winding, such as an engine's own navmesh. Each takes the next
        /// so many indices as its corner count says, or 3 if none are given.
        /// </summary>
        public static NavMesh FromPolygons(IReadOnlyList<Vec3> vertices, int[] indices, int[] cornerCounts = null)
        {
            WitsNavMesh* mesh;
            using (Arena arena = Arena.Take())
            {
                fixed (int* corners = Given(indices, nameof(indices)), counts = cornerCounts)
                {
                    WitsException.Check(Native.wits_navmesh_new(
                        arena.Points(vertices, nameof(vertices)), (UIntPtr)vertices.Count,
                        (uint*)corners, (UIntPtr)indices.Length,
                        (uint*)counts, (UIntPtr)(cornerCounts?.Length ?? 0), &mesh));
                }
            }
            return new NavMesh(mesh);
        }

        /// <summary>
        /// The ground that a walker can stand on among solid triangles. (0, 0, 0), (0, 0, 1), (1, 0, 0) is a
        /// floor. Climb is the highest step, slope is in degrees, and cell is the width of a voxel.
        /// </summary>
        public static NavMesh FromTriangles(
            IReadOnlyList<Vec3> vertices, int[] indices, float radius,
            float height = 1.8f, float climb = 0.4f, float slope = 45, float? cell = null)
        {
            var settings = new WitsMeshSettings
            {
                size = (uint)sizeof(WitsMeshSettings),
                radius = radius,
                height = Defaults.Field(height),
                climb = Defaults.Field(climb),
                slope = Defaults.Field(slope),
                cell = Defaults.Field(cell),
            };
            WitsNavMesh* mesh;
            using (Arena arena = Arena.Take())
            {
                fixed (int* corners = Given(indices, nameof(indices)))
                {
                    WitsException.Check(Native.wits_navmesh_from_triangles(
                        arena.Points(vertices, nameof(vertices)), (UIntPtr)vertices.Count,
                        (uint*)corners, (UIntPtr)indices.Length, &settings, &mesh));
                }
            }
            return new NavMesh(mesh);
        }

        /// <summary>A copy with an area of a material: within the outline, on the floors between two heights.</summary>
        public NavMesh Mark(IReadOnlyList<Vec3> outline, float lowest, float highest, LevelMaterial material)
        {
            WitsNavMesh* marked;
            using (Arena arena = Arena.Take())
            {
                WitsMaterial raw = Given(material, nameof(material)).Raw(arena);
                Check(Native.wits_navmesh_mark(
                    Raw, arena.Points(outline, nameof(outline)), (UIntPtr)outline.Count, lowest, highest, &raw, &marked));
            }
            return new NavMesh(marked);
        }

        /// <summary>The height of the floor nearest to a point, above or below it; null off the mesh.</summary>
        public float? HeightAt(Vec3 point)
        {
            float height;
            uint isOnMesh;
            Check(Native.wits_navmesh_height_at(Raw, point.Raw, &height, &isOnMesh));
            return isOnMesh != 0 ? height : (float?)null;
        }
    }
}
