//! The built-in functions of expressions.

use glam::Vec3;

use super::{Call, Function};
use crate::base::{EntityId, MinMax, lift};
use crate::brain::Type::{Bool, Entity, Int, List, Name, Number, Position, Route};
use crate::brain::{Registry, Signal, Value};
use crate::sense::{Contact, Relation};

/// A list of functions, each as its line in the reference, its signature and its body.
macro_rules! functions {
    ($(#[doc = $about:literal] $name:ident($($takes:ident),*) -> $gives:ident = $body:expr;)*) => {
        [$({
            let body: fn(&Call) -> _ = $body;
            Function::new(stringify!($name), &[$($takes),*], $gives, move |call| body(call).into())
                .about($about.trim())
        }),*]
    };
}
pub(crate) use functions;

pub(crate) fn register(registry: &mut Registry) {
    let all = math().chain(chance()).chain(space()).chain(entities()).chain(lists());
    for function in all.chain(senses()).chain(super::vectors::all()).chain(super::time::all()) {
        registry.function(function);
    }
}

fn math() -> impl Iterator<Item = Function> {
    let functions = functions! {
        /// The smaller.
        min(Number, Number) -> Number = |call| call.number(0).at_most(call.number(1));
        /// The smallest.
        min(Number, Number, Number) -> Number =
            |call| call.number(0).at_most(call.number(1)).at_most(call.number(2));
        /// The larger.
        max(Number, Number) -> Number = |call| call.number(0).at_least(call.number(1));
        /// The largest.
        max(Number, Number, Number) -> Number =
            |call| call.number(0).at_least(call.number(1)).at_least(call.number(2));
        /// The first, kept between the other two.
        clamp(Number, Number, Number) -> Number =
            |call| call.number(0).at_least(call.number(1)).at_most(call.number(2));
        /// From the first to the second, as the third goes from 0 to 1.
        lerp(Number, Number, Number) -> Number = |call| {
            let from = call.number(0);
            from + (call.number(1) - from) * call.number(2)
        };
        /// Without its sign.
        abs(Number) -> Number = |call| call.number(0).abs();
        /// Rounded down.
        floor(Number) -> Int = |call| call.number(0).floor();
        /// Rounded up.
        ceil(Number) -> Int = |call| call.number(0).ceil();
        /// Rounded to the nearest.
        round(Number) -> Int = |call| call.number(0).round();
        /// The square root; 0 for a negative number.
        sqrt(Number) -> Number = |call| call.number(0).sqrt();
        /// The first to the power of the second.
        pow(Number, Number) -> Number = |call| libm::pow(call.number(0), call.number(1));
        /// e to this power.
        exp(Number) -> Number = |call| libm::exp(call.number(0));
        /// The natural logarithm.
        ln(Number) -> Number = |call| libm::log(call.number(0));
        /// The sine of an angle in degrees.
        sin(Number) -> Number = |call| libm::sin(call.number(0).to_radians());
        /// The cosine of an angle in degrees.
        cos(Number) -> Number = |call| libm::cos(call.number(0).to_radians());
    };
    functions.into_iter().map(|mut function| {
        function.is_math = true;
        function.keeps_int = matches!(&*function.name, "min" | "max" | "clamp" | "abs");
        if function.name == "floor" {
            function.trend = Some(|call| call.args[0].trend(call.reader).floor(call.reader));
        }
        function
    })
}

fn chance() -> impl Iterator<Item = Function> {
    let functions = functions! {
        /// A new number between the two, each time it is read.
        random(Number, Number) -> Number = |call| {
            let (low, high) = (call.number(0), call.number(1));
            low + (high - low) * f64::from(call.random(|rng| rng.unit()))
        };
        /// True with this probability, each time it is read.
        chance(Number) -> Bool = |call| {
            let probability = call.number(0) as f32;
            call.random(|rng| rng.chance(probability))
        };
        /// A point within a radius that the agent can stand on and walk to.
        random_point(Position, Number) -> Position = random_point;
    };
    functions.into_iter().map(Function::random)
}

fn random_point(call: &Call) -> Option<Vec3> {
    let (center, radius) = (call.position(0)?, call.number(1) as f32);
    let draw = || call.random(|rng| rng.in_disc());
    Some(match call.scene().and_then(|scene| Some((scene, scene.body(call.me())?))) {
        Some((scene, body)) => {
            let settings = crate::steer::AvoidanceSettings::default();
            let body = &scene.grounded(body, &settings);
            let (walkable, center) =
                (scene.walkable(body, &settings), scene.place_under(body, center));
            walkable.random_point(body.position, (center, radius), &scene.filter_of(body.id), draw)
        }
        None => center + lift(draw() * radius, 0.0),
    })
}

fn here(call: &Call) -> Option<Vec3> {
    call.body(call.me()).map(|body| body.position)
}

fn between(from: Option<Vec3>, to: impl FnOnce() -> Option<Vec3>) -> f32 {
    from.and_then(|from| Some(from.distance(to()?))).unwrap_or(f32::INFINITY)
}

fn route<'a>(call: &'a Call) -> &'a [Vec3] {
    let name = || call.value(0).name().unwrap_or_default();
    call.reader.scene().map_or(&[], |scene| scene.route(name()))
}

fn space() -> impl IntoIterator<Item = Function> {
    functions! {
        /// From the agent; infinite for none.
        distance(Position) -> Number = |call| between(call.position(0), || here(call));
        /// Between the two; infinite for none.
        distance(Position, Position) -> Number =
            |call| between(call.position(0), || call.position(1));
        /// From the agent toward it, of length 1.
        direction(Position) -> Position =
            |call| Some((call.position(0)? - here(call)?).normalize_or_zero());
        /// The length of a vector, such as `x.velocity`.
        length(Position) -> Number = |call| call.position(0).map_or(0.0, Vec3::length);
        /// How many points a route has.
        stops(Route) -> Int = |call| route(call).len() as f64;
        /// A point of a route, from 0, going round past its end.
        stop(Route, Int) -> Position = |call| {
            let points = route(call);
            points.get(call.number(1).rem_euclid(points.len() as f64) as usize).copied()
        };
    }
}

fn regards(call: &Call, relation: Relation) -> bool {
    let (reader, other) = (call.reader, call.entity(0));
    let regard = || Some(reader.scene()?.relation(reader.body(call.me())?, reader.body(other)?));
    regard() == Some(relation)
}

fn entities() -> impl IntoIterator<Item = Function> {
    functions! {
        /// Whether it is neither none nor despawned.
        exists(Entity) -> Bool = |call| call.reader.body(call.entity(0)).is_some();
        /// Whether it is of this kind.
        is(Entity, Name) -> Bool = |call| {
            let body = call.reader.body(call.entity(0));
            body.is_some_and(|body| Value::from(body.kind) == call.value(1))
        };
        /// Whether the agent regards it as hostile.
        is_hostile(Entity) -> Bool = |call| regards(call, Relation::Hostile);
        /// Whether the agent regards it as friendly.
        is_friendly(Entity) -> Bool = |call| regards(call, Relation::Friendly);
    }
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

fn lists() -> impl Iterator<Item = Function> {
    let plain = functions! {
        /// How many it holds.
        count(List) -> Int = |call| total(call, |_| 1.0);
        /// Whether it holds this entity.
        has(List, Entity) -> Bool = |call| {
            let wanted = call.entity(1);
            total(call, |id| f64::from(id == wanted)) > 0.0
        };
        /// The one nearest to the agent, or none. For `visible` and `known`, by where it was last sensed.
        nearest(List) -> Entity = |call| {
            let is_sensed = call.args[0].is_sensed();
            let place = |id| match is_sensed.then(|| call.contact(id)).flatten() {
                Some(contact) => Some(contact.position),
                None => call.body(id).map(|body| body.position),
            };
            highest(call, |id| -f64::from(between(place(id), || here(call))))
        };
    };
    let with_it = functions! {
        /// The one, `it`, for which the number is highest, or none.
        best(List, Number) -> Entity =
            |call| highest(call, |id| call.value_for(1, id).number().unwrap_or_default());
        /// The lowest that the number is for any one, `it`; infinite for an empty list.
        lowest(List, Number) -> Number = |call| {
            let mut lowest = f64::INFINITY;
            call.each(0, |id| {
                lowest = lowest.at_most(call.value_for(1, id).number().unwrap_or_default());
            });
            lowest
        };
        /// The number added up over each one, `it`.
        sum(List, Number) -> Number =
            |call| total(call, |id| call.value_for(1, id).number().unwrap_or_default());
    };
    plain.into_iter().chain(with_it.map(Function::binds_it))
}

fn contact<'a>(call: &'a Call, signal: Signal) -> Option<&'a Contact> {
    call.reader.frame.watch.signal(Signal::Contacts);
    let contact = call.reader.frame.env.perception.contact(call.entity(0));
    contact.inspect(|_| call.reader.frame.watch.signal(signal))
}

fn senses() -> impl Iterator<Item = Function> {
    let mut functions = functions! {
        /// Whether it is in view.
        sees(Entity) -> Bool =
            |call| contact(call, Signal::Contacts).is_some_and(|contact| contact.is_visible);
        /// Whether it is in view or remembered.
        knows(Entity) -> Bool = |call| contact(call, Signal::Contacts).is_some();
        /// Its detection meter, from 0 to 1.
        meter(Entity) -> Number =
            |call| contact(call, Signal::Meters).map_or(0.0, |contact| contact.meter);
        /// Where it was last seen or heard, or none.
        last_sensed(Entity) -> Position =
            |call| contact(call, Signal::Places).map(|contact| contact.position);
    };
    functions.iter_mut().for_each(|function| function.needs_senses = true);
    functions.into_iter()
}
