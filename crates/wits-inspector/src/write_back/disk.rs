//! Carries changes from a file's cleaned text over to its bytes, and replaces files atomically.

use std::io;
use std::path::{Path, PathBuf};

use wits::format::{Replacement, decode_text, read_bytes};

use super::WriteError;
use super::locate::Splice;

fn failed(path: &Path) -> impl Fn(io::Error) -> WriteError {
    |cause| WriteError::Io { path: path.into(), cause }
}

/// The file's contents with the splices, which come last first, if it still reads as `loaded`.
pub(super) fn spliced(
    path: &Path,
    loaded: &str,
    splices: &[&Splice],
) -> Result<String, WriteError> {
    let bytes = read_bytes(path).map_err(failed(path))?;
    if !decode_text(&bytes).is_ok_and(|text| text == loaded) {
        return Err(WriteError::Changed(path.into()));
    }
    let text = String::from_utf8(bytes).ok();
    let mut text = text.ok_or_else(|| WriteError::Encoding(path.into()))?;
    for splice in splices {
        let start = uncleaned(&text, splice.range.start);
        let line_end = text[..start].trim_end_matches(|letter| letter != '\n' && letter != '\r');
        let line_end = ["\r\n", "\r"].into_iter().find(|end| line_end.ends_with(end));
        let new = splice.text.replace('\n', line_end.unwrap_or("\n"));
        text.replace_range(start..start + splice.range.len(), &new);
    }
    Ok(text)
}

/// Where a place lies before the byte-order mark and the `\r` of each `\r\n` are dropped.
fn uncleaned(text: &str, offset: usize) -> usize {
    let mark = text.len() - text.trim_start_matches('\u{feff}').len();
    let is_kept = |at: &usize| !text.as_bytes()[*at..].starts_with(b"\r\n");
    (mark..text.len()).filter(is_kept).nth(offset).unwrap_or(text.len())
}

/// Writes every file in full beside its place before it moves any there.
pub(super) fn replace(files: &[(PathBuf, String)]) -> Result<(), WriteError> {
    let prepare = |(path, contents): &(PathBuf, String)| {
        Replacement::prepare(path, contents.as_bytes()).map_err(failed(path))
    };
    let prepared: Vec<_> = files.iter().map(prepare).collect::<Result<_, _>>()?;
    let mut pairs = prepared.into_iter().zip(files);
    pairs.try_for_each(|(replacement, (path, _))| replacement.commit().map_err(failed(path)))
}
