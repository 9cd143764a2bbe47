//! Runs the example of a game's own node and function.

#[path = "../../../examples/own_nodes.rs"]
mod own_nodes;

use std::collections::BTreeSet;

use own_nodes::{Weather, farm, work};

const DRY: Weather = Weather { rain: 0.0 };

#[test]
fn a_games_own_node_and_function_work_from_a_brain_file() {
    own_nodes::main().unwrap();
    let mut world = farm().unwrap();
    let days: BTreeSet<_> = (0..20).map(|_| work(&mut world, &DRY, 5)).collect();
    assert!(days.len() > 5, "only {} orders", days.len());
    for mut day in days {
        day.sort();
        assert_eq!(day, ["milk", "sow", "water", "weed"]);
    }
    assert_eq!(work(&mut world, &Weather { rain: 0.9 }, 2), ["shelter"]);
}

#[test]
fn a_snapshot_holds_a_games_own_growable_state() {
    let mut world = farm().unwrap();
    work(&mut world, &DRY, 2);
    let snapshot = world.snapshot();
    let rest = (work(&mut world, &DRY, 12), world.state_hash());
    world.restore(&snapshot);
    assert_eq!((work(&mut world, &DRY, 12), world.state_hash()), rest);
}

#[test]
fn a_function_can_ask_the_scene_about_sight_ground_and_bodies() {
    use wits::node::{Function, Scene};
    use wits::{Brain, Level, MaterialId, Registry, Spawn, Type, Value, Vec3, World};

    const POST: Vec3 = Vec3::new(4.5, 0.0, 0.5);
    type Question = fn(&Scene, Vec3) -> bool;
    let questions: [(_, Question); 3] = [
        ("sees", |scene, here| scene.in_sight(here, POST)),
        ("walks", |scene, here| scene.can_walk(here, POST, 0.3)),
        ("is_alone", |scene, here| scene.bodies_near(here, 2.0).count() == 1),
    ];
    let mut registry = Registry::new();
    for (name, ask) in questions {
        registry.function(Function::new(name, &[], Type::Bool, move |call| {
            ask(call.scene().unwrap(), call.body(call.me()).unwrap().position).into()
        }));
    }
    let file = "{ wits: 1, brain: scout, memory: { a: false, b: false, c: false },
        behavior: { set: { a: sees(), b: walks(), c: is_alone() } } }";
    let mut world = World::new(Default::default());
    world.set_level(Level::new(5, 1).unwrap());
    let scout = Spawn::agent(&Brain::parse("scout.yaml", file, &registry).unwrap());
    let scout = world.spawn(scout.at(Vec3::new(0.5, 0.0, 0.5))).unwrap();
    let rock = world.spawn(Spawn::object("rock").at(POST)).unwrap();
    let answers = |world: &mut World| {
        world.step();
        ["a", "b", "c"].map(|key| world.get(scout, key).unwrap())
    };
    assert_eq!(answers(&mut world), [Value::Bool(true); 3]);
    world.set_cell(2, 0, MaterialId::WALL).unwrap();
    world.teleport(rock, Vec3::X).unwrap();
    assert_eq!(answers(&mut world), [Value::Bool(false); 3]);
}

#[test]
fn a_node_can_be_registered_from_strings_known_only_at_run_time() {
    use wits::node::{Behavior, Context, Field, Shape};
    use wits::{Brain, Mind, Output, Registry, Status, Tick};

    struct Complain(String);

    impl Behavior for Complain {
        type State = ();

        fn resume(&self, _: &mut (), context: &mut Context) -> Status {
            context.warn("complaint", self.0.clone());
            Status::Success
        }
    }

    let mut registry = Registry::new();
    let manifest = String::from("complain;about;The subject.;rain,cold");
    let parts: Vec<&str> = manifest.split(';').collect();
    let shape =
        Shape::fields([Field::required(parts[1], Shape::words(parts[3].split(',')), parts[2])]);
    let key = parts[1].to_string();
    registry.node(parts[0], parts[2], shape, move |spec, _| Complain(spec[&key].word().into()));
    drop(manifest);

    let parse = |settings: &str| {
        let file = format!("{{ wits: 1, brain: b, behavior: {{ complain: {settings} }} }}");
        Brain::parse("b.yaml", &file, &registry)
    };
    let mut output = Output::default();
    Mind::new(&parse("{ about: cold }").unwrap(), 0).think(Tick(0), &mut output);
    assert_eq!(output.warnings()[0].message, "cold");
    assert!(parse("{ about: rian }").unwrap_err().to_string().contains("`rain`"));
    assert!(parse("{}").unwrap_err().to_string().contains("The subject."));
    let row = "| `about` | The subject. One of `rain`, `cold`. Required. |";
    assert!(wits::format::reference(&registry).contains(row));
}
