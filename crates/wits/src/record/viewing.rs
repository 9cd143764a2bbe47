//! What can be read from any recording, with no brain being run.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::chunks::{BRAIN, Chunk, LEVEL};
use super::figures::FigureReader;
use super::sections::{ByteReader, CELLS, TRACE, WHY, from_json};
use super::{Frame, RecordError, Recording};
use crate::base::pack::unpack;
use crate::base::{EntityId, Level, Tick};
use crate::brain::{Detail, Origin, TraceEntry, Why, facts};

/// One line of a recording's trace. The fields are those of a [`TraceEntry`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Entry {
    pub tick: Tick,
    pub agent: EntityId,
    pub agent_name: String,
    pub event: String,
    pub name: String,
    #[serde(with = "facts", skip_serializing_if = "Vec::is_empty")]
    pub details: Vec<(String, Detail)>,
}

impl Entry {
    pub(super) fn of(entry: &TraceEntry) -> Self {
        let details = entry.details.iter().map(|(key, detail)| (key.to_string(), detail.clone()));
        Self {
            tick: entry.tick,
            agent: entry.agent,
            agent_name: entry.agent_name.clone(),
            event: entry.event.to_string(),
            name: entry.name.clone(),
            details: details.collect(),
        }
    }
}

impl Recording {
    /// Who was where during a tick.
    pub fn frame(&self, tick: Tick) -> Result<Frame, RecordError> {
        let mut figures = FigureReader::default();
        self.each_section(self.step_of(tick)?, |_, kind, contents| figures.read(kind, contents))?;
        Ok(Frame { tick, figures: figures.iter().cloned().collect() })
    }

    /// The tile level during a tick, with the edits made until then.
    pub fn level(&self, tick: Tick) -> Result<Option<Level>, RecordError> {
        let step = self.step_of(tick)?;
        let Some(whole) = self.chunks[..step].iter().rposition(|chunk| chunk.kind == LEVEL) else {
            return Ok(None);
        };
        let level: Option<Level> = unpack(&self.contents(whole)?).map_err(RecordError::invalid)?;
        let Some(mut level) = level else { return Ok(None) };
        self.each_section(step, |step, kind, contents| {
            if kind == CELLS && step > whole {
                for (x, z, material) in from_json::<Vec<(i32, i32, usize)>>(contents)? {
                    // The game's edit of a cell outside the level was refused too.
                    _ = level.material_at(material).map(|material| level.set(x, z, material));
                }
            }
            Ok(())
        })?;
        Ok(Some(level))
    }

    /// The trace of these ticks, in the order that it was written. A tick that ran twice is in it twice.
    pub fn trace(&self, ticks: Range<Tick>) -> Result<Vec<Entry>, RecordError> {
        let overlaps = |step: &Chunk| step.ticks.start < ticks.end && ticks.start < step.ticks.end;
        let mut trace = Vec::new();
        for last in Vec::from_iter(self.last_steps(self.chunks.len(), overlaps)).into_iter().rev() {
            self.each_section(last, |step, kind, contents| {
                if kind == TRACE && overlaps(&self.chunks[step]) {
                    let entries = from_json::<Vec<Entry>>(contents)?.into_iter();
                    trace.extend(entries.filter(|entry| ticks.contains(&entry.tick)));
                }
                Ok(())
            })?;
        }
        Ok(trace)
    }

    /// The latest explanation of an agent by the end of the step that ran a tick. One is recorded
    /// whenever an agent does something new, and a few times a second while only values move: its
    /// own tick says when. For the very tick, ask the world of a [replay](Recording::replay).
    pub fn why(&self, agent: EntityId, tick: Tick) -> Result<Why, RecordError> {
        let step = self.step_of(tick)?;
        let is_past = |chunk: &Chunk| chunk.ticks.end <= self.chunks[step].ticks.end;
        for last in self.last_steps(step + 1, is_past) {
            let mut latest = Vec::new();
            self.each_section(last, |_, kind, contents| {
                let mut reader = ByteReader(contents);
                if kind == WHY && reader.number()? == u64::from(agent) {
                    reader.0.clone_into(&mut latest);
                }
                Ok(())
            })?;
            if !latest.is_empty() {
                return from_json(&latest);
            }
        }
        Err(RecordError::NoExplanation(tick))
    }

    /// The files of each brain, as [`Brain::sources`](crate::Brain::sources) gives them. A reload
    /// adds another.
    pub fn sources(&self) -> impl Iterator<Item = Result<Vec<(String, String)>, RecordError>> {
        self.brain_chunks().map(|chunk| Ok(self.origin(chunk)?.files))
    }

    pub(super) fn brain_chunks(&self) -> impl Iterator<Item = usize> {
        (0..self.chunks.len()).filter(|at| self.chunks[*at].kind == BRAIN)
    }

    pub(super) fn origin(&self, chunk: usize) -> Result<Origin, RecordError> {
        from_json(&self.contents(chunk)?)
    }
}
