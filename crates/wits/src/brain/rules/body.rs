//! A brain's `body`: the limits within which the world moves it.

use super::{MobilityRules, StampRules};
use crate::brain::{Compiler, Expr, Shape, Spec, Type, fields};

pub(crate) struct BodyRules {
    pub speed: Expr,
    pub acceleration: Expr,
    /// Degrees a second.
    pub turn_rate: Expr,
    pub radius: f32,
    pub avoid: Option<AvoidRules>,
    /// The gap that it likes to keep from other characters while it moves.
    pub separation: f32,
    /// Seconds with no headway after which a move fails; 0 for never.
    pub stuck_after: f64,
    /// Seconds for which it leaves out a link that the game refused.
    pub retry_links: f64,
    pub mobility: Option<MobilityRules>,
    pub stamps: Vec<StampRules>,
}

#[derive(Clone, Copy)]
pub(crate) struct AvoidRules {
    /// Seconds between its choices of a velocity.
    pub every: f64,
    pub makes_way: bool,
}

impl Default for BodyRules {
    fn default() -> Self {
        let number = |value: f64| Expr::constant(value, Type::Number);
        Self {
            speed: number(3.0),
            acceleration: number(f64::INFINITY),
            turn_rate: number(f64::INFINITY),
            radius: 0.3,
            avoid: None,
            separation: 0.0,
            stuck_after: 5.0,
            retry_links: 30.0,
            mobility: None,
            stamps: Vec::new(),
        }
    }
}

impl BodyRules {
    pub fn shape() -> Shape {
        let avoid = Shape::fields(fields![
            /// The time between dodges; every tick unless given.
            optional "every": Shape::Duration,
            /// Steps aside for others while it stands; true unless given.
            optional "makes_way": Shape::Flag,
        ]);
        let [costs, links, flight, platformer] = MobilityRules::fields();
        Shape::fields(fields![
            /// Top speed in units a second; 3 unless given.
            optional "speed": Shape::Expr,
            /// Units a second, each second; no limit unless given.
            optional "acceleration": Shape::Expr,
            /// Degrees a second; no limit unless given.
            optional "turn_rate": Shape::Expr,
            /// Its size on the ground; 0.3 unless given.
            optional "radius": Shape::Number,
            /// Keeps clear of other characters; off unless given.
            optional "avoid": Shape::Flag.or(avoid),
            /// While it moves, characters within this gap push it away; 0 unless given.
            optional "separation": Shape::Number,
            /// A move fails after this long with no headway; 5s unless given, and 0 is never.
            optional "stuck_after": Shape::Duration,
            ..costs,
            ..links,
            /// How long it leaves out a link that the game refused; 30s unless given.
            optional "retry_links": Shape::Duration,
            ..flight,
            ..platformer,
            /// What it stamps on layers of influence all the while, wherever it goes.
            optional "stamps": Shape::list(Shape::fields(StampRules::fields())),
        ])
    }

    pub fn compile(spec: &Spec, compiler: &mut Compiler) -> Self {
        let default = Self::default();
        let mut length = |key, default| {
            let length = spec[key].number().map_or(default, |length| length as f32);
            if !(0.0..=1000.0).contains(&length) {
                compiler.problems().add(&spec[key], format!("a {key} must be from 0 to 1000"));
            }
            length
        };
        let radius = length("radius", default.radius);
        let separation = length("separation", default.separation);
        let avoid = &spec["avoid"];
        let avoid = avoid.flag().unwrap_or(avoid.is_map()).then(|| AvoidRules {
            every: avoid["every"].seconds().unwrap_or_default(),
            makes_way: avoid["makes_way"].flag().unwrap_or(true),
        });
        let mut number = |key, default| {
            spec[key].given().map_or(default, |spec| compiler.steady(spec, Type::Number))
        };
        Self {
            speed: number("speed", default.speed),
            acceleration: number("acceleration", default.acceleration),
            turn_rate: number("turn_rate", default.turn_rate),
            radius,
            avoid,
            separation,
            stuck_after: spec["stuck_after"].seconds().unwrap_or(default.stuck_after),
            retry_links: spec["retry_links"].seconds().unwrap_or(default.retry_links),
            mobility: MobilityRules::compile(spec, compiler),
            stamps: StampRules::compile_steady(&spec["stamps"], compiler),
        }
    }
}
