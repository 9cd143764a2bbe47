//! Parses XML and JSON into the same kind of tree, in which every node knows its line. Tiled uses
//! the same names in both formats, so one reader serves both.

mod json;
mod xml;

use std::borrow::Cow;
use std::fmt::Display;
use std::path::Path;

use crate::Error;
use crate::limits::{MAX_DEPTH, MAX_VALUES};

/// Coordinates beyond this are mistakes, and refusing them keeps all later arithmetic finite.
const LARGEST_NUMBER: f32 = 1e9;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// An XML element, or a JSON object or array.
    Container,
    /// An XML attribute or text, or a JSON string with its quotes.
    Escaped,
    /// Text without escapes: a JSON number, boolean or null, or XML CDATA.
    Plain,
    /// The inside of a JSON array without strings or nesting, left unsplit because it may be huge.
    FlatArray,
}

/// Both strings are slices of the file, which is how a node finds its line.
struct Entry<'a> {
    key: &'a str,
    value: &'a str,
    kind: Kind,
    /// The index after its last descendant.
    end: u32,
}

/// A parsed file: its nodes in document order.
pub(crate) struct Document<'a> {
    path: &'a Path,
    text: &'a str,
    is_xml: bool,
    entries: Vec<Entry<'a>>,
    /// While parsing, the containers that are not yet closed.
    open: Vec<usize>,
}

impl<'a> Document<'a> {
    /// Whether the text starts like XML or JSON, and not like a row of a text map.
    pub fn recognizes(text: &str) -> bool {
        let text = text.trim_start();
        ["<?xml", "<map", "<!--"].iter().any(|opening| text.starts_with(opening))
            || text.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'))
    }

    pub fn parse(path: &'a Path, text: &'a str) -> Result<Self, Error> {
        let is_xml = text.trim_start().starts_with('<');
        let mut document = Self { path, text, is_xml, entries: Vec::new(), open: Vec::new() };
        if is_xml { xml::parse(&mut document) } else { json::parse(&mut document) }?;
        if document.entries.is_empty() {
            return Err(Error::new(path, "the file holds no element"));
        }
        Ok(document)
    }

    pub fn root(&self) -> Node<'_> {
        Node { document: self, at: 0 }
    }

    fn push(&mut self, key: &'a str, value: &'a str, kind: Kind) -> Result<(), Error> {
        if self.entries.len() == MAX_VALUES {
            let message = format!("the file is past the limit of {MAX_VALUES} values");
            return Err(self.error(self.offset(value), message));
        }
        if kind == Kind::Container {
            if self.open.len() == MAX_DEPTH {
                let message = format!("the file nests deeper than the limit of {MAX_DEPTH}");
                return Err(self.error(self.offset(value), message));
            }
            self.open.push(self.entries.len());
        }
        self.entries.push(Entry { key, value, kind, end: self.entries.len() as u32 + 1 });
        Ok(())
    }

    fn close(&mut self) {
        if let Some(at) = self.open.pop() {
            self.entries[at].end = self.entries.len() as u32;
        }
    }

    fn offset(&self, slice: &str) -> usize {
        slice.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr())
    }

    fn error(&self, offset: usize, message: impl Display) -> Error {
        let line = self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
        Error::at(self.path, line, message)
    }
}

/// An element, attribute or text of XML, or a value of JSON.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    document: &'a Document<'a>,
    at: usize,
}

impl<'a> Node<'a> {
    fn entry(self) -> &'a Entry<'a> {
        &self.document.entries[self.at]
    }

    pub fn path(self) -> &'a Path {
        self.document.path
    }

    pub fn is_xml(self) -> bool {
        self.document.is_xml
    }

    pub fn error(self, message: impl Display) -> Error {
        self.document.error(self.document.offset(self.entry().value), message)
    }

    /// Its tag, or its name as an attribute or member; empty for text and items of an array.
    pub fn key(self) -> &'a str {
        self.entry().key
    }

    pub fn is_container(self) -> bool {
        self.entry().kind == Kind::Container
    }

    pub fn is_string(self) -> bool {
        self.entry().kind == Kind::Escaped
    }

    /// Whether it is a JSON array of only numbers, booleans and nulls, whose [`Node::value`] is
    /// those values separated by commas.
    pub fn is_flat_array(self) -> bool {
        self.entry().kind == Kind::FlatArray
    }

    /// Its direct children, except JSON nulls.
    pub fn children(self) -> impl Iterator<Item = Self> {
        let mut next = self.at + 1;
        std::iter::from_fn(move || {
            let child = (next < self.entry().end as usize).then_some(Self { at: next, ..self })?;
            next = child.entry().end as usize;
            Some(child)
        })
        .filter(|child| (child.entry().kind, child.entry().value) != (Kind::Plain, "null"))
    }

    pub fn get(self, key: &str) -> Option<Self> {
        self.children().find(|child| child.key() == key)
    }

    /// The children of the child `key`, if there is one.
    pub fn items(self, key: &str) -> impl Iterator<Item = Self> + use<'a> {
        self.get(key).into_iter().flat_map(Self::children)
    }

    /// The XML elements with this tag, or the items of the JSON array named by its plural.
    pub fn each(self, tag: &'static str) -> impl Iterator<Item = Self> {
        let is_xml = self.is_xml();
        let list = match is_xml {
            true => Some(self),
            false => self.children().find(|child| child.key().strip_suffix('s') == Some(tag)),
        };
        let children = list.into_iter().flat_map(Self::children);
        children.filter(move |child| child.is_container() && (!is_xml || child.key() == tag))
    }

    /// Its text, unescaped. For an XML element, this is the text directly inside it.
    pub fn value(self) -> Cow<'a, str> {
        let raw = self.entry().value;
        match self.entry().kind {
            Kind::Escaped if self.is_xml() => xml::unescape(raw),
            Kind::Escaped => json::unescape(raw),
            Kind::Plain | Kind::FlatArray => raw.into(),
            Kind::Container if self.is_xml() => {
                let pieces = self.children().filter(|child| child.key().is_empty());
                Cow::Owned(pieces.map(Self::value).collect())
            }
            Kind::Container => "".into(),
        }
    }

    /// The text of the child `key`; empty without one.
    pub fn text(self, key: &str) -> Cow<'a, str> {
        self.get(key).map(Self::value).unwrap_or_default()
    }

    /// Whether the child `key` is `true` or `1`.
    pub fn flag(self, key: &str) -> bool {
        matches!(self.text(key).trim(), "true" | "1")
    }

    /// The child `key` as a coordinate or length, if it is there.
    pub fn number(self, key: &str) -> Result<Option<f32>, Error> {
        self.get(key).map(|child| child.coordinate(&child.value())).transpose()
    }

    /// A part of this node's text as a coordinate or length.
    pub fn coordinate(self, text: &str) -> Result<f32, Error> {
        let number = text.trim().parse().ok().filter(|n: &f32| n.abs() <= LARGEST_NUMBER);
        number.ok_or_else(|| {
            let hint = if text.contains(',') { " with a decimal point," } else { "" };
            let key = self.key();
            self.error(format!("`{key}` must be a number{hint} within a billion, not `{text}`"))
        })
    }

    /// The child `key` as a whole number from 0, if it is there.
    pub fn uint(self, key: &str) -> Result<Option<u32>, Error> {
        self.get(key).map(|child| child.parse_uint(&child.value())).transpose()
    }

    /// A part of this node's text as a whole number from 0, which may be written as `3.0`.
    pub fn parse_uint(self, text: &str) -> Result<u32, Error> {
        let text = text.trim();
        text.strip_suffix(".0").unwrap_or(text).parse().map_err(|_| {
            let (key, most) = (self.key(), u32::MAX);
            self.error(format!("`{key}` takes whole numbers from 0 to {most}, not `{text}`"))
        })
    }

    /// The child `key` as a size, which must be there and be above 0.
    pub fn size(self, key: &str) -> Result<u32, Error> {
        let size = self.uint(key)?.filter(|&size| size > 0);
        size.ok_or_else(|| self.error(format!("`{key}` must be given here, and be above 0")))
    }

    /// Exactly `count` whole numbers, separated by commas in this node's text.
    pub fn cells(self, count: usize) -> Result<Vec<u32>, Error> {
        let text = self.value();
        let text = text.trim();
        let fields = text.strip_suffix(',').unwrap_or(text).split(',');
        let found = if text.is_empty() { 0 } else { fields.clone().count() };
        if found != count {
            return Err(self.wrong_count(found, count));
        }
        fields.take(count).map(|field| self.parse_uint(field)).collect()
    }

    pub fn wrong_count(self, found: usize, count: usize) -> Error {
        self.error(format!("the layer has {found} cells here, but its size calls for {count}"))
    }
}
