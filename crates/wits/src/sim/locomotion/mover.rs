//! One agent's move under way.

use std::mem::discriminant;

use glam::{Vec2, Vec3};
use serde::Serialize;

use crate::base::{EntityId, MinMax, Tick, ground, reusable};
use crate::brain::{Hold, Intent, Mind, Motion, MoveKind, Outcome, Output, Target};
use crate::navigate::Waypoint;
use crate::scene::{Body, Scene};
use crate::sim::Outbox;
use crate::sim::avoidance::Avoider;
use crate::sim::pathing::AgentPath;
use crate::steer::Follower;

reusable! {
    /// Pathing and avoidance each have a field here, since steering reads all three together.
    #[derive(Default, Serialize)]
    pub(crate) struct Mover {
        /// The move and the facing that the mind holds.
        pub motion: Option<(Hold, Motion)>,
        pub(super) face: Option<(Hold, Target)>,
        /// What the game was last told.
        pub velocity: Vec2,
        pub facing: Vec2,
        pub state: MoveState,
        pub stall: Stall,
        pub path: AgentPath,
        pub avoider: Avoider,
        /// Its brain's `body` has `avoid`.
        pub(super) can_avoid: bool,
    }
}

/// The state of the current move, apart from its path.
#[derive(Clone, Copy, Default, Serialize)]
pub(crate) enum MoveState {
    /// Standing, or making straight for a target or along a path.
    #[default]
    Plain,
    /// The game takes it over a link, for the move with this hold.
    Crossing {
        hold: Hold,
        request: Hold,
    },
    /// Walking to a random point, which it gives up at `until`.
    Wandering {
        goal: Vec3,
        until: Tick,
    },
    Intercepting {
        aim: Vec3,
    },
    Charging {
        aim: Vec3,
        heading: Vec2,
    },
}

/// How long an agent has made no progress.
#[derive(Clone, Copy, Default, Serialize)]
pub(crate) struct Stall {
    /// Where it last made progress.
    pub(super) mark: Option<Vec2>,
    pub ticks: u32,
    /// Stalled ticks that don't count, because the agent was in a moving crowd.
    pub excused: u32,
}

pub(crate) fn locate(target: Target, scene: &Scene) -> Option<Vec3> {
    match target {
        Target::Entity(id) => scene.body(id).map(|body| body.position),
        Target::Point(point) => Some(point),
    }
}

/// How near a move has to come. With no range, an entity is reached when the two touch. So is a prop
/// whatever the range, as nothing comes nearer.
pub(crate) fn range_of(motion: Motion, body: &Body, scene: &Scene) -> f32 {
    let Target::Entity(id) = motion.target else { return motion.range };
    let other = scene.body(id).filter(|other| motion.range == 0.0 || other.is_prop());
    motion
        .range
        .at_least(other.map_or(0.0, |other| body.radius + other.radius + Follower::TOLERANCE))
}

/// The goal of a move to a place, as opposed to a chase or a flight.
pub(crate) fn place_of(motion: Motion, scene: &Scene) -> Option<Vec3> {
    let is_place = match motion.target {
        Target::Point(_) => true,
        Target::Entity(id) => scene.body(id).is_some_and(|body| body.is_object),
    };
    let arrives = matches!(
        motion.move_kind,
        MoveKind::Path | MoveKind::Flow | MoveKind::Seek | MoveKind::Arrive
    );
    locate(motion.target, scene).filter(|_| is_place && arrives)
}

impl Mover {
    pub(super) fn new(facing: Vec3) -> Self {
        Self { facing: ground(facing), ..Self::default() }
    }

    /// Takes over the latest move and facing that the mind holds. The path is kept if the new move
    /// goes where the old one did.
    pub fn adopt(&mut self, mind: &Mind, scene: &Scene) {
        let latest = || mind.holds().rev();
        let face = latest().find_map(|held| match (held.intent, held.outcome) {
            (Intent::Face(target), None | Some(Ok(()))) => Some((held.hold, target)),
            _ => None,
        });
        let motion = latest().find_map(|held| match (held.intent, held.outcome) {
            (Intent::Move(motion), None) => Some((held.hold, motion)),
            _ => None,
        });
        if std::mem::replace(&mut self.face, face) != face || self.motion != motion {
            self.avoider.stop_cruising();
        }
        let goes_on = match (std::mem::replace(&mut self.motion, motion), motion) {
            (None, None) => true,
            (Some((old_hold, old)), Some((hold, new))) => {
                let is_alike = discriminant(&old.move_kind) == discriminant(&new.move_kind)
                    && new.move_kind != MoveKind::Charge
                    && locate(old.target, scene) == locate(new.target, scene);
                old_hold == hold || is_alike
            }
            _ => false,
        };
        if !goes_on {
            self.restart();
        }
    }

    /// Gives the mind the outcome of the move, and takes up the next one that it holds.
    pub fn end_move(
        &mut self,
        outcome: Outcome,
        mind: &mut Mind,
        scene: &Scene,
        now: Tick,
        output: &mut Output,
    ) {
        let Some((hold, motion)) = self.motion.take() else { return };
        mind.resolve(hold, outcome);
        self.restart();
        self.adopt(mind, scene);
        self.avoider.rests_at = outcome.ok().and_then(|()| place_of(motion, scene));
        if let Err(failure) = outcome {
            output.note(now, mind.id, "move_failed", || Some(failure.word()));
        }
    }

    /// Forgets the last move. A crossing lasts until its request is withdrawn.
    fn restart(&mut self) {
        self.path.clear();
        if !self.is_crossing() {
            self.state = MoveState::Plain;
        }
        self.stall = Stall::default();
        self.avoider =
            Avoider { is_dodging: false, next_turn: Tick(0), cruise: None, ..self.avoider };
    }

    /// Call this when the agent was moved by something other than its own steering.
    pub fn displace(&mut self) {
        self.lose_path();
        if matches!(self.state, MoveState::Wandering { .. }) {
            self.state = MoveState::Plain;
        }
        self.stall.mark = None;
        self.avoider = Avoider {
            cruise: self.avoider.cruise,
            aside: self.avoider.aside,
            ..Avoider::default()
        };
    }

    /// Asks for a path ahead of steering, so that a move can begin on the tick that it starts.
    pub fn set_out(&mut self, me: EntityId, scene: &Scene, outbox: &mut Outbox) {
        let motion =
            self.motion.filter(|(_, it)| it.move_kind == MoveKind::Path && !self.is_crossing());
        if let Some((body, target)) =
            scene.body(me).zip(motion.and_then(|it| locate(it.1.target, scene)))
        {
            self.path.request(body, target, outbox);
        }
    }

    pub fn take_path(&mut self, waypoints: impl ExactSizeIterator<Item = Waypoint>) {
        self.path.set(waypoints);
        self.avoider.stop_cruising();
    }

    pub fn lose_path(&mut self) {
        self.path.clear();
        self.avoider.stop_cruising();
    }

    #[inline]
    pub fn move_kind(&self) -> Option<MoveKind> {
        self.motion.map(|(_, motion)| motion.move_kind)
    }

    /// The entity that the agent is moving toward, or none.
    pub fn target_entity(&self) -> EntityId {
        match self.motion {
            Some((_, Motion { move_kind, target: Target::Entity(id), .. }))
                if move_kind != MoveKind::Flee =>
            {
                id
            }
            _ => EntityId::NONE,
        }
    }

    /// The point that an interception or a charge is headed for.
    pub fn aim(&self) -> Option<Vec3> {
        match self.state {
            MoveState::Intercepting { aim } | MoveState::Charging { aim, .. } => Some(aim),
            _ => None,
        }
    }

    #[inline]
    pub(super) fn is_crossing(&self) -> bool {
        matches!(self.state, MoveState::Crossing { .. })
    }

    /// Whether it takes its share of dodging, if it is solid and not stunned.
    #[inline]
    pub fn avoids(&self) -> bool {
        self.can_avoid && !self.is_crossing() && self.move_kind() != Some(MoveKind::Charge)
    }

    /// Whether there is nothing to steer.
    #[inline]
    pub(super) fn is_at_rest(&self) -> bool {
        self.avoider.is_settled
            && self.motion.is_none()
            && self.face.is_none()
            && !self.is_crossing()
            && self.velocity == Vec2::ZERO
    }
}
