//! The `utility` node. Every test runs a sleeping world beside one that is always awake.

mod choosing;
mod files;
mod sleeping;

use wits::{Brain, Detail, EntityId, Registry, Settings, Spawn, Value, Vec3, World};

fn parse(rest: &str) -> Result<Brain, wits::FileError> {
    Brain::parse("test.yaml", &format!("wits: 1\nbrain: test\n{rest}"), &Registry::new())
}

/// One agent in two worlds, which must agree on every tick.
struct Twins {
    /// The first one sleeps.
    worlds: [World; 2],
    agent: EntityId,
    /// Each as `event name`, and then its target.
    lines: Vec<(u64, String)>,
}

impl Twins {
    fn new(rest: &str) -> Self {
        let (brain, mut agent) =
            (parse(rest).unwrap_or_else(|error| panic!("{error}")), EntityId::NONE);
        let worlds = [false, true].map(|always_awake| {
            let mut settings = Settings::default();
            settings.always_awake = always_awake;
            let mut world = World::new(settings);
            world.set_tracing(true);
            agent = world.spawn(Spawn::agent(&brain)).unwrap();
            world
        });
        Self { worlds, agent, lines: Vec::new() }
    }

    fn both<T>(&mut self, act: impl Fn(&mut World, EntityId) -> T) -> T {
        act(&mut self.worlds[1], self.agent);
        act(&mut self.worlds[0], self.agent)
    }

    fn set(&mut self, key: &str, value: impl Into<Value> + Copy) -> &mut Self {
        self.both(|world, agent| world.set(agent, key, value).unwrap());
        self
    }

    fn food(&mut self, label: &str, x: f32, worth: f32) -> EntityId {
        let food = || Spawn::object("food").label(label).at(Vec3::X * x).set("worth", worth);
        self.both(|world, _| world.spawn(food()).unwrap())
    }

    /// Answers the one open request.
    fn answer(&mut self, succeeded: bool) -> &mut Self {
        self.both(|world, _| {
            let ticket = world.open_requests().next().unwrap().ticket;
            world.complete(ticket, succeeded)
        });
        self
    }

    fn run(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            self.both(|world, agent| {
                world.step();
                let steering = world.steering_of(agent).unwrap();
                let moved = world.body(agent).unwrap().position + steering.velocity / 60.0;
                world.set_pose(agent, moved, steering.facing).unwrap();
            });
            let [asleep, awake] = &self.worlds;
            assert_eq!(asleep.output().trace(), awake.output().trace());
            assert_eq!(asleep.state_hash(), awake.state_hash(), "at {:?}", asleep.tick());
            for entry in asleep.output().trace() {
                let mut line = format!("{} {}", entry.event, entry.name);
                if let Some(("target", Detail::Text(target))) = entry.details.last() {
                    line = format!("{line} {target}");
                }
                self.lines.push((entry.tick.0, line));
            }
        }
        self
    }

    /// The ticks and the rest of the lines of one event.
    fn timed(&self, event: &str) -> Vec<(u64, &str)> {
        let lines = self.lines.iter();
        lines.filter_map(|(tick, line)| Some((*tick, line.strip_prefix(event)?.trim()))).collect()
    }

    fn names(&self, event: &str) -> Vec<&str> {
        self.timed(event).into_iter().map(|(_, name)| name).collect()
    }

    fn thinks(&self) -> u64 {
        self.worlds[0].thinks()
    }

    fn position(&self) -> Vec3 {
        self.worlds[0].body(self.agent).unwrap().position
    }
}
