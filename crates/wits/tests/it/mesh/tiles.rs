//! Navmeshes of levels that span several tiles, and edits to them.

use wits::navigate::{
    LinkId, MeshError, MeshLink, MeshSearch, NavMesh, Path, PathError, PathQuery,
};
use wits::{Level, Material, MaterialId, Rng, Vec2, Vec3, ground};

use super::oracle::cells;
use super::{at, find, square};

const RADII: [f32; 7] = [0.0, 0.25, 0.4, 0.5, 1.0, 1.3, 2.0];

/// Paints a box of cells, often at a seam between tiles, and gives those cells.
fn paint(level: &mut Level, materials: &[MaterialId], rng: &mut Rng) -> Vec<(i32, i32)> {
    let [x, z] = [level.width(), level.depth()].map(|side| {
        let seam = 16 * rng.below(side as usize / 16 + 1) as i32;
        if rng.chance(0.5) {
            seam + rng.below(6) as i32 - 3
        } else {
            rng.below(side as usize) as i32
        }
    });
    let [width, depth] = [[1, 1], [2, 3], [1, 40], [40, 1], [7, 5]][rng.below(5)];
    let material = materials[rng.below(materials.len())];
    let box_cells = (z..z + depth).flat_map(|z| (x..x + width).map(move |x| (x, z)));
    box_cells.filter(|&(x, z)| level.set(x, z, material).is_ok()).collect()
}

/// A level, and materials to paint it with. Those that are open cost `cost`, but for the ground.
fn painted_level(cost: f32, rng: &mut Rng) -> (Level, Vec<MaterialId>) {
    let mut level = Level::new(30 + rng.below(75) as u32, 30 + rng.below(45) as u32).unwrap();
    let mut mud = Material::new("mud");
    mud.cost = cost;
    let mud = level.define(mud).unwrap();
    let materials =
        vec![MaterialId::WALL, MaterialId::WALL, MaterialId::GROUND, MaterialId::BUSH, mud];
    (0..rng.below(120)).for_each(|_| drop(paint(&mut level, &materials, rng)));
    (level, materials)
}

/// A point that is often on a seam.
fn random_point(level: &Level, rng: &mut Rng) -> Vec3 {
    let [x, z] = [level.width(), level.depth()].map(|side| {
        let anywhere = rng.between(0.0, side as f32);
        [anywhere, anywhere.round(), (anywhere / 16.0).round() * 16.0][rng.below(3)]
    });
    at(x, z)
}

/// The outcome, the path and the work.
fn answer(mesh: &NavMesh, from: Vec3, to: Vec3) -> (Result<(), PathError>, Path, u64) {
    let (mut search, mut path) = (MeshSearch::default(), Path::default());
    (search.find(mesh, PathQuery::new(from, to), &mut path), path, search.work())
}

#[test]
fn tiles_and_areas_give_the_paths_of_a_mesh_in_one_piece() {
    let mut counts = [0; 2];
    for seed in 0..70 {
        let rng = &mut Rng::new(seed);
        let (level, _) = painted_level(1.0, rng);
        let radius = RADII[seed as usize % RADII.len()];
        let mesh = NavMesh::from_level(&level, radius).unwrap();
        let size = Vec2::new(level.width() as f32, level.depth() as f32);
        let area = square(0, 0).map(|corner| ground(corner) * size).to_vec();
        let walls = cells(&level).into_iter().filter(|&(x, z)| level.is_solid(x, z));
        let holes: Vec<_> = walls.map(|(x, z)| square(x, z).map(ground).to_vec()).collect();
        let whole = NavMesh::from_outlines(&[area], &holes, radius).unwrap();

        let length =
            |mesh: &NavMesh| mesh.walls().map(|[a, b]| f64::from(a.distance(b))).sum::<f64>();
        assert!((length(&mesh) - length(&whole)).abs() < 0.05, "seed {seed}: a seam is a wall");
        for _ in 0..40 {
            let (from, to) = (random_point(&level, rng), random_point(&level, rng));
            match (answer(&mesh, from, to), find(&whole, from, to)) {
                ((Ok(()), path, _), Ok(best)) => {
                    assert!((path.cost - best.cost).abs() < 1e-3, "seed {seed}: {from} to {to}");
                    counts[0] += 1;
                }
                ((outcome, _, work), best) => {
                    assert_eq!((outcome, work), (best.map(drop), 0), "seed {seed}");
                    counts[1] += usize::from(outcome == Err(PathError::Unreachable));
                }
            }
            assert_eq!(mesh.is_clear(from, to), whole.is_clear(from, to), "seed {seed}");
        }
    }
    assert!(counts[0] > 500 && counts[1] > 50, "{counts:?}");
}

#[test]
fn every_point_of_the_mesh_has_the_material_of_its_cell() {
    for seed in 0..20 {
        let (level, _) = painted_level(3.0, &mut Rng::new(seed));
        let mesh = NavMesh::from_level(&level, 0.1).unwrap();
        assert_eq!(mesh.materials(), level.materials());
        for (x, z) in cells(&level) {
            let material = Some(level.get(x, z)).filter(|_| !level.is_solid(x, z));
            for (across, along) in [(0.15, 0.15), (0.85, 0.15), (0.15, 0.85), (0.85, 0.85)] {
                assert_eq!(mesh.material_at(at(x as f32 + across, z as f32 + along)), material);
            }
        }
    }
}

#[test]
fn an_edited_mesh_answers_as_a_fresh_one_in_bits_and_work() {
    for seed in 0..42 {
        let rng = &mut Rng::new(seed);
        let (mut level, materials) = painted_level([1.0, 3.0][seed as usize % 2], rng);
        let radius = RADII[seed as usize % RADII.len()];
        let mut mesh = NavMesh::from_level(&level, radius).unwrap();
        let mut links = Vec::new();
        for round in 0..6 {
            let is_placed = |mesh: &NavMesh, link: &MeshLink| {
                mesh.height_at(link.from).and(mesh.height_at(link.to)).is_some()
            };
            for id in (round * 3..).take(seed as usize % 3) {
                let (from, to) = (random_point(&level, rng), random_point(&level, rng));
                let link = MeshLink::new(LinkId(id), from, to, rng.between(0.0, 60.0));
                links.insert(rng.below(links.len() + 1), link);
            }
            links.retain(|link| is_placed(&mesh, link));
            mesh.set_links(&links).unwrap();
            for _ in 0..4 {
                let changed = paint(&mut level, &materials, rng);
                mesh.update(&level, changed).unwrap();
                links.retain(|link| is_placed(&mesh, link));
            }

            let mut fresh = NavMesh::from_level(&level, radius).unwrap();
            fresh.set_links(&links).unwrap();
            assert!(mesh.polygons().flatten().eq(fresh.polygons().flatten()), "seed {seed}");
            assert!(mesh.polygon_materials().eq(fresh.polygon_materials()), "seed {seed}");
            assert!(
                mesh.walls().eq(fresh.walls()) && mesh.links().eq(fresh.links()),
                "seed {seed}"
            );
            if round == 5 {
                let wide = |mesh: &NavMesh| mesh.for_walker(|it| it == MaterialId::BUSH, 0.3);
                assert!(wide(&mesh).unwrap() == wide(&fresh).unwrap(), "seed {seed}");
            }
            for _ in 0..15 {
                let (from, to) = (random_point(&level, rng), random_point(&level, rng));
                assert_eq!(answer(&mesh, from, to), answer(&fresh, from, to), "seed {seed}");
                assert_eq!(mesh.nearest_point(from, 5.0), fresh.nearest_point(from, 5.0));
                assert_eq!(mesh.material_at(from), fresh.material_at(from));
            }
        }
    }
}

#[test]
fn a_far_door_or_link_decides_without_a_search_whether_there_is_a_way() {
    let mut level = Level::new(200, 150).unwrap();
    (1..150).for_each(|z| level.set(70, z, MaterialId::WALL).unwrap());
    let mut mesh = NavMesh::from_level(&level, 0.4).unwrap();
    let (from, to) = (at(1.5, 148.5), at(198.5, 148.5));
    let mut search = MeshSearch::default();
    search.start(&mesh, PathQuery::new(from, to));
    assert_eq!(search.advance(&mesh, &mut 3), None);

    level.set(70, 0, MaterialId::WALL).unwrap();
    mesh.update(&level, [(70, 0), (-1, i32::MAX)]).unwrap();
    assert_eq!(search.advance(&mesh, &mut 0), Some(Err(PathError::Unreachable)));

    mesh.set_links(&[MeshLink::new(LinkId(1), at(5.5, 5.5), at(150.5, 90.5), 1.0)]).unwrap();
    assert!(find(&mesh, from, to).is_ok());
    level.set(150, 90, MaterialId::WALL).unwrap();
    mesh.update(&level, [(150, 90)]).unwrap();
    assert_eq!((mesh.links().len(), answer(&mesh, from, to).2), (0, 0));
}

#[test]
fn an_update_notices_a_new_size_and_redefined_materials() {
    let mut mesh = NavMesh::from_level(&Level::new(5, 5).unwrap(), 0.4).unwrap();
    let (mut level, bush) = (Level::new(50, 5).unwrap(), at(40.5, 2.5));
    level.set(40, 2, MaterialId::BUSH).unwrap();
    for (solid, cost) in [(false, 1.0), (false, 2.0), (true, 2.0)] {
        let mut material = Material::new("bush");
        (material.solid, material.cost) = (solid, cost);
        level.define(material).unwrap();
        mesh.update(&level, []).unwrap();
        assert_eq!(mesh.materials(), level.materials());
        assert_eq!(mesh.material_at(bush), (!solid).then_some(MaterialId::BUSH));
    }
    assert_eq!(super::mesh_of(&[square(0, 0)]).update(&level, []), Err(MeshError::NotFromLevel));
}

#[test]
fn an_update_that_fails_leaves_the_mesh_as_it_was() {
    let mut level = Level::new(200, 200).unwrap();
    let mut mesh = NavMesh::from_level(&level, 60.0).unwrap();
    let before = mesh.clone();
    let posts = Vec::from_iter(cells(&level).into_iter().filter(|(x, z)| x % 2 + z % 2 == 2));
    posts.iter().for_each(|&(x, z)| level.set(x, z, MaterialId::WALL).unwrap());
    assert_eq!(mesh.update(&level, posts), Err(MeshError::RadiusTooLarge));
    assert_eq!(mesh, before);
}
