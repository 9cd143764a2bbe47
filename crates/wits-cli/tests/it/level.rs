//! `wits level`.

use crate::folder::{Folder, Ran};

const HEXAGONS: &str =
    "<map orientation='hexagonal' width='2' height='1' tilewidth='8' tileheight='8'>
<group><layer name='Walls&#27;[2J'><data encoding='csv'>0,4</data></layer></group>
<objectgroup name='People'><object/><object/></objectgroup></map>";

fn level(text: &str, arguments: &[&str]) -> Ran {
    Folder::with(&[("my level", text)]).run_with("level", &[&["my level"], arguments].concat())
}

#[test]
fn json_counts_a_text_maps_materials() {
    let output = level("##.*\n#P\nlegend:\nP = object player", &["--json"]);
    assert_eq!(
        output.out.trim_end(),
        r#"{"layers":[{"name":"wall","count":3},{"name":"bush","count":1},{"name":"objects","count":1}]}"#
    );
}

#[test]
fn a_hexagonal_map_is_listed_with_a_warning_and_its_names_stay_text() {
    let output = level(HEXAGONS, &[]);
    let listed = output.out;
    assert!(output.status == 0 && listed.contains("2 objects  People"), "{listed}");
    assert!(listed.contains("1 cells    Walls") && !listed.contains('\x1b'), "{listed}");
    assert!(output.errors.contains("hexagonal"));
}

#[test]
fn a_picture_on_standard_output_stands_alone() {
    let png = level(HEXAGONS, &["--png", "-"]).bytes;
    assert!(png.starts_with(b"\x89PNG") && png.ends_with(b"IEND\xae\x42\x60\x82"));
    assert_eq!(level(HEXAGONS, &["--png", "-", "--json"]).status, 2);
}

#[test]
fn a_broken_file_exits_with_status_two() {
    let output = level("##\n#?", &["--json"]);
    assert_eq!((output.status, output.bytes.len()), (2, 0));
    assert!(output.errors.contains("`?`"));
}
