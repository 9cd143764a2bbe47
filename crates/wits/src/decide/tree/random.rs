//! `random_selector`.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use crate::brain::{
    Behavior, Child, Compiler, Context, Explanation, Expr, Key, Registry, Shape, Spec, Status,
    Type, fields,
};

/// Each has a bit in the node's state.
const MOST_CHILDREN: usize = 64;

pub(super) fn register(registry: &mut Registry) {
    let settings = Shape::fields(fields![
        /// The children.
        required "children": Shape::list(Shape::Node),
        /// How likely each is; all 1 unless given. At 0 a child is left out.
        optional "weights": Shape::list(Shape::Expr),
    ]);
    let about = "Runs children in a random order until one succeeds. The child that ran last time \
                 comes last, so it does not repeat itself while another can run.";
    registry.node("random_selector", about, Shape::list(Shape::Node).or(settings), build);
}

fn build(spec: &Spec, compiler: &mut Compiler) -> RandomSelector {
    let children = if spec.is_map() { &spec["children"] } else { spec }.items();
    if let Some(extra) = children.get(MOST_CHILDREN) {
        let message = format!("a `random_selector` has at most {MOST_CHILDREN} children");
        compiler.problems().add_with_help(extra, message, "put one inside another");
    }
    let weights = spec["weights"].items();
    if spec["weights"].is_given() && weights.len() != children.len() {
        let message = format!("expected {} weights, one for each child", children.len());
        compiler.problems().add(&spec["weights"], message);
    }
    RandomSelector {
        weights: weights.iter().map(|weight| compiler.steady(weight, Type::Number)).collect(),
        last: compiler.local("last", Type::Int),
        children: children.iter().take(MOST_CHILDREN).map(|it| compiler.alternative(it)).collect(),
    }
}

struct RandomSelector {
    children: Vec<Child>,
    weights: Vec<Expr>,
    /// One more than the latest child that did not fail as it started, or 0.
    last: Key,
}

#[derive(Clone, Copy, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
struct Running {
    /// A bit for each child that has been started.
    tried: u64,
    child: u32,
    /// `last`, as it was when the node started.
    put_off: u32,
}

impl Behavior for RandomSelector {
    type State = Running;
    const SLEEPS: bool = true;

    fn start(&self, running: &mut Running, context: &mut Context) -> Status {
        running.put_off = context.get(&self.last).number().unwrap_or_default() as u32;
        self.try_others(running, context)
    }

    fn resume(&self, running: &mut Running, context: &mut Context) -> Status {
        match self.children.get(running.child as usize).map(|child| context.run(*child)) {
            None | Some(Status::Failure) => self.try_others(running, context),
            Some(status) => status,
        }
    }

    fn explain(&self, running: &Running, context: &mut Context, out: &mut Explanation) {
        out.add("child", format!("{} of {}", running.child + 1, self.children.len()).as_str());
        let has_failed = |at: &usize| running.tried >> at & 1 != 0 && *at != running.child as usize;
        let failed = (0..self.children.len()).filter(has_failed);
        out.rows.extend(failed.filter_map(|at| context.recall(self.children[at])));
    }
}

impl RandomSelector {
    fn try_others(&self, running: &mut Running, context: &mut Context) -> Status {
        while let Some(next) = self.draw(running, context) {
            (running.child, running.tried) = (next as u32, running.tried | 1 << next);
            let status = context.run(self.children[next]);
            if status != Status::Failure {
                context.quietly(|context| context.set(&self.last, running.child + 1));
                return status;
            }
        }
        Status::Failure
    }

    fn draw(&self, running: &Running, context: &mut Context) -> Option<usize> {
        let weight = |at: usize, context: &Context| match self.weights.get(at) {
            _ if running.tried >> at & 1 != 0 => 0.0,
            Some(weight) => context.number(weight),
            None => 1.0,
        };
        let put_off =
            (running.put_off as usize).checked_sub(1).filter(|at| *at < self.children.len());
        let others = (0..self.children.len()).filter(|at| Some(*at) != put_off);
        context.draw_weighted(others, weight).or(put_off.filter(|at| weight(*at, context) > 0.0))
    }
}
