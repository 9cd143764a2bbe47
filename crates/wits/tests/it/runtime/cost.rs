//! What a step costs once a world has settled: no allocation, and no thinking for sleepers.

use wits::{Settings, Snapshot, Spawn, World};

use crate::host::{Host, at, brain, level};

/// A cycle of claims, paths, requests, cancels, messages, sightings, noises and drift.
const WORKER: &str = "
    memory:
      home: position
      bench: entity
      rounds: 0
      fatigue: { start: 0, rate: 'if(self.moving, 0.1, -0.1)', min: 0, max: 1 }
    shows: [ rounds ]
    events: { greet: { by: entity } }
    actions: { work: { on: entity }, hum: {} }
    senses: { sight: { range: 9, cone: 200 }, hearing: { range: 9 }, forget: 1s }
    behavior:
      machine:
        states:
          go:
            do: { claim: { target: bench, do: { move_to: bench } } }
            transitions: [ { done: any, to: work } ]
          work:
            cue: clang
            do:
              race:
                - action: hum
                - sequence: [ { action: { name: work, with: { on: bench } } }, { wait: 200ms } ]
            transitions: [ { done: any, to: return, set: { rounds: rounds + 1 } } ]
          return:
            do:
              sequence:
                - send: { event: greet, to: visible.friendly, with: { by: self } }
                - move_to: home
            transitions:
              - { done: any, to: go }
              - { event: greet, when: event.by.rounds < 0, to: go }
              - { event: heard, when: fatigue > 1, to: go }";

#[test]
fn a_steady_step_allocates_nothing() {
    let mut settings = Settings::default();
    // The counter sees only this thread.
    settings.threads = 1;
    let mut world = World::new(settings);
    world.set_level(level(&["........", "...#....", "...#....", "........"].repeat(100)));
    let worker = brain("worker", WORKER);
    for row in 0..100 {
        let (home, bench) = (at(1.5, row as f32 * 4.0 + 2.0), at(6.5, row as f32 * 4.0 + 2.0));
        let bench = world.spawn(Spawn::object("bench").at(bench)).unwrap();
        let spawn = Spawn::agent(&worker).at(home).faction("town");
        world.spawn(spawn.set("home", home).set("bench", bench)).unwrap();
    }
    let first = world.agents().next().unwrap();
    let (mut moves, mut tickets, mut snapshot) = (Vec::new(), Vec::new(), Snapshot::default());
    let mut run = |world: &mut World, ticks| {
        for _ in 0..ticks {
            world.step();
            moves.extend(world.steering());
            for steering in moves.drain(..) {
                let position =
                    world.body(steering.agent).unwrap().position + steering.velocity / 60.0;
                world.set_pose(steering.agent, position, steering.facing).unwrap();
            }
            let works = world.output().requests().filter(|request| request.action == "work".into());
            tickets.extend(works.map(|request| request.ticket));
            for ticket in tickets.drain(..) {
                world
                    .noise(ticket.agent(), world.body(ticket.agent()).unwrap().position, 1.0)
                    .unwrap();
                world.complete(ticket, true);
            }
            world.snapshot_into(&mut snapshot);
        }
    };
    run(&mut world, 900);
    let rounds = |world: &World| world.get(first, "rounds").unwrap().number().unwrap();
    let before = rounds(&world);
    let counted = allocation_counter::measure(|| run(&mut world, 500));
    assert!(rounds(&world) >= before + 2.0, "the workers stood still");
    assert_eq!(counted.count_total, 0);
}

#[test]
fn sleeping_agents_think_zero_times() {
    let sleeper = brain(
        "sleeper",
        "
        memory: { alarm: false, hunger: { start: 0, rate: 0.001 } }
        actions: { snore: {} }
        senses: { sight: { range: 1 } }
        behavior:
          reactive_selector:
            - condition: alarm or hunger > 0.5 or count(visible.hostile) > 0
            - parallel:
                - action: snore
                - wait: 1min
                - move_to: self + [900, 0]
                - machine: { states: { rest: { transitions: [ { event: shaken, to: rest } ] } } }",
    );
    let mut host = Host::new();
    let spawn = |row| host.spawn(Spawn::agent(&sleeper).at(at(0.0, row as f32 * 5.0)));
    let agents: Vec<_> = (0..300).map(spawn).collect();
    host.run(2);
    let settled = host.world.thinks();
    host.run(200);
    assert_eq!(host.world.thinks(), settled);
    assert!(host.position(agents[0]).x > 9.0, "they walk in their sleep");
    host.world.send(agents[200], "shaken", &[]).unwrap();
    assert_eq!(host.run(50), "202 exit rest, 202 enter rest");
    assert_eq!(host.world.thinks(), settled + 1);
}

#[test]
fn a_body_that_stops_loses_its_velocity() {
    let mut host = Host::new();
    let cart = host.spawn(Spawn::object("cart"));
    host.run(5);
    for (x, speed) in [(0.5, 30.0), (0.5, 0.0), (0.5, 0.0), (0.0, -30.0), (0.0, 0.0)] {
        host.world.set_pose(cart, at(x, 0.0), wits::Vec3::X).unwrap();
        host.run(1);
        assert_eq!(host.world.body(cart).unwrap().velocity, at(speed, 0.0));
    }
}

#[test]
fn messages_from_a_mind_with_no_world_do_not_pile_up() {
    let crier =
        brain("crier", "memory: { to: entity }\nbehavior: { send: { event: hear_ye, to: to } }");
    let (mut mind, mut output) = (wits::Mind::new(&crier, 0), wits::Output::default());
    mind.set(&crier.key("to").unwrap(), wits::EntityId::from(1 << 32)).unwrap();
    let counted = allocation_counter::measure(|| {
        (0..100).for_each(|tick| assert!(mind.think(wits::Tick(tick), &mut output).is_some()));
    });
    assert_eq!(counted.count_total, 0);
}
