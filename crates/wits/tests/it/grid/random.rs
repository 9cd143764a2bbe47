//! Searches on seeded random levels, against the oracle and against each other.

use wits::navigate::{GridSearch, LinkId, Path, PathQuery};
use wits::{Level, MaterialId, Rng, Vec2, ground, lift};

use super::oracle::{Scene, samples};
use super::{Answer, UNIFORM, WEIGHTED, answer, between, center, find, finish};

/// A level of any kind, for a seed.
fn any_scene(rng: &mut Rng, largest: usize) -> Scene {
    let costs = if rng.chance(0.7) { UNIFORM } else { WEIGHTED };
    let mut scene = Scene::random(rng, largest, costs);
    if rng.chance(0.4) {
        scene.add_links(rng);
    }
    if rng.chance(0.4) {
        scene.add_filter(rng);
    }
    scene
}

fn any_query(scene: &Scene, rng: &mut Rng) -> PathQuery {
    let mut point = || center(scene.cell(rng)) + lift(rng.in_disc() * 0.5, 0.0);
    PathQuery::new(point(), point()).with_radius([0.0, 0.0, 0.3, 0.5, 0.8, 1.0, 1.4][rng.below(7)])
}

#[test]
fn slicing_copying_and_replaying_change_nothing() {
    let (mut whole, mut sliced) = (GridSearch::default(), GridSearch::default());
    for seed in 0..400 {
        let rng = &mut Rng::new(seed);
        let scene = any_scene(rng, 40);
        let (grid, query) = (scene.grid(), any_query(&scene, rng));
        whole.set_filter(&scene.filter);
        sliced.set_filter(&scene.filter);
        let expected = answer(&mut whole, &grid, query);
        sliced.start(&grid, query);
        let mut spent = 0;
        loop {
            let given = rng.below(6) as u32;
            let mut budget = given;
            let outcome = sliced.advance(&grid, &mut budget);
            spent += given - budget;
            assert_eq!(sliced.work(), u64::from(spent));
            if outcome.is_some() {
                break;
            }
            assert_eq!(budget, 0);
            match rng.below(20) {
                0 => sliced = sliced.clone(),
                1 => {
                    sliced.start(&grid, query);
                    assert_eq!(sliced.advance(&grid, &mut { spent }), None);
                }
                _ => {}
            }
        }
        assert_eq!(finish(&mut sliced, &grid), expected, "seed {seed}");
    }
}

#[test]
fn an_edited_grid_searches_exactly_like_a_new_one() {
    let mut search = GridSearch::default();
    for seed in 0..80 {
        let rng = &mut Rng::new(seed);
        let mut scene = any_scene(rng, if seed % 4 == 0 { 100 } else { 30 });
        let mut grid = scene.grid();
        if seed % 3 == 0 {
            grid.add_landmarks();
        }
        for _ in 0..12 {
            let corner = scene.cell(rng);
            let changed: Vec<_> = (0..[1, 1, 4, 12, 90][rng.below(5)])
                .map(|index| {
                    if index < 4 {
                        (corner.0 + index % 2, corner.1 + index / 2)
                    } else {
                        scene.cell(rng)
                    }
                })
                .collect();
            for &(x, z) in &changed {
                let material = if scene.level.is_solid(x, z) || rng.chance(0.3) {
                    scene.ground(rng)
                } else {
                    MaterialId::WALL
                };
                scene.level.set(x, z, material).ok();
            }
            grid.update(&scene.level, changed);
            let id = rng.below(30) as u32;
            if id < 4 {
                let (from, to) = (scene.cell(rng), scene.cell(rng));
                scene.links.insert(id, (from, to, 3.0));
                grid.add_link(LinkId(id), center(from), center(to), 3.0).unwrap();
            } else if let Some((id, _)) = (id < 12).then(|| scene.links.pop_first()).flatten() {
                assert!(grid.remove_link(LinkId(id)));
            }
            if rng.chance(0.3) {
                scene.add_filter(rng);
            }
            search.set_filter(&scene.filter);
            let new = scene.grid();
            for _ in 0..10 {
                let query = any_query(&scene, rng);
                assert_eq!(
                    answer(&mut search, &grid, query),
                    answer(&mut search, &new, query),
                    "seed {seed}"
                );
            }
        }
    }
}

fn segments_on_foot(path: &Path) -> impl Iterator<Item = (Vec2, Vec2)> {
    let walked = path.waypoints.windows(2).filter(|leg| leg[1].link.is_none());
    walked.map(|leg| (ground(leg[0].position), ground(leg[1].position)))
}

#[test]
fn a_smoothed_path_keeps_the_disc_out_of_walls() {
    let mut checked = 0;
    for seed in 0..1500 {
        let rng = &mut Rng::new(seed);
        let mut scene = any_scene(rng, 30);
        scene.links.clear();
        let grid = scene.grid();
        for _ in 0..4 {
            let query = any_query(&scene, rng);
            let Ok(path) = find(&grid, query) else { continue };
            assert_eq!(path.waypoints[0].position, query.from);
            assert_eq!(path.waypoints.last().unwrap().position, query.to);
            let ends_have_room =
                [query.from, query.to].iter().all(|&end| scene.room(ground(end)) >= query.radius);
            let needed = if ends_have_room { query.radius - 1e-3 } else { 0.0 };
            for point in segments_on_foot(&path).flat_map(|(from, to)| samples(from, to, 0.1)) {
                assert!(scene.room(point) > needed.max(0.0), "seed {seed}: {query:?} at {point}");
            }
            checked += u32::from(ends_have_room && query.radius > 0.0);
        }
    }
    assert!(checked > 200, "only {checked} paths were checked");
}

#[test]
fn smoothing_never_makes_a_weighted_path_dearer() {
    let (mut search, mut shortened) = (GridSearch::default(), 0);
    for seed in 0..400 {
        let rng = &mut Rng::new(seed);
        let mut scene = Scene::random(rng, 20, &[1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 0.5, 4.0]);
        if seed % 4 == 0 {
            scene.filter.set_cost(scene.ground(rng), 3.0);
        }
        search.set_filter(&scene.filter);
        let price = |path: &Path| -> f32 {
            let leg = |(from, to): (Vec2, Vec2)| {
                let points = samples(from, to, 0.002);
                let piece = from.distance(to) / points.len() as f32;
                points.map(Level::cell_at).map(|cell| scene.cost(cell)).sum::<f32>() * piece
            };
            segments_on_foot(path).map(leg).sum()
        };
        let query = between(scene.cell(rng), scene.cell(rng));
        let Answer { raw, smooth, .. } = answer(&mut search, &scene.grid(), query);
        assert!(price(&smooth) <= price(&raw) + 0.03, "seed {seed}");
        assert_eq!(smooth.cost, raw.cost);
        shortened += u32::from(price(&smooth) < price(&raw) - 0.1);
    }
    assert!(shortened > 20, "only {shortened} paths were improved");
}

#[test]
fn clear_lines_and_nearest_places_agree_with_sampling() {
    for seed in 0..300 {
        let rng = &mut Rng::new(seed);
        let scene = Scene::random(rng, 14, UNIFORM);
        let (grid, query) = (scene.grid(), any_query(&scene, rng));
        let (from, to, radius) = (ground(query.from), ground(query.to), query.radius);
        let room = samples(from, to, 0.02).map(|point| scene.room(point)).fold(3.0, f32::min);
        if grid.is_clear(from, to, radius) {
            assert!(room > 0.0 && room > radius - 1e-3, "seed {seed}");
        } else {
            assert!(room < radius + 0.02, "seed {seed}");
        }

        let point = from + rng.in_disc() * 4.0;
        let places =
            scene.cells().filter(|&cell| scene.fits(cell, 3)).map(|(x, z)| Level::center(x, z));
        let nearest =
            places.map(|place| place.distance(point)).filter(|&far| far <= 5.0).reduce(f32::min);
        let expected = if scene.room(point) >= 1.2 { Some(0.0) } else { nearest };
        assert_eq!(
            grid.nearest_open(point, 1.2, 5.0).map(|place| place.distance(point)),
            expected,
            "seed {seed}"
        );
    }
}
