//! Moves through a recording a step at a time, so that a seek can be spread over several frames.

use std::ops::Range;

use super::chunks::{Inflater, JUMP, LEVEL, STEP};
use super::figures::FigureReader;
use super::sections::{ByteReader, CELLS, WHY, from_json};
use super::{Figure, RecordError, Recording};
use crate::base::{EntityId, Tick};
use crate::brain::{Brain, Registry, Why};

/// Reading on through this many chunks is quicker than starting at a save, and forgets nothing.
const NEAR: usize = 120;

/// One step of a recording, from [`Recording::steps`]. Only that recording can seek to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct StepId(pub(super) usize);

impl Recording {
    /// Every step in the order that the game ran them, with the ticks that it ran.
    pub fn steps(&self) -> impl Iterator<Item = (StepId, Range<Tick>)> {
        let steps = self.chunks.iter().enumerate().filter(|(_, chunk)| chunk.kind == STEP);
        steps.map(|(at, chunk)| (StepId(at), chunk.ticks.clone()))
    }

    /// The brains that `registry` can compile. Only the steps after its id use a brain.
    pub fn brains(&self, registry: &Registry) -> impl Iterator<Item = (StepId, Brain)> {
        self.brain_chunks().filter_map(|at| Some((StepId(at), self.brain(at, registry).ok()?)))
    }

    /// The save to start from for a step, unless reading on from the chunk `next` is quicker.
    pub(super) fn restart_for(&self, step: usize, next: usize) -> Option<usize> {
        let save = || self.save_before(step).unwrap_or(0);
        (next > step + 1 || step > next + NEAR && save() > next).then(save)
    }
}

/// What a [`Reader`] comes across, beside poses.
#[non_exhaustive]
pub enum Update<'a> {
    /// The game or the reader went to another time, so earlier explanations no longer hold.
    Jump,
    /// The level may have changed: see [`Recording::level`].
    Level,
    /// An agent's explanation, for [`decode_why`].
    Why(EntityId, &'a [u8]),
}

/// Decodes the explanation of an [`Update::Why`]. That takes longer than reading past it.
pub fn decode_why(bytes: &[u8]) -> Result<Why, RecordError> {
    from_json(bytes)
}

/// Reads a recording forward or back, with no brain being run.
pub struct Reader {
    recording: Recording,
    /// The chunk to read next.
    next: usize,
    inflater: Inflater,
    figures: FigureReader,
}

impl Reader {
    /// A reader before the first step.
    pub fn new(recording: &Recording) -> Self {
        let (inflater, figures) = (Inflater::new(), FigureReader::default());
        Self { recording: recording.clone(), next: 0, inflater, figures }
    }

    /// Reads at most one chunk on the way to a step. True once it is there.
    pub fn seek_toward(
        &mut self,
        StepId(step): StepId,
        mut update: impl FnMut(Update),
    ) -> Result<bool, RecordError> {
        if let Some(save) = self.recording.restart_for(step, self.next) {
            *self = Self { next: save, ..Self::new(&self.recording) };
            update(Update::Jump);
            update(Update::Level);
        }
        if self.next <= step {
            // After an error the stream is lost, so any seek must start at a save.
            self.read(update).inspect_err(|_| self.next = usize::MAX)?;
        }
        Ok(self.next > step)
    }

    fn read(&mut self, mut update: impl FnMut(Update)) -> Result<(), RecordError> {
        let (at, chunk) = (self.next, &self.recording.chunks[self.next]);
        self.next += 1;
        if chunk.is_save() {
            (self.inflater, self.figures) = (Inflater::new(), FigureReader::default());
        }
        match chunk.kind {
            JUMP => update(Update::Jump),
            LEVEL => update(Update::Level),
            STEP => {
                let contents = self.inflater.next(self.recording.stored(at))?;
                let mut sections = ByteReader(&contents);
                while let Some((kind, section)) = sections.section()? {
                    let mut reader = ByteReader(section);
                    match kind {
                        CELLS => update(Update::Level),
                        WHY => update(Update::Why(reader.number()?.into(), reader.0)),
                        _ => self.figures.read(kind, section)?,
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Every entity as the last step left it, in the order of their ids.
    pub fn figures(&self) -> impl Iterator<Item = &Figure> {
        self.figures.iter()
    }
}
