//! `sequence` and `selector`, and their reactive forms.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use crate::brain::{Behavior, Child, Context, Edit, Explanation, Registry, Shape, Status};

pub(super) fn register(registry: &mut Registry) {
    let kinds = [("sequence", Status::Success, "fails"), ("selector", Status::Failure, "succeeds")];
    for (kind, goes_on, ends) in kinds {
        let about = format!("Runs children in turn until one {ends}, resuming at the running one.");
        add::<false>(registry, kind, &about, goes_on);
        let about = format!("A `{kind}` that runs again from its first child on each tick.");
        add::<true>(registry, &format!("reactive_{kind}"), &about, goes_on);
    }
}

fn add<const IS_REACTIVE: bool>(registry: &mut Registry, kind: &str, about: &str, goes_on: Status) {
    registry.node(kind, about, Shape::list(Shape::Node), move |spec, compiler| {
        let compile = |it| if IS_REACTIVE { compiler.child(it) } else { compiler.alternative(it) };
        InOrder::<IS_REACTIVE> { children: spec.items().iter().map(compile).collect(), goes_on }
    });
}

#[derive(Clone, Copy, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
struct Running {
    child: u32,
}

/// A reactive node starts from its first child on each tick.
struct InOrder<const IS_REACTIVE: bool> {
    children: Box<[Child]>,
    /// The result that leads on to the next child.
    goes_on: Status,
}

impl<const IS_REACTIVE: bool> Behavior for InOrder<IS_REACTIVE> {
    type State = Running;
    const SLEEPS: bool = true;

    #[inline]
    fn resume(&self, running: &mut Running, context: &mut Context) -> Status {
        if IS_REACTIVE {
            return self.run_from_first(running, context);
        }
        while let Some(&child) = self.children.get(running.child as usize) {
            let status = context.run(child);
            if status != self.goes_on {
                return status;
            }
            running.child += 1;
        }
        self.goes_on
    }

    /// A row for each earlier child of a selector, and for each of a sequence that read something.
    fn explain(&self, running: &Running, context: &mut Context, out: &mut Explanation) {
        let (all, goes_on) = (&self.children, self.goes_on);
        out.add("child", format!("{} of {}", running.child + 1, all.len()).as_str());
        let earlier =
            all.iter().take(running.child as usize).filter_map(|child| context.recall(*child));
        out.rows
            .extend(earlier.filter(|said| goes_on == Status::Failure || !said.values.is_empty()));
    }

    /// Follows the running child to its new place. If it was removed, the node goes on after the
    /// nearest earlier child that is left.
    fn adapt(&self, running: Option<&mut Running>, edit: &mut Edit, _: &mut Context) -> bool {
        let Some(running) = running else { return true };
        let place = |child: &Child| self.children.iter().position(|known| known == child);
        edit.running.truncate(1);
        let earlier = edit.former_children().take(running.child as usize).flatten().last();
        let next = || earlier.as_ref().and_then(place).map_or(0, |at| at + 1);
        running.child = edit.running.first().and_then(place).unwrap_or_else(next) as u32;
        true
    }
}

impl<const IS_REACTIVE: bool> InOrder<IS_REACTIVE> {
    #[inline]
    fn run_from_first(&self, running: &mut Running, context: &mut Context) -> Status {
        let before = context.side_effects();
        for (index, &child) in (0..).zip(&self.children) {
            let has_effects = context.side_effects() != before;
            let status = context.run(child);
            if status == self.goes_on {
                continue;
            }
            if status == Status::Running {
                // The children before this one run again on the next tick.
                if has_effects {
                    context.stay_awake();
                }
                let former = std::mem::replace(&mut running.child, index);
                if let Some(&later) = self.children.get(former as usize).filter(|_| former > index)
                {
                    context.cancel(later);
                }
            }
            return status;
        }
        self.goes_on
    }
}
