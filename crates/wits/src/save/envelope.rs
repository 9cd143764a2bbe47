//! The outside of a save: a magic, the version, two compressed parts and a checksum.
//!
//! Numbers are little-endian. After the magic and a 32-bit version come, in 64 bits each, the
//! stored and the full length of the world and then of the game's data. The two follow as raw
//! DEFLATE streams, and last the CRC-32 of all that went before.

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;

use super::{SaveError, VERSION};
use crate::base::footprint::{MOST_MEMORY, packed_fits};
use crate::format::SAVE_MAGIC as MAGIC;

/// The fastest, which already removes the repeated field names.
const EFFORT: u8 = 1;
/// In bytes, for each part. DEFLATE lets a file unpack to a thousand times its size.
pub(super) const LARGEST_PART: usize = 512 << 20;

/// In bytes: the memory that the world in a file of this size may take as it is read.
pub(super) fn memory_for(file_bytes: usize) -> usize {
    file_bytes.saturating_mul(256).max(MOST_MEMORY)
}

pub(super) struct Envelope<'a> {
    pub version: u32,
    pub world: Stream<'a>,
    pub game: Stream<'a>,
}

pub(super) struct Stream<'a> {
    stored: &'a [u8],
    full_length: usize,
}

pub(super) fn seal(world: &[u8], game: &[u8]) -> Vec<u8> {
    let mut parts = [world, game].map(|full| (compress_to_vec(full, EFFORT), full.len()));
    if !packed_fits(world, memory_for(parts[0].0.len())) {
        // A huge world that packs this well would be taken for a forgery.
        parts[0].0 = compress_to_vec(world, 0);
    }
    let mut save = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
    for length in parts.iter().flat_map(|(stored, full)| [stored.len(), *full]) {
        save.extend((length as u64).to_le_bytes());
    }
    parts.iter().for_each(|(stored, _)| save.extend(stored));
    save.extend(crc32fast::hash(&save).to_le_bytes());
    save
}

impl<'a> Envelope<'a> {
    pub fn open(save: &'a [u8]) -> Result<Self, SaveError> {
        if !save.iter().zip(MAGIC).all(|(found, wanted)| found == wanted) {
            return Err(SaveError::Foreign);
        }
        let mut rest = save;
        let mut take = |count: usize| rest.split_off(..count).ok_or(SaveError::Cut(save.len()));
        let number = |bytes: &[u8]| bytes.iter().rfold(0, |sum, byte| sum << 8 | u64::from(*byte));
        take(MAGIC.len())?;
        let version = number(take(4)?) as u32;
        if version > VERSION {
            return Err(SaveError::Newer(version));
        }
        let mut length =
            || take(8).map(|bytes| usize::try_from(number(bytes)).unwrap_or(usize::MAX));
        let [world, full_world, game, full_game] = [length()?, length()?, length()?, length()?];
        let world = Stream { stored: take(world)?, full_length: full_world };
        let game = Stream { stored: take(game)?, full_length: full_game };
        let checksum = number(take(4)?);
        let is_whole =
            rest.is_empty() && u64::from(crc32fast::hash(&save[..save.len() - 4])) == checksum;
        if version == 0 || !is_whole {
            return Err(SaveError::Damaged);
        }
        Ok(Self { version, world, game })
    }
}

impl Stream<'_> {
    /// Memory grows with what really comes out, whatever length is claimed.
    pub fn inflate(&self, most: usize) -> Result<Vec<u8>, SaveError> {
        if self.full_length > LARGEST_PART {
            return Err(SaveError::TooLarge);
        }
        if self.full_length > most {
            return Err(SaveError::invalid("it unpacks to more than a file of its size can hold"));
        }
        let full = decompress_to_vec_with_limit(self.stored, self.full_length).ok();
        full.filter(|full| full.len() == self.full_length)
            .ok_or_else(|| SaveError::invalid("a part does not unpack to its stated length"))
    }
}
