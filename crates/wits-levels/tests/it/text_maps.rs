//! Text maps, Moving AI maps and their queries.

use wits::glam::vec2;
use wits::{Material, Vec2};
use wits_levels::{Options, Property, parse_queries};

use crate::in_memory::{ROOM, YARD, assert_refused, read, read_files, rows};

#[test]
fn short_rows_and_spaces_are_ground() {
    let map = read("\n#####\n# *\n\n ,~ #   \n\n").unwrap();
    assert_eq!(rows(&map), ["#####", "#.*..", ".....", ".,~.#"]);
    let water = map.level.material(2, 3);
    assert!(water.solid && water.sight == 1.0 && map.level.material(1, 3).cost > 1.0);
}

#[test]
fn a_legend_gives_materials_objects_and_routes() {
    let map = read(YARD).unwrap();
    assert_eq!((map.level.width(), map.level.depth()), (30, 20));
    assert_eq!(map.level.material(1, 16).cost, 0.5);
    let guard = map.object("Old Ann").unwrap();
    assert_eq!((guard.class.as_str(), guard.position), ("guard", vec2(16.5, 7.5)));
    assert_eq!(guard.property("vision"), Some(&Property::Number(0.9)));
    assert_eq!(guard.property("elite"), Some(&Property::Bool(true)));
    assert_eq!(map.objects_of("Stash").next().unwrap().position, vec2(20.5, 18.5));
    assert_eq!(map.level.material(20, 18).name, "bush");
    let stops = [(10.5, 2.5), (26.5, 2.5), (26.5, 11.5), (10.5, 11.5)].map(Vec2::from);
    assert_eq!(map.object("north").unwrap().points, stops);
}

#[test]
fn the_options_materials_replace_the_files() {
    let mut road = Material::new("road");
    road.cost = 0.25;
    let mut options = Options::default();
    options.materials.push(road);
    assert_eq!(read_files(&[("yard", YARD)], &options).unwrap().level.material(1, 16).cost, 0.25);
}

#[test]
fn mistakes_in_a_text_map_name_their_line() {
    assert_refused("###\n#x#", 2, "`x` in column 2");
    assert_refused("###\n#\t#", 2, "tab");
    assert_refused("#\x1b#", 1, "`\\u{1b}`");
    assert_refused(" \n", None, "empty");
    assert_refused("// to do", None, "no rows");
    assert_refused("1.1\nlegend:\n1 = route a", 1, "twice");
    assert_refused("1..\nlegend:\n12 = route a", 3, "`2` of route `a`");
    assert_refused("m\nlegend:\nm = material moss cost=1,5", 3, "decimals with a point");
    assert_refused("m\nlegend:\nm = material moss cost=0", 3, "above 0");
    assert_refused("P\nlegend:\nP = player", 3, "object CLASS");
    assert_refused("P\nlegend:\nP = object player on=moss", 3, "no material `moss`");
    assert_refused(&"#".repeat(20_000), None, "16384");
}

#[test]
fn moving_ai_cells_are_open_at_cost_one_or_solid() {
    let map = read(ROOM).unwrap();
    assert_eq!(rows(&map), ["...#", "##~."]);
    assert!(map.level.materials().iter().all(|material| material.cost == 1.0));
}

#[test]
fn a_moving_ai_map_must_match_its_header() {
    assert_refused(&ROOM.replace("TOW.", "TOW"), 6, "3 cells");
    assert_refused(&ROOM.replace("height 2", "height 3"), 6, "after 2 rows");
    assert_refused(&ROOM.replace("height 2", "height 1"), 6, "more rows");
    assert_refused(&ROOM.replace("height 2", "height 999999"), 4, "16384");
    assert_refused(&ROOM.replace("TOW.", "TO?."), 6, "column 3");
}

#[test]
fn queries_take_tabs_spaces_and_real_points() {
    let text =
        "version 1\n0\tmy maps/a 2.map\t9\t9\t1\t2\t3\t4\t2.5\n\n3 a.mesh 9 9 1.5 2 3 4.25 7\n";
    let queries = parse_queries("a.scen", text).unwrap();
    let read: Vec<_> = queries.iter().map(|q| (q.start, q.goal, q.length, q.line)).collect();
    assert_eq!(
        read,
        [(vec2(1.0, 2.0), vec2(3.0, 4.0), 2.5, 2), (vec2(1.5, 2.0), vec2(3.0, 4.25), 7.0, 4)]
    );
}

#[test]
fn a_bad_query_names_its_line_and_column() {
    for (row, cause) in [
        ("0 a 9 9 1 2 3 4", "8 columns"),
        ("0 a 9 9 1 2 3 4 5 6", "10 columns"),
        ("0\ta\t9\t9\t1\t2\t3\t4\t5\t6", "10 columns"),
        ("0 a 9 9 1 2 3 4 2,5", "decimals with a point"),
        ("0 a 9 9 1 nan 3 4 2", "start z"),
    ] {
        let error = parse_queries("a.scen", &format!("version 1\n{row}")).unwrap_err().to_string();
        assert!(error.starts_with("a.scen:2: ") && error.contains(cause), "{error}");
    }
}
