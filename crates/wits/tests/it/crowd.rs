//! Avoidance among agents, props and walls.

use wits::steer::{
    Avoidance, AvoidanceScratch, Body, Crowd, Follower, Limits, NoWalls, Role, Walls, arrive,
};
use wits::{Level, Rng, Vec2};

use crate::steering::{clearance, level};

const DT: f32 = 0.1;
const SPEED: f32 = 1.5;

fn agent(x: f32, z: f32) -> Body {
    Body::new(Vec2::new(x, z), 0.5, SPEED)
}

fn crowd(bodies: impl IntoIterator<Item = Body>) -> Crowd {
    let mut crowd = Crowd::default();
    crowd.bodies.extend(bodies);
    crowd
}

fn deepest_overlap(bodies: &[Body]) -> f32 {
    let pairs =
        bodies.iter().enumerate().flat_map(|(at, a)| bodies[..at].iter().map(move |b| (a, b)));
    pairs.map(|(a, b)| a.radius + b.radius - a.position.distance(b.position)).fold(0.0, f32::max)
}

/// The seconds until the first bodies all stand on their goals. None may overlap on the way.
fn travel(
    crowd: &mut Crowd,
    goals: &[Vec2],
    walls: &(impl Walls + ?Sized),
    check: impl Fn(&Body),
) -> f32 {
    for tick in 0..3000 {
        if crowd.bodies.iter().zip(goals).all(|(body, &goal)| body.position.distance(goal) < 0.1) {
            return tick as f32 * DT;
        }
        for (body, &goal) in crowd.bodies.iter_mut().zip(goals) {
            body.desired = arrive(body.position, goal, &Limits::new(body.speed), DT);
            body.stops_in = body.position.distance(goal);
        }
        crowd.step(walls, DT);
        let overlap = deepest_overlap(&crowd.bodies);
        assert!(overlap < 2e-3, "an overlap of {overlap} on tick {tick}");
        crowd.bodies.iter().for_each(&check);
    }
    let late =
        crowd.bodies.iter().zip(goals).filter(|(body, goal)| body.position.distance(**goal) >= 0.1);
    panic!(
        "some never arrive: {:?}",
        late.map(|(body, goal)| (body.position, goal)).collect::<Vec<_>>()
    );
}

fn stays_out_of(level: &Level) -> impl Fn(&Body) {
    |body| assert!(clearance(level, body.position) > body.radius - 1e-3, "{body:?}")
}

#[test]
fn agents_on_one_point_part_the_same_way_on_every_run() {
    for count in [2, 3, 40] {
        let run = || {
            let mut crowd = crowd(vec![agent(3.0, 3.0); count]);
            (0..150).for_each(|_| crowd.step(&NoWalls, DT));
            crowd.bodies
        };
        let bodies = run();
        assert!(bodies.iter().all(|body| body.position.is_finite()));
        assert!(deepest_overlap(&bodies) < 0.01, "{count}: {}", deepest_overlap(&bodies));
        assert_eq!(bodies, run());
    }
}

#[test]
fn agents_exactly_head_on_swap_places() {
    for end in [Vec2::X * 5.0, Vec2::Y * 20.0, Vec2::ONE * 3.0, Vec2::X * 0.5] {
        let mut crowd = crowd([agent(end.x, end.y), agent(-end.x, -end.y)]);
        let seconds = travel(&mut crowd, &[-end, end], &NoWalls, |_| {});
        assert!(seconds < 2.0 * end.length() / SPEED + 2.0);
    }
}

#[test]
fn agents_on_a_circle_all_reach_the_opposite_side() {
    for (count, radius) in [(3, 3.0), (4, 3.0), (8, 2.0), (30, 8.0), (200, 40.0), (200, 70.0)] {
        let angle = |at| at as f32 * std::f32::consts::TAU / count as f32;
        let goals: Vec<_> = (0..count).map(|at| Vec2::from_angle(angle(at)) * radius).collect();
        let mut crowd = crowd(goals.iter().map(|goal| agent(-goal.x, -goal.y)));
        assert!(travel(&mut crowd, &goals, &NoWalls, |_| {}) < 3.0 * 2.0 * radius / SPEED);
    }
}

#[test]
fn two_groups_pass_each_other_in_a_corridor() {
    for lanes in [3, 4, 5, 10] {
        let corridor = level(400, lanes * 6 / 5 + 1, |_, _| false);
        let mut crowd = crowd((0..200).map(|at| {
            let (side, rank, lane) = (at % 2 * 2 - 1, at / 2 / lanes, at / 2 % lanes);
            let mut body =
                agent(200.0 + side as f32 * (3.0 + rank as f32 * 1.2), 0.8 + lane as f32 * 1.2);
            body.desired = Vec2::X * -side as f32 * SPEED;
            body
        }));
        let has_passed = (0..1500).any(|_| {
            crowd.step(&corridor, DT);
            crowd.bodies.iter().for_each(stays_out_of(&corridor));
            assert!(deepest_overlap(&crowd.bodies) < 2e-3);
            crowd.bodies.iter().all(|body| (body.position.x - 200.0) * body.desired.x > 0.0)
        });
        assert!(has_passed, "{lanes} abreast");
    }
}

#[test]
fn beside_a_crowd_only_who_fits_passes_a_gap_and_nobody_enters_a_wall() {
    let level = level(20, 21, |x, z| x == 10 && z != 10);
    for (radius, fits) in [(0.3, true), (0.5, true), (1.0, false)] {
        let path = [Level::center(9, 10), Level::center(11, 10), Level::center(16, 10)];
        let beside =
            (0..30).map(|at| agent(3.0 + (at % 6) as f32 * 1.2, 12.5 + (at / 6) as f32 * 1.2));
        let mut crowd =
            crowd([Body::new(Vec2::new(3.0, 8.0), radius, SPEED)].into_iter().chain(beside));
        let mut follower = Follower::default();
        for _ in 0..300 {
            let (walker, others) = crowd.bodies.split_first_mut().unwrap();
            let Body { position, velocity, .. } = *walker;
            walker.desired = follower
                .steer(&path, |&it| it, position, velocity, &Limits::new(SPEED), DT)
                .velocity;
            for body in others {
                body.desired = Vec2::new(11.0, 16.0) - body.position;
            }
            crowd.step(&level, DT);
            crowd.bodies.iter().for_each(stays_out_of(&level));
        }
        assert_eq!(crowd.bodies[0].position.x > 15.0, fits, "{:?}", crowd.bodies[0]);
    }
}

#[test]
fn a_crowd_drains_through_a_door_from_one_side_or_both() {
    for (count, door, sides, dt) in [
        (40, 1, 1, DT),
        (40, 2, 1, 1.0 / 60.0),
        (2, 1, 2, DT),
        (40, 2, 2, DT),
        (40, 3, 2, 1.0 / 60.0),
    ] {
        let level = level(61, 21, |x, z| x == 30 && !(10..10 + door).contains(&z));
        let middle = Vec2::new(30.5, 10.0 + door as f32 / 2.0);
        let way = |at: usize| if at.is_multiple_of(sides) { 1.0 } else { -1.0 };
        let start = |at: usize| Vec2::new((at / 8 + 3) as f32 * -way(at), (at % 8) as f32 - 3.5);
        let mut crowd = crowd((0..count).map(|at| Body::new(middle + start(at), 0.4, SPEED)));
        let has_drained = (0..(200.0 / dt) as u32).any(|_| {
            let mut waiting = 0;
            for (at, body) in crowd.bodies.iter_mut().enumerate() {
                let is_through = (body.position.x - middle.x) * way(at) > -0.2;
                let onward = if is_through { Vec2::X * way(at) } else { middle - body.position };
                body.desired = onward.normalize() * SPEED;
                waiting += u32::from(!is_through);
            }
            crowd.step(&level, dt);
            crowd.bodies.iter().for_each(stays_out_of(&level));
            waiting == 0
        });
        assert!(has_drained, "{count} at a door of {door} from {sides} sides");
    }
}

#[test]
fn an_agent_gets_through_a_standing_crowd() {
    let standing = (0..121).map(|at| agent((at % 11) as f32 * 1.2, (at / 11 - 5) as f32 * 1.2));
    let mut crowd = crowd([agent(-3.0, 0.0)].into_iter().chain(standing));
    assert!(travel(&mut crowd, &[Vec2::X * 16.0], &NoWalls, |_| {}) < 60.0);
}

#[test]
fn agents_that_avoid_in_turns_still_pass() {
    let goals: Vec<_> = (0..30).map(|at| Vec2::from_angle(at as f32 * 0.2094) * 10.0).collect();
    let mut bodies: Vec<_> = goals.iter().map(|goal| agent(-goal.x, -goal.y)).collect();
    let (mut scene, mut scratch) = (Avoidance::default(), AvoidanceScratch::default());
    for tick in 0..2400 {
        scene.rebuild(&Default::default(), bodies.iter().copied());
        for (index, body) in bodies.iter_mut().enumerate() {
            if index % 6 == tick % 6 {
                body.velocity = scene.velocity(index, &NoWalls, DT, &mut scratch);
            }
            body.position += body.velocity * DT / 6.0;
            body.desired = arrive(body.position, goals[index], &Limits::new(SPEED), 2.0 * DT);
        }
        assert!(deepest_overlap(&bodies) < 0.05, "{} on tick {tick}", deepest_overlap(&bodies));
    }
    assert!(bodies.iter().zip(goals).all(|(body, goal)| body.position.distance(goal) < 0.1));
}

#[test]
fn a_crush_pushes_nobody_into_a_wall() {
    let mut rng = Rng::new(10);
    let level = level(14, 14, |_, z| z > 3 && rng.chance(0.2));
    for (speed, dt) in [(1.5, 1.0 / 60.0), (4.0, 0.1), (30.0, 0.1)] {
        let start = |at| Vec2::new((at % 14) as f32, (at / 14) as f32) + 0.5;
        let mut crowd = crowd((0..42).map(|at| Body::new(start(at), rng.between(0.1, 0.5), speed)));
        for tick in 0..600 {
            let goal = Vec2::from_angle((tick / 100) as f32) * 9.0 + 7.0;
            crowd.bodies.iter_mut().for_each(|body| body.desired = (goal - body.position) * speed);
            crowd.step(&level, dt);
            crowd.bodies.iter().for_each(stays_out_of(&level));
        }
    }
}

#[test]
fn segments_block_from_both_sides() {
    let walls = [[Vec2::new(-50.0, -50.0), Vec2::new(50.0, 50.0)]];
    let mut crowd = crowd([agent(-3.0, 0.0), agent(-8.0, -11.0)]);
    (crowd.bodies[0].desired, crowd.bodies[1].desired) = (Vec2::X, Vec2::Y);
    (0..200).for_each(|_| crowd.step(&walls[..], DT));
    for (body, side) in crowd.bodies.iter().zip([1.0, -1.0]) {
        assert!((Vec2::ONE.normalize().perp_dot(body.position) * side - 0.5).abs() < 1e-3);
    }
}

#[test]
fn an_agent_takes_the_whole_dodge_for_a_heedless_body() {
    let mut player = agent(5.0, 0.0);
    player.role = Role::Heedless;
    let mut crowd = crowd([agent(-5.0, 0.0), player]);
    let goals = [Vec2::X * 5.0, Vec2::X * -5.0];
    travel(&mut crowd, &goals, &NoWalls, |body| {
        assert!(body.role == Role::Agent || body.position.y == 0.0)
    });
}

#[test]
fn an_agent_goes_round_a_prop_or_a_giant_dead_ahead() {
    for role in [Role::Prop, Role::Heedless] {
        for size in [0.1, 1.0, 12.0] {
            let mut obstacle = Body::prop(Vec2::ZERO, size);
            obstacle.role = role;
            let mut crowd = crowd([agent(-size - 6.0, 0.0), obstacle]);
            assert!(
                travel(&mut crowd, &[Vec2::X * (size + 6.0)], &NoWalls, |_| {}) < 12.0 + 3.0 * size
            );
        }
    }
}

#[test]
fn an_agent_walks_straight_up_to_a_body_that_it_stops_before() {
    let mut crowd = crowd([agent(0.0, 0.0), Body::new(Vec2::X * 7.0, 0.5, 0.0)]);
    travel(&mut crowd, &[Vec2::X * 5.8], &NoWalls, |body| {
        assert!(body.position.y.abs() < 0.2, "{body:?}")
    });
}

#[test]
fn agents_on_different_floors_ignore_each_other() {
    let mut crowd = crowd([agent(0.0, 0.0), agent(0.2, 0.0), Body::prop(Vec2::X, 1.0)]);
    (crowd.bodies[0].height, crowd.bodies[0].desired) = (3.0, Vec2::X);
    crowd.avoid(&NoWalls, DT);
    assert_eq!(crowd.bodies[0].velocity, Vec2::X);
}

#[test]
fn results_do_not_depend_on_order_or_scratch() {
    let mut rng = Rng::new(11);
    let mut crowd = crowd((0..300).map(|_| {
        let mut body = Body::new(rng.in_disc() * 12.0, 0.5, SPEED);
        (body.velocity, body.desired) = (rng.in_disc(), rng.in_disc());
        body
    }));
    let mut scene = Avoidance::default();
    scene.rebuild(&crowd.settings, crowd.bodies.iter().copied());
    crowd.avoid(&NoWalls, DT);
    for index in (0..300).rev() {
        let alone = scene.velocity(index, &NoWalls, DT, &mut AvoidanceScratch::default());
        assert_eq!(alone, crowd.bodies[index].velocity);
    }
}

#[test]
fn a_warm_crowd_does_not_allocate() {
    let mut rng = Rng::new(13);
    let room = level(30, 30, |x, z| x == 20 && z > 9);
    let start: Vec<_> =
        (0..200).map(|_| agent(rng.between(1.0, 19.0), rng.between(1.0, 29.0))).collect();
    let mut crowd = crowd([]);
    let mut run = || {
        crowd.bodies.clone_from(&start);
        crowd.bodies.iter_mut().for_each(|body| body.desired = Vec2::X);
        (0..50).for_each(|_| crowd.step(&room, DT));
    };
    run();
    assert_eq!(allocation_counter::measure(run).count_total, 0);
}

#[test]
fn a_broken_body_harms_no_other() {
    let mut rng = Rng::new(12);
    let room = level(8, 8, |x, z| x == z);
    let wild = [0.0, -1.0, 1.0, 2.5, 2.5, 2.5, 1e-40, f32::MAX, f32::INFINITY, f32::NAN];
    for _ in 0..3000 {
        let [x, z, radius, speed, a, b, c, d, dt] = [(); 9].map(|()| wild[rng.below(wild.len())]);
        let mut broken = Body::new(Vec2::new(x, z), radius, speed);
        (broken.velocity.x, broken.desired.y, broken.height, broken.stops_in) = (a, b, c, d);
        let mut crowd = crowd([agent(3.0, 1.0), broken, broken]);
        crowd.avoid(&room, dt);
        assert!(crowd.bodies.iter().all(|body| body.velocity.is_finite()), "{broken:?}");
        assert!(crowd.bodies[0].velocity.length() <= SPEED * 1.001, "{broken:?}");
    }
}
