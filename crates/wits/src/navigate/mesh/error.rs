//! Why a navmesh could not be made.

use super::NavMesh;
use crate::base::LevelError;
use crate::navigate::LinkId;

/// Why a navmesh could not be made. Vertices and polygons count from 0, in the order given.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum MeshError {
    #[error(
        "vertex {vertex} needs finite coordinates within {} of the origin",
        NavMesh::MAX_COORDINATE
    )]
    Coordinate { vertex: usize },
    #[error("polygon {polygon} has fewer than 3 corners")]
    TooFewCorners { polygon: usize },
    #[error("polygon {polygon} uses vertex {vertex}, which does not exist")]
    MissingVertex { polygon: usize, vertex: u32 },
    #[error("wall {wall} uses a vertex that does not exist")]
    Wall { wall: usize },
    #[error("polygon {polygon} is not convex when seen from above")]
    NotConvex { polygon: usize },
    #[error("polygon {polygon} has one corner straight above another")]
    Upright { polygon: usize },
    #[error("polygons {other} and {polygon} lie on the same side of an edge that they share")]
    Overlap { polygon: usize, other: usize },
    #[error("the level is over the limit of {limit} {what}")]
    TooLarge { what: &'static str, limit: u64 },
    #[error("the {name} must be {range}")]
    Setting { name: &'static str, range: &'static str },
    #[error("the radius is too large for a level this detailed: use a smaller one")]
    RadiusTooLarge,
    #[error(
        "no triangle is a floor: y must be up, and floors must run counterclockwise seen from above"
    )]
    NoFloor,
    #[error("the level could not be cut into polygons: {0}")]
    Build(String),
    #[error("only a mesh from `from_level` can take in the edits of a level")]
    NotFromLevel,
    #[error(transparent)]
    Material(#[from] LevelError),
    #[error("link {} needs a finite cost of 0 or more", .0.0)]
    LinkCost(LinkId),
    #[error("link {} has an end off the navmesh; `nearest_point` finds a point on it", .0.0)]
    LinkOffMesh(LinkId),
}
