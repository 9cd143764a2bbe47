//! Following waypoints.

use wits::steer::{Follower, Limits};
use wits::{Rng, Vec2};

const L: [Vec2; 3] = [Vec2::ZERO, Vec2::new(10.0, 0.0), Vec2::new(10.0, 10.0)];

/// Every position until arrival. `disturb` may move the body before each step.
fn walk(path: &[Vec2], limits: Limits, dt: f32, disturb: impl Fn(usize, &mut Vec2)) -> Vec<Vec2> {
    let (mut follower, mut position, mut velocity) = (Follower::default(), path[0], Vec2::ZERO);
    let mut trail = vec![position];
    loop {
        disturb(trail.len(), &mut position);
        let progress = follower.steer(path, |&point| point, position, velocity, &limits, dt);
        assert!(progress.velocity.length() <= limits.speed * 1.001);
        assert!(progress.velocity.distance(velocity) <= limits.acceleration * dt * 1.001 + 1e-5);
        velocity = progress.velocity;
        if progress.arrived {
            assert_eq!(velocity, Vec2::ZERO);
            assert!(position.distance(path[path.len() - 1]) <= Follower::TOLERANCE * 1.001);
            let later = follower.steer(path, |&point| point, position + 1.0, velocity, &limits, dt);
            assert!(later.arrived);
            return trail;
        }
        position += velocity * dt;
        trail.push(position);
        assert!(trail.len() as f32 * dt < 600.0, "{limits:?} at {dt} never arrives: {path:?}");
    }
}

fn distance_to(path: &[Vec2], point: Vec2) -> f32 {
    let to_leg = |leg: &[Vec2]| {
        let along = leg[1] - leg[0];
        let share = (point - leg[0]).dot(along) / along.length_squared().max(1e-12);
        point.distance(leg[0] + along * share.clamp(0.0, 1.0))
    };
    path.windows(2).map(to_leg).fold(f32::INFINITY, f32::min)
}

#[test]
fn a_fast_body_with_long_ticks_never_turns_back() {
    let trail = walk(&L, Limits::new(30.0), 0.1, |_, _| {});
    assert_eq!(trail.len(), 9);
    for step in trail.windows(2) {
        assert!((step[1] - step[0]).min_element() > -1e-5, "{trail:?}");
        assert!(distance_to(&L, step[0].midpoint(step[1])) < 1e-4);
    }
}

#[test]
fn a_body_stays_by_the_line_at_any_acceleration() {
    let mut rng = Rng::new(7);
    for _ in 0..600 {
        let (mut path, mut direction) = (vec![Vec2::ZERO], 0.0);
        let (bend, reach) = ([0.2, 1.0, 3.2][rng.below(3)], [0.3, 2.0, 12.0][rng.below(3)]);
        for _ in 0..10 {
            direction += rng.between(-bend / 2.0, bend);
            let length = if rng.chance(0.1) { 0.0 } else { rng.between(0.0, reach) };
            path.push(path[path.len() - 1] + Vec2::from_angle(direction) * length);
        }
        let acceleration = [0.5, 4.0, 50.0, f32::INFINITY][rng.below(4)];
        let limits = Limits::new([1.5, 6.0, 30.0][rng.below(3)]).with_acceleration(acceleration);
        let dt = [1.0 / 60.0, 0.1, 0.5][rng.below(3)];
        let trail = walk(&path, limits, dt, |_, _| {});
        let swing = trail.iter().map(|&point| distance_to(&path, point)).fold(0.0, f32::max);
        assert!(swing < 3.0 * Follower::TOLERANCE, "{limits:?} at {dt} swings {swing}: {path:?}");
    }
}

#[test]
fn waypoints_in_a_row_do_not_slow_a_body() {
    let path: Vec<_> = (0..=90).map(|x| Vec2::new(x as f32, 0.0)).collect();
    assert_eq!(walk(&path, Limits::new(30.0), 0.1, |_, _| {}).len(), 31);
}

#[test]
fn a_body_pushed_aside_rejoins_the_line_before_the_corner() {
    let limits = Limits::new(2.0).with_acceleration(4.0);
    let trail = walk(&L, limits, 0.1, |tick, position| position.y -= f32::from(tick == 10) * 2.0);
    assert!(trail.iter().any(|point| point.y < -1.5));
    assert!(trail.iter().filter(|point| point.x > 8.0).all(|&point| distance_to(&L, point) < 0.1));
}

#[test]
fn a_body_pushed_past_a_corner_does_not_go_back_for_it() {
    let shove = |tick, position: &mut Vec2| {
        if tick == 10 {
            *position = Vec2::new(11.0, 3.0);
        }
    };
    assert!(walk(&L, Limits::new(2.0), 0.1, shove)[10..].iter().all(|point| point.y >= 3.0));
}

#[test]
fn a_longer_list_carries_on_after_arrival() {
    let (mut follower, limits) = (Follower::default(), Limits::new(1.0));
    let mut steer = |path: &[Vec2]| follower.steer(path, |&it| it, L[1], Vec2::ZERO, &limits, 0.1);
    assert!(steer(&L[1..2]).arrived);
    assert_eq!(steer(&L[1..]).velocity, Vec2::Y);
}
