//! `wits path`.

use std::fs;
use std::path::PathBuf;

use serde_json::json;

use crate::folder::Folder;

/// A room with a wall to walk round, and an island.
const MAP: &str = "\
type octile
height 3
width 7
map
..@..@.
..@..@.
.....@.
";

fn folder() -> Folder {
    Folder::with(&[("room.map", MAP)])
}

#[test]
fn each_query_gets_a_line_with_its_status() {
    let folder = folder();
    let rows = ["0 2 4 2", "0 0 6 0", "2 0 0 0", "0 0 2 0", "1 1 1 1"];
    let rows = rows.map(|ends| format!("0 room.map 7 3 {ends} 0\n")).concat();
    folder.write("room.scen", format!("version 1\n{rows}"));
    assert_eq!(
        folder.json("path room.map --queries room.scen --json"),
        [
            json!({ "status": "found", "length": 4.0, "points": [[0.5, 2.5], [4.5, 2.5]] }),
            json!({ "status": "unreachable" }),
            json!({ "status": "start_blocked" }),
            json!({ "status": "goal_blocked" }),
            json!({ "status": "found", "length": 0.0, "points": [[1.5, 1.5], [1.5, 1.5]] }),
        ]
    );
}

#[test]
fn the_radius_decides_who_passes_a_gap() {
    let folder = folder();
    let status = |radius: &str| {
        let arguments = format!("path room.map --from 1,1 --to 4,1 --json --radius {radius}");
        folder.json(&arguments)[0]["status"].clone()
    };
    assert_eq!([status("0.3"), status("1")], ["found", "unreachable"]);
}

#[test]
fn without_json_the_answer_is_a_sentence() {
    let folder = folder();
    let text = |ends: &str| folder.printed(&format!("path room.map {ends}"));
    assert_eq!(
        text("--from 0.5,2.5 --to 4.5,2.5"),
        "0.5,2.5 to 4.5,2.5: length 4.0000, 2 points\n  0.5,2.5\n  4.5,2.5\n"
    );
    assert_eq!(text("--from -1,0 --to 1,1"), "-1,0 to 1,1: the start is not on open ground\n");
}

#[test]
fn a_picture_on_standard_output_stands_alone() {
    let folder = folder();
    let draw = |goal: &str, file: &str| {
        folder.run(&format!("path room.map --from 0,0 --to {goal} --png {file}"))
    };
    assert_eq!(draw("4,0", "room.png").status, 0);
    let picture = fs::read(folder.path("room.png")).unwrap();
    assert!(picture.starts_with(b"\x89PNG"));
    assert!(draw("4,0", "-").bytes == picture);
    assert!(draw("4,2", "-").bytes != picture);
}

#[test]
fn bad_input_exits_with_2_and_names_the_cause() {
    let folder = folder();
    folder.write("short.scen", "version 1\n0 room.map 7 3\n");
    folder.write("empty.scen", "version 1\n");
    for (arguments, cause) in [
        ("room.map --queries empty.scen", "no queries"),
        ("room.map", "--queries"),
        ("room.map --from 1,1", "--to"),
        ("room.map --from 1 --to 1,1", "comma"),
        ("room.map --from nan,1 --to 1,1", "finite"),
        ("room.map --from 1,1 --to 1,1 --radius -1", "0 or more"),
        ("room.map --from 1,1 --to 1,1 --radius 99", "at most 32"),
        ("room.map --from 1,1 --to 1,1 --json --png -", "standard output"),
        ("room.map --from 1,1 --to 1,1 --png no/such.png", "no/such.png"),
        ("room.map --queries short.scen", "short.scen:2"),
        ("missing.map --from 1,1 --to 1,1", "missing.map"),
    ] {
        let output = folder.run(&format!("path {arguments}"));
        let error = output.errors;
        assert_eq!((output.status, output.bytes.len()), (2, 0), "{arguments}");
        assert!(error.contains(cause), "{arguments}: {error}");
    }
}

#[test]
#[ignore = "needs WITS_CORPUS"]
fn every_grid_query_of_the_corpus_has_its_published_length() {
    let folder =
        PathBuf::from(std::env::var_os("WITS_CORPUS").expect("set WITS_CORPUS")).join("movingai");
    let names = fs::read_dir(&folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut checked = 0;
    for name in names.filter(|name| name.ends_with(".map")) {
        let text = fs::read_to_string(folder.join(format!("{name}.scen"))).unwrap();
        let rows: Vec<_> =
            text.lines().skip(1).filter_map(|row| row.split_whitespace().last()).collect();
        let scratch = Folder::with(&[("a.scen", &text)]);
        scratch.write("a.map", fs::read(folder.join(&name)).unwrap());
        let answers = scratch.json("path a.map --queries a.scen --json");
        assert_eq!(answers.len(), rows.len(), "{name}");
        for (answer, published) in answers.iter().zip(rows) {
            let error =
                answer["length"].as_f64().unwrap_or(f64::NAN) - published.parse::<f64>().unwrap();
            assert!(error.abs() <= 0.011, "{name}: {answer} for {published}");
            checked += 1;
        }
    }
    assert!(checked > 0, "no queries in {}", folder.display());
}
