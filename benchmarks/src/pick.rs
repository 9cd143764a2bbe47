//! The `pick` workload: 200 agents in `rooms` each look for the nearest hiding place once a second,
//! among the 317 points of a grid. It times the whole step.

use wits::{Brain, EntityId, Level, Registry, Rng, Settings, Spawn, Vec3, World, ground};

use crate::crowd;
use crate::harness::{Row, Workload, timed};
use crate::rooms::{self, Rooms};

const AGENTS: usize = 200;
const SECONDS: u32 = 5;

const HIDER: &str = "
wits: 1
brain: hider
stats: { delay: { random: [0, 1] } }
memory: { foe: entity, spot: position, picks: 0 }
body: { radius: 0.4 }
behavior:
  sequence:
    - wait: delay
    - repeat:
        do:
          parallel:
            children:
              - wait: 1s
              - sequence:
                  - pick:
                      into: spot
                      from: { grid: { around: self, radius: 10, spacing: 1 } }
                      where: not in_sight(foe, it) and reachable(it)
                      score: [ { of: path_length(it), from: 40, to: 0 } ]
                  - set: { picks: picks + 1 }
";

pub fn workloads() -> Vec<Workload> {
    let row = |has_mesh| move || Ok(Row::best_of(3, "ms", || wits(has_mesh), crowd::baseline));
    vec![Workload::new("pick", 10.0, row(false)), Workload::new("pick/mesh", 10.0, row(true))]
}

/// A point where a body stands clear of walls.
fn open_point(level: &Level, rng: &mut Rng, center: Vec3, reach: f32) -> Vec3 {
    loop {
        let point = center + Vec3::new(rng.between(-reach, reach), 0.0, rng.between(-reach, reach));
        let is_open = |corner: [f32; 2]| {
            let (x, z) = Level::cell_at(ground(point) + wits::Vec2::from(corner) * rooms::RADIUS);
            !level.is_solid(x, z)
        };
        if [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]].into_iter().all(is_open) {
            return point;
        }
    }
}

/// Milliseconds for a mean step. Each agent is moved after each pick, so that no answer is reused.
fn wits(has_mesh: bool) -> f64 {
    let brain = Brain::parse("hider.yaml", HIDER, &Registry::new()).unwrap();
    let (level, rng) = (Rooms::new(rooms::SIDE).level, &mut Rng::new(1));
    let mut settings = Settings::default();
    settings.threads = 1;
    let mut world = World::new(settings);
    world.set_level(level.clone());
    if has_mesh {
        world.build_navmesh(rooms::RADIUS).unwrap();
    }
    let middle = Vec3::new(1.0, 0.0, 1.0) * rooms::SIDE as f32 / 2.0;
    let spawn = |_| {
        let post = open_point(&level, rng, middle, middle.x - 12.0);
        let foe = world.spawn(Spawn::character("foe").at(post)).unwrap();
        let hider = Spawn::agent(&brain).at(open_point(&level, rng, post, 3.0)).set("foe", foe);
        (world.spawn(hider).unwrap(), post, 0.0)
    };
    let mut agents: Vec<(EntityId, Vec3, f64)> = (0..AGENTS).map(spawn).collect();
    let mut run = |seconds: u32| {
        let (mut time, mut picks) = (0.0, 0);
        for _ in 0..seconds * 60 {
            time += timed(|| world.step()).1;
            for (agent, post, count) in &mut agents {
                let now = world.get(*agent, "picks").unwrap().number().unwrap();
                if std::mem::replace(count, now) != now {
                    world.teleport(*agent, open_point(&level, rng, *post, 3.0)).unwrap();
                    picks += 1;
                }
            }
        }
        (time * 1e3 / f64::from(seconds * 60), picks)
    };
    run(2);
    let (milliseconds, picks) = run(SECONDS);
    assert!(picks * 100 >= AGENTS as u32 * SECONDS * 97, "only {picks} picks were made");
    milliseconds
}
