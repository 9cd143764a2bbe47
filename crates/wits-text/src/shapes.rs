//! Follows a file's parts through its shape and the registry's, and so finds its nodes.

use wits::Registry;
use wits::node::{Field, Shape, Spec};

use crate::Step;

/// The keys that may stand beside a node's kind.
pub(crate) const BESIDE_KIND: [(&str, &Shape, &str); 2] = [
    ("name", &Shape::Text, "A name for this node, shown in paths and pictures."),
    ("disabled", &Shape::Flag, "Leaves this node out. Where a node is required, it fails."),
];

/// What may stand at a place in a file.
#[derive(Clone, Copy, Debug)]
pub struct Slot<'a> {
    /// Its shape, with all its alternatives.
    pub shape: &'a Shape,
    /// The nearest fixed key at or above it, within the same node.
    pub field: Option<&'a Field>,
    /// Its line in the reference, if it is under a fixed key or is a node's settings.
    pub about: &'a str,
}

impl<'a> Slot<'a> {
    /// The top of a file, or a node by itself.
    pub fn of(shape: &'a Shape) -> Self {
        Self { shape, field: None, about: "" }
    }

    /// The slot one step into `spec`, which stands in this one.
    pub fn inner(self, spec: &Spec, step: &Step, registry: &'a Registry) -> Option<Self> {
        let within = |shape| Self { shape, field: self.field, about: "" };
        match (self.shape.fitting(spec), step) {
            (Shape::Any | Shape::Expr, _) => Some(within(self.shape.fitting(spec))),
            (Shape::List(shape), Step::Index(_)) | (Shape::Map(shape), Step::Key(_)) => {
                Some(within(shape))
            }
            (Shape::Fields(fields), Step::Key(key)) => {
                let field = fields.iter().find(|field| field.key() == key)?;
                Some(Self { shape: field.shape(), field: Some(field), about: field.about() })
            }
            (Shape::Node, Step::Key(key)) => {
                let beside = BESIDE_KIND
                    .iter()
                    .find(|it| it.0 == key)
                    .filter(|_| kind_of(spec).word() != key);
                let (about, shape) =
                    beside.map(|it| (it.2, it.1)).or_else(|| registry.node_kind(key))?;
                Some(Self { shape, field: None, about })
            }
            _ => None,
        }
    }

    /// The slot at the end of a path from `spec`. Only the last step may lead to nothing yet.
    pub fn at(self, spec: &Spec, path: &[Step], registry: &'a Registry) -> Option<Self> {
        let Some((step, rest)) = path.split_first() else { return Some(self) };
        let inner = self.inner(spec, step, registry)?;
        if rest.is_empty() { Some(inner) } else { inner.at(step.of(spec)?, rest, registry) }
    }

    /// Whether `spec` is a node when it stands here.
    pub fn holds_node(self, spec: &Spec) -> bool {
        matches!(self.shape.fitting(spec), Shape::Node)
    }

    /// The paths from `spec` to the outermost nodes within it. For a node, these are its children.
    pub fn nodes(self, spec: &Spec, registry: &'a Registry) -> Vec<Vec<Step>> {
        let below = |(step, _, part): (Step, _, &Spec)| {
            let inner = self.inner(spec, &step, registry);
            let paths = match inner {
                Some(inner) if inner.holds_node(part) && !part.is_nothing() => vec![Vec::new()],
                Some(inner) => inner.nodes(part, registry),
                None => Vec::new(),
            };
            paths.into_iter().map(move |path| [vec![step.clone()], path].concat())
        };
        parts(spec).flat_map(below).collect()
    }
}

/// The word that gives a node its kind.
pub fn kind_of(node: &Spec) -> &Spec {
    let keys = || node.entries().iter().map(|(key, _)| key);
    let kind = keys().find(|key| BESIDE_KIND.iter().all(|it| it.0 != key.word()));
    kind.or_else(|| keys().find(|key| key.word() != "name")).unwrap_or(node)
}

/// Each item of a list or entry of a map: the step to it, its key and its value.
pub(crate) fn parts(spec: &Spec) -> impl Iterator<Item = (Step, Option<&Spec>, &Spec)> {
    let items = spec.items().iter().enumerate().map(|(index, item)| (index.into(), None, item));
    items.chain(spec.entries().iter().map(|(key, value)| (key.word().into(), Some(key), value)))
}

/// A shape's alternatives, or the shape itself.
pub fn alternatives(shape: &Shape) -> Vec<&Shape> {
    match shape {
        Shape::Either(shapes) => shapes.iter().flat_map(alternatives).collect(),
        _ => vec![shape],
    }
}
