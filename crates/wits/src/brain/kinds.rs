//! What a brain keeps of the kinds of smart object, once their offers have become its nodes.

use std::collections::{BTreeMap, BTreeSet};

use super::{Problem, Value};
use crate::base::Name;

#[derive(Default)]
pub(crate) struct Kinds {
    pub by_name: BTreeMap<Name, Kind>,
    /// The kinds and the keys that they name. A level need not have any of them.
    pub words: BTreeSet<String>,
    /// The offers that some node took, each as `kind.offer`.
    pub taken: BTreeSet<String>,
    /// The others, each with its kind and a warning for when no other brain takes it either.
    pub refused: BTreeMap<String, (Name, Problem)>,
    /// The warning for a brain that takes offers and was given no kinds.
    pub absence: Option<Problem>,
}

/// What each object of a kind starts with.
pub(crate) struct Kind {
    pub slots: u16,
    pub state: Vec<(Name, Value)>,
}
