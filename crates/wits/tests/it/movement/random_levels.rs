//! Crowds of mixed sizes on random levels with props, checked against a flood fill.

use std::ops::Range;

use wits::{Level, MaterialId, Rng, Spawn, Vec2, lift};

use super::{depth_in_walls, on_grid_and_mesh, once, overlap, send};
use crate::host::Host;

const SIDE: usize = 18;
/// The flood fill has this many points to a cell's side.
const FINE: usize = 10;
const POINTS: usize = SIDE * FINE;
const RADII: [f32; 5] = [0.2, 0.3, 0.3, 0.45, 0.7];

fn point(index: usize) -> Vec2 {
    Vec2::new((index % POINTS) as f32, (index / POINTS) as f32) / FINE as f32
}

/// For each point, its distance from the nearest wall or prop, up to 1.
fn clearances(level: &Level, props: &[(Vec2, f32)]) -> Vec<f32> {
    let clearance = |here: Vec2| {
        let (x, z) = Level::cell_at(here);
        let cells = (0..9).map(|at| (x - 1 + at % 3, z - 1 + at / 3));
        let walls = cells.filter(|&(x, z)| level.is_solid(x, z)).map(|(x, z)| Level::center(x, z));
        let to_walls = walls.map(|center| here.distance(here.clamp(center - 0.5, center + 0.5)));
        to_walls
            .chain(props.iter().map(|(at, radius)| at.distance(here) - radius))
            .fold(1.0, f32::min)
    };
    (0..POINTS * POINTS).map(|index| clearance(point(index))).collect()
}

/// How near to `goal` a body of this radius can come from the point `start`.
fn nearest_approach(clearances: &[f32], start: usize, radius: f32, goal: Vec2) -> f32 {
    let (mut seen, mut stack, mut nearest) = (vec![false; clearances.len()], vec![start], f32::MAX);
    while let Some(at) = stack.pop() {
        if clearances.get(at).is_some_and(|it| *it >= radius)
            && !std::mem::replace(&mut seen[at], true)
        {
            nearest = nearest.min(point(at).distance(goal));
            stack.extend([at + 1, at - 1, at + POINTS, at - POINTS]);
        }
    }
    nearest
}

#[derive(Clone, Copy)]
struct Trip {
    from: Vec2,
    to: Vec2,
    radius: f32,
    range: f32,
    /// None where the flood fill is too coarse to tell.
    has_way: Option<bool>,
    /// Whether there is room to stand within range, with a way there or not.
    has_room: Option<bool>,
}

fn scene(seed: u64) -> (Level, Vec<(Vec2, f32)>, Vec<Trip>) {
    let (mut level, mut rng) = (Level::new(SIDE as u32, SIDE as u32).unwrap(), Rng::new(seed));
    for _ in 0..rng.below(30) {
        let (x, z, is_along_x) = (rng.below(SIDE) as i32, rng.below(SIDE) as i32, rng.chance(0.5));
        for step in 0..=rng.below(6) as i32 {
            let (x, z) = if is_along_x { (x + step, z) } else { (x, z + step) };
            _ = level.set(x, z, MaterialId::WALL);
        }
    }
    let anywhere = |rng: &mut Rng| Vec2::new(rng.unit(), rng.unit()) * SIDE as f32;
    let props =
        Vec::from_iter((0..rng.below(30)).map(|_| (anywhere(&mut rng), rng.between(0.15, 0.9))));
    let (clearances, mut trips) = (clearances(&level, &props), Vec::<Trip>::new());
    for _ in 0..1 + rng.below(60) {
        let (start, radius) = (rng.below(POINTS * POINTS), RADII[rng.below(RADII.len())]);
        let (from, to, range) = (point(start), anywhere(&mut rng), rng.between(0.3, 2.5));
        let is_apart = |other: &Trip| other.from.distance(from) > other.radius + radius;
        if clearances[start] < radius + 0.05 || !trips.iter().all(is_apart) {
            continue;
        }
        let judge = |nearest: &dyn Fn(f32) -> f32| match () {
            _ if nearest(radius + 0.04) < range - 0.1 => Some(true),
            _ => (nearest(radius - 0.1) > range + 0.1).then_some(false),
        };
        let has_way = judge(&|radius| nearest_approach(&clearances, start, radius, to));
        let has_room = judge(&|radius| {
            let fitting = (0..clearances.len()).filter(|at| clearances[*at] >= radius);
            fitting.map(|at| point(at).distance(to)).fold(f32::MAX, f32::min)
        });
        trips.push(Trip { from, to, radius, range, has_way, has_room });
    }
    (level, props, trips)
}

/// Each agent leaves when its move ends. Gives what went wrong.
fn walk(mut host: Host, props: &[(Vec2, f32)], trips: &[Trip]) -> Vec<String> {
    for (center, radius) in props {
        host.spawn(Spawn::prop("rock").radius(*radius).at(lift(*center, 0.0)));
    }
    let mut walking = Vec::from_iter(trips.iter().enumerate().map(|(number, trip)| {
        let Trip { from, to, radius, range, .. } = *trip;
        let leaf = format!("move_to: {{ to: goal, range: {range}, reason: why }}");
        let walker =
            once(&format!("walker{number}"), &format!("avoid: true, radius: {radius}"), &leaf);
        (send(&mut host, &walker, lift(from, 0.0), lift(to, 0.0)), trip)
    }));
    let mut faults = Vec::new();
    while !walking.is_empty() && host.world.tick().0 < 240 * 60 {
        host.world.step();
        let ended = Vec::from_iter(host.world.output().cues().iter().map(|cue| cue.agent));
        for (id, trip) in walking.extract_if(.., |(id, _)| ended.contains(id)) {
            let why = host.world.get(id, "why").unwrap().name().and_then(|it| host.world.word(it));
            let is_right = match why {
                None => host.position(id).distance(lift(trip.to, 0.0)) <= trip.range,
                Some("unreachable") => trip.has_way != Some(true) && trip.has_room != Some(false),
                Some("goal_blocked") => trip.has_room != Some(true),
                Some(_) => trip.has_way.is_none(),
            };
            if !is_right {
                faults.push(format!(
                    "{id} of radius {} for {} within {} at {} on tick {}: {why:?}",
                    trip.radius,
                    trip.to,
                    trip.range,
                    host.position(id),
                    host.world.tick().0
                ));
            }
            host.world.despawn(id).unwrap();
        }
        crate::host::move_bodies(&mut host.world);
        if host.world.tick().0.is_multiple_of(4)
            && (depth_in_walls(&host.world) > 2e-3 || overlap(&host.world) > 0.1 * RADII[0])
        {
            faults.push(format!(
                "a body is {} deep in a wall, or {} in another on tick {}",
                depth_in_walls(&host.world),
                overlap(&host.world),
                host.world.tick().0
            ));
            break;
        }
    }
    faults.extend(walking.iter().take(1).map(|(id, _)| format!("{id} never ended its move")));
    faults
}

fn check(seeds: Range<u64>) {
    let (mut faults, mut counts) = (Vec::new(), [0; 2]);
    for seed in seeds {
        let (level, props, trips) = scene(seed);
        trips.iter().filter_map(|it| it.has_way).for_each(|it| counts[usize::from(it)] += 1);
        // Only the mesh's own radius is sure of every way. Wider bodies use the grid.
        for (host, ground) in on_grid_and_mesh(&level, 0.45).into_iter().zip(["grid", "mesh"]) {
            faults.extend(
                walk(host, &props, &trips)
                    .iter()
                    .map(|it| format!("seed {seed} on a {ground}: {it}")),
            );
        }
    }
    println!("{} trips have a way, and {} have none", counts[1], counts[0]);
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
    assert!(counts.iter().all(|count| *count > 0));
}

#[test]
fn all_who_have_a_way_arrive_and_the_rest_say_why_not() {
    check(0..60);
}

#[test]
fn one_that_is_pushed_off_the_mesh_behind_a_prop_goes_on() {
    check(250..260);
}

#[test]
#[ignore = "takes minutes"]
fn the_same_holds_on_many_more_levels() {
    check(60..1000);
}
