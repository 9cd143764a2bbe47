//! Ladders and one-way platforms in each format.

use wits_levels::Options;

use crate::in_memory::{CAMP, read, read_files, rows};

/// A row of four cells for each layer. Tiles 2 and 3 are a ladder and one-way, and 1 is plain.
fn tiled(layers: &[(&str, &str)]) -> String {
    let layer = |(name, cells): &(&str, &str)| {
        format!(
            r#"<layer name="{name}" width="4" height="1"><data encoding="csv">{cells}</data></layer>"#
        )
    };
    format!(
        r#"<map orientation="orthogonal" width="4" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="3" columns="3">
        <tile id="1" type="Ladder"/>
        <tile id="2"><properties><property name="one_way" type="bool" value="true"/></properties></tile>
        </tileset>{}</map>"#,
        layers.iter().map(layer).collect::<String>()
    )
}

fn row(layers: &[(&str, &str)]) -> String {
    rows(&read(tiled(layers)).unwrap()).concat()
}

#[test]
fn text_maps_have_ladders_and_platforms_unless_the_legend_takes_their_characters() {
    let map = read("H-.").unwrap();
    assert_eq!(rows(&map), ["lp."]);
    assert!(!map.level.is_solid(0, 0) && !map.level.is_solid(1, 0));
    let map = read("H-.\nlegend:\nH = object hero\n- = material wall").unwrap();
    assert_eq!((rows(&map).concat(), map.level.find("ladder")), (".#.".into(), None));
}

#[test]
fn classes_properties_values_and_layers_name_them() {
    assert_eq!(row(&[("Ground", "1,2,3,0")]), ".lp.");
    assert_eq!(row(&[("Ladders", "1,1,0,0"), ("OneWayPlatforms", "0,1,1,0")]), "llp.");
    for name in ["Platforms", "Behind ladders", "No ladder", "Ladder shadows"] {
        assert_eq!(row(&[(name, "1,1,1,1")]), "....");
    }
    for (name, expected) in [("Ladder", "ll.."), ("Platform", "pp..")] {
        assert_eq!(rows(&read(CAMP.replace("stone_wall", name)).unwrap())[0], expected);
    }
}

#[test]
fn they_take_the_place_of_other_materials_only_by_an_option() {
    assert_eq!(row(&[("Mud", "1,0,0,0"), ("Bushes", "0,1,0,0"), ("Ladders", "1,1,1,0")]), ",*l.");
    let walls = tiled(&[("Walls", "1,2,3,0")]);
    assert_eq!(rows(&read(&walls).unwrap()), ["###."]);
    let mut options = Options::default();
    options.classes.push(("Ladder".into(), "ladder".into()));
    assert_eq!(rows(&read_files(&[("map", &walls)], &options).unwrap()), ["#l#."]);
}
