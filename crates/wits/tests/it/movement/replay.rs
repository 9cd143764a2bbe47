//! All movement repeats bit for bit, and a steady step allocates nothing.

use wits::{Level, MaterialId, Rng, Settings, Spawn, World, lift};

use crate::host::{at, brain, move_bodies};

/// Several pages of agents of every gait, with so small a budget that searches are always in flight.
fn fair(is_mesh: bool, change: impl FnOnce(&mut Settings)) -> World {
    let mut settings = Settings::default();
    settings.path_budget = 70;
    change(&mut settings);
    let (mut world, mut rng) = (World::new(settings), Rng::new(1));
    let mut level = Level::new(40, 40).unwrap();
    (0..120).for_each(|_| {
        level.set(rng.below(40) as i32, rng.below(40) as i32, MaterialId::WALL).unwrap()
    });
    world.set_level(level);
    if is_mesh {
        #[cfg(feature = "navmesh")]
        world.build_navmesh(0.3).unwrap();
    }
    let behaviors = [
        "move_to: 'random_point([20, 20], 18)'",
        "move_to: { to: [30.5, 30.5], flow: true }",
        "wander: {}",
        "wait: 99s",
        "intercept: nearest(visible.neutral)",
        "steer: { every: 200ms, pulls: [ { each: visible.neutral, away: it } ] }",
    ];
    for (index, behavior) in behaviors.into_iter().enumerate() {
        let text = format!(
            "body: {{ avoid: {{ every: {}ms }}, separation: {} }}\nsenses: {{ sphere: {{ range: 3 }} }}\nbehavior: {{ {behavior} }}",
            index * 20,
            index % 2
        );
        let brain = brain(&format!("kind{index}"), &text);
        for _ in 0..50 {
            let place = lift(Level::center(rng.below(40) as i32, rng.below(40) as i32), 0.0);
            world.spawn(Spawn::agent(&brain).at(place)).unwrap();
        }
    }
    world.spawn(Spawn::prop("well").radius(1.0).at(at(20.0, 20.0))).unwrap();
    world
}

fn hashes(world: &mut World, ticks: u32) -> Vec<u64> {
    let step = |_| {
        let now = world.tick().0;
        if now % 50 == 20 {
            world.set_cell(now as i32 / 10, 20, MaterialId::WALL).unwrap();
            let victim = world.agents().nth(now as usize).unwrap();
            world.knock_back(victim, at(4.0, 1.0), 0.4).unwrap();
        }
        world.step();
        move_bodies(world);
        world.state_hash()
    };
    (0..ticks).map(step).collect()
}

#[test]
fn threads_sleep_and_snapshots_change_nothing() {
    for is_mesh in [false, true] {
        let expected = hashes(&mut fair(is_mesh, |settings| settings.threads = 1), 150);
        assert_eq!(hashes(&mut fair(is_mesh, |settings| settings.threads = 3), 150), expected);
        assert_eq!(
            hashes(&mut fair(is_mesh, |settings| settings.always_awake = true), 150),
            expected
        );
        let mut world = fair(is_mesh, |_| {});
        for ticks in expected.chunks(15) {
            let mut copy = World::new(Settings::default());
            copy.restore(&world.snapshot());
            assert_eq!(hashes(&mut copy, 15), ticks);
            hashes(&mut world, 15);
        }
    }
}

#[test]
fn a_step_that_has_been_run_before_allocates_nothing() {
    let mut world = fair(true, |settings| settings.threads = 1);
    hashes(&mut world, 100);
    let (snapshot, mut allocations) = (world.snapshot(), 0);
    for _ in 0..2 {
        world.restore(&snapshot);
        allocations = 0;
        for _ in 0..60 {
            allocations += allocation_counter::measure(|| world.step()).count_total;
            move_bodies(&mut world);
        }
    }
    assert_eq!(allocations, 0);
}
