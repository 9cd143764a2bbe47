//! Compiles a node's settings as the game's own `build` would, as far as the manifest tells.

use std::collections::BTreeMap;

use super::usage::{KEYS, Usage, Use};
use crate::brain::{Behavior, Compiler, Context, Expr, Instant, Shape, Spec, Type};

/// A value in the settings, or a key that the file chose.
struct Setting<'a> {
    path: String,
    spec: &'a Spec,
    shape: &'a Shape,
    /// The map or the list that holds it.
    parent: &'a Spec,
}

/// An expression whose use is not known stays unchecked, so that a right brain is never refused.
pub(super) fn build(
    shape: &Shape,
    uses: &BTreeMap<String, Usage>,
    settings: &Spec,
    compiler: &mut Compiler,
) -> impl Behavior + use<> {
    let mut all = Vec::new();
    gather(Setting { path: String::new(), spec: settings, shape, parent: settings }, &mut all);
    let at = |path| all.iter().filter(move |it: &&Setting| it.path == path);
    for setting in &all {
        let usage = uses.get(&setting.path);
        let Some(usage) = usage.filter(|_| !compiler.is_too_large()) else {
            if matches!(setting.shape, Shape::Node) {
                compiler.child(setting.spec);
            }
            continue;
        };
        let mut names = Vec::new();
        for (name, ty) in &usage.names {
            if name.starts_with('/') {
                names
                    .extend(at(name.as_str()).map(|it| (it.spec.word().into(), Expr::broken(*ty))));
            } else {
                names.push((name.clone(), Expr::key(compiler.local(name, *ty))));
            }
        }
        // Of several, the event in the same map is meant.
        let event = usage.event.as_deref().and_then(|path| {
            at(path).min_by_key(|event| !std::ptr::eq(event.parent, setting.parent))
        });
        compiler.with_names(names, |compiler| match event {
            Some(event) => compiler.on_event(event.spec, |it, _| compile(setting, usage, it)),
            None => compile(setting, usage, compiler),
        });
    }
    Instant(|_: &mut Context| false)
}

fn compile(setting: &Setting, usage: &Usage, compiler: &mut Compiler) {
    let Setting { spec, parent, .. } = *setting;
    match (usage.role, usage.ty) {
        (Use::Node, _) => _ = compiler.child(spec),
        (Use::Expression, Some(Type::Duration)) => _ = compiler.duration(spec),
        (Use::Expression, Some(ty)) => _ = compiler.expression(spec, ty),
        (Use::Expression, None) => _ = compiler.any_expression(spec),
        (Use::Key, _) if setting.path.ends_with(KEYS) && matches!(setting.shape, Shape::Expr) => {
            compiler.assignments(&Spec::map().with(spec.clone(), parent[spec.word()].clone()));
        }
        (Use::Key, _) => _ = compiler.key(spec),
        (Use::Action, _) if parent["with"].is_given() => _ = compiler.action(spec, &parent["with"]),
        (Use::Action, _) => _ = compiler.signature_of_action(spec),
        (Use::Event, _) => compiler.on_event(spec, |_, _| ()),
    }
}

fn gather<'a>(setting: Setting<'a>, all: &mut Vec<Setting<'a>>) {
    let Setting { path, spec: parent, .. } = &setting;
    let inner =
        |step: &str, spec, shape| Setting { path: format!("{path}{step}"), spec, shape, parent };
    match setting.shape.fitting(parent) {
        Shape::List(item) => {
            parent.items().iter().for_each(|it| gather(inner("/*", it, item), all))
        }
        Shape::Map(shape) => {
            for (key, value) in parent.entries() {
                all.push(inner(KEYS, key, shape));
                gather(inner("/*", value, shape), all);
            }
        }
        Shape::Fields(fields) => {
            for field in fields.iter().filter(|field| parent[&field.key].is_given()) {
                gather(inner(&format!("/{}", field.key), &parent[&field.key], &field.shape), all);
            }
        }
        shape => all.push(Setting { shape, ..setting }),
    }
}
