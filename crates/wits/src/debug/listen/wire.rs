//! The bytes between a game and a viewer.
//!
//! The viewer sends one line, `WITS`, the protocol's version and its release. The game answers with
//! the same line, or with `WITS REFUSED` and the cause. Then they take turns: one ask, one report.
//! Each is a 32-bit little-endian length and that much MessagePack.

use serde::Serialize;

use crate::base::pack::pack;

pub(super) const MAGIC: &str = "WITS ";
pub(super) const REFUSAL: &str = "WITS REFUSED ";
const PROTOCOL: u32 = 1;

/// In bytes, of a greeting or a refusal.
pub(super) const LONGEST_LINE: usize = 256;
/// In bytes.
pub(super) const LARGEST_ASK: usize = 16 << 10;
/// In bytes.
pub(super) const LARGEST_REPORT: usize = 64 << 20;

/// What both sides say first. Reports hold the library's own types, so the releases must match too.
pub fn greeting() -> String {
    format!("{MAGIC}{PROTOCOL} {}\n", env!("CARGO_PKG_VERSION"))
}

pub(super) fn refusal(cause: &str) -> Vec<u8> {
    format!("{REFUSAL}{cause}\n").into()
}

/// The refusal for a greeting that is not ours.
pub(super) fn refusal_of(line: &[u8]) -> Vec<u8> {
    if line.starts_with(MAGIC.as_bytes()) {
        let release = env!("CARGO_PKG_VERSION");
        return refusal(&format!(
            "the game has Wits {release} (protocol {PROTOCOL}), and needs a window of that release"
        ));
    }
    // A stranger is most likely a browser, which shows nothing but HTTP.
    let text = "This port belongs to a game that uses Wits. Attach with `wits inspect PORT`.\n";
    let head = "HTTP/1.1 400 Bad Request\r\nContent-Type: text/plain\r\nConnection: close";
    format!("{head}\r\nContent-Length: {}\r\n\r\n{text}", text.len()).into()
}

/// A message behind its length, unless it is larger than `most`.
pub(super) fn framed(message: &impl Serialize, most: usize) -> Option<Vec<u8>> {
    let packed = pack(message).ok().filter(|packed| packed.len() <= most)?;
    Some([&(packed.len() as u32).to_le_bytes(), &packed[..]].concat())
}

/// The length that some bytes announce, once there are enough of them.
pub(super) fn announced(bytes: &[u8]) -> Option<usize> {
    bytes.first_chunk().map(|length| u32::from_le_bytes(*length) as usize)
}
