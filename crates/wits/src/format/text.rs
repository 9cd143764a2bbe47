//! Turns a file, as any editor saves it, into clean text.

use std::io::Read;
use std::path::Path;

/// The largest text file that is read, in bytes.
pub const MAX_FILE_BYTES: u64 = 64 << 20;

/// Why a file could not be read as text. The caller names the file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum TextError {
    #[error("cannot read the file: {0}")]
    Io(#[from] std::io::Error),
    #[error("the file is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20)]
    TooLarge,
    #[error("line {line} is not UTF-8 or UTF-16 text; save the file as UTF-8")]
    Encoding { line: usize },
    #[error("it is a recording, not text; `wits inspect` and `wits replay` open it")]
    Recording,
    #[error("it is a save, not text; `wits run` takes it after `--load`")]
    Save,
}

/// The first bytes of the two kinds of file that are not text.
pub(crate) const RECORDING_MAGIC: &[u8; 8] = b"WITSRECD";
pub(crate) const SAVE_MAGIC: &[u8; 8] = b"WITSSAVE";

/// Reads a file and cleans it as [`decode_text`] does.
pub fn read_text(path: &Path) -> Result<String, TextError> {
    decode_text(&read_bytes(path)?)
}

/// Reads a file, but stops just past [`MAX_FILE_BYTES`], where [`decode_text`] refuses it.
pub fn read_bytes(path: &Path) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Decodes UTF-8 or UTF-16, drops a byte-order mark, and ends every line with `\n`.
pub fn decode_text(bytes: &[u8]) -> Result<String, TextError> {
    match bytes.first_chunk() {
        Some(RECORDING_MAGIC) => return Err(TextError::Recording),
        Some(SAVE_MAGIC) => return Err(TextError::Save),
        _ if bytes.len() as u64 > MAX_FILE_BYTES => return Err(TextError::TooLarge),
        _ => {}
    }
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => utf16(bytes, u16::from_le_bytes)?,
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => utf16(bytes, u16::from_be_bytes)?,
        _ => String::from_utf8(bytes.to_vec())
            .map_err(|error| broken_after(&bytes[..error.utf8_error().valid_up_to()]))?,
    };
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, TextError> {
    let (pairs, rest) = bytes.as_chunks();
    let mut text = String::with_capacity(pairs.len());
    for letter in char::decode_utf16(pairs.iter().copied().map(unit)) {
        text.push(letter.map_err(|_| broken_after(text.as_bytes()))?);
    }
    if rest.is_empty() { Ok(text) } else { Err(broken_after(text.as_bytes())) }
}

fn broken_after(valid: &[u8]) -> TextError {
    TextError::Encoding { line: valid.iter().filter(|&&byte| byte == b'\n').count() + 1 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_recording_or_a_save_is_named_for_what_it_is() {
        assert!(matches!(decode_text(b"WITSRECD\x01\0\xff"), Err(TextError::Recording)));
        assert!(matches!(decode_text(b"WITSSAVE\x01\0\xff"), Err(TextError::Save)));
    }

    #[test]
    fn every_encoding_gives_the_same_text() {
        let typed = "wits: 1\r\nbrain: стража\r\n";
        let marked = format!("\u{feff}{typed}");
        let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = typed.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [typed.as_bytes(), marked.as_bytes(), &little, &big] {
            assert_eq!(decode_text(bytes).unwrap(), "wits: 1\nbrain: стража\n");
        }
    }

    #[test]
    fn a_legacy_encoding_names_its_line() {
        assert!(matches!(decode_text(b"a\ncaf\xe9\n"), Err(TextError::Encoding { line: 2 })));
    }
}
