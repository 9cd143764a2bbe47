//! All that the world keeps for one character, and that only its own turn may write.

use super::lod::Periods;
use super::movement::Mover;
use super::senses::Eyes;
use crate::base::{Stamped, StateHasher, Tick, TickRate, reusable};
use crate::brain::Mind;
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

    /// Whether something that comes round every so many ticks falls on this one. Agents are spread
    /// evenly over the ticks between.
    #[inline]
    pub fn has_turn(&self, every: u32, now: Tick) -> bool {
        every <= 1 || now.0.wrapping_add(self.mind.id.index() as u32).is_multiple_of(every)
    }

    /// The first such tick from `from` on.
    #[inline]
    pub fn next_turn(&self, every: u32, from: Tick) -> Tick {
        match from.0.wrapping_add(self.mind.id.index() as u32).checked_rem(every) {
            None | Some(0) => from,
            Some(past) => from.plus(every - past),
        }
    }

    /// Ticks between its looks, if it has senses.
    #[inline]
    pub fn looks_every(&self, rate: TickRate) -> Option<u32> {
        let rules = self.mind.brain.program().senses.as_ref()?;
        Some(rate.ticks(rules.every).max(self.every.sense))
    }

    /// Ticks between its turns at avoiding.
    #[inline]
    pub fn avoids_every(&self, rate: TickRate) -> u32 {
        let rules = self.mind.brain.program().body.avoid;
        rules.map_or(1, |rules| rate.ticks(rules.every).max(self.every.avoid))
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
