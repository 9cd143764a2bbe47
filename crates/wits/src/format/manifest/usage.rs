//! Finds out how a node's `build` uses each of its settings, which its shape does not say.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::brain::{Meaning, Registry, Shape, Spec, Type, try_nodes};

/// Each made-up definition takes another alternative wherever a shape has several.
const SAMPLES: usize = 4;
/// Ends the path of a map's keys. `*` stands for any item or value.
pub(super) const KEYS: &str = "/@";

/// What a setting is compiled as.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Use {
    Expression,
    Node,
    Key,
    Action,
    Event,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Usage {
    #[serde(rename = "as")]
    pub role: Use,
    #[serde(rename = "type", default, skip_serializing_if = "Option::is_none")]
    pub ty: Option<Type>,
    /// The names that the node binds here. A path stands for the words that the file has there.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub names: BTreeMap<String, Type>,
    /// The path of the event whose arguments can be read here.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub event: Option<String>,
}

/// Compiles settings in which every word is different, and sees what each was taken for.
pub(super) fn discover(registry: &Registry, kind: &str, shape: &Shape) -> BTreeMap<String, Usage> {
    let mut uses = BTreeMap::new();
    for alternative in 0..SAMPLES {
        let mut sampler = Sampler { alternative, paths: BTreeMap::new() };
        let node = Spec::map().with(kind, sampler.sample(shape, String::new()));
        let path = |word: &str| sampler.paths.get(word).cloned();
        for found in registry.resolve("", |it| _ = try_nodes(&Spec::map(), it, &[node])) {
            let role = match found.meaning {
                Meaning::Expression => Use::Expression,
                Meaning::Node => Use::Node,
                Meaning::Key => Use::Key,
                Meaning::Action => Use::Action,
                Meaning::Event => Use::Event,
                _ => continue,
            };
            let names = found.bound.into_iter().map(|(name, ty)| (path(&name).unwrap_or(name), ty));
            let event = found.event.as_deref().and_then(path);
            let usage = Usage { role, ty: found.ty, names: names.collect(), event };
            if let Some(path) = path(found.word.word()) {
                uses.entry(path).or_insert(usage);
            }
        }
    }
    uses
}

struct Sampler {
    alternative: usize,
    /// The path of each word that was made up.
    paths: BTreeMap<String, String>,
}

impl Sampler {
    fn sample(&mut self, shape: &Shape, path: String) -> Spec {
        match shape {
            Shape::Any | Shape::Node | Shape::Expr | Shape::Text => self.word(path),
            Shape::Number | Shape::Count | Shape::Duration => 1.into(),
            Shape::Flag => true.into(),
            Shape::Position => Spec::list([1, 1]),
            Shape::Words(words) => self.pick(words).map_or("", String::as_str).into(),
            Shape::List(item) => Spec::list([self.sample(item, path + "/*")]),
            Shape::Map(value) => {
                Spec::map().with(self.word(path.clone() + KEYS), self.sample(value, path + "/*"))
            }
            Shape::Fields(fields) => fields.iter().fold(Spec::map(), |map, field| {
                map.with(&*field.key, self.sample(&field.shape, format!("{path}/{}", field.key)))
            }),
            Shape::Either(shapes) => self.sample(self.pick(shapes).unwrap_or(&Shape::Any), path),
        }
    }

    fn pick<'a, T>(&self, all: &'a [T]) -> Option<&'a T> {
        all.get(self.alternative).or(all.last())
    }

    fn word(&mut self, path: String) -> Spec {
        let word = format!("sample_{}", self.paths.len());
        self.paths.insert(word.clone(), path);
        word.into()
    }
}
