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
            let start = key.unwrap_or(part).range().start;
            if start < floor {
                continue;
            }
            let children = self.under(part, inner, start, false);
            let declared =
                |word: &Spec| word.text().and_then(|_| self.declared.get(&word.offset())).cloned();
            let short = |it: &Spec| it.word().chars().take(60).collect::<String>();
            let titled = match key.unwrap_or(part) {
                word if is_top || declared(word).is_some() => Some((
                    word,
                    declared(word).unwrap_or("section".into()),
                    key.map_or(String::new(), |_| short(part)),
                )),
                _ if inner.holds_node(part) => {
                    let (kind, name) = (kind_of(part), part["name"].text().map(|_| &part["name"]));
                    let detail =
                        name.map_or_else(|| short(&part[kind.word()]), |_| kind.word().into());
                    Some((name.unwrap_or(kind), "node".into(), detail))
                }
                _ => {
                    declared(&part["name"]).map(|what| (&part["name"], what, short(&part["brain"])))
                }
            };
            let range = start..end(part).max(key.map_or(start, |key| key.range().end));
            floor = start;
            match titled
                .filter(|(word, ..)| !word.word().trim().is_empty() && word.range().start >= start)
            {
                Some((word, what, detail)) => {
                    let children = children
                        .into_iter()
                        .filter(|it| it.word != word.range() && (it.what != "brain"));
                    let (name, children) = (word.word().into(), children.collect());
                    headings.push(Heading {
                        name,
                        what,
                        detail,
                        word: word.range(),
                        range,
                        children,
                    });
                }
                None => headings.extend(children),
            }
        }
        headings
    }
}

/// Where the last word within a part ends.
fn end(spec: &Spec) -> usize {
    let ends = parts(spec).flat_map(|(_, key, part)| key.into_iter().chain([part])).map(end);
    ends.max().unwrap_or(if spec.text().is_some() { spec.range().end } else { 0 })
}
