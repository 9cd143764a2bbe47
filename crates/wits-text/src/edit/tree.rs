//! Where each item, comma, anchor and comment of a file lies, from `yaml-edit`'s lossless tree.

use std::ops::Range;

use yaml_edit::{AsYaml, SyntaxKind as Kind, YamlFile};

type Syntax = rowan::SyntaxNode<yaml_edit::Lang>;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Style {
    #[default]
    Empty,
    Scalar,
    Block,
    Flow,
    /// A map of one entry with no braces, as in `[ wait: 1 ]`.
    Pair,
}

/// An entry of a map, an item of a list, or the whole file.
#[derive(Clone, Debug, Default)]
pub(super) struct Item {
    /// Of its dash, its key or its value.
    pub start: usize,
    pub key: Option<Range<usize>>,
    /// Just after its dash or its colon.
    pub mark: Option<usize>,
    /// Its value's anchor and tag.
    pub properties: Option<Range<usize>>,
    pub value: Range<usize>,
    pub style: Style,
    pub comma: Option<usize>,
    /// Whether it lies within `[ ]` or `{ }`.
    pub is_in_flow: bool,
    pub items: Vec<Item>,
}

impl Item {
    /// Where its value starts, with the anchor.
    pub fn value_start(&self) -> usize {
        self.properties.as_ref().map_or(self.value.start, |range| range.start)
    }

    /// Where all that comes before its value ends.
    pub fn head_end(&self) -> usize {
        let properties = self.properties.as_ref().map(|range| range.end);
        let key = self.key.as_ref().map(|key| key.end);
        properties.or(self.mark).or(key).unwrap_or(self.start)
    }

    pub fn end_with_comma(&self) -> usize {
        self.comma.map_or(self.value.end, |comma| comma + 1)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tree {
    pub root: Item,
    /// Each list is in the order of the file.
    pub comments: Vec<Range<usize>>,
    pub anchors: Vec<Range<usize>>,
    /// Aliases and merge keys.
    pub references: Vec<Range<usize>>,
}

impl Tree {
    pub fn parse(text: &str) -> Self {
        let mut tree = Self::default();
        let end = text.len();
        tree.root = Item { start: end, value: end..end, ..Item::default() };
        let document = YamlFile::parse(text).tree().document();
        let Some(document) = document.as_ref().and_then(|it| it.as_node()) else { return tree };
        let file = document.ancestors().last().unwrap_or_else(|| document.clone());
        for token in file.descendants_with_tokens().filter_map(|it| it.into_token()) {
            match token.kind() {
                Kind::COMMENT => tree.comments.push(token.text_range().into()),
                Kind::ANCHOR => tree.anchors.push(token.text_range().into()),
                Kind::REFERENCE | Kind::MERGE_KEY => {
                    tree.references.push(token.text_range().into())
                }
                _ => {}
            }
        }
        let root = item(document, text, false);
        if root.style != Style::Empty {
            tree.root = Item { start: root.value_start(), ..root };
        }
        tree
    }

    pub fn at(&self, indexes: &[usize]) -> Option<&Item> {
        indexes.iter().try_fold(&self.root, |item, index| item.items.get(*index))
    }
}

fn item(syntax: &Syntax, text: &str, is_in_flow: bool) -> Item {
    let mut item = Item { start: usize::MAX, is_in_flow, ..Item::default() };
    read(syntax, text, &mut item);
    if item.start == usize::MAX {
        item.start = syntax.text_range().start().into();
    }
    if item.style == Style::Empty {
        item.value = item.head_end()..item.head_end();
    }
    item
}

fn read(syntax: &Syntax, text: &str, into: &mut Item) {
    for part in syntax.children_with_tokens() {
        let Range { start, end } = Range::<usize>::from(part.text_range());
        let range = start..start + text[start..end].trim_end_matches([' ', '\t', '\n']).len();
        match (part.kind(), part.as_node()) {
            (Kind::VALUE | Kind::TAGGED_NODE, Some(inner)) => {
                read(inner, text, into);
                continue;
            }
            (Kind::KEY, Some(key)) => into.key = Some(item(key, text, true).value),
            (Kind::DASH | Kind::COLON, _) => into.mark = Some(end),
            (Kind::COMMA, _) => into.comma = Some(start),
            (Kind::ANCHOR | Kind::TAG, _) => {
                into.properties = Some(into.properties.as_ref().map_or(start, |it| it.start)..end);
            }
            (Kind::SCALAR | Kind::ALIAS, _) if !range.is_empty() => {
                (into.value, into.style) = (range, Style::Scalar);
            }
            (Kind::MAPPING | Kind::SEQUENCE, Some(inner)) => collection(inner, text, into),
            (Kind::QUESTION, _) => {}
            _ => continue,
        }
        into.start = into.start.min(start);
    }
}

fn collection(syntax: &Syntax, text: &str, into: &mut Item) {
    let bracket = |kinds: [Kind; 2]| {
        let found = syntax.children_with_tokens().find(|part| kinds.contains(&part.kind()));
        found.map(|part| Range::<usize>::from(part.text_range()))
    };
    let open = bracket([Kind::LEFT_BRACE, Kind::LEFT_BRACKET]);
    let is_flow = open.is_some() || into.is_in_flow;
    into.items = syntax.children().map(|entry| item(&entry, text, is_flow)).collect();
    let ends = into.items.first().zip(into.items.last());
    (into.value, into.style) = match (open, ends) {
        (Some(open), _) => {
            let close = bracket([Kind::RIGHT_BRACE, Kind::RIGHT_BRACKET]);
            (open.start..close.map_or(open.end, |close| close.end), Style::Flow)
        }
        (None, Some((first, last))) => {
            (first.start..last.value.end, if is_flow { Style::Pair } else { Style::Block })
        }
        (None, None) => return,
    };
}
