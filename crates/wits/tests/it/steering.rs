//! Limits, the basic behaviors, and sliding along walls.

use wits::steer::{Limits, Wander, accelerate, arrive, flee, seek, slide, turn};
use wits::{Level, MaterialId, Rng, Vec2};

/// A level in which `is_wall` picks the walls.
pub fn level(width: i32, depth: i32, mut is_wall: impl FnMut(i32, i32) -> bool) -> Level {
    let mut level = Level::new(width as u32, depth as u32).unwrap();
    for (x, z) in (0..width * depth).map(|at| (at % width, at / width)) {
        if is_wall(x, z) {
            level.set(x, z, MaterialId::WALL).unwrap();
        }
    }
    level
}

/// The distance from `point` to the nearest solid cell, up to 2.
pub fn clearance(level: &Level, point: Vec2) -> f32 {
    let (x, z) = Level::cell_at(point);
    let cells = (0..25).map(|at| (x + at % 5 - 2, z + at / 5 - 2));
    let gap = |(x, z)| ((point - Level::center(x, z)).abs() - 0.5).max(Vec2::ZERO).length();
    cells.filter(|&(x, z)| level.is_solid(x, z)).map(gap).fold(2.0, f32::min)
}

#[test]
fn arrive_stops_on_the_target_without_overshooting() {
    for dt in [0.004, 1.0 / 60.0, 0.1, 0.7, 5.0] {
        for acceleration in [0.5, 7.0, 300.0, f32::INFINITY] {
            for speed in [1.0, 30.0, f32::INFINITY] {
                let limits = Limits::new(speed).with_acceleration(acceleration);
                let (mut position, mut velocity) = (Vec2::new(-13.0, 0.0), Vec2::ZERO);
                for _ in 0..(30.0 / dt) as u32 {
                    velocity =
                        limits.apply(velocity, arrive(position, Vec2::ZERO, &limits, dt), dt);
                    position += velocity * dt;
                    assert!(position.x < 1e-3, "{limits:?} at {dt}: {position}");
                }
                assert!(position.length() < 1e-3 && velocity.length() < 1e-3);
            }
        }
    }
}

#[test]
fn seek_and_flee_go_at_full_speed_at_any_distance() {
    for scale in [1e-30, 1.0, 1e30] {
        let other = Vec2::new(3.0, 4.0) * scale;
        assert!(seek(Vec2::ZERO, other, 5.0).distance(Vec2::new(3.0, 4.0)) < 1e-5);
        assert!(flee(Vec2::ZERO, other, 5.0).distance(Vec2::new(-3.0, -4.0)) < 1e-5);
    }
    assert_eq!(flee(Vec2::ONE, Vec2::ONE, 2.0).length(), 2.0);
}

#[test]
fn facing_turns_the_short_way_at_its_rate() {
    for rate in [0.01, 1.0, 20.0] {
        for goal in [0.001, 2.0, -3.0, std::f32::consts::PI] {
            let mut facing = Vec2::X;
            for _ in 0..60 {
                facing = turn(
                    facing,
                    Vec2::new(goal.cos(), goal.sin().abs().copysign(goal)),
                    rate,
                    1.0 / 60.0,
                );
            }
            assert!(facing.distance(Vec2::from_angle(goal.clamp(-rate, rate))) < 1e-4);
        }
    }
    assert_eq!(turn(Vec2::X, Vec2::ZERO, 1.0, 1.0), Vec2::X);
}

#[test]
fn wander_drifts_alike_at_any_tick_rate() {
    let mut rng = Rng::new(4);
    for ticks in [5, 120] {
        let mut squares = 0.0;
        for _ in 0..1000 {
            let mut wander = Wander::new(Vec2::X);
            let steps = (0..ticks).map(|_| wander.steer(2.0, 0.5, 1.0 / ticks as f32, &mut rng));
            let last = steps.fold(Vec2::ZERO, |_, velocity| velocity);
            assert!((last.length() - 2.0).abs() < 1e-4);
            squares += last.to_angle().powi(2);
        }
        assert!(((squares / 1000.0).sqrt() - 0.5).abs() < 0.04);
    }
}

#[test]
fn wild_numbers_give_finite_velocities() {
    let mut rng = Rng::new(5);
    let wild = [0.0, -1.0, 1.0, 1e-40, f32::MAX, f32::MIN, f32::INFINITY, f32::NAN];
    for _ in 0..20_000 {
        let [a, b, c, d, rate, other, dt] = [(); 7].map(|()| wild[rng.below(wild.len())]);
        let (one, two) = (Vec2::new(a, b), Vec2::new(c, d));
        let limits = Limits::new(rate).with_acceleration(other);
        let results = [
            seek(one, two, rate),
            flee(one, two, rate),
            arrive(one, two, &limits, dt),
            accelerate(one, two, rate, dt),
            limits.apply(one, two, dt),
            turn(one, two, rate, dt),
            Wander::new(one).steer(rate, other, dt, &mut rng),
            wits::steer::Follower::default()
                .steer(&[two, Vec2::X], |&it| it, one, two, &limits, dt)
                .velocity,
        ];
        assert!(
            results.iter().all(|it| it.is_finite()),
            "{one} {two} {limits:?} {dt}: {results:?}"
        );
    }
}

#[test]
fn a_sliding_disc_never_enters_or_crosses_a_wall() {
    let mut rng = Rng::new(6);
    // The diagonal's cells touch only at their corners.
    let level = level(24, 24, |x, z| x == z || (x, z) != (18, 5) && rng.chance(0.15));
    for radius in [0.0, 0.05, 0.3, 0.5] {
        let (mut position, mut traveled) = (Level::center(18, 5), 0.0);
        for length in [0.01, 0.4, 3.0, 50.0, 1e30].repeat(400) {
            let next = slide(&level, position, rng.in_disc() * length, radius);
            traveled += next.distance(position);
            position = next;
            assert!(
                clearance(&level, position) > (radius - 1e-3).max(0.0),
                "{radius} at {position}"
            );
            assert!(position.x > position.y);
        }
        assert!(traveled > 200.0, "{radius} moved only {traveled}");
    }
}

#[test]
fn sliding_keeps_all_motion_along_a_wall() {
    let corridor = level(40, 1, |_, _| false);
    for (z, radius, push) in
        [(0.5, 0.5, 0.0), (0.5, 0.5, 0.2), (0.3, 0.3, -0.05), (0.1, 0.3, -0.05)]
    {
        let mut position = Vec2::new(1.0, z);
        for _ in 0..300 {
            position = slide(&corridor, position, Vec2::new(0.1, push), radius);
        }
        assert!(position.distance(Vec2::new(31.0, z)) < 0.01, "{radius} at {z}: {position}");
    }
}

#[test]
fn a_disc_inside_a_wall_can_leave() {
    let level = level(5, 5, |x, _| x == 2);
    assert_eq!(slide(&level, Vec2::splat(2.5), Vec2::X, 0.3), Vec2::new(3.5, 2.5));
}
