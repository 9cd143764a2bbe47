//! Indexes XML text. A document type is skipped and its entities are never expanded.

use std::borrow::Cow;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::{Document, Kind};
use crate::Error;

pub(super) fn parse(document: &mut Document) -> Result<(), Error> {
    let text = document.text;
    let mut reader = Reader::from_str(text);
    loop {
        let start = reader.buffer_position() as usize;
        let event = reader
            .read_event()
            .map_err(|error| document.error(reader.error_position() as usize, invalid(error)))?;
        let source = text.get(start..reader.buffer_position() as usize).unwrap_or_default();
        match event {
            Event::Start(tag) => open(document, &tag)?,
            Event::Empty(tag) => {
                open(document, &tag)?;
                document.close();
            }
            Event::End(_) => document.close(),
            Event::Eof => break,
            _ if document.open.is_empty() || source.trim().is_empty() => {}
            Event::Text(_) | Event::GeneralRef(_) => document.push("", source, Kind::Escaped)?,
            Event::CData(data) => document.push("", original(document, &data), Kind::Plain)?,
            _ => {}
        }
    }
    match document.open.last().map(|&at| document.entries[at].key) {
        Some(tag) => {
            Err(document.error(document.offset(tag), invalid(format!("`<{tag}>` is never closed"))))
        }
        None => Ok(()),
    }
}

fn open(document: &mut Document, tag: &BytesStart) -> Result<(), Error> {
    let name = original(document, tag.name().as_ref());
    document.push(name, name, Kind::Container)?;
    // The check for repeated attributes can take quadratic time; the first of a name counts.
    for attribute in tag.attributes().with_checks(false) {
        let attribute =
            attribute.map_err(|error| document.error(document.offset(name), invalid(error)))?;
        let key = original(document, attribute.key.as_ref());
        document.push(key, original(document, &attribute.value), Kind::Escaped)?;
    }
    Ok(())
}

/// The reader's slices point into the file, but are typed to live only as long as their event.
fn original<'a>(document: &Document<'a>, slice: &str) -> &'a str {
    let rest = document.text.get(document.offset(slice)..);
    rest.and_then(|rest| rest.get(..slice.len())).unwrap_or_default()
}

fn invalid(cause: impl std::fmt::Display) -> String {
    format!("this is not valid XML: {cause}")
}

/// A bare `&` or an unknown entity stays as it was written.
pub(super) fn unescape(raw: &str) -> Cow<'_, str> {
    quick_xml::escape::unescape(raw).unwrap_or(raw.into())
}
