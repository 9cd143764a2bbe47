//! Indexes JSON text. `serde_json` checks it, but gives no positions and would take 32 bytes for
//! each cell of a layer, so the checked text is then walked here.

use std::borrow::Cow;

use serde::de::IgnoredAny;

use super::{Document, Kind};
use crate::Error;

pub(super) fn parse(document: &mut Document) -> Result<(), Error> {
    let mut rest = document.text;
    if let Err(error) = serde_json::from_str::<IgnoredAny>(rest) {
        let cause = error.to_string();
        let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
        let message = format!("this is not valid JSON: {cause} in column {}", error.column());
        return Err(Error::at(document.path, error.line().max(1), message));
    }
    let mut key = "";
    loop {
        rest = rest.trim_start_matches([' ', '\t', '\n', ',', ':']);
        let Some(first) = rest.bytes().next() else { return Ok(()) };
        let flat_end = (first == b'[')
            .then(|| rest[1..].find(['[', '{', '"', ']']))
            .flatten()
            .filter(|&at| rest[1 + at..].starts_with(']'));
        let length = match (first, flat_end) {
            (_, Some(inside)) => inside + 2,
            (b'{' | b'[' | b'}' | b']', _) => 1,
            (b'"', _) => string_length(rest),
            _ => rest.find([' ', '\t', '\n', ',', '}', ']']).unwrap_or(rest.len()),
        };
        let token;
        (token, rest) = rest.split_at(length);
        match first {
            b'}' | b']' => document.close(),
            b'"' if rest.trim_start().starts_with(':') => {
                key = &token[1..length - 1];
                continue;
            }
            b'"' => document.push(key, token, Kind::Escaped)?,
            b'[' if flat_end.is_some() => {
                document.push(key, &token[1..length - 1], Kind::FlatArray)?
            }
            b'{' | b'[' => document.push(key, token, Kind::Container)?,
            _ => document.push(key, token, Kind::Plain)?,
        }
        key = "";
    }
}

/// The bytes of the string that opens `text`, with both quotes.
fn string_length(text: &str) -> usize {
    let mut escaped = true;
    let closes = |byte| {
        let closes = !escaped && byte == b'"';
        escaped = !escaped && byte == b'\\';
        closes
    };
    text.bytes().position(closes).map_or(text.len(), |at| at + 1)
}

/// Half a surrogate pair, which is valid JSON but no text, stays as it was written.
pub(super) fn unescape(quoted: &str) -> Cow<'_, str> {
    let inside = &quoted[1..quoted.len() - 1];
    if !inside.contains('\\') {
        return inside.into();
    }
    serde_json::from_str(quoted).map_or(inside.into(), Cow::Owned)
}
