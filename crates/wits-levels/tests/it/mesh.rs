//! Reading `.mesh` files.

use wits::navigate::NavMesh;
use wits::{Rng, Vec3};
use wits_levels::parse_mesh;

/// A square of two triangles.
const TWO: &str = "mesh\n2\n4 2\n0 0 3 0 1 -1\n4 0 2 0 -1\n4 4 3 1 0 -1\n0 4 2 1 -1\n\
    3 0 1 2 1 -1 -1\n3 0 2 3 -1 0 -1\n";
/// The same, beside a triangle that is solid.
const THREE: &str = "mesh\n3\n5 3\n0 0\n4 0\n4 4\n0 4\n8 0\n\
    0 3 2 5 3 -2 0 0\n1 3 1 2 3 3 0 -1\n1 3 1 3 4 0 2 0\n";

fn is_joined(mesh: &NavMesh) -> bool {
    mesh.is_clear(Vec3::new(3.0, 0.0, 1.0), Vec3::new(1.0, 0.0, 3.0))
}

#[test]
fn both_versions_give_the_same_mesh_however_they_are_spaced() {
    let clean = parse_mesh("a.mesh", TWO).unwrap();
    assert!(is_joined(&clean));
    let spaced = [TWO.replace('\n', " \t// note\n\n"), TWO.replace('\n', " "), THREE.into()];
    for text in spaced {
        assert_eq!(parse_mesh("a.mesh", &text).unwrap(), clean, "{text}");
    }
}

#[test]
fn a_wall_between_open_polygons_stays_a_wall() {
    let fenced = [TWO.replace("2 1 -1 -1", "2 -1 -1 -1"), THREE.replace("0 2 0\n", "0 -2 0\n")];
    for text in fenced {
        assert!(!is_joined(&parse_mesh("a.mesh", &text).unwrap()));
    }
}

#[test]
fn errors_give_the_line_and_the_cause() {
    for (old, new, line, cause) in [
        ("mesh", "map", 1, "starts with"),
        ("\n2\n", "\n4\n", 2, "the version"),
        ("4 2\n", "4 99999999999\n", 3, "number of polygons"),
        ("4 0 2", "4,5 0 2", 5, "with a point"),
        ("4 0 2", "nan 0 2", 5, "coordinate"),
        ("3 0 1 2 1", "3 0 1 4 1", 8, "from 0 to 3, not `4`"),
        ("2 1 -1 -1", "2 -1 1 -1", 8, "line 9 is listed as a neighbor"),
        ("3 0 2 3 -1 0 -1\n", "", 8, "ends before"),
        ("3 -1 0 -1\n", "3 -1 0 -1\n7", 10, "left over"),
        ("0 4 2 1", "3 1 2 1", 9, "overlaps the one on line 8"),
    ] {
        let error = parse_mesh("a.mesh", &TWO.replace(old, new)).unwrap_err();
        assert!(error.line() == Some(line) && error.message().contains(cause), "{new}: {error}");
    }
}

#[test]
fn a_damaged_file_is_refused_by_line_or_holds_its_own_corners() {
    let mut rng = Rng::new(1);
    for round in 0..5000 {
        let mut words: Vec<_> = [TWO, THREE][round % 2].split_whitespace().collect();
        for _ in 0..=rng.below(3) {
            let at = rng.below(words.len());
            words[at] = ["-1", "0", "1", "2", "3", "4", "1e-40", "9999999", ""][rng.below(9)];
        }
        match parse_mesh("a.mesh", &words.join("\n")) {
            Ok(mesh) => assert!(mesh.polygons().flatten().all(|at| mesh.is_clear(at, at))),
            Err(error) => assert!(error.line().is_some(), "{error}"),
        }
    }
}
