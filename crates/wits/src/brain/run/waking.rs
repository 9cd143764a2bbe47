//! Finds what woke an agent, by comparing the watched values with their values after the last
//! think.

use std::sync::Arc;

use super::explain::arguments;
use super::notes::Notes;
use super::{DynamicState, Hold, Mind};
use crate::base::{EntityId, Name, Tick};
use crate::brain::{Env, Explanation, Scene, Signal, Value, Waking, Watch};
use crate::scene::Membership;
use crate::sense::Contact;

/// A think names this many causes.
const MOST_CAUSES: usize = 8;

/// How a think left things.
#[derive(Clone)]
pub(crate) struct SleepState {
    pub watch: Watch,
    memory: Vec<u64>,
    paused: u64,
    /// The holds that already had their outcome.
    settled: Vec<Hold>,
    contacts: Vec<Contact>,
    others: Vec<WatchedEntity>,
    membership: Option<Membership>,
}

/// What can be watched of another entity.
#[derive(Clone, PartialEq)]
struct WatchedEntity {
    id: EntityId,
    shown: Vec<(Name, Value)>,
    holders: Vec<EntityId>,
    looks: (f32, Name),
    /// Its own, and those of its members.
    memberships: Vec<Membership>,
}

impl WatchedEntity {
    fn at(index: usize, scene: &Scene) -> Option<Self> {
        let body = scene.bodies.get(index).filter(|body| !body.id.is_none())?;
        let (shown, holders) = (scene.shown_by(body.id).to_vec(), scene.holders(body.id).collect());
        let groups = &scene.groups;
        let members = groups.get(body.id).into_iter().flat_map(|it| groups.memberships_in(it));
        let memberships = members.chain(groups.membership(body.id)).copied().collect();
        Some(Self {
            id: body.id,
            shown,
            holders,
            memberships,
            looks: (body.visibility, body.faction),
        })
    }

    fn change(&self, scene: &Scene) -> Option<Explanation> {
        let mut cause = Explanation::new("entity");
        let who = Value::from(self.id);
        match Self::at(self.id.index(), scene).filter(|now| now.id == self.id) {
            None => cause.add("despawned", who),
            Some(now) if now == *self => return None,
            Some(now) if now.memberships != self.memberships => {
                cause.add("membership changed in", who)
            }
            Some(now) if now.holders != self.holders => cause.add("claims changed on", who),
            Some(now) => {
                cause.add("changed", who);
                for (key, value) in now.shown.iter().filter(|pair| !self.shown.contains(pair)) {
                    cause.add("key", Value::from(*key)).add("now", *value);
                }
                &mut cause
            }
        };
        Some(cause)
    }
}

impl Mind {
    #[cold]
    pub(super) fn note_waking(&mut self, env: Env) {
        self.set_explaining(true);
        let Some(mut notes) = self.dynamic.open().notes.take() else { return };
        let mut causes = Vec::new();
        self.causes_in_messages(notes.rest.as_ref(), &mut causes);
        let (deadline, node) = notes.deadline.take();
        if let Some(outline) = self.brain.program().outline.get(node as usize)
            && deadline <= env.now
        {
            causes.push(Explanation::new(format!("deadline of {}", outline.title())));
        }
        match &notes.rest {
            Some(rest) => self.news_since(rest, &notes, env, &mut causes),
            None if self.active().next().is_none() => causes.push(Explanation::new("start")),
            None => {}
        }
        if !causes.is_empty() {
            causes.truncate(MOST_CAUSES);
            notes.woke = Some(Arc::new(Waking { tick: env.now, causes }));
        }
        notes.last_ended = None;
        notes.brain.clone_from(&self.brain);
        self.dynamic.open().notes = Some(notes);
    }

    #[cold]
    pub(super) fn note_sleep(&mut self, env: Env) {
        let program = self.brain.program();
        let (memory, running) = self.block.split_at(program.memory_words);
        let other = |index| WatchedEntity::at(index, env.scene?);
        let rest = SleepState {
            watch: self.watch,
            memory: memory.to_vec(),
            paused: self.paused,
            settled: self
                .holds()
                .filter(|held| held.outcome.is_some())
                .map(|held| held.hold)
                .collect(),
            contacts: env.perception.contacts().to_vec(),
            others: self.watch.others().filter_map(other).collect(),
            membership: self.membership(env),
        };
        if let Some(notes) = &mut self.dynamic.open().notes {
            notes.remarks.retain(|node, _| running[*node as usize / 64] >> (node % 64) & 1 != 0);
            notes.rest = Some(rest);
        }
    }

    fn membership(&self, env: Env) -> Option<Membership> {
        env.scene?.groups.membership(self.id).copied()
    }

    fn causes_in_messages(&self, rest: Option<&SleepState>, causes: &mut Vec<Explanation>) {
        let program = self.brain.program();
        for (event, args) in self.dynamic.inbox.iter().take(DynamicState::EVENTS_A_THINK) {
            let known = program.events.iter().find(|(word, _)| Name::new(word) == *event);
            let word = known.map(|(word, _)| word.as_str()).or(program.words.get(*event));
            let mut cause = Explanation::new(format!("event {}", word.unwrap_or("?")));
            cause.values = arguments(args, known.map(|(_, takes)| takes));
            causes.push(cause);
        }
        for held in self.holds() {
            let is_news = rest.is_none_or(|rest| !rest.settled.contains(&held.hold));
            let Some(outcome) = held.outcome.filter(|_| is_news) else { continue };
            let owner = program.outline[held.owner as usize].title();
            let mut cause = Explanation::new(format!("outcome of {owner}"));
            cause.add("result", outcome.map_or_else(|failure| failure.word(), |()| "success"));
            causes.push(cause);
        }
    }

    fn news_since(
        &self,
        rest: &SleepState,
        notes: &Notes,
        env: Env,
        causes: &mut Vec<Explanation>,
    ) {
        let program = self.brain.program();
        let watched = || program.keys().filter(|(_, slot)| rest.watch.bits & slot.key.bit() != 0);
        let mut compare = |kind: &str, name: &str, was: Value, now: Value| {
            if was != now {
                let mut cause = Explanation::new(format!("{kind} {name}"));
                cause.add("was", was).add("now", now);
                causes.push(cause);
            }
        };
        for (name, slot) in watched() {
            let read = |block| slot.key.read(block, env.now, env.rate);
            compare("key", name, read(&rest.memory), read(&self.block));
        }
        let values = notes.brain.param_values().iter().zip(self.brain.param_values());
        for (param, (was, now)) in program.params.iter().zip(values) {
            compare("param", &param.name, *was, *now);
        }
        if rest.paused != self.paused {
            causes.push(Explanation::new("stun ended"));
        }
        if rest.membership != self.membership(env) {
            let (mut cause, now) = (Explanation::new("group"), self.membership(env));
            cause.add("now", Value::from(now.map(|it| it.group)));
            cause.add("role", Value::from(now.map(|it| it.role)));
            causes.push(cause);
        }
        causes.extend(rest.news_from_senses(env.perception.contacts()));
        causes.extend(rest.others.iter().filter_map(|other| other.change(env.scene?)));
        // Only a drifting value or the clock sets a deadline that is no node's.
        if causes.is_empty() && rest.watch.due != Tick(0) && rest.watch.due <= env.now {
            let mut cause = Explanation::new("drift to a threshold");
            for (name, slot) in watched().filter(|(_, slot)| slot.key.drifts) {
                let value = slot.key.read(&self.block, env.now, env.rate);
                cause.values.push((name.into(), value.into()));
            }
            causes.push(if cause.values.is_empty() { Explanation::new("clock") } else { cause });
        }
    }
}

impl SleepState {
    fn news_from_senses(&self, contacts: &[Contact]) -> Option<Explanation> {
        let watches = |signal: Signal| self.watch.bits & signal.bit() != 0;
        let find = |all: &[Contact], id| {
            all.binary_search_by_key(&id, |contact| contact.id).ok().map(|at| all[at])
        };
        let changed = contacts.iter().filter_map(|now| {
            let was = find(&self.contacts, now.id);
            let news =
                match was {
                    _ if watches(Signal::Contacts)
                        && was.map(|was| was.is_visible) != Some(now.is_visible) =>
                    {
                        if now.is_visible { "saw" } else { was.map_or("heard", |_| "lost") }
                    }
                    Some(was) if watches(Signal::Meters) && was.meter != now.meter => {
                        "meter changed for"
                    }
                    Some(was) if watches(Signal::Places) && was.position != now.position => "moved",
                    _ => return None,
                };
            Some((news, now.id))
        });
        let gone = self.contacts.iter().filter(|was| find(contacts, was.id).is_none());
        let gone = gone.filter(|_| watches(Signal::Contacts)).map(|was| ("forgot", was.id));
        let mut cause = Explanation::new("senses");
        for (news, who) in changed.chain(gone).take(MOST_CAUSES) {
            cause.add(news, Value::from(who));
        }
        (!cause.facts.is_empty()).then_some(cause)
    }
}
