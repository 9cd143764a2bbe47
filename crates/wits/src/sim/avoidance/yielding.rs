//! Makes agents step aside for one that they hold up, or back away where there is no room to.

use std::cmp::Reverse;

use glam::Vec2;

use super::Queue;
use super::conflicts::{Asker, Region, elbow_room, gap};
use crate::base::{MinMax, ground};
use crate::scene::{Body, Ground};
use crate::sim::locomotion::{HELD_UP, Mover};
use crate::sim::pathing::{Goal, Measure};
use crate::sim::{Step, View};

/// Seconds for which an agent steps aside each time that it is asked.
const STEP_ASIDE: f64 = 0.25;
/// How far ahead an agent asks others to step aside, in seconds.
pub(super) const LOOK_AHEAD: f32 = 0.5;
/// An agent's urge is the share of its speed at which it makes way. It passes on this share of the urge
/// to one who can step aside, and this share to one who must back away. So a whole file backs out of a
/// corridor, while a crowd in the open barely stirs.
const PASSED_ASIDE: f32 = 0.75;
const PASSED_BACK: f32 = 0.99;
/// No weaker urge is passed on, and only backing away gives one that is insistent.
const LEAST_URGE: f32 = 0.3;
const INSISTENT: f32 = 0.86;
/// The urge of those who make room at a goal. It takes nobody out of range, and it fades as it is passed
/// on, down to the least.
const GENTLE: f32 = 0.29;
const PASSED_GENTLY: f32 = 0.96;
const LEAST_GENTLE: f32 = 0.2;
/// The ways to step aside, best first, as parts along and across the way of the one who asks.
const WAYS_ASIDE: [(f32, f32); 5] =
    [(0.2, 0.98), (0.6, 0.8), (0.92, 0.39), (1.0, 0.0), (-0.6, 0.8)];

/// How an asker asks.
#[derive(Clone, Copy)]
struct Manner {
    /// The direction that it wants to go in.
    along: Vec2,
    /// Its own urge, if it is itself making way.
    urge: Option<f32>,
    /// All who touch it must back away, as a packed crowd has no room to the side.
    insists: bool,
}

impl Region<'_> {
    pub(super) fn ask_for_room(&mut self, asker: &Asker) {
        let (body, along) = (asker.body, asker.wish.normalize_or_zero());
        let urge = self.mover(body).and_then(|it| it.avoider.aside).map(|(way, _)| way.length());
        let manner = Manner {
            along,
            urge,
            insists: urge.map_or(asker.has_stalled, |urge| urge > INSISTENT),
        };
        for other in self.others(asker) {
            let is_in_way = manner.is_touching(body, other) || manner.side(body, other).is_some();
            let gives_way = is_in_way && self.avoids(other) && self.gives_way(asker, manner, other);
            if gives_way || gap(body, other) < -0.05 * body.radius && self.avoids(other) {
                let way = gives_way.then(|| self.way_aside(asker, manner, other)).flatten();
                self.step_aside(other, way);
            }
        }
    }

    /// Whether `other`, which is in the way, should make way for the asker.
    fn gives_way(
        &self,
        asker: &Asker,
        Manner { along, urge, insists }: Manner,
        other: &Body,
    ) -> bool {
        let (body, scene, gap) = (asker.body, self.view.scene, gap(asker.body, other));
        let Some(theirs) = self.mover(other) else { return false };
        let (is_idle, their_queue) =
            (theirs.motion.is_none() || theirs.avoider.rests_at.is_some(), theirs.avoider.queue);
        let Some(own) = self.mover(body) else { return is_idle || their_queue.is_in_line() };
        let is_admitted = own.avoider.queue.is_admitted();
        // Crowds that are under way sort themselves into lanes best when nobody interferes.
        let is_deadlocked =
            |it: &Mover| it.stall.unexcused() >= self.view.step.rate.period(2.0 * HELD_UP);
        let is_beyond =
            |goal: Goal| !goal.in_sight && gap > goal.distance_left(body.position).at_least(0.0);
        match urge {
            _ if own.target_entity() == other.id => false,
            Some(_) if gap > body.radius / 2.0 => false,
            Some(_) => {
                is_idle
                    || their_queue.is_in_line()
                    || insists && !their_queue.is_admitted() && is_deadlocked(theirs)
            }
            None if !is_admitted && asker.goal.is_some_and(is_beyond) => false,
            None if is_idle => true,
            None if their_queue.is_in_line() => {
                !own.avoider.queue.is_in_line()
                    && !asker.goal.is_some_and(|goal| self.fills(&goal, asker, other))
            }
            None if !(asker.avoids && insists && gap <= elbow_room(body)) => false,
            None => {
                let follows = their_queue.is_admitted()
                    && ground(other.position - body.position).normalize_or_zero().dot(along) > 0.7;
                (is_admitted || is_deadlocked(own) && own.place(scene) != theirs.place(scene))
                    && !follows
                    && precedence(own, body) > precedence(theirs, other)
            }
        }
    }

    /// The direction in which `other` should make way, as long as its urge.
    fn way_aside(&self, asker: &Asker, mut manner: Manner, other: &Body) -> Option<Vec2> {
        // One who has come up to others who stay at its goal must not drive them away.
        let is_gentle = match manner.urge {
            Some(urge) => urge < GENTLE + 1e-3,
            None => asker
                .goal
                .is_some_and(|goal| self.others(asker).any(|it| self.stays_at(&goal, asker, it))),
        };
        let theirs = self.mover(other)?.avoider;
        let walkable = self.view.scene.walkable(other, &self.view.step.settings.avoidance);
        let rest = theirs
            .rests_at
            .filter(|_| is_gentle)
            .map(|center| (ground(center), theirs.rests_within));
        // One who has settled at a bare point, and is sent there again, asks for no more room. The crowd
        // would never come to rest.
        let settled_within = self.mover(asker.body).map_or(0.0, |it| it.avoider.rests_within);
        let settles = |goal: Goal| {
            let left = ground(goal.center - asker.body.position).length();
            goal.measure == Measure::On
                && (rest.is_none() && self.fills(&goal, asker, other)
                    || is_gentle && left < settled_within + 2.0 * asker.body.radius)
        };
        if manner.urge.is_none() && asker.goal.is_some_and(settles) {
            return None;
        }
        manner.insists &= !is_gentle;
        let (way, share) = manner.best_way(asker.body, other, &walkable.ground, |step| {
            let end = ground(other.position) + step;
            rest.is_none_or(|(center, within)| center.distance(end) < within)
                && walkable.can_step(other.position, step)
        })?;
        if is_gentle {
            let urge = manner.urge.map_or(GENTLE, |urge| urge * PASSED_GENTLY);
            return (urge >= LEAST_GENTLE).then(|| way * urge);
        }
        let passed = if share < 1.0 { PASSED_ASIDE } else { PASSED_BACK };
        let urge = manner.urge.map_or(1.0, |urge| urge * passed);
        (urge >= LEAST_URGE).then(|| way * (urge * share).at_least(LEAST_URGE))
    }

    /// Has an agent dodge again, and make way if it is given one. It stays if it stands and makes no way.
    fn step_aside(&mut self, body: &Body, way: Option<Vec2>) {
        let View { schedule, step: &Step { now, rate, .. }, .. } = *self.view;
        let rules =
            self.minds.get(body.id.index()).and_then(|mind| mind.brain.program().body.avoid);
        let Some((rules, mut mover)) = rules.zip(self.mover_mut(body)) else { return };
        if !rules.makes_way && mover.motion.is_none() {
            return;
        }
        mover.avoider.is_settled = false;
        mover.avoider.stop_cruising();
        // An urge fades as it is passed on. The stronger stands, so none is passed back to its source.
        let held = mover.avoider.aside.filter(|(_, until)| *until > now.plus(1));
        let held = held.map(|(way, _)| way.length()).filter(|urge| *urge > INSISTENT);
        if let Some(way) = way.filter(|way| held.is_none_or(|urge| way.length() > urge - 1e-3)) {
            let every = rules
                .every
                .at_least(rate.seconds((schedule.of(body.id.index()).every.avoid - 1).into()));
            // One who must back away from its goal looks for a passage again, to wait its turn there.
            if way.length() > INSISTENT
                && mover.motion.is_some()
                && matches!(mover.avoider.queue, Queue::AtGoal { .. })
            {
                mover.avoider.queue = Queue::default();
            }
            mover.avoider.aside = Some((way, now.plus(rate.ticks(STEP_ASIDE + every) + 1)));
        }
    }
}

/// Of two agents that are both under way and hold each other up, the greater goes first.
fn precedence(mover: &Mover, body: &Body) -> impl Ord + use<> {
    let rank = match mover.avoider.queue {
        Queue::Admitted { has_entered, .. } => 1 + u8::from(has_entered),
        _ => 0,
    };
    (rank, body.radius.to_bits(), Reverse(body.id.index()))
}

impl Manner {
    /// Whether the asker insists, and `other` touches it in front.
    fn is_touching(self, body: &Body, other: &Body) -> bool {
        self.insists
            && gap(body, other) < body.radius / 2.0
            && ground(other.position - body.position).normalize_or_zero().dot(self.along) > 0.1
    }

    /// How far `other` is to one side of the asker's line, if that is too little to pass.
    fn side(self, body: &Body, other: &Body) -> Option<f32> {
        let offset = ground(other.position - body.position);
        let side = self.along.perp_dot(offset);
        (offset.dot(self.along) > 0.0 && side.abs() < 1.1 * (body.radius + other.radius))
            .then_some(side)
    }

    /// The direction in which `other` should go, and the share of its speed that this takes. Only backing
    /// away takes all of it.
    fn best_way(
        self,
        body: &Body,
        other: &Body,
        walls: &Ground,
        has_room: impl Fn(Vec2) -> bool,
    ) -> Option<(Vec2, f32)> {
        let (along, away) =
            (self.along, ground(other.position - body.position).normalize_or_zero());
        let across = if along.perp_dot(away) > 0.0 { along.perp() } else { -along.perp() };
        // Where both keep to a wall, only the open side lets them pass.
        let ways =
            WAYS_ASIDE.into_iter().flat_map(|(x, y)| [y, -y].map(|y| along * x + across * y));
        let mut ways = ways.filter(|way| way.dot(away) >= 0.0 && has_room(*way * other.radius));
        if self.is_touching(body, other) {
            let slid = walls.slide(other, away, other.radius);
            let slid = (slid.length() > 0.2).then(|| slid.normalize());
            let nearest = || ways.max_by(|a, b| a.dot(away).total_cmp(&b.dot(away)));
            return Some((slid.filter(|it| has_room(*it * other.radius)).or_else(nearest)?, 1.0));
        }
        let (side, width, way) =
            (self.side(body, other)?.abs(), body.radius + other.radius, ways.next()?);
        // A step to the side is of use only where there is room to pass.
        let clears =
            way.dot(along) < 0.9 && has_room(across * (width * across.dot(way).signum() - side));
        Some((way, if clears { 0.3 + 0.5 * (1.1 - side / width) } else { 1.0 }))
    }
}
