//! Flow fields.

use wits::navigate::{FlowField, Grid, LinkId, PathError, PathQuery};
use wits::{Level, MaterialId, Rng, Vec2, ground};

use super::oracle::Scene;
use super::{center, find, level};

fn build(grid: &Grid, goal: Vec2, radius: f32) -> FlowField {
    let mut field = FlowField::default();
    field.start(grid, goal, radius);
    while field.advance(grid, &mut 7).is_none() {}
    field
}

#[test]
fn costs_agree_with_the_search() {
    let mut compared = 0;
    for seed in 0..120 {
        let rng = &mut Rng::new(seed);
        let mut scene =
            Scene::random(rng, 30, if seed % 2 == 0 { &[1.0] } else { &[0.3, 1.0, 4.0] });
        scene.add_links(rng);
        let (grid, goal, radius) =
            (scene.grid(), center(scene.cell(rng)), [0.0, 0.4, 1.0][rng.below(3)]);
        let field = build(&grid, ground(goal), radius);
        for _ in 0..20 {
            let from = center(scene.cell(rng));
            let searched = find(&grid, PathQuery::new(from, goal).with_radius(radius));
            match (searched, field.cost(&grid, ground(from))) {
                (Ok(path), Some(cost)) if (path.cost - cost).abs() < 1e-5 => compared += 1,
                (Err(_), None) => {}
                differing => panic!("seed {seed}: {differing:?}"),
            }
        }
    }
    assert!(compared > 500, "only {compared} costs were compared");
}

#[test]
fn a_walker_that_follows_the_field_arrives_and_stays_out_of_walls() {
    let mut arrived = 0;
    for seed in 0..1500 {
        let rng = &mut Rng::new(seed);
        let scene = Scene::random(rng, 24, &[1.0, 1.0, 3.0]);
        let (grid, radius) = (scene.grid(), [0.0, 0.3, 0.5, 0.8, 1.0][rng.below(5)]);
        let [mut at, goal] = [0; 2].map(|_| ground(center(scene.cell(rng))) + rng.in_disc() * 0.4);
        let field = build(&grid, goal, radius);
        if field.cost(&grid, at).is_none() || scene.room(at).min(scene.room(goal)) < radius {
            continue;
        }
        for step in 0.. {
            if at.distance(goal) < 0.1 {
                break;
            }
            at += 0.1 * field.direction(&grid, at).unwrap();
            assert!(step < 2000, "seed {seed}: stuck at {at}");
            assert!(scene.room(at) > (radius - 0.1).max(0.0), "seed {seed}: in a wall at {at}");
        }
        arrived += 1;
    }
    assert!(arrived > 80, "only {arrived} walkers set out");
}

#[test]
fn a_field_names_the_link_to_take() {
    let mut grid = Grid::new(&level(&["..#.."]));
    grid.add_link(LinkId(4), center((1, 0)), center((3, 0)), 2.5).unwrap();
    let field = build(&grid, Level::center(4, 0), 0.0);
    assert_eq!(field.cost(&grid, Level::center(0, 0)), Some(4.5));
    assert_eq!(field.link(&grid, Level::center(0, 0)), None);
    assert_eq!(field.link(&grid, Level::center(1, 0)), Some(LinkId(4)));
    assert_eq!(field.direction(&grid, Level::center(1, 0)), Some(Vec2::ZERO));
}

#[test]
fn a_field_grows_under_its_budget_and_begins_again_after_an_edit() {
    let mut level = level(&["........"]);
    let mut grid = Grid::new(&level);
    let mut field = FlowField::default();
    assert_eq!(field.advance(&grid, &mut 9), Some(Err(PathError::GoalBlocked)));
    field.start(&grid, Level::center(0, 0), 0.0);
    assert_eq!(field.advance(&grid, &mut 3), None);
    assert_eq!([2, 3].map(|x| field.cost(&grid, Level::center(x, 0))), [Some(2.0), None]);

    level.set(2, 0, MaterialId::WALL).unwrap();
    grid.update(&level, [(2, 0)]);
    assert_eq!(field.cost(&grid, Level::center(1, 0)), None);
    assert_eq!(field.advance(&grid, &mut 9), Some(Ok(())));
    assert_eq!([1, 3].map(|x| field.clone().cost(&grid, Level::center(x, 0))), [Some(1.0), None]);

    field.start(&grid, Vec2::NAN, 0.0);
    assert_eq!(field.advance(&grid, &mut 9), Some(Err(PathError::GoalBlocked)));
}
