//! What each stat does, measured from the outside.

use wits::{MaterialId, Vec3};

use super::{POST, Yard};

const OPEN: MaterialId = MaterialId::GROUND;
const BUSH: MaterialId = MaterialId::BUSH;
const WALL: MaterialId = MaterialId::WALL;

type Values<'a> = &'a [(&'a str, f64)];

/// The largest value up to `most` for which `holds`.
fn largest(most: f32, holds: impl Fn(f32) -> bool) -> f32 {
    let halve = |(low, high): (f32, f32), _| {
        if holds(low.midpoint(high)) {
            (low.midpoint(high), high)
        } else {
            (low, low.midpoint(high))
        }
    };
    (0..12).fold((0.0, most), halve).0
}

fn sees(values: Values, screen: MaterialId, offset: Vec3) -> bool {
    let mut yard = Yard::new(values, screen);
    // Far enough that even the worst eyes see past the screen.
    yard.world.set_param("guard", "sight_range", 29).unwrap();
    yard.put_thief(offset).run(1);
    yard.meter().is_some()
}

fn sight(values: Values, screen: MaterialId) -> f32 {
    largest(30.0, |distance| sees(values, screen, Vec3::X * distance))
}

fn hearing(values: Values, screen: MaterialId) -> f32 {
    largest(30.0, |distance| {
        let mut yard = Yard::new(values, screen);
        yard.world.noise(yard.thief, POST + Vec3::X * distance, 1.0).unwrap();
        yard.run(1);
        yard.meter().is_some()
    })
}

/// How much more of a sense gets through a screen with `key` at 1 than at 0.
fn gain_through(sense: fn(Values, MaterialId) -> f32, screen: MaterialId, key: &str) -> f32 {
    let share = |value| sense(&[(key, value)], screen) / sense(&[(key, value)], OPEN);
    share(1.0) - share(0.0)
}

fn meter_after_half_a_second(values: Values) -> f32 {
    let mut yard = Yard::new(values, OPEN);
    yard.put_thief(Vec3::X * 6.0).run(30);
    yard.meter().unwrap()
}

/// A guard that has patrolled a long, straight route for `seconds`.
fn after_walking(values: Values, seconds: u32) -> Yard {
    let mut yard = Yard::new(values, OPEN);
    let route = yard.world.set_route("road", &[POST + Vec3::X * 150.0]).unwrap();
    yard.world.set(yard.guard, "route", route).unwrap();
    yard.run(seconds * 60);
    yard
}

fn distance_walked(values: Values) -> f32 {
    after_walking(values, 3).position().distance(POST)
}

#[test]
fn vision_lengthens_sight_and_helps_a_little_through_bushes() {
    assert!(sight(&[("vision", 1.0)], OPEN) > 2.0 * sight(&[("vision", 0.0)], OPEN));
    let gain = gain_through(sight, BUSH, "vision");
    assert!(gain > 0.02 && gain < gain_through(sight, BUSH, "awareness") / 2.0, "{gain}");
}

#[test]
fn hearing_lengthens_hearing_and_helps_a_little_through_walls() {
    assert!(hearing(&[("hearing", 1.0)], OPEN) > 2.0 * hearing(&[("hearing", 0.0)], OPEN));
    let gain = gain_through(hearing, WALL, "hearing");
    assert!(gain > 0.02 && gain < gain_through(hearing, WALL, "awareness") / 2.0, "{gain}");
}

#[test]
fn awareness_widens_the_cone_and_helps_through_bushes_and_walls() {
    let half_cone = |value| {
        largest(180.0, |degrees| {
            let (sin, cos) = degrees.to_radians().sin_cos();
            sees(&[("awareness", value)], OPEN, Vec3::new(cos, 0.0, sin) * 3.0)
        })
    };
    assert_eq!([0.0, 1.0].map(|value| half_cone(value).round()), [30.0, 75.0]);
    assert!(gain_through(sight, BUSH, "awareness") > 0.15);
    assert!(gain_through(hearing, WALL, "awareness") > 0.15);
}

#[test]
fn reaction_quickens_turning_and_somewhat_the_meter() {
    let turned = |value| {
        let mut yard = Yard::new(&[("reaction", value)], OPEN);
        yard.world.noise(yard.thief, POST - Vec3::X * 3.0, 1.0).unwrap();
        yard.run(10);
        yard.world.body(yard.guard).unwrap().facing.angle_between(Vec3::X)
    };
    let turning = turned(1.0) / turned(0.0);
    let filling = meter_after_half_a_second(&[("reaction", 1.0)])
        / meter_after_half_a_second(&[("reaction", 0.0)]);
    assert!(turning > 3.0 && filling > 1.3 && filling < turning, "{turning} {filling}");
}

#[test]
fn speed_quickens_movement() {
    assert!(distance_walked(&[("speed", 1.0)]) > 1.5 * distance_walked(&[("speed", 0.0)]));
}

#[test]
fn endurance_slows_tiring_and_speeds_recovery() {
    let tired = |value| after_walking(&[("endurance", value)], 10).number("fatigue");
    assert!(tired(1.0) > 0.0 && tired(0.0) > 3.0 * tired(1.0));
    let recovered = |value| {
        let mut yard = Yard::new(&[("endurance", value), ("fatigue", 1.0)], OPEN);
        yard.run(180);
        1.0 - yard.number("fatigue")
    };
    assert!(recovered(0.0) > 0.0 && recovered(1.0) > 3.0 * recovered(0.0));
}

#[test]
fn charisma_does_nothing() {
    let chase = |value| {
        let mut yard = Yard::new(&[("charisma", value)], OPEN);
        let entered = yard.put_thief(Vec3::X * 6.0).run(240);
        (entered, yard.position(), yard.meter(), yard.number("fatigue"))
    };
    assert!(chase(0.0).0.contains(&"chase".into()));
    assert_eq!(chase(0.0), chase(1.0));
}

#[test]
fn fatigue_slows_the_guard() {
    assert!(distance_walked(&[("fatigue", 1.0)]) < 0.6 * distance_walked(&[]));
}

#[test]
fn vigilance_rises_after_an_alarm_and_sharpens_the_senses() {
    let mut yard = Yard::new(&[], OPEN);
    assert_eq!(yard.put_thief(Vec3::X * 6.0).run(120), ["patrol", "investigate", "chase"]);
    assert!(yard.number("vigilance") > 0.4);
    assert!(gain_through(sight, BUSH, "vigilance") > 0.1);
    assert!(gain_through(hearing, WALL, "vigilance") > 0.1);
    assert!(
        meter_after_half_a_second(&[("vigilance", 1.0)]) > 1.5 * meter_after_half_a_second(&[])
    );
}

#[test]
fn walls_stop_sight_and_damp_sound_and_bushes_damp_only_sight() {
    assert!(sight(&[], WALL) < 0.6);
    assert!((1.5..0.5 * sight(&[], OPEN)).contains(&sight(&[], BUSH)));
    assert!((1.5..0.5 * hearing(&[], OPEN)).contains(&hearing(&[], WALL)));
    assert_eq!(hearing(&[], BUSH), hearing(&[], OPEN));
}
