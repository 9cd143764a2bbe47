//! A game that is not the sandbox, for the window to attach to or to open a recording of.

use std::cell::RefCell;

use egui_kittest::kittest::Queryable;
use wits::node::Function;
use wits::{Brain, EntityId, Level, Registry, Settings, Spawn, Type, Vec3, World};
use wits_inspector::source::Source;

use crate::window::{WALKER, Window};

/// Ann sets out after a second, and Bo after two.
pub struct OwnGame {
    pub world: RefCell<World>,
    pub ann: EntityId,
    pub bo: EntityId,
}

impl OwnGame {
    /// With its own code, the brain calls a function that the window does not have.
    pub fn new(has_own_code: bool) -> Self {
        let mut registry = Registry::new();
        registry.function(Function::new("one", &[], Type::Number, |_| 1.into()));
        let text =
            WALKER.replace("laps + 1", if has_own_code { "laps + one()" } else { "laps + 1" });
        let brain =
            Brain::parse("walker.yaml", &text.replace("laps: 0", "laps: 0.0"), &registry).unwrap();
        let mut world = World::new(Settings::default());
        world.set_level(Level::new(8, 8).unwrap());
        let [ann, bo] = [("ann", 0.5, 0.0), ("bo", 5.5, 1.0)].map(|(name, z, nap)| {
            let spawn = Spawn::agent(&brain).label(name).at(Vec3::new(0.5, 0.0, z));
            world.spawn(spawn.set("nap", nap).set("post", Vec3::new(4.5, 0.0, z))).unwrap()
        });
        Self { world: world.into(), ann, bo }
    }

    pub fn run(&self, ticks: u32) {
        let world = &mut self.world.borrow_mut();
        for _ in 0..ticks {
            world.step();
            for wish in world.steering().collect::<Vec<_>>() {
                let moved = world.body(wish.agent).unwrap().position + wish.velocity / 60.0;
                world.set_pose(wish.agent, moved, wish.facing).unwrap();
            }
        }
    }
}

impl Window {
    pub fn source(&mut self) -> &mut dyn Source {
        self.harness.state_mut().source().unwrap()
    }

    pub fn now(&mut self) -> u64 {
        self.source().clock().now.0
    }

    pub fn state_of(&mut self, id: EntityId) -> String {
        self.source().agent(id).unwrap().state
    }

    /// The ticks on which an agent's outermost state changed, as the timeline has them.
    pub fn spans_of(&mut self, id: EntityId) -> Vec<(u64, String)> {
        let changes = self.source().changes(id).iter();
        let mut spans: Vec<_> =
            changes.map(|it| (it.from.0, String::from_iter(it.doing.states.names()))).collect();
        spans.dedup_by(|next, last| next.1 == last.1);
        spans
    }

    /// For the selected agent.
    pub fn break_on(&mut self, state: &str) {
        self.click("Breakpoints");
        self.click("Break on…");
        self.harness.get_all_by_role_and_label(egui::Role::Button, state).last().unwrap().click();
        self.settle();
    }
}
