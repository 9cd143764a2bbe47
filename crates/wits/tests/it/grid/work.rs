//! How much work searches take.

use wits::navigate::{Filter, Grid, GridSearch};
use wits::{Level, MaterialId, Rng};

use super::oracle::Scene;
use super::{answer, between};

#[test]
fn neither_costs_nor_width_make_a_search_visit_every_cell() {
    let rng = &mut Rng::new(3);
    let mut scene = Scene::empty(200, 200, &[3.0, 0.5]);
    for _ in 0..40 {
        scene.paint(scene.cell(rng), 10, MaterialId::WALL);
    }
    let ends = [(10, 10), (190, 160)];
    ends.into_iter().for_each(|end| _ = scene.paint(end, 15, MaterialId::GROUND));
    let work = |scene: &Scene, radius| {
        let mut search = GridSearch::default();
        search.set_filter(&scene.filter);
        let answer =
            answer(&mut search, &scene.grid(), between(ends[0], ends[1]).with_radius(radius));
        answer.outcome.map(|()| answer.work).unwrap()
    };
    let plain = work(&scene, 0.0);
    assert!(work(&scene, 0.6) < 2 * plain);
    for material in scene.materials.clone() {
        scene.paint((100, 100), 0, material);
        let work = work(&scene, 0.0);
        assert!(work < plain + 100, "{work} after {plain}");
    }
    for _ in 0..10 {
        scene.paint(scene.cell(rng), 8, scene.materials[0]);
    }
    for cost in [0.2, 3.0, 100.0] {
        scene.filter = Filter::default();
        scene.filter.set_cost(scene.materials[0], cost);
        for radius in [0.0, 0.6] {
            let work = work(&scene, radius);
            assert!(work < 200 * 200 / 10, "{work} at cost {cost} and radius {radius}");
        }
    }
}

/// The work of searching from inside a hall of pillars, whose door faces away from the goal.
fn work_to_leave_a_dead_end(prepare: impl Fn(&mut Grid)) -> u64 {
    let side = 200;
    let mut level = Level::new(side as u32, side as u32).unwrap();
    let (near, far) = (3, side - 4);
    let walls = (near..=far).flat_map(|along| [(far, along), (along, near), (along, far)]);
    let front = (near..far).filter(|z| *z != side / 2 + 1).map(|z| (near, z));
    let pillars = (near..far).step_by(3).flat_map(|x| (near..far).step_by(3).map(move |z| (x, z)));
    walls.chain(front).chain(pillars).for_each(|(x, z)| level.set(x, z, MaterialId::WALL).unwrap());
    let mut grid = Grid::new(&level);
    prepare(&mut grid);
    answer(&mut GridSearch::default(), &grid, between((10, side / 2), (side - 2, side / 2))).work
}

#[test]
fn landmarks_keep_a_search_out_of_a_dead_end() {
    // The straight line alone would lead the search to each corner of most of the 4,000 pillars.
    let coarse = work_to_leave_a_dead_end(|_| {});
    let exact = work_to_leave_a_dead_end(Grid::add_landmarks);
    assert!(coarse < 1000 && exact < coarse, "{coarse} and {exact}");
}
