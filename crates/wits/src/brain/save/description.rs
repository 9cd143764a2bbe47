//! Describes a brain as far as its minds' state depends on it.

use serde::{Deserialize, Serialize};

use crate::brain::{Brain, Key, Outline, Program, Role, Type, Value};

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedBrain {
    pub name: String,
    /// What its agents were given unless the game chose another.
    pub radius: f32,
    pub(super) params: Vec<SavedParam>,
    /// Stats and memory keys.
    pub(super) keys: Vec<SavedKey>,
    /// Children first, so the root is last.
    pub(super) nodes: Vec<SavedNode>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedParam {
    pub name: String,
    pub in_file: Value,
    /// As tuned.
    pub value: Value,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedKey {
    pub name: String,
    #[serde(rename = "type")]
    pub ty: Type,
    /// Its bounds, if it drifts.
    pub drifts_within: Option<[f64; 2]>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedNode {
    pub path: String,
    pub kind: String,
    /// Hashes of what was written for it, without and with its children.
    pub settings: u64,
    pub contents: u64,
    /// The states, options or jobs that numbers in its state count through.
    pub branches: Vec<String>,
    pub children: Vec<SavedChild>,
    /// Each as its path and type.
    pub locals: Vec<(String, Type)>,
    pub storages: usize,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedChild {
    pub node: usize,
    pub branch: Option<usize>,
}

/// A brain's stats and memory keys, in the order of its description.
pub(super) fn keys(program: &Program) -> impl Iterator<Item = (&str, &Key)> {
    let own = program.slots.iter().filter(|(_, slot)| slot.role != Role::Local);
    own.map(|(name, slot)| (name.as_str(), &slot.key))
}

impl SavedBrain {
    pub fn of(brain: &Brain) -> Self {
        let program = brain.program();
        let params = program.params.iter().zip(brain.param_values()).map(|(param, value)| {
            SavedParam { name: param.name.clone(), in_file: param.start, value: *value }
        });
        let keys = keys(program).map(|(name, key)| SavedKey {
            name: name.into(),
            ty: key.ty,
            drifts_within: key.drifts.then_some([key.min, key.max]),
        });
        Self {
            name: program.name.clone(),
            radius: program.body.radius,
            params: params.collect(),
            keys: keys.collect(),
            nodes: program.outline.iter().map(SavedNode::of).collect(),
        }
    }
}

impl SavedNode {
    fn of(outline: &Outline) -> Self {
        let children = outline.children.iter();
        Self {
            path: outline.path.clone(),
            kind: outline.kind.clone(),
            settings: outline.settings,
            contents: outline.contents,
            branches: outline.branches.clone(),
            children: children
                .map(|link| SavedChild { node: link.node as usize, branch: link.branch })
                .collect(),
            locals: outline.locals.iter().map(|(path, key)| (path.clone(), key.ty)).collect(),
            storages: outline.storages.len(),
        }
    }
}
