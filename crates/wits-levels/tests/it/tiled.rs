//! Tiled maps.

use std::io::Write;

use base64::Engine;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use wits::Vec2;
use wits::glam::vec2;
use wits_levels::{Options, Property};

use crate::in_memory::{KEEP_JSON, KEEP_TMX, assert_refused, read, read_files, rows};

/// A map of 4 x 3 cells of 10 pixels, unless `attributes` say otherwise. `inside` is on line 2.
fn tmx(attributes: &str, inside: &str) -> String {
    format!(
        "<map {attributes} width='4' height='3' tilewidth='10' tileheight='10'>\n{inside}\n</map>"
    )
}

fn packed(compression: &str, bytes: &[u8]) -> String {
    let mut packed = Vec::new();
    match compression {
        "zlib" => ZlibEncoder::new(&mut packed, Compression::fast()).write_all(bytes).unwrap(),
        "gzip" => GzEncoder::new(&mut packed, Compression::fast()).write_all(bytes).unwrap(),
        "zstd" => packed = compress_to_vec(bytes, CompressionLevel::Fastest),
        _ => packed = bytes.into(),
    }
    let text = base64::engine::general_purpose::STANDARD.encode(packed);
    format!("<data encoding='base64' compression='{compression}'> {text} </data>")
}

fn walls(data: &str) -> String {
    tmx("", &format!("<layer name='Collision'>{data}</layer>"))
}

fn shapes(objects: &str) -> Vec<String> {
    rows(&read(tmx("", &format!("<objectgroup name='Walls'>{objects}</objectgroup>"))).unwrap())
}

#[test]
fn names_and_properties_in_the_file_give_materials() {
    assert_eq!(rows(&read(KEEP_TMX).unwrap()), [".###..", ".*..~.", "....~.", ".....#"]);
}

#[test]
fn tmx_and_json_give_the_same_map() {
    assert_eq!(read(KEEP_TMX).unwrap(), read(KEEP_JSON).unwrap());
}

#[test]
fn objects_are_in_tiles_and_keep_their_properties() {
    let map = read(KEEP_TMX).unwrap();
    let ann = map.object("ann").unwrap();
    assert_eq!((ann.class.as_str(), ann.position), ("guard", vec2(1.5, 2.5)));
    assert_eq!(ann.property("vision"), Some(&Property::Number(0.9)));
    assert_eq!(ann.property("gear.torch"), Some(&Property::Bool(true)));
    assert_eq!(ann.property("motto"), Some(&Property::Text("say \"halt\"".into())));
    assert_eq!(ann.property("route"), Some(&Property::Object(1)));
    assert_eq!(map.objects[1].points, [vec2(0.5, 3.5), vec2(2.5, 3.5), vec2(2.5, 2.5)]);
    assert_eq!((map.objects[2].position, map.objects[2].size), (vec2(4.5, 2.0), vec2(2.0, 1.0)));
}

#[test]
fn options_outrank_names() {
    let mut options = Options::default();
    options.layers.push(("walls".into(), "bush".into()));
    options.classes.push(("Reeds".into(), "mud".into()));
    options.classes.push(("water".into(), "ground".into()));
    let map = read_files(&[("keep", KEEP_TMX)], &options).unwrap();
    assert_eq!(rows(&map), [".***..", ".*....", "..,...", ".....#"]);
}

#[test]
fn a_misspelled_option_is_refused_with_the_choices() {
    let refusal = |layer: &str, class: &str, material: &str| {
        let mut options = Options::default();
        options.layers.push((layer.into(), material.into()));
        options.classes.push((class.into(), material.into()));
        read_files(&[("keep", KEEP_TMX)], &options).unwrap_err().to_string()
    };
    assert!(refusal("Wals", "reeds", "wall").contains("`Wals`; it has: Floor, North & east,"));
    assert!(refusal("Walls", "reed", "wall").contains("no class `reed`"));
    assert!(refusal("Walls", "reeds", "wal").contains("no material `wal`"));
}

#[test]
fn the_last_word_of_a_name_decides_its_material() {
    for (name, cell) in [
        ("StoneWalls 2", "#"),
        ("collision_layer", "#"),
        ("BUSHES", "*"),
        ("Wall shadows", "."),
        ("no-collision", "."),
        ("Waterfall", "."),
    ] {
        let layer = format!("<layer name='{name}' width='1' height='1'><data>1</data></layer>");
        assert_eq!(&rows(&read(tmx("", &layer)).unwrap())[0][..1], cell, "{name}");
    }
}

#[test]
fn only_a_bridge_opens_water_and_nothing_opens_a_wall() {
    let layers = [("Walls", "1,0,0,0"), ("Water", "1,1,1,0"), ("Bridge", "1,1,0,0")]
        .into_iter()
        .chain([("Bushes", "0,0,1,1"), ("Floor", "1,1,1,1")])
        .map(|(name, row)| format!("<layer name='{name}' height='1'><data>{row}</data></layer>"));
    assert_eq!(rows(&read(tmx("", &layers.collect::<String>())).unwrap())[0], "#b~*");
}

#[test]
fn every_encoding_gives_the_same_cells() {
    let ids: [u32; 12] = [1, 0, 0, 0x8000_0002, 0, 0xf000_0001, 0, 0, 0, 0, 0x8000_0000, 300];
    let bytes = ids.map(u32::to_le_bytes).concat();
    let csv = format!("<data encoding='csv'>{}</data>", ids.map(|id| id.to_string()).join(",\n"));
    let tiles = format!("<data>{}</data>", ids.map(|id| format!("<tile gid='{id}'/>")).concat());
    let packed = ["", "zlib", "gzip", "zstd"].map(|compression| packed(compression, &bytes));
    for data in packed.iter().chain([&csv, &tiles]) {
        assert_eq!(rows(&read(walls(data)).unwrap()), ["#..#", ".#..", "...#"], "{data}");
    }
}

#[test]
fn an_infinite_map_moves_its_origin_to_hold_every_tile() {
    let inside = "<layer name='walls'><data encoding='csv'>
        <chunk x='-2' y='-2' width='2' height='2'>0,0,0,1</chunk>
        <chunk x='4' y='0' width='2' height='1'>1,0</chunk></data></layer>
        <layer name='empty'><data encoding='csv'/></layer>
        <objectgroup><object x='5' y='5'/></objectgroup>";
    let map = read(tmx("infinite='1'", inside)).unwrap();
    assert_eq!(rows(&map), ["#.....", ".....#", "......", "......"]);
    assert_eq!((map.origin, map.objects[0].position), (Vec2::NEG_ONE, vec2(1.5, 1.5)));
}

#[test]
fn obstacles_cover_the_cells_inside_them_and_thin_ones_still_block() {
    assert_eq!(shapes("<object x='10' y='0' width='20' height='20'/>"), [".##.", ".##.", "...."]);
    assert_eq!(shapes("<object x='10' y='0' width='2' height='20'/>"), [".#..", ".#..", "...."]);
    let triangle = "<object><polygon points='0,0 32,0 0,32'/></object>";
    assert_eq!(shapes(triangle), ["###.", "##..", "#..."]);
    let ellipse = "<object width='40' height='30'><ellipse/></object>";
    assert_eq!(shapes(ellipse), [".##.", "####", ".##."]);
    let line = "<object x='5' y='25'><polyline points='0,0 30,0'/></object>";
    assert_eq!(shapes(line), ["....", "....", "####"]);
    assert_eq!(shapes("<object type='guard' width='40' height='30'/>"), ["...."; 3]);
}

#[test]
fn an_object_inherits_from_its_template_and_then_its_tile() {
    let map = tmx(
        "",
        r"<objectgroup><object template='..\kit\my guard.tx' x='10' y='20'>
        <properties><property name='a' type='int' value='1'/></properties></object></objectgroup>",
    );
    let template = "<template><tileset firstgid='5' source='./people.tsj'/>
        <object name='bo' gid='6'><properties><property name='a' type='int' value='2'/>
        <property name='b' type='int' value='2'/></properties></object></template>";
    let tileset = r#"{"tilewidth": 10, "tileheight": 20, "tiles": {"1": {"type": "guard"}},
        "tileproperties": {"1": {"b": 3, "c": 3}}}"#;
    let files = [("maps/a.tmx", &*map), ("kit/my guard.tx", template), ("kit/people.tsj", tileset)];
    let bo = &read_files(&files, &Options::default()).unwrap().objects[0];
    assert_eq!((&*bo.name, &*bo.class, bo.position), ("bo", "guard", vec2(1.5, 1.0)));
    for (key, value) in [("a", 1.0), ("b", 2.0), ("c", 3.0)] {
        assert_eq!(bo.property(key), Some(&Property::Number(value)));
    }
}

#[test]
fn isometric_objects_are_placed_along_the_maps_axes() {
    let objects = "<objectgroup><object x='15' y='5'/>
        <object gid='1' x='30' y='20' width='20' height='40'/></objectgroup>";
    let map = read(tmx("orientation='isometric' tilewidth='20'", objects)).unwrap();
    assert_eq!([0, 1].map(|at| map.objects[at].position), [vec2(1.5, 0.5), vec2(2.5, 1.5)]);
}

#[test]
fn hexagonal_and_staggered_maps_are_refused_by_name() {
    for name in ["hexagonal", "staggered"] {
        assert_refused(&tmx(&format!("orientation='{name}'"), ""), 1, &format!("a {name} map"));
    }
}

#[test]
fn a_missing_tileset_and_a_cycle_of_templates_are_refused() {
    let refusal = |inside| {
        let files = [
            ("a.tmx", &*tmx("", inside)),
            ("b.tx", "<template><object template='b.tx'/></template>"),
        ];
        read_files(&files, &Options::default()).unwrap_err().to_string()
    };
    let missing = refusal("<tileset firstgid='1' source='gone.tsx'/>");
    assert!(missing.starts_with("a.tmx:2: cannot read the tileset gone.tsx"), "{missing}");
    assert!(
        refusal("<objectgroup><object template='b.tx'/></objectgroup>").contains("b.tx -> b.tx")
    );
}

#[test]
fn mistakes_name_their_line() {
    assert_refused(&walls("<data encoding='csv'>1,2</data>"), 2, "2 cells");
    assert_refused(&walls("<data encoding='base64' compression='lz4'/>"), 2, "`lz4`");
    assert_refused(&walls("<data>"), 2, "not valid XML");
    assert_refused(&KEEP_TMX.replace("x=\"24\"", "x=\"2,4\""), 25, "decimal point");
    assert_refused(&KEEP_JSON.replace("\"x\": 24", "\"x\": \"far\""), 14, "`far`");
    assert_refused(&KEEP_JSON.replace("\"x\": 24", "\"x\" 24"), 14, "not valid JSON");
    assert_refused("<?xml version='1.0'?>\n<tileset/>", 2, "neither a Tiled map");
}

#[test]
fn small_files_that_ask_for_too_much_are_refused() {
    assert_refused(&tmx("width='100000' height='100000'", ""), None, "16384");
    assert_refused(&tmx("", "<layer width='99999' height='99999'><data/></layer>"), 2, "limit");
    for compression in ["zlib", "gzip", "zstd"] {
        assert_refused(&walls(&packed(compression, &vec![0; 1 << 20])), 2, "longer than its 12");
    }
    let far = "<layer><data><chunk x='9000000' y='0' width='1' height='1'>1</chunk></data></layer>";
    assert_refused(&tmx("infinite='1'", far), None, "16384");
    assert_refused(&tmx("", &"<group>".repeat(100_000)), 2, "nests deeper");
    assert_refused(
        &format!("{{\"a\": {}{}}}", "[".repeat(100_000), "]".repeat(100_000)),
        1,
        "nests",
    );
    assert_refused(&tmx("", &"<objectgroup/>".repeat(1001)), 2, "1000 layers");
    assert_refused(&tmx("", &"<tileset/>".repeat(4097)), 2, "4096 tilesets");
    let properties =
        format!("<group><properties>{}</properties></group>", "<property/>".repeat(10_001));
    assert_refused(&tmx("", &properties), 2, "10000 properties");
    let line =
        "<objectgroup name='walls'><object><polyline points='0,0 9e8,0'/></object></objectgroup>";
    assert_refused(&tmx("", line), None, "cover more than the limit");
}

#[cfg(unix)]
#[test]
fn a_map_in_a_linked_folder_finds_the_tileset_above_its_real_folder() {
    let root = tempfile::tempdir().unwrap();
    let at = |name: &str| root.path().join(name);
    std::fs::create_dir_all(at("art/maps")).unwrap();
    std::os::unix::fs::symlink(at("art/maps"), at("maps")).unwrap();
    let tileset = "<tileset tilewidth='10' tileheight='10'><tile id='0' type='bush'/></tileset>";
    std::fs::write(at("art/t.tsx"), tileset).unwrap();
    let inside = "<tileset firstgid='1' source='../t.tsx'/>
        <layer name='Floor'><data encoding='csv'>1,0,0,0,0,0,0,0,0,0,0,0</data></layer>";
    std::fs::write(at("art/maps/a.tmx"), tmx("", inside)).unwrap();
    let level = wits_levels::load(at("maps/a.tmx")).unwrap().level;
    assert_eq!(level.get(0, 0), wits::MaterialId::BUSH);
}
