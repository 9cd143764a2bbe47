//! The game `stealth`.

mod play;
mod stats;

use wits::{EntityId, Level, MaterialId, Settings, Spawn, Vec3, World};
use wits_games::stealth;
use wits_sandbox::Scenario;

const STATS: [&str; 7] =
    ["vision", "hearing", "awareness", "reaction", "speed", "endurance", "charisma"];
const POST: Vec3 = Vec3::new(20.5, 0.0, 20.5);

/// One guard of the real brain, at `POST` and facing +x, and a thief with no brain.
struct Yard {
    world: World,
    guard: EntityId,
    thief: EntityId,
}

impl Yard {
    /// Every stat is 0.5 but for `values`. A `screen` stands in the next column, with a gap far away.
    fn new(values: &[(&str, f64)], screen: MaterialId) -> Self {
        static SCENARIO: std::sync::LazyLock<Scenario> =
            std::sync::LazyLock::new(|| Scenario::of_game(&stealth::KIND).unwrap());
        let mut level = Level::new(200, 40).unwrap();
        (0..26).for_each(|z| level.set(21, z, screen).unwrap());
        let mut world = World::new(Settings::default());
        world.set_level(level);
        world.set_tracing(true);
        let spawn = Spawn::agent(&SCENARIO.brains()[0]).at(POST).faction("guards");
        let all = STATS.map(|stat| (stat, 0.5)).into_iter().chain(values.iter().copied());
        let guard =
            world.spawn(all.fold(spawn, |spawn, (key, value)| spawn.set(key, value))).unwrap();
        let thief = world
            .spawn(Spawn::character("thief").faction("thieves").at(Vec3::new(199.0, 0.0, 39.0)))
            .unwrap();
        Self { world, guard, thief }
    }

    fn put_thief(&mut self, offset: Vec3) -> &mut Self {
        self.world.teleport(self.thief, POST + offset).unwrap();
        self
    }

    /// Runs ticks, moving the guard as it asks, and gives the states that it enters.
    fn run(&mut self, ticks: u32) -> Vec<String> {
        let mut entered = Vec::new();
        for _ in 0..ticks {
            self.world.step();
            let trace = self.world.output().trace();
            entered.extend(
                trace.iter().filter(|entry| entry.event == "enter").map(|entry| entry.name.clone()),
            );
            let steering = self.world.steering_of(self.guard).unwrap();
            self.world
                .set_pose(self.guard, self.position() + steering.velocity / 60.0, steering.facing)
                .unwrap();
        }
        entered
    }

    fn position(&self) -> Vec3 {
        self.world.body(self.guard).unwrap().position
    }

    /// The meter for the thief, if the guard knows of it.
    fn meter(&self) -> Option<f32> {
        self.world.perception(self.guard).unwrap().contact(self.thief).map(|contact| contact.meter)
    }

    fn number(&self, key: &str) -> f64 {
        self.world.get(self.guard, key).unwrap().number().unwrap()
    }
}
