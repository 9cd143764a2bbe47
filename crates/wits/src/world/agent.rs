//! All that the world keeps for one character, and that only its own turn may write.

use super::lod::Periods;
use super::movement::Mover;
use super::senses::Eyes;
use crate::base::{Stamped, StateHasher, Tick, TickRate, reusable};
use crate::brain::{Mind, StunEvent};
use crate::sense::Perception;

reusable! {
    pub(super) struct Agent {
        pub mind: Stamped<Mind>,
        pub perception: Perception,
        pub eyes: Eyes,
        pub mover: Mover,
        /// Its level of detail.
        pub every: Periods,
        /// The game has set `every`, so the bands do not.
        pub is_lod_pinned: bool,
        /// The first tick on which it acts again.
        pub stunned_until: Tick,
    }
}

impl Agent {
    /// The first tick on which it may have to think.
    #[inline]
    pub fn due(&self) -> Tick {
        self.mind.watch.due.max(self.stunned_until)
    }

    /// A stun that begins just as another ends prolongs it, so the two events always take turns.
    pub fn stun(&mut self, now: Tick, until: Tick) {
        if until <= now {
            return;
        }
        if self.stunned_until < now || self.stunned_until == Tick(0) {
            self.mind.deliver_first(StunEvent::STUNNED);
        }
        self.mind.paused += until.since(self.stunned_until.max(now));
        self.stunned_until = self.stunned_until.max(until);
    }

    /// The next tick from `from` on at which a stun has an event for it, whatever its level of detail.
    #[inline]
    pub fn stun_event_due(&self, from: Tick) -> Option<Tick> {
        match self.stunned_until {
            until if until < from || until == Tick(0) => None,
            until if until > from && self.mind.is_newly_stunned() => Some(from),
            until => self.mind.wants(StunEvent::RECOVERED).then_some(until),
        }
    }

    /// Whether something that comes round every so many ticks falls on this one. Agents are spread
    /// evenly over the ticks between.
    #[inline]
    pub fn has_turn(&self, every: u32, now: Tick) -> bool {
        every <= 1 || now.phase(every, self.mind.id.index()) == 0
    }

    /// The first such tick from `from` on.
    #[inline]
    pub fn next_turn(&self, every: u32, from: Tick) -> Tick {
        match from.phase(every.max(1), self.mind.id.index()) {
            0 => from,
            past => from.plus((every - past).into()),
        }
    }

    /// Ticks between its looks, if it has senses.
    #[inline]
    pub fn looks_every(&self, rate: TickRate) -> Option<u32> {
        let rules = self.mind.brain.program().senses.as_ref()?;
        Some(rate.period(rules.every).max(self.every.sense))
    }

    /// Ticks between its turns at avoiding.
    #[inline]
    pub fn avoids_every(&self, rate: TickRate) -> u32 {
        let rules = self.mind.brain.program().body.avoid;
        rules.map_or(1, |rules| rate.period(rules.every).max(self.every.avoid))
    }

    pub fn hash(&self, hasher: &mut StateHasher) {
        self.mind.hash(hasher);
        hasher.add(&(
            &self.perception,
            &self.eyes,
            &self.mover,
            self.every,
            self.is_lod_pinned,
            self.stunned_until,
        ));
    }
}
