//! The built-in functions of expressions.

use glam::Vec3;

use super::{Call, Function};
use crate::base::{EntityId, MinMax, ground, lift};
use crate::brain::Type::{Bool, Duration, Entity, Int, List, Name, Number, Position, Route};
use crate::brain::{Registry, Signal, Type, Value};
use crate::sense::{Contact, Relation};

pub(crate) fn register(registry: &mut Registry) {
    for function in [math(), chance(), space(), entities(), lists(), senses()].into_iter().flatten()
    {
        registry.function(function);
    }
}

fn function<T: Into<Value> + 'static>(
    name: &str,
    takes: &[Type],
    gives: Type,
    about: &str,
    body: fn(&Call) -> T,
) -> Function {
    Function::new(name, takes, gives, move |call| body(call).into()).about(about)
}

fn math() -> Vec<Function> {
    let of = |name, count, gives, about, body: fn(&Call) -> f64| {
        let mut function = function(name, &[Number; 3][..count], gives, about, body);
        function.is_math = true;
        function.keeps_int = matches!(name, "min" | "max" | "clamp" | "abs");
        function
    };
    vec![
        of("min", 2, Number, "The smaller.", |call| call.number(0).at_most(call.number(1))),
        of("min", 3, Number, "The smallest.", |call| {
            call.number(0).at_most(call.number(1)).at_most(call.number(2))
        }),
        of("max", 2, Number, "The larger.", |call| call.number(0).at_least(call.number(1))),
        of("max", 3, Number, "The largest.", |call| {
            call.number(0).at_least(call.number(1)).at_least(call.number(2))
        }),
        of("clamp", 3, Number, "The first, kept between the other two.", |call| {
            call.number(0).at_least(call.number(1)).at_most(call.number(2))
        }),
        of(
            "lerp",
            3,
            Number,
            "From the first to the second, as the third goes from 0 to 1.",
            |call| {
                let from = call.number(0);
                from + (call.number(1) - from) * call.number(2)
            },
        ),
        of("abs", 1, Number, "Without its sign.", |call| call.number(0).abs()),
        of("floor", 1, Int, "Rounded down.", |call| call.number(0).floor()),
        of("ceil", 1, Int, "Rounded up.", |call| call.number(0).ceil()),
        of("round", 1, Int, "Rounded to the nearest.", |call| call.number(0).round()),
        of("sqrt", 1, Number, "The square root; 0 for a negative number.", |call| {
            call.number(0).sqrt()
        }),
        of("pow", 2, Number, "The first to the power of the second.", |call| {
            libm::pow(call.number(0), call.number(1))
        }),
        of("exp", 1, Number, "e to this power.", |call| libm::exp(call.number(0))),
        of("ln", 1, Number, "The natural logarithm.", |call| libm::log(call.number(0))),
        of("sin", 1, Number, "The sine of an angle in degrees.", |call| {
            libm::sin(call.number(0).to_radians())
        }),
        of("cos", 1, Number, "The cosine of an angle in degrees.", |call| {
            libm::cos(call.number(0).to_radians())
        }),
    ]
}

fn chance() -> Vec<Function> {
    let functions = [
        function(
            "random",
            &[Number, Number],
            Number,
            "A new number between the two, each time it is read.",
            |call| {
                let (low, high) = (call.number(0), call.number(1));
                low + (high - low) * f64::from(call.random(|rng| rng.unit()))
            },
        ),
        function(
            "chance",
            &[Number],
            Bool,
            "True with this probability, each time it is read.",
            |call| {
                let probability = call.number(0) as f32;
                call.random(|rng| rng.chance(probability))
            },
        ),
        function(
            "random_point",
            &[Position, Number],
            Position,
            "A point within a radius that is not in a wall.",
            |call| {
                let (center, radius) = (call.position(0)?, call.number(1) as f32);
                let level = call.reader.frame.around.scene.and_then(|scene| scene.level());
                let is_open = |point: &Vec3| {
                    let (x, z) = crate::base::Level::cell_at(ground(*point));
                    level.is_none_or(|level| !level.is_solid(x, z))
                };
                let mut tries =
                    (0..8).map(|_| center + lift(call.random(|rng| rng.in_disc()) * radius, 0.0));
                Some(tries.find(is_open).unwrap_or(center))
            },
        ),
    ];
    functions.map(Function::random).into()
}

fn here(call: &Call) -> Option<Vec3> {
    call.body(call.me()).map(|body| body.position)
}

fn between(from: Option<Vec3>, to: impl FnOnce() -> Option<Vec3>) -> f32 {
    from.and_then(|from| Some(from.distance(to()?))).unwrap_or(f32::INFINITY)
}

fn route<'a>(call: &'a Call) -> &'a [Vec3] {
    call.reader
        .frame
        .around
        .scene
        .map_or(&[], |scene| scene.route(call.value(0).name().unwrap_or_default()))
}

fn space() -> Vec<Function> {
    vec![
        function("distance", &[Position], Number, "From the agent; infinite for none.", |call| {
            between(call.position(0), || here(call))
        }),
        function(
            "distance",
            &[Position, Position],
            Number,
            "Between the two; infinite for none.",
            |call| between(call.position(0), || call.position(1)),
        ),
        function(
            "direction",
            &[Position],
            Position,
            "From the agent toward it, of length 1.",
            |call| Some((call.position(0)? - here(call)?).normalize_or_zero()),
        ),
        function(
            "length",
            &[Position],
            Number,
            "The length of a vector, such as `x.velocity`.",
            |call| call.position(0).map_or(0.0, Vec3::length),
        ),
        function(
            "angle",
            &[Position],
            Number,
            "Degrees between the agent's facing and it, from 0 to 180.",
            |call| {
                let angle = call.position(0).and_then(|to| {
                    let body = call.body(call.me())?;
                    let (facing, offset) = (ground(body.facing), ground(to - body.position));
                    Some(
                        libm::atan2f(facing.perp_dot(offset), facing.dot(offset))
                            .abs()
                            .to_degrees(),
                    )
                });
                angle.unwrap_or(180.0)
            },
        ),
        function("stops", &[Route], Int, "How many points a route has.", |call| {
            route(call).len() as f64
        }),
        function(
            "stop",
            &[Route, Int],
            Position,
            "A point of a route, from 0, going round past its end.",
            |call| {
                let points = route(call);
                points.get(call.number(1).rem_euclid(points.len() as f64) as usize).copied()
            },
        ),
    ]
}

fn regards(call: &Call, relation: Relation) -> bool {
    let (reader, other) = (call.reader, call.entity(0));
    let regard =
        || Some(reader.frame.around.scene?.relation(reader.body(call.me())?, reader.body(other)?));
    regard() == Some(relation)
}

fn entities() -> Vec<Function> {
    vec![
        function("exists", &[Entity], Bool, "Whether it is neither none nor despawned.", |call| {
            call.reader.body(call.entity(0)).is_some()
        }),
        function("is", &[Entity, Name], Bool, "Whether it is of this kind.", |call| {
            call.reader
                .body(call.entity(0))
                .is_some_and(|body| Value::from(body.kind) == call.value(1))
        }),
        function(
            "is_hostile",
            &[Entity],
            Bool,
            "Whether the agent regards it as hostile.",
            |call| regards(call, Relation::Hostile),
        ),
        function(
            "is_friendly",
            &[Entity],
            Bool,
            "Whether the agent regards it as friendly.",
            |call| regards(call, Relation::Friendly),
        ),
        function(
            "is_free",
            &[Entity],
            Bool,
            "Whether the agent holds a claim on it or could get one.",
            |call| {
                let object = call.entity(0);
                let scene = call.reader.body(object).and(call.reader.frame.around.scene);
                scene.is_some_and(|scene| scene.is_free(object, call.me()))
            },
        ),
    ]
}

/// The entity with the highest score, and the first of equals. A score of minus infinity never wins.
fn highest(call: &Call, score: impl Fn(EntityId) -> f64) -> EntityId {
    let mut best = (f64::NEG_INFINITY, EntityId::NONE);
    call.each(0, |id| {
        let score = score(id);
        if score > best.0 {
            best = (score, id);
        }
    });
    best.1
}

fn total(call: &Call, amount: impl Fn(EntityId) -> f64) -> f64 {
    let mut total = 0.0;
    call.each(0, |id| total += amount(id));
    total
}

fn lists() -> Vec<Function> {
    vec![
        function("count", &[List], Int, "How many it holds.", |call| total(call, |_| 1.0)),
        function(
            "nearest",
            &[List],
            Entity,
            "The one last sensed nearest to the agent, or none.",
            |call| {
                highest(call, |id| {
                    -f64::from(between(call.contact(id).map(|contact| contact.position), || {
                        here(call)
                    }))
                })
            },
        ),
        function(
            "best",
            &[List, Number],
            Entity,
            "The one, `it`, for which the number is highest, or none.",
            |call| highest(call, |id| call.value_for(1, id).number().unwrap_or_default()),
        )
        .binds_it(),
        function(
            "sum",
            &[List, Number],
            Number,
            "The number added up over each one, `it`.",
            |call| total(call, |id| call.value_for(1, id).number().unwrap_or_default()),
        )
        .binds_it(),
    ]
}

fn contact<'a>(call: &'a Call, signal: Signal) -> Option<&'a Contact> {
    call.reader.frame.watch.signal(Signal::Contacts);
    let contact = call.reader.frame.around.perception.contact(call.entity(0));
    contact.inspect(|_| call.reader.frame.watch.signal(signal))
}

fn senses() -> Vec<Function> {
    let mut functions = vec![
        function("sees", &[Entity], Bool, "Whether it is in view.", |call| {
            contact(call, Signal::Contacts).is_some_and(|contact| contact.is_visible)
        }),
        function("knows", &[Entity], Bool, "Whether it is in view or remembered.", |call| {
            contact(call, Signal::Contacts).is_some()
        }),
        function("meter", &[Entity], Number, "Its detection meter, from 0 to 1.", |call| {
            contact(call, Signal::Meters).map_or(0.0, |contact| contact.meter)
        }),
        function(
            "last_sensed",
            &[Entity],
            Position,
            "Where it was last seen or heard, or none.",
            |call| contact(call, Signal::Places).map(|contact| contact.position),
        ),
        function(
            "age",
            &[Entity],
            Duration,
            "The time since it was last seen or heard; infinite if forgotten.",
            |call| {
                let around = call.reader.frame.around;
                let since =
                    |contact: &Contact| around.rate.seconds(around.now.since(contact.sensed_at));
                call.contact(call.entity(0)).map_or(f64::INFINITY, since)
            },
        ),
    ];
    functions.iter_mut().for_each(|function| function.needs_senses = true);
    functions
}
