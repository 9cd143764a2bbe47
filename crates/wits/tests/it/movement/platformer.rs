//! Brains that get about a level that is seen from the side.

use wits::{EntityId, Level, MaterialId, Spawn, Ticket, Vec3, ground};

use super::{arrivals, once, painted, reason, send};
use crate::host::{Host, at};

const BODY: &str = "radius: 0.4, speed: 6, platformer: { jump_height: 2.5, gravity: 30 }";
const MOVE: &str = "move_to: { to: goal, reason: why }";
const CAVE: [&str; 10] = [
    "....................",
    "....................",
    "..####..####H#......",
    "............H.......",
    "............H.......",
    "............H..---..",
    "............H.......",
    "............H....##.",
    "............H....##.",
    "######..############",
];

/// A game that launches a body as it is asked, and then applies gravity alone.
#[derive(Default)]
struct Physics {
    flights: Vec<(Ticket, Vec3, Vec3)>,
}

impl Physics {
    fn run(&mut self, host: &mut Host, ticks: u32) {
        for _ in 0..ticks {
            host.run(1);
            let (world, dt) = (&mut host.world, 1.0 / 60.0);
            self.flights.extend(world.output().requests().map(|request| {
                let [velocity, to] =
                    ["velocity", "to"].map(|it| request.args.get(it).position().unwrap());
                (request.ticket, velocity, to)
            }));
            self.flights.retain_mut(|(ticket, velocity, to)| {
                let (here, level) =
                    (world.body(ticket.agent()).unwrap().position, world.level().unwrap());
                let mut next = here + *velocity * dt + Vec3::Z * (15.0 * dt * dt);
                velocity.z += 30.0 * dt;
                let lands = here.z <= to.z && next.z >= to.z && (next.x - to.x).abs() < 0.5;
                if lands || is_in_wall(level, next) {
                    // Only a ledge that it runs off may hold it up.
                    assert!(lands || velocity.z <= 30.0 * dt, "it hit a wall at {next}");
                    (next.z, velocity.z) = (if lands { to.z } else { here.z }, 0.0);
                }
                world.set_pose(ticket.agent(), next, Vec3::ZERO).unwrap();
                !(lands && world.complete(*ticket, true))
            });
        }
    }
}

fn is_in_wall(level: &Level, center: Vec3) -> bool {
    [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]].into_iter().any(|corner| {
        let (x, z) = Level::cell_at(ground(center) + wits::Vec2::from(corner) * 0.399);
        level.is_solid(x, z)
    })
}

fn in_cave(body: &str, leaf: &str, from: Vec3, to: Vec3) -> (Host, EntityId) {
    let mut host = Host::new();
    host.world.set_level(painted(&CAVE));
    let agent = send(&mut host, &once("frog", body, leaf), from, to);
    (host, agent)
}

#[test]
fn a_platformer_gets_from_any_ledge_to_any_other() {
    let places =
        [at(0.5, 8.5), at(2.5, 1.5), at(16.5, 4.5), at(19.5, 8.5), at(10.5, 1.5), at(6.5, 9.5)];
    for body in [BODY.into(), format!("acceleration: 20, {BODY}")] {
        for (from, to) in places.iter().flat_map(|from| places.map(|to| (*from, to))) {
            let (mut host, frog) = in_cave(&body, MOVE, from, to);
            Physics::default().run(&mut host, 600);
            let end = host.position(frog);
            assert_eq!(arrivals(&host), 1, "{from} to {to}: at {end}, {:?}", reason(&host, frog));
            assert!(end.distance(to + at(0.0, 0.1)) < 0.1, "{from} to {to}: at {end}");
        }
    }
}

#[test]
fn where_it_gets_to_depends_on_its_jump_its_ladders_and_the_level_as_it_is_now() {
    let (low, high) = (at(9.5, 8.5), at(10.5, 1.5));
    for (rules, is_walled, why) in [
        ("jump_height: 0", false, None),
        ("jump_height: 1, climbs: false", false, Some("unreachable")),
        ("jump_height: 8, climbs: false", false, None),
        ("jump_height: 0", true, Some("unreachable")),
    ] {
        let body = format!("radius: 0.4, speed: 6, platformer: {{ gravity: 30, {rules} }}");
        let (mut host, frog) = in_cave(&body, MOVE, low, high);
        host.run(5);
        if is_walled {
            host.world.set_cell(12, 3, MaterialId::WALL).unwrap();
        }
        Physics::default().run(&mut host, 600);
        assert_eq!((host.names("cue").len(), reason(&host, frog)), (1, why), "{rules}");
    }
}

#[test]
fn it_catches_a_target_that_hops_and_keeps_to_its_ledge_when_it_has_no_path() {
    let (mut host, frog) = in_cave(BODY, "move_to: prey", at(0.5, 8.5), Vec3::ZERO);
    let prey = host.spawn(Spawn::character("hero").at(at(3.5, 1.7)));
    host.world.set(frog, "prey", prey).unwrap();
    let mut physics = Physics::default();
    for tick in 0..600 {
        let hop = 1.2 * (tick as f32 / 12.0).sin().abs();
        host.world.set_pose(prey, at(3.5, 1.7 - hop), Vec3::ZERO).unwrap();
        physics.run(&mut host, 1);
    }
    assert!(arrivals(&host) == 1 && host.position(frog).distance(at(3.5, 1.6)) < 0.8);

    for leaf in ["wander: { radius: 5 }", "seek: goal"] {
        let (mut host, frog) = in_cave(BODY, leaf, at(3.5, 0.5), at(9.0, 5.0));
        let mut walked = 0.0;
        host.run(30);
        for _ in 0..240 {
            let before = host.position(frog);
            host.run(1);
            let here = host.position(frog);
            assert!((here.z - 1.6).abs() < 0.02 && (1.6..6.4).contains(&here.x), "{leaf}: {here}");
            walked += here.distance(before);
        }
        assert!(walked > 0.2, "{leaf}");
    }
}

#[test]
fn a_body_of_any_shape_gets_from_any_cell_to_any_other_that_it_can() {
    let rows = [
        ".........",
        ".........",
        "..H......",
        "..H####..",
        "..H......",
        "..H......",
        "..H..---.",
        "..H......",
        "..H......",
    ];
    let places = [at(0.5, 8.5), at(6.5, 2.5), at(6.5, 5.5), at(8.5, 8.5)];
    for (radius, height) in [(0.25, 0.5), (0.3, 0.6), (0.4, 0.5), (0.4, 1.8)] {
        let body = format!(
            "radius: {radius}, speed: 5, platformer: {{ jump_height: 3.4, gravity: 30, height: {height} }}"
        );
        for (from, to) in places.iter().flat_map(|from| places.map(|to| (*from, to))) {
            let mut host = Host::new();
            host.world.set_level(painted(&rows));
            let gem = host.spawn(Spawn::object("gem").radius(0.1).at(to + at(0.0, 0.3)));
            let frog = once("frog", &body, "move_to: { to: prey, reason: why }");
            let frog = host.spawn(Spawn::agent(&frog).at(from).set("prey", gem));
            let mut ferry = super::links::Ferry::default();
            while host.names("cue").is_empty() && host.world.tick().0 < 600 {
                host.world.step();
                host.trace.extend_from_slice(host.world.output().trace());
                host.world.move_bodies(1.0 / 60.0).unwrap();
                ferry.run(&mut host.world, 10, |_| true);
            }
            assert_eq!(arrivals(&host), 1, "{body}: {from} to {to}: {:?}", reason(&host, frog));
        }
    }
}
