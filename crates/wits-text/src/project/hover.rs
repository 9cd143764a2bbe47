//! Says what a word is: its type, its declaration, or its line in the reference.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use wits::Registry;
use wits::format::Meaning;
use wits::node::{Shape, Spec};

use super::{FileKind, Project, Reader};
use crate::names::{Index, is_letter};
use crate::shapes::{Slot, alternatives, parts};
use crate::{Location, Step};

/// Of a declaration that is quoted.
const MOST_LINES: usize = 8;

/// The key or the text that `is_it` picks, with the path to it and whether it is a key.
pub(super) fn find<'a>(
    spec: &'a Spec,
    is_it: &impl Fn(&Spec) -> bool,
) -> Option<(Vec<Step>, &'a Spec, bool)> {
    if spec.text().is_some() {
        return is_it(spec).then(|| (Vec::new(), spec, false));
    }
    parts(spec).find_map(|(step, key, part)| {
        let in_key = key.filter(|key| is_it(key)).map(|key| (Vec::new(), key, true));
        let (mut path, word, is_key) = in_key.or_else(|| find(part, is_it))?;
        path.insert(0, step);
        Some((path, word, is_key))
    })
}

impl Project {
    /// The word at an offset, and what it is in Markdown.
    pub fn hover(&self, path: &Path, offset: usize) -> Option<(Range<usize>, String)> {
        let reader = Reader::new(self);
        let index = Index::of(&reader.root_of(path)?, &reader, "");
        let (source, registry) = (reader.source(path), reader.registry(path));
        if let Some(found) = name(&index, &reader, path, offset) {
            return Some(found);
        }
        let is_there = |it: &Spec| (it.range().start..=it.range().end).contains(&offset);
        let (steps, word, is_key) = find(&source.spec, &is_there)?;
        let shape = reader.kind(path).unwrap_or(FileKind::Library).shape();
        let slot = Slot::of(&shape).at(&source.spec, &steps, &registry)?;
        if !is_key && slot.holds_node(word) {
            let (about, shape) = registry.node_kind(word.word())?;
            return Some((word.range(), describe(word.word(), about, shape)));
        } else if is_key && !slot.about.is_empty() {
            return Some((word.range(), describe(word.word(), slot.about, slot.shape)));
        }
        let range = word_at(&source.text, offset);
        let text = &source.text[range.clone()];
        let is_here =
            |at: Option<Location>| at.is_some_and(|at| at.range == range && at.file == path);
        let mut found = index.resolutions.iter().filter(|it| it.meaning != Meaning::Expression);
        let found = found.find(|it| is_here(Location::of_word(&it.word)));
        let is_call = source.text[range.end..].trim_start().starts_with('(');
        let forms = functions(&registry, text);
        let said = match found.and_then(|it| it.ty) {
            _ if !forms.is_empty()
                && (is_call || found.is_some())
                && !source.text[..range.start].ends_with('.') =>
            {
                forms
            }
            Some(ty) => format!("`{text}`: {}", ty.word()),
            None => slot.field.map(|field| describe(field.key(), field.about(), field.shape()))?,
        };
        (!range.is_empty()).then_some((range, said))
    }
}

/// The letters on both sides of an offset.
pub(super) fn word_at(text: &str, offset: usize) -> Range<usize> {
    let (before, after) = text.split_at(text.floor_char_boundary(offset));
    before.trim_end_matches(is_letter).len()..text.len() - after.trim_start_matches(is_letter).len()
}

/// Each form of a function, with what it gives.
pub(super) fn functions(registry: &Registry, name: &str) -> String {
    let forms = registry.functions().filter(|it| it.name == name);
    forms.map(|it| format!("`{}`\n\n{}", it.usage, it.about)).collect::<Vec<_>>().join("\n\n")
}

/// A node or a key, with the keys under it.
pub(super) fn describe(word: &str, about: &str, shape: &Shape) -> String {
    let fields = alternatives(shape)
        .into_iter()
        .find_map(|it| if let Shape::Fields(it) = it { Some(it) } else { None });
    let Some(fields) = fields else { return format!("`{word}`: {}\n\n{about}", shape.describe()) };
    let rows = fields.iter().map(|field| {
        format!(
            "\n- `{}`{}: {}",
            field.key(),
            if field.is_required() { " (required)" } else { "" },
            field.about()
        )
    });
    format!("`{word}`\n\n{about}\n{}", rows.collect::<String>())
}

fn name(
    index: &Index,
    reader: &Reader,
    path: &Path,
    offset: usize,
) -> Option<(Range<usize>, String)> {
    let here = index.mentions.iter().find(|it| it.at.touches(path, offset))?;
    let all = index.linked(&here.name, &BTreeSet::from([here.at.key()]));
    let declared = all.iter().filter(|it| it.declares.is_some());
    let declared = declared.min_by_key(|it| (it.at != here.at, it.scope != here.scope));
    let kind = &here.scope.kind;
    let what = declared
        .and_then(|it| it.declares.as_deref())
        .unwrap_or(kind.strip_suffix('s').unwrap_or(kind));
    let ty = declared.and_then(|it| it.ty).or_else(|| all.iter().find_map(|it| it.ty));
    let mut said = format!(
        "{what} `{}`{}",
        here.name,
        ty.map_or(String::new(), |ty| format!(": {}", ty.word()))
    );
    if let Some(declared) = declared {
        said += &format!(
            "\n\n```yaml\n{}\n```",
            excerpt(&reader.source(&declared.at.file).text, declared.at.range.start)
        );
        if declared.at.file != path {
            said +=
                &format!("\n\nIn {}.", declared.at.file.file_name().unwrap_or_default().display());
        }
    }
    Some((here.at.range.clone(), said))
}

/// The line at an offset, with the comments above it and the lines that are indented under it.
fn excerpt(text: &str, offset: usize) -> String {
    let start = text[..offset].rfind('\n').map_or(0, |at| at + 1);
    let indent = |line: &str| line.len() - line.trim_start_matches(' ').len();
    let mut lines = text[start..].lines();
    let first = lines.next().unwrap_or_default();
    let is_comment = |line: &&str| line.trim_start().starts_with('#');
    let mut all: Vec<_> =
        text[..start].lines().rev().take_while(is_comment).take(MOST_LINES).collect();
    all.reverse();
    all.push(first);
    all.extend(lines.take_while(|line| indent(line) > indent(first)).take(MOST_LINES));
    let short =
        |line: &&str| line[indent(first).min(indent(line))..].chars().take(200).collect::<String>();
    all.iter().map(short).collect::<Vec<_>>().join("\n")
}
