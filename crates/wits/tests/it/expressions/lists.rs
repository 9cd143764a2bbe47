//! `all`, and lists in memory.

use std::collections::BTreeSet;

use wits::{Brain, EntityId, Registry, Rng, Spawn, Value};

use crate::host::{Host, at, brain, file};

fn list(host: &Host, agent: EntityId, key: &str) -> Vec<EntityId> {
    host.world.list(agent, key).unwrap().collect()
}

#[test]
fn all_gives_the_unsensed_and_sleeps_until_one_of_the_kind_comes_or_goes() {
    let (mut host, agent) = Host::solo(
        "
        memory: { apples: int }
        behavior: { set: { apples: count(all(apple)) } }",
    );
    let far = host.spawn(Spawn::object("apple").at(at(500.0, 0.0)));
    host.run(3);
    let thinks = host.world.thinks();
    host.spawn(Spawn::object("stone"));
    host.run(10);
    assert_eq!((host.world.get(agent, "apples"), host.world.thinks()), (Ok(1.into()), thinks));
    host.spawn(Spawn::object("apple"));
    host.run(1);
    assert_eq!(host.world.get(agent, "apples"), Ok(2.into()));
    host.world.despawn(far).unwrap();
    host.run(1);
    assert_eq!(host.world.get(agent, "apples"), Ok(1.into()));
}

#[test]
fn the_nearest_of_all_need_not_be_sensed() {
    let (mut host, agent) = Host::solo(
        "
        memory: { food: entity }
        behavior: { set: { food: nearest(all(apple)) } }",
    );
    let apples = [90.0, 70.0, 80.0].map(|x| host.spawn(Spawn::object("apple").at(at(x, 0.0))));
    host.run(1);
    assert_eq!(host.world.get(agent, "food"), Ok(apples[1].into()));
}

#[test]
fn an_agent_that_watches_many_entities_sleeps_until_one_changes() {
    let (mut host, agent) = Host::solo(
        "
        others: { ripe: bool }
        memory: { count: int }
        behavior: { set: { count: \"count(where(all(apple), it.ripe))\" } }",
    );
    let apples = [(); 9].map(|()| host.spawn(Spawn::object("apple").set("ripe", false)));
    host.run(3);
    let thinks = host.world.thinks();
    host.run(10);
    assert_eq!(host.world.thinks(), thinks);
    host.world.set(apples[8], "ripe", true).unwrap();
    host.run(1);
    assert_eq!(host.world.get(agent, "count"), Ok(1.into()));
}

#[test]
fn a_list_in_memory_acts_as_a_set_through_despawns_saves_and_snapshots() {
    let keeper = brain(
        "keeper",
        "
        memory: { kept: list, size: int, knows: false }
        events: { add: { who: entity }, drop: { who: entity }, ask: { who: entity } }
        behavior:
          machine:
            states: { on: { do: { repeat: { do: { set: { size: count(kept) } } } } } }
            transitions:
              - { event: add, to: on, set: { kept: kept + event.who } }
              - { event: drop, to: on, set: { kept: kept - event.who } }
              - { event: ask, to: on, set: { knows: \"has(kept, event.who)\" } }",
    );
    let mut host = Host::new();
    let agent = host.spawn(Spawn::agent(&keeper));
    let mut things = [(); 40].map(|()| host.spawn(Spawn::object("thing")));
    let (mut rng, mut model) = (Rng::new(1), BTreeSet::new());
    for _ in 0..300 {
        let thing = &mut things[rng.below(40)];
        let event = ["add", "add", "drop", "ask", "despawn", "save"][rng.below(6)];
        match event {
            "despawn" => {
                model.remove(thing);
                host.world.despawn(*thing).unwrap();
                *thing = host.spawn(Spawn::object("thing"));
            }
            "save" => {
                let (hash, saved) = (host.world.state_hash(), host.world.save(&[]).unwrap());
                host.world.restore(&host.world.snapshot());
                host.world.load(&saved).unwrap();
                assert_eq!(host.world.state_hash(), hash);
            }
            _ => host.world.send(agent, event, &[("who", Value::from(*thing))]).unwrap(),
        }
        host.run(2);
        match event {
            "add" => _ = model.insert(*thing),
            "drop" => _ = model.remove(thing),
            "ask" => assert_eq!(host.world.get(agent, "knows"), Ok(model.contains(thing).into())),
            _ => {}
        }
        assert_eq!(list(&host, agent, "kept"), Vec::from_iter(model.iter().copied()));
        assert_eq!(host.world.get(agent, "size"), Ok((model.len() as u32).into()));
    }
    assert!(model.len() > 4);
}

#[test]
fn lists_are_written_out_joined_and_emptied() {
    let (mut host, agent) = Host::solo(
        "
        memory: { both: list, pair: [], rest: { type: list }, empty: list }
        derived: { pear: nearest(all(pear)) }
        behavior:
          set:
            both: all(pear) + all(apple) + all(pear)
            pair: [ pear, self, none ]
            rest: both - pair
            empty: []",
    );
    let [a, b, c] = ["pear", "apple", "pear"].map(|it| host.spawn(Spawn::object(it).label(it)));
    host.run(1);
    let lists = ["both", "pair", "rest", "empty"].map(|key| list(&host, agent, key));
    assert_eq!(lists, [vec![a, b, c], vec![agent, a], vec![b, c], vec![]]);
    assert!(host.world.why(agent).unwrap().to_string().contains("rest = [apple, pear]"));
}

#[test]
fn a_list_outside_memory_is_refused() {
    let text = file("b", "stats: { foes: list }\nbehavior: { wait: 1s }");
    let error = Brain::parse("b.yaml", &text, &Registry::new()).unwrap_err();
    assert!(error.to_string().contains("only memory holds lists"), "{error}");
}
