//! Bodies that fly.

use wits::{EntityId, Level, Spawn, Vec3, ground};

use super::{arrivals, on_grid_and_mesh, once, overlap, painted, reason, send, two_floors};
use crate::host::{Host, at, brain};

const BAT: &str = "flight: { altitude: 2 }";
/// A moat, mud, a low wall and a tall one.
const YARD: [&str; 7] = [
    "..~~,,.=..#....",
    "..~~,,.=..#....",
    "..~~,,.=..#....",
    "..~~,,.=..#....",
    "..~~,,.=..#....",
    "..~~,,.=.......",
    "..~~,,.=..#....",
];

/// Runs until the first cue, within the speed of 3 and clear of every wall. Gives each position.
fn track(host: &mut Host, bat: EntityId, seconds: u32) -> Vec<Vec3> {
    let mut track = vec![host.position(bat)];
    while host.names("cue").is_empty() && track.len() < 60 * seconds as usize {
        host.run(1);
        let here = host.position(bat);
        assert!(here.distance(track[track.len() - 1]) * 60.0 < 3.01 && here.y > -1e-3, "{here}");
        for offset in [[0.29, 0.0], [-0.29, 0.0], [0.0, 0.29], [0.0, -0.29]] {
            let (x, z) = Level::cell_at(ground(here) + wits::Vec2::from(offset));
            let material = host.world.level().map(|level| level.material(x, z).name.as_str());
            assert!(
                material != Some("wall") && (material != Some("parapet") || here.y > 1.28),
                "{here}"
            );
        }
        track.push(here);
    }
    track
}

#[test]
fn a_flyer_crosses_water_and_low_walls_at_its_altitude_and_goes_round_tall_ones() {
    for body in [BAT, "acceleration: 4, avoid: true, flight: { altitude: 2 }"] {
        for mut host in on_grid_and_mesh(&painted(&YARD), 0.3) {
            let bat =
                send(&mut host, &once("bat", body, "move_to: goal"), at(0.5, 1.5), at(13.5, 1.5));
            let track = track(&mut host, bat, 12);
            assert!(track.iter().all(|here| here.x < 4.0 || (here.y - 2.0).abs() < 0.01));
            assert!(
                arrivals(&host) == 1
                    && host.position(bat).distance(Vec3::new(13.5, 2.0, 1.5)) < 0.08
            );
        }
    }
    let mut host = on_grid_and_mesh(&painted(&YARD), 0.3).remove(0);
    let moth = once("moth", "flight: { altitude: 1 }", "move_to: { to: goal, reason: why }");
    let moth = send(&mut host, &moth, at(0.5, 1.5), at(13.5, 1.5));
    host.run(5);
    assert_eq!(reason(&host, moth), Some("unreachable"));
}

#[test]
fn a_flyer_comes_truly_within_range_of_what_is_above_or_below_it() {
    let targets = [
        at(8.4, 1.5),
        at(2.9, 3.0),
        Vec3::new(8.5, 5.0, 1.5),
        Vec3::new(6.5, 6.0, 2.5),
        at(6.5, 2.5),
    ];
    for leaf in ["move_to", "seek", "arrive", "intercept"] {
        for (target, range) in
            targets.into_iter().flat_map(|it| [0.0, 0.5, 1.5, 4.0].map(|range| (it, range)))
        {
            let mut host = on_grid_and_mesh(&painted(&YARD), 0.3).remove(0);
            let prey = host.spawn(Spawn::object("fruit").radius(0.1).at(target));
            let key = if leaf == "intercept" { "target" } else { "to" };
            let bat = once(
                "bat",
                BAT,
                &format!("{leaf}: {{ {key}: prey, range: {range}, reason: why }}"),
            );
            let bat = host.spawn(Spawn::agent(&bat).at(at(6.5, 2.5).with_y(0.1)).set("prey", prey));
            track(&mut host, bat, 12);
            host.run(60);
            let (distance, reach) =
                (host.position(bat).distance(target), if range > 0.0 { range } else { 0.46 });
            assert!(
                arrivals(&host) == 1 && distance <= reach,
                "{leaf} {target} {range}: {distance} {:?}",
                reason(&host, bat)
            );
        }
    }
}

#[test]
fn a_flyer_seeks_in_a_straight_line_and_flees_upward() {
    let mut host = Host::new();
    let (from, to) = (Vec3::new(0.0, 2.0, 0.0), Vec3::new(6.0, 8.0, 3.0));
    let bat = send(&mut host, &once("bat", BAT, "seek: goal"), from, to);
    let off_line = |here: &Vec3| (*here - from).reject_from(to - from).length();
    assert!(
        track(&mut host, bat, 4).iter().all(|here| off_line(here) < 0.1) && arrivals(&host) == 1
    );

    let mut host = Host::new();
    let bat =
        send(&mut host, &once("bat", BAT, "flee: { from: goal, range: 8 }"), from, at(0.5, 0.0));
    let highest = track(&mut host, bat, 4).iter().map(|here| here.y).fold(0.0, f32::max);
    assert!((3.9..4.001).contains(&highest) && arrivals(&host) == 1, "{highest}");
    host.run(60);
    assert!((host.position(bat).y - 2.0).abs() < 1e-3);
}

#[test]
fn flyers_pass_each_other_where_there_is_room_only_above_and_below() {
    let mut host = Host::new();
    host.world.set_level(painted(&["..............."]));
    let bat = once("bat", "avoid: true, flight: { altitude: 2 }", "move_to: goal");
    for [from, to] in [[0.5, 12.5], [1.5, 13.5], [13.5, 1.5], [12.5, 0.5]] {
        send(&mut host, &bat, Vec3::new(from, 2.0, 0.5), at(to, 0.5));
    }
    let deepest = super::run_until(&mut host, 4, 10);
    assert!(arrivals(&host) == 4 && deepest < 0.03, "{deepest} {:?}", host.names("move_failed"));
}

#[test]
fn a_ring_of_flyers_swaps_sides_over_a_walker_who_does_not_notice() {
    let mut host = Host::new();
    let bat = once("bat", "avoid: true, flight: { altitude: 3 }", "move_to: goal");
    for number in 0..40 {
        let place = wits::lift(
            wits::Vec2::from_angle(number as f32 * std::f32::consts::TAU / 40.0) * 8.0,
            3.0,
        );
        send(&mut host, &bat, place, -place.with_y(0.0));
    }
    let deepest = super::run_until(&mut host, 40, 20);
    assert!(arrivals(&host) == 40 && deepest < 0.06, "{deepest} {:?}", host.names("move_failed"));
    let walker = send(
        &mut host,
        &once("walker", "avoid: true", "move_to: goal"),
        at(-9.0, 0.0),
        at(9.0, 0.0),
    );
    host.run(365);
    assert!(host.position(walker).distance(at(9.0, 0.0)) < 0.06);
}

#[test]
fn a_swarm_that_is_sent_to_one_point_settles_round_it() {
    let mut host = Host::new();
    let bat = once("bat", "avoid: true, flight: { altitude: 2 }", "move_to: goal");
    for number in 0..20 {
        send(&mut host, &bat, at((number % 5) as f32, (number / 5) as f32), at(10.0, 2.0));
    }
    super::run_until(&mut host, 20, 20);
    assert_eq!(arrivals(&host), 20, "{:?}", host.names("move_failed"));
    assert!(overlap(&host.world) < 0.06);
}

#[test]
fn an_altitude_may_change_and_follows_the_floors_of_a_mesh() {
    let mut host = Host::new();
    host.world.set_navmesh(two_floors(), 0.3).unwrap();
    let text = "
        memory: { height: 2.0 }
        body: { flight: { altitude: height } }
        behavior: { sequence: [ { move_to: [2, 3, 2] }, { cue: arrived }, { wait: 99s } ] }";
    let bat = host.spawn(Spawn::agent(&brain("bat", text)).at(at(2.0, 2.0)));
    track(&mut host, bat, 20);
    assert!(host.position(bat).distance(Vec3::new(2.0, 5.0, 2.0)) < 0.08, "{}", host.position(bat));
    host.world.set(bat, "height", 0.0).unwrap();
    host.run(60);
    assert!((host.position(bat).y - 3.0).abs() < 1e-3);
}

#[test]
fn a_flyer_sees_over_a_low_wall() {
    let mut level = painted(&YARD);
    let mut parapet = level.material(7, 0).clone();
    parapet.sight = 0.0;
    level.define(parapet).unwrap();
    let mut host = Host::new();
    host.world.set_level(level);
    let text = "
        senses: { sight: { range: 4 } }
        body: { flight: { altitude: 2 } }
        behavior: { wait: 9s }";
    let bat = brain("bat", text);
    host.spawn(Spawn::agent(&bat).at(at(6.5, 1.5)));
    host.spawn(Spawn::character("mouse").label("mouse").at(at(8.5, 1.5)));
    host.run(60);
    // It rises at 3 a second, and the wall is 1 high.
    assert!(matches!(host.ticks("seen", "mouse")[..], [20 | 21]), "{:?}", host.trace);
}

#[test]
fn a_flyer_of_any_altitude_keeps_to_its_own_floor() {
    let (below, above) = (at(2.0, 2.0), Vec3::new(2.0, 3.0, 2.0));
    for altitude in [0.5, 2.3, 3.0, 5.0] {
        for (leaf, from, to, why) in [
            ("move_to: { to: goal", below, above, None),
            ("move_to: { to: goal", above, below, None),
            ("seek: { to: prey", below, above, Some("stuck")),
        ] {
            let mut host = Host::new();
            host.world.set_navmesh(two_floors(), 0.3).unwrap();
            let bat = once(
                "bat",
                &format!("flight: {{ altitude: {altitude} }}"),
                &format!("{leaf}, reason: why }}"),
            );
            let prey = host.spawn(Spawn::character("mouse").at(to));
            let bat = host.spawn(Spawn::agent(&bat).at(from).set("goal", to).set("prey", prey));
            let track = track(&mut host, bat, 30);
            let took_ramp = track.iter().any(|here| here.x > 9.9);
            let is_above = host.position(bat).y >= 3.0;
            let expected = (1, why, why.is_none(), why.is_none() && to == above);
            assert_eq!(
                (host.names("cue").len(), reason(&host, bat), took_ramp, is_above),
                expected,
                "{altitude} {leaf} {from}"
            );
        }
    }
}
