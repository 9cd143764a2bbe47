//! Describes the parts of a brain that a saved mind depends on.

use serde::{Deserialize, Serialize};

use crate::brain::program::Slot;
use crate::brain::{Brain, Outline, Type, Value};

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
    /// The whole brain as JSON. It is empty in the oldest saves.
    #[serde(default)]
    pub(super) definition: String,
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

#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct SavedNode {
    pub path: String,
    pub kind: String,
    /// Hashes of the node's definition, without and with its children.
    pub settings: u64,
    pub contents: u64,
    /// The states, options or jobs that numbers in its state count through.
    pub branches: Vec<String>,
    /// Where a second list starts among them. The oldest saves do not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub second_list: Option<usize>,
    pub children: Vec<SavedChild>,
    /// Each as its path and type.
    pub locals: Vec<(String, Type)>,
    pub storages: usize,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct SavedChild {
    pub node: usize,
    pub branch: Option<usize>,
}

impl SavedBrain {
    pub fn of(brain: &Brain) -> Self {
        let program = brain.program();
        let params = program.params.iter().zip(brain.param_values()).map(|(param, value)| {
            SavedParam { name: param.name.clone(), in_file: param.start, value: *value }
        });
        let keys = program.keys().map(|(name, Slot { key, .. })| SavedKey {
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
            definition: program.definition.clone(),
        }
    }

    /// Gives each node's parent. It drops the links of a forged save that do not form a tree.
    pub(super) fn link_parents(&mut self) -> Vec<Option<usize>> {
        let mut parents = vec![None; self.nodes.len()];
        for (parent, node) in self.nodes.iter_mut().enumerate() {
            node.children.retain(|child| {
                child.node < parent && parents[child.node].is_none() && {
                    parents[child.node] = Some(parent);
                    true
                }
            });
        }
        parents
    }
}

impl SavedNode {
    /// Each local's type, and its name within the node: `.label` or `branch/.label`.
    pub fn local_names(&self) -> impl Iterator<Item = (&str, Type)> {
        self.locals.iter().map(|(path, ty)| {
            let name = path.get(self.path.len() + 1..).unwrap_or_default();
            let repeated = name.rsplit_once('#').filter(|(_, nth)| nth.parse::<u32>().is_ok());
            (repeated.map_or(name, |(name, _)| name), *ty)
        })
    }

    fn of(outline: &Outline) -> Self {
        let children = outline.children.iter();
        Self {
            path: outline.path.clone(),
            kind: outline.kind.clone(),
            settings: outline.settings,
            contents: outline.contents,
            branches: outline.branches.clone(),
            second_list: outline.second_list,
            children: children.map(|&(node, branch)| SavedChild { node, branch }).collect(),
            locals: outline.locals.iter().map(|(path, key)| (path.clone(), key.ty)).collect(),
            storages: outline.storages.len(),
        }
    }
}
