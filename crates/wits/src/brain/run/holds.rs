//! How a node holds requests, movement and claims, and how they are freed when it ends.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use super::{Cancel, Context, Failure, Game, Held, Intent, Mind, Outcome, Output, Ticket};
use crate::base::{EntityId, Name};
use crate::brain::{Env, Expr, Status};

/// Names something that a node holds, to keep in its state. All zeros names nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable, Serialize, Deserialize)]
#[serde(transparent)]
#[repr(transparent)]
pub struct Hold(pub(crate) u32);

/// A compiled action with its arguments, for [`Context::request`].
#[derive(Clone, Debug)]
pub struct ActionCall {
    pub(crate) name: Name,
    pub(crate) args: Vec<(Name, Expr)>,
}

/// # Holds
impl<'a> Context<'a> {
    /// Changes or releases holds early, and tells why they failed.
    #[inline]
    pub fn holds(&mut self) -> Holds<'_, 'a> {
        Holds { context: self }
    }

    /// Takes hold of an intent until the node ends or releases it. Its outcome wakes the agent.
    pub fn hold(&mut self, intent: Intent) -> Hold {
        self.output.scratch.clear();
        self.hold_with_scratch(intent)
    }

    /// Asks the game to carry out an action. The request is published when the think ends.
    pub fn request(&mut self, action: &ActionCall) -> Hold {
        self.evaluate_to_scratch(&action.args);
        self.hold_with_scratch(Intent::Action(action.name))
    }

    pub(crate) fn evaluate_to_scratch(&mut self, args: &[(Name, Expr)]) {
        self.output.scratch.clear();
        for (name, expr) in args {
            let value = self.quietly(|context| context.value(expr)).sanitized();
            self.output.scratch.push((*name, value));
        }
    }

    pub(super) fn hold_with_scratch(&mut self, intent: Intent) -> Hold {
        self.effects += 1;
        self.needs_cleanup = true;
        let has_no_body = matches!(intent, Intent::Move(_) | Intent::Face(_))
            && self.frame.env.scene.is_some_and(|scene| scene.is_group(self.me()));
        if has_no_body {
            self.warn("no_body", "a group has no body to move or turn: send its members an event");
        }
        let dynamic = self.dynamic.open();
        let outcome = match intent {
            Intent::Action(_) => None,
            _ if has_no_body => Some(Err(Failure::NoBody)),
            _ if self.frame.env.scene.is_none() => Some(Err(Failure::NoWorld)),
            _ => intent
                .reservation()
                .filter(|it| dynamic.has_claim(it.object(), it.slot))
                .map(|_| Ok(())),
        };
        dynamic.holds_changed = true;
        let (hold, owner) = (dynamic.new_hold(), self.node);
        let held = Held { hold, owner, intent, is_published: false, outcome };
        dynamic.holds.push(held, self.output.scratch.drain(..));
        hold
    }

    /// The outcome of a hold, or none while the hold waits. A released hold counts as failed.
    #[inline]
    pub fn outcome(&self, hold: Hold) -> Option<Outcome> {
        self.dynamic.held(hold).map_or(Some(Err(Failure::Gone)), |held| held.outcome)
    }

    /// The outcome of a hold, as the status of a node that only waits for it.
    #[inline]
    pub fn status(&self, hold: Hold) -> Status {
        self.outcome(hold).map_or(Status::Running, |outcome| outcome.is_ok().into())
    }

    /// What a hold is for, unless it was released.
    pub(crate) fn intent(&self, hold: Hold) -> Option<Intent> {
        self.dynamic.held(hold).map(|held| held.intent)
    }

    #[inline]
    pub(crate) fn release_all_of(&mut self, node: u32) {
        self.release_where(|held| held.owner == node);
    }

    fn release_where(&mut self, is_chosen: impl Fn(&Held) -> bool) {
        let Some(dynamic) = self.dynamic.used() else { return };
        let (agent, now) = (self.frame.me, self.frame.env.now);
        while let Some(&held) = { dynamic.holds.heads().rfind(|held| is_chosen(held)) } {
            dynamic.holds.retain(|other| other.hold != held.hold);
            dynamic.holds_changed = true;
            self.effects += 1;
            self.failure = held.outcome.and_then(Result::err).or(self.failure);
            match held.intent {
                Intent::Action(action) if held.is_published && held.outcome.is_none() => {
                    self.output
                        .cancels
                        .push(Cancel { ticket: Ticket::new(agent, held.hold), action });
                    self.output.note_action(now, agent, "cancel", action, self.frame.program);
                }
                _ => self.output.released.extend(held.shared().map(|object| (object, agent))),
            }
        }
    }
}

impl Held {
    /// What the scene may list the agent under, because of this hold: an object, a partner, or none
    /// for a spot.
    fn shared(&self) -> Option<EntityId> {
        if let Intent::Together(activity) = self.intent {
            return Some(activity.with);
        }
        let wanted = self.intent.reservation()?;
        self.outcome.map_or(wanted.is_in_line, |outcome| outcome.is_ok()).then(|| wanted.object())
    }
}

impl Mind {
    pub(crate) fn set_intent(&mut self, hold: Hold, intent: Intent) {
        self.dynamic.held_mut(hold).into_iter().for_each(|held| held.intent = intent);
    }

    /// Takes holds away between thinks, and cancels what their nodes were running with them.
    pub(crate) fn revoke(
        &mut self,
        holds: &[Hold],
        why: Failure,
        env: Env,
        game: Game,
        output: &mut Output,
    ) {
        self.enter(env, game, output, |context, _| {
            for hold in holds {
                let Some(held) = context.dynamic.held_mut(*hold) else { continue };
                context.output.released.extend(held.shared().map(|it| (it, context.frame.me)));
                let ended = held.outcome.filter(|_| matches!(held.intent, Intent::Together(_)));
                held.outcome = ended.or(Some(Err(why)));
                let owner = &context.nodes[held.owner as usize];
                context.cancel_range(owner.first_descendant, owner.index);
            }
        });
        self.wake();
    }
}

/// The less common calls on holds, from [`Context::holds`].
pub struct Holds<'c, 'a> {
    pub(super) context: &'c mut Context<'a>,
}

impl Holds<'_, '_> {
    /// Changes a movement or a facing under way, keeping its path where that still serves.
    /// Other kinds of hold, and a move that has ended, are left unchanged.
    pub fn update(&mut self, hold: Hold, intent: Intent) {
        let Some(held) = self.context.dynamic.held_mut(hold) else { return };
        let is_same_kind = match (held.intent, intent) {
            (Intent::Move(_), Intent::Move(_)) => held.outcome.is_none(),
            (Intent::Face(_), Intent::Face(_)) => true,
            _ => false,
        };
        if is_same_kind && held.intent != intent {
            held.intent = intent;
            self.context.dynamic.open().holds_changed = true;
            self.context.effects += 1;
        }
    }

    /// Lets go of a hold before the node ends.
    pub fn release(&mut self, hold: Hold) {
        self.context.release_where(|held| held.hold == hold);
    }

    /// Why the latest hold to fail did so, among those freed since the last call in this think.
    /// Call it before and after running a child to learn why the child failed.
    pub fn take_failure(&mut self) -> Option<Failure> {
        self.context.failure.take()
    }

    /// Gives the reason for which the node is about to fail, when no hold has it as its outcome.
    /// [`Self::take_failure`] and explanations then tell of it.
    pub fn note_failure(&mut self, failure: Failure) {
        self.context.failure = Some(failure);
        self.context.remark(|_, out| _ = out.add("reason", failure.word()));
    }
}
