//! What `World::why` says of each technique, and that asking leaves no mark.

use wits::{Detail, EntityId, Mind, Output, Spawn, Tick, Value, Why};

use crate::host::{Host, at, brain};

fn explaining(body: &str) -> (Host, EntityId) {
    let mut host = Host::new();
    host.world.set_explaining(true);
    let ann = host.spawn(Spawn::agent(&brain("test", body)).label("ann").faction("guards"));
    (host, ann)
}

fn why(host: &Host, agent: EntityId) -> String {
    host.world.why(agent).unwrap().to_string()
}

/// The line that says what woke the agent.
fn woke(host: &Host, agent: EntityId) -> String {
    why(host, agent).lines().nth(1).unwrap().into()
}

const TREE: &str = "
    memory: { health: 100, ammo: 0 }
    derived: { hurt: health < 30 }
    actions: { shoot: {}, taunt: {}, punch: { force: number } }
    behavior:
      reactive_selector:
        - { name: flee, sequence: [ { condition: hurt }, { wait: 9s } ] }
        - while: { condition: ammo > 0, do: { action: shoot } }
        - cooldown: { for: 5s, do: { action: taunt } }
        - sequence:
            - condition: health > 50
            - timeout: { after: 2s, do: { action: { name: punch, with: { force: health / 10 } } } }
";

const MACHINE: &str = "
    memory: { noise: 0, foe: entity }
    events: { taunted: { by: entity, level: number } }
    actions: { shout: {} }
    behavior:
      machine:
        states:
          calm:
            transitions:
              - { event: taunted, when: event.level > noise, to: angry, set: { noise: 9 } }
          angry:
            do: { action: shout }
            transitions:
              - { done: failure, to: calm }
              - { after: 3s, when: noise < 1, to: calm }
";

#[test]
fn a_tree_says_why_each_earlier_branch_failed() {
    let (mut host, ann) = explaining(TREE);
    host.run(30);
    host.complete(ann, "taunt", false);
    host.run(30);
    let expected = "\
ann (test) at 0.98s, tick 59
woke at 0.5s: outcome of action taunt: result refused

reactive_selector: child 4 of 4
| flee: sequence: failed at 0.52s, by condition hurt (hurt = false, health = 100)
| while { condition: ammo > 0 }: failed at 0.52s (ammo = 0)
| cooldown { for: 5s }: failed at 0.52s, ready at 5.5s
  sequence: child 2 of 2
  | condition health > 50: succeeded at 0.5s (health = 100)
    timeout { after: 2s }: until 2.5s
      action { name: punch, with: { force: health / 10 } }
      | waits for the game: action punch (force = 10)

memory: ammo = 0, health = 100
";
    assert_eq!(why(&host, ann), expected);
}

#[test]
fn a_machine_gives_the_values_that_its_transition_read_and_not_the_present_ones() {
    let (mut host, ann) = explaining(MACHINE);
    host.run(60);
    host.world.send(ann, "taunted", &[("by", ann.into()), ("level", 2.into())]).unwrap();
    host.run(31);
    let expected = "\
ann (test) at 1.5s, tick 90: angry
woke at 1s: event taunted (by = ann, level = 2)

machine in angry
| went from calm to angry: at 1s, on event taunted, when event.level > noise (event.level = 2, noise = 0)
| would go to calm: done failure
| would go to calm: after 3s, when noise < 1, due 4s (noise = 9)
  action shout
  | waits for the game: action shout

memory: foe = none, noise = 9
";
    assert_eq!(why(&host, ann), expected);
    host.complete(ann, "shout", false);
    host.run(1);
    let expected = "\
ann (test) at 1.52s, tick 91: calm
woke at 1.52s: outcome of action shout: result refused

machine in calm
| went from angry to calm: at 1.52s, done failure
|   action shout: failed at 1.52s, reason refused
| would go to angry: on event taunted, when event.level > noise

memory: foe = none, noise = 9
";
    assert_eq!(why(&host, ann), expected);
}

#[test]
fn each_kind_of_news_is_named_as_what_woke_the_agent() {
    let (mut host, ann) = explaining(
        "
        params: { limit: 5 }
        memory: { alarm: false, unread: 0, hunger: { start: 0, rate: 0.25, max: 1 }, box: entity }
        others: { open: bool }
        senses: { sight: { range: 5, cone: 360 } }
        behavior:
          parallel:
            - wait: 1s
            - while:
                condition: not alarm or hunger < 0.5 or count(visible.hostile) < limit and not box.open
                do: { wait: 99s }
        ",
    );
    let chest = host.spawn(Spawn::object("box").label("chest").at(at(50.0, 0.0)));
    host.world.set(ann, "box", chest).unwrap();
    host.run(1);
    assert_eq!(woke(&host, ann), "woke at 0s: start");
    host.run(29);
    host.world.set(ann, "alarm", true).unwrap();
    host.world.set(ann, "unread", 1).unwrap();
    host.run(1);
    assert_eq!(woke(&host, ann), "woke at 0.5s: key alarm: was false, now true");
    host.run(40);
    assert_eq!(woke(&host, ann), "woke at 1s: deadline of wait 1s");
    host.run(79);
    assert!(woke(&host, ann).contains("drift to a threshold (hunger = 0.5"), "{}", why(&host, ann));
    host.world.set_param("test", "limit", 4).unwrap();
    host.run(30);
    assert_eq!(woke(&host, ann), "woke at 2.5s: param limit: was 5, now 4");
    let bob = host.spawn(Spawn::character("thief").label("bob").faction("thieves").at(at(2., 0.)));
    host.run(30);
    assert!(woke(&host, ann).ends_with("senses: saw bob"), "{}", why(&host, ann));
    assert!(why(&host, ann).contains("\nsees bob: hostile, at [2, 0, 0], meter "));
    host.world.teleport(bob, at(40.0, 0.0)).unwrap();
    host.run(30);
    assert!(woke(&host, ann).ends_with("senses: lost bob"), "{}", why(&host, ann));
    assert!(why(&host, ann).contains("\nremembers bob: hostile, at [2, 0, 0], from 3."));
    host.world.despawn(chest).unwrap();
    host.run(1);
    assert_eq!(woke(&host, ann), "woke at 4s: entity: despawned chest");
    host.world.stun(ann, 0.5).unwrap();
    host.run(1);
    assert_eq!(woke(&host, ann), "stunned until 4.52s");
    host.run(40);
    assert_eq!(woke(&host, ann), "woke at 4.52s: stun ended");
}

#[test]
fn a_root_that_finished_says_how() {
    let body = "
        memory: { coins: 2 }
        behavior: { sequence: [ { condition: coins > 3 }, { wait: 1s } ] }
    ";
    let mut mind = Mind::new(&brain("test", body), 0);
    mind.set_explaining(true);
    mind.think(Tick(0), &mut Output::default());
    let expected = "sequence: failed at 0s, by condition coins > 3 (coins = 2)\n";
    assert_eq!(mind.why().ended.unwrap().to_string(), expected);
}

#[test]
fn explaining_changes_neither_the_hash_nor_the_trace_nor_sleep() {
    let body = "
        memory: { luck: 0, tired: { start: 0, rate: 0.5, max: 1 } }
        behavior:
          machine:
            states:
              play:
                do:
                  selector:
                    - sequence: [ { condition: 'random(0, 1) < 0.5 or tired > 2' }, { wait: 0.1s } ]
                    - set: { luck: 'random(0, 1)' }
                transitions: [ { done: any, when: luck < 2 or tired > 0, to: rest } ]
              rest: { transitions: [ { after: 0.2s, to: play } ] }
    ";
    let ((mut plain, _), (mut noted, ann)) = (Host::solo(body), Host::solo(body));
    for tick in 0..300 {
        noted.world.set_explaining(tick % 100 < 80);
        assert_eq!(plain.run(1), noted.run(1));
        noted.world.why(ann).unwrap();
        assert_eq!(plain.world.state_hash(), noted.world.state_hash());
    }
    assert!(plain.names("enter").len() > 20);
    assert_eq!(plain.world.thinks(), noted.world.thinks());
}

#[test]
fn with_explaining_off_only_the_present_is_told() {
    let (mut host, ann) = explaining(MACHINE);
    host.world.send(ann, "taunted", &[("level", 2.into())]).unwrap();
    host.run(2);
    host.world.set_explaining(false);
    let why = host.world.why(ann).unwrap();
    assert_eq!((why.states().collect::<Vec<_>>(), &why.woke), (vec!["angry"], &None));
    assert!(why.active[0].reasons.rows.iter().all(|row| row.label.starts_with("would go")));
}

#[test]
fn a_snapshot_brings_back_the_reasons_of_its_time() {
    let (mut host, ann) = explaining(MACHINE);
    host.world.send(ann, "taunted", &[("level", 2.into())]).unwrap();
    host.run(2);
    let (snapshot, then) = (host.world.snapshot(), host.world.why(ann).unwrap());
    host.complete(ann, "shout", false);
    host.run(2);
    assert_ne!(host.world.why(ann).unwrap().woke, then.woke);
    host.world.restore(&snapshot);
    assert_eq!(host.world.why(ann).unwrap(), then);
}

#[test]
fn the_data_goes_through_json_as_plain_values() {
    let (mut host, ann) = explaining(TREE);
    host.world.set(ann, "health", 60.5).unwrap();
    host.run(2);
    let why = host.world.why(ann).unwrap();
    let json = serde_json::to_string(&why).unwrap();
    assert!(json.contains(r#""values":{"hurt":false,"health":60.5}"#), "{json}");
    assert_eq!(serde_json::from_str::<Why>(&json).unwrap(), why);
    assert_eq!(why.memory[1], ("health".into(), Detail::Value(Value::Number(60.5))));
}

#[test]
fn names_cannot_steer_a_terminal() {
    let mut host = Host::new();
    let body =
        r#"behavior: { machine: { states: { "a\eb": { do: { name: "c\nd", wait: 1s } } } } }"#;
    let ann = host.spawn(Spawn::agent(&brain("test", body)).label("e\x07f"));
    host.run(1);
    let text = why(&host, ann);
    assert!(!text.replace('\n', "").contains(char::is_control));
    assert!(text.starts_with("e f (test) at 0s, tick 0: a b\n") && text.contains("c d: wait"));
}

#[test]
fn states_side_by_side_are_listed_in_the_order_of_the_file() {
    let (mut host, ann) = explaining(
        "
    actions: { chat: {} }
    behavior:
      parallel:
        - machine: { states: { walk: { do: { machine: { states: { stride: {} } } } } } }
        - machine: { states: { talk: { do: { race: [ { action: chat }, { wait: 9s } ] } } } }
",
    );
    host.run(1);
    let (mind, why) = (host.world.mind(ann).unwrap(), host.world.why(ann).unwrap());
    assert_eq!(Vec::from_iter(mind.states()), ["walk", "stride", "talk"]);
    assert!(mind.states().eq(why.states()));
    assert!(mind.active().eq(why.active.iter().map(|node| &node.reasons.label)));
    assert_eq!(host.world.activity(ann).unwrap().name, Some("talk"));
    assert!(why.to_string().starts_with("ann (test) at 0s, tick 0: walk > stride + talk\n"));
    let doing = wits::debug::ActivitySummary::of(mind);
    assert_eq!((doing.states.outermost(), doing.action.as_str()), (Some("talk"), "chat"));
    assert_eq!(doing.states, wits::debug::States::told_by(&why));
}
