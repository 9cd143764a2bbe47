//! `sequence` and `selector`, and their reactive forms.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use crate::brain::{Behavior, Child, Context, Edit, Explanation, Registry, Shape, Status};

pub(super) fn register(registry: &mut Registry) {
    let kinds = [
        (
            "sequence",
            Status::Success,
            "Runs children in turn until one fails, resuming at the running one.",
        ),
        (
            "selector",
            Status::Failure,
            "Runs children in turn until one succeeds, resuming at the running one.",
        ),
    ];
    for (kind, goes_on, about) in kinds {
        registry.node(kind, about, Shape::list(Shape::Node), move |spec, compiler| Resuming {
            children: spec.items().iter().map(|child| compiler.alternative(child)).collect(),
            goes_on,
        });
        let about = format!("A `{kind}` that runs again from its first child on each tick.");
        registry.node(
            &format!("reactive_{kind}"),
            &about,
            Shape::list(Shape::Node),
            move |spec, compiler| Reactive {
                children: spec.items().iter().map(|child| compiler.child(child)).collect(),
                goes_on,
            },
        );
    }
}

#[derive(Clone, Copy, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
struct Running {
    child: u32,
}

impl Running {
    /// Follows the running child to its new place. If it was removed, the node goes on after the
    /// nearest earlier child that is left.
    fn follow(&mut self, all: &[Child], edit: &mut Edit) {
        let place = |child: &Child| all.iter().position(|known| known == child);
        edit.running.truncate(1);
        let earlier = edit.former_children().take(self.child as usize).flatten().last();
        let next = || earlier.as_ref().and_then(place).map_or(0, |at| at + 1);
        self.child = edit.running.first().and_then(place).unwrap_or_else(next) as u32;
    }

    /// A row for each earlier child of a selector, and for each of a sequence that read something.
    fn describe(&self, all: &[Child], goes_on: Status, context: &Context, out: &mut Explanation) {
        out.add("child", format!("{} of {}", self.child + 1, all.len()).as_str());
        let earlier =
            all.iter().take(self.child as usize).filter_map(|child| context.recall(*child));
        out.rows
            .extend(earlier.filter(|said| goes_on == Status::Failure || !said.values.is_empty()));
    }
}

struct Resuming {
    children: Box<[Child]>,
    /// The result that leads on to the next child.
    goes_on: Status,
}

impl Behavior for Resuming {
    type State = Running;
    const SLEEPS: bool = true;

    #[inline]
    fn resume(&self, running: &mut Running, context: &mut Context) -> Status {
        while let Some(&child) = self.children.get(running.child as usize) {
            let status = context.run(child);
            if status != self.goes_on {
                return status;
            }
            running.child += 1;
        }
        self.goes_on
    }

    fn explain(&self, running: &Running, context: &mut Context, out: &mut Explanation) {
        running.describe(&self.children, self.goes_on, context, out);
    }

    fn adapt(&self, running: Option<&mut Running>, edit: &mut Edit, _: &mut Context) -> bool {
        running.into_iter().for_each(|running| running.follow(&self.children, edit));
        true
    }
}

struct Reactive {
    children: Box<[Child]>,
    goes_on: Status,
}

impl Behavior for Reactive {
    type State = Running;
    const SLEEPS: bool = true;

    #[inline]
    fn resume(&self, running: &mut Running, context: &mut Context) -> Status {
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

    fn explain(&self, running: &Running, context: &mut Context, out: &mut Explanation) {
        running.describe(&self.children, self.goes_on, context, out);
    }

    fn adapt(&self, running: Option<&mut Running>, edit: &mut Edit, _: &mut Context) -> bool {
        running.into_iter().for_each(|running| running.follow(&self.children, edit));
        true
    }
}
