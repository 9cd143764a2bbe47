//! All movement repeats bit for bit, and a steady step allocates nothing.

use wits::navigate::LinkId;
use wits::{Brain, Level, MaterialId, Rng, Settings, Spawn, World, lift};

use super::painted;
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

/// Agents with every kind of filter and gait, who go to and fro.
fn menagerie(is_mesh: bool, change: impl FnOnce(&mut Settings)) -> (World, Vec<Brain>) {
    let mut settings = Settings::default();
    settings.path_budget = 90;
    change(&mut settings);
    let mut world = World::new(settings);
    let rows =
        ["....~.....#..", "....D..,,.=..", "....#..,,.#..", "..H.#--...#..", "..H.#........"];
    world.set_level(painted(&rows));
    if is_mesh {
        #[cfg(feature = "navmesh")]
        world.build_navmesh(0.3).unwrap();
    }
    let ends = [at(3.5, 4.5), at(5.5, 4.5)];
    for (id, ends) in [(LinkId(0), ends), (LinkId(1), [ends[1], ends[0]])] {
        world.add_link(id, "climb", ends, 2.0).unwrap();
        world.set_link_capacity(id, 1);
    }
    let bodies = [
        "avoid: true, retry_links: 0.5s",
        "avoid: true, costs: { water: thirst, mud: 1 }, links: []",
        "costs: { door: has_key }, links: { climb: not has_key }",
        "avoid: true, flight: { altitude: thirst }",
        "platformer: { jump_height: 3, gravity: 30 }",
    ];
    let brains = Vec::from_iter(bodies.iter().enumerate().map(|(index, body)| {
        let text = format!(
            "memory: {{ has_key: false, thirst: {{ start: 1, rate: 0.5 }} }}
body: {{ speed: 8, {body} }}
behavior: {{ sequence: [ {{ move_to: 'random_point([9, 2], 4)' }}, {{ move_to: 'random_point([1, 2], 2)' }} ] }}"
        );
        brain(&format!("kind{index}"), &text)
    }));
    for number in 0..15 {
        let place = at(0.5 + (number % 3) as f32, 0.5 + (number / 3) as f32);
        world.spawn(Spawn::agent(&brains[number % 5]).at(place)).unwrap();
    }
    (world, brains)
}

/// The game's changes come last, so that a save between two ticks holds them before they count.
fn tend(world: &mut World) -> u64 {
    world.step();
    move_bodies(world);
    let now = world.tick().0;
    let open = world.open_requests().map(|it| (it.ticket, it.args.get("to").position().unwrap()));
    for (ticket, to) in Vec::from_iter(open.filter(|_| now.is_multiple_of(10))) {
        if !now.is_multiple_of(30) {
            world.set_pose(ticket.agent(), to, wits::Vec3::ZERO).unwrap();
        }
        world.complete(ticket, !now.is_multiple_of(30));
    }
    if now.is_multiple_of(35) {
        let (holder, is_open) = (world.agents().nth(2).unwrap(), now % 70 == 35);
        world.set(holder, "has_key", is_open).unwrap();
        world.set_cell(4, 2, if is_open { MaterialId::GROUND } else { MaterialId::WALL }).unwrap();
    }
    world.state_hash()
}

#[test]
fn filters_lines_and_gaits_go_on_the_same_after_a_save_or_a_snapshot() {
    for is_mesh in [false, true] {
        let (mut world, brains) = menagerie(is_mesh, |settings| settings.threads = 1);
        let (mut awake, _) = menagerie(is_mesh, |it| (it.threads, it.always_awake) = (3, true));
        for _ in 0..40 {
            let [mut loaded, mut restored] = [(); 2].map(|()| World::new(Settings::default()));
            brains.iter().for_each(|brain| _ = loaded.add_brain(brain).unwrap());
            loaded.load(&world.save(&[]).unwrap()).unwrap();
            restored.restore(&world.snapshot());
            for _ in 0..7 {
                let hashes = [&mut awake, &mut loaded, &mut restored].map(tend);
                assert_eq!(hashes, [tend(&mut world); 3], "{:?}", world.tick());
            }
        }
    }
}
