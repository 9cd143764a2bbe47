//! Directions and angles.

use wits::{Spawn, Value, Vec3};

use crate::host::{Host, at};

/// The value of an expression, where `foe` stands at (10, 10) and faces +z.
fn value(ty: &str, expression: &str) -> Value {
    let (mut host, agent) = Host::solo(&format!(
        "memory: {{ foe: entity, result: {ty} }}\nbehavior: {{ set: {{ result: \"{expression}\" }} }}"
    ));
    let foe = host.spawn(Spawn::character("foe").at(at(10.0, 10.0)).facing(Vec3::Z));
    host.world.set(agent, "foe", foe).unwrap();
    host.run(1);
    host.world.get(agent, "result").unwrap()
}

#[test]
fn points_are_named_from_where_an_entity_stands_and_looks() {
    let cases = [
        ("offset(foe, [-2, 0])", at(10.0, 8.0)),
        ("offset(foe, [0, 1, -3])", Vec3::new(13.0, 1.0, 10.0)),
        ("right(foe)", Vec3::Z.cross(Vec3::Y)),
        ("rotate(foe.facing, 90)", Vec3::Z.cross(Vec3::Y)),
        ("normalize([3, 4])", at(0.6, 0.8)),
        ("direction(foe, [10, 0])", Vec3::NEG_Z),
    ];
    for (expression, wanted) in cases {
        let found = value("position", expression).position().unwrap();
        assert!(found.distance(wanted) < 1e-5, "{expression}: {found}");
    }
    assert_eq!(value("position", "offset(none, [1, 0])"), Value::None);
}

#[test]
fn angles_tell_ahead_from_behind_and_left_from_right() {
    let cases = [
        ("angle(foe, [10, 5])", 180.0),
        ("angle(foe, self)", 135.0),
        ("bearing(foe, foe + right(foe))", 90.0),
        ("bearing(foe, offset(foe, [1, -1]))", -45.0),
        ("bearing(foe)", 45.0),
        ("dot(foe.facing, [1, 2])", 2.0),
    ];
    for (expression, wanted) in cases {
        let found = value("number", expression).number().unwrap();
        assert!((found - wanted).abs() < 1e-3, "{expression}: {found}");
    }
}
