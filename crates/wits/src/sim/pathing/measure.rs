//! Measures the path that a move would take, within a think.

use std::cell::{Cell, RefCell};
use std::sync::{Arc, Weak};

use glam::Vec3;

use super::finder::{Finder, GivesWay};
use super::{Goal, Search};
use crate::base::{StateHasher, ground};
use crate::brain::Target;
use crate::navigate::{Filter, Waypoint};
use crate::scene::{Body, Scene};
use crate::steer::AvoidanceSettings;

/// The answers that one thread remembers.
const SLOTS: usize = 2048;

thread_local! {
    static MEMORY: RefCell<Memory> = RefCell::default();
    /// The work of the dearest answer since [`metered`] began.
    static WORK: Cell<u32> = const { Cell::new(0) };
}

/// It only saves time: an answer, and the work that is charged for it, depend on the inputs alone.
#[derive(Default)]
struct Memory {
    finder: Finder,
    answers: Vec<Option<Box<Answer>>>,
}

struct Answer {
    inputs: (Vec3, [f32; 2], Goal, Filter),
    /// The level, grid, mesh, links and props. Each is edited through `Arc::make_mut`, which moves
    /// a value that has a weak reference. So the same address means the same contents.
    ground: [Option<Weak<dyn Send + Sync>>; 5],
    length: f32,
    work: u32,
}

/// An agent that asks about its paths.
#[derive(Clone, Copy)]
pub(crate) struct Traveler<'a> {
    pub body: &'a Body,
    pub scene: &'a Scene,
    pub settings: AvoidanceSettings,
}

/// Also gives the work of the dearest path that `ask` measured.
pub(crate) fn metered<T>(ask: impl FnOnce() -> T) -> (T, u32) {
    WORK.set(0);
    (ask(), WORK.get())
}

impl Traveler<'_> {
    /// Whether `move_to` would find a path.
    pub fn can_reach(&self, target: Target) -> bool {
        let Some(search) = Search::to(target, self) else { return false };
        if !self.regions_decide(&search) {
            return self.measure(search).is_finite();
        }
        MEMORY.with_borrow_mut(|memory| memory.finder.has_way(&search, self.scene, &self.settings))
    }

    /// The length of the path that `move_to` would find, or infinity.
    pub fn path_length(&self, target: Target) -> f32 {
        Search::to(target, self).map_or(f32::INFINITY, |search| self.measure(search))
    }

    /// Whether a path exists just where both ends lie in one region. A grid's regions heed links
    /// and filters, and a mesh's do not.
    pub(super) fn regions_decide(&self, search: &Search) -> bool {
        let terrain = self.scene.terrain_of(self.body.id);
        let ground = terrain.ground();
        let is_plain = terrain.links.is_empty()
            && !terrain.has_solid_areas
            && !ground.is_mesh_too_small(search.radius);
        search.props.is_none() && (is_plain || ground.mesh_for(search.radius).is_none())
    }

    fn measure(&self, mut search: Search) -> f32 {
        fn part<T: Send + Sync + 'static>(it: Option<&Arc<T>>) -> Option<Weak<dyn Send + Sync>> {
            it.map(|it| Arc::downgrade(it) as _)
        }
        let terrain = self.scene.terrain_of(self.body.id);
        let ground = [
            part(terrain.level.as_ref()),
            part(terrain.grid.as_ref()),
            part(terrain.mesh.as_ref()),
            part(Some(&terrain.links)),
            part(search.props.as_ref()),
        ];
        let address = |it: &Option<Weak<dyn Send + Sync>>| it.as_ref().map(|it| it.as_ptr().addr());
        let sizes = [search.radius, self.settings.floor_gap];
        let inputs = (search.from, sizes, search.goal, search.filter.clone());
        let slot = StateHasher::of(&(self.body.id, search.goal.center)) as usize % SLOTS;
        MEMORY.with_borrow_mut(|Memory { finder, answers }| {
            answers.resize_with(SLOTS, || None);
            let is_same = |known: &&Answer| {
                known.inputs == inputs
                    && known.ground.iter().map(address).eq(ground.iter().map(address))
            };
            let known = answers[slot].as_deref().filter(is_same).map(|it| (it.length, it.work));
            let (length, work) = known.unwrap_or_else(|| {
                let (mut budget, on) = (u32::MAX, (self.scene, &self.settings));
                finder.drop_search();
                let found = finder.advance(&mut search, on, GivesWay::Never, &mut budget);
                let length =
                    found.and_then(Result::ok).map_or(f32::INFINITY, |it| length(search.from, it));
                let answer = Answer { inputs, ground, length, work: u32::MAX - budget };
                match &mut answers[slot] {
                    Some(old) => **old = answer,
                    empty => *empty = Some(Box::new(answer)),
                }
                (length, u32::MAX - budget)
            });
            WORK.set(WORK.get().max(work));
            length
        })
    }
}

/// Walking counts as seen from above, as it does in a search. A link counts with its rise.
fn length(mut from: Vec3, waypoints: &[Waypoint]) -> f32 {
    let leg = |next: &Waypoint| {
        let offset = next.position - std::mem::replace(&mut from, next.position);
        if next.link.is_some() { offset.length() } else { ground(offset).length() }
    };
    waypoints.iter().map(leg).sum()
}
