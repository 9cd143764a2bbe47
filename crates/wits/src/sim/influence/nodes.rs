//! `stamp`, `clear_layer` and the function `influence`.

use glam::{Vec2, Vec3};

use crate::base::{Name, Type, Value, ground};
use crate::brain::{Call, Context, Field, Function, Instant, Registry, Shape, StampRules, Target};
use crate::scene::{Area, Mark, Order};

pub(in crate::sim) fn register(registry: &mut Registry) {
    let own = Function::new("influence", &[Type::Name], Type::Number, |call| {
        read(call, || Some(call.body(call.me())?.position))
    });
    let there = Function::new("influence", &[Type::Name, Type::Position], Type::Number, |call| {
        read(call, || call.position(1))
    });
    registry.function(own.about("The value of a layer of influence where the agent is."));
    registry.function(there.about("The value of a layer of influence at a position."));

    let at = Field::optional("at", Shape::Expr, "Its center; the agent unless given.");
    let settings = Shape::fields(StampRules::fields().into_iter().chain([at]));
    let about =
        "Stamps a layer of influence once, and succeeds. It fails if `at` or `layer` is none.";
    registry.node("stamp", about, settings, |spec, compiler| {
        let rules = StampRules::compile(spec, false, compiler);
        let at = spec["at"].given().map(|at| compiler.target(at));
        Instant(move |context: &mut Context| {
            let target =
                at.as_ref().map_or(Some(Target::Entity(context.me())), |at| context.target(at));
            let position = target.and_then(|it| context.entities().position(it));
            let (brush, me) =
                (rules.read(&context.reader()), context.entities().body(context.me()));
            let facing = me.map_or(Vec2::X, |me| ground(me.facing).normalize_or(Vec2::X));
            let mark = position.map(|position| Mark { brush, position, facing });
            mark.is_some_and(|mark| give("stamp", brush.layer, Order::Stamp(mark), context))
        })
    });

    let about = "Empties a layer of influence of all but its steady stamps, and succeeds.";
    registry.node("clear_layer", about, Shape::Expr, |spec, compiler| {
        let layer = StampRules::layer_to_read(spec, compiler);
        Instant(move |context: &mut Context| {
            let layer = context.value(&layer).name().unwrap_or_default();
            give("clear_layer", layer, Order::Clear(layer), context)
        })
    });
}

/// Hands an order to the world, and says whether there is one to take it.
fn give(event: &'static str, layer: Name, order: Order, context: &mut Context) -> bool {
    let Some(scene) = context.frame.env.scene.filter(|_| layer != Name::NONE) else { return false };
    context.output.stamps.push(order);
    let word = context.is_tracing().then(|| scene.words.get(layer)).flatten();
    if let (Some(entry), Order::Stamp(mark)) =
        (context.trace(event, word.unwrap_or_default()), order)
    {
        entry.add("at", Value::from(mark.position));
        entry.add("strength", Value::from(mark.brush.strength));
    }
    true
}

/// The reader sleeps until the cell's chunk is stamped or its value fades. An empty layer is 0
/// wherever anyone is, so the position is not even read.
fn read(call: &Call, position: impl FnOnce() -> Option<Vec3>) -> Value {
    let frame = call.reader.frame;
    let value = || {
        let (scene, layer) = (call.reader.scene()?, call.value(0).name()?);
        frame.watch.topic(Area::Everywhere.topic());
        let map = scene.influence.map(layer).filter(|map| !map.chunks.is_empty())?;
        let cell = map.cells(&scene.terrain).cell_at(position()?)?;
        let (value, fades_at) = map.read(cell, frame.env.now);
        frame.watch.topic(Area::Chunk(layer, cell.split().0).topic());
        frame.watch.wake_at(fades_at);
        Some(value)
    };
    value().unwrap_or(0.0).into()
}
