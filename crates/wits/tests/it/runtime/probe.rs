//! A node that wraps another and checks the lifecycle promises as they are kept.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use wits::node::{Behavior, Child, Context, Field, Shape};
use wits::{EntityId, Registry, Status};

/// For each agent, the probes that have started and not ended, each with the probe around it.
pub type Open = Arc<Mutex<BTreeMap<EntityId, BTreeMap<u32, Option<u32>>>>>;

/// The built-in nodes and `probe`, which keeps its books in `open` if there are any.
pub fn registry(open: Option<Open>) -> Registry {
    let shape = Shape::fields([
        Field::required("id", Shape::Count, "Unique in the brain."),
        Field::required("do", Shape::Node, "The child."),
    ]);
    let building = Mutex::new(Vec::new());
    let mut registry = Registry::new();
    registry.node("probe", "Checks its own lifecycle.", shape, move |spec, compiler| {
        let id = spec["id"].count().unwrap_or_default();
        let parent = building.lock().unwrap().last().copied();
        building.lock().unwrap().push(id);
        let child = compiler.child(&spec["do"]);
        building.lock().unwrap().pop();
        Probe { id, parent, child, open: open.clone() }
    });
    registry
}

struct Probe {
    id: u32,
    parent: Option<u32>,
    child: Child,
    open: Option<Open>,
}

impl Probe {
    fn book(&self, context: &Context, write: impl FnOnce(&mut BTreeMap<u32, Option<u32>>)) {
        if let Some(open) = &self.open {
            write(open.lock().unwrap().entry(context.me()).or_default());
        }
    }

    fn end(&self, context: &Context) {
        self.book(context, |open| {
            assert!(open.remove(&self.id).is_some(), "probe {} ended twice", self.id);
            assert!(
                !open.values().any(|parent| *parent == Some(self.id)),
                "a child outlived {}",
                self.id
            );
        });
    }
}

impl Behavior for Probe {
    /// Its own id, to show that no other node has written over its state.
    type State = u32;
    const SLEEPS: bool = true;

    fn start(&self, mark: &mut u32, context: &mut Context) -> Status {
        assert_eq!(std::mem::replace(mark, self.id), 0);
        self.book(context, |open| {
            assert!(open.insert(self.id, self.parent).is_none(), "probe {} started twice", self.id);
            assert!(self.parent.is_none_or(|parent| open.contains_key(&parent)));
        });
        self.resume(mark, context)
    }

    fn resume(&self, mark: &mut u32, context: &mut Context) -> Status {
        assert_eq!(*mark, self.id);
        let status = context.run(self.child);
        if status != Status::Running {
            self.end(context);
        }
        status
    }

    fn cancel(&self, mark: &u32, context: &mut Context) {
        assert_eq!(*mark, self.id);
        self.end(context);
    }
}
