//! Interception and aim smoothing.

use wits::steer::{intercept_time, lead, smooth_aim};
use wits::{Rng, Vec2, Vec3, lift};

const TARGET: Vec2 = Vec2::new(10.0, 0.0);

#[test]
fn worked_cases_hold_at_any_scale() {
    let cases = [
        ((0.0, 3.0), 5.0, Some(2.5), (10.0, 7.5)),
        ((-5.0, 0.0), 3.0, Some(1.25), (3.75, 0.0)),
        ((-5.0, 0.0), 5.0, Some(1.0), (5.0, 0.0)),
        ((0.0, 5.0), 3.0, None, (10.0, 0.0)),
        ((0.0, 5.0), 5.0, None, (10.0, 0.0)),
        ((5.0, 0.0), 3.0, None, (10.0, 0.0)),
        ((5.0, 0.0), 5.0, None, (10.0, 0.0)),
        ((0.1, 0.0), 0.2, Some(100.0), (20.0, 0.0)),
    ];
    for scale in [1e-30, 1e-4, 1.0, 1e30] {
        for (velocity, speed, time, aim) in cases {
            let (target, velocity) = (TARGET * scale, Vec2::from(velocity) * scale);
            let found = intercept_time(Vec2::ZERO, speed * scale, target, velocity);
            assert_eq!(found.map(|time| (time * 100.0).round() / 100.0), time);
            let found = lead(Vec2::ZERO, speed * scale, target, velocity, 1.0, f32::INFINITY);
            assert!((found / scale).distance(aim.into()) < 1e-4);
        }
    }
}

#[test]
fn the_time_agrees_with_a_scan_in_3d() {
    let mut rng = Rng::new(8);
    for _ in 0..500 {
        let mut point = |size: f32| lift(rng.in_disc(), rng.between(-1.0, 1.0)) * size;
        let (hunter, target, velocity): (Vec3, _, _) = (point(10.0), point(10.0), point(5.0));
        let speed = rng.between(0.0, 6.0);
        let mut times = (0..20_000).map(|tick| tick as f32 * 1e-3);
        let scan = times.find(|&time| hunter.distance(target + velocity * time) <= speed * time);
        let time = intercept_time(hunter, speed, target, velocity);
        assert!((time.unwrap_or(20.0).min(20.0) - scan.unwrap_or(20.0)).abs() < 2e-3);
    }
}

#[test]
fn weight_and_cap_shorten_the_lead() {
    let aim =
        |velocity, weight, cap| lead(Vec2::ZERO, 5.0, TARGET, Vec2::Y * velocity, weight, cap);
    assert_eq!(aim(6.0, 0.5, 9.0), Vec2::new(10.0, 7.5));
    assert_eq!(aim(3.0, 1.0, 1.0), Vec2::new(10.0, 3.0));
    assert_eq!(aim(3.0, 0.0, 9.0), TARGET);
    assert_eq!(aim(f32::NAN, 1.0, 9.0), TARGET);
    assert_eq!(intercept_time(TARGET, 0.0, TARGET, Vec2::Y), Some(0.0));
}

#[test]
fn smoothing_closes_the_same_share_at_any_tick_rate() {
    for ticks in [1, 7, 50, 1000] {
        let step = |aim, _| smooth_aim(aim, TARGET, 0.95, 1.0, 1.0 / ticks as f32);
        assert!(((0..ticks).fold(Vec2::ZERO, step).x - 9.5).abs() < 1e-3);
    }
}
