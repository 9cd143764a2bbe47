//! Reading OBJ files, and building navmeshes from them.

use wits::navigate::{MeshError, MeshSearch, MeshSettings, NavMesh, Path, PathError, PathQuery};
use wits::{Rng, Vec3};
use wits_levels::parse_obj;

const LOFT: &str = "\
mtllib loft.mtl
o floor
v 0 0 0
v 0 0 10
v 20 0 10
v 20 0 0
vn 0 1 0
f 1//1 2//1 3//1 4//1
o ramp # rises toward x = 8
v 16 0 0
v 8 3 0
v 8 3 3
v 16 0 3
f -4 -3 \\
  -2 -1
o loft
v 8 3 10 1.0
v 0 3 10
v 0 3 0
f 7 6 11 10 9
";

fn build(text: &str, settings: &MeshSettings) -> Result<NavMesh, MeshError> {
    let model = parse_obj("a.obj", text).unwrap();
    NavMesh::from_triangles(&model.vertices, &model.triangles, settings)
}

fn climb(mesh: &NavMesh) -> Result<Path, PathError> {
    let query = PathQuery::new(Vec3::new(2.0, 0.0, 8.0), Vec3::new(2.0, 3.0, 8.0));
    let mut path = Path::default();
    MeshSearch::default().find(mesh, query, &mut path).map(|()| path)
}

#[test]
fn a_ramp_leads_to_the_floor_above_the_start() {
    let mesh = build(LOFT, &MeshSettings::new(0.4)).unwrap();
    assert_eq!(mesh, build(LOFT, &MeshSettings::new(0.4)).unwrap());
    let path = climb(&mesh).unwrap();
    // Out to the foot of the ramp, up it, and back across the loft.
    assert!((28.0..34.0).contains(&path.cost), "{path:?}");
    assert!(path.waypoints.windows(2).all(|leg| mesh.is_clear(leg[0].position, leg[1].position)));
    for [x, y, z] in [[2., 0., 8.], [2., 3., 8.], [12., 1.5, 1.5], [9., 2.625, 1.5], [14., 0., 5.]]
    {
        let height = mesh.height_at(Vec3::new(x, y, z)).unwrap();
        assert!((height - y).abs() < 0.15, "{height} at {x},{y},{z}");
    }
}

#[test]
fn a_ramp_too_steep_or_too_narrow_leads_nowhere() {
    let mut cautious = MeshSettings::new(0.4);
    cautious.slope = 15.0;
    for settings in [cautious, MeshSettings::new(1.6)] {
        assert_eq!(climb(&build(LOFT, &settings).unwrap()), Err(PathError::Unreachable));
    }
}

#[test]
fn rough_ground_among_random_triangles_builds_and_can_be_crossed() {
    for seed in 0..20 {
        let mut rng = Rng::new(seed);
        let mut text = LOFT.to_owned();
        for _ in 0..40 {
            let center = rng.in_disc() * 10.0 + 8.0;
            for _ in 0..3 {
                let corner = center + rng.in_disc() * 4.0;
                text += &format!("v {} {} {}\n", corner.x, rng.between(0.0, 0.9), corner.y);
            }
            text += "f -1 -2 -3\n";
        }
        let mesh = build(&text, &MeshSettings::new(rng.between(0.0, 0.5))).unwrap();
        let (from, to) = (Vec3::new(1.5, 3.0, 2.0), Vec3::new(6.0, 3.0, 8.0));
        assert!(mesh.is_clear(from, to), "seed {seed}");
    }
}

#[test]
fn thin_free_standing_walls_are_walked_around() {
    for seed in 0..12 {
        let mut rng = Rng::new(seed);
        let middle = Vec3::new(rng.between(3.0, 17.0), 0.0, rng.between(3.0, 17.0));
        let way = rng.in_disc().normalize();
        let (half, across) =
            (wits::lift(way * rng.between(0.3, 1.5), 0.0), wits::lift(way.perp(), 0.0));
        let mut text = "v 0 0 0\nv 0 0 20\nv 20 0 20\nv 20 0 0\nf 1 2 3 4\n".to_owned();
        for at in [middle - half, middle + half, middle + half + Vec3::Y, middle - half + Vec3::Y] {
            text += &format!("v {} {} {}\n", at.x, at.y, at.z);
        }
        let mesh = build(&(text + "f 5 6 7 8"), &MeshSettings::new(0.0)).unwrap();
        let (from, to) = (middle - across, middle + across);
        let mut path = Path::default();
        MeshSearch::default().find(&mesh, PathQuery::new(from, to), &mut path).unwrap();
        let shortest = f64::from(2.0 * from.distance(middle + half));
        assert!((shortest..shortest + 0.8).contains(&path.cost), "seed {seed}: {path:?}");
    }
}

#[test]
fn models_with_no_floor_or_no_end_are_refused() {
    let settings = MeshSettings::new(0.0);
    assert_eq!(build("v 0 0 0\nv 9 0 0\nv 0 0 9\nf 1 2 3", &settings), Err(MeshError::NoFloor));
    for vast in ["v 0 0 9\nv 9 9e6 0", "v 0 0 2000\nv 2000 0 0"] {
        let mesh = build(&format!("v 0 0 0\n{vast}\nf 1 2 3"), &settings);
        assert!(matches!(mesh, Err(MeshError::TooLarge { .. })));
    }
}

#[test]
fn a_concave_face_keeps_its_notch_and_its_winding() {
    let text = "v 4 0 0\nv 0 0 0\nv 0 0 4\nv 1 0 4\nv 1 0 1\nv 4 0 1\nf 1 2 3 4 5 6";
    let model = parse_obj("a.obj", text).unwrap();
    let corners = model.triangles.iter().map(|three| three.map(|at| model.vertices[at as usize]));
    let areas: Vec<_> = corners.map(|[a, b, c]| (b - a).cross(c - a).y / 2.0).collect();
    assert!(areas.iter().all(|&area| area > 0.0) && areas.iter().sum::<f32>() == 7.0, "{areas:?}");
}

#[test]
fn errors_give_the_line_and_the_cause() {
    for (old, new, line, cause) in [
        ("v 0 0 10", "v 0 10", 4, "x, y and z"),
        ("v 0 0 10", "v 0 0 1,5", 4, "with a point"),
        ("v 0 0 10", "V 0 0 10", 4, "not an OBJ statement"),
        ("4//1", "5//1", 8, "4 vertices"),
        ("f -4", "f -9", 14, "`-9`"),
        ("f 7 6 11 10 9", "f 7 6", 20, "from 3"),
    ] {
        let error = parse_obj("a.obj", &LOFT.replace(old, new)).unwrap_err();
        assert!(error.line() == Some(line) && error.message().contains(cause), "{new}: {error}");
    }
}

#[test]
fn comments_and_names_may_be_latin_1_but_numbers_may_not() {
    let folder = tempfile::tempdir().unwrap();
    let load = |bytes: &[u8]| {
        std::fs::write(folder.path().join("a.obj"), bytes).unwrap();
        wits_levels::load_obj(folder.path().join("a.obj"))
    };
    let model = load(b"# caf\xe9\no entr\xe9e\nv 0 0 0\nv 0 0 4\nv 4 0 0 # \xe0\nf 1 2 3\n");
    assert_eq!(model.unwrap().triangles, [[0, 1, 2]]);
    assert_eq!(load(b"v 0 0 0\nv 0 0 4\xa0000\n").unwrap_err().line(), Some(2));
}
