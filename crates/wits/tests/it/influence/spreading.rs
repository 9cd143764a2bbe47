//! Stamps against a plain Dijkstra search on tiles, and against shortest paths on a navmesh.

use std::collections::BTreeMap;

use wits::navigate::{MeshSearch, NavMesh, Path, PathQuery};
use wits::{Combine, Layer, Level, MaterialId, Rng, Spawn, Stamp, Vec3};

use crate::host::{Host, at, level};

fn center((x, z): (i32, i32)) -> Vec3 {
    at(x as f32 + 0.5, z as f32 + 0.5)
}

fn random_level(rng: &mut Rng) -> Level {
    let mut level = Level::new(22, 18).unwrap();
    for _ in 0..90 {
        level.set(rng.below(22) as i32, rng.below(18) as i32, MaterialId::WALL).unwrap();
    }
    level
}

fn open_cells(level: &Level) -> Vec<(i32, i32)> {
    let row = |z| (0..level.width() as i32).map(move |x| (x, z));
    (0..level.depth() as i32).flat_map(row).filter(|(x, z)| !level.is_solid(*x, *z)).collect()
}

/// The game's own mesh, with a square for each open cell.
pub fn mesh_of(level: &Level) -> NavMesh {
    let corners = |(x, z)| {
        [(0, 0), (1, 0), (1, 1), (0, 1)].map(|it| at((x + it.0) as f32, (z + it.1) as f32))
    };
    let vertices = Vec::from_iter(open_cells(level).into_iter().flat_map(corners));
    let squares = (0..vertices.len() as u32).step_by(4).map(|at| [at, at + 1, at + 2, at + 3]);
    NavMesh::new(&vertices, squares).unwrap()
}

fn dijkstra(level: &Level, start: (i32, i32)) -> BTreeMap<(i32, i32), f64> {
    let (mut done, mut open) = (BTreeMap::new(), BTreeMap::from([(start, 0f64)]));
    while let Some((&(x, z), &length)) = open.iter().min_by(|a, b| a.1.total_cmp(b.1)) {
        open.remove(&(x, z));
        done.insert((x, z), length);
        for next in (0..9).map(|at| (x + at % 3 - 1, z + at / 3 - 1)) {
            let is_open =
                [next, (x, next.1), (next.0, z)].iter().all(|it| !level.is_solid(it.0, it.1));
            if is_open && !done.contains_key(&next) {
                let known = open.entry(next).or_insert(f64::MAX);
                *known = known.min(length + f64::from(next.0 - x).hypot((next.1 - z).into()));
            }
        }
    }
    done
}

/// Adds what a stamp should give each cell.
fn expect(
    sums: &mut BTreeMap<(i32, i32), f64>,
    level: &Level,
    cell: (i32, i32),
    [strength, radius]: [f32; 2],
) {
    for (cell, length) in dijkstra(level, cell) {
        *sums.entry(cell).or_default() +=
            f64::from(strength) * (1.0 - length / f64::from(radius)).max(0.0);
    }
}

#[test]
fn fading_and_steady_stamps_add_up_as_dijkstra_says_while_doors_open_and_shut() {
    for seed in 0..5 {
        let (mut rng, mut host) = (Rng::new(seed), Host::new());
        let mut level = random_level(&mut rng);
        host.world.set_level(level.clone());
        host.world.define_layer("danger", Layer::new(Combine::Add, Some(0.5))).unwrap();
        let (mut fading, mut steady) = (BTreeMap::new(), Vec::new());
        for _ in 0..6 {
            let cells = open_cells(&level);
            let mut draw = || {
                (
                    cells[rng.below(cells.len())],
                    [rng.below(9) as f32 - 3.5, 1.5 + rng.below(12) as f32],
                )
            };
            let [(cell, once), (home, held), (elsewhere, _)] = [(); 3].map(|()| draw());
            host.world.stamp(center(cell), Stamp::new("danger", once[0], once[1])).unwrap();
            expect(&mut fading, &level, cell, once);
            let id = host.spawn(Spawn::object("fire").at(center(home)));
            host.world.set_stamps(id, &[Stamp::new("danger", held[0], held[1])]).unwrap();
            steady.push((id, home, held));
            if steady.len() > 2 {
                host.world.despawn(steady.remove(0).0).unwrap();
                host.world.teleport(steady[0].0, center(elsewhere)).unwrap();
                steady[0].1 = elsewhere;
            }
            for _ in 0..12 {
                let (x, z) = (rng.below(22) as i32, rng.below(18) as i32);
                let material =
                    if level.is_solid(x, z) { MaterialId::GROUND } else { MaterialId::WALL };
                if steady.iter().all(|it| it.1 != (x, z)) {
                    level.set(x, z, material).unwrap();
                    host.world.set_cell(x, z, material).unwrap();
                }
            }
            host.run(30);
            fading.values_mut().for_each(|value| *value /= 2.0);
            let mut sums = fading.clone();
            steady.iter().for_each(|(_, cell, stamp)| expect(&mut sums, &level, *cell, *stamp));
            for cell in open_cells(&level) {
                let (found, wanted) = (
                    host.world.influence("danger", center(cell)),
                    sums.get(&cell).map_or(0.0, |it| *it),
                );
                assert!(
                    (f64::from(found) - wanted).abs() < 5e-3,
                    "seed {seed}, {cell:?}: {found} is not {wanted}"
                );
            }
        }
    }
}

#[test]
fn on_a_navmesh_a_stamp_spreads_as_far_as_the_shortest_path() {
    let mut worst = 0f32;
    for seed in 0..6 {
        let (mut rng, mut host) = (Rng::new(seed), Host::new());
        let level = random_level(&mut rng);
        let (cells, mesh) = (open_cells(&level), mesh_of(&level));
        host.world.set_navmesh(mesh.clone(), 0.0).unwrap();
        let (start, mut search) = (center(cells[rng.below(cells.len())]), MeshSearch::default());
        host.world.stamp(start, Stamp::new("way", 30.0, 30.0)).unwrap();
        for point in cells.into_iter().map(center) {
            let found = 30.0 - host.world.influence("way", point);
            let shortest = shortest(&mut search, &mesh, start, point).min(30.0);
            assert!(found >= shortest - 1e-3, "seed {seed}, {point}: {found} is under {shortest}");
            worst = worst.max(found / shortest.max(1e-3));
        }
    }
    println!("the longest way is {worst} of the shortest");
    assert!(worst < 1.05, "{worst}");
}

fn shortest(search: &mut MeshSearch, mesh: &NavMesh, from: Vec3, to: Vec3) -> f32 {
    let mut path = Path::default();
    search.find(mesh, PathQuery::new(from, to), &mut path).map_or(f32::MAX, |()| path.cost as f32)
}

/// A hall, a ramp up from its end, and a gallery back over it. A fence of no width splits the hall
/// but for its last 2 units.
fn house() -> NavMesh {
    let quad = |[x0, x1]: [f32; 2], [z0, z1]: [f32; 2], [y0, y1]: [f32; 2]| {
        [[x0, y0, z0], [x1, y0, z0], [x1, y1, z1], [x0, y1, z1]]
    };
    let quads = [
        quad([0., 10.], [0., 2.3], [0., 0.]),
        quad([0., 10.], [2.3, 4.], [0., 0.]),
        quad([10., 12.], [0., 2.3], [0., 0.]),
        quad([10., 12.], [2.3, 4.], [0., 0.]),
        quad([10., 12.], [4., 10.], [0., 3.]),
        quad([10., 12.], [10., 12.], [3., 3.]),
        quad([0., 10.], [10., 12.], [3., 3.]),
        quad([0., 10.], [0., 10.], [3., 3.]),
    ];
    let vertices = Vec::from_iter(quads.as_flattened().iter().map(|it| Vec3::from(*it)));
    let polygons = (0..32).step_by(4).map(|at| [at, at + 1, at + 2, at + 3]);
    NavMesh::with_walls(&vertices, polygons, &[[2, 3]]).unwrap()
}

#[test]
fn nothing_leaks_through_a_floor_or_a_fence_and_a_new_mesh_keeps_the_values() {
    let mut host = Host::new();
    host.world.set_navmesh(house(), 0.3).unwrap();
    host.world.stamp(at(2.5, 1.5), Stamp::new("near", 1.0, 8.0)).unwrap();
    host.world.stamp(at(2.5, 1.5), Stamp::new("far", 1.0, 40.0)).unwrap();
    host.world.stamp(at(2.5, 1.5), Stamp::new("seen", 1.0, 8.0).in_sight(360.0)).unwrap();
    let above = Vec3::new(2.5, 3.0, 1.5);
    for _ in 0..2 {
        let read = |layer, point| host.world.influence(layer, point);
        assert!(read("near", at(2.5, 2.25)) > 0.8 && read("near", Vec3::new(2.5, 0.9, 1.5)) == 1.0);
        assert_eq!(
            [read("near", at(2.5, 2.35)), read("near", above), read("seen", above)],
            [0.0; 3]
        );
        // Along the hall, up the ramp, and back across the gallery.
        let way = 7.54 + 7.7 + 11.34;
        assert!((read("far", above) - (1.0 - way / 40.0)).abs() < 0.02, "{}", read("far", above));
        assert_eq!(read("seen", at(6.5, 1.5)), 0.5);
        host.world.set_navmesh(house(), 0.3).unwrap();
    }
}

#[test]
fn open_ground_has_round_stamps_and_cells_of_any_width() {
    let mut host = Host::new();
    host.world.define_layer("wide", Layer::new(Combine::Max, None).with_cell(32.0)).unwrap();
    host.world.stamp(at(-16.0, -16.0), Stamp::new("wide", -4.0, 320.0).falloff(0.5)).unwrap();
    host.world.stamp(at(-16.0, -16.0), Stamp::new("wide", 1.0, 640.0).falloff(0.0)).unwrap();
    host.run(200);
    let read = |x: f32, z: f32| host.world.influence("wide", at(32.0 * x - 16.0, 32.0 * z - 16.0));
    assert_eq!(
        [read(0., 0.), read(-3., 4.), read(6., -8.), read(11., 0.), read(15., 15.)],
        [-4., -3., -2., 1., 0.]
    );
}

#[test]
fn a_hit_on_a_wall_spreads_on_its_own_side() {
    let mut host = Host::new();
    host.world.set_level(level(&["..#..", "..#..", "..#.."]));
    host.world.stamp(at(2.05, 1.5), Stamp::new("danger", 1.0, 4.0)).unwrap();
    assert_eq!([1.5, 3.5].map(|x| host.world.influence("danger", at(x, 1.5))), [1.0, 0.0]);
}

#[test]
fn bad_numbers_are_refused_and_huge_ones_are_bounded() {
    let mut host = Host::new();
    let (world, good) = (&mut host.world, Stamp::new("a", 1.0, 1.0));
    for stamp in [
        Stamp::new("a", f32::NAN, 1.0),
        Stamp::new("a", 1.0, -1.0),
        good.falloff(2.0),
        Stamp::new("", 1.0, 1.0),
    ] {
        assert!(world.stamp(Vec3::ZERO, stamp).is_err());
    }
    assert!(world.define_layer("a", Layer::default().with_cell(0.0)).is_err());
    world.stamp(Vec3::splat(-1e18), Stamp::new("a", f32::MAX, f32::MAX)).unwrap();
    world.stamp(Vec3::ZERO, Stamp::new("a", 1.0, 1e30).falloff(0.0)).unwrap();
    assert_eq!([64.5, 65.5, f32::NAN].map(|x| world.influence("a", at(x, 0.5)))[..2], [1.0, 0.0]);
    let stamped =
        (1..300).map(|number| world.stamp(Vec3::ZERO, Stamp::new(&format!("a{number}"), 1.0, 0.0)));
    assert_eq!(stamped.filter(Result::is_ok).count(), 255);
    let save = world.save(&[]).unwrap();
    world.load(&save).unwrap();
}
