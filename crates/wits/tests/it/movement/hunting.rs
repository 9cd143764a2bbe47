//! `intercept` and `charge`.

use wits::{EntityId, Level, Settings, Spawn, TickRate, Vec3};

use super::{once, run_until};
use crate::host::{Host, at};

/// A hunter of speed 5 at the origin, and prey at (10, 0) whose velocity is already known.
fn chase(mut host: Host, leaf: &str, velocity: Vec3) -> (Host, EntityId, EntityId) {
    let before = at(10.0, 0.0) - velocity * host.world.tick_rate().step();
    let prey = host.spawn(Spawn::character("prey").at(before));
    host.run(1);
    host.world.set_pose(prey, at(10.0, 0.0), Vec3::ZERO).unwrap();
    let hunter = host.spawn(Spawn::agent(&once("hunter", "speed: 5", leaf)).set("prey", prey));
    (host, hunter, prey)
}

fn run_with(host: &mut Host, prey: EntityId, velocity: Vec3, ticks: u32) {
    for _ in 0..ticks {
        host.run(1);
        let next = host.position(prey) + velocity * host.world.tick_rate().step();
        host.world.set_pose(prey, next, Vec3::ZERO).unwrap();
    }
}

#[test]
fn the_aim_follows_the_weight_and_the_cap_at_the_hunters_own_height() {
    let cases = [
        ("", at(0.0, 3.0), at(10.0, 7.5)),
        (", weight: 0", at(0.0, 3.0), at(10.0, 0.0)),
        (", weight: 2", at(0.0, 1.5), at(10.0, 7.5)),
        (", cap: 1s", at(0.0, 3.0), at(10.0, 3.0)),
        ("", at(-5.0, 0.0), at(5.0, 0.0)),
        ("", Vec3::new(0.0, 2.0, 6.0), at(10.0, 0.0)),
    ];
    for (settings, velocity, aim) in cases {
        let leaf = format!("intercept: {{ target: prey{settings} }}");
        let (mut host, hunter, _) = chase(Host::new(), &leaf, velocity);
        host.run(1);
        assert!(host.world.aim(hunter).unwrap().distance(aim) < 1e-2, "{leaf} {velocity}");
    }
}

#[test]
fn interception_catches_sooner_than_pursuit() {
    let [led, chased] = ["intercept: prey", "seek: prey"].map(|leaf| {
        let (mut host, hunter, prey) = chase(Host::new(), leaf, at(0.0, 3.0));
        run_with(&mut host, prey, at(0.0, 3.0), 300);
        assert_eq!(host.world.aim(hunter), None);
        host.ticks("cue", "arrived")[0]
    });
    // They would meet after 2.5 s, and touch a little before.
    assert!((135..150).contains(&led) && chased > led + 20, "{led} {chased}");
}

#[test]
fn the_aim_closes_95_percent_of_a_gap_in_a_second_at_any_tick_rate() {
    for rate in [10, 50, 144] {
        let host =
            Host::with(|settings: &mut Settings| settings.tick_rate = TickRate::new(rate).unwrap());
        let (mut host, hunter, prey) = chase(host, "intercept: prey", Vec3::ZERO);
        host.run(1);
        host.world.teleport(prey, at(10.0, 20.0)).unwrap();
        host.run(rate.into());
        assert!(host.world.aim(hunter).unwrap().distance(at(10.0, 19.0)) < 1e-3);
    }
}

#[test]
fn a_charge_keeps_its_aim_and_runs_through_the_point() {
    let (mut host, hunter, prey) =
        chase(Host::new(), "charge: { at: prey, beyond: 3 }", at(0.0, 3.0));
    run_with(&mut host, prey, at(0.0, 3.0), 60);
    assert_eq!(host.world.aim(hunter), Some(at(10.0, 0.0)));
    host.world.despawn(prey).unwrap();
    run_until(&mut host, 1, 5);
    assert_eq!(host.names("cue"), ["arrived"]);
    assert!(host.position(hunter).distance(at(13.0, 0.0)) < 0.06);
}

#[test]
fn a_charge_into_a_wall_fails_promptly() {
    let mut host = Host::new();
    host.world.set_level(Level::new(6, 3).unwrap());
    let bull = once("bull", "speed: 5", "charge: { at: goal, beyond: 9 }");
    super::send(&mut host, &bull, at(0.7, 1.5), at(4.0, 1.5));
    run_until(&mut host, 1, 2);
    assert_eq!(host.names("move_failed"), ["stuck"]);
}
