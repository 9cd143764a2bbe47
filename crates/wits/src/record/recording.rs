//! An opened recording, and how to find its chunks.

use std::ops::Range;
use std::sync::Arc;

use super::RecordError;
use super::chunks::{self, Chunk, HEADER, Inflater, JUMP, STEP};
use super::recorder::Header;
use super::sections::{ByteReader, from_json};
use crate::base::{Tick, TickRate};

/// How a recording's file ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The game stopped recording.
    Whole,
    /// It breaks off, as when the game crashed or still runs.
    Cut,
    /// It cannot be read from this byte on.
    Damaged(usize),
}

/// A recording from [`World::record`](crate::World::record), to view or to run again. It stays
/// compressed in memory, and each question unpacks only the part that it needs.
///
/// Where the game went back and ran a tick more than once, the last time counts. Clones share the
/// file.
#[derive(Clone)]
pub struct Recording {
    file: Arc<Vec<u8>>,
    pub(super) chunks: Arc<[Chunk]>,
    header: Arc<Header>,
    ending: Ending,
}

impl Recording {
    /// Checks a file. One that is cut or damaged opens with the ticks before that: see
    /// [`Recording::ending`].
    pub fn open(file: Vec<u8>) -> Result<Self, RecordError> {
        let (chunks, ending) = chunks::index(&file)?;
        let first = chunks.first().filter(|chunk| chunk.kind == HEADER);
        let first =
            first.filter(|_| chunks.iter().any(Chunk::is_save)).ok_or(RecordError::Empty)?;
        let header = from_json(&Inflater::new().next(&file[first.stored.clone()])?)?;
        Ok(Self { file: Arc::new(file), chunks: chunks.into(), header: Arc::new(header), ending })
    }

    /// The release of Wits that made it.
    pub fn release(&self) -> &str {
        &self.header.release
    }

    /// Ticks in a second.
    pub fn tick_rate(&self) -> TickRate {
        self.header.rate
    }

    /// Whether all of it is there.
    pub fn ending(&self) -> Ending {
        self.ending
    }

    /// From the earliest tick that ran to just past the latest.
    pub fn ticks(&self) -> Range<Tick> {
        let steps = self.chunks.iter().filter(|chunk| chunk.kind == STEP);
        let hull = |a: Range<Tick>, b: Range<Tick>| a.start.min(b.start)..a.end.max(b.end);
        steps.map(|step| step.ticks.clone()).reduce(hull).unwrap_or_default()
    }

    /// Whether the game loaded a save or restored a snapshot after its first step.
    pub fn has_jumps(&self) -> bool {
        self.chunks.iter().skip_while(|chunk| chunk.kind != STEP).any(|chunk| chunk.kind == JUMP)
    }

    pub(super) fn stored(&self, chunk: usize) -> &[u8] {
        &self.file[self.chunks[chunk].stored.clone()]
    }

    /// The contents of a chunk that is no step.
    pub(super) fn contents(&self, chunk: usize) -> Result<Vec<u8>, RecordError> {
        Inflater::new().next(self.stored(chunk))
    }

    /// The last step to run a tick.
    pub(super) fn step_of(&self, tick: Tick) -> Result<usize, RecordError> {
        self.chunks.iter().rposition(|it| it.ticks.contains(&tick)).ok_or(RecordError::NoTick(tick))
    }

    pub(super) fn save_before(&self, chunk: usize) -> Option<usize> {
        self.chunks[..chunk].iter().rposition(Chunk::is_save)
    }

    /// Visits the sections of each step from the save before `last` up to `last`, with the number
    /// of the step's chunk.
    pub(super) fn each_section(
        &self,
        last: usize,
        mut visit: impl FnMut(usize, u8, &[u8]) -> Result<(), RecordError>,
    ) -> Result<(), RecordError> {
        let (first, mut inflater) = (self.save_before(last).unwrap_or(0), Inflater::new());
        for step in (first..=last).filter(|at| self.chunks[*at].kind == STEP) {
            let contents = inflater.next(self.stored(step))?;
            let mut reader = ByteReader(&contents);
            while let Some((kind, section)) = reader.section()? {
                visit(step, kind, section)?;
            }
        }
        Ok(())
    }

    /// Of the steps before `end` that `is_wanted`, the last between each two saves, latest first.
    pub(super) fn last_steps(
        &self,
        end: usize,
        is_wanted: impl Fn(&Chunk) -> bool,
    ) -> impl Iterator<Item = usize> {
        let mut is_found = false;
        (0..end).rev().filter(move |at| {
            let chunk = &self.chunks[*at];
            let is_last = !is_found && chunk.kind == STEP && is_wanted(chunk);
            is_found = is_last || is_found && !chunk.is_save();
            is_last
        })
    }
}

impl std::fmt::Debug for Recording {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_tuple("Recording").field(&self.ticks()).field(&self.ending).finish()
    }
}
