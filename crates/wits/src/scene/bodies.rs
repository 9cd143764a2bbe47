//! Every entity's body, and the spatial indexes that find those near a point.

use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Prop, Props};
use crate::base::{
    Cache, EntityId, Invalidate, Lazy, Name, PAGE, Parallel, SpatialIndex, WorkerPool, ground,
    lengthen, reusable,
};

/// What anyone can tell of an agent or an object.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Body {
    /// Its id.
    pub id: EntityId,
    /// Where the game last put it.
    pub position: Vec3,
    /// The way it looks, of length 1.
    pub facing: Vec3,
    /// Units a second, from its last two positions.
    pub velocity: Vec3,
    /// Its size on the ground.
    pub radius: f32,
    /// Scales the range at which others see it: 1 is normal and 0 is invisible.
    pub visibility: f32,
    /// Its side, or none.
    pub faction: Name,
    /// What it is, for `is(x, kind)`. An agent's kind is its brain's name unless set.
    pub kind: Name,
    /// Whether it is a thing and not a character.
    pub is_object: bool,
    /// Whether agents keep clear of it. A solid object is a prop, which no agent enters.
    pub is_solid: bool,
    /// How many agents can claim it at once.
    pub slots: u16,
}

impl Body {
    /// Whether it is a solid object.
    #[inline]
    pub fn is_prop(&self) -> bool {
        self.is_object && self.is_solid
    }
}

reusable! {
    /// By entity index. A free slot has the id none. Each way to change a body also marks what
    /// depends on it as out of date.
    #[derive(Default, Serialize)]
    pub(crate) struct Bodies {
        all: Vec<Body>,
        /// Where each was when velocities were last measured.
        former_positions: Vec<Vec3>,
        /// Not hashed, since it only saves work.
        #[serde(skip)]
        pages: Vec<Changes>,
        indexes: Cache<Indexes>,
    }
}

#[derive(Clone, Copy, Default)]
struct Changes {
    /// A body of the page may have moved, or may still have a velocity.
    has_moved: bool,
    version: u64,
}

#[derive(Default)]
struct Indexes {
    cell_size: f32,
    bodies: Lazy<BodyIndex>,
    props: Lazy<Option<Arc<Props>>>,
    kinds: Lazy<Vec<(Name, EntityId)>>,
}

impl Invalidate for Indexes {
    fn invalidate(&mut self) {
        self.bodies.invalidate();
        self.props.invalidate();
        self.kinds.invalidate();
    }
}

#[derive(Default)]
pub(crate) struct BodyIndex {
    pub points: SpatialIndex,
    /// The largest visibility of any body.
    pub most_visible: f32,
}

impl Deref for Bodies {
    type Target = [Body];

    #[inline]
    fn deref(&self) -> &[Body] {
        &self.all
    }
}

impl Bodies {
    /// Fills a slot, or empties it with a default body.
    pub fn set(&mut self, index: usize, body: Body, former_position: Vec3) {
        if index >= self.all.len() {
            lengthen(&mut self.all, index + 1);
            lengthen(&mut self.former_positions, index + 1);
            lengthen(&mut self.pages, index / PAGE + 1);
        }
        *self.get_mut(index) = body;
        self.indexes.kinds.invalidate();
        if body.is_prop() {
            self.indexes.props.invalidate();
        }
        self.former_positions[index] = former_position;
        self.pages[index / PAGE].has_moved |=
            former_position != body.position || body.velocity != Vec3::ZERO;
    }

    pub(super) fn get_mut(&mut self, index: usize) -> &mut Body {
        self.pages[index / PAGE].version += 1;
        self.indexes.bodies.invalidate();
        if self.all[index].is_prop() {
            self.indexes.props.invalidate();
        }
        &mut self.all[index]
    }

    /// Says whether the body turned.
    #[inline]
    pub fn set_pose(&mut self, index: usize, position: Vec3, facing: Vec3) -> bool {
        let body = &mut self.all[index];
        if std::mem::replace(&mut body.position, position) != position {
            self.pages[index / PAGE].has_moved = true;
            self.indexes.bodies.invalidate();
            if body.is_prop() {
                self.indexes.props.invalidate();
            }
        }
        std::mem::replace(&mut body.facing, facing) != facing
    }

    /// Keeps a body's moves since the last step out of its velocity.
    pub fn forget_motion(&mut self, index: usize) {
        self.former_positions[index] = self.all[index].position;
    }

    pub fn former_position(&self, index: usize) -> Vec3 {
        self.former_positions[index]
    }

    /// Rises when a body of the page changes. A new position counts once velocities are measured.
    #[inline]
    pub fn version(&self, page: usize) -> u64 {
        self.pages[page].version
    }

    /// Moves agents in parallel. `others` has an item for each page, or none to skip that page.
    pub fn move_agents<T: Send>(
        &mut self,
        workers: &WorkerPool,
        others: impl DoubleEndedIterator<Item = Option<T>> + ExactSizeIterator + Send,
        work: impl Fn(BodiesMut, T) + Sync,
    ) {
        let pages = self.all.chunks_mut(PAGE).zip(&mut self.pages).zip(others);
        let pages = pages.filter_map(|(page, other)| Some((page, other?)));
        workers.run(pages, |((bodies, changes), other)| {
            work(BodiesMut { bodies, changes }, other);
            0
        });
        if self.pages.iter().any(|page| page.has_moved) {
            self.indexes.bodies.invalidate();
        }
    }

    /// Sets each velocity from the body's last two positions, and counts the bodies that moved.
    pub fn measure_velocities(&mut self, per_second: f32, workers: &WorkerPool) -> u64 {
        let pages = self.all.chunks_mut(PAGE).zip(self.former_positions.chunks_mut(PAGE));
        let pages = pages.zip(&mut self.pages).filter(|(_, changes)| changes.has_moved);
        let props_changed = AtomicBool::new(false);
        let count = workers.run(pages, |((bodies, formers), changes)| {
            let mut count = 0;
            for (body, former) in bodies.iter_mut().zip(formers).filter(|it| !it.0.id.is_none()) {
                let moved = body.position - std::mem::replace(former, body.position);
                // Adding zero turns -0 into 0, so a body at rest hashes the same, measured or not.
                let before = std::mem::replace(&mut body.velocity, moved * per_second + 0.0);
                if body.is_prop() && before != body.velocity {
                    props_changed.store(true, Relaxed);
                }
                count += u64::from(moved.cmpne(Vec3::ZERO).bitmask() != 0);
            }
            *changes = Changes { has_moved: count > 0, version: changes.version + 1 };
            count
        });
        if props_changed.into_inner() {
            self.indexes.props.invalidate();
        }
        count
    }

    /// Tunes the index to the radius of the most common query.
    pub fn set_cell_size(&mut self, cell_size: f32) {
        if std::mem::replace(&mut self.indexes.cell_size, cell_size) != cell_size {
            self.indexes.bodies.invalidate();
        }
    }

    pub fn index(&self) -> &BodyIndex {
        self.index_with(&WorkerPool::Alone)
    }

    /// The same, built on several threads if it is out of date.
    pub fn index_with(&self, workers: &impl Parallel) -> &BodyIndex {
        self.indexes.bodies.get(|index| {
            // The bits of positive numbers rise as they do.
            let most = AtomicU32::new(0);
            index.points.rebuild_with(workers, self.indexes.cell_size, &self.all, |body| {
                if body.visibility > f32::from_bits(most.load(Relaxed)) {
                    most.fetch_max(body.visibility.to_bits(), Relaxed);
                }
                (!body.id.is_none()).then(|| ground(body.position))
            });
            index.most_visible = f32::from_bits(most.into_inner());
        })
    }

    /// Each living entity after its kind, sorted.
    pub fn by_kind(&self) -> &[(Name, EntityId)] {
        self.indexes.kinds.get(|index| {
            index.clear();
            index.extend(self.all.iter().filter(|it| !it.id.is_none()).map(|it| (it.kind, it.id)));
            index.sort_unstable();
        })
    }

    /// None if there are none. A search for a path keeps a share, so that they do not change under it.
    #[inline]
    pub fn props(&self) -> Option<&Arc<Props>> {
        let index = self.indexes.props.get(|index| {
            Arc::make_mut(index.get_or_insert_default())
                .rebuild(self.all.iter().filter_map(Prop::of));
        });
        index.as_ref().filter(|props| !props.all().is_empty())
    }
}

/// One page of bodies. Agents are never props, so moving them leaves the index of props as it is.
pub(crate) struct BodiesMut<'a> {
    bodies: &'a mut [Body],
    changes: &'a mut Changes,
}

impl BodiesMut<'_> {
    #[inline]
    pub fn get(&self, slot: usize) -> &Body {
        &self.bodies[slot]
    }

    /// Says whether the body turned.
    #[inline]
    pub fn set_pose(&mut self, slot: usize, position: Vec3, facing: Vec3) -> bool {
        let body = &mut self.bodies[slot];
        self.changes.has_moved |= std::mem::replace(&mut body.position, position) != position;
        std::mem::replace(&mut body.facing, facing) != facing
    }
}
