//! Many agents at once: the budget for paths, and the shortcuts that must change nothing.

use wits::{Brain, EntityId, Level, Lod, MaterialId, Phase, Rng, Settings, Snapshot, Spawn};
use wits::{Material, Vec3, World};

use crate::host::{at, brain, move_bodies};

const SIDE: u32 = 120;

/// Blocks of three cells by three, with streets between them.
fn streets() -> Level {
    let mut level = Level::new(SIDE, SIDE).unwrap();
    let cells = (0..SIDE as i32).flat_map(|z| (0..SIDE as i32).map(move |x| (x, z)));
    for (x, z) in cells.filter(|(x, z)| x % 6 >= 3 && z % 6 >= 3) {
        level.set(x, z, MaterialId::WALL).unwrap();
    }
    level
}

fn walker(rules: &str) -> Brain {
    let behavior = "{ sequence: [ { move_to: { to: goal, range: 1 } }, { wait: 1s } ] }";
    brain("walker", &format!("memory: {{ goal: position }}\n{rules}\nbehavior: {behavior}"))
}

/// Walkers on the streets within `side` of the origin, each with a goal there.
fn town(walker: &Brain, count: usize, side: f32, settings: Settings) -> (World, Vec<EntityId>) {
    let (mut world, mut rng) = (World::new(settings), Rng::new(4));
    world.set_level(streets());
    let mut spot = || {
        let street = rng.below(side as usize / 6) as f32 * 6.0;
        at(rng.between(0.5, side - 0.5), street + rng.between(0.5, 2.5))
    };
    let spawn = |_| world.spawn(Spawn::agent(walker).at(spot()).set("goal", spot())).unwrap();
    let agents = (0..count).map(spawn).collect();
    (world, agents)
}

fn settings(threads: usize, path_budget: u32) -> Settings {
    let mut settings = Settings::default();
    (settings.threads, settings.path_budget) = (threads, path_budget);
    settings
}

#[test]
fn a_thousand_who_ask_for_paths_at_once_share_the_budget_in_order() {
    const BUDGET: u32 = 4000;
    let walker = walker("");
    let served_by_step = |threads| {
        let (mut world, agents) = town(&walker, 1000, SIDE as f32, settings(threads, BUDGET));
        let mut served = Vec::new();
        while served.last() != Some(&agents.len()) {
            assert!(served.len() < 200, "some never got a path");
            world.step();
            let waits = |id: &EntityId| {
                let (goal, here) = (world.get(*id, "goal").unwrap(), world.body(*id).unwrap());
                world.path(*id).is_empty() && goal.position().unwrap().distance(here.position) > 3.0
            };
            served.push(agents.iter().position(waits).unwrap_or(agents.len()));
            let work = world.profile().count(Phase::Paths);
            assert!(work == u64::from(BUDGET) || served.last() == Some(&agents.len()), "{work}");
        }
        (served, world.state_hash())
    };
    let alone = served_by_step(1);
    assert!(alone.0.len() > 10 && alone.0.is_sorted(), "{:?}", alone.0);
    assert_eq!(served_by_step(3), alone);
}

#[test]
fn smoothing_a_long_path_counts_against_the_budget() {
    let mut world = World::new(settings(1, 50));
    let (mut level, mut mud) = (Level::new(4000, 1).unwrap(), Material::new("mud"));
    mud.cost = 3.0;
    let mud = level.define(mud).unwrap();
    level.set(3999, 0, mud).unwrap();
    world.set_level(level);
    let spawn = Spawn::agent(&walker("")).at(at(0.25, 0.5)).set("goal", at(3998.25, 0.5));
    let agent = world.spawn(spawn.radius(0.1)).unwrap();
    // The search takes one jump, and the line that replaces it has 4,000 cells to add up.
    for _ in 0..10 {
        world.step();
        assert_eq!((world.profile().count(Phase::Paths), world.path(agent)), (50, &[][..]));
        world.restore(&world.snapshot());
    }
    (0..30).for_each(|_| world.step());
    assert_eq!(world.path(agent).len(), 1);
}

/// The plain world is a new one on each tick, which has to look at every agent.
#[test]
fn skipping_agents_with_nothing_to_do_changes_nothing() {
    let rules = "body: { avoid: { every: 0.1s }, turn_rate: 720 }\n\
        senses: { sight: { range: 3 }, hearing: { range: 4 }, every: 0.2s, forget: 1s }";
    let walker = walker(rules);
    let (mut quick, agents) = town(&walker, 300, 30.0, settings(2, 2000));
    let (mut plain, _) = town(&walker, 300, 30.0, settings(1, 2000));
    let (mut ring, mut steered) = (<[Snapshot; 3]>::default(), 0);
    for tick in 0..300 {
        for world in [&mut quick, &mut plain] {
            world.step();
            let agent = agents[tick * 7 % agents.len()];
            let here = world.body(agent).unwrap().position;
            match tick % 8 {
                0 => world.stun(agent, 0.2),
                1 => world.knock_back(agent, Vec3::X, 0.1),
                2 => world.teleport(agent, at(1.5, 1.5)),
                3 => world.set_pose(agent, here, Vec3::Z),
                4 => world.noise(agent, here, 1.0),
                5 => world.set_lod(agent, Some(Lod::every(0.3))),
                6 => world.spawn(Spawn::prop("barrel").at(here + Vec3::X)).map(drop),
                _ => world.set(agent, "goal", here),
            }
            .unwrap();
            world.move_bodies(world.tick_rate().step()).unwrap();
        }
        steered += quick.profile().count(Phase::Steer);
        let hash = plain.state_hash();
        assert_eq!(quick.state_hash(), hash, "tick {tick}");
        assert!(quick.steering().eq(plain.steering()), "tick {tick}");
        quick.snapshot_into(&mut ring[tick % 3]);
        plain = World::new(settings(1, 2000));
        plain.restore(&ring[tick % 3]);
        assert_eq!(plain.state_hash(), hash, "the snapshot of tick {tick}");
    }
    assert!(steered < 300 * 300 / 2, "{steered} were steered");
}

#[test]
fn moving_all_bodies_is_the_same_as_setting_each_pose() {
    let walker = walker("body: { avoid: { every: 0.1s } }");
    let run = |is_batched: bool| {
        let mut world = World::new(Settings::default());
        for x in 0..200 {
            let spawn = Spawn::agent(&walker).at(at(x as f32, 0.0));
            world.spawn(spawn.set("goal", at(200.0 - x as f32, 5.0))).unwrap();
        }
        let player = world.spawn(Spawn::character("player").at(at(0.0, -9.0))).unwrap();
        world.knock_back(player, Vec3::X * 3.0, 0.5).unwrap();
        for _ in 0..60 {
            world.step();
            match is_batched {
                true => world.move_bodies(world.tick_rate().step()).unwrap(),
                false => move_bodies(&mut world),
            }
        }
        assert!((world.body(player).unwrap().position.x - 1.5).abs() < 1e-3);
        assert!(world.move_bodies(-1.0).is_err());
        assert!(world.move_body(player, Vec3::NAN, Vec3::X).is_err());
        world.state_hash()
    };
    assert_eq!(run(true), run(false));
}

/// Enough pages for the index to be sorted in bands, and for each thread to settle its own jams.
#[test]
fn threads_change_nothing_in_a_jam_of_many_pages() {
    let walker = walker("body: { avoid: { every: 50ms } }\nsenses: { sphere: { range: 1.5 } }");
    let hashes = |threads| {
        let (mut world, mut rng) = (World::new(settings(threads, 20_000)), Rng::new(2));
        // They are numbered along a lane, so most matters lie within a page or two, but not all.
        for number in 0..3200 {
            let (x, z) = ((number % 8) as f32, (number / 8) as f32);
            let goal = at(rng.between(2.0, 5.0), z + rng.between(-1.5, 1.5));
            world.spawn(Spawn::agent(&walker).at(at(x, z)).set("goal", goal)).unwrap();
        }
        let stretch = |_| {
            for _ in 0..20 {
                world.step();
                move_bodies(&mut world);
            }
            world.state_hash()
        };
        (0..4).map(stretch).collect::<Vec<_>>()
    };
    let expected = hashes(1);
    assert_eq!([hashes(2), hashes(5)], [expected.clone(), expected]);
}
