//! `wits path` on navmeshes.

use serde_json::{Value, json};

use crate::folder::Folder;

const FILES: [(&str, &str); 5] = [
    ("a.map", "type octile\nheight 3\nwidth 5\nmap\n..@..\n..@..\n.....\n"),
    ("a.mesh", "mesh\n3\n3 1\n0 0\n9 0\n0 9\n1 3 1 2 3 0 0 0\n"),
    (
        "a.obj",
        "v 0 0 0\nv 0 0 5\nv 5 0 5\nv 5 0 0\nf 1 2 3 4\nv 0 4 0\nv 0 4 5\nv 5 4 5\nf 5 6 7\n",
    ),
    ("a.scen", "version 1\n0 a 5 3 0 0 4 0 0\n"),
    ("broken.mesh", "mesh\n2\n3 1\n0 0 0\n1,5 0 0\n"),
];

fn answer(arguments: &str) -> Value {
    Folder::with(&FILES).json(&format!("path {arguments} --json")).remove(0)
}

#[test]
fn queries_are_points_on_a_mesh_file_and_cells_on_tiles() {
    assert_eq!(answer("a.mesh --queries a.scen")["points"], json!([[0.0, 0.0], [4.0, 0.0]]));
    let around = json!([[0.5, 0.5], [2.0, 2.0], [3.0, 2.0], [4.5, 0.5]]);
    assert_eq!(answer("a.map --mesh --queries a.scen")["points"], around);
    assert_eq!(answer("a.map --mesh --radius 0.6 --from 1,1 --to 4,1")["status"], "unreachable");
}

#[test]
fn a_height_picks_the_floor_of_a_model() {
    assert_eq!(answer("a.obj --from 1,3 --to 1,4,3")["status"], "unreachable");
    let upstairs = answer("a.obj --from 1,4,3 --to 2,4,4");
    assert!((upstairs["heights"][0].as_f64().unwrap() - 4.0).abs() < 0.1, "{upstairs}");
}

#[test]
fn each_kind_of_mesh_is_drawn() {
    for level in ["a.mesh", "a.obj", "a.map --mesh"] {
        let ran = Folder::with(&FILES).run(&format!("path {level} --queries a.scen --png -"));
        assert!(ran.bytes.starts_with(b"\x89PNG"));
    }
}

#[test]
fn bad_input_names_its_cause() {
    for (level, cause) in [("broken.mesh", "broken.mesh:5"), ("a.mesh --radius 1", "--radius")] {
        Folder::with(&FILES).refuses(&format!("path {level} --queries a.scen"), &[cause]);
    }
}
