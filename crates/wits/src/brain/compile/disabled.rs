//! Leaves out the nodes that a file marks with `disabled: true`.

use crate::brain::{Form, Shape, Spec};

/// The key that stands beside a node's kind. Alone in its map it is a kind, which a game may have.
pub(crate) fn mark(node: &Spec) -> Option<&(Spec, Spec)> {
    let is_kind = |(key, _): &(Spec, Spec)| !matches!(key.word(), "name" | "disabled");
    let mark = node.entries().iter().find(|(key, _)| key.word() == "disabled");
    mark.filter(|_| node.entries().iter().any(is_kind))
}

pub(super) fn is_disabled(node: &Spec) -> bool {
    mark(node).is_some_and(|(_, value)| value.flag() == Some(true))
}

/// A node's settings without its disabled children, if it has any.
pub(super) fn without_disabled(shape: &Shape, settings: &Spec) -> Option<Spec> {
    has_disabled(shape, settings).then(|| {
        let mut kept = settings.clone();
        remove(shape, &mut kept);
        kept
    })
}

fn has_disabled(shape: &Shape, spec: &Spec) -> bool {
    match shape.fitting(spec) {
        Shape::Node => is_disabled(spec),
        Shape::List(item) => spec.items().iter().any(|it| has_disabled(item, it)),
        Shape::Map(value) => spec.entries().iter().any(|(_, it)| has_disabled(value, it)),
        Shape::Fields(fields) => fields.iter().any(|it| has_disabled(&it.shape, &spec[&it.key])),
        _ => false,
    }
}

fn remove(shape: &Shape, spec: &mut Spec) {
    let goes =
        |shape: &Shape, it: &Spec| matches!(shape.fitting(it), Shape::Node) && is_disabled(it);
    match (shape.fitting(spec), &mut spec.form) {
        (Shape::List(item), Form::List(items)) => {
            items.retain(|it| !goes(item, it));
            items.iter_mut().for_each(|it| remove(item, it));
        }
        (Shape::Map(value), Form::Map(entries)) => {
            entries.iter_mut().for_each(|(_, it)| remove(value, it));
        }
        (Shape::Fields(fields), Form::Map(entries)) => {
            let field = |key: &Spec| fields.iter().find(|field| field.key == key.word());
            entries.retain(|(key, it)| {
                field(key).is_none_or(|of| of.required || !goes(&of.shape, it))
            });
            // A list with an item for each child, such as `weights`, loses the same items.
            let children = entries.iter().find_map(|(key, list)| {
                let Shape::List(item) = field(key)?.shape.fitting(list) else { return None };
                let gone: Vec<_> = list.items().iter().map(|it| goes(item, it)).collect();
                gone.contains(&true).then_some(gone)
            });
            for (key, value) in entries {
                let Some(field) = field(key) else { continue };
                if let (Shape::List(item), Form::List(items)) = (&field.shape, &mut value.form)
                    && !matches!(**item, Shape::Node)
                    && let Some(gone) = children.as_ref().filter(|gone| gone.len() == items.len())
                {
                    let mut gone = gone.iter();
                    items.retain(|_| gone.next() != Some(&true));
                }
                remove(&field.shape, value);
            }
        }
        _ => {}
    }
}
