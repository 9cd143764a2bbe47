//! Materials from marked shapes and from triangles.

mod costs;

use wits::navigate::{LinkId, MeshError, MeshLink, NavMesh};
use wits::{Level, Material, MaterialId, Rng, Vec2, Vec3, ground};

use super::shapes::{
    SEEDS, define, distance_to_segment, field, on_spiral, outline_in, point_in, room, spiral,
};
use super::{at, find, mesh_of, square};

fn edges(outline: &[Vec2]) -> impl Iterator<Item = [Vec2; 2]> {
    outline.iter().zip(outline.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

fn winds_around(outline: &[Vec2], point: Vec2) -> bool {
    edges(outline).map(|[from, to]| (from - point).angle_to(to - point)).sum::<f32>().abs() > 3.0
}

#[test]
fn the_last_mark_over_a_point_counts_and_the_ground_stays_as_it_was() {
    for seed in 0..SEEDS {
        let rng = &mut Rng::new(seed);
        let (plain, moved) = field(rng);
        let mut mesh = plain.clone();
        let mut marks = Vec::new();
        for _ in 0..1 + rng.below(6) {
            let material = define(&mut mesh, ["ground", "grass", "sand"][rng.below(3)], 1.0);
            let outline = outline_in(moved, rng);
            mesh.mark(&outline, -1.0..=1.0, material).unwrap();
            marks.push((outline, material));
        }
        for point in (0..60).map(|_| point_in(moved, rng)) {
            let mut borders = marks.iter().flat_map(|(outline, _)| edges(outline));
            if room(&plain, point) > 1e-3
                && borders.all(|it| distance_to_segment(it, ground(point)) > 1e-3)
            {
                let last = marks.iter().rfind(|(outline, _)| winds_around(outline, ground(point)));
                let material = last.map_or(MaterialId::GROUND, |mark| mark.1);
                let expected = plain.height_at(point).map(|_| material);
                assert_eq!(mesh.material_at(point), expected, "seed {seed}, {point}");
            }
        }
        let is_old = |[from, to]: [Vec3; 2]| room(&plain, from.midpoint(to)) < 1e-3;
        assert!(mesh.walls().all(is_old), "seed {seed}");
        for (from, to) in (0..5).map(|_| (point_in(moved, rng), point_in(moved, rng))) {
            if room(&plain, from) > 1e-3 && room(&plain, to) > 1e-3 {
                let [before, after] =
                    [&plain, &mesh].map(|it| find(it, from, to).map_or(-1.0, |it| it.cost));
                assert!((before - after).abs() < 2e-3, "seed {seed}: {before}, {after}");
            }
        }
    }
}

/// Outlines that differ by a few steps of an `f32` leave slivers that rounding turns over.
#[test]
fn marks_that_nearly_coincide_leave_no_cracks() {
    for seed in 0..SEEDS {
        let rng = &mut Rng::new(seed);
        let (plain, moved) = field(rng);
        let (mut mesh, outline) = (plain.clone(), outline_in(moved, rng));
        let step = (moved.translation.x + 10.0) * f32::EPSILON * [1.0, 4.0, 30.0][rng.below(3)];
        for material in [MaterialId::BUSH, MaterialId::WALL, MaterialId::GROUND].repeat(3) {
            let shaken = Vec::from_iter(outline.iter().map(|&it| it + rng.in_disc() * step));
            assert_eq!(mesh.mark(&shaken, 0.0..=0.0, material), Ok(()), "seed {seed}");
        }
        let is_old = |[from, to]: [Vec3; 2]| room(&plain, from.midpoint(to)) < 1e-3;
        assert!(mesh.walls().all(is_old), "seed {seed}");
        let narrow = mesh.for_walker(|_| false, 0.3).unwrap();
        for [from, to] in narrow.walls() {
            let room = room(&plain, from.midpoint(to));
            assert!((0.299..0.326).contains(&room), "seed {seed}, {from} to {to}: {room}");
        }
    }
}

#[test]
fn a_mark_covers_only_its_heights_and_keeps_links() {
    let mut stair = spiral(1.0, 4.0, 3);
    let link = MeshLink::new(LinkId(7), on_spiral(1.25, 2.0), on_spiral(0.25, 2.0), 1.0);
    stair.set_links(&[link]).unwrap();
    let all = square(0, 0).map(|corner| ground(corner) * 20.0 - 10.0);
    stair.mark(&all, 3.3..=4.9, MaterialId::BUSH).unwrap();
    for point in (1..300).map(|step| on_spiral(step as f32 / 100.0, 2.5)) {
        if (point.y - 3.3).abs() > 0.03 && (point.y - 4.9).abs() > 0.03 {
            let is_marked = stair.material_at(point) == Some(MaterialId::BUSH);
            assert_eq!(is_marked, (3.3..4.9).contains(&point.y), "{point}");
        }
    }
    assert_eq!(find(&stair, link.from, link.to).unwrap().waypoints[1].link, Some(link.id));
}

#[test]
fn a_bad_mark_is_refused_and_changes_nothing() {
    let plain = mesh_of(&[square(0, 0)]);
    let (mut mesh, outline) = (plain.clone(), square(0, 0).map(ground));
    let foreign = Level::new(1, 1).unwrap().define(Material::new("mud")).unwrap();
    assert!(matches!(mesh.mark(&outline, 0.0..=1.0, foreign), Err(MeshError::Material(_))));
    assert!(mesh.set_materials(|_| foreign).is_err());
    assert!(mesh.mark(&outline, 0.0..=f32::NAN, MaterialId::BUSH).is_err());
    for outline in [&outline[..2], &[Vec2::NAN; 3], &[Vec2::ONE; 1025]] {
        assert!(mesh.mark(outline, 0.0..=1.0, MaterialId::BUSH).is_err());
    }
    assert_eq!(mesh, plain);
    mesh.mark(&outline, f32::NEG_INFINITY..=f32::INFINITY, MaterialId::BUSH).unwrap();
    assert_eq!(mesh.material_at(at(0.5, 0.5)), Some(MaterialId::BUSH));
}

#[test]
fn materials_survive_a_save() {
    let rng = &mut Rng::new(3);
    let (mut mesh, moved) = field(rng);
    let mud = define(&mut mesh, "mud", 3.0);
    (0..4).for_each(|_| mesh.mark(&outline_in(moved, rng), 0.0..=0.0, mud).unwrap());
    assert!(mesh.polygon_materials().any(|it| it == mud));
    let text = serde_json::to_string(&mesh).unwrap();
    assert_eq!(serde_json::from_str::<NavMesh>(&text).unwrap(), mesh);
}

#[cfg(feature = "navmesh-3d")]
#[test]
fn triangles_give_their_materials_to_the_floor_and_leave_no_holes() {
    let materials = ["mud", "sand", "water"].map(Material::new);
    for seed in 0..SEEDS / 15 {
        let rng = &mut Rng::new(seed);
        // A slope of triangles, whose lower part is under a sheet of water.
        let (step, way) = (rng.between(0.2, 1.0), rng.in_disc().normalize());
        let place = |it: Vec3| wits::lift(way.rotate(ground(it) - 6.0) * step, 0.05 * it.x);
        let cells = (0..144).flat_map(|at| square(at % 12, at / 12).map(place));
        let sheet = square(0, 0).map(|corner| place(corner * 12.0).with_y(0.165));
        let vertices = Vec::from_iter(cells.chain(sheet));
        let halves = |at: u32| [[2, 1, 0], [3, 2, 0]].map(|it| it.map(|it| 4 * at + it));
        let triangles = Vec::from_iter((0..145).flat_map(halves));
        let kinds = Vec::from_iter((0..288).map(|_| [0, 1, 9, 9][rng.below(4)]).chain([2, 2]));
        let settings = wits::navigate::MeshSettings::new(0.0);
        let material_of = |triangle: usize| materials.get(kinds[triangle]);
        let mesh =
            NavMesh::from_triangles_with_materials(&vertices, &triangles, &settings, material_of)
                .unwrap();
        let plain = NavMesh::from_triangles(&vertices, &triangles, &settings).unwrap();
        assert!(mesh.walls().flatten().all(|it| room(&plain, it) < 1e-3), "seed {seed}");
        let mut checked = 0;
        for (index, corners) in triangles[..288].iter().enumerate() {
            let center = corners.map(|at| vertices[at as usize]).iter().sum::<Vec3>() / 3.0;
            let kind = if center.y < 0.165 { 2 } else { kinds[index] };
            let name = materials.get(kind).map_or("ground", |it| &it.name);
            if plain.height_at(center).is_some() && (center.y - 0.165).abs() > 0.003 {
                assert_eq!(mesh.material_at(center), mesh.find(name), "seed {seed}, {index}");
                checked += 1;
            }
        }
        assert!(checked > 100, "seed {seed}");
    }
}
