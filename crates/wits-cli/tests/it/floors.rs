//! The commands on 3D levels.

use crate::folder::Folder;

/// Without its expectations, which a short run would fail.
fn tower() -> Folder {
    let folder = Folder::with(&[]);
    folder.printed("new . --from tower");
    let scenario = std::fs::read_to_string(folder.path("scenario.yaml")).unwrap();
    folder.write("scenario.yaml", scenario.split_once("expect:").unwrap().0);
    folder
}

#[test]
fn a_model_as_the_navmesh_also_stops_sight() {
    let house = "v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nv 0 3 0\nv 0 3 9\nv 9 3 9\nv 9 3 0\n\
                 v 6 0 0\nv 6 0 9\nv 6 3 9\nv 6 3 0\nf 1 2 3 4\nf 5 6 7 8\nf 9 10 11 12";
    let lookout = "{ wits: 1, brain: lookout, behavior: { condition: count(visible.all) > 0 } }";
    let folder = Folder::with(&[("house.obj", house), ("lookout.yaml", lookout)]);
    for ground in ["navmesh: { file: house.obj }", "level: house.obj"] {
        let agents = "[ { brain: lookout, at: [2, 0, 2] }, { name: above, at: [4, 3, 2] }, \
                      { name: behind, at: [8, 0, 2] }, { name: near, at: [4, 0, 7] } ]";
        let expect = "[ { event: seen, name: near }, { event: seen, count: 1 } ]";
        let head = "wits: 1\nscenario: house\nbrains: lookout.yaml\nseconds: 1";
        folder.write("house.yaml", format!("{head}\n{ground}\nagents: {agents}\nexpect: {expect}"));
        folder.printed("test house.yaml");
    }
}

#[test]
fn level_lists_a_models_floors_and_what_is_marked_in_it() {
    let listed = tower().printed("level tower.gltf");
    for line in ["door (solid)", "climb to and from", "visitor keeper", "route round"] {
        assert!(listed.contains(line), "no `{line}` in {listed}");
    }
    // Heights are right to about a voxel.
    let heights = listed.lines().filter_map(|line| line.split_once("at height ")?.1.parse().ok());
    assert_eq!(Vec::from_iter(heights.map(|it: f32| (it * 4.0).round() as i32)), [0, 12, 24]);
}

#[test]
fn path_takes_a_models_ladder_round_its_locked_door() {
    let path = &tower().json("path tower.gltf --radius 0.3 --from 12,3,6 --to 4,3,6 --json")[0];
    let heights = path["heights"].as_array().unwrap().iter().map(|it| it.as_f64().unwrap());
    assert!(heights.fold(0.0, f64::max) > 5.9 && path["length"].as_f64().unwrap() > 50.0, "{path}");
}

#[test]
fn a_picture_of_one_floor_shows_only_those_on_it() {
    let folder = tower();
    let pictures = |command: &str| {
        [1, 2, 3].map(|floor| {
            let ran = folder.run(&format!("{command} --png - --floor {floor}"));
            assert_eq!(ran.status, 0, "{}", ran.errors);
            ran.bytes
        })
    };
    let changed = |one: [Vec<u8>; 3], other: [Vec<u8>; 3]| [0, 1, 2].map(|at| one[at] != other[at]);
    let before = ["run . --seconds 0", "level tower.gltf"].map(pictures);
    let model = std::fs::read_to_string(folder.path("tower.gltf")).unwrap();
    folder.write("tower.gltf", model.replace("[14, 0, 11]", "[13, 0, 11]"));
    let after = ["run . --seconds 0", "level tower.gltf"].map(pictures);
    for (before, after) in before.into_iter().zip(after) {
        assert_eq!(changed(before, after), [true, false, false]);
    }
    folder.refuses("run . --png a.png --floor 4", &["no floor 4", "1 to 3"]);
    folder.refuses("run . --floor 1", &["--png"]);
    folder.write("yard.txt", "...");
    folder.refuses("level yard.txt --png a.png --floor 1", &["3D level"]);
}

#[test]
fn a_run_in_a_model_replays_and_goes_on_from_a_save() {
    let folder = tower();
    let hash = |words: &str| folder.json(&format!("run . --json {words}"))[0]["state_hash"].clone();
    hash("--seconds 8 --save half.save --record half.wits");
    folder.printed("replay half.wits");
    assert!(hash("--seconds 16").is_string());
    assert_eq!(hash("--seconds 8 --load half.save"), hash("--seconds 16"));
}
