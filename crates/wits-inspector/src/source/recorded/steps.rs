//! Finds the step of a recording that shows a moment.

use std::collections::BTreeMap;
use std::ops::Range;

use wits::Tick;
use wits::record::{RecordError, Recording, StepId};

#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub id: StepId,
    pub last_tick: Tick,
}

/// The step that shows each moment of a recording. A moment counts the steps that have run, as
/// `World::tick` does.
#[derive(Clone, Debug)]
pub struct Steps {
    /// By the first tick that each ran.
    steps: BTreeMap<Tick, Step>,
    ticks: Range<Tick>,
}

impl Steps {
    /// Where a tick ran more than once, the last time counts.
    pub fn of(recording: &Recording) -> Self {
        let mut steps = BTreeMap::new();
        for (id, ticks) in recording.steps().filter(|(_, ticks)| !ticks.is_empty()) {
            steps.extract_if(ticks.clone(), |_, _| true).for_each(drop);
            steps.insert(ticks.start, Step { id, last_tick: Tick(ticks.end.0 - 1) });
        }
        Self { steps, ticks: recording.ticks() }
    }

    /// The first moment of each step, in order.
    pub fn moments(&self) -> impl Iterator<Item = Tick> {
        self.steps.keys().map(|start| start.plus(1))
    }

    /// Whether a moment is the first of a step.
    pub fn begins(&self, moment: Tick) -> bool {
        self.steps.contains_key(&Tick(moment.0.wrapping_sub(1)))
    }

    /// As [`Recording::ticks`], with no search.
    pub fn ticks(&self) -> Range<Tick> {
        self.ticks.clone()
    }

    /// For a moment that the game skipped, it is the last before.
    pub fn showing(&self, moment: Tick) -> Result<Step, RecordError> {
        let step = self.steps.range(..moment).next_back().or(self.steps.first_key_value());
        step.map(|(_, step)| *step).ok_or(RecordError::NoTick(moment))
    }
}
