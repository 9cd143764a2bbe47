//! Choosing by decomposition: a hierarchical task network, as the `htn` node.

mod adapt;
mod arguments;
mod build;
mod check;
mod choice;
mod forecast;
mod options;
mod plan;
mod readings;
mod report;
mod review;
mod rings;
mod run;
mod search;
mod shape;

use std::ops::Range;

use super::scoring::Formula;
use super::steps::{Need, Sensor, Step};
use crate::brain::{Candidates, Expr, Key, Registry, Storage, Work};

pub(crate) fn register(registry: &mut Registry) {
    let about = "Breaks a task down into primitive tasks, each time by the first method that leads \
                 to a whole plan, and carries them out. It fails when there is no plan.";
    registry.node("htn", about, shape::shape(), build::build);
}

/// Stands for no method, frame or call.
const NONE: u32 = u32::MAX;

/// Its branches are the tasks, and then the methods.
struct Network {
    facts: Vec<Sensor>,
    /// Each need, in the words of the file.
    wording: Vec<String>,
    tasks: Vec<Task>,
    methods: Vec<Method>,
    /// The root, and then each method's subtasks.
    calls: Vec<Call>,
    most_depth: u32,
    budget: u32,
    retry: Expr,
    line: Work<review::Grant>,
    notes: Storage<run::Notes>,
}

struct Task {
    name: String,
    /// Its expressions read its arguments from these locals.
    takes: Vec<(String, Key)>,
    /// Empty for a primitive task.
    methods: Range<u32>,
    /// None for a compound task.
    step: Option<Step>,
    /// The step's `when` reads more than the arguments.
    reads_world: bool,
}

struct Method {
    /// `task.method`.
    label: String,
    task: u32,
    needs: Vec<Need>,
    when: Option<Expr>,
    each: Option<Candidates>,
    score: Option<Formula>,
    calls: Range<u32>,
    /// The methods that are ranked together with it: the neighbors, if all have a score.
    group: Range<u32>,
    /// It has no `when`, `each` or `score`.
    is_plain: bool,
    /// One of those reads more than the arguments.
    reads_world: bool,
}

/// The root, or one subtask of a method.
#[derive(Default)]
struct Call {
    task: u32,
    /// The task's.
    methods: Range<u32>,
    /// The task is primitive, and has no `needs`, `when` or `gives`.
    is_bare: bool,
    with: Vec<Expr>,
    /// The method that lists it.
    owner: u32,
    is_last: bool,
    /// `with` reads more than the arguments.
    reads_world: bool,
}

impl Network {
    fn root(&self) -> Option<&Task> {
        self.tasks.get(self.calls[0].task as usize)
    }

    fn branch_of(&self, method: u32) -> u32 {
        method.saturating_add(self.tasks.len() as u32)
    }
}
