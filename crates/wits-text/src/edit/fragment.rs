//! A value on its way into a file: its text, moved to the left margin, and its comments.

use super::draft::{Draft, dedented, indented};
use super::spell::{self, Syntax};
use super::tree::{Item, Style};
use crate::Value;

#[derive(Clone, Debug, Default)]
pub(super) struct Fragment {
    pub value: Value,
    /// The comments on the lines before it.
    pub above: Vec<String>,
    /// Its anchor and its tag.
    pub properties: String,
    pub text: String,
    /// The comments within `text`.
    pub inner: Vec<String>,
    /// What follows its last line: spaces and a comment, and comments that hang under it.
    pub after: String,
    /// Whether `text` is a map or a list with no brackets.
    pub is_block: bool,
    /// Whether `text` can stand as it is within brackets.
    pub fits_flow: bool,
    /// Whether this is a map's entry, whose braces are those of the map that it joins.
    pub is_entry: bool,
}

impl Fragment {
    /// A value that no file has spelled yet.
    pub fn new(value: Value, is_inline: bool) -> Self {
        let is_block = !is_inline && value.count() > 0;
        let text = if is_block {
            spell::block(&value, spell::is_short)
        } else {
            spell::inline(&value, Syntax::Block)
        };
        Self { value, text, is_block, ..Self::default() }
    }

    /// The value of an item, with the comments that lie inside it.
    pub fn value_of(draft: &Draft, item: &Item, value: &Value) -> Self {
        let (range, is_block) =
            (item.value.clone(), matches!(item.style, Style::Block | Style::Pair));
        let margin = match item.style {
            Style::Block => draft.column(range.start),
            Style::Flow if item.is_in_flow => draft.indent(item.start),
            // Later lines keep their place against the key or the dash.
            _ if item.key.is_some() => draft.column(item.start),
            _ => draft.column(range.start),
        };
        let text = dedented(&draft.text[range.clone()], margin);
        let bottom = draft.bottom(item).filter(|_| item.style == Style::Block);
        Self {
            value: value.clone(),
            above: draft.comments(item.mark.unwrap_or(range.start)..range.start),
            properties: item.properties.clone().map_or("", |range| &draft.text[range]).into(),
            inner: draft.comments(range.clone()),
            after: bottom
                .map_or(String::new(), |end| dedented(&draft.text[range.end..end], margin)),
            fits_flow: !is_block
                && !text.is_empty()
                && (item.is_in_flow || text.starts_with(['[', '{', '"', '\''])),
            text,
            is_block,
            is_entry: false,
        }
    }

    /// The same, with the comments above and beside the item too.
    pub fn commented(draft: &Draft, item: &Item, value: &Value) -> Self {
        let mut fragment = Self::value_of(draft, item, value);
        fragment
            .above
            .splice(..0, draft.comments(draft.top(item).unwrap_or(item.start)..item.start));
        if item.style != Style::Block {
            fragment.after = after(draft, item);
        }
        fragment
    }

    /// A map's entry as it is written, with its comments. `value` is a map of that one entry.
    pub fn entry_of(draft: &Draft, item: &Item, value: Value) -> Self {
        let range = item.start..item.value.end;
        let margin =
            if item.is_in_flow { draft.indent(item.start) } else { draft.column(item.start) };
        Self {
            value,
            above: draft.comments(draft.top(item).unwrap_or(item.start)..item.start),
            text: dedented(&draft.text[range.clone()], margin),
            inner: draft.comments(range),
            after: after(draft, item),
            is_block: true,
            fits_flow: item.is_in_flow,
            is_entry: true,
            ..Self::default()
        }
    }

    /// This as the value of a new entry. `key` is spelled already.
    pub fn under(self, name: &str, key: &str, syntax: Syntax) -> Self {
        let inner = self.fitted(syntax);
        let (text, after) = match inner.is_block {
            true => (
                indented(&format!("{key}:{}\n{}", spaced(&inner.properties), inner.text), 2),
                indented(&inner.after, 2),
            ),
            false => (format!("{key}:{}", spaced(&inner.inline())), inner.after),
        };
        let (value, properties) = (Value::entry(name, inner.value), String::new());
        let fits_flow = syntax != Syntax::Block;
        Self { value, properties, text, after, is_block: true, fits_flow, is_entry: true, ..inner }
    }

    /// Spelled again if it cannot stand in this syntax as it is. JSON has no comments.
    pub fn fitted(self, syntax: Syntax) -> Self {
        let json = if self.is_entry { format!("{{{}}}", self.text) } else { self.text.clone() };
        match syntax {
            Syntax::Block => self,
            Syntax::Flow if self.fits_flow => self,
            Syntax::Flow => self.respelled(syntax),
            Syntax::Json => {
                let is_json = serde_json::from_str::<serde::de::IgnoredAny>(&json).is_ok();
                let Self { value, text, is_entry, .. } =
                    if is_json { self } else { self.respelled(syntax) };
                Self { value, text, is_entry, fits_flow: true, ..Self::default() }
            }
        }
    }

    /// Spelled from its value. The comments that were within it go above it.
    pub fn respelled(mut self, syntax: Syntax) -> Self {
        self.is_block = self.is_entry || syntax == Syntax::Block && self.value.count() > 0;
        self.text = match syntax {
            Syntax::Block => spell::block(&self.value, spell::is_short),
            Syntax::Flow => spell::inline(&self.value, syntax),
            Syntax::Json => spell::json(&self.value),
        };
        if self.is_entry && syntax != Syntax::Block {
            self.text = dedented(self.text[1..self.text.len() - 1].trim(), 2);
        }
        self.fits_flow = syntax != Syntax::Block;
        self.above.append(&mut self.inner);
        self
    }

    /// Moves the comments after it to above it, for a place where code follows on its line.
    pub fn hoist(&mut self) {
        let after = std::mem::take(&mut self.after);
        self.above.extend(after.lines().map(str::trim).filter(|it| !it.is_empty()).map(Into::into));
    }

    /// Its anchor and its text.
    pub fn inline(&self) -> String {
        let gap = if self.is_block && !self.is_entry { "\n" } else { " " };
        let parts = [&*self.properties, &self.text];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(gap)
    }

    /// The comments above it, each with its line end.
    pub fn heading(&self) -> String {
        self.above.iter().map(|comment| format!("{comment}\n")).collect()
    }

    /// As a file of its own.
    pub fn whole(&self) -> String {
        self.heading() + &self.inline() + &self.after
    }
}

fn after(draft: &Draft, item: &Item) -> String {
    let text = draft.bottom(item).map_or("", |end| &draft.text[item.end_with_comma()..end]);
    dedented(text, draft.column(item.start))
}

/// With a space before it, unless it is empty.
pub(super) fn spaced(text: &str) -> String {
    if text.is_empty() { text.into() } else { format!(" {text}") }
}
