//! Finds events that the receiving brain does not declare, or declares with other arguments.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use super::{MOST_WARNINGS, nearest_typo};
use crate::base::{EntityId, Name};
use crate::brain::{Brain, Problem, Problems, Type, Warning};

pub(super) fn unknown(agent: EntityId, brain: &Brain, event: &str) -> Warning {
    let message =
        format!("the brain `{}` does not know the event `{event}`, and ignores it", brain.name());
    let help = Problems::near_miss(event, brain.events().map(|(name, _)| name));
    let help = help.unwrap_or("if that is meant, declare it under `events`".into());
    Warning::of(agent, &Problem::warning(&Default::default(), message, help))
}

/// The cause and the fix where a brain waits for an event, and would miss an argument that the
/// sender means it to have. One that is simply left out may be optional.
pub(super) fn mismatch(sender: &Brain, receiver: &Brain, event: &str) -> Option<(String, String)> {
    let (gives, takes) =
        (sender.program().events.get(event)?, receiver.program().events.get(event)?);
    if !receiver.program().listens.contains(&event.into()) {
        return None;
    }
    let is_spare = |name: &&str| takes.iter().all(|(taken, _)| taken != name);
    let spare = || gives.iter().map(|(name, _)| name.as_str()).filter(is_spare);
    takes.iter().find_map(|(name, ty)| {
        let help = match gives.iter().find(|(given, _)| given == name) {
            Some((_, given)) if given == ty || given.is_numeric() && ty.is_numeric() => {
                return None;
            }
            Some((_, Type::Name | Type::Route)) if matches!(ty, Type::Name | Type::Route) => {
                return None;
            }
            Some((_, given)) => format!("this brain sends {given}"),
            None => format!("this brain calls it `{}`", nearest_typo(name, spare())?),
        };
        let brain = receiver.name();
        Some((format!("the brain `{brain}` takes `{event}` with `{name}`, {ty}"), help))
    })
}

/// Keeps the warnings of a brain's minds that have no world, until one of them next thinks.
#[derive(Default)]
pub(crate) struct UnknownEvents {
    lists: Mutex<Lists>,
    /// So that a think need not take the lock.
    any_waiting: AtomicBool,
}

#[derive(Default)]
struct Lists {
    warned: BTreeSet<Name>,
    waiting: Vec<Warning>,
}

impl UnknownEvents {
    /// Says whether the event is new.
    pub fn add(&self, brain: &Brain, event: &str) -> bool {
        let mut lists = self.lists.lock().unwrap_or_else(PoisonError::into_inner);
        let is_new = lists.warned.len() < MOST_WARNINGS && lists.warned.insert(event.into());
        lists.waiting.extend(is_new.then(|| unknown(EntityId::NONE, brain, event)));
        self.any_waiting.fetch_or(is_new, Ordering::Relaxed);
        is_new
    }

    #[inline]
    pub fn publish(&self, warnings: &mut Vec<Warning>) {
        if self.any_waiting.load(Ordering::Relaxed) {
            let mut lists = self.lists.lock().unwrap_or_else(PoisonError::into_inner);
            warnings.append(&mut lists.waiting);
            self.any_waiting.store(false, Ordering::Relaxed);
        }
    }
}
