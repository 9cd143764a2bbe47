//! The node `claim`, and how its requests are settled.

use super::PageLists;
use crate::base::{Column, EntityId, PAGE, Stamped};
use crate::brain::{
    Behavior, Child, Context, Expr, Failure, Hold, Intent, Mind, Registry, Shape, Status, Type,
    fields,
};
use crate::scene::Scene;

pub(super) fn register(registry: &mut Registry) {
    let settings = Shape::fields(fields![
        /// The entity to take a slot of.
        required "target": Shape::Expr,
        /// What to do with it. Without this it holds on until it is cancelled.
        optional "do": Shape::Node,
    ]);
    let about = "Takes a slot of an entity, runs its child, and frees the slot. It fails if none is free, or when the entity is despawned.";
    registry.node("claim", about, Shape::Expr.or(settings), |spec, compiler| Claim {
        target: compiler.expression(spec.short_for("target"), Type::Entity),
        child: spec["do"].given().map(|child| compiler.child(child)),
    });
}

struct Claim {
    target: Expr,
    child: Option<Child>,
}

impl Behavior for Claim {
    type State = Hold;
    const SLEEPS: bool = true;

    fn start(&self, hold: &mut Hold, context: &mut Context) -> Status {
        let target = context
            .value(&self.target)
            .entity()
            .filter(|target| context.entities().is_free(*target));
        let Some(target) = target else { return Status::Failure };
        *hold = context.hold(Intent::Claim(target));
        self.resume(hold, context)
    }

    /// Rivals who ask on one tick are settled after it, so the child starts a tick after the claim.
    fn resume(&self, hold: &mut Hold, context: &mut Context) -> Status {
        let status = match context.status(*hold) {
            Status::Success => self.child.map_or(Status::Running, |child| context.run(child)),
            status => return status,
        };
        // The child runs first, as it may have just used the target up.
        if status == Status::Running && context.is_claim_lost(*hold) {
            context.holds().note_failure(Failure::Gone);
            context.trace("claim_failed", Failure::Gone.word());
            return Status::Failure;
        }
        status
    }
}

/// A holder, its hold, and the object that it asks for.
pub(super) type Request = (EntityId, Hold, EntityId);

/// Frees the slots that were released, then grants requests in the order of the agents. A holder that
/// let go and asked again within one think keeps its slot.
pub(super) fn settle(
    pages: &mut [PageLists],
    released: &mut Vec<(EntityId, EntityId)>,
    scene: &mut Scene,
    minds: &mut Column<Stamped<Mind>>,
) {
    for (object, holder) in released.drain(..) {
        let asks_again = |&(asker, _, wanted): &Request| (asker, wanted) == (holder, object);
        if !pages[holder.index() / PAGE].claims.iter().any(asks_again) {
            scene.set_claim(object, holder, false);
        }
    }
    let requests = pages.iter_mut().map(|page| &mut page.claims).filter(|it| !it.is_empty());
    for (holder, hold, object) in requests.flat_map(|it| it.drain(..)) {
        let outcome = match scene.body(object) {
            None => Err(Failure::Gone),
            Some(_) if !scene.is_free(object, holder) => Err(Failure::Taken),
            Some(_) => Ok(()),
        };
        if outcome.is_ok() {
            scene.set_claim(object, holder, true);
        }
        minds.get_mut(holder.index()).into_iter().for_each(|mut mind| mind.resolve(hold, outcome));
    }
}
