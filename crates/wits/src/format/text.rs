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
    #[error(
        "line {line} is not UTF-8 text; save the file as UTF-8, or as UTF-16 with a byte order mark"
    )]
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

/// Decodes UTF-8, or UTF-16 that has a byte order mark, and ends every line with `\n`.
pub fn decode_text(bytes: &[u8]) -> Result<String, TextError> {
    decode(bytes, true)
}

/// The same, but invalid bytes become U+FFFD. Use it only for a format whose names and comments
/// are never read, such as OBJ.
pub fn decode_text_lossy(bytes: &[u8]) -> Result<String, TextError> {
    decode(bytes, false)
}

fn decode(bytes: &[u8], is_strict: bool) -> Result<String, TextError> {
    match bytes.first_chunk() {
        Some(RECORDING_MAGIC) => return Err(TextError::Recording),
        Some(SAVE_MAGIC) => return Err(TextError::Save),
        _ if bytes.len() as u64 > MAX_FILE_BYTES => return Err(TextError::TooLarge),
        _ => {}
    }
    let (text, _, is_invalid) = encoding_rs::UTF_8.decode(bytes);
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let invalid = (is_strict && is_invalid).then(|| text.find(char::REPLACEMENT_CHARACTER));
    // NUL is valid UTF-8, but no text format allows it, and UTF-16 without its mark is full of it.
    match text.find('\0').into_iter().chain(invalid.flatten()).min() {
        Some(at) => Err(TextError::Encoding { line: text[..at].matches('\n').count() + 1 }),
        None => Ok(text),
    }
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
        let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [typed.as_bytes(), marked.as_bytes(), &little, &big] {
            assert_eq!(decode_text(bytes).unwrap(), "wits: 1\nbrain: стража\n");
        }
    }

    #[test]
    fn utf16_without_its_mark_is_refused_and_the_message_asks_for_one() {
        for unit in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<u8> = "wits: 1\n".encode_utf16().flat_map(unit).collect();
            for decode in [decode_text, decode_text_lossy] {
                assert!(decode(&bytes).unwrap_err().to_string().contains("byte order mark"));
            }
        }
    }

    #[test]
    fn a_legacy_encoding_names_its_line() {
        for bytes in [&b"a\ncaf\xe9\n"[..], b"a\rcaf\xe9\r", b"\xff\xfe\n\0\0\xd8"] {
            assert!(matches!(decode_text(bytes), Err(TextError::Encoding { line: 2 })));
        }
        assert_eq!(decode_text("\u{fffd}".as_bytes()).unwrap(), "\u{fffd}");
    }
}
