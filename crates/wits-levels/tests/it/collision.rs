//! Tiled maps block where the editor shows them blocking.

use wits::Rng;
use wits::glam::vec2;
use wits_levels::{Map, Options};

use crate::in_memory::{assert_refused, read, read_files, rows};

const HORIZONTAL: u32 = 1 << 31;
const VERTICAL: u32 = 1 << 30;
const DIAGONAL: u32 = 1 << 29;

/// A map of 6 x 6 cells of 10 pixels, unless `attributes` say otherwise.
fn tmx(attributes: &str, inside: &str) -> String {
    format!("<map {attributes} width='6' height='6' tilewidth='10' tileheight='10'>{inside}</map>")
}

/// A tileset whose first tile has these collision shapes.
fn tileset([width, height]: [u32; 2], attributes: &str, children: &str, shapes: &str) -> String {
    format!(
        "<tileset firstgid='1' tilewidth='{width}' tileheight='{height}' {attributes}>{children}
        <tile id='0'><objectgroup>{shapes}</objectgroup></tile></tileset>"
    )
}

fn rectangle(x: f32, y: f32, width: f32, height: f32) -> String {
    format!("<object x='{x}' y='{y}' width='{width}' height='{height}'/>")
}

/// A layer with one tile, in cell (2, 3).
fn layer(attributes: &str, gid: u32) -> String {
    let cells: Vec<_> = (0..36).map(|at| if at == 20 { gid } else { 0 }.to_string()).collect();
    format!("<layer {attributes}><data encoding='csv'>{}</data></layer>", cells.join(","))
}

fn object(attributes: &str) -> String {
    format!("<objectgroup><object {attributes}/></objectgroup>")
}

fn property(name: &str, kind: &str, value: &str) -> String {
    format!("<properties><property name='{name}' type='{kind}' value='{value}'/></properties>")
}

/// The solid cells, row by row.
fn solid_cells(map: &Map) -> Vec<[i32; 2]> {
    let (width, depth) = (map.level.width() as i32, map.level.depth() as i32);
    let cells = (0..depth).flat_map(|z| (0..width).map(move |x| [x, z]));
    cells.filter(|&[x, z]| map.level.is_solid(x, z)).collect()
}

fn blocked(attributes: &str, tileset: &str, layers: &str) -> Vec<[i32; 2]> {
    solid_cells(&read(tmx(attributes, &format!("{tileset}{layers}"))).unwrap())
}

/// A tile 2 cells wide and 3 tall, of which only the top left cell blocks.
fn corner_tile(attributes: &str, children: &str) -> String {
    tileset([20, 30], attributes, children, &rectangle(0.0, 0.0, 10.0, 10.0))
}

#[test]
fn a_large_tile_blocks_under_its_shapes_and_not_in_its_own_cell() {
    assert_eq!(blocked("", &corner_tile("", ""), &layer("", 1)), [[2, 1]]);
    assert_eq!(blocked("", &corner_tile("", ""), &layer("name='Walls'", 1)), [[2, 1]]);
}

#[test]
fn shapes_follow_all_eight_flips() {
    for (flips, cell) in [
        (0, [2, 1]),
        (HORIZONTAL, [3, 1]),
        (VERTICAL, [2, 3]),
        (HORIZONTAL | VERTICAL, [3, 3]),
        (DIAGONAL, [2, 2]),
        (DIAGONAL | HORIZONTAL, [4, 2]),
        (DIAGONAL | VERTICAL, [2, 3]),
        (DIAGONAL | HORIZONTAL | VERTICAL, [4, 3]),
    ] {
        let (tileset, gid) = (corner_tile("", ""), 1 | flips);
        assert_eq!(blocked("", &tileset, &layer("", gid)), [cell], "{flips:x}");
        assert_eq!(blocked("", &tileset, &object(&format!("gid='{gid}' x='20' y='40'"))), [cell]);
    }
}

#[test]
fn tile_layer_and_group_offsets_add_up_and_are_not_flipped() {
    let tileset = corner_tile("", "<tileoffset x='10' y='-10'/>");
    assert_eq!(blocked("", &tileset, &layer("", 1)), [[3, 0]]);
    assert_eq!(blocked("", &tileset, &layer("", 1 | HORIZONTAL)), [[4, 0]]);
    let group = |inside: String| format!("<group offsetx='-24' offsety='20'>{inside}</group>");
    assert_eq!(blocked("", &tileset, &group(layer("offsetx='-3'", 1))), [[0, 2]]);
    assert_eq!(blocked("", &tileset, &group(object("gid='1' x='20' y='40'"))), [[1, 2]]);
}

#[test]
fn a_tile_outside_the_level_blocks_where_its_shapes_reach_in() {
    assert_eq!(blocked("", &corner_tile("", ""), &layer("offsety='40'", 1)), [[2, 5]]);
}

#[test]
fn shapes_move_with_the_origin_of_an_infinite_map() {
    let layers = "<layer><data><chunk x='-1' y='2' width='1' height='1'>1</chunk></data></layer>";
    let layers = layers.to_string() + &object("gid='1' x='20' y='40'");
    assert_eq!(blocked("infinite='1'", &corner_tile("", ""), &layers), [[0, 0], [3, 1]]);
}

#[test]
fn a_tile_object_scales_and_turns_its_shapes() {
    let place = |tileset: &str, attributes| blocked("", tileset, &object(attributes));
    let plain = corner_tile("", "");
    assert_eq!(place(&plain, "gid='1' x='10' y='30' width='40' height='30'"), [[1, 0], [2, 0]]);
    assert_eq!(place(&plain, "gid='1' x='10' y='10' rotation='90'"), [[3, 1]]);
    assert_eq!(place(&plain, "gid='1' x='30' y='10' rotation='180'"), [[2, 3]]);
    let shifted = corner_tile("", "<tileoffset x='10' y='0'/>");
    assert_eq!(place(&shifted, "gid='1' x='10' y='30' width='40' height='30'"), [[3, 0], [4, 0]]);
    assert_eq!(place(&shifted, "gid='1' x='10' y='10' rotation='90'"), [[3, 2]]);
    let fitted = corner_tile("fillmode='preserve-aspect-fit'", "");
    assert_eq!(place(&fitted, "gid='1' x='10' y='30' width='40' height='30'"), [[2, 0]]);
}

#[test]
fn every_object_alignment_moves_the_shapes() {
    let names = "topleft top topright left center right bottomleft bottom bottomright";
    for (at, name) in (0..).zip(names.split(' ')) {
        let attributes = format!("objectalignment='{name}'");
        let tileset = tileset([20, 20], &attributes, "", &rectangle(0.0, 0.0, 10.0, 10.0));
        let cells = blocked("", &tileset, &object("gid='1' x='30' y='30'"));
        assert_eq!(cells, [[3 - at % 3, 3 - at / 3]], "{name}");
    }
}

#[test]
fn ellipses_polygons_lines_and_turned_shapes_cover_their_own_cells() {
    let cells = |shapes| {
        let map = tmx("", &(tileset([40, 30], "", "", shapes) + &layer("", 1)));
        rows(&read(map).unwrap())[1..4].iter().map(|row| row[2..].to_string()).collect::<Vec<_>>()
    };
    let ellipse = "<object width='40' height='30'><ellipse/></object>";
    assert_eq!(cells(ellipse), [".##.", "####", ".##."]);
    let triangle = "<object><polygon points='0,0 32,0 0,32'/></object>";
    assert_eq!(cells(triangle), ["###.", "##..", "#..."]);
    let bottom_edge = "<object y='30'><polyline points='0,0 40,0'/></object>";
    assert_eq!(cells(bottom_edge), ["....", "....", "####"]);
    let turned = "<object x='20' width='20' height='10' rotation='90'/>";
    assert_eq!(cells(turned), [".#..", ".#..", "...."]);
    assert_eq!(cells("<object x='5' y='5'><point/></object>"), ["...."; 3]);
    let sensor = property("collides", "bool", "false");
    assert_eq!(cells(&format!("<object width='40' height='30'>{sensor}</object>")), ["...."; 3]);
}

#[test]
fn a_small_or_freehand_shape_blocks_its_own_cell_only() {
    for shape in [
        rectangle(1.0, 1.0, 2.0, 2.0),
        rectangle(-0.4, 6.0, 10.9, 4.5),
        "<object><polygon points='0,0 10,0 0,10'/></object>".into(),
        "<object><polygon points='0,0 10,0 10,2 2,2 2,10 0,10'/></object>".into(),
    ] {
        assert_eq!(blocked("", &tileset([10, 10], "", "", &shape), &layer("", 1)), [[2, 3]]);
    }
}

#[test]
fn a_thin_slanted_wall_leaves_no_gap() {
    let mut rng = Rng::new(3);
    for _ in 0..200 {
        let [top, bottom] = [0, 0].map(|_| 10 + rng.below(38));
        let points = format!("{top},0 {},0 {},60 {bottom},60", top + 1, bottom + 1);
        let shape = format!("<object><polygon points='{points}'/></object>");
        let tileset = tileset([60, 60], "", "", &shape);
        let walls = blocked("", &tileset, &object("gid='1' y='60'"));
        let (mut reached, mut next) = (vec![], vec![[0, 0]]);
        while let Some(cell @ [x, z]) = next.pop() {
            let is_inside = (0..6).contains(&x) && (0..6).contains(&z);
            if is_inside && !walls.contains(&cell) && !reached.contains(&cell) {
                reached.push(cell);
                next.extend([[x + 1, z], [x - 1, z], [x, z + 1], [x, z - 1]]);
            }
        }
        assert!(reached.contains(&[0, 5]) && !reached.contains(&[5, 0]), "{points}");
    }
}

#[test]
fn a_tile_has_the_size_of_its_own_image_or_of_the_grid() {
    let shape = format!("<objectgroup>{}</objectgroup>", rectangle(0.0, 0.0, 10.0, 10.0));
    let collection = |attributes| {
        format!(
            "<tileset tilewidth='50' tileheight='50'><tile id='0' {attributes}>
            <image width='10' height='30'/>{shape}</tile></tileset>"
        )
    };
    assert_eq!(blocked("", &collection(""), &layer("", 1)), [[2, 1]]);
    assert_eq!(blocked("", &collection("width='10' height='20'"), &layer("", 1)), [[2, 2]]);
    assert_eq!(blocked("", &corner_tile("tilerendersize='grid'", ""), &layer("", 1)), [[2, 3]]);
}

const ISOMETRIC: &str = "orientation='isometric' tilewidth='20'";

#[test]
fn isometric_shapes_lie_on_the_ground_whichever_grid_they_were_drawn_on() {
    let diamond = "<object y='20'><polygon points='10,0 20,5 10,10 0,5'/></object>";
    let grid = "<grid orientation='isometric' width='20' height='10'/>";
    for tileset in [
        tileset([20, 30], "", "", diamond),
        tileset([20, 30], "", grid, &rectangle(0.0, 0.0, 10.0, 10.0)),
    ] {
        assert_eq!(blocked(ISOMETRIC, &tileset, &layer("", 1)), [[2, 3]]);
        assert_eq!(blocked(ISOMETRIC, &tileset, &object("gid='1' x='30' y='40'")), [[2, 3]]);
        assert_eq!(blocked(ISOMETRIC, &tileset, &layer("", 1 | VERTICAL)), [[0, 1]]);
    }
    let long = tileset([20, 30], "", grid, &rectangle(-10.0, 0.0, 20.0, 10.0));
    assert_eq!(blocked(ISOMETRIC, &long, &layer("", 1)), [[1, 3], [2, 3]]);
}

#[test]
fn object_alignment_holds_on_isometric_maps() {
    for (name, position) in [
        ("unspecified", vec2(2.5, 2.5)),
        ("bottom", vec2(2.5, 2.5)),
        ("center", vec2(3.5, 3.5)),
        ("bottomleft", vec2(3.0, 2.0)),
        ("topright", vec2(4.0, 5.0)),
    ] {
        let tileset = tileset([20, 20], &format!("objectalignment='{name}'"), "", "");
        let map = read(tmx(ISOMETRIC, &(tileset + &object("gid='1' x='30' y='30'")))).unwrap();
        assert_eq!(map.objects[0].position, position, "{name}");
    }
}

#[test]
fn images_stay_upright_on_an_oblique_map() {
    let oblique = "orientation='oblique' skewx='5'";
    let tileset = tileset([10, 30], "", "", &rectangle(1.0, 3.0, 3.0, 4.0));
    assert_eq!(blocked(oblique, &tileset, &layer("", 1)), [[3, 1]]);
    assert_eq!(blocked(oblique, &tileset, &object("gid='1' x='20' y='40'")), [[3, 1]]);
    assert_refused(&tmx("orientation='oblique' skewx='10' skewy='10'", ""), 1, "`skewx`");
}

#[test]
fn json_tilesets_and_templates_give_the_same_shapes() {
    let map = r#"{"type": "map", "width": 6, "height": 6, "tilewidth": 10, "tileheight": 10,
        "layers": [{"type": "objectgroup", "objects": [{"template": "gate.tj", "x": 20, "y": 40}]}]}"#;
    let gate = r#"{"tileset": {"firstgid": 4, "source": "set.tsj"},
        "object": {"gid": 2147483652, "width": 20, "height": 30}}"#;
    let tileset = r#"{"tilewidth": 90, "tileheight": 90, "tileoffset": {"x": 0, "y": 10},
        "tiles": [{"id": 0, "image": "a.png", "imagewidth": 20, "imageheight": 30,
        "objectgroup": {"objects": [{"template": "post.tj", "x": 0, "y": 0}]}}]}"#;
    let post = r#"{"tileset": {"firstgid": 1, "source": "set.tsj"},
        "object": {"ellipse": true, "width": 10, "height": 10}}"#;
    let files = [("a.tmj", map), ("gate.tj", gate), ("set.tsj", tileset), ("post.tj", post)];
    assert_eq!(solid_cells(&read_files(&files, &Options::default()).unwrap()), [[3, 2]]);
}

#[test]
fn options_outrank_collision_shapes() {
    let map = tmx("", &(corner_tile("", "") + &layer("", 1 | HORIZONTAL)));
    let mut options = Options::default();
    options.values.push((1, "ground".into()));
    assert!(solid_cells(&read_files(&[("a", &map)], &options).unwrap()).is_empty());
}

#[test]
fn a_bush_with_a_solid_trunk_is_both() {
    let tileset = corner_tile("", "").replace("id='0'", "id='0' type='bush'");
    let map = read(tmx("", &(tileset + &layer("", 1)))).unwrap();
    assert_eq!(rows(&map)[1..4], ["..#...", "......", "..*..."]);
}

/// The material of a tile with these children, in a layer inside a group.
fn material(tile: &str, [name, layer]: [&str; 2], [group_name, group]: [&str; 2]) -> String {
    let inside = format!(
        "<tileset><tile id='0'>{tile}</tile></tileset><group name='{group_name}'>{group}
        <layer name='{name}' width='1' height='1'>{layer}<data>1</data></layer></group>"
    );
    read(tmx("", &inside)).unwrap().level.material(0, 0).name.clone()
}

#[test]
fn a_flag_counts_in_any_type_and_outranks_a_layers_name() {
    for (kind, yes, no) in [
        ("bool", "true", "false"),
        ("string", "True ", "FALSE"),
        ("string", "yes", "no"),
        ("int", "1", "0"),
    ] {
        let [yes, no] = [yes, no].map(|value| property("Collides", kind, value));
        assert_eq!(material(&yes, ["Floor", ""], ["", ""]), "wall");
        assert_eq!(material(&yes, ["Things", &no], ["", ""]), "wall");
        assert_eq!(material("", ["Floor", ""], ["", &yes]), "wall");
        assert_eq!(material("", ["Water", &yes], ["", ""]), "water");
        assert_eq!(material(&no, ["Walls", ""], ["", ""]), "ground");
        assert_eq!(material(&no, ["Water", ""], ["", ""]), "ground");
        assert_eq!(material(&no, ["Things", &yes], ["", ""]), "ground");
        assert_eq!(material(&no, ["Bushes", ""], ["", ""]), "bush");
        assert_eq!(material("", ["Torches", &no], ["Walls", ""]), "ground");
        assert_eq!(material("", ["Walls", ""], ["", &no]), "ground");
    }
}

#[test]
fn an_object_that_does_not_collide_is_open_despite_its_layer_and_its_tile() {
    let open = property("collides", "bool", "false");
    let objects = format!(
        "<objectgroup name='Walls'><object width='10' height='10'>{open}</object>
        <object gid='1' x='20' y='40'>{open}</object></objectgroup>"
    );
    assert!(blocked("", &corner_tile("", ""), &objects).is_empty());
}

#[test]
fn many_tiles_with_huge_shapes_are_refused() {
    let tileset = tileset([10, 10], "", "", &rectangle(-9e8, -9e8, 1e9, 1e9));
    let cells = "1,".repeat(10_000);
    let layer =
        format!("<layer width='100' height='100' offsety='9e5'><data>{cells}</data></layer>");
    assert_refused(&tmx("", &(tileset + &layer)), None, "cover more than the limit");
}
