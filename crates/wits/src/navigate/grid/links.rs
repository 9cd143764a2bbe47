//! One-way links that the game carries out: ladders, jumps and teleports.

use glam::Vec3;

use super::Grid;
use super::clearance::Footprint;
use super::terrain::{Cell, Terrain};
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

#[derive(Clone, Default)]
pub(super) struct Links {
    /// Sorted by entrance and id, so that the order of adding them does not matter.
    pub all: Vec<Link>,
}

/// A cell of the frame: where the end of a link lies after the level has shrunk.
const NOWHERE: Cell = 0;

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
        self.remove_link(id);
        let link = Link { id, from, to, cost: f64::from(cost), entrance, exit };
        let at =
            self.links.all.partition_point(|other| (other.entrance, other.id) < (entrance, id));
        self.links.all.insert(at, link);
        self.mark_entrance(entrance);
        Ok(())
    }

    /// Removes a link, and tells whether there was one with this id.
    pub fn remove_link(&mut self, id: LinkId) -> bool {
        let Some(at) = self.links.all.iter().position(|link| link.id == id) else { return false };
        let link = self.links.all.remove(at);
        self.mark_entrance(link.entrance);
        true
    }

    fn mark_entrance(&mut self, cell: Cell) {
        self.revision += 1;
        self.connections.forget_links();
        if cell != NOWHERE {
            self.terrain.set_entrance(cell, leaving(&self.links.all, cell).next().is_some());
            self.jumps.repair(&self.terrain, &[cell]);
        }
    }

    /// The links that a walker can use, with the cells where it stands at their ends, unsorted.
    pub(super) fn usable_links(&self, footprint: Footprint) -> impl Iterator<Item = Link> {
        self.links.all.iter().filter_map(move |link| {
            let [entrance, exit] =
                [link.from, link.to].map(|end| self.standing_cell(ground(end), footprint));
            Some(Link { entrance: entrance?, exit: exit?, ..*link })
        })
    }
}

/// The links that start at `cell`, from a list sorted by entrance.
pub(super) fn leaving(links: &[Link], cell: Cell) -> impl Iterator<Item = &Link> {
    let first = links.partition_point(|link| link.entrance < cell);
    links[first..].iter().take_while(move |link| link.entrance == cell)
}

impl Links {
    /// Finds every link's cells in a new terrain, and marks the entrances there.
    pub fn place(&mut self, terrain: &mut Terrain) {
        for link in &mut self.all {
            [link.entrance, link.exit] =
                [link.from, link.to].map(|end| terrain.cell_at(ground(end)).unwrap_or(NOWHERE));
            terrain.set_entrance(link.entrance, true);
        }
        self.all.sort_unstable_by_key(|link| (link.entrance, link.id));
    }
}
