//! `steer`: movement by a weighted blend of directions, with no path.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::moves::amount;
use crate::base::{Tick, ground, lift};
use crate::brain::{
    Behavior, Compiler, Context, Expr, Field, Hold, Intent, Motion, MoveKind, Registry, Shape,
    Spec, Status, Target, Type, fields,
};
use crate::steer::{Blend, flee, seek};

pub(super) fn register(registry: &mut Registry) {
    let expression = |key, about| Field::optional(key, Shape::Expr, about);
    let pulls = || {
        Shape::list(Shape::fields([
            expression("toward", "A position or an entity that pulls."),
            expression("away", "A position or an entity that pushes."),
            expression("each", "A list: one pull for each of its entities, called `it`."),
            expression("weight", "How strongly; 1 unless given. A negative weight reverses it."),
        ]))
    };
    let settings = Shape::fields(fields![
        /// The directions to blend.
        required "pulls": pulls(),
        ..expression("pace", "A factor on the body's speed; 1 unless given."),
        /// The time between blends; every tick unless given.
        optional "every": Shape::Duration,
    ]);
    let about = "Moves by a weighted blend of directions, with no path. It runs until nothing pulls, and then fails.";
    registry.node("steer", about, pulls().or(settings), |spec, compiler| Steer {
        pulls: spec
            .short_for("pulls")
            .items()
            .iter()
            .map(|pull| Pull::new(pull, compiler))
            .collect(),
        pace: steady_or_one(&spec["pace"], compiler),
        every: spec["every"].seconds().unwrap_or_default(),
    });
}

fn steady_or_one(spec: &Spec, compiler: &mut Compiler) -> Expr {
    spec.given().map_or(Expr::constant(1, Type::Number), |spec| compiler.steady(spec, Type::Number))
}

struct Pull {
    each: Option<Expr>,
    target: Option<Expr>,
    is_away: bool,
    weight: Expr,
}

impl Pull {
    fn new(spec: &Spec, compiler: &mut Compiler) -> Self {
        let (toward, away) = (spec["toward"].given(), spec["away"].given());
        if toward.is_some() == away.is_some() {
            compiler.problems().add(spec, "a pull needs either `toward` or `away`");
        }
        let each = spec["each"].given().map(|list| compiler.steady(list, Type::List));
        let build = |compiler: &mut Compiler| {
            let target = toward.or(away).map(|target| compiler.steady(target, Type::Position));
            (target, steady_or_one(&spec["weight"], compiler))
        };
        let (target, weight) =
            if each.is_some() { compiler.with_it(build) } else { build(compiler) };
        Self { each, target, is_away: away.is_some(), weight }
    }

    /// The direction, which is zero on top of what pulls, and the weight.
    fn read(&self, here: Vec2, context: &Context) -> Option<(Vec2, f32)> {
        let there = ground(context.entities().position(context.target(self.target.as_ref()?)?)?);
        let weight = context.number(&self.weight).clamp(-1e18, 1e18) as f32;
        let direction = if self.is_away { flee } else { seek };
        (weight.abs() > 0.0).then(|| (direction(here, there, 1.0), weight))
    }
}

struct Steer {
    pulls: Vec<Pull>,
    pace: Expr,
    every: f64,
}

#[derive(Clone, Copy, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C, packed(4))]
struct Steering {
    hold: Hold,
    /// On the agent's own clock.
    blended_at: Tick,
}

impl Steer {
    fn intent(&self, context: &Context) -> Option<Intent> {
        let here = ground(context.entities().body(context.me())?.position);
        let mut blend = None;
        for pull in &self.pulls {
            let mut add = || {
                if let Some((direction, weight)) = pull.read(here, context) {
                    blend.get_or_insert_with(Blend::default).add(direction, weight);
                }
            };
            match &pull.each {
                Some(list) => context.each(list, |it| context.with_it(it, &mut add)),
                None => add(),
            }
        }
        let motion =
            Motion::new(MoveKind::Along, Target::Point(lift(blend?.direction(), 0.0)), 0.0);
        Some(Intent::Move(Motion { pace: amount(context.number(&self.pace)), ..motion }))
    }

    /// Whether it is time to blend again. If not, the agent wakes when it is.
    fn is_due(&self, state: &Steering, context: &Context) -> bool {
        context.has_passed(state.blended_at, context.tick_rate().ticks(self.every).max(1))
    }
}

impl Behavior for Steer {
    type State = Steering;
    const SLEEPS: bool = true;

    fn start(&self, state: &mut Steering, context: &mut Context) -> Status {
        // A start that fails is tried again when what it read changes, so that read must be watched.
        let read = context.quietly(|context| self.intent(context)).or_else(|| self.intent(context));
        let Some(intent) = read else { return Status::Failure };
        *state = Steering { hold: context.hold(intent), blended_at: context.clock() };
        self.resume(state, context)
    }

    fn resume(&self, state: &mut Steering, context: &mut Context) -> Status {
        if self.is_due(state, context) {
            let Some(intent) = context.quietly(|context| self.intent(context)) else {
                return Status::Failure;
            };
            context.holds().update(state.hold, intent);
            state.blended_at = context.clock();
            self.is_due(state, context);
        }
        context.status(state.hold)
    }
}
