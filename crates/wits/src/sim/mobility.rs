//! Keeps each agent's costs, links and mode as its brain's rules give them. They lie in the scene.

use super::{Minds, Movers, Outboxes, Senses, Step};
use crate::base::PAGE;
use crate::scene::{Mobility, MovementMode, Scene};

/// Call it before `Minds::update_keys`, which forgets who has changed, and again after brains think,
/// so that a key which was just picked up counts for the move that follows.
pub(crate) fn run(
    step: &Step,
    senses: &Senses,
    minds: &Minds,
    scene: &mut Scene,
    movers: &mut Movers,
    outboxes: &mut Outboxes,
) {
    if !minds.brains.any(|brain| brain.body.mobility.is_some())
        && scene.mobilities.rows().is_empty()
    {
        return;
    }
    let mut new = std::mem::take(&mut outboxes.mobility);
    for (number, page) in minds.column.pages().iter().enumerate() {
        for index in page.summary.upkeep.map(|slot| number * PAGE + slot) {
            let Some((mind, mut mover)) = minds.get(index).zip(movers.get_mut(index)) else {
                continue;
            };
            let body = &mind.brain.program().body;
            let new = body.mobility.as_ref().map(|rules| {
                new.agent = mind.id;
                step.read(mind, scene, senses.contacts(index), |it| rules.read(body, it, &mut new));
                // A platformer that is rooted keeps its jumps, and waits as any other body does.
                if let (MovementMode::Jumps(new), MovementMode::Jumps(old)) =
                    (&mut new.mode, scene.movement_mode(mind.id))
                    && new.speed == 0.0
                {
                    new.speed = old.speed;
                }
                &new
            });
            let old = scene.mobility(mind.id);
            if old == new {
                continue;
            }
            let has_same_links = links(old) == links(new);
            let has_same_costs = old.map(|it| &it.materials) == new.map(|it| &it.materials);
            if old.map(|it| it.mode) != new.map(|it| it.mode) {
                // A flyer at rest goes to its new altitude.
                mover.avoider.rests_at = None;
            }
            let has_new_surface = scene.set_mobility(mind.id, new);
            if has_new_surface {
                mover.displace();
            } else if !has_same_links {
                mover.lose_path();
            } else if !has_same_costs {
                mover.path.replan();
                mover.avoider.stop_cruising();
            }
            mover.set_out(mind.id, scene, outboxes.of(index));
        }
    }
    outboxes.mobility = new;
}

fn links(mobility: Option<&Mobility>) -> impl PartialEq {
    mobility.map_or((&[][..], false), |it| (&it.links[..], it.has_only_these_links))
}
