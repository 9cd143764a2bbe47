//! The navmesh: vertices, edges and polygons, and how they connect.

use std::ops::Range;

use glam::{DVec2, IVec2, Vec2, Vec3};

use super::clean::{Ring, clean};
use super::height_detail::HeightDetail;
use super::links::Link;
use super::tiles::TileTree;
use super::{MeshError, NONE};
use crate::base::{MaterialId, Materials};

/// Walkable ground as convex polygons, for walkers of one radius.
///
/// Vertices have heights, so ramps and one floor above another work: a point belongs to the
/// polygon at its `x` and `z` whose height is nearest to its `y`. Distances are measured on the
/// ground plane. [`MeshSearch`](super::MeshSearch) finds paths.
///
/// ```
/// use wits::{Vec3, navigate::NavMesh};
///
/// let ramp = [[0., 0., 0.], [4., 2., 0.], [4., 2., 1.], [0., 0., 1.]].map(Vec3::from);
/// let mesh = NavMesh::new(&ramp, [[0, 1, 2, 3]])?;
/// assert_eq!(mesh.height_at(Vec3::new(1.0, 0.0, 0.5)), Some(0.5));
/// # Ok::<(), wits::navigate::MeshError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NavMesh {
    /// These three have unused stretches in a mesh of a level, so walk them by `polygon_ids`.
    pub(super) vertices: Vec<Vertex>,
    pub(super) edges: Vec<Edge>,
    pub(super) polygons: Vec<Polygon>,
    pub(super) tree: TileTree,
    /// Only a mesh of a level has one.
    #[cfg(feature = "navmesh")]
    pub(super) source: Option<super::build::LevelSource>,
    /// Empty unless the mesh was built from 3D triangles.
    pub(super) height_detail: HeightDetail,
    pub(super) materials: Materials,
    pub(super) links: Vec<Link>,
    /// Sorted pairs of a polygon and a link that starts in it.
    pub(super) link_starts: Vec<(u32, u32)>,
    /// Sorted pairs of a block and a link, for which that block is the smallest with both ends.
    pub(super) link_blocks: Vec<(u32, u32)>,
    /// A hash of the contents, by which a search notices that it was handed another mesh. The table
    /// of materials adds to it by exclusive or, so that `define` can replace that part alone.
    pub(super) fingerprint: u64,
}

/// The hub of one fan of joined polygons.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Vertex {
    pub position: Vec3,
    /// The edges that leave it in the first and last polygon of the fan, counterclockwise.
    pub first: u32,
    pub last: u32,
    /// The far ends of the walls at which an open fan begins and ends.
    pub walls: [Vec2; 2],
    pub bend: Bend,
}

/// How a shortest path can turn at a vertex.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Bend {
    /// The fan is closed, or spans half a turn at most.
    #[default]
    Never,
    /// The fan spans between a half and a whole turn.
    AroundWall,
    /// The fan spans a whole turn or more: the tip of a fence, or the post of a spiral stair.
    AnyWay,
}

/// One side of a polygon, with the polygon on its left.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Edge {
    /// Where it starts.
    pub point: Vec2,
    pub vertex: u32,
    pub polygon: u32,
    /// The same side as the neighbor has it, or `NONE` at a wall.
    pub twin: u32,
    /// Whether paths can turn at `vertex`.
    pub at_corner: bool,
    /// Whether the polygons around `vertex` differ in material.
    pub at_border: bool,
    /// Whether it is the only way in and out of the ground beyond it.
    pub into_pocket: bool,
    /// Whether it runs along a side of its tile.
    pub on_seam: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Polygon {
    /// Its edges are `first..end`.
    pub first: u32,
    pub end: u32,
    /// The input polygon that it is, or is a part of. In a mesh of a level, its place in its tile.
    pub source: u32,
    pub material: MaterialId,
    pub tile: u32,
    /// The first polygon that the edges within its tile connect it to.
    pub patch: u32,
    /// The polygon's own rank, then the ranks of all polygons in the dead ends behind it.
    pub ranks: Range<u32>,
    pub starts_link: bool,
}

impl NavMesh {
    /// The most corners of all polygons together.
    pub const MAX_CORNERS: usize = 4_000_000;
    /// The greatest distance of a vertex from the origin along any axis.
    pub const MAX_COORDINATE: f32 = 1e7;

    /// A mesh of convex polygons, each a list of indices into `vertices` in either winding.
    ///
    /// Polygons are joined where both have an edge between the same two positions. Collinear
    /// vertices, slivers with no area, and dents as small as rounding errors are accepted.
    pub fn new(
        vertices: &[Vec3],
        polygons: impl IntoIterator<Item = impl AsRef<[u32]>>,
    ) -> Result<Self, MeshError> {
        Self::with_walls(vertices, polygons, &[])
    }

    /// As [`new`](Self::new), but the edges between the pairs of vertices in `walls` cannot be
    /// crossed, even with a polygon on each side.
    pub fn with_walls(
        vertices: &[Vec3],
        polygons: impl IntoIterator<Item = impl AsRef<[u32]>>,
        walls: &[[u32; 2]],
    ) -> Result<Self, MeshError> {
        let mut positions = vertices.to_vec();
        let rings = clean(&mut positions, polygons.into_iter(), walls)?;
        Self::of_rings(&positions, &rings)
    }

    /// A mesh of polygons that are clean already.
    pub(super) fn of_rings(positions: &[Vec3], rings: &[Ring]) -> Result<Self, MeshError> {
        let mut mesh = Self { tree: TileTree::new(IVec2::ONE, f32::INFINITY), ..Self::default() };
        mesh.connect(positions, rings)?;
        mesh.set_tile(0, 0..mesh.polygons.len() as u32);
        mesh.survey_tiles(vec![0]);
        mesh.fingerprint = mesh.hash_of_materials() ^ mesh.hash_of_polygons();
        Ok(mesh)
    }

    /// The corners of each polygon, in order around it.
    pub fn polygons(&self) -> impl ExactSizeIterator<Item = impl Iterator<Item = Vec3>> {
        let polygons = Vec::from_iter(self.polygon_ids()).into_iter();
        polygons.map(|at| self.sides(at).map(|edge| self.position(edge)))
    }

    pub(super) fn hash_of_polygons(&self) -> u64 {
        let positions = self.vertices.iter().flat_map(|vertex| vertex.position.to_array());
        let edges = self.edges.iter().flat_map(|edge| [edge.vertex, edge.twin, edge.polygon]);
        let materials = self.polygons.iter().map(|polygon| polygon.material.index() as u32);
        positions.map(f32::to_bits).chain(edges).chain(materials).fold(0, |hash: u64, word| {
            (hash.rotate_left(23) ^ u64::from(word) ^ 1 << 32).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        })
    }

    #[inline]
    pub(super) fn edge(&self, edge: u32) -> &Edge {
        &self.edges[edge as usize]
    }

    #[inline]
    pub(super) fn polygon(&self, polygon: u32) -> &Polygon {
        &self.polygons[polygon as usize]
    }

    /// Where an edge starts, on the ground plane.
    #[inline]
    pub(super) fn point(&self, edge: u32) -> DVec2 {
        self.edge(edge).point.as_dvec2()
    }

    /// Where an edge starts and ends, on the ground plane.
    #[inline]
    pub(super) fn ends(&self, edge: u32) -> (DVec2, DVec2) {
        (self.point(edge), self.point(self.next(edge)))
    }

    /// Where an edge starts.
    pub(super) fn position(&self, edge: u32) -> Vec3 {
        self.vertices[self.edge(edge).vertex as usize].position
    }

    /// A polygon's edges.
    #[inline]
    pub(super) fn sides(&self, polygon: u32) -> Range<u32> {
        self.polygon(polygon).first..self.polygon(polygon).end
    }

    #[inline]
    pub(super) fn next(&self, edge: u32) -> u32 {
        let sides = self.sides(self.edge(edge).polygon);
        if edge + 1 == sides.end { sides.start } else { edge + 1 }
    }

    #[inline]
    pub(super) fn previous(&self, edge: u32) -> u32 {
        let sides = self.sides(self.edge(edge).polygon);
        if edge == sides.start { sides.end - 1 } else { edge - 1 }
    }

    /// The polygon on the other side of an edge, unless it is a wall.
    #[inline]
    pub(super) fn beyond(&self, edge: u32) -> Option<u32> {
        let twin = self.edge(edge).twin;
        (twin != NONE).then(|| self.edge(twin).polygon)
    }

    /// The edges that leave the same vertex as `first`, counterclockwise up to a wall.
    pub(super) fn fan(&self, first: u32) -> impl Iterator<Item = u32> + '_ {
        std::iter::successors(Some(first), move |&edge| {
            Some(self.edge(self.previous(edge)).twin).filter(|&next| next != NONE && next != first)
        })
    }
}
