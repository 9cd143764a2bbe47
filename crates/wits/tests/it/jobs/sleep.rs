//! What jobs cost: thinks and allocations.

use wits::{Brain, Effect, Registry, Rng, Settings, Spawn, World};

use crate::host::{Host, at};

/// The worker of the manual.
fn worker() -> Brain {
    let page = include_str!("../../../../../docs/jobs.md");
    let file = page.split("```").nth(1).unwrap().trim_start_matches("yaml");
    Brain::parse("worker.yaml", file, &Registry::new()).unwrap()
}

#[test]
fn a_thousand_idle_units_think_zero_times_in_a_minute() {
    let (mut world, worker) = (World::new(Settings::default()), worker());
    for n in 0..1000 {
        let place = at((n % 32) as f32 * 11.0, (n / 32) as f32 * 11.0);
        world.spawn(Spawn::agent(&worker).at(place).faction("red")).unwrap();
    }
    world.step();
    assert_eq!(world.thinks(), 1000);
    (0..3600).for_each(|_| world.step());
    assert_eq!(world.thinks(), 1000);
}

/// Workers under random orders, answers, stuns and a prowling enemy.
fn random_run(seed: u64, always_awake: bool) -> (Host, Vec<u64>) {
    let mut host = Host::with(|settings| settings.always_awake = always_awake);
    let (mut rng, worker) = (Rng::new(seed), worker());
    let place = |rng: &mut Rng| at(rng.between(0.0, 6.0), rng.between(0.0, 6.0));
    let logs = [(); 4].map(|()| host.spawn(Spawn::object("log").at(place(&mut rng))));
    let workers = [(); 3].map(|()| {
        host.spawn(Spawn::agent(&worker).at(place(&mut rng)).faction("red").set("store", logs[0]))
    });
    let enemy = host.spawn(Spawn::character("wolf").faction("wild").at(at(50.0, 0.0)));
    let mut hashes = Vec::new();
    for _ in 0..1500 {
        let (world, agent) = (&mut host.world, workers[rng.below(3)]);
        let ticket = world.mind(agent).unwrap().requests().next().map(|request| request.ticket);
        match (rng.below(100), ticket) {
            (0..4, _) => world.send(agent, "fetch", &[("log", logs[rng.below(4)].into())]).unwrap(),
            (4..20, Some(ticket)) => assert!(world.complete(ticket, rng.chance(0.8))),
            (20, _) => world.teleport(enemy, at(rng.between(0.0, 60.0), 0.0)).unwrap(),
            (21, _) => world.stun(agent, 0.2).unwrap(),
            _ => {}
        }
        host.run(1);
        hashes.push(host.world.state_hash());
    }
    (host, hashes)
}

#[test]
fn sleep_changes_neither_the_trace_nor_the_state() {
    for seed in 0..10 {
        let [(asleep, sleeping), (awake, waking)] =
            [false, true].map(|awake| random_run(seed, awake));
        assert_eq!(asleep.trace, awake.trace, "seed {seed}");
        assert_eq!(sleeping, waking, "seed {seed}");
        assert!(
            asleep.names("job").len() > 20 && asleep.world.thinks() * 10 < awake.world.thinks()
        );
    }
}

#[test]
fn steady_work_does_not_allocate() {
    let mut world = World::new(Settings::default());
    let log = world.spawn(Spawn::object("log").at(at(3.0, 0.0))).unwrap();
    let store = world.spawn(Spawn::object("store")).unwrap();
    let agent = world.spawn(Spawn::agent(&worker()).faction("red").set("store", store)).unwrap();
    let enemy = world.spawn(Spawn::character("wolf").faction("wild")).unwrap();
    let mut unloads = 0;
    let mut work = || {
        unloads = 0;
        for tick in 0..3000 {
            world.send(agent, "fetch", &[("log", log.into())]).unwrap();
            world.teleport(enemy, at(if tick % 100 < 5 { 1.0 } else { 50.0 }, 5.0)).unwrap();
            world.add_effect(agent, Effect::new("tired", 1.0).damage(1.0)).unwrap();
            world.step();
            let request = world.output().requests().next().map(|open| (open.ticket, open.action));
            if let Some((ticket, action)) = request {
                unloads += u32::from(world.complete(ticket, true) && action == "unload".into());
            }
            let steering = world.steering_of(agent).unwrap();
            let position = world.body(agent).unwrap().position + steering.velocity / 60.0;
            world.set_pose(agent, position, steering.facing).unwrap();
        }
    };
    work();
    assert_eq!(allocation_counter::measure(work).count_total, 0);
    assert!(unloads > 20);
}
