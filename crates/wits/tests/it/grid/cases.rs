//! Small levels with answers worked out on paper.

use wits::navigate::{Filter, Grid, GridSearch, LinkError, LinkId, Path, PathError, PathQuery};
use wits::{Level, Material, MaterialId, Vec2, Vec3};

use super::{between, center, costing, find, level};

#[test]
fn an_island_a_walled_goal_and_a_walled_start_differ() {
    let grid = Grid::new(&level(&["..#.", "..##"]));
    assert_eq!(find(&grid, between((0, 0), (3, 0))), Err(PathError::Unreachable));
    assert_eq!(find(&grid, between((0, 0), (2, 0))), Err(PathError::GoalBlocked));
    assert_eq!(find(&grid, between((2, 0), (0, 0))), Err(PathError::StartBlocked));
}

#[test]
fn a_start_equal_to_the_goal_has_arrived() {
    let path = find(&Grid::new(&level(&["."])), between((0, 0), (0, 0))).unwrap();
    assert_eq!(path.cost, 0.0);
    assert_eq!(
        path.waypoints.iter().map(|it| it.position).collect::<Vec<_>>(),
        [center((0, 0)); 2]
    );
}

#[test]
fn a_road_that_costs_under_one_is_worth_a_detour() {
    let grid = Grid::new(&level(&["...........", "...........", "...........", "-----------"]));
    let path = find(&grid, between((0, 0), (10, 0))).unwrap();
    assert!((path.cost - 7.6036).abs() < 1e-4, "{}", path.cost);
    assert!(path.waypoints.iter().any(|it| it.position.z == 3.5), "smoothing left the road");
}

#[test]
fn a_smoothed_path_turns_near_the_wall_that_it_rounds() {
    let mut level = Level::new(41, 12).unwrap();
    for z in 0..10 {
        level.set(30, z, MaterialId::WALL).unwrap();
    }
    let grid = Grid::new(&level);
    for (from, to) in [((0, 0), (31, 0)), ((31, 0), (0, 0))] {
        let path = find(&grid, between(from, to)).unwrap();
        let length: f32 =
            path.waypoints.windows(2).map(|leg| leg[0].position.distance(leg[1].position)).sum();
        let taut = Vec2::new(29.5, 9.5).length() + 1.0 + Vec2::new(0.5, 9.5).length();
        assert!((taut..taut + 1.5).contains(&length), "{length} for {taut}");
    }
}

#[test]
fn nothing_slips_between_walls_that_meet_at_a_corner() {
    let grid = Grid::new(&level(&[".#", "#."]));
    assert_eq!(find(&grid, between((0, 0), (1, 1))), Err(PathError::Unreachable));
    assert!(!grid.is_clear(Level::center(0, 0), Level::center(1, 1), 0.0));
}

#[test]
fn wild_numbers_are_blocked() {
    let grid = Grid::new(&level(&["...", "..."]));
    let good = center((1, 1));
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN, -0.01, 3.0] {
        let point = Vec3::new(bad, 0.0, 0.5);
        for radius in [0.0, 1.0] {
            assert_eq!(
                find(&grid, PathQuery::new(point, good).with_radius(radius)),
                Err(PathError::StartBlocked)
            );
            assert_eq!(
                find(&grid, PathQuery::new(good, point).with_radius(radius)),
                Err(PathError::GoalBlocked)
            );
            assert!(!grid.is_clear(Vec2::ONE, Vec2::new(bad, 0.5), radius));
            assert_eq!(
                grid.nearest_open(Vec2::splat(bad), radius, f32::INFINITY).is_some(),
                bad.is_finite()
            );
        }
    }
    for radius in [f32::NAN, f32::INFINITY, 1e9, 32.0] {
        assert_eq!(
            find(&grid, PathQuery::new(good, good).with_radius(radius)),
            Err(PathError::StartBlocked)
        );
        assert!(!grid.is_clear(Vec2::ONE, Vec2::ONE, radius));
    }
    assert_eq!(
        find(&grid, PathQuery::new(good.with_y(f32::NAN), good)),
        Err(PathError::StartBlocked)
    );
}

#[test]
fn a_gap_lets_through_only_those_who_fit() {
    for (wall, widest) in [("####.#####", 0.5), ("####..####", 1.0), ("####...###", 1.5)] {
        let open = "..........";
        let grid = Grid::new(&level(&[open, open, open, open, wall, open, open, open, open]));
        for radius in [0.0, 0.3, 0.5, 0.51, 1.0, 1.01, 1.5, 1.51] {
            // Both ends are in a corner of the level, where no wide walker can stand.
            let outcome = find(&grid, between((0, 0), (9, 8)).with_radius(radius)).map(|_| ());
            let expected = if radius <= widest { Ok(()) } else { Err(PathError::Unreachable) };
            assert_eq!(outcome, expected, "radius {radius} at {wall}");
        }
    }
}

#[test]
fn a_wide_walker_may_start_anywhere_in_a_room() {
    let grid = Grid::new(&Level::new(12, 12).unwrap());
    for radius in [0.51, 1.0, 1.5, 2.0, 5.5] {
        for corner in [Vec3::ZERO, Vec3::new(11.999, 0.0, 0.0), Vec3::new(11.999, 0.0, 11.999)] {
            let query = PathQuery::new(corner, center((6, 6))).with_radius(radius);
            assert_eq!(find(&grid, query).map(|path| path.waypoints[0].position), Ok(corner));
        }
    }
}

#[test]
fn a_link_leads_one_way_and_marks_its_far_end() {
    let mut grid = Grid::new(&level(&["....#....", "....#....", "....#...."]));
    let (foot, top) = (Vec3::new(3.9, 0.0, 1.5), Vec3::new(5.1, 4.0, 1.5));
    grid.add_link(LinkId(7), foot, top, 2.0).unwrap();
    let query = between((1, 1), (7, 1));
    for radius in [0.0, 1.0] {
        let path = find(&grid, query.with_radius(radius)).unwrap();
        let at = path.waypoints.iter().position(|it| it.link == Some(LinkId(7))).unwrap();
        assert_eq!([at - 1, at].map(|at| path.waypoints[at].position), [foot, top]);
    }
    assert_eq!(find(&grid, between((7, 1), (1, 1))), Err(PathError::Unreachable));
    assert!(grid.remove_link(LinkId(7)) && !grid.remove_link(LinkId(7)));
    assert_eq!(find(&grid, query), Err(PathError::Unreachable));

    assert_eq!(grid.add_link(LinkId(1), foot, Vec3::NAN, 1.0), Err(LinkError::Outside));
    assert_eq!(grid.add_link(LinkId(1), foot, top, -1.0), Err(LinkError::Cost));
}

#[test]
fn a_search_in_flight_begins_again_when_a_door_shuts() {
    let mut level = level(&["~.........", "########.#", ".........."]);
    let mut grid = Grid::new(&level);
    let mut search = GridSearch::default();
    search.start(&grid, between((0, 0), (0, 2)));
    assert_eq!(search.advance(&grid, &mut 2), None);
    level.set(8, 1, MaterialId::WALL).unwrap();
    grid.update(&level, [(8, 1)]);
    assert_eq!(search.advance(&grid, &mut 99), Some(Err(PathError::Unreachable)));
    let mut path = Path::default();
    search.smooth_path(&grid, &mut path);
    assert_eq!(path, Path::default());
}

#[test]
fn an_update_notices_new_materials_and_sizes() {
    let mut level = level(&["..#.."]);
    let mut grid = Grid::new(&level);
    let cost = |grid: &Grid| find(grid, between((0, 0), (4, 0))).map(|path| path.cost);
    let swamp = costing(&mut level, 7.0);
    level.set(2, 0, swamp).unwrap();
    grid.update(&level, [(2, 0), (2, 0), (-1, i32::MAX)]);
    assert_eq!(cost(&grid), Ok(10.0));

    let mut ground = Material::new("ground");
    ground.cost = 2.0;
    level.define(ground).unwrap();
    grid.update(&level, []);
    assert_eq!(cost(&grid), Ok(13.0));

    grid.add_link(LinkId(0), center((4, 0)), center((0, 0)), 1.0).unwrap();
    grid.update(&Level::new(2, 1).unwrap(), []);
    assert_eq!(cost(&grid), Err(PathError::GoalBlocked));
    assert!(grid.remove_link(LinkId(0)));
}

#[test]
fn a_filter_tells_apart_materials_that_cost_the_same() {
    let mut level = Level::new(9, 3).unwrap();
    let (carpet, mut grid) = (costing(&mut level, 1.0), Grid::new(&level));
    let (mut search, mut path, mut filter) =
        (GridSearch::default(), Path::default(), Filter::default());
    filter.set_cost(carpet, 10.0);
    search.set_filter(&filter);
    let mut cost =
        |grid: &Grid| search.find(grid, between((0, 1), (8, 1)), &mut path).map(|()| path.cost);
    assert_eq!(cost(&grid), Ok(8.0));
    (0..3).for_each(|z| level.set(4, z, carpet).unwrap());
    grid.update(&level, (0..3).map(|z| (4, z)));
    assert_eq!(cost(&grid), Ok(17.0));
}

#[test]
fn the_longest_level_is_crossed_end_to_end() {
    let last = Level::MAX_SIDE as i32 - 1;
    let grid = Grid::new(&Level::new(Level::MAX_SIDE, 2).unwrap());
    let path = find(&grid, between((last, 1), (0, 0))).unwrap();
    assert!((path.cost - (f64::from(last - 1) + 2f64.sqrt())).abs() < 1e-6);
}
