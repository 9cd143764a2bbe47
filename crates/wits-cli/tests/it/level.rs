//! `wits level`.

use std::fs;
use std::process::{Command, Output};

use tempfile::TempDir;

const HEXAGONS: &str =
    "<map orientation='hexagonal' width='2' height='1' tilewidth='8' tileheight='8'>
<group><layer name='Walls&#27;[2J'><data encoding='csv'>0,4</data></layer></group>
<objectgroup name='People'><object/><object/></objectgroup></map>";

fn level(text: &str, arguments: &[&str]) -> Output {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("my level");
    fs::write(&file, text).unwrap();
    Command::new(env!("CARGO_BIN_EXE_wits"))
        .arg("level")
        .arg(file)
        .args(arguments)
        .output()
        .unwrap()
}

#[test]
fn json_counts_a_text_maps_materials() {
    let output = level("##.*\n#P\nlegend:\nP = object player", &["--json"]);
    assert_eq!(
        String::from_utf8_lossy(&output.stdout).trim_end(),
        r#"{"layers":[{"name":"wall","count":3},{"name":"bush","count":1},{"name":"objects","count":1}]}"#
    );
}

#[test]
fn a_hexagonal_map_is_listed_with_a_warning_and_its_names_stay_text() {
    let output = level(HEXAGONS, &[]);
    let listed = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && listed.contains("2 objects  People"), "{listed}");
    assert!(listed.contains("1 cells    Walls") && !listed.contains('\x1b'), "{listed}");
    assert!(String::from_utf8_lossy(&output.stderr).contains("hexagonal"));
}

#[test]
fn a_picture_on_standard_output_stands_alone() {
    let png = level(HEXAGONS, &["--png", "-"]).stdout;
    assert!(png.starts_with(b"\x89PNG") && png.ends_with(b"IEND\xae\x42\x60\x82"));
    assert_eq!(level(HEXAGONS, &["--png", "-", "--json"]).status.code(), Some(2));
}

#[test]
fn a_broken_file_exits_with_status_two() {
    let output = level("##\n#?", &["--json"]);
    assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
    assert!(String::from_utf8_lossy(&output.stderr).contains("`?`"));
}
