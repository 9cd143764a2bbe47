//! Costs on seeded random levels, against Dijkstra's search.

use wits::navigate::{FlowField, Grid, GridSearch, LinkId, Path, PathError, PathQuery};
use wits::{Level, MaterialId, Rng, Vec3, ground};

use super::oracle::{Cell, Scene};
use super::{Answer, UNIFORM, WEIGHTED, answer, between, center};

/// Walks a raw path cell by cell, and adds up its cost.
fn walk(scene: &Scene, raw: &Path, side: i32, ends: [Cell; 2]) -> f64 {
    let cell = |position| Level::cell_at(ground(position) - 0.25);
    let (mut at, mut cost) = (cell(raw.waypoints[0].position), 0.0);
    assert_eq!(at, ends[0]);
    for waypoint in &raw.waypoints[1..] {
        let to = cell(waypoint.position);
        if let Some(LinkId(id)) = waypoint.link {
            let (entrance, exit, price) = scene.links[&id];
            assert_eq!((entrance, exit), (at, to));
            (at, cost) = (to, cost + f64::from(price));
        }
        let step = ((to.0 - at.0).signum(), (to.1 - at.1).signum());
        while at != to {
            let next = (at.0 + step.0, at.1 + step.1);
            cost += scene.step(at, next, side).expect("a legal step");
            at = next;
        }
    }
    assert_eq!(at, ends[1]);
    cost
}

/// Searches each level as it is made, and then after each of a few edits. Every other level has a
/// filter, which changes with the edits.
fn check_optimal(seeds: u64, costs: &[f32], radius: f32, links: bool) {
    let side = (2.0 * radius).ceil().max(1.0) as i32;
    let shift = if side % 2 == 0 { Vec3::new(0.5, 0.0, 0.5) } else { Vec3::ZERO };
    let place = |cell| center(cell) + shift;
    let (mut search, mut found) = (GridSearch::default(), 0);
    for seed in 0..seeds {
        let rng = &mut Rng::new(seed);
        let mut scene = Scene::random(rng, if seed % 5 == 0 { 90 } else { 30 }, costs);
        let mut grid = Grid::new(&scene.level);
        for round in 0..3 {
            for _ in 0..round {
                let material = if rng.chance(0.5) { MaterialId::WALL } else { scene.ground(rng) };
                let cells = scene.paint(scene.cell(rng), rng.below(3) as i32, material);
                grid.update(&scene.level, cells);
            }
            if links && round != 1 {
                scene.add_links(rng);
            }
            // A wide walker takes a link from the nearest place that it fits, which the oracle cannot.
            for (id, (from, to, cost)) in scene.links.clone() {
                if side > 1 && !(scene.fits(from, side) && scene.fits(to, side)) {
                    scene.links.remove(&id);
                    grid.remove_link(LinkId(id));
                } else if round != 1 {
                    grid.add_link(LinkId(id), place(from), place(to), cost).unwrap();
                }
            }
            if seed % 2 == 1 {
                scene.add_filter(rng);
            }
            search.set_filter(&scene.filter);
            let from = scene.cell(rng);
            let optimal = scene.dijkstra(from, side);
            for query in 0..30 {
                if query == 20 && seed % 3 == 0 {
                    grid.add_landmarks();
                }
                let to = scene.cell(rng);
                if !scene.fits(from, side) || !scene.fits(to, side) {
                    continue;
                }
                let query = PathQuery::new(place(from), place(to)).with_radius(radius);
                let Answer { outcome, raw, work, .. } = answer(&mut search, &grid, query);
                let Some(optimal) = optimal.get(&to) else {
                    assert_eq!((outcome, work), (Err(PathError::Unreachable), 0), "seed {seed}");
                    continue;
                };
                assert_eq!(outcome, Ok(()), "seed {seed}");
                // The queue tells costs apart to 8 digits.
                let slack = f64::max(1e-5, optimal * 2e-8);
                for cost in [raw.cost, walk(&scene, &raw, side, [from, to])] {
                    assert!((cost - optimal).abs() < slack, "seed {seed}: {cost} for {optimal}");
                }
                found += 1;
            }
        }
    }
    assert!(found > 4 * seeds, "only {found} paths were compared");
}

#[test]
fn uniform_ground_gives_optimal_paths() {
    check_optimal(200, UNIFORM, 0.0, false);
    check_optimal(30, &[0.4], 0.5, false);
}

#[test]
fn weighted_ground_gives_optimal_paths() {
    check_optimal(150, WEIGHTED, 0.0, false);
    check_optimal(40, &[0.001, 1.0, 1.0, 30.0], 0.0, false);
    check_optimal(40, &[1.0, 1.1, 1.4, 1.5, 2.4], 0.0, false);
}

#[test]
fn costs_too_far_apart_to_add_up_still_give_paths() {
    check_optimal(60, &[1e-20, 1.0, 1e9, 1e20], 0.0, true);
}

#[test]
fn links_keep_paths_optimal() {
    check_optimal(200, UNIFORM, 0.0, true);
    check_optimal(100, WEIGHTED, 0.3, true);
}

#[test]
fn wide_walkers_get_optimal_paths() {
    for (costs, radius) in [(UNIFORM, 0.6), (WEIGHTED, 1.0), (WEIGHTED, 1.5), (UNIFORM, 2.0)] {
        check_optimal(60, costs, radius, false);
        check_optimal(60, costs, radius, true);
    }
}

/// A flow field is Dijkstra's search too, and is quick enough for a level with larger blocks.
#[test]
fn a_large_level_gives_optimal_paths() {
    let rng = &mut Rng::new(1);
    let mut scene = Scene::empty(530, 520, &[1.0, 0.5, 3.0]);
    for _ in 0..300 {
        let material = if rng.chance(0.6) { MaterialId::WALL } else { scene.ground(rng) };
        scene.paint(scene.cell(rng), rng.below(24) as i32, material);
    }
    let goal = (265, 260);
    scene.paint(goal, 30, MaterialId::GROUND);
    scene.links.extend((0..4).map(|id| (id, ((100 * id as i32, 7), (500, 90 * id as i32), 200.0))));
    let (grid, mut field, mut search) = (scene.grid(), FlowField::default(), GridSearch::default());
    field.start(&grid, ground(center(goal)), 0.0);
    field.advance(&grid, &mut { u32::MAX });
    let mut found = 0;
    for from in (0..100).map(|_| scene.cell(rng)) {
        let Some(optimal) = field.cost(&grid, ground(center(from))) else { continue };
        let cost = answer(&mut search, &grid, between(from, goal)).raw.cost;
        assert!((cost - optimal).abs() < 1e-5, "{cost} for {optimal} from {from:?}");
        found += 1;
    }
    assert!(found > 40, "only {found} paths were compared");
}
