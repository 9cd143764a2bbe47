//! Decodes a tile layer's data in any encoding and compression, up to the layer's stated size.

use std::io::{self, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use crate::Error;
use crate::document::Node;

/// The top four bits of a tile's id flip and rotate its picture.
pub(super) const ID_BITS: u32 = 0x0fff_ffff;
pub(super) const FLIP_HORIZONTAL: u32 = 1 << 31;
pub(super) const FLIP_VERTICAL: u32 = 1 << 30;
/// Swaps x and y, before the other two flips.
pub(super) const FLIP_DIAGONAL: u32 = 1 << 29;

#[derive(Clone, Copy)]
pub(super) enum Encoding {
    /// Numbers between commas, or `<tile>` elements.
    Plain,
    Base64,
    Zlib,
    Gzip,
    Zstd,
}

impl Encoding {
    pub fn read(holder: Node) -> Result<Self, Error> {
        match (holder.text("encoding").trim(), holder.text("compression").trim()) {
            ("" | "csv", _) => Ok(Self::Plain),
            ("base64", "") => Ok(Self::Base64),
            ("base64", "zlib") => Ok(Self::Zlib),
            ("base64", "gzip") => Ok(Self::Gzip),
            ("base64", "zstd") => Ok(Self::Zstd),
            ("base64", other) => {
                Err(holder.error(format!("the compression `{other}` is not zlib, gzip or zstd")))
            }
            (other, _) => Err(holder.error(format!("the encoding `{other}` is not csv or base64"))),
        }
    }

    /// The ids of exactly `count` tiles, with their flip bits. An empty cell is 0.
    pub fn decode(self, data: Node, count: usize) -> Result<Vec<u32>, Error> {
        let mut ids: Vec<u32> = match self {
            Self::Plain if data.get("tile").is_some() => (data.each("tile"))
                .map(|tile| Ok(tile.uint("gid")?.unwrap_or(0)))
                .collect::<Result<_, Error>>()?,
            Self::Plain => data.cells(count)?,
            _ => self.unpack(data, count)?,
        };
        if ids.len() != count {
            return Err(data.wrong_count(ids.len(), count));
        }
        ids.iter_mut().filter(|id| **id & ID_BITS == 0).for_each(|id| *id = 0);
        Ok(ids)
    }

    fn unpack(self, data: Node, count: usize) -> Result<Vec<u32>, Error> {
        let characters: Vec<u8> =
            data.value().bytes().filter(|b| !b.is_ascii_whitespace()).collect();
        let packed = (STANDARD_PAD_INDIFFERENT.decode(characters))
            .map_err(|error| data.error(format!("the layer's data is not base64: {error}")))?;
        let bytes = (self.decompress(&packed, 4 * count as u64 + 1))
            .map_err(|error| data.error(format!("the layer's data does not unpack: {error}")))?;
        if bytes.len() > 4 * count {
            return Err(data.error(format!("the layer's data is longer than its {count} cells")));
        }
        Ok(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
    }

    fn decompress(self, packed: &[u8], max_bytes: u64) -> io::Result<Vec<u8>> {
        let reader: Box<dyn Read> = match self {
            Self::Plain | Self::Base64 => Box::new(packed),
            Self::Zlib => Box::new(ZlibDecoder::new(packed)),
            Self::Gzip => Box::new(GzDecoder::new(packed)),
            Self::Zstd => Box::new(StreamingDecoder::new(packed).map_err(io::Error::other)?),
        };
        let mut bytes = Vec::new();
        reader.take(max_bytes).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}
