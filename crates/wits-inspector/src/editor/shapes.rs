//! Small questions about paths, specs and shapes that all views ask.

use std::sync::LazyLock;

use wits::Registry;
use wits::node::{Field, Shape, Spec};
use wits_text::{Step, Value, alternatives, blank};

pub type Place = Vec<Step>;

static MISSING: LazyLock<Spec> = LazyLock::new(Spec::default);

/// A path with one more step.
pub fn under(path: &[Step], step: impl Into<Step>) -> Place {
    [path, &[step.into()]].concat()
}

/// What is at a path, which may be missing.
pub fn part<'a>(top: Option<&'a Spec>, path: &[Step]) -> &'a Spec {
    top.and_then(|top| path.iter().try_fold(top, |it, step| step.of(it))).unwrap_or(&MISSING)
}

/// Such as `behavior.sequence.0`.
pub fn dotted(path: &[Step]) -> String {
    let word = |step: &Step| match step {
        Step::Key(key) => key.clone(),
        Step::Index(index) => index.to_string(),
    };
    path.iter().map(word).collect::<Vec<_>>().join(".")
}

/// The alternative that `spec` is written in, or else an expression, or else the first.
pub fn chosen<'a>(shape: &'a Shape, spec: &Spec) -> &'a Shape {
    let fitting = if spec.is_given() && !spec.is_nothing() { shape.fitting(spec) } else { shape };
    let all = alternatives(fitting);
    let expression = all.iter().find(|it| matches!(it, Shape::Expr) && !holds_nodes(shape));
    expression.or(all.first()).copied().unwrap_or(shape)
}

/// The shape at a path, whether or not anything is written there.
pub fn shape_at<'a>(
    (shape, spec): (&'a Shape, &Spec),
    path: &[Step],
    registry: &'a Registry,
) -> Option<&'a Shape> {
    let Some((step, rest)) = path.split_first() else { return Some(shape) };
    let inner = match chosen(shape, spec) {
        Shape::Node => registry.node_kind(step.key())?.1,
        Shape::List(inner) | Shape::Map(inner) => inner,
        Shape::Fields(fields) => fields.iter().find(|it| it.key() == step.key())?.shape(),
        _ => return None,
    };
    shape_at((inner, step.of(spec).unwrap_or(&MISSING)), rest, registry)
}

/// Whether there is room for a node anywhere in a shape.
pub fn holds_nodes(shape: &Shape) -> bool {
    match shape {
        Shape::Node => true,
        Shape::List(inner) | Shape::Map(inner) => holds_nodes(inner),
        Shape::Fields(fields) => fields.iter().any(|it| holds_nodes(it.shape())),
        Shape::Either(shapes) => shapes.iter().any(holds_nodes),
        _ => false,
    }
}

/// Whether a key is shown: it is written or required, or it is the first that holds nodes.
pub fn is_shown(field: &Field, fields: &[Field], spec: &Spec) -> bool {
    let is_first = || {
        let first = fields.iter().find(|it| holds_nodes(it.shape()));
        first.is_some_and(|it| it.key() == field.key())
    };
    spec[field.key()].is_given() || field.is_required() || holds_nodes(field.shape()) && is_first()
}

/// A first value. What will hold nodes is left empty and not `[]`, so that it grows in lines.
pub fn fresh(shape: &Shape) -> Value {
    let shape = chosen(shape, &MISSING);
    match (shape, blank(shape)) {
        (Shape::Fields(fields), Value::Map(entries)) if !entries.is_empty() => {
            let required = fields.iter().filter(|it| it.is_required());
            Value::Map(required.map(|it| (it.key().into(), fresh(it.shape()))).collect())
        }
        (_, value) if value.count() == 0 && holds_nodes(shape) => Value::Empty,
        (_, value) => value,
    }
}

/// A value on one line, as a field shows it.
pub fn inline(spec: &Spec) -> String {
    let inner = |spec: &Spec| match spec.text() {
        Some(text)
            if text.is_empty()
                || text.contains([',', '[', ']', '{', '}', ':', '#', '"', '\''])
                || text.starts_with(['!', '*', '&']) =>
        {
            serde_json::Value::from(text).to_string()
        }
        _ => inline(spec),
    };
    if spec.is_list() {
        format!("[{}]", spec.items().iter().map(inner).collect::<Vec<_>>().join(", "))
    } else if spec.is_map() {
        let entry = |(key, value): &(Spec, Spec)| format!("{}: {}", inner(key), inner(value));
        format!("{{ {} }}", spec.entries().iter().map(entry).collect::<Vec<_>>().join(", "))
    } else {
        spec.word().into()
    }
}

/// What a line that was typed stands for: a list or a map if it reads as one, and else text.
pub fn typed(line: &str) -> Value {
    let line = line.trim();
    let read = line.starts_with(['[', '{']).then(|| wits::format::parse_yaml("", line).ok());
    match read.flatten() {
        Some(spec) => Value::from(&spec),
        None if line.is_empty() => Value::Empty,
        None => line.into(),
    }
}

/// A number as a person would write it.
pub fn number(value: f32) -> Value {
    ((value * 100.0).round() / 100.0 + 0.0).to_string().into()
}
