//! How movers follow spawns, reloads and saves.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::{Locomotion, MoveState, Mover, Stall};
use crate::base::{EntityId, StateHasher, Tick, is_finite};
use crate::brain::{Hold, Mind, Motion, Target};
use crate::navigate::LinkId;
use crate::scene::Scene;
use crate::sim::avoidance::SavedAvoider;
use crate::sim::pathing::SavedPath;
use crate::sim::{LoadResult, Loading, NewEntity, Part, convert, saved};

saved!(struct SavedStall for Stall { mark: Option<Vec2>, ticks: u32, excused: u32, #[serde(default)] place: Vec2, #[serde(default)] lingered: u32 });
saved!(struct SavedMover for Mover {
    motion: Option<(Hold, Motion)>, face: Option<(Hold, Target)>, velocity: Vec2, facing: Vec2,
    state: SavedState, stall: SavedStall, path: SavedPath, avoider: SavedAvoider, can_avoid: bool,
    #[serde(default)] climb: f32, #[serde(default)] flies: bool, #[serde(default)] is_rooted: bool,
});

#[derive(Serialize, Deserialize)]
pub(crate) enum SavedState {
    Plain,
    InRange,
    Tracking(Vec2, Tick),
    Crossing(Hold, Hold, LinkId),
    Wandering(Vec3, Tick),
    Intercepting(Vec3),
    Charging(Vec3, Vec2),
}

impl From<MoveState> for SavedState {
    fn from(state: MoveState) -> Self {
        match state {
            MoveState::Plain => Self::Plain,
            MoveState::Tracking { drift, until } => Self::Tracking(drift, until),
            MoveState::InRange => Self::InRange,
            MoveState::Crossing { hold, request, link } => Self::Crossing(hold, request, link),
            MoveState::Wandering { goal, until } => Self::Wandering(goal, until),
            MoveState::Intercepting { aim } => Self::Intercepting(aim),
            MoveState::Charging { aim, heading } => Self::Charging(aim, heading),
        }
    }
}

impl From<SavedState> for MoveState {
    fn from(saved: SavedState) -> Self {
        match saved {
            SavedState::Plain => Self::Plain,
            SavedState::Tracking(drift, until) => Self::Tracking { drift, until },
            SavedState::InRange => Self::InRange,
            SavedState::Crossing(hold, request, link) => Self::Crossing { hold, request, link },
            SavedState::Wandering(goal, until) => Self::Wandering { goal, until },
            SavedState::Intercepting(aim) => Self::Intercepting { aim },
            SavedState::Charging(aim, heading) => Self::Charging { aim, heading },
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Saved {
    V1(Vec<SavedMover>),
}

impl Part for Locomotion {
    type Saved = Saved;

    fn spawn(&mut self, new: &NewEntity) {
        self.movers.set(new.index, new.agent.map(|body| Mover::new(body.facing)));
    }

    fn despawn(&mut self, id: EntityId) {
        self.movers.set(id.index(), None);
    }

    fn brain_changed(&mut self, mind: &Mind, scene: &Scene, released_holds: bool) {
        let Some(mut mover) = self.movers.get_mut(mind.id.index()) else { return };
        let body = &mind.brain.program().body;
        mover.flies = body.mobility.as_ref().is_some_and(|rules| rules.flies());
        mover.can_avoid = body.avoid.is_some() && !mover.flies;
        if released_holds {
            mover.adopt(mind, scene);
            mover.avoider.is_settled = false;
            mover.avoider.stop_cruising();
        }
    }

    fn entity_hash(&self, id: EntityId) -> u64 {
        StateHasher::of(&self.movers.get(id.index()))
    }

    fn save(&self) -> Saved {
        Saved::V1(convert(self.movers.iter().cloned()))
    }

    fn load(Saved::V1(movers): Saved, loading: &Loading) -> LoadResult<Self> {
        let mut movers = loading.column(movers.into_iter().map(Mover::from))?;
        for id in loading.agents {
            let Some(mut mover) = movers.get_mut(id.index()) else { continue };
            // A node may ask for values that are not finite. The rest of the mover must be finite.
            let (motion, face) = (mover.motion.take(), mover.face.take());
            if !is_finite(&*mover) {
                *mover = Mover::new(loading.scene.bodies[id.index()].facing);
            }
            (mover.motion, mover.face) = (motion, face);
        }
        Ok(Self { movers, ..Self::default() })
    }
}
