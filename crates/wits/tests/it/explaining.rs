//! The hook by which a game's own node explains itself.

use wits::node::{Behavior, Context, Shape, Status};
use wits::{
    ActiveNode, Brain, Detail, Explanation, Key, Registry, Settings, Spawn, Type, Value, World,
};

/// Writes and draws while it explains, which must leave no mark.
struct WritesWhileExplaining(Key);

impl Behavior for WritesWhileExplaining {
    type State = u32;

    fn resume(&self, runs: &mut u32, _: &mut Context) -> Status {
        *runs += 1;
        Status::Running
    }

    fn explain(&self, runs: &u32, context: &mut Context, out: &mut Explanation) {
        context.set(&self.0, true);
        context.random(|rng| rng.unit());
        out.add("runs", Value::from(*runs));
        out.add_row("two\nlines").add("who", Value::from(context.me()));
    }
}

#[test]
fn running_nodes_explain_themselves_and_change_nothing() {
    let mut registry = Registry::new();
    registry.node("meddle", "", Shape::fields([]), |_, compiler| {
        WritesWhileExplaining(compiler.local("mark", Type::Bool))
    });
    let file = "{ wits: 1, brain: b, behavior: { sequence: [ meddle, meddle ] } }";
    let brain = Brain::parse("b.yaml", file, &registry).unwrap();
    let mut world = World::new(Settings::default());
    let ann = world.spawn(Spawn::agent(&brain).label("ann")).unwrap();
    assert_eq!(world.why(ann).unwrap().active, []);
    (0..3).for_each(|_| world.step());

    let before = world.state_hash();
    let [_, ActiveNode { reasons: said, .. }] = &world.why(ann).unwrap().active[..] else {
        panic!("the sequence and one child run")
    };
    assert_eq!(world.state_hash(), before);
    assert_eq!(said.fact("runs"), Some(&Detail::Value(3.into())));
    assert_eq!(said.to_string(), "sequence/meddle: runs 3\n  two lines: who ann\n");
}
