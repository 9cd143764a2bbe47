//! The `planner` node. Every run is made twice, asleep and always awake, and must come out the same.

mod budget;
mod cases;
mod choosing;
mod counting;
mod files;
mod rush;

use wits::{Brain, Detail, EntityId, Registry, Settings, Spawn, Ticket, TraceEntry, Value, World};

/// A brain from its declarations and the settings of a planner at its root.
fn file(head: &str, planner: &str) -> String {
    let actions = "actions: { a: {}, b: {}, c: {}, bad: {}, worse: {} }";
    format!("wits: 1\nbrain: test\n{actions}\n{head}\nbehavior: {{ planner: {{ {planner} }} }}\n")
        .replace("\n ", "\n   ")
}

fn parse(text: &str) -> Brain {
    Brain::parse("test.yaml", text, &Registry::new()).unwrap()
}

/// One agent in two worlds. The game takes a second over each request, and refuses `bad` and `worse`.
pub struct Stage {
    pub worlds: [World; 2],
    pub agent: EntityId,
    open: Vec<(u64, Ticket, bool)>,
    trace: Vec<TraceEntry>,
}

impl Stage {
    fn new(head: &str, planner: &str) -> Self {
        Self::with(&parse(&file(head, planner)), Settings::default())
    }

    pub fn with(brain: &Brain, settings: Settings) -> Self {
        let mut worlds = [false, true].map(|always_awake| {
            let mut settings = settings.clone();
            settings.always_awake = always_awake;
            World::new(settings)
        });
        let [agent, _] = worlds.each_mut().map(|world| {
            world.set_tracing(true);
            world.spawn(Spawn::agent(brain)).unwrap()
        });
        Self { worlds, agent, open: Vec::new(), trace: Vec::new() }
    }

    pub fn set(&mut self, key: &str, value: impl Into<Value> + Copy) -> &mut Self {
        self.worlds.iter_mut().for_each(|world| world.set(self.agent, key, value).unwrap());
        self
    }

    pub fn get(&self, key: &str) -> Value {
        self.worlds[0].get(self.agent, key).unwrap()
    }

    pub fn run(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            let now = self.worlds[0].tick().0;
            for world in &mut self.worlds {
                for (_, ticket, succeeds) in self.open.iter().filter(|(due, ..)| *due == now) {
                    world.complete(*ticket, *succeeds);
                }
                world.step();
                let steering = world.steering_of(self.agent).unwrap();
                let position = world.body(self.agent).unwrap().position;
                let position = position + steering.velocity * world.tick_rate().step();
                world.set_pose(self.agent, position, steering.facing).unwrap();
            }
            let [asleep, awake] = &self.worlds;
            assert_eq!(asleep.output().trace(), awake.output().trace());
            assert_eq!(asleep.state_hash(), awake.state_hash(), "at tick {now}");
            self.trace.extend_from_slice(asleep.output().trace());
            for request in asleep.output().requests() {
                let succeeds = !matches!(asleep.word(request.action), Some("bad" | "worse"));
                self.open.push((now + 60, request.ticket, succeeds));
            }
        }
        self
    }

    pub fn entries(&self, event: &str) -> Vec<&TraceEntry> {
        self.trace.iter().filter(|entry| entry.event == event).collect()
    }

    pub fn names(&self, event: &str) -> Vec<&str> {
        self.entries(event).iter().map(|entry| entry.name.as_str()).collect()
    }

    pub fn ticks(&self, event: &str) -> Vec<u64> {
        self.entries(event).iter().map(|entry| entry.tick.0).collect()
    }

    /// Each as `goal: step step (cost)`.
    fn plans(&self) -> Vec<String> {
        let describe = |entry: &&TraceEntry| match &entry.details[..] {
            [("steps", Detail::List(steps)), ("cost", Detail::Value(Value::Number(cost)))] => {
                format!("{}: {} ({cost})", entry.name, steps.join(" "))
            }
            other => panic!("a plan with the details {other:?}"),
        };
        self.entries("plan").iter().map(describe).collect()
    }

    pub fn reasons(&self) -> Vec<&str> {
        let reasons = self.entries("no_plan").into_iter().map(|entry| match &entry.details[..] {
            [("reason", Detail::Text(reason))] => reason.as_str(),
            other => panic!("no plan, with the details {other:?}"),
        });
        reasons.collect()
    }

    pub fn thinks(&self) -> u64 {
        self.worlds[0].thinks()
    }
}
