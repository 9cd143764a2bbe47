//! The functions that ask about claims and their lines.

use crate::base::Name;
use crate::brain::Type::{Bool, Entity, Int, Number, Position};
use crate::brain::{Call, Function, Registry, Type, Value};
use crate::scene::{Claim, Scene};

const SLOT: Type = Type::Name;

pub(super) fn register(registry: &mut Registry) {
    let free = |takes: &[Type], about| Function::new("is_free", takes, Bool, is_free).about(about);
    let length =
        |takes: &[Type], about| Function::new("line_length", takes, Int, line_length).about(about);
    for function in [
        free(&[Entity], "Whether the agent holds a claim on it, or could get one without waiting."),
        free(&[Entity, SLOT], "The same for a named slot."),
        free(&[Entity, SLOT, Int], "The same for a claim with this `limit`."),
        free(&[Position], "The same for a spot."),
        free(&[Position, Number], "The same for a claim with this `radius`."),
        length(&[Entity], "How many wait for any of its slots."),
        length(&[Entity, SLOT], "How many wait for a named slot."),
        length(&[Position], "How many wait for a spot."),
        place_in_line(Entity),
        place_in_line(Position),
        Function::new("slot_of", &[Entity], SLOT, slot_of)
            .about("The named slot of it that the agent holds, or none."),
    ] {
        registry.overload(function);
    }
}

/// The claim that a call's arguments describe. None for `none`.
fn claim_of<'a>(call: &'a Call) -> Option<(&'a Scene, Claim)> {
    let scene = call.reader.scene()?;
    let claim = match call.value(0) {
        Value::Position(center) => scene.claim_on_spot(center, call.number(1) as f32, call.me()),
        target => {
            let slot = call.value(1).name().unwrap_or_default();
            let claim = Claim::on_slot(scene.body(target.entity()?)?.id, slot, call.me());
            Claim { limit: call.number(2) as u16, ..claim }
        }
    };
    Some((scene, claim))
}

fn is_free(call: &Call) -> Value {
    let claim = claim_of(call).inspect(|(_, claim)| call.reader.watch_claims(claim));
    let is_allowed = |claim: &Claim| call.args.len() < 3 || claim.limit > 0;
    claim.is_some_and(|(scene, claim)| is_allowed(&claim) && scene.can_have(&claim)).into()
}

/// Reads a number from the lines that a call names, and wakes the agent when they change.
fn of_lines(call: &Call, read: impl Fn(&Scene, Claim) -> usize) -> Value {
    let number = claim_of(call).map_or(0, |(scene, claim)| {
        call.reader.frame.watch.topic(claim.line_topic());
        read(scene, claim)
    });
    Value::Number(number as f64)
}

fn line_length(call: &Call) -> Value {
    of_lines(call, |scene, claim| match call.args.len() {
        1 if !claim.is_spot() => scene.line(claim.object).len(),
        _ => scene.claims.line(&claim).count(),
    })
}

pub(super) fn place_in_line(target: Type) -> Function {
    let place = |call: &Call| {
        of_lines(call, |Scene { claims, .. }, asked| {
            let is_own =
                |it: &&Claim| (it.agent, it.spot.center) == (asked.agent, asked.spot.center);
            let own = claims.waiting_on(asked.object).iter().filter(is_own);
            own.map(|claim| claims.place(claim)).max().unwrap_or(0)
        })
    };
    Function::new("place_in_line", &[target], Int, place)
        .about("The agent's place in the line for it, from 1; 0 if it does not wait there.")
}

fn slot_of(call: &Call) -> Value {
    let held =
        call.reader.body(call.entity(0)).zip(call.reader.scene()).and_then(|(body, scene)| {
            let mut held = scene.claims.held_on(body.id).iter();
            let hidden = [Name::NONE, Name::new(Claim::ARRIVAL)];
            held.find(|claim| claim.agent == call.me() && !hidden.contains(&claim.slot))
        });
    held.map_or(Value::None, |claim| claim.slot.into())
}
