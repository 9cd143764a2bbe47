//! Brains made of several files, and the same brain from the builder.

use std::path::Path;

use wits::build::{BrainBuilder, MachineBuilder, Node, StateBuilder, TransitionBuilder};
use wits::{Brain, FileError, Registry, Spawn, Value};

use crate::host::{Host, brain, file};

/// Loads the first of some files that are held in memory.
pub fn load(files: &[(&str, String)]) -> Result<Brain, FileError> {
    let fetch = |path: &Path| {
        let found = files.iter().find(|(name, _)| Path::new(name) == path);
        Ok(found.ok_or(std::io::ErrorKind::NotFound)?.1.clone().into_bytes())
    };
    Brain::load_from(files[0].0, &Registry::new(), &fetch)
}

fn trace(brain: &Brain) -> String {
    let mut host = Host::new();
    let agent = host.spawn(Spawn::agent(brain));
    let mut trace = String::new();
    for round in 0..12 {
        trace += &host.run(7);
        host.world.set(agent, "alarm", round % 5 == 3).unwrap();
        let open: Vec<_> = host.world.open_requests().map(|request| request.ticket).collect();
        open.into_iter().for_each(|ticket| _ = host.world.complete(ticket, round % 3 != 0));
    }
    trace
}

#[test]
fn the_builder_gives_the_same_trace_as_the_file() {
    let typed = brain(
        "guard",
        "
        params: { patience: 150ms }
        memory: { alarm: false, rounds: 0 }
        derived: { calm: not alarm }
        actions: { shout: {}, strike: { power: number } }
        behaviors:
          hit: { takes: { force: number }, do: { action: { name: strike, with: { power: force } } } }
        behavior:
          machine:
            start: patrol
            states:
              patrol:
                do: { retry: { do: { sequence: [ { action: shout }, { wait: patience } ] } } }
                transitions: [ { when: not calm, to: fight, set: { rounds: rounds + 1 } } ]
              fight:
                do: { race: [ { use: { behavior: hit, with: { force: rounds } } }, { wait: 50ms } ] }
                transitions: [ { done: any, after: 200ms, to: patrol } ]",
    );
    let rounds = Node::retry(Node::sequence([Node::action("shout"), Node::wait("patience")]));
    let patrol = StateBuilder::new(rounds)
        .transition(TransitionBuilder::to("fight").when("not calm").set("rounds", "rounds + 1"));
    let blow = Node::race([Node::reuse("hit", [("force", "rounds")]), Node::wait("50ms")]);
    let fight = StateBuilder::new(blow)
        .transition(TransitionBuilder::to("patrol").done("any").after("200ms"));
    let machine = MachineBuilder::new("patrol").state("patrol", patrol).state("fight", fight);
    let built = BrainBuilder::new("guard", machine)
        .param("patience", "150ms")
        .memory("alarm", false)
        .memory("rounds", 0)
        .derived("calm", "not alarm")
        .action("shout", [])
        .action("strike", [("power", "number")])
        .behavior("hit", [("force", "number")], Node::action_with("strike", [("power", "force")]))
        .build(&Registry::new())
        .unwrap();
    assert!(trace(&typed).contains("cancel strike"));
    assert_eq!(trace(&built), trace(&typed));
}

const GUARD: &str = "
    params: { speed: 2, range: 10 }
    memory: { alarm: false }
    behaviors: { greet: { do: { cue: nod } } }
    behavior: { sequence: [ { use: greet }, { wait: 99s } ] }";

#[test]
fn extends_merges_maps_and_replaces_nodes() {
    let elite = "
        extends: ../guard.yaml
        params: { speed: 5 }
        behaviors: { greet: { do: { sequence: [ { cue: salute } ] } } }";
    let files = [("army/elite.yaml", file("elite", elite)), ("guard.yaml", file("guard", GUARD))];
    let elite = load(&files).unwrap();
    assert_eq!(elite.name(), "elite");
    assert_eq!(["speed", "range"].map(|name| elite.param(name).unwrap()), [5, 10].map(Value::from));
    assert_eq!(trace(&elite), "0 cue salute");
}

#[test]
fn an_import_lends_its_declarations_and_not_its_root() {
    let cook = "import: [ guard.yaml ]\nbehavior: { sequence: [ { cue: stir }, { use: greet }, { wait: 99s } ] }";
    let files = [("cook.yaml", file("cook", cook)), ("guard.yaml", file("guard", GUARD))];
    assert_eq!(trace(&load(&files).unwrap()), "0 cue stir, 0 cue nod");
}

#[test]
fn a_problem_names_the_file_that_it_is_in() {
    let base = file("guard", "behavior: { wiat: 1s }");
    let files = [("elite.yaml", file("elite", "extends: guard.yaml")), ("guard.yaml", base)];
    assert_eq!(load(&files).unwrap_err().problems()[0].file(), Some("guard.yaml"));
    let missing = load(&files[..1]).unwrap_err();
    assert_eq!(missing.problems()[0].line_and_column(), Some((3, 10)));
    assert!(missing.problems()[0].message().contains("guard.yaml"));
}

#[test]
fn a_random_argument_is_drawn_once_for_each_use() {
    let (mut host, id) = Host::solo(
        "
        memory: { first: 0, second: 0 }
        behaviors: { keep: { takes: { drawn: number }, do: { set: { first: drawn, second: drawn } } } }
        behavior: { use: { behavior: keep, with: { drawn: 'random(1, 2)' } } }",
    );
    let mut draw = || {
        host.run(1);
        assert_eq!(host.number(id, "first"), host.number(id, "second"));
        host.number(id, "first")
    };
    assert_ne!(draw(), draw());
}
