//! Loads a saved mind into the new version of its brain.

use std::collections::BTreeSet;

use super::description::SavedKey;
use super::mapping::Mapping;
use super::mind::{SavedHold, SavedMind, SavedValue};
use super::resume::{Resumed, Resumer};
use crate::base::{EntityId, Rng, is_finite};
use crate::brain::memory::Drift;
use crate::brain::run::Held;
use crate::brain::{Env, Key, LazyBox, Mind, Output, Type};

/// Owns the holds whose nodes were not running, until they are freed.
const NOBODY: u32 = u32::MAX;

impl Mapping {
    /// Why a mind from a file cannot have come from this description, if it cannot.
    pub fn check(&self, saved: &SavedMind) -> Result<(), &'static str> {
        if let Some(former) = &self.former {
            return former.check(saved);
        }
        let nodes = &self.old.nodes;
        let locals: usize = nodes.iter().map(|node| node.locals.len()).sum();
        let storages = nodes.iter().fold(0, |sum: usize, node| sum.saturating_add(node.storages));
        if [saved.keys.len(), saved.locals.len(), saved.storage.len()]
            != [self.keys.len(), locals, storages]
        {
            return Err("a mind does not have the keys that its brain lists");
        }
        let mut named = (saved.running.iter().map(|running| running.node))
            .chain(saved.restarts.iter().copied())
            .chain(saved.holds.iter().map(|hold| hold.node));
        if named.any(|node| node >= nodes.len()) {
            return Err("a mind names a node that its brain does not list");
        }
        let has_finite_args = saved.holds.iter().all(|hold| is_finite(&hold.args));
        if !has_finite_args || !is_finite(&(&saved.keys, &saved.locals, &saved.events)) {
            return Err("a mind holds a number that is not finite");
        }
        Ok(())
    }

    /// Makes the mind. What it held for behavior that did not go on is freed through `output`.
    pub fn restore(
        &mut self,
        saved: &SavedMind,
        id: EntityId,
        env: Env,
        output: &mut Output,
    ) -> Mind {
        if let Some(former) = &mut self.former {
            let mut mind = former.restore(saved, id, env, output);
            self.swap(&mut mind, env, output);
            return mind;
        }
        let ending = self.try_out(saved, id, env);
        let (mind, resumed) = self.carry(saved, id, (&ending, false), env, output);
        self.count(&resumed);
        mind
    }

    /// Moves a mind from the old brain to the new one. The old brain cancels what cannot go on, so
    /// that its exits run.
    pub fn swap(&mut self, mind: &mut Mind, env: Env, output: &mut Output) {
        // A node whose state cannot be packed is restarted.
        let mut saved = SavedMind::of(mind, &mut None);
        let ending = self.try_out(&saved, mind.id, env);
        if !ending.is_empty() {
            mind.enter(env, None, output, |context, _| {
                ending.iter().for_each(|old| context.cancel_range(*old as u32, *old as u32 + 1));
            });
            let SavedMind { running, restarts, .. } = saved;
            saved = SavedMind { running, restarts, ..SavedMind::of(mind, &mut None) };
        }
        let resumed;
        (*mind, resumed) = self.carry(&saved, mind.id, (&ending, true), env, output);
        self.count(&resumed);
    }

    /// Finds the running nodes that cannot go on. Only a trial tells, since each node decides by
    /// its own state.
    fn try_out(&self, saved: &SavedMind, id: EntityId, env: Env) -> BTreeSet<usize> {
        if !self.is_edited {
            return BTreeSet::new();
        }
        self.carry(saved, id, (&BTreeSet::new(), false), env, &mut Output::default()).1.ended
    }

    /// `ending` holds the old nodes that cannot go on. The old brain may have cancelled them already.
    fn carry(
        &self,
        saved: &SavedMind,
        id: EntityId,
        (ending, are_cancelled): (&BTreeSet<usize>, bool),
        env: Env,
        output: &mut Output,
    ) -> (Mind, Resumed) {
        let mut mind = self.bare_mind(saved, id, env);
        let resumed = mind.enter(env, None, output, |context, _| {
            let resumer = Resumer::new(self, saved);
            for old in 0..self.old.nodes.len() {
                match ending.contains(&old) {
                    true if !are_cancelled => {
                        resumer.cancel_through_counterpart(old, context);
                        context.release_all_of(self.owner(old));
                    }
                    false if resumer.was_running(old) => {}
                    _ => resumer.inherit(old, context),
                }
            }
            let resumed = resumer.resume(ending, context);
            resumed.ended.iter().for_each(|old| context.release_all_of(self.owner(*old)));
            context.release_all_of(NOBODY);
            resumed
        });
        let dynamic = mind.dynamic.open();
        resumed.restarts.iter().for_each(|node| dynamic.restarts.open().push(*node as u32));
        dynamic.holds_changed = false;
        let is_needed = dynamic.issued != 0
            || !(dynamic.inbox.is_empty() && dynamic.holds.is_empty())
            || !(self.brain.program().storages.is_empty() && dynamic.restarts.is_empty());
        if !is_needed {
            mind.dynamic = LazyBox::UNUSED;
        }
        mind.wake();
        (mind, resumed)
    }

    /// Who takes over an old node's holds: its counterpart, or else a number that no new node has.
    fn owner(&self, old: usize) -> u32 {
        self.matching.counterparts[old].unwrap_or(self.new.nodes.len() + old) as u32
    }

    /// A mind on the new brain with the saved keys, events and holds, in which nothing runs yet.
    fn bare_mind(&self, saved: &SavedMind, id: EntityId, env: Env) -> Mind {
        // New random stats come from a side stream, which leaves the agent's own as it was.
        let side = Rng::new(saved.rng.clone().bits());
        let mut mind = Mind::spawn(&self.brain, id, side, env.now, env.rate);
        (mind.rng, mind.paused) = (saved.rng.clone(), saved.stunned_ticks);
        for ((value, old), key) in saved.keys.iter().zip(&self.old.keys).zip(&self.keys) {
            key.iter().for_each(|key| write(value, old, key, &mut mind));
        }
        let (dynamic, listens) = (mind.dynamic.open(), &self.brain.program().listens);
        for (event, args) in saved.events.iter().filter(|(event, _)| listens.contains(event)) {
            dynamic.inbox.open().push(*event, args.iter().copied());
        }
        for &SavedHold { hold, node, intent, ref args, is_published, outcome } in &saved.holds {
            let is_running = saved.running.iter().any(|running| running.node == node);
            let owner = if is_running { self.owner(node) } else { NOBODY };
            dynamic
                .holds
                .push(Held { hold, owner, intent, is_published, outcome }, args.iter().copied());
        }
        dynamic.issued = saved.last_hold;
        mind
    }
}

fn write(value: &SavedValue, old: &SavedKey, key: &Key, mind: &mut Mind) {
    let value = match (value, old.drifts_within) {
        (SavedValue::List(list), _) if key.ty == Type::List => return mind.put_list(key, list),
        (SavedValue::List(_), _) => return,
        (&SavedValue::Is(value), _) => value,
        (&SavedValue::Drifts { start, since, per_second }, Some([min, max])) if min <= max => {
            let drift = Drift { start, since, per_second, min, max };
            if key.drifts && [min, max] == [key.min, key.max] {
                return key.set_drift(&mut mind.block, drift);
            }
            drift.at(mind.now, mind.rate).into()
        }
        (&SavedValue::Drifts { start, .. }, _) => start.into(),
    };
    key.write(&mut mind.block, value, mind.now, mind.rate);
}
