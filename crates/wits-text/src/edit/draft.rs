//! One version of a file's text: its lines, whose comment is whose, and how to splice it.

use std::ops::Range;

use wits::FileError;
use wits::format::parse_yaml;
use wits::node::Spec;

use super::tree::{Item, Tree};
use crate::Value;

/// Marks the text that stands in for an alias. It is a character for private use.
const ALIAS: char = '\u{e000}';

/// New text for some bytes.
pub(super) type Splice = (Range<usize>, String);

#[derive(Clone, Debug, Default)]
pub(super) struct Draft {
    /// As the file has it.
    pub raw: String,
    /// With no byte order mark, and `\n` for each line end. All offsets are into this.
    pub text: String,
    pub tree: Tree,
    pub is_json: bool,
}

/// A file's text as Wits reads it: with no byte order mark, and `\n` for each line end.
pub fn clean(raw: &str) -> String {
    raw.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

/// `raw` with splices that are placed in its [`clean`] text. New lines end as the one before does.
pub(super) fn spliced(raw: &str, mut splices: Vec<Splice>) -> String {
    splices.sort_by_key(|(range, _)| (range.start, range.end));
    let (mut at, mut offset) = (raw.len() - raw.trim_start_matches('\u{feff}').len(), 0);
    let mut advance = |to: usize| {
        while offset < to && at < raw.len() {
            at += if raw.as_bytes()[at..].starts_with(b"\r\n") { 2 } else { 1 };
            offset += 1;
        }
        at
    };
    let (mut result, mut copied) = (String::with_capacity(raw.len()), 0);
    for (range, text) in splices {
        let start = advance(range.start);
        let before = raw[..start].rfind(['\r', '\n']);
        let line_end = match before.or_else(|| raw.find(['\r', '\n'])) {
            Some(at) if raw[at..].starts_with("\r\n") || raw[..=at].ends_with("\r\n") => "\r\n",
            Some(at) => &raw[at..=at],
            None => "\n",
        };
        result += &raw[copied..start];
        result += &text.replace('\n', line_end);
        copied = advance(range.end);
    }
    result + &raw[copied..]
}

impl Draft {
    pub fn new(raw: String) -> Self {
        let text = clean(&raw);
        let is_json = serde_json::from_str::<serde::de::IgnoredAny>(&text).is_ok();
        Self { tree: Tree::parse(&text), raw, text, is_json }
    }

    pub fn with(&self, splices: Vec<Splice>) -> Self {
        Self { is_json: self.is_json, ..Self::new(spliced(&self.raw, splices)) }
    }

    /// Its `spec`, but with aliases and merge keys left as they are written.
    pub fn written(&self, spec: &Spec) -> Result<Value, FileError> {
        if self.tree.references.is_empty() {
            return Ok(spec.into());
        }
        let inert = self.tree.references.iter().map(|range| {
            let word = self.text[range.clone()].replacen('*', &ALIAS.to_string(), 1);
            (range.clone(), serde_json::Value::from(word).to_string())
        });
        let name = spec.source().map_or("", |(name, _)| name);
        let written = parse_yaml(name, &spliced(&self.text, inert.collect()))?;
        let word =
            |it: &str| it.strip_prefix(ALIAS).map_or(it.into(), |it| Value::Alias(it.into()));
        Ok(Value::from_spec(&written, word))
    }

    /// Whether an alias has no anchor before it.
    pub fn has_loose_alias(&self) -> bool {
        let name = |range: &Range<usize>| &self.text[range.start + 1..range.end];
        let mut aliases =
            self.tree.references.iter().filter(|it| self.text[it.start..].starts_with('*'));
        aliases.any(|alias| {
            !self.tree.anchors.iter().any(|it| it.start < alias.start && name(it) == name(alias))
        })
    }

    pub fn line_start(&self, at: usize) -> usize {
        self.text[..at].rfind('\n').map_or(0, |end| end + 1)
    }

    pub fn line_end(&self, at: usize) -> usize {
        self.text[at..].find('\n').map_or(self.text.len(), |length| at + length)
    }

    pub fn column(&self, at: usize) -> usize {
        at - self.line_start(at)
    }

    /// The first byte from `at` on that is no space.
    pub fn after_spaces(&self, at: usize) -> usize {
        self.text.len() - self.text[at..].trim_start_matches([' ', '\t']).len()
    }

    /// Of the line that holds `at`.
    pub fn indent(&self, at: usize) -> usize {
        self.column(self.after_spaces(self.line_start(at)))
    }

    pub fn starts_line(&self, at: usize) -> bool {
        self.after_spaces(self.line_start(at)) >= at
    }

    fn is_comment(&self, at: usize) -> bool {
        self.tree.comments.binary_search_by_key(&at, |comment| comment.start).is_ok()
    }

    pub fn comments(&self, within: Range<usize>) -> Vec<String> {
        let all = self.tree.comments.iter().filter(|it| within.contains(&it.start));
        all.map(|range| self.text[range.clone()].into()).collect()
    }

    /// The start of an item's first line, or of the comments right above it. A comment that is
    /// indented further belongs to what came before, and one at the top to the whole file.
    pub fn top(&self, item: &Item) -> Option<usize> {
        let (column, mut top) = (self.column(item.start), self.line_start(item.start));
        while top > 0 && item.start > self.tree.root.value.start {
            let first = self.after_spaces(self.line_start(top - 1));
            if !self.is_comment(first) || self.column(first) > column {
                break;
            }
            top = self.line_start(first);
        }
        self.starts_line(item.start).then_some(top)
    }

    /// The end of an item's last line, or of the comments that hang under it, if no code follows.
    pub fn bottom(&self, item: &Item) -> Option<usize> {
        let next = self.after_spaces(item.end_with_comma());
        let mut bottom = self.line_end(next);
        let ends_line = next == bottom || self.is_comment(next);
        while bottom < self.text.len() {
            let first = self.after_spaces(bottom + 1);
            if !self.is_comment(first) || self.column(first) <= self.column(item.start) {
                break;
            }
            bottom = self.line_end(first);
        }
        ends_line.then_some(bottom)
    }

    /// The lines that an item has to itself, with its comments and without the last line end.
    pub fn lines(&self, item: &Item) -> Option<Range<usize>> {
        Some(self.top(item)?..self.bottom(item)?)
    }

    /// Deletes whole lines, with one line end.
    pub fn without_lines(&self, lines: Range<usize>) -> Splice {
        let is_last = lines.end == self.text.len();
        let range = if is_last {
            lines.start.saturating_sub(1)..lines.end
        } else {
            lines.start..lines.end + 1
        };
        (range, String::new())
    }
}

/// Moves every line but the first to the right. Empty lines stay empty.
pub(super) fn indented(text: &str, by: usize) -> String {
    each_later_line(text, |line| if line.is_empty() { line.into() } else { " ".repeat(by) + line })
}

/// Moves every line but the first to the left, as far as it can go.
pub(super) fn dedented(text: &str, by: usize) -> String {
    each_later_line(text, |line| {
        line[by.min(line.len() - line.trim_start_matches(' ').len())..].into()
    })
}

fn each_later_line(text: &str, change: impl Fn(&str) -> String) -> String {
    let mut lines = text.split('\n');
    let first = lines.next().unwrap_or_default().to_string();
    lines.fold(first, |all, line| all + "\n" + &change(line))
}
