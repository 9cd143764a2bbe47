//! `wits path` on navmeshes.

use std::process::{Command, Output};

use serde_json::{Value, json};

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

fn run(arguments: &str) -> Output {
    let folder = tempfile::tempdir().unwrap();
    FILES.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    let mut wits = Command::new(env!("CARGO_BIN_EXE_wits"));
    wits.arg("path").args(arguments.split(' ')).current_dir(&folder).output().unwrap()
}

fn answer(arguments: &str) -> Value {
    serde_json::from_slice(&run(&format!("{arguments} --json")).stdout).unwrap()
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
        assert!(run(&format!("{level} --queries a.scen --png -")).stdout.starts_with(b"\x89PNG"));
    }
}

#[test]
fn bad_input_names_its_cause() {
    for (level, cause) in [("broken.mesh", "broken.mesh:5"), ("a.mesh --radius 1", "--radius")] {
        let output = run(&format!("{level} --queries a.scen"));
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
}
