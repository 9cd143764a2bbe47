//! Tells each phase which agents of a page it has to look at, without touching the rest.
//!
//! It is all worked out from the agents. It may name an agent too often, which changes nothing, but
//! never too seldom: so whatever changes an agent either notes it or stirs it.

use glam::Vec2;

use super::agent::Agent;
use super::lanes::PAGE;
use crate::base::{Tick, prefetch};

/// The words at the head of a mind's block that mostly hold what its body and senses read.
pub(super) const MEMORY_WORDS: usize = 8;
/// The most words of it that are asked for ahead of a think.
pub(super) const THINKING_WORDS: usize = 64;

/// Some of the places of a page. It gives them in order.
#[derive(Clone, Copy, Default)]
pub(super) struct Places(u128);

impl Places {
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline]
    pub fn has(self, at: usize) -> bool {
        self.0 >> at & 1 == 1
    }

    /// Asks for the memory of these agents, and then for what they point to, so that all their
    /// waits for it overlap. Of a mind's block, it asks for the first so many words.
    #[inline]
    pub fn prefetch(self, page: &[Option<Agent>], words: usize) {
        self.for_each(|at| prefetch(&page[at]));
        for Agent { mind, perception, mover, .. } in self.filter_map(|at| page[at].as_ref()) {
            prefetch(&mind.block[..words.min(mind.block.len())]);
            perception.contacts().first().into_iter().for_each(prefetch);
            mover.prefetch();
            if words > MEMORY_WORDS {
                mind.mail.as_deref().into_iter().for_each(prefetch);
            }
        }
    }

    /// Whether it has each place in turn.
    #[inline]
    pub fn flags(mut self) -> impl Iterator<Item = bool> {
        std::iter::repeat_with(move || {
            let has_first = self.0 & 1 == 1;
            self.0 >>= 1;
            has_first
        })
    }

    #[inline]
    pub fn set(&mut self, at: usize, is_in: bool) {
        let bit = 1 << at;
        self.0 = self.0 & !bit | if is_in { bit } else { 0 };
    }
}

impl Iterator for Places {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let at = (self.0 != 0).then(|| self.0.trailing_zeros() as usize % PAGE)?;
        self.0 &= self.0 - 1;
        Some(at)
    }
}

/// For each place of a page, a tick before which its turn at something does not come.
pub(super) struct Timetable {
    soonest: Tick,
    /// Turns before this tick have been given out.
    opens_at: Tick,
    /// Counted from `origin`, since 32 bits compare faster. A turn that does not fit comes early.
    ticks: Box<[u32; PAGE]>,
    origin: Tick,
}

impl Default for Timetable {
    fn default() -> Self {
        let ticks = Box::new([u32::MAX; PAGE]);
        Self { soonest: Tick::NEVER, opens_at: Tick(0), ticks, origin: Tick(0) }
    }
}

impl Timetable {
    #[inline]
    pub fn book(&mut self, at: usize, tick: Tick) {
        self.ticks[at] = u32::try_from(tick.since(self.origin)).unwrap_or(u32::MAX);
        self.soonest = self.soonest.min(tick);
    }

    #[inline]
    pub fn is_due(&self, now: Tick) -> bool {
        self.soonest <= now
    }

    /// Those of `agents` that are due. Each must be booked again.
    pub fn take_due(&mut self, now: Tick, agents: Places) -> Places {
        if now.0.wrapping_sub(self.origin.0) >= u32::MAX.into() {
            self.origin = now;
            self.ticks.fill(0);
        }
        let (mut due, mut soonest, elapsed) = (0, u32::MAX, now.since(self.origin) as u32);
        for (group, ticks) in self.ticks.as_chunks::<32>().0.iter().enumerate() {
            let mut bits = 0_u32;
            for (at, &tick) in ticks.iter().enumerate() {
                bits |= if tick <= elapsed { 1 << at } else { 0 };
                soonest = soonest.min(if tick <= elapsed { u32::MAX } else { tick });
            }
            due |= u128::from(bits) << (32 * group);
        }
        (self.soonest, self.opens_at) = (self.origin.plus(soonest.into()), now.plus(1));
        Places(due & agents.0)
    }
}

/// All that is needed of an agent on the ticks when it only goes on as it was. Unlike the rest of
/// the roster, its velocity and facing are always exact.
#[derive(Clone, Copy, Default)]
pub(super) struct Course {
    pub velocity: Vec2,
    pub facing: Vec2,
    /// Until then, steering it would only keep it out of walls and props.
    pub holds_until: Tick,
    /// It takes its share of dodging, if it is solid.
    pub heeds: bool,
    pub is_settled: bool,
}

pub(super) struct Roster {
    /// The places that hold an agent.
    pub agents: Places,
    /// Those that may watch another entity.
    pub watchers: Places,
    /// Those that may have rates or shown keys to bring up to date.
    pub upkeep: Places,
    /// Those that may be moving, turning or stunned.
    pub steering: Places,
    pub thinks: Timetable,
    /// The sense phase keeps these two, from when an agent is stirred.
    pub looks: Timetable,
    pub listeners: Places,
    pub courses: Box<[Course; PAGE]>,
    /// No later than the present tick, and the present tick while the page is steered.
    pub steered_at: Tick,
}

impl Default for Roster {
    fn default() -> Self {
        Self {
            agents: Places::default(),
            watchers: Places::default(),
            upkeep: Places::default(),
            steering: Places::default(),
            thinks: Timetable::default(),
            looks: Timetable::default(),
            listeners: Places::default(),
            courses: Box::new([Course::default(); PAGE]),
            steered_at: Tick(0),
        }
    }
}

impl Roster {
    pub fn note(&mut self, agent: &Agent) {
        let at = agent.mind.id.index() % PAGE;
        let is_stunned = agent.stunned_until > self.steered_at;
        self.agents.set(at, true);
        self.watchers.set(at, agent.mind.watch.others().next().is_some());
        self.upkeep.set(at, agent.mind.needs_upkeep);
        self.steering.set(at, is_stunned || !agent.mover.is_at_rest());
        let due = agent.due().max(self.thinks.opens_at);
        let turn = || agent.next_turn(agent.every.think, due);
        self.thinks.book(at, agent.stun_event_due(self.thinks.opens_at).unwrap_or_else(turn));
        self.courses[at] = agent.course(is_stunned);
    }

    /// Asks for the memory that noting these agents will write.
    #[inline]
    pub fn prefetch(&self, places: impl Iterator<Item = usize>) {
        prefetch(&*self.thinks.ticks);
        places.for_each(|at| prefetch(&self.courses[at]));
    }

    /// Makes each phase look at an agent, before a change that leaves its velocity and facing alone.
    #[inline]
    pub fn stir(&mut self, at: usize) {
        self.thinks.book(at, Tick(0));
        self.looks.book(at, Tick(0));
        self.upkeep.set(at, true);
        self.steering.set(at, true);
        self.courses[at].holds_until = Tick(0);
    }

    /// Forgets an agent that is gone.
    pub fn remove(&mut self, at: usize) {
        let Self { agents, watchers, upkeep, steering, listeners, .. } = self;
        [agents, watchers, upkeep, steering, listeners]
            .into_iter()
            .for_each(|it| it.set(at, false));
        self.thinks.book(at, Tick::NEVER);
        self.looks.book(at, Tick::NEVER);
    }

    /// Starts afresh, even if time has gone back.
    pub fn redo(&mut self, page: &[Option<Agent>]) {
        self.agents.for_each(|at| self.remove(at));
        (self.steered_at, self.thinks.opens_at) = (Tick(0), Tick(0));
        page.iter().flatten().for_each(|agent| self.note(agent));
        self.agents.for_each(|at| self.stir(at));
    }
}
