//! The structure of a compiled brain, for pictures and for naming what runs.

use serde::{Deserialize, Serialize};

use super::Key;

/// One node of a brain, as it was written.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct NodeInfo {
    /// Such as `machine`.
    pub kind: String,
    /// What the file called it.
    pub name: Option<String>,
    /// Its settings on one line, without its children.
    pub summary: String,
    /// Unique in the brain, and the same after edits elsewhere. An active node's reasons have it as
    /// their label.
    pub path: String,
    /// Indices into the brain's nodes, each with the branch that it lies in.
    pub children: Vec<(usize, Option<usize>)>,
    /// Its states, options, goals and actions, or jobs.
    pub branches: Vec<String>,
    /// The ways between its branches.
    pub arrows: Vec<Arrow>,
    /// A utility node's considerations, those of its factors first.
    #[cfg(feature = "inspect")]
    pub responses: Vec<ResponseCurve>,
}

/// The same, with what the compiler has worked out about the node.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outline {
    pub info: NodeInfo,
    /// How many nodes lie above it.
    pub depth: u32,
    /// It never runs at the same time as the siblings that say so too.
    pub shares_space: bool,
    /// A hash of the node's settings as written, without its children. Saves store this hash.
    pub settings: u64,
    /// The same with all that lies below it.
    pub contents: u64,
    /// Each with its path.
    pub locals: Vec<(String, Key)>,
    /// Places among the brain's storages.
    pub storages: Vec<usize>,
    /// Where its second list of branches starts, as a planner's actions do after its goals.
    pub second_list: Option<usize>,
}

impl std::ops::Deref for Outline {
    type Target = NodeInfo;

    fn deref(&self) -> &NodeInfo {
        &self.info
    }
}

/// The curve of one consideration, sampled for drawing.
#[cfg(feature = "inspect")]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ResponseCurve {
    /// The option that it belongs to, or none for a factor.
    pub branch: Option<usize>,
    /// The inputs at the curve's start and end, as they are written.
    pub ends: [String; 2],
    /// The same as numbers. Where they move, an explanation gives the input's place as `along`.
    pub range: Option<[f32; 2]>,
    /// At even steps from start to end, weight included.
    pub scores: Vec<f32>,
}

impl Outline {
    /// Its name, kind and settings on one short line: `rest: wait 2s`.
    pub fn title(&self) -> String {
        const MOST_CHARACTERS: usize = 72;
        let name = self.name.as_ref().map_or(String::new(), |name| format!("{name}: "));
        // A node with branches has too many settings for a line.
        let summary = if self.branches.is_empty() { self.summary.as_str() } else { "" };
        let title = match summary.char_indices().nth(MOST_CHARACTERS) {
            Some((cut, _)) => format!("{name}{} {{ {}... }}", self.kind, &summary[..cut]),
            None if summary.contains(": ") && !summary.starts_with('{') => {
                format!("{name}{} {{ {summary} }}", self.kind)
            }
            None => format!("{name}{} {summary}", self.kind),
        };
        title.trim_end().into()
    }
}

/// A way from one branch of a node to another, such as a machine's transition.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Arrow {
    /// None is the node itself.
    pub from: Option<usize>,
    /// The branch that it leads to.
    pub to: usize,
    /// When it is taken.
    pub label: String,
}
