//! Moves through a recording a step at a time, as a window does, so that no seek takes long at once.

use std::collections::BTreeMap;
use std::ops::Range;

use super::chunks::{Inflater, JUMP, LEVEL, STEP};
use super::figures::Cast;
use super::sections::{CELLS, Unread, WHY, from_json, json};
use super::{Frame, RecordError, Recording, Replay};
use crate::base::{EntityId, Level, Tick};
use crate::brain::{Brain, Registry, Why};
use crate::debug::Portrait;

/// Reading on through this many chunks is quicker than starting at a save, and forgets nothing.
const NEAR: usize = 120;

/// The step that shows each moment of a recording. A moment counts the steps that have run, as
/// `World::tick` does.
#[derive(Clone, Debug)]
pub struct Steps {
    /// By the first tick that each ran.
    chunks: BTreeMap<Tick, usize>,
    ticks: Range<Tick>,
}

impl Steps {
    /// Where a tick ran more than once, the last time counts.
    pub fn of(recording: &Recording) -> Self {
        let mut steps = BTreeMap::new();
        let chunks = recording.chunks.iter().enumerate();
        for (at, step) in chunks.filter(|(_, it)| it.kind == STEP && !it.ticks.is_empty()) {
            steps.extract_if(step.ticks.clone(), |_, _| true).for_each(drop);
            steps.insert(step.ticks.start, at);
        }
        Self { chunks: steps, ticks: recording.ticks() }
    }

    /// The first moment of each step, in order.
    pub fn moments(&self) -> impl Iterator<Item = Tick> {
        self.chunks.keys().map(|start| start.plus(1))
    }

    /// Whether a moment is the first of a step.
    pub fn begins(&self, moment: Tick) -> bool {
        self.chunks.contains_key(&Tick(moment.0.wrapping_sub(1)))
    }

    /// As [`Recording::ticks`], with no search.
    pub fn ticks(&self) -> Range<Tick> {
        self.ticks.clone()
    }

    /// For a moment that the game skipped, it is the last before.
    fn showing(&self, moment: Tick) -> Result<usize, RecordError> {
        let step = self.chunks.range(..moment).next_back().or(self.chunks.first_key_value());
        step.map(|(_, step)| *step).ok_or(RecordError::NoTick(moment))
    }
}

/// The save to start from for a step, unless reading on from `next` is the better way.
fn restart_for(recording: &Recording, step: usize, next: usize) -> Option<usize> {
    let save = || recording.save_before(step).unwrap_or(0);
    (next > step + 1 || step > next + NEAR && save() > next).then(save)
}

impl Replay<'_> {
    /// Runs at most one step on the way to a moment. True once it is there.
    #[doc(hidden)]
    pub fn head_for(&mut self, steps: &Steps, moment: Tick) -> Result<bool, RecordError> {
        let step = steps.showing(moment)?;
        if let Some(save) = restart_for(self.recording, step, self.next) {
            (self.next, self.has_begun) = (save, false);
        }
        if self.next <= step && !self.step()? {
            return Ok(true);
        }
        Ok(self.next > step)
    }
}

/// Reads the part of a recording that needs no brain to run.
pub struct Track<'a> {
    recording: &'a Recording,
    /// The chunk to read next.
    next: usize,
    inflater: Inflater,
    cast: Cast,
    /// Each agent's latest explanation, in JSON. It is empty where there is known to be none.
    told: BTreeMap<EntityId, Vec<u8>>,
    /// Whose have come since they were last taken.
    fresh: Vec<EntityId>,
    is_level_stale: bool,
    /// With their chunks. Those that need the game's own code are left out.
    brains: Option<Vec<(usize, Brain)>>,
}

impl<'a> Track<'a> {
    /// Before the first step.
    pub fn new(recording: &'a Recording) -> Self {
        Self {
            recording,
            next: 0,
            inflater: Inflater::new(),
            cast: Cast::default(),
            told: BTreeMap::new(),
            fresh: Vec::new(),
            is_level_stale: true,
            brains: None,
        }
    }

    /// Reads at most one chunk on the way to a moment. True once it is there.
    pub fn head_for(&mut self, steps: &Steps, moment: Tick) -> Result<bool, RecordError> {
        let step = steps.showing(moment)?;
        if let Some(next) = restart_for(self.recording, step, self.next) {
            *self = Self { next, brains: self.brains.take(), ..Self::new(self.recording) };
        }
        if self.next <= step {
            // After an error the stream is lost, so any seek must start at a save.
            self.read().inspect_err(|_| self.next = usize::MAX)?;
        }
        Ok(self.next > step)
    }

    fn read(&mut self) -> Result<(), RecordError> {
        let (at, chunk) = (self.next, &self.recording.chunks[self.next]);
        self.next += 1;
        self.is_level_stale |= chunk.kind == LEVEL;
        if chunk.kind == JUMP {
            self.told.clear();
        }
        if chunk.is_save() {
            (self.inflater, self.cast) = (Inflater::new(), Cast::default());
        } else if chunk.kind == STEP {
            let contents = self.inflater.next(self.recording.stored(at))?;
            let mut unread = Unread(&contents);
            while let Some((kind, section)) = unread.section()? {
                self.cast.read(kind, section)?;
                self.is_level_stale |= kind == CELLS;
                if kind == WHY {
                    let mut why = Unread(section);
                    let agent = why.number()?.into();
                    self.told.insert(agent, why.0.into());
                    self.fresh.push(agent);
                }
            }
        }
        Ok(())
    }

    /// The last tick that the step just read ran.
    fn tick(&self) -> Tick {
        let step = self.recording.chunks.get(self.next.wrapping_sub(1));
        Tick(step.map_or(0, |step| step.ticks.end.0.saturating_sub(1)))
    }

    /// Who is where.
    pub fn frame(&self) -> Frame {
        self.cast.clone().into_frame(self.tick())
    }

    /// Who is there, in the order of their ids.
    pub fn entities(&self) -> impl Iterator<Item = EntityId> {
        self.cast.ids()
    }

    /// Replaces the level that this track last gave, if that may have changed.
    pub fn update_level(&mut self, set: impl FnOnce(Option<Level>)) -> Result<(), RecordError> {
        if std::mem::take(&mut self.is_level_stale) {
            set(self.recording.level(self.tick())?);
        }
        Ok(())
    }

    /// The explanations that have been read since the last call, the latest of each agent.
    pub fn take_news(&mut self) -> Vec<Why> {
        let mut fresh = std::mem::take(&mut self.fresh);
        fresh.sort_unstable();
        fresh.dedup();
        fresh.iter().filter_map(|agent| from_json(self.told.get(agent)?).ok()).collect()
    }

    /// From the agent's latest explanation, which can be older than this tick.
    pub fn portrait(&mut self, agent: EntityId) -> Option<Portrait> {
        let (recording, tick) = (self.recording, self.tick());
        let earlier = || recording.why(agent, tick).map_or(Vec::new(), |why| json(&why));
        let why: Why = from_json(self.told.entry(agent).or_insert_with(earlier)).ok()?;
        let brains = self.brains.get_or_insert_with(|| {
            let registry = Registry::new();
            let compile = |chunk| Some((chunk, recording.brain(chunk, &registry).ok()?));
            recording.brain_chunks().filter_map(compile).collect()
        });
        let brain = brains.iter().rfind(|(at, brain)| *at < self.next && brain.name() == why.brain);
        Some(Portrait::of_why(why, brain.map(|(_, brain)| brain)))
    }
}
