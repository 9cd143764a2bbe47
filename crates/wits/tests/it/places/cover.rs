//! Cover on tiles, beside props and in a 3D level.

use std::sync::Arc;

use wits::navigate::NavMesh;
use wits::sense::Geometry;
use wits::{Material, MaterialId, Spawn, Vec3};

use super::{outcome, picker};
use crate::host::{Host, at, level};

/// The nearest cover from a foe.
fn take_cover(host: &mut Host, [here, foe]: [Vec3; 2], height: &str, test: &str) -> Option<Vec3> {
    let from = format!("{{ cover: {{ radius: 20, against: foe, height: {height} }} }}");
    let settings = format!("into: spot, from: {from}, where: '{test}', score: -distance(it)");
    let (agent, foe) =
        (picker(host, here, "", &settings), host.spawn(Spawn::character("foe").at(foe)));
    host.world.set(agent, "foe", foe).unwrap();
    outcome(host, agent, "spot").position()
}

#[test]
fn cover_on_tiles_lies_behind_walls_and_follows_edits() {
    let mut level =
        level(&["...........", ".....#.....", "...........", "...........", "..........."]);
    let (mut sandbags, mut water) = (Material::new("sandbags"), Material::new("water"));
    (sandbags.solid, sandbags.height, water.solid) = (true, Some(1.0), true);
    let [sandbags, water] = [sandbags, water].map(|it| level.define(it).unwrap());
    level.set(5, 3, sandbags).unwrap();
    level.set(2, 2, water).unwrap();
    let mut host = Host::new();
    host.world.set_level(level);
    let [west, east] = [at(0.5, 2.5), at(10.5, 1.9)];
    assert_eq!(take_cover(&mut host, [west, east], "high", "true"), Some(at(4.5, 1.5)));
    assert_eq!(take_cover(&mut host, [west, east], "low", "in_sight(it, foe)"), Some(at(4.5, 3.5)));
    assert_eq!(take_cover(&mut host, [east, west], "low", "true"), Some(at(6.5, 3.5)));
    host.world.set_cell(5, 1, MaterialId::GROUND).unwrap();
    assert_eq!(take_cover(&mut host, [west, east], "high", "true"), None);
    assert_eq!(take_cover(&mut host, [west, east], "any", "true"), Some(at(4.5, 3.5)));
}

#[test]
fn a_prop_is_low_cover_from_every_side() {
    let mut host = Host::new();
    host.spawn(Spawn::object("barrel").at(Vec3::ZERO).radius(0.5).solid(true));
    for turn in 0..20 {
        let way = at((turn as f32).cos(), (turn as f32).sin());
        let spot = take_cover(&mut host, [way * 3.0, way * 9.0], "low", "reachable(it)").unwrap();
        let miss = (way * 9.0 - spot).normalize().cross(spot).length();
        assert!(spot.dot(way) < 0.0 && miss < 0.5 && spot.length() < 1.0, "{spot} for {way}");
    }
    assert_eq!(take_cover(&mut host, [Vec3::X, Vec3::X * 9.0], "high", "true"), None);
}

#[test]
fn in_a_3d_level_a_wall_is_cover_and_a_ledge_is_not() {
    let floor = [at(0.0, 0.0), at(10.0, 0.0), at(10.0, 10.0), at(0.0, 10.0)];
    let wall =
        |x, top| [[x, 0.0, 0.0], [x, 0.0, 10.0], [x, top, 10.0], [x, top, 0.0]].map(Vec3::from);
    let walls = [wall(-0.3, 3.0), wall(10.3, 1.0)].concat();
    let geometry = Geometry::new(&walls, &[[0, 1, 2], [0, 2, 3], [4, 5, 6], [4, 6, 7]]).unwrap();
    let mut host = Host::new();
    host.world.set_navmesh(NavMesh::new(&floor, [[0, 1, 2, 3]]).unwrap(), 0.3).unwrap();
    host.world.set_geometry(Some(Arc::new(geometry)));
    let mut side = |foe, height, test| {
        take_cover(&mut host, [at(5.0, 5.2), foe], height, test).map(|spot| spot.x.round())
    };
    assert_eq!(side(at(-9.0, 5.0), "high", "not in_sight(foe, it)"), Some(0.0));
    assert_eq!(side(at(19.0, 5.0), "low", "in_sight(it, foe)"), Some(10.0));
    assert_eq!(side(at(19.0, 5.0), "high", "true"), None);
    assert_eq!(side(at(5.0, 30.0), "any", "true"), None);
}
