//! A file's sections, declarations and nodes, as a tree.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use wits::Registry;
use wits::node::Spec;

use super::{FileKind, Project, Reader};
use crate::names::Index;
use crate::shapes::{Slot, kind_of, parts};

/// One line of an outline.
#[derive(Clone, Debug)]
pub struct Heading {
    /// A key, a declared name, or a node's name or kind.
    pub name: String,
    /// `section`, `node`, or what it declares, such as `memory key` or `state`.
    pub what: String,
    /// A short value, or the kind of a named node.
    pub detail: String,
    /// The word itself.
    pub word: Range<usize>,
    /// The word and all that lies under it.
    pub range: Range<usize>,
    /// The headings within it.
    pub children: Vec<Heading>,
}

impl Project {
    /// The outline of one file.
    pub fn outline(&self, path: &Path) -> Vec<Heading> {
        let reader = Reader::new(self);
        let Some(root) = reader.root_of(path) else { return Vec::new() };
        let mentions =
            Index::of(&root, &reader, "").mentions.into_iter().filter(|it| it.at.file == path);
        let declared = mentions.filter_map(|it| Some((it.at.range.start, it.declares?))).collect();
        let shape = reader.kind(path).unwrap_or(FileKind::Library).shape();
        let outliner = Outliner { declared, registry: &reader.registry(path) };
        outliner.under(&reader.source(path).spec, Slot::of(&shape), 0, true)
    }
}

struct Outliner<'a> {
    /// What the word at each offset declares.
    declared: BTreeMap<usize, String>,
    registry: &'a Registry,
}

impl Outliner<'_> {
    /// What lies before `floor` was copied here by an alias, and has its headings where it is written.
    fn under(&self, spec: &Spec, slot: Slot, floor: usize, is_top: bool) -> Vec<Heading> {
        let (mut headings, mut floor) = (Vec::new(), floor);
        for (step, key, part) in parts(spec) {
            let Some(inner) = slot.inner(spec, &step, self.registry) else { continue };
            let start = start(key.unwrap_or(part));
            if start < floor {
                continue;
            }
            floor = start;
            let declared = |word: &Spec| {
                word.text().and_then(|_| self.declared.get(&word.offset())).map(|it| &**it)
            };
            let short = |it: &Spec| it.word().chars().take(60).collect::<String>();
            let (kind, name) = (kind_of(part), part["name"].text().map(|_| &part["name"]));
            let of_value = match name {
                Some(name) if inner.holds_node(part) => Some((name, "node", short(kind))),
                None if inner.holds_node(part) => Some((kind, "node", short(&part[kind.word()]))),
                Some(name) => declared(name).map(|what| (name, what, short(&part["brain"]))),
                None => {
                    declared(part).filter(|_| key.is_none()).map(|what| (part, what, String::new()))
                }
            };
            let of_key = key.and_then(|key| {
                Some((key, declared(key).or(is_top.then_some("section"))?, short(part)))
            });
            let range = start..end(part).max(key.map_or(start, |key| key.range().end));
            let mut children = self.under(part, inner, start, false);
            for (word, what, detail) in of_value.into_iter().chain(of_key) {
                if !word.word().trim().is_empty() && range.contains(&word.range().start) {
                    let (name, what, range) = (word.word().into(), what.into(), range.clone());
                    children =
                        vec![Heading { name, what, detail, word: word.range(), range, children }];
                }
            }
            headings.extend(children);
        }
        headings
    }
}

/// Where the first word within a part starts.
fn start(spec: &Spec) -> usize {
    parts(spec).next().map_or(spec.range().start, |(_, key, part)| start(key.unwrap_or(part)))
}

/// Where the last word within a part ends.
fn end(spec: &Spec) -> usize {
    let ends = parts(spec).flat_map(|(_, key, part)| key.into_iter().chain([part])).map(end);
    ends.max().unwrap_or(if spec.text().is_some() { spec.range().end } else { 0 })
}
