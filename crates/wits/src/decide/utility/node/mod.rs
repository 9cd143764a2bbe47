//! The `utility` node: runs the option that scores best.

mod adapt;
mod build;
mod explain;
mod rank;
mod restart;
mod run;
mod wants;

pub(crate) use build::register;

use super::Picker;
use crate::brain::{Assignments, Child, Expr, Key, Storage};
use crate::decide::scoring::Formula;
use rank::Failed;
use restart::Restart;
use wants::{Relief, Want};

struct Utility {
    options: Vec<Choice>,
    /// Kept for explanations. Options read them as expressions.
    factors: Vec<(String, Formula)>,
    picker: Picker,
    inertia: Option<Expr>,
    every: Option<Expr>,
    has_urgent: bool,
    failed: Storage<Vec<Failed>>,
    /// One more than the option last traced, or 0. It outlives a run, so that starting again with
    /// the same choice is not traced.
    last_option: Key,
    /// Absent when no option has `each`.
    targets: Option<Targets>,
    /// Absent without `inertia`, and with `among_best`, which draws anew on each start.
    restart: Option<Restart>,
}

#[derive(Clone, Copy)]
struct Targets {
    /// What the running option's behavior reads as `it`.
    it: Key,
    /// The target last traced.
    last: Key,
}

/// One of the node's `options`.
struct Choice {
    name: String,
    each: Option<Expr>,
    when: Option<Expr>,
    score: Formula,
    /// Their sum is a factor on the score. Empty if the option gives nothing that is wanted.
    reliefs: Vec<Relief>,
    gives: Assignments,
    commit: Option<Commit>,
    is_urgent: bool,
    retry: Option<Expr>,
    body: Child,
}

enum Commit {
    For(Expr),
    While(Expr),
}
