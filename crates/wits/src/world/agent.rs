//! All that the world keeps for one character, and that only its own turn may write.

use super::movement::Mover;
use super::senses::Eyes;
use crate::base::{StateHasher, Tick, reusable};
use crate::brain::Mind;
use crate::sense::Perception;

reusable! {
    pub(super) struct Agent {
        pub mind: Mind,
        pub perception: Perception,
        pub eyes: Eyes,
        pub mover: Mover,
        /// Ticks between the ticks on which it may think.
        pub think_every: u32,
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

    pub fn hash(&self, hasher: &mut StateHasher) {
        self.mind.hash(hasher);
        hasher.add(&(
            &self.perception,
            &self.eyes,
            &self.mover,
            self.think_every,
            self.stunned_until,
        ));
    }
}
