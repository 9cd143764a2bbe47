//! One-way links that the game carries out: ladders, jumps and teleports.

use std::collections::BTreeMap;

use glam::Vec3;

use super::Grid;
use super::clearance::Footprint;
use super::terrain::Cell;
use crate::base::ground;
use crate::navigate::LinkId;

/// Why a link could not be added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LinkError {
    /// An end is off the level or is not finite.
    #[error("both ends of a link must be finite points inside the level")]
    Outside,
    /// The cost is negative or is not finite.
    #[error("a link's cost must be finite and at least 0")]
    Cost,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub id: LinkId,
    pub from: Vec3,
    pub to: Vec3,
    pub cost: f64,
    /// The cells where a walker takes the link and leaves it.
    pub entrance: Cell,
    pub exit: Cell,
}

/// Each walker has its own cells for their ends: see [`Grid::usable_links`].
pub(super) type Links = BTreeMap<LinkId, Link>;

impl Grid {
    /// Adds a one-way link, or replaces the one with this id. A cost of 1 equals one unit of walking
    /// on open ground. The link is unused while either end is in a wall.
    pub fn add_link(
        &mut self,
        id: LinkId,
        from: Vec3,
        to: Vec3,
        cost: f32,
    ) -> Result<(), LinkError> {
        let cell = |end: Vec3| self.terrain.cell_at(ground(end)).filter(|_| end.is_finite());
        let (entrance, exit) = cell(from).zip(cell(to)).ok_or(LinkError::Outside)?;
        if !(cost.is_finite() && cost >= 0.0) {
            return Err(LinkError::Cost);
        }
        self.links.insert(id, Link { id, from, to, cost: f64::from(cost), entrance, exit });
        self.note_links();
        Ok(())
    }

    /// Removes a link, and tells whether there was one with this id.
    pub fn remove_link(&mut self, id: LinkId) -> bool {
        self.links.remove(&id).map(|_| self.note_links()).is_some()
    }

    fn note_links(&mut self) {
        self.revision += 1;
        self.connections.repair(&self.terrain, &[]);
    }

    /// Works out what [`Grid::usable_links`] keeps.
    pub(super) fn place_links(&self, footprint: Footprint) -> Vec<Link> {
        // Walkers of one width share the list, so it must not depend on the radius of the first to ask.
        let footprint = footprint.widest();
        let mut links = Vec::from_iter(self.links.values().filter_map(|link| {
            let [entrance, exit] =
                [link.from, link.to].map(|end| self.standing_cell(ground(end), footprint));
            Some(Link { entrance: entrance?, exit: exit?, ..*link })
        }));
        links.sort_unstable_by_key(|link| (link.entrance, link.id));
        links
    }
}

/// The links that start at `cell`, from a list sorted by entrance.
pub(super) fn leaving(links: &[Link], cell: Cell) -> impl Iterator<Item = &Link> {
    let first = links.partition_point(|link| link.entrance < cell);
    links[first..].iter().take_while(move |link| link.entrance == cell)
}
