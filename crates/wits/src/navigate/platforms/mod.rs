//! Levels seen from the side: ledges and ladders as a navmesh, with jumps and drops as its links.

mod arc;
mod beam;
mod choice;
mod jump;
mod space;
mod spans;
mod strips;
mod trace;

use glam::Vec3;

pub use self::jump::{Jump, JumpKind, Jumper};
use self::space::Space;
use super::{LinkId, MeshError, MeshLink, NavMesh};
use crate::base::Level;

/// Where one kind of body can walk, climb, jump and drop in a level seen from the side.
///
/// x runs right and z down. Solid cells and the outside of the level block the body. It climbs the
/// material named `ladder`, and passes the one named `platform` except from above.
///
/// ```
/// use wits::navigate::{Jumper, MeshSearch, Path, PathQuery, Platforms};
/// use wits::{Level, MaterialId, Vec3};
///
/// let mut level = Level::new(12, 6)?;
/// level.set(8, 4, MaterialId::WALL)?;
/// let platforms = Platforms::new(&level, Jumper::new(0.4, 6.0, 2.5, 30.0))?;
/// let ground = |x, z| platforms.ground_under(Vec3::new(x, 0.0, z)).ok_or("in a wall");
/// let mut path = Path::default();
/// let query = PathQuery::new(ground(1.5, 5.5)?, ground(8.5, 3.5)?);
/// MeshSearch::default().find(platforms.mesh(), query, &mut path)?;
/// let jump = path.waypoints.iter().find_map(|point| platforms.jump(point.link?));
/// assert!(jump.is_some_and(|jump| jump.velocity.z < 0.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Platforms {
    space: Space,
    mesh: NavMesh,
    jumps: Vec<Jump>,
}

impl Platforms {
    /// The link id of the first jump. A game's own links use ids below it.
    pub const FIRST_LINK: u32 = 1 << 31;

    /// Finds the ledges, ladders and jumps of a level for one body.
    pub fn new(level: &Level, jumper: Jumper) -> Result<Self, MeshError> {
        jumper.check()?;
        let space = Space::new(level, jumper)?;
        let jumps = trace::jumps(&space, jumper)?;
        let link = |(jump, id): (&Jump, u32)| {
            MeshLink::new(LinkId(id), jump.from, jump.to, jump.cost(jumper.speed))
        };
        let mut mesh = space.mesh()?;
        mesh.set_links(&jumps.iter().zip(Self::FIRST_LINK..).map(link).collect::<Vec<_>>())?;
        Ok(Self { space, mesh, jumps })
    }

    /// Thin strips along which the body's center moves, with a link for each jump.
    pub fn mesh(&self) -> &NavMesh {
        &self.mesh
    }

    /// Every jump and drop. Number `i` has the link id [`FIRST_LINK`](Self::FIRST_LINK) + `i`.
    pub fn jumps(&self) -> &[Jump] {
        &self.jumps
    }

    /// The jump that a link stands for.
    pub fn jump(&self, link: LinkId) -> Option<&Jump> {
        self.jumps.get(link.0.checked_sub(Self::FIRST_LINK)? as usize)
    }

    /// The point of the mesh where a body at `point` would come to stand. On a ladder it stays at
    /// its height.
    ///
    /// A body that would overlap a wall, floor or ceiling is first moved out of it, so the center
    /// of a cell suits a body of any size. `None` inside a solid cell, or where the body cannot fit.
    pub fn ground_under(&self, point: Vec3) -> Option<Vec3> {
        self.space.ground_under(point)
    }
}
