//! The `jobs` node: a queue of work for each agent, which only events change.

mod adapt;
mod build;
mod explain;
mod queue;
mod react;
mod run;
mod work;

pub(crate) use build::register;

use crate::base::Name;
use crate::brain::{Child, ClaimCall, Expr, Key, Status, Storage};

struct Jobs {
    kinds: Vec<Kind>,
    reactions: Vec<Reaction>,
    start: Option<JobCall>,
    idle: Option<Child>,
    queue: Storage<queue::Queue>,
}

struct Kind {
    name: String,
    /// Where expressions read the arguments of the foremost job of this kind.
    takes: Vec<(String, Key)>,
    /// Its `while`.
    lasts_while: Option<Expr>,
    claim: Option<ClaimCall>,
    needs: Vec<Need>,
    body: Option<Child>,
    follow_ups: Vec<FollowUp>,
}

/// A job to be made.
struct JobCall {
    kind: usize,
    args: Vec<Expr>,
    priority: Option<Expr>,
}

struct Need {
    condition: Expr,
    /// The job that should bring the condition about.
    errand: Option<JobCall>,
}

/// One entry of a kind's `then`.
struct FollowUp {
    after: &'static [Status],
    when: Option<Expr>,
    job: JobCall,
    goes_last: bool,
}

struct Reaction {
    event: Name,
    when: Option<Expr>,
    job: JobCall,
    placement: Placement,
    /// Whether a job of the same kind and arguments in the queue stands for the new one.
    merges: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Placement {
    Interrupt,
    Append,
    Replace,
}
