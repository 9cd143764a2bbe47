//! Blending, separation and repulsion.

use wits::steer::{Blend, Body, NoWalls, Repulsion, seek, separation};
use wits::{Rng, Vec2};

use crate::steering::{clearance, level};

#[test]
fn pulls_average_by_weight() {
    let blend: Blend = [(Vec2::X, 3.0), (Vec2::NAN, 1.0), (Vec2::Y, 4.0)].into_iter().collect();
    assert!(blend.average().distance(Vec2::new(3.0, 4.0) / 7.0) < 1e-6);
    assert!(blend.direction().distance(Vec2::new(0.6, 0.8)) < 1e-6);
    assert_eq!(Blend::default().direction(), Vec2::ZERO);
}

#[test]
fn a_body_amid_equal_pulls_reaches_one_of_them() {
    for count in 2..=6 {
        let angle = |at| at as f32 * std::f32::consts::TAU / count as f32;
        let goals: Vec<_> = (0..count).map(|at| Vec2::from_angle(angle(at)) * 5.0).collect();
        for start in [Vec2::ZERO, Vec2::new(0.0, 3.0)] {
            let mut position = start;
            let has_arrived = (0..200).any(|_| {
                let blend: Blend =
                    goals.iter().map(|&goal| (seek(position, goal, 1.0), 1.0)).collect();
                position += blend.direction() * 0.1;
                goals.iter().any(|goal| goal.distance(position) < 0.2)
            });
            assert!(has_arrived, "{count} pulls from {start} end at {position}");
        }
    }
}

#[test]
fn separation_spreads_a_pile() {
    let mut points = [Vec2::ONE; 8];
    for _ in 0..200 {
        let before = points;
        for (key, point) in (0..).zip(&mut points) {
            *point += separation((key, *point), (0..).zip(before), 1.0) * 0.1;
        }
    }
    assert!((0..8).all(|a| (0..a).all(|b| points[a].distance(points[b]) > 0.95)));
}

#[test]
fn no_speed_carries_a_body_into_a_prop_or_a_wall() {
    let mut rng = Rng::new(9);
    let room = level(20, 20, |x, z| x == 10 && z > 5);
    let props: Vec<_> =
        (0..30).map(|_| (rng.in_disc() * 9.0 + 11.0, rng.between(0.0, 1.2))).collect();
    let mut repulsion = Repulsion::new(0.5);
    for speed in [2.0, 15.0, 300.0] {
        let (mut body, mut traveled) = (Body::new(Vec2::ONE, 0.4, speed), 0.0);
        for tick in 0..3000 {
            if tick % 30 == 0 {
                // Heading only for props would end in a pocket between two of them.
                let goal =
                    if rng.chance(0.5) { props[rng.below(30)].0 } else { rng.in_disc() * 99.0 };
                body.desired = seek(body.position, goal, speed);
            }
            let motion = repulsion.velocity(&body, props.iter().copied(), &room, 0.1) * 0.1;
            for point in (1..=8).map(|eighth| body.position + motion * eighth as f32 / 8.0) {
                assert!(props.iter().all(|&(center, size)| point.distance(center) > size + 0.398));
                assert!(clearance(&room, point) > 0.398);
            }
            body.position += motion;
            traveled += motion.length();
        }
        assert!(traveled > 200.0, "moved only {traveled} at {speed}");
    }
}

#[test]
fn a_body_reaches_goals_behind_and_against_a_prop_even_from_inside_it() {
    for size in [0.2, 1.0, 8.0] {
        for (start, goal) in
            [(-size - 3.0, size + 3.0), (-size - 3.0, -size - 0.6), (0.0, -size - 3.0)]
        {
            let (mut body, goal) = (Body::new(Vec2::X * start, 0.5, 2.0), Vec2::X * goal);
            let has_arrived = (0..400).any(|_| {
                body.desired = seek(body.position, goal, 2.0);
                let velocity =
                    Repulsion::new(1.0).velocity(&body, [(Vec2::ZERO, size)], &NoWalls, 0.1);
                body.position += velocity * 0.1;
                body.position.distance(goal) < 0.2
            });
            assert!(has_arrived, "{size}: from {start} to {goal} ends at {}", body.position);
        }
    }
}
