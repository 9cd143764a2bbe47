//! What names and extras make of nodes.

use serde_json::{Value, json};
use wits::navigate::{MeshSettings, NavMesh};
use wits::{Vec3, lift};
use wits_levels::{Model, Property};

use super::{Sample, YARD, read};

fn mesh(model: &Model) -> NavMesh {
    model.navmesh(&MeshSettings::new(0.3)).unwrap()
}

fn material(mesh: &NavMesh, at: [f32; 3]) -> &str {
    mesh.material_at(at.into()).map_or("none", |id| &mesh.materials()[id.index()].name)
}

/// A floor of 10 by 10 with these nodes after it.
fn furnished(nodes: Value) -> Sample {
    let mut all = vec![json!({ "name": "Dining_Area", "mesh": 0, "scale": [10, 1, 10] })];
    all.extend(nodes.as_array().unwrap().clone());
    Sample::new(all.into())
}

#[test]
fn blenders_names_and_custom_properties_give_areas_links_and_objects() {
    let model = read(YARD).unwrap();
    let objects = model.objects.iter().map(|it| (&*it.class, &*it.name, it.place().to_array()));
    let expected = [
        ("chest", "Box", [6.0, 0.0, 1.0]),
        ("guard", "guard", [1.0, 0.0, 9.0]),
        ("guard", "guard.001", [2.0, 0.0, 9.0]),
    ];
    assert_eq!(Vec::from_iter(objects), expected);
    let property = |key| model.objects[2].property(key).cloned().unwrap();
    assert_eq!(property("vision"), Property::Number(0.5));
    assert_eq!(property("post"), Property::Text("Box".into()));
    assert_eq!(property("facing"), Property::List([1.0, 0.0, 0.0].map(Property::Number).into()));
    let [link] = &model.links[..] else { panic!("{:?}", model.links) };
    assert_eq!((&*link.action, link.cost, link.both_ways), ("ladder", Some(9.0), false));
    assert_eq!([link.from, link.to], [Vec3::new(7.0, 0.0, 7.0), Vec3::new(7.0, 3.0, 7.0)]);

    let mesh = mesh(&model);
    let places = [[6., 0., 4.], [10., 0., 4.], [5.4, 0., 8.9], [5.6, 0., 8.9]];
    assert_eq!(places.map(|at| material(&mesh, at)), ["ground", "mud", "gate", "ground"]);
    let of = |name| &mesh.materials()[mesh.find(name).unwrap().index()];
    assert!(of("gate").solid && of("mud").cost == 3.0);
}

#[test]
fn a_floor_of_mud_stops_sight_and_glass_and_areas_do_not() {
    let over = |name: &str, extras: Value| {
        let node = json!({ "name": name, "mesh": 0, "translation": [0, 3, 0], "extras": extras });
        let geometry = furnished(json!([node])).model().geometry().unwrap().unwrap();
        let [from, to] = [1.0, 5.0].map(|y| Vec3::new(0.3, y, 0.6));
        geometry.clarity(from, to, |material| geometry.materials()[material].sight)
    };
    let names = ["Deck", "MudPatch.002", "Roof_Glass-col", "GlassFrame", "mud-area", "Deck-noimp2"];
    assert_eq!(names.map(|name| over(name, json!({}))), [0.0, 0.0, 1.0, 0.0, 1.0, 1.0]);
    assert_eq!(over("Deck", json!({ "material": "ice", "cost": 2 })), 0.0);
    assert_eq!(over("Net", json!({ "sight": "0.5" })), 0.5);
    assert_eq!(over("Cloud", json!({ "area": "smoke", "sight": 0.25 })), 0.25);
    assert_eq!(over("Deck", json!({ "ignore": 1 })), 1.0);
}

#[test]
fn an_area_keeps_its_shape_and_its_own_floor() {
    let mut sample = furnished(json!([
        { "mesh": 0, "scale": [10, 1, 10], "translation": [0, 3, 0] },
        { "name": "moat-area", "mesh": 1 },
        { "name": "hall-area", "translation": [9, 1.5, 5], "scale": [0.5, 1.5, 1] },
        { "name": "door-area", "mesh": 0, "translation": [5, 3, 5], "rotation": [0, 0, 0.5, 0.5] },
    ]));
    let square = |low: f32, high: f32| [low, 0., low, low, 0., high, high, 0., high, high, 0., low];
    let corners = super::floats(&[square(2.0, 8.0), square(4.0, 6.0)].concat());
    let corners = sample.accessor(&corners, 5126, "VEC3", 8);
    let ring = sample.accessor(&[0, 4, 1, 5, 2, 6, 3, 7, 0, 4], 5121, "SCALAR", 10);
    let ring = json!({ "attributes": { "POSITION": corners }, "indices": ring, "mode": 5 });
    sample.push("meshes", json!({ "primitives": [ring] }));
    let mesh = mesh(&sample.model());
    let places =
        [[3., 0., 3.], [5., 0., 5.], [1., 0., 5.], [3., 3., 3.], [9., 0., 5.], [9., 3., 5.]];
    let found = places.map(|at| material(&mesh, at));
    assert_eq!(found, ["moat", "ground", "ground", "ground", "hall", "ground"]);
    assert_eq!(material(&mesh, [5.0, 3.0, 5.5]), "door");
}

#[test]
fn a_designers_navmesh_is_used_as_it_is() {
    let model =
        furnished(json!([{ "name": "Nav-navmesh", "mesh": 0, "scale": [2, 1, 2] }])).model();
    let places = [[0.01, 0.0, 0.01], [5.0, 0.0, 5.0]];
    let mesh = mesh(&model);
    assert_eq!(places.map(|at| material(&mesh, at)), ["ground", "none"]);
    assert_eq!(model.triangles.len(), 2);
}

#[test]
fn routes_links_and_spawns_as_godot_names_them() {
    let at = |name: &str, x: f32| json!({ "name": name, "translation": [x, x, 0] });
    let model = furnished(json!([
        { "name": "RouteNorth2", "children": [2, 3] }, at("A", 1.0), at("B", 2.0),
        { "name": "PlayerSpawn" }, at("Guard2", 4.0),
        { "name": "Hop", "extras": { "link": "jump", "to": "Guard2", "both_ways": true, "locked": 1 } },
        { "name": "Ann", "extras": { "class": "guard" }, "children": [8] }, { "mesh": 0 },
        { "name": "CollisionShape3D", "extensions": { "OMI_physics_body": {} } },
        { "name": "Spawns", "children": [11] }, at("Spawner", 5.0),
    ]))
    .model();
    let objects =
        Vec::from_iter(model.objects.iter().map(|it| format!("{} {}", it.class, it.name)));
    assert_eq!(
        objects,
        ["route North2", "Player PlayerSpawn", "Guard Guard2", "guard Ann", "Spawner Spawner"]
    );
    let stops = [1.0, 2.0].map(|x| lift(wits::Vec2::X * x, x));
    assert_eq!(Vec::from_iter(model.objects[0].places()), stops);
    let link = &model.links[0];
    assert_eq!((&*link.action, link.to, link.both_ways), ("jump", Vec3::new(4., 4., 0.), true));
    assert!(link.locked);
    assert_eq!(model.triangles.len(), 2, "the guard's own mesh is no wall");
}
