//! The `machine` node: states that run any behavior, and transitions between them.

mod adapt;
mod build;
mod explain;
mod run;

pub(crate) use build::register;

use crate::base::Name;
use crate::brain::{Assignments, Child, Cooldown, Expr, Key, StateParams, Status};

struct Machine {
    states: Vec<State>,
    tags: Vec<Tag>,
    start: Goal,
    /// Checked in every state, before its own.
    transitions: Vec<Transition>,
}

struct State {
    name: String,
    body: Option<Child>,
    transitions: Vec<Transition>,
    /// What the machine answers once this state's body has finished.
    end: Option<Status>,
    cues: Vec<Name>,
    on_exit: Assignments,
    params: StateParams,
    cooldown: Option<Cooldown>,
    /// Whether its tag may pick it, and how likely that is.
    when: Option<Expr>,
    weight: Option<Expr>,
}

struct Transition {
    to: Goal,
    when: Option<Expr>,
    event: Option<Name>,
    after: Option<Expr>,
    /// Set once `after` has been reached in the current state, if its duration can grow untuned.
    latch: Option<Key>,
    /// The results of the body that it waits for.
    done: Option<&'static [Status]>,
    set: Assignments,
}

/// Where a transition leads, by index.
#[derive(Clone, Copy, PartialEq)]
enum Goal {
    State(usize),
    Tag(usize),
}

struct Tag {
    name: String,
    states: Vec<usize>,
    pick: Pick,
}

enum Pick {
    /// The key holds the place in the tag's states to try next.
    InTurn(Key),
    Random,
    First,
}
