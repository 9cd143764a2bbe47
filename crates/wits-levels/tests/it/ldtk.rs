//! LDtk projects.

use wits::glam::vec2;
use wits_levels::{Options, Property};

use crate::in_memory::{CAMP, read, read_files, rows};

fn named(name: &str) -> Options {
    let mut options = Options::default();
    options.name = Some(name.into());
    options
}

#[test]
fn values_groups_and_tags_give_materials_and_auto_layers_do_not() {
    assert_eq!(rows(&read(CAMP).unwrap()), ["##..", ".*..", "..~~"]);
}

#[test]
fn options_give_a_material_to_a_value_or_an_entity() {
    let mut options = Options::default();
    options.values.push((3, "mud".into()));
    options.classes.push(("Chest".into(), "wall".into()));
    assert_eq!(rows(&read_files(&[("camp", CAMP)], &options).unwrap()), ["##..", ".*#.", ",.~~"]);
}

#[test]
fn entities_are_centered_and_keep_their_fields() {
    let map = read(CAMP).unwrap();
    let bo = map.object("bo").unwrap();
    assert_eq!((&*bo.class, bo.position, bo.size), ("Guard", vec2(1.5, 2.5), vec2(1.0, 1.0)));
    assert_eq!(bo.property("vision"), Some(&Property::Number(0.4)));
    assert_eq!(bo.property("loot"), None);
    assert_eq!(bo.property("guards"), Some(&Property::Object(1)));
    let stops = [vec2(1.0, 1.0), vec2(3.0, 1.0)].map(Property::Point);
    assert_eq!(bo.property("patrol"), Some(&Property::List(stops.into())));
}

#[test]
fn a_level_is_chosen_by_name_and_may_be_in_its_own_file() {
    let cellar = r#"{"pxWid": 16, "pxHei": 8, "layerInstances": [{"__type": "IntGrid",
        "layerDefUid": 1, "__gridSize": 8, "__cWid": 2, "__cHei": 1,
        "intGrid": [{"coordId": 1, "v": 0}]}]}"#;
    let files = [("maps/camp.ldtk", CAMP), ("maps/camp/Cellar.ldtkl", cellar)];
    assert_eq!(rows(&read_files(&files, &named("cellar")).unwrap()), [".#"]);
    let error = read_files(&files, &named("Attic")).unwrap_err();
    assert!(error.message().ends_with("no level `Attic`; it has: Gate, Cellar"), "{error}");
}

#[test]
fn a_name_shared_by_two_worlds_needs_its_world() {
    let world = |name, width| {
        format!(
            r#"{{"identifier": "{name}", "levels": [{{"identifier": "A", "pxWid": {width}, "pxHei": 16}}]}}"#
        )
    };
    let project = format!(r#"{{"worlds": [{}, {}]}}"#, world("Day", 16), world("Night", 32));
    let files = [("two.ldtk", &*project)];
    assert_eq!(rows(&read_files(&files, &named("Night/A")).unwrap()), [".."]);
    assert!(
        read_files(&files, &named("A")).unwrap_err().message().contains("`Day/A` or `Night/A`")
    );
}

#[test]
fn every_tile_stacked_in_a_cell_counts_bottom_first() {
    let project = r#"{"defs": {"tilesets": [{"uid": 1, "enumTags": [
        {"enumValueId": "Wall", "tileIds": [0]}, {"enumValueId": "Water", "tileIds": [1]},
        {"enumValueId": "Bridge", "tileIds": [2]}]}]},
        "levels": [{"pxWid": 24, "pxHei": 8, "layerInstances": [{"__type": "Tiles",
        "__tilesetDefUid": 1, "__gridSize": 8, "__cWid": 3, "__cHei": 1, "gridTiles": [
        {"px": [0, 0], "t": 0}, {"px": [0, 0], "t": 9},
        {"px": [8, 0], "t": 9}, {"px": [8, 0], "t": 1}, {"px": [8, 0], "t": 9},
        {"px": [16, 0], "t": 1}, {"px": [16, 0], "t": 2}]}]}]}"#;
    assert_eq!(rows(&read(project).unwrap()), ["#~b"]);
}
