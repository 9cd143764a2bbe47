//! The node `claim`.

use super::functions::place_in_line;
use crate::brain::{
    Behavior, Child, ClaimCall, Compiler, Context, Expr, Failure, Hold, Key, Registry, Shape, Spec,
    Status, Target, Type, Value, fields,
};

pub(super) fn register(registry: &mut Registry) {
    let children = fields![
        /// What to do while in line. If it reads `place`, which counts from 1, it runs again for each
        /// new place. If it fails, so does the claim.
        optional "meanwhile": Shape::Node,
        /// What to do with it, where `slot` is the named slot. Without this it holds on until it is
        /// cancelled.
        optional "do": Shape::Node,
    ];
    let about = "Takes a slot of an entity or a spot on the ground, runs its child, and frees it. It fails if that is not free and it does not `wait`, or when the entity is despawned.";
    registry.node("claim", about, ClaimCall::shape(children), build);
}

fn build(spec: &Spec, compiler: &mut Compiler) -> ClaimNode {
    let call = compiler.claim(spec);
    let meanwhile = spec["meanwhile"].given().map(|child| {
        if !call.waits {
            compiler.problems().add(child, "`meanwhile` needs `wait: true`");
        }
        let (target, started_at) =
            (compiler.local("target", call.target.ty()), compiler.local("place", Type::Int));
        let place = Expr::call(place_in_line(target.ty()), &[Expr::key(target)]);
        let (child, is_read) = compiler.with_place(place.clone(), |it| it.child(child));
        Meanwhile { child, target, place: is_read.then_some(place), started_at }
    });
    let slot = spec["slot"].given().map(|_| compiler.local("slot", Type::Name));
    let names = slot.map(|key| ("slot", Expr::key(key)));
    let child =
        spec["do"].given().map(|child| compiler.with_built_in_names(names, |it| it.child(child)));
    ClaimNode { call, meanwhile, slot, child }
}

struct ClaimNode {
    call: ClaimCall,
    meanwhile: Option<Meanwhile>,
    slot: Option<Key>,
    child: Option<Child>,
}

/// What an agent does while it waits.
struct Meanwhile {
    child: Child,
    /// The claim's target, from which the place is found.
    target: Key,
    /// None if the child does not read its place.
    place: Option<Expr>,
    /// The place at which the child last started, or 0.
    started_at: Key,
}

impl Behavior for ClaimNode {
    type State = Hold;
    const SLEEPS: bool = true;

    fn start(&self, hold: &mut Hold, context: &mut Context) -> Status {
        match context.claim(&self.call) {
            Ok(asked) => *hold = asked,
            Err(failure) => {
                context.holds().note_failure(failure);
                return Status::Failure;
            }
        }
        let wanted = context.intent(*hold).and_then(|intent| intent.reservation());
        if let Some((meanwhile, wanted)) = self.meanwhile.as_ref().zip(wanted) {
            let target: Value = match wanted.target {
                Target::Entity(id) => id.into(),
                Target::Point(center) => center.into(),
            };
            context.set(&meanwhile.target, target);
            context.set(&meanwhile.started_at, 0);
        }
        self.resume(hold, context)
    }

    /// Rivals who ask on one tick are settled after it, so the child starts a tick after the claim.
    fn resume(&self, hold: &mut Hold, context: &mut Context) -> Status {
        match context.outcome(*hold) {
            None => {
                return self
                    .meanwhile
                    .as_ref()
                    .map_or(Status::Running, |it| it.run(*hold, context));
            }
            Some(Err(Failure::Taken | Failure::NoWorld)) => return Status::Failure,
            Some(Err(failure)) => return fail(failure, context),
            Some(Ok(())) => {}
        }
        self.meanwhile.iter().for_each(|it| context.cancel(it.child));
        if let Some(key) = &self.slot {
            let slot = context.holds().slot(*hold);
            context.set(key, slot);
        }
        let status = self.child.map_or(Status::Running, |child| context.run(child));
        // The child runs first, as it may have just used the target up.
        let lost = (status == Status::Running).then(|| context.lost_claim(*hold));
        lost.flatten().map_or(status, |failure| fail(failure, context))
    }
}

impl Meanwhile {
    /// The child runs once. If it reads its place, it runs again for each new place.
    fn run(&self, hold: Hold, context: &mut Context) -> Status {
        if !context.intent(hold).and_then(|it| it.reservation()).is_some_and(|it| it.is_in_line) {
            context.stay_awake();
            return Status::Running;
        }
        let place = self.place.as_ref().map_or(1.into(), |place| context.value(place));
        let has_moved = context.quietly(|context| context.get(&self.started_at)) != place;
        let is_running = context.is_running(self.child);
        if has_moved && !is_running {
            context.set(&self.started_at, place);
        }
        match (has_moved || is_running).then(|| context.run_once(self.child)) {
            Some(Status::Failure) => return Status::Failure,
            Some(Status::Success) if has_moved && is_running => context.stay_awake(),
            _ => {}
        }
        Status::Running
    }
}

fn fail(failure: Failure, context: &mut Context) -> Status {
    context.holds().note_failure(failure);
    context.trace("claim_failed", failure.word());
    Status::Failure
}
