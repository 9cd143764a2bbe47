//! Writes a recording as the game runs.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::chunks::{BRAIN, CHECKPOINT, ChunkWriter, END, HEADER, JUMP, LEVEL, STEP};
use super::figures::Shown;
use super::hashes::Hashes;
use super::input::Tuned;
use super::reasons::Reasons;
use super::sections::{CELLS, HASHES, INPUTS, TRACE, json, put_list, put_section};
use super::tape::Tape;
use super::{Entry, Input, RELEASE};
use crate::base::pack::pack;
use crate::base::{Tick, TickRate};
use crate::brain::Brain;
use crate::world::World;
use crate::world::save::SavedLevel;
use crate::world::step::Lent;

/// Between saves. Viewing a tick reads no more than this much of the recording.
const SAVE_SECONDS: f64 = 10.0;

#[derive(Serialize, Deserialize)]
pub(super) struct Header {
    pub release: String,
    pub rate: TickRate,
}

/// What a replay can start from.
#[derive(Serialize, Deserialize)]
pub(super) struct Start {
    pub brains: Vec<Tuned>,
    /// Or why there is none.
    pub save: Result<ByteBuf, String>,
}

pub(in crate::world) struct Recorder {
    /// What the game itself has switched on. A recording needs both anyway.
    pub game_traces: bool,
    pub game_explains: bool,
    /// The state was replaced, so the inputs do not lead to it.
    pub has_jumped: bool,
    /// Or the error at which the recording broke off.
    file: io::Result<ChunkWriter>,
    /// One of each program, in the order of their chunks.
    brains: Vec<Brain>,
    next_save: Tick,
    /// Of the terrain as the last level's chunk has it. None if that is out of date.
    level_hash: Option<u64>,
    cells: Vec<(i32, i32)>,
    tape: Tape,
    shown: Shown,
    hashes: Hashes,
    reasons: Reasons,
}

impl Recorder {
    pub(super) fn start(writer: Box<dyn Write + Send>, world: &World) -> io::Result<Self> {
        let mut recorder = Self {
            game_traces: world.output.is_tracing,
            game_explains: world.is_explaining,
            has_jumped: false,
            file: Ok(ChunkWriter::new(writer)),
            brains: Vec::new(),
            next_save: Tick(0),
            level_hash: None,
            cells: Vec::new(),
            tape: Tape::default(),
            shown: Shown::default(),
            hashes: Hashes::default(),
            reasons: Reasons::default(),
        };
        let header = Header { release: RELEASE.into(), rate: world.tick_rate() };
        recorder.write(|file| file.add(HEADER, world.tick(), &json(&header)));
        recorder.save(JUMP, world);
        recorder.write(ChunkWriter::flush);
        recorder.file = Ok(recorder.file?);
        Ok(recorder)
    }

    pub(super) fn is_sound(&self) -> bool {
        self.file.is_ok()
    }

    fn write(&mut self, write: impl FnOnce(&mut ChunkWriter) -> io::Result<()>) {
        if let Ok(Err(error)) = self.file.as_mut().map(write) {
            self.file = Err(error);
        }
    }

    pub(super) fn tuned(&mut self, brain: &Brain) -> Tuned {
        let known = self.brains.iter().position(|known| known.has_program_of(brain));
        let number = known.unwrap_or_else(|| {
            self.write(|file| file.add(BRAIN, Tick(0), &json(&brain.program().origin)));
            self.brains.push(brain.clone());
            self.brains.len() - 1
        });
        Tuned(number, brain.param_values().to_vec())
    }

    pub(super) fn note(&mut self, world: &World, input: Input) {
        if !self.is_sound() {
            return;
        }
        match input {
            Input::SetLevel(_) => self.level_hash = None,
            Input::SetCell(x, z, _) => self.cells.push((x, z)),
            _ => {}
        }
        self.tape.write(world, &input);
    }

    pub(super) fn before_step(&mut self, world: &World) {
        if std::mem::take(&mut self.has_jumped) && self.is_sound() {
            self.tape.clear();
            self.reasons = Reasons::default();
            self.save(JUMP, world);
        }
    }

    pub(super) fn after_step(&mut self, world: &World, game: Lent) {
        if !self.is_sound() {
            return;
        }
        if self.level_hash.is_none() {
            self.level(world);
        }
        let mut out = Vec::new();
        put_section(&mut out, INPUTS, &self.tape.bytes);
        self.tape.clear();
        put_section(&mut out, HASHES, &self.hashes.next(world));
        let cell = |(x, z)| Some((x, z, world.level()?.get(x, z).index()));
        put_list(&mut out, CELLS, &self.cells.drain(..).filter_map(cell).collect::<Vec<_>>());
        self.shown.write(world, &mut out);
        put_list(&mut out, TRACE, &world.output.trace().iter().map(Entry::of).collect::<Vec<_>>());
        self.reasons.write(world, game, &mut out);
        self.write(|file| file.add(STEP, world.tick(), &out));
        if world.tick() >= self.next_save {
            self.save(CHECKPOINT, world);
        }
        self.write(ChunkWriter::flush);
    }

    fn level(&mut self, world: &World) {
        let level = pack(&world.level().map(SavedLevel::of)).unwrap_or_default();
        self.write(|file| file.add(LEVEL, world.tick(), &level));
        self.level_hash = Some(world.state.terrain.hash());
        self.cells.clear();
    }

    /// Nothing after a save is written as a change from what came before it.
    fn save(&mut self, kind: u8, world: &World) {
        if self.level_hash != Some(world.state.terrain.hash()) {
            self.level(world);
        }
        let start = Start {
            brains: world.state.brains.iter().map(|brain| self.tuned(brain)).collect(),
            save: world.save(&[]).map(ByteBuf::from).map_err(|error| error.to_string()),
        };
        self.write(|file| file.add(kind, world.tick(), &pack(&start).unwrap_or_default()));
        (self.shown, self.hashes) = Default::default();
        self.next_save = world.tick().plus(world.tick_rate().ticks(SAVE_SECONDS));
    }

    pub(super) fn finish(self, tick: Tick) -> io::Result<()> {
        let mut file = self.file?;
        file.add(END, tick, &[])?;
        file.flush()
    }
}
