//! A manifest lets a brain be checked as its game would check it.

use wits::node::{Behavior, Context, Field, Function, Shape};
use wits::{Brain, Registry, Status, Type, Value};

struct Idle;

impl Behavior for Idle {
    type State = ();

    fn resume(&self, _: &mut (), _: &mut Context) -> Status {
        Status::Running
    }
}

fn game() -> Registry {
    let shape = Shape::fields([
        Field::required("mood", Shape::Expr, "A name."),
        Field::optional("where", Shape::Expr, "A test of `it`."),
        Field::optional("into", Shape::Text, "A key."),
        Field::optional("on", Shape::Text, "An event."),
        Field::optional("set", Shape::map(Shape::Expr), "Keys to write at the event."),
        Field::optional("then", Shape::list(Shape::Node), "Children, which know `prey`."),
    ]);
    let mut registry = Registry::new();
    registry.node("lurk", "Lies in wait.", Shape::Expr.or(shape), |spec, compiler| {
        compiler.expression(spec.short_for("mood"), Type::Name);
        compiler.with_it(|compiler| compiler.optional(&spec["where"], Type::Bool));
        compiler.key(&spec["into"]);
        compiler.on_event(&spec["on"], |compiler, _| compiler.assignments(&spec["set"]));
        let prey = wits::node::Expr::key(compiler.local("prey", Type::Entity));
        compiler.with_names(vec![("prey".into(), prey)], |compiler| {
            spec["then"].items().iter().for_each(|child| _ = compiler.child(child));
        });
        Idle
    });
    let tastiest =
        Function::new("tastiest", &[Type::List, Type::Number], Type::Entity, |_| Value::None);
    registry.function(tastiest.binds_it().about("The best meal."));
    registry
}

#[test]
fn stand_ins_find_just_the_problems_that_the_game_finds() {
    let (game, mut tool) = (game(), Registry::new());
    tool.add_manifest("m.json", &game.manifest()).unwrap();
    let cases = [
        ("sly", true),
        ("{ mood: sly, where: distance(it) < 3, into: foe, then: [ { face: prey } ] }", true),
        ("{ mood: sly, on: seen, set: { foe: event.who } }", true),
        ("{ mood: sly, where: \"exists(tastiest(visible.all, distance(it)))\" }", true),
        ("{ mood: 3 }", false),
        ("{ mod: sly }", false),
        ("{ mood: sly, where: distance(it) }", false),
        ("{ mood: sly, into: fo }", false),
        ("{ mood: sly, on: seen, set: { foe: 3 } }", false),
        ("{ mood: sly, then: [ { face: pray } ] }", false),
        ("{ mood: sly, where: tastiest(1) }", false),
    ];
    for (settings, is_right) in cases {
        let text = format!(
            "wits: 1\nbrain: a\nmemory: {{ foe: entity }}\nbehavior: {{ lurk: {settings} }}"
        );
        let check = |registry| {
            Brain::parse("a.yaml", &text, registry).map(drop).map_err(|it| it.to_string())
        };
        assert_eq!(check(&game).is_ok(), is_right, "{settings}");
        assert_eq!(check(&tool), check(&game), "{settings}");
    }
    assert_eq!(wits::format::brain_schema(&tool), wits::format::brain_schema(&game));
    assert_eq!(wits::format::reference(&tool), wits::format::reference(&game));
}

#[test]
fn it_holds_only_what_the_game_added() {
    let manifest: serde_json::Value = serde_json::from_str(&game().manifest()).unwrap();
    assert_eq!(manifest["nodes"].as_object().unwrap().len(), 1);
    assert_eq!(manifest["functions"].as_array().unwrap().len(), 1);
}

#[test]
fn a_bad_manifest_is_refused_at_its_line() {
    let deep = format!(
        "{{\"wits_manifest\": 1, \"nodes\": {{\"a\": {{\"shape\": {}",
        "{\"list\": ".repeat(100_000)
    );
    let cases = [
        ("", "m.json:1"),
        ("{\n\"nodes\": {}}", "m.json:2"),
        ("{\"wits_manifest\": 9}", "format 9"),
        (&deep, "not a manifest"),
    ];
    for (text, part) in cases {
        let error = Registry::new().add_manifest("m.json", text).map(drop).unwrap_err().problems()
            [0]
        .summary();
        assert!(error.contains(part), "{error}");
    }
}

#[test]
fn the_nearest_one_above_a_brain_is_found() {
    let folder = tempfile::tempdir().unwrap();
    let brain = folder.path().join("npcs/a.yaml");
    let mut project = wits_text::Project::default();
    project.open(&brain, "wits: 1\nbrain: a\nbehavior: { lurk: sly }");
    assert!(project.problems(&brain)[0].message.contains("unknown node"));
    std::fs::write(folder.path().join(wits::format::MANIFEST_NAME), game().manifest()).unwrap();
    assert_eq!(project.problems(&brain), []);
}
