//! Carries a saved mind into the new version of its brain.

use super::description::SavedKey;
use super::mapping::{Fate, Mapping};
use super::mind::{SavedHold, SavedMind, SavedValue};
use crate::base::{EntityId, Rng, is_finite};
use crate::brain::memory::Drift;
use crate::brain::run::{Held, Mail};
use crate::brain::{Around, Child, Game, Key, Mind, Output};

/// Owns the holds whose nodes did not go on, until they are freed.
const NOBODY: u32 = u32::MAX;

impl Mapping {
    /// Cancels what cannot go on in a mind that still has the old brain, so that its exits run.
    pub fn cancel_changed(&mut self, mind: &mut Mind, around: Around, output: &mut Output) {
        mind.enter(around, Game::None, output, |context, _| {
            for (old, fate) in (0..).zip(&self.fates) {
                if let (Fate::Restarts(new), true) = (fate, context.has_started(old)) {
                    context.cancel(Child(old));
                    context.mail.get_or_insert_default().restarts.open().push(old);
                    self.restarted[*new as usize] += 1;
                }
            }
        });
    }

    /// Why a mind from a file cannot have come from this description, if it cannot.
    pub fn check(&self, saved: &SavedMind) -> Result<(), &'static str> {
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
    pub fn revive(
        &mut self,
        saved: &SavedMind,
        id: EntityId,
        around: Around,
        output: &mut Output,
    ) -> Mind {
        // New random stats come from a side stream, which leaves the agent's own as it was.
        let side = Rng::new(saved.rng.clone().bits());
        let mut mind = Mind::spawn(&self.brain, id, side, around.now, around.rate);
        (mind.rng, mind.paused) = (saved.rng.clone(), saved.stunned_ticks);
        for ((value, old), key) in saved.keys.iter().zip(&self.old.keys).zip(&self.keys) {
            key.iter().for_each(|key| write(*value, old, key, &mut mind));
        }
        let mut mail = mind.mail.take().unwrap_or_default();
        let ended = self.resume_nodes(saved, &mut mind, &mut mail);
        self.inherit(saved, &ended, &mut mind, &mut mail);
        let listens = &self.brain.program().listens;
        for (event, args) in saved.events.iter().filter(|(event, _)| listens.contains(event)) {
            mail.inbox.open().push(*event, args.iter().copied());
        }
        for &SavedHold { hold, node, intent, ref args, is_published, outcome } in &saved.holds {
            let owner = match self.fates[node] {
                Fate::Continues(new) if self.has_started(&mind, new) => new,
                _ => NOBODY,
            };
            mail.holds
                .push(Held { hold, owner, intent, is_published, outcome }, args.iter().copied());
        }
        mail.issued = saved.last_hold;
        let is_needed = mail.issued != 0
            || !(mail.inbox.is_empty() && mail.holds.is_empty())
            || !(self.brain.program().storages.is_empty() && mail.restarts.is_empty());
        mind.mail = is_needed.then_some(mail);
        mind.enter(around, Game::None, output, |context, _| context.release_all_of(NOBODY));
        mind.mail.iter_mut().for_each(|mail| mail.holds_changed = false);
        mind.wake();
        mind
    }

    fn has_started(&self, mind: &Mind, node: u32) -> bool {
        mind.block[self.brain.program().memory_words + node as usize / 64] >> (node % 64) & 1 != 0
    }

    /// Gives the old nodes that were running and do not go on.
    fn resume_nodes(&mut self, saved: &SavedMind, mind: &mut Mind, mail: &mut Mail) -> Vec<usize> {
        let brain = self.brain.clone();
        let (program, mut ended) = (brain.program(), Vec::new());
        let running = saved.running.iter().map(|running| (running.node, Some(&running.state)));
        for (old, state) in running.chain(saved.restarts.iter().map(|node| (*node, None))) {
            let new = match self.fates[old] {
                Fate::Continues(new) | Fate::Restarts(new) => Some(new),
                Fate::Ends => None,
            };
            let is_wanted = |new: &u32| {
                self.parents[*new as usize].is_none_or(|parent| self.has_started(mind, parent))
            };
            let Some(new) = new.filter(is_wanted) else {
                ended.extend(state.map(|_| old));
                continue;
            };
            let Some(state) = state else {
                mail.restarts.open().push(new);
                continue;
            };
            let node = &program.nodes[new as usize];
            let (running, states) =
                mind.block[program.memory_words..].split_at_mut(program.running_words);
            let first = self.old.nodes[..old].iter().map(|node| node.storages);
            let mut storages = program.outline[new as usize].storages.iter().enumerate();
            if self.fates[old] == Fate::Continues(new)
                && node.behavior.load(node, state, bytemuck::cast_slice_mut(states))
                && storages.all(|(nth, at)| {
                    let saved = &saved.storage[first.clone().sum::<usize>() + nth];
                    mail.storage.load(*at, &*program.storages[*at], saved)
                })
            {
                running[new as usize / 64] |= 1 << (new % 64);
            } else {
                ended.push(old);
                mail.restarts.open().push(new);
                self.restarted[new as usize] += 1;
            }
        }
        mail.restarts.if_used(|restarts| {
            restarts.sort_unstable();
            restarts.dedup();
        });
        ended
    }

    /// Hands on locals and storage. A node that ended with no cancel has not put its own in order,
    /// so they start afresh.
    fn inherit(&self, saved: &SavedMind, ended: &[usize], mind: &mut Mind, mail: &mut Mail) {
        let (mut locals, mut storage) = (&saved.locals[..], &saved.storage[..]);
        for (old, node) in self.old.nodes.iter().enumerate() {
            let values = locals.split_off(..node.locals.len()).unwrap_or_default();
            let stored = storage.split_off(..node.storages).unwrap_or_default();
            let Some(heir) = self.heirs[old].filter(|_| !ended.contains(&old)) else { continue };
            let outline = &self.brain.program().outline[heir as usize];
            for ((_, key), value) in outline.locals.iter().zip(values) {
                key.write(&mut mind.block, *value, mind.now, mind.rate);
            }
            if !stored.is_empty() && !self.has_started(mind, heir) {
                for (at, saved) in outline.storages.iter().zip(stored) {
                    mail.storage.load(*at, &*self.brain.program().storages[*at], saved);
                }
            }
        }
    }
}

fn write(value: SavedValue, old: &SavedKey, key: &Key, mind: &mut Mind) {
    let value = match (value, old.drifts_within) {
        (SavedValue::Is(value), _) => value,
        (SavedValue::Drifts { start, since, per_second }, Some([min, max])) if min <= max => {
            let drift = Drift { start, since, per_second, min, max };
            if key.drifts && [min, max] == [key.min, key.max] {
                return key.set_drift(&mut mind.block, drift);
            }
            drift.at(mind.now, mind.rate).into()
        }
        (SavedValue::Drifts { start, .. }, _) => start.into(),
    };
    key.write(&mut mind.block, value, mind.now, mind.rate);
}
