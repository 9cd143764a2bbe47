//! Carries out the stamps that brains ask for, and moves steady stamps along with their entities.
//! The maps lie in the scene, where brains can read them.

mod edits;
mod nodes;

pub(crate) use edits::Edit;
pub use edits::Stamp;
pub(super) use nodes::register;

use super::{Minds, Senses, Step};
use crate::base::{EntityId, Tick, TickRate};
use crate::brain::{Mind, Output, Warning};
use crate::scene::{Brush, Order, Scene, Source};

/// The cells that one tick stamps once, and as many again for steady stamps. The rest waits its turn.
const BUDGET: u32 = 16_384;
/// The most stamps that wait.
pub(crate) const MOST_ORDERS: usize = 16_384;
/// Seconds between the rounds in which each steady stamp is looked at.
const ROUND: f64 = 0.1;
/// A round is spread over its ticks, but so many are looked at on each.
const LEAST_TURNS: usize = 64;

/// Declares the layers of an agent's brain, and lists its steady stamps. A second call changes nothing.
pub(super) fn brain_changed(mind: &Mind, scene: &mut Scene, time: (Tick, TickRate)) {
    let program = mind.brain.program();
    for layer in &program.layers {
        scene.influence.declare(*layer, program.name.as_str().into(), &scene.terrain, time);
    }
    for number in 0..program.body.stamps.len() as u8 {
        scene.influence.add_emitter(Source { entity: mind.id, is_games: false, number }, None);
    }
}

/// Call it before brains think. Does nothing in a world with no steady stamp.
pub(crate) fn move_steady(step: &Step, senses: &Senses, minds: &Minds, scene: &mut Scene) {
    if !scene.influence.emitters.is_empty() {
        take_turns(step, senses, minds, scene);
    }
    if !scene.influence.changed.is_empty() {
        wake_readers(scene);
    }
}

fn take_turns(step: &Step, senses: &Senses, minds: &Minds, scene: &mut Scene) {
    let (influence, period) = (&mut scene.influence, step.rate.period(ROUND).max(1));
    if influence.next.is_none() && step.now.phase(period, 0) == 0 {
        influence.next = Some(Source::default());
    }
    let (turns, mut work) = (influence.emitters.len().div_ceil(period as usize), 0);
    for _ in 0..turns.max(LEAST_TURNS) {
        let Some(next) = scene.influence.next.filter(|_| work < BUDGET) else { break };
        let mut ahead =
            scene.influence.emitters.range(next..).map(|(source, it)| (*source, it.brush));
        let (turn, after) = (ahead.next(), ahead.next());
        scene.influence.next = after.map(|(source, _)| source);
        let Some((source, given)) = turn else { break };
        let body = scene.body(source.entity).copied();
        match body.and_then(|body| {
            Some((body, given.or_else(|| brush_of(source, step, senses, minds, scene))?))
        }) {
            Some((body, brush)) => {
                let body = scene.grounded(&body, &step.settings.avoidance);
                work += scene.influence.place(
                    (source, brush),
                    &body,
                    &scene.terrain,
                    (step.now, step.rate),
                );
            }
            None => scene.influence.remove_emitter(source, step.now),
        }
    }
    scene.influence.settle(step.now);
}

/// None once a reload has taken the stamp out of the brain.
fn brush_of(
    source: Source,
    step: &Step,
    senses: &Senses,
    minds: &Minds,
    scene: &Scene,
) -> Option<Brush> {
    let index = source.entity.index();
    let mind = minds.get(index)?;
    let rules = mind.brain.program().body.stamps.get(usize::from(source.number))?;
    Some(step.read(mind, scene, senses.contacts(index), |reader| rules.read(reader)))
}

/// Call it after brains think, so that what they stamped is there on the next tick.
pub(crate) fn run(step: &Step, scene: &mut Scene, output: &mut Output) {
    let influence = &mut scene.influence;
    if output.stamps.is_empty() && influence.maps.is_empty() && influence.orders.is_empty() {
        return;
    }
    let mut warn = |message: &'static str| {
        output.warnings.push(Warning { agent: EntityId::NONE, message: message.into() });
    };
    let room = MOST_ORDERS - influence.orders.len();
    if output.stamps.len() > room {
        warn("stamps were dropped: brains make more of them than the budget can spread");
    }
    influence.orders.extend(output.stamps.drain(..).take(room));
    let (mut work, mut is_full) = (0, false);
    while work < BUDGET
        && let Some(order) = influence.orders.pop_front()
    {
        let done = match order {
            Order::Stamp(mark) => influence.stamp(&mark, &scene.terrain, (step.now, step.rate)),
            Order::Clear(layer) => Some(influence.clear(layer)),
        };
        is_full |= done.is_none();
        work += done.unwrap_or(1);
    }
    if is_full {
        warn("a stamp was dropped: the world has too many layers of influence");
    }
    influence.sweep(step.now);
}

fn wake_readers(scene: &mut Scene) {
    let mut changed = std::mem::take(&mut scene.influence.changed);
    changed.drain(..).for_each(|area| scene.mark_topic(area.topic()));
    scene.influence.changed = changed;
}
