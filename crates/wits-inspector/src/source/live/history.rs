//! The latest moments of a live game in bounded memory, and the one that is shown.

use std::collections::VecDeque;

use wits::Tick;
use wits::debug::{AgentView, Frame};

const BUDGET_BYTES: usize = 256 << 20;

pub struct Moment {
    pub tick: Tick,
    pub frame: Frame,
    pub agent_view: Option<AgentView>,
    /// A guess at the memory that it takes.
    pub bytes: usize,
}

#[derive(Default)]
pub struct History {
    /// In the order of their ticks, which need not be next to each other.
    moments: VecDeque<Moment>,
    bytes: usize,
    /// The tick at which the view stands. None follows the game.
    pub held: Option<Tick>,
}

impl History {
    fn count_until(&self, tick: Tick) -> usize {
        self.moments.partition_point(|moment| moment.tick <= tick)
    }

    fn place(&self) -> usize {
        self.held.map_or(self.moments.len(), |tick| self.count_until(tick)).saturating_sub(1)
    }

    pub fn shown(&self) -> Option<&Moment> {
        self.moments.get(self.place())
    }

    pub fn earliest(&self) -> Option<&Moment> {
        self.moments.front()
    }

    pub fn latest(&self) -> Option<&Moment> {
        self.moments.back()
    }

    /// The first tick that is kept from this one on.
    pub fn kept_from(&self, tick: Tick) -> Option<Tick> {
        let place = self.moments.partition_point(|moment| moment.tick < tick);
        self.moments.get(place).map(|moment| moment.tick)
    }

    pub fn cut_after(&mut self, tick: Tick) {
        let later = self.moments.drain(self.count_until(tick)..);
        self.bytes -= later.map(|moment| moment.bytes).sum::<usize>();
    }

    /// Adds a moment no earlier than the latest. What lies around a held view is never forgotten:
    /// when there is no more room, each new moment takes the place of the one before.
    pub fn add(&mut self, moment: Moment) {
        let repeated = self.moments.pop_back_if(|latest| latest.tick == moment.tick);
        self.bytes = self.bytes + moment.bytes - repeated.map_or(0, |old| old.bytes);
        self.moments.push_back(moment);
        while self.bytes > BUDGET_BYTES && self.moments.len() > 2 {
            let (place, count) = (self.place(), self.moments.len());
            let spare = if place * 2 >= count - 1 { 0 } else { count - 2 };
            self.bytes -= self.moments.remove(spare).map_or(0, |old| old.bytes);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_is_bounded_and_a_held_view_keeps_its_surroundings() {
        let mut history = History::default();
        let mut add = |ticks: std::ops::Range<u64>, held| {
            history.held = held;
            for tick in ticks.map(Tick) {
                let (frame, bytes) = (Frame::default(), BUDGET_BYTES / 8);
                history.add(Moment { tick, frame, agent_view: None, bytes });
            }
            Vec::from_iter(history.moments.iter().map(|moment| moment.tick.0))
        };
        assert_eq!(add(0..100, None), Vec::from_iter(92..100));
        assert_eq!(add(100..200, Some(Tick(99))), [96, 97, 98, 99, 100, 101, 102, 199]);
        assert_eq!(add(200..300, None), Vec::from_iter(292..300));
    }
}
