//! `move_to`, `seek`, `arrive`, `flee` and `wander`.

use crate::brain::{
    Behavior, Context, Expr, Field, Gait, Hold, Intent, Motion, Registry, Shape, Status, Target,
    Type,
};

struct Kind {
    name: &'static str,
    about: &'static str,
    gait: Gait,
    /// The key and the meaning of its target, then of its range.
    target: [&'static str; 2],
    range: [&'static str; 2],
    default_range: f32,
}

const GOAL: [&str; 2] = ["to", "A position, or an entity to follow."];
const WITHIN: [&str; 2] =
    ["range", "It succeeds this near. Unless given: on the point, or touching the entity."];

const KINDS: [Kind; 5] = [
    Kind {
        name: "move_to",
        about: "Finds a path and follows it. It fails if there is none, or the target is none or despawned.",
        gait: Gait::Path,
        target: GOAL,
        range: WITHIN,
        default_range: 0.0,
    },
    Kind {
        name: "seek",
        about: "Goes straight to a target at full speed, with no path.",
        gait: Gait::Seek,
        target: GOAL,
        range: WITHIN,
        default_range: 0.0,
    },
    Kind {
        name: "arrive",
        about: "Goes straight to a target and slows to a stop on it, with no path.",
        gait: Gait::Arrive,
        target: GOAL,
        range: WITHIN,
        default_range: 0.0,
    },
    Kind {
        name: "flee",
        about: "Goes straight away from a target.",
        gait: Gait::Flee,
        target: ["from", "A position or an entity."],
        range: ["range", "It succeeds this far away; 10 unless given."],
        default_range: 10.0,
    },
    Kind {
        name: "wander",
        about: "Walks among random points in a circle, and never finishes.",
        gait: Gait::Wander,
        target: ["around", "The circle's center; where the agent starts unless given."],
        range: ["radius", "The circle's radius; 3 unless given."],
        default_range: 3.0,
    },
];

pub(super) fn register(registry: &mut Registry) {
    for Kind { name, about, gait, target, range, default_range } in KINDS {
        let target_field = if gait == Gait::Wander { Field::optional } else { Field::required };
        let settings = Shape::fields([
            target_field(target[0], Shape::Expr, target[1]),
            Field::optional(range[0], Shape::Expr, range[1]),
            Field::optional("pace", Shape::Expr, "A factor on the body's speed; 1 unless given."),
            Field::optional(
                "track",
                Shape::Flag,
                "Reads these expressions all the while, and not only at the start.",
            ),
        ]);
        let shape = if gait == Gait::Wander { settings } else { Shape::Expr.or(settings) };
        registry.node(name, about, shape, move |spec, compiler| {
            let target =
                if gait == Gait::Wander { &spec[target[0]] } else { spec.short_for(target[0]) };
            Move {
                gait,
                target: target.given().map(|target| compiler.target(target)),
                range: compiler
                    .optional(&spec[range[0]], Type::Number)
                    .unwrap_or(Expr::constant(default_range, Type::Number)),
                pace: compiler
                    .optional(&spec["pace"], Type::Number)
                    .unwrap_or(Expr::constant(1, Type::Number)),
                tracks: spec["track"].flag().unwrap_or(false) && target.is_given(),
            }
        });
    }
}

struct Move {
    gait: Gait,
    target: Option<Expr>,
    range: Expr,
    pace: Expr,
    tracks: bool,
}

impl Move {
    fn intent(&self, context: &Context) -> Option<Intent> {
        let target = match &self.target {
            Some(target) => context.target(target)?,
            None => Target::Point(context.body(context.me())?.position),
        };
        let amount = |expr| context.number(expr).clamp(0.0, 1e18) as f32;
        Some(Intent::Move(Motion {
            pace: amount(&self.pace),
            ..Motion::new(self.gait, target, amount(&self.range))
        }))
    }
}

impl Behavior for Move {
    type State = Hold;
    const SLEEPS: bool = true;

    fn start(&self, hold: &mut Hold, context: &mut Context) -> Status {
        let read = if self.tracks { None } else { context.quietly(|context| self.intent(context)) };
        // A start that fails is tried again when what it read changes, so that read must be watched.
        let Some(intent) = read.or_else(|| self.intent(context)) else { return Status::Failure };
        *hold = context.hold(intent);
        context.status(*hold)
    }

    fn resume(&self, hold: &mut Hold, context: &mut Context) -> Status {
        let status = context.status(*hold);
        if status == Status::Running && self.tracks {
            let Some(intent) = self.intent(context) else { return Status::Failure };
            context.update(*hold, intent);
        }
        status
    }
}
