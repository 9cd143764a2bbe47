//! `parallel` and `race`.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use crate::brain::{
    Behavior, Child, Compiler, Context, Edit, Explanation, Registry, Shape, Spec, Status, fields,
};

pub(super) fn register(registry: &mut Registry) {
    let settings = Shape::fields(fields![
        /// It succeeds at this many successes; all unless given.
        optional "succeed": Shape::Count,
        /// It fails at this many failures, or once success is out of reach.
        optional "fail": Shape::Count,
        /// The children.
        required "children": Shape::list(Shape::Node),
    ]);
    let about = "Runs all children at once, and cancels the rest when the result is decided.";
    registry.node("parallel", about, Shape::list(Shape::Node).or(settings), |spec, compiler| {
        let children = children(spec.short_for("children"), compiler);
        let all = children.len() as u32;
        let mut threshold = |key| {
            let count = spec[key].count();
            if count.is_some_and(|count| count == 0 || count > all) {
                compiler.problems().add(
                    &spec[key],
                    format!("`{key}` must be from 1 to the number of children, {all}"),
                );
            }
            count.unwrap_or(all)
        };
        let succeed = threshold("succeed");
        Parallel {
            succeed,
            fail: threshold("fail").min((all + 1).saturating_sub(succeed)),
            children,
        }
    });
    let about =
        "Runs all children at once. The first to finish decides, and the rest are cancelled.";
    registry.node("race", about, Shape::list(Shape::Node), |spec, compiler| Parallel {
        succeed: 1,
        fail: 1,
        children: children(spec, compiler),
    });
}

fn children(list: &Spec, compiler: &mut Compiler) -> Box<[Child]> {
    if list.items().is_empty() {
        compiler.problems().add(list, "expected at least one child");
    }
    list.items().iter().map(|child| compiler.child(child)).collect()
}

struct Parallel {
    children: Box<[Child]>,
    succeed: u32,
    fail: u32,
}

#[derive(Clone, Copy, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
struct Tally {
    successes: u32,
    failures: u32,
}

impl Parallel {
    fn run(&self, tally: &mut Tally, context: &mut Context, is_starting: bool) -> Status {
        let events = context.unused_events();
        for &child in &self.children {
            if !is_starting && !context.is_running(child) {
                continue;
            }
            match context.run_beside(child, events) {
                Status::Success => tally.successes = tally.successes.saturating_add(1),
                Status::Failure => tally.failures = tally.failures.saturating_add(1),
                Status::Running => continue,
            }
            if self.result(tally) != Status::Running {
                break;
            }
        }
        // An edit may have decided the result, with no child left to finish.
        self.result(tally)
    }

    fn result(&self, tally: &Tally) -> Status {
        let is_decided = tally.successes >= self.succeed || tally.failures >= self.fail;
        if is_decided { (tally.successes >= self.succeed).into() } else { Status::Running }
    }
}

impl Behavior for Parallel {
    type State = Tally;
    const SLEEPS: bool = true;

    fn start(&self, tally: &mut Tally, context: &mut Context) -> Status {
        self.run(tally, context, true)
    }

    fn resume(&self, tally: &mut Tally, context: &mut Context) -> Status {
        self.run(tally, context, false)
    }

    fn explain(&self, _: &Tally, context: &mut Context, out: &mut Explanation) {
        let finished = self.children.iter().filter(|child| !context.is_running(**child));
        out.rows.extend(finished.filter_map(|child| context.recall(*child)));
    }

    fn adapt(&self, tally: Option<&mut Tally>, edit: &mut Edit, _: &mut Context) -> bool {
        let Some(tally) = tally else { return true };
        edit.running.extend(edit.added_children());
        let finished = self.children.iter().filter(|child| !edit.running.contains(child)).count();
        // The tally does not say how a removed child ended. Failures are kept first.
        tally.failures = tally.failures.min(finished as u32);
        tally.successes = finished as u32 - tally.failures;
        true
    }
}
