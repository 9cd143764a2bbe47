//! The structure of a compiled brain, for pictures and for naming what runs.

use serde::{Deserialize, Serialize};

use super::Key;

/// One node of a brain, as it was written.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outline {
    pub kind: String,
    /// How many nodes lie above it.
    pub depth: u32,
    /// What the file called it, if anything.
    pub name: Option<String>,
    /// The node's settings on one line, without its children.
    pub summary: String,
    /// Unique in the brain, and the same after edits elsewhere in the file.
    pub path: String,
    /// A hash of the node's settings as written, without its children. Saves store this hash.
    pub settings: u64,
    /// The same with all that lies below it.
    pub contents: u64,
    /// Each with its path.
    pub locals: Vec<(String, Key)>,
    /// Places among the brain's storages.
    pub storages: Vec<usize>,
    pub children: Vec<Link>,
    pub branches: Vec<String>,
    /// Where its second list of branches starts, as a planner's actions do after its goals.
    pub second_list: Option<usize>,
    pub arrows: Vec<Arrow>,
    #[cfg(feature = "inspect")]
    pub curves: Vec<ResponseCurve>,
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

#[derive(Clone, Debug)]
pub(crate) struct Link {
    pub node: u32,
    /// The branch of the parent that it lies in.
    pub branch: Option<usize>,
    /// It never runs at the same time as the siblings that say so too.
    pub shares_space: bool,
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
