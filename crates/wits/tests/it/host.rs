//! A small game for tests: it steps a world, moves bodies as they ask, and keeps the trace.

use wits::{Brain, EntityId, Level, MaterialId, Registry, Settings, Spawn, Ticket, TraceEntry};
use wits::{Vec3, World};

/// A whole brain file from its indented body, which is all but `wits` and `brain`.
pub fn file(name: &str, body: &str) -> String {
    let lines = || body.lines().filter(|line| !line.trim().is_empty());
    let indent = lines().map(|line| line.len() - line.trim_start().len()).min().unwrap_or(0);
    lines().fold(format!("wits: 1\nbrain: {name}\n"), |text, line| text + &line[indent..] + "\n")
}

/// Compiles the body of a brain file.
pub fn brain(name: &str, body: &str) -> Brain {
    Brain::parse(&format!("{name}.yaml"), &file(name, body), &Registry::new()).unwrap()
}

/// A level from rows of text: `#` is a wall and `*` a bush.
pub fn level(rows: &[&str]) -> Level {
    let mut level = Level::new(rows[0].len() as u32, rows.len() as u32).unwrap();
    for (z, row) in (0..).zip(rows) {
        for (x, cell) in (0..).zip(row.chars()) {
            match cell {
                '#' => level.set(x, z, MaterialId::WALL).unwrap(),
                '*' => level.set(x, z, MaterialId::BUSH).unwrap(),
                _ => {}
            }
        }
    }
    level
}

/// A point on the ground.
pub fn at(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

/// The level of detail that thinks every so many ticks, at 60 a second.
pub fn thinking_every(ticks: u32) -> Option<wits::Lod> {
    Some(wits::Lod::new(ticks as f32 / 60.0, 0.0, 0.0))
}

/// Moves every agent as its steering asks.
pub fn move_bodies(world: &mut World) {
    for steering in world.steering().collect::<Vec<_>>() {
        let position = world.body(steering.agent).unwrap().position;
        let position = position + steering.velocity * world.tick_rate().step();
        world.set_pose(steering.agent, position, steering.facing).unwrap();
    }
}

pub struct Host {
    pub world: World,
    pub trace: Vec<TraceEntry>,
}

impl Host {
    pub fn new() -> Self {
        Self::with(|_| {})
    }

    pub fn with(change: impl FnOnce(&mut Settings)) -> Self {
        let mut settings = Settings::default();
        change(&mut settings);
        let mut world = World::new(settings);
        world.set_tracing(true);
        Self { world, trace: Vec::new() }
    }

    /// A world with one agent at the origin, on the brain `test` with this body.
    pub fn solo(body: &str) -> (Self, EntityId) {
        let mut host = Self::new();
        let agent = host.spawn(Spawn::agent(&brain("test", body)));
        (host, agent)
    }

    pub fn spawn(&mut self, spawn: Spawn) -> EntityId {
        self.world.spawn(spawn).unwrap()
    }

    /// Runs some ticks, and gives their trace as `tick event name` entries between commas.
    pub fn run(&mut self, ticks: u32) -> String {
        let before = self.trace.len();
        for _ in 0..ticks {
            self.world.step();
            self.trace.extend_from_slice(self.world.output().trace());
            move_bodies(&mut self.world);
        }
        let line = |entry: &TraceEntry| format!("{} {} {}", entry.tick.0, entry.event, entry.name);
        let lines = self.trace[before..].iter().map(|entry| line(entry).trim_end().to_string());
        lines.collect::<Vec<_>>().join(", ")
    }

    /// The ticks on which the trace has this event with this name.
    pub fn ticks(&self, event: &str, name: &str) -> Vec<u64> {
        let entries = self.trace.iter().filter(|entry| entry.event == event && entry.name == name);
        entries.map(|entry| entry.tick.0).collect()
    }

    /// The names that the trace has for this event, in order.
    pub fn names(&self, event: &str) -> Vec<&str> {
        let entries = self.trace.iter().filter(|entry| entry.event == event);
        entries.map(|entry| entry.name.as_str()).collect()
    }

    /// The ticket of an agent's open request for an action.
    pub fn ticket(&self, agent: EntityId, action: &str) -> Ticket {
        let mut open = self.world.mind(agent).unwrap().requests();
        open.find(|request| request.action == action.into()).expect("no such request").ticket
    }

    /// Answers an agent's open request for an action.
    pub fn complete(&mut self, agent: EntityId, action: &str, succeeded: bool) {
        assert!(self.world.complete(self.ticket(agent, action), succeeded));
    }

    pub fn position(&self, id: EntityId) -> Vec3 {
        self.world.body(id).unwrap().position
    }

    pub fn number(&self, id: EntityId, key: &str) -> f64 {
        self.world.get(id, key).unwrap().number().unwrap()
    }
}
