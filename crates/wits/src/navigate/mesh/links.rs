//! One-way links between points of a navmesh, such as ladders and jumps.

use std::ops::Range;

use glam::{IVec2, Vec3};

use super::locate::MeshPoint;
use super::{MeshError, NONE, NavMesh};
use crate::base::{StateHasher, ground};
use crate::navigate::LinkId;

/// A one-way connection that the game carries out. A ladder that works both ways is two links.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MeshLink {
    /// What the waypoint at its far end carries.
    pub id: LinkId,
    /// Where it starts, on the mesh.
    pub from: Vec3,
    /// Where it ends, on the mesh.
    pub to: Vec3,
    /// What taking it costs, as a distance walked: 0 or more, and it may be below its length.
    pub cost: f32,
}

impl MeshLink {
    /// A link from one point to another.
    pub fn new(id: LinkId, from: Vec3, to: Vec3, cost: f32) -> Self {
        Self { id, from, to, cost }
    }
}

/// How far from a link's given end the tiles may lie in which that end is found.
const END_REACH: f32 = 0.01;

/// A link whose ends have been found on the mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Link {
    pub id: LinkId,
    pub from: MeshPoint,
    pub to: MeshPoint,
    pub cost: f32,
    /// The ends as they were given.
    pub given: [Vec3; 2],
}

impl Link {
    /// The link as it was given.
    pub fn original(&self) -> MeshLink {
        MeshLink::new(self.id, self.given[0], self.given[1], self.cost)
    }
}

impl NavMesh {
    /// The most links on one mesh.
    pub const MAX_LINKS: usize = 100_000;

    /// Replaces all links. After an error the mesh is unchanged.
    pub fn set_links(&mut self, links: &[MeshLink]) -> Result<(), MeshError> {
        if links.len() > Self::MAX_LINKS {
            return Err(MeshError::TooLarge { what: "links", limit: Self::MAX_LINKS as u64 });
        }
        // Links that the mesh has already are not looked up again.
        let mut by_id = Vec::from_iter(self.links.iter().map(|link| link.id).zip(0..));
        by_id.sort_unstable();
        let mut places = vec![NONE; self.links.len()];
        let mut placed = Vec::with_capacity(links.len());
        for (link, index) in links.iter().zip(0..) {
            let former = by_id.get(by_id.partition_point(|known| known.0 < link.id));
            placed.push(match former {
                Some(&(_, at)) if places[at] == NONE && self.links[at].original() == *link => {
                    places[at] = index;
                    self.links[at]
                }
                _ => self.place_link(*link)?,
            });
        }
        self.fingerprint ^= hash(&self.links) ^ hash(&placed);
        self.replace_links(placed, &places, Vec::new());
        Ok(())
    }

    /// The links, with their ends at the height of the ground.
    pub fn links(&self) -> impl ExactSizeIterator<Item = MeshLink> {
        let unplace = |link: &Link| {
            MeshLink::new(link.id, link.from.position(), link.to.position(), link.cost)
        };
        self.links.iter().map(unplace)
    }

    pub(crate) fn given_links(&self) -> impl Iterator<Item = MeshLink> {
        self.links.iter().map(Link::original)
    }

    pub(super) fn place_link(&self, link: MeshLink) -> Result<Link, MeshError> {
        let MeshLink { id, from, to, cost } = link;
        if !(cost.is_finite() && cost >= 0.0) {
            return Err(MeshError::LinkCost(id));
        }
        let locate = |end| self.locate(end).ok_or(MeshError::LinkOffMesh(id));
        Ok(Link { id, from: locate(from)?, to: locate(to)?, cost, given: [from, to] })
    }

    /// Takes new links, and surveys the tiles in which they differ as well as `tiles`. `places` has the
    /// new index of each former link that is unchanged, and `NONE` for the others.
    pub(super) fn replace_links(&mut self, links: Vec<Link>, places: &[u32], mut tiles: Vec<u32>) {
        let mut is_new = vec![true; links.len()];
        for (link, &place) in self.links.iter().zip(places) {
            match is_new.get_mut(place as usize) {
                Some(is_new) => *is_new = false,
                None => tiles.extend(self.tiles_of(link)),
            }
        }
        let [mut starts, mut blocks] =
            [&mut self.link_starts, &mut self.link_blocks].map(|pairs| {
                pairs.retain_mut(|(_, link)| {
                    *link = places[*link as usize];
                    *link != NONE
                });
                std::mem::take(pairs)
            });
        for (link, index) in links.iter().zip(0..).filter(|(_, index)| is_new[*index as usize]) {
            starts.extend(self.polygons_at(link.from).map(|polygon| (polygon, index)));
            let [[low, high], [other_low, other_high]] = self.end_spans(link);
            let (low, high) = (low.min(other_low), high.max(other_high));
            let layer = i32::BITS - (low ^ high).max_element().leading_zeros();
            blocks.push((self.tree.block(low, layer) as u32, index));
            tiles.extend(self.tiles_of(link));
        }
        // The stable sort is the quick one for what is nearly sorted.
        starts.sort();
        blocks.sort();
        (self.links, self.link_starts, self.link_blocks) = (links, starts, blocks);
        self.survey_tiles(tiles);
    }

    /// For each end of a link, the least and greatest tile in which it may lie.
    #[inline]
    pub(super) fn end_spans(&self, link: &Link) -> [[IVec2; 2]; 2] {
        link.given.map(|end| self.tree.span(ground(end) - END_REACH, ground(end) + END_REACH))
    }

    pub(super) fn tiles_of(&self, link: &Link) -> impl Iterator<Item = u32> {
        self.end_spans(link).into_iter().flat_map(|span| self.tree.between(span))
    }

    pub(super) fn note_link_starts(&mut self, polygons: Range<u32>) {
        polygons.clone().for_each(|polygon| self.polygons[polygon as usize].starts_link = false);
        for &(polygon, _) in with_keys(&self.link_starts, polygons) {
            self.polygons[polygon as usize].starts_link = true;
        }
    }

    /// The indices of the links that start in a polygon.
    pub(super) fn links_from(&self, polygon: u32) -> impl Iterator<Item = u32> + '_ {
        with_keys(&self.link_starts, polygon..polygon + 1).map(|start| start.1)
    }

    /// The links for which a block is the smallest that holds both ends.
    pub(super) fn links_of_block(&self, block: u32) -> impl Iterator<Item = &Link> {
        with_keys(&self.link_blocks, block..block + 1).map(|pair| &self.links[pair.1 as usize])
    }
}

/// The sorted pairs whose first member is among `keys`.
fn with_keys(pairs: &[(u32, u32)], keys: Range<u32>) -> impl Iterator<Item = &(u32, u32)> {
    let first = pairs.partition_point(|pair| pair.0 < keys.start);
    pairs[first..].iter().take_while(move |pair| pair.0 < keys.end)
}

fn hash(links: &[Link]) -> u64 {
    let mut hasher = StateHasher::new();
    links.iter().for_each(|link| hasher.add(&(link.id.0, link.given, link.cost)));
    hasher.finish()
}
