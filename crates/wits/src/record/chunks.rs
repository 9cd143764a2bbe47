//! The outside of a recording: a magic, the version, and checksummed chunks.
//!
//! Numbers are little-endian. A chunk is a byte for its kind, a 32-bit tick, a 32-bit length, that
//! many bytes of raw DEFLATE, and the CRC-32 of all that. The steps between two saves share one
//! DEFLATE stream, flushed after each. Every other chunk has its own. Unknown kinds are skipped.
//! The upper 32 bits of a tick are those of the last `EPOCH` chunk, or 0.

use std::io::{self, Write};
use std::ops::Range;
use std::sync::Mutex;

use miniz_oxide::deflate::core::{CompressorOxide, TDEFLFlush, compress_to_output};
use miniz_oxide::inflate::stream::{InflateState, inflate};
use miniz_oxide::{DataFormat, MZError, MZFlush};

use super::{Ending, RecordError, VERSION};
use crate::base::Tick;
use crate::format::RECORDING_MAGIC as MAGIC;

/// The most that one chunk unpacks to.
const MOST_BYTES: usize = 128 << 20;
const EFFORT: u8 = 4;
const HEAD_BYTES: usize = 9;
const SUM_BYTES: usize = 4;

/// The release and the tick rate.
pub(super) const HEADER: u8 = b'H';
/// One brain's sources. Brains are numbered in the order of these chunks.
pub(super) const BRAIN: u8 = b'B';
/// The whole level, from here on.
pub(super) const LEVEL: u8 = b'L';
/// A save that the inputs before it lead to.
pub(super) const CHECKPOINT: u8 = b'C';
/// A save that they do not lead to: the start, a load or a restore.
pub(super) const JUMP: u8 = b'J';
/// One step. Its tick is the next to run.
pub(super) const STEP: u8 = b'S';
/// In the place of its tick, the upper 32 bits of the ticks from here on.
const EPOCH: u8 = b'T';
/// The game stopped recording.
pub(super) const END: u8 = b'E';

pub(super) struct ChunkWriter {
    /// It is never locked. It lets a world be shared between threads, whatever it writes to.
    writer: Mutex<Box<dyn Write + Send>>,
    deflater: Box<CompressorOxide>,
    waiting: Vec<u8>,
    epoch: u64,
}

impl ChunkWriter {
    pub fn new(writer: Box<dyn Write + Send>) -> Self {
        let mut deflater = Box::<CompressorOxide>::default();
        deflater.set_format_and_level(DataFormat::Raw, EFFORT);
        let waiting = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
        Self { writer: Mutex::new(writer), deflater, waiting, epoch: 0 }
    }

    pub fn add(&mut self, kind: u8, tick: Tick, contents: &[u8]) -> io::Result<()> {
        if contents.len() > MOST_BYTES {
            return Err(io::Error::other("one step or save is too large for a recording"));
        }
        if matches!(kind, STEP | CHECKPOINT | JUMP) && self.epoch != tick.0 >> 32 {
            self.epoch = tick.0 >> 32;
            self.add(EPOCH, Tick(self.epoch), &[])?;
        }
        let out = &mut self.waiting;
        let start = out.len();
        out.push(kind);
        out.extend((tick.0 as u32).to_le_bytes().into_iter().chain([0; 4]));
        if kind == STEP {
            compress_to_output(&mut self.deflater, contents, TDEFLFlush::Sync, |packed| {
                out.extend_from_slice(packed);
                true
            });
        } else {
            out.extend(miniz_oxide::deflate::compress_to_vec(contents, EFFORT));
        }
        if matches!(kind, CHECKPOINT | JUMP) {
            self.deflater.reset();
        }
        let length = (out.len() - start - HEAD_BYTES) as u32;
        out[start + 5..start + HEAD_BYTES].copy_from_slice(&length.to_le_bytes());
        out.extend(crc32fast::hash(&out[start..]).to_le_bytes());
        Ok(())
    }

    pub fn flush(&mut self) -> io::Result<()> {
        let writer = self.writer.get_mut().map_err(|_| io::Error::other("the writer panicked"))?;
        writer.write_all(&self.waiting)?;
        self.waiting.clear();
        writer.flush()
    }
}

/// Where a chunk lies in the file.
#[derive(Clone)]
pub(super) struct Chunk {
    pub kind: u8,
    /// The ticks that a step ran. For a save it is empty, and lies at the next tick to run.
    pub ticks: Range<Tick>,
    pub stored: Range<usize>,
}

impl Chunk {
    pub fn is_save(&self) -> bool {
        matches!(self.kind, CHECKPOINT | JUMP)
    }

    /// None unless it is whole and its checksum matches.
    fn at(file: &[u8], start: usize, tick_before: Tick, epoch: u64) -> Option<Self> {
        let stored = Self::claimed(file, start)?;
        let (kind, tick) =
            (file[start], Tick(epoch << 32 | u64::from(number_at(file, start + 1)?)));
        let ticks = if kind == STEP { tick_before..tick } else { tick..tick };
        let is_intact = number_at(file, stored.end)? == crc32fast::hash(&file[start..stored.end]);
        is_intact.then_some(Self { kind, ticks, stored })
    }

    /// The stored bytes, if the file is long enough for them and the checksum.
    fn claimed(file: &[u8], start: usize) -> Option<Range<usize>> {
        let end = (start + HEAD_BYTES).checked_add(number_at(file, start + 5)? as usize)?;
        number_at(file, end).map(|_| start + HEAD_BYTES..end)
    }
}

fn number_at(file: &[u8], at: usize) -> Option<u32> {
    file.get(at..)?.first_chunk().copied().map(u32::from_le_bytes)
}

/// Finds the chunks up to the end, the cut or the first damage.
pub(super) fn index(file: &[u8]) -> Result<(Vec<Chunk>, Ending), RecordError> {
    if file.is_empty() || !file.iter().zip(MAGIC).all(|(found, wanted)| found == wanted) {
        return Err(RecordError::Foreign);
    }
    match number_at(file, MAGIC.len()) {
        None | Some(0) => return Err(RecordError::Empty),
        Some(version) if version > VERSION => return Err(RecordError::Newer(version)),
        Some(_) => {}
    }
    let (mut chunks, mut start, mut tick) = (Vec::new(), MAGIC.len() + 4, Tick(0));
    let mut epoch = 0;
    while let Some(chunk) = Chunk::at(file, start, tick, epoch) {
        if chunk.kind == EPOCH {
            epoch = chunk.ticks.end.0 & u64::from(u32::MAX);
        }
        if chunk.kind == END {
            return Ok((chunks, Ending::Whole));
        }
        if chunk.kind == STEP || chunk.is_save() {
            tick = chunk.ticks.end;
        }
        start = chunk.stored.end + SUM_BYTES;
        chunks.push(chunk);
    }
    // A damaged length can pass for a cut, unless the file goes on to a proper end.
    let has_end = (start..file.len())
        .rev()
        .take(32)
        .any(|at| file[at] == END && Chunk::at(file, at, tick, epoch).is_some());
    let is_damaged = has_end || Chunk::claimed(file, start).is_some();
    Ok((chunks, if is_damaged { Ending::Damaged(start) } else { Ending::Cut }))
}

/// One DEFLATE stream being read.
pub(super) struct Inflater(Box<InflateState>);

impl Inflater {
    pub fn new() -> Self {
        Self(InflateState::new_boxed(DataFormat::Raw))
    }

    /// The contents of the stream's next chunk. Memory grows with what really comes out.
    pub fn next(&mut self, mut stored: &[u8]) -> Result<Vec<u8>, RecordError> {
        let (mut contents, mut buffer) = (Vec::new(), [0; 4096]);
        while contents.len() <= MOST_BYTES {
            let result = inflate(&mut self.0, stored, &mut buffer, MZFlush::None);
            if result.status.is_err_and(|error| error != MZError::Buf) {
                return Err(RecordError::invalid("a chunk does not unpack"));
            }
            if result.bytes_consumed == 0 && result.bytes_written == 0 {
                return Ok(contents);
            }
            stored = &stored[result.bytes_consumed..];
            contents.extend_from_slice(&buffer[..result.bytes_written]);
        }
        Err(RecordError::invalid(format_args!("a chunk unpacks to more than {MOST_BYTES} bytes")))
    }
}
