//! Choosing an offer, going there and using it.

use wits::{EntityId, Spawn, Value, Vec3};

use super::{PIANO, PLANNER, SCORER, kinds, person, recital};
use crate::host::{Host, at};

fn is_near(host: &Host, agent: EntityId, place: Vec3) -> bool {
    host.position(agent).distance(place) < 0.2
}

#[test]
fn a_piano_gets_played_with_no_edit_of_either_brain() {
    for body in [SCORER, PLANNER] {
        for (kinds, boredom) in [(&*kinds("rug: {}"), 50.0), (PIANO, 0.0)] {
            let mut host = Host::new();
            let ann = host.spawn(Spawn::agent(&person(body, kinds)));
            host.run(30);
            host.spawn(Spawn::object("piano").at(at(4.0, 0.0)).facing(at(0.0, 1.0)));
            host.run(150);
            assert_eq!(host.number(ann, "boredom"), 50.0, "it gives nothing until it is over");
            host.run(90);
            assert_eq!(host.number(ann, "boredom"), boredom);
            if kinds == PIANO {
                assert!(is_near(&host, ann, at(4.0, 1.0)));
                assert!(host.world.body(ann).unwrap().facing.z < -0.9);
                assert_eq!(host.names("choose"), ["piano.play"]);
            }
        }
    }
}

#[test]
fn the_choice_is_the_one_that_brute_force_finds() {
    let gifts = [("fridge", 0.0, -30.0), ("stove", 20.0, -80.0), ("tv", -35.0, 10.0)];
    let entry = |(kind, boredom, hunger): (&str, f32, f32)| {
        let gives = format!("boredom: {{ add: {boredom} }}, hunger: {{ add: {hunger} }}");
        format!("{kind}: {{ offers: {{ use: {{ gives: {{ {gives} }} }} }} }}")
    };
    let brain = person(SCORER, &kinds(&gifts.map(entry).join(", ")));
    let (mut rng, mut winners) = (wits::Rng::new(3), std::collections::BTreeSet::new());
    for _ in 0..100 {
        let (mut host, [boredom, hunger]) = (Host::new(), [(); 2].map(|()| 100.0 * rng.unit()));
        host.spawn(Spawn::agent(&brain).set("boredom", boredom).set("hunger", hunger));
        let misery = |boredom: f32, hunger: f32| {
            (boredom / 100.0).clamp(0.0, 1.0) + (hunger / 100.0).clamp(0.0, 1.0).powi(2)
        };
        let mut best = (0.0, String::new());
        for (index, (kind, bores, feeds)) in gifts.into_iter().cycle().take(6).enumerate() {
            let (distance, label) = (2.0 + 60.0 * rng.unit(), format!("{kind}{index}"));
            host.spawn(Spawn::object(kind).label(&label).at(at(distance, 0.0)));
            let relief = misery(boredom, hunger) - misery(boredom + bores, hunger + feeds);
            let score = relief / (1.0 + distance / 50.0);
            if score > best.0 {
                best = (score, label);
            }
        }
        host.run(1);
        let choice = host.trace.iter().find(|entry| entry.event == "choose");
        let target = choice.map(|entry| entry.details[1].1.clone());
        assert_eq!(target, (best.0 > 0.0).then_some(wits::Detail::Text(best.1)));
        winners.extend(host.names("choose").into_iter().map(String::from));
    }
    assert_eq!(winners.len(), 3);
}

#[test]
fn agents_stand_in_line_take_turns_and_do_not_think_while_they_wait() {
    let drifting = SCORER.replace("hunger: { min", "hunger: { rate: 1, min");
    for body in [&drifting, PLANNER] {
        let mut host = Host::new();
        let agents = recital(&mut host, &person(body, &PIANO.replace("2s", "10s")), 4);
        let places = [9.0, 8.1, 7.2, 6.3].map(|x| at(x, 0.0));
        for turn in 0..4 {
            host.run(180);
            for (agent, place) in agents[turn..].iter().zip(places) {
                assert!(is_near(&host, *agent, place), "{turn}: {}", host.position(*agent));
                assert_eq!(host.number(*agent, "boredom"), 50.0);
            }
            let thinks = host.world.thinks();
            host.run(400);
            assert_eq!(host.world.thinks(), thinks);
            while host.number(agents[turn], "boredom") > 0.0 {
                host.run(1);
            }
            host.world.despawn(agents[turn]).unwrap();
        }
    }
}

#[test]
fn each_slot_has_its_own_place_and_an_offer_may_keep_to_some() {
    let sofa = kinds(
        "piano: { slots: { low: [1, -1], high: [1, 1], lid: [0, 0] }, offers: {
            duet: { slots: [ low, high ], gives: { boredom: 0 }, do: { wait: 9s } } } }",
    );
    let mut host = Host::new();
    let agents = recital(&mut host, &person(SCORER, &sofa), 3);
    host.run(120);
    for (agent, place) in agents.iter().zip([at(9.0, 1.0), at(9.0, -1.0), at(8.0, 2.0)]) {
        assert!(is_near(&host, *agent, place), "{}", host.position(*agent));
    }
}

#[test]
fn objects_get_their_kinds_state_and_slots_whenever_they_came_and_can_be_used_up() {
    let jar = kinds(
        "jar: { state: { sweets: 2 }, slots: 3, offers: { take: { when: it.sweets > 0,
            gives: { boredom: { add: -10 } },
            do: { sequence: [ { set: { it.sweets: it.sweets - 1 } }, { wait: 0.2s } ] } } } }",
    );
    for body in [SCORER, PLANNER] {
        let mut host = Host::new();
        let early = host.spawn(Spawn::object("jar").at(at(1.0, 0.0)));
        let ann = host.spawn(Spawn::agent(&person(body, &jar)));
        let own = host.spawn(Spawn::object("jar").at(at(2.0, 0.0)).set("sweets", 1).slots(2));
        let state = |host: &Host| [early, own].map(|jar| host.number(jar, "sweets"));
        assert_eq!(state(&host), [2.0, 1.0]);
        assert_eq!([early, own].map(|jar| host.world.body(jar).unwrap().slots), [3, 2]);
        host.run(300);
        assert_eq!((state(&host), host.number(ann, "boredom")), ([0.0; 2], 20.0));
    }
}

#[test]
fn a_planner_brings_about_what_an_offer_needs_and_a_utility_waits_for_it() {
    let fair = kinds(
        "ride: { offers: { go: { needs: { coins: { at_least: 2 } },
            gives: { boredom: 0, coins: { add: -2 }, hunger: { add: 0.5 } } } } },
         well: { offers: { fish: { gives: { coins: { add: 1 } } } } }",
    );
    let start = |body| {
        let mut host = Host::new();
        host.spawn(Spawn::object("ride").at(at(2.0, 0.0)));
        host.spawn(Spawn::object("well").at(at(-2.0, 0.0)));
        let ann = host.spawn(Spawn::agent(&person(body, &fair)));
        host.run(200);
        (host, ann)
    };
    let keys = |host: &Host, ann| ["boredom", "coins", "hunger"].map(|key| host.number(ann, key));
    let (host, ann) = start(PLANNER);
    assert_eq!(keys(&host, ann), [0.0, 0.0, 0.5]);
    let (mut host, ann) = start(SCORER);
    assert_eq!(keys(&host, ann), [50.0, 0.0, 0.0]);
    host.world.set(ann, "coins", 3).unwrap();
    host.run(60);
    assert_eq!(keys(&host, ann), [0.0, 1.0, 0.5]);
}

#[test]
fn an_offer_is_only_for_the_kinds_that_it_names_and_for_objects_that_the_node_considers() {
    let for_children = PIANO.replace("wait: true", "for: [ child, cat ]");
    for (offers, kind, x, plays) in [
        ("all", "child", 30.0, true),
        ("all", "adult", 3.0, false),
        ("known", "cat", 3.0, true),
        ("known", "cat", 300.0, false),
        ("{ when: distance(it) < 5 or coins > 0 }", "cat", 3.0, true),
        ("{ when: distance(it) < 5 or coins > 0 }", "cat", 9.0, false),
    ] {
        for body in [SCORER, PLANNER] {
            let brain =
                person(&body.replace("offers: all", &format!("offers: {offers}")), &for_children);
            let mut host = Host::new();
            host.spawn(Spawn::object("piano").at(at(x, 0.0)));
            host.spawn(Spawn::agent(&brain).kind(kind));
            host.run(60);
            assert_eq!(!host.names("choose").is_empty(), plays, "{offers} {kind} {x}");
        }
    }
}

#[test]
fn two_talk_together_and_nobody_asks_whoever_is_busy() {
    let talk = "  person:\n    offers:\n      talk: { together: true, gives: { hunger: 0 }, do: { wait: 1s } }";
    let goal = "goals: { fed: { want: { hunger: 0 } },";
    for body in
        [SCORER, &PLANNER.replace("goals: {", goal).replace("0 } } }", "0 }, priority: 1 } }")]
    {
        let brain = person(body, &format!("{}{talk}", PIANO.replace("2s", "20s")));
        let mut host = Host::new();
        let pianist = recital(&mut host, &brain, 1)[0];
        host.run(30);
        host.world.set(pianist, "hunger", 40).unwrap();
        let pair = [6.0, -2.0].map(|x| {
            host.spawn(Spawn::agent(&brain).at(at(x, 0.0)).set("boredom", 0).set("hunger", 40))
        });
        host.run(300);
        assert_eq!(
            [pair[0], pair[1], pianist].map(|it| host.number(it, "hunger")),
            [0.0, 0.0, 40.0]
        );
        let starts = host.ticks("together", "person.talk");
        assert!(starts.len() == 2 && starts[0] == starts[1], "{starts:?}");
        assert!(host.names("together_failed").is_empty());
        assert!(host.position(pair[0]).distance(host.position(pair[1])) < 1.5);
    }
}

#[test]
fn whoever_is_asked_agrees_if_it_has_nothing_better_to_do() {
    let talk = kinds(
        "person: { offers: { talk: { together: true, gives: { hunger: 0 }, when: coins > 0 } } }",
    );
    for (hunger, left) in [(30, 0.0), (0, 80.0)] {
        let (mut host, brain) = (Host::new(), person(SCORER, &talk));
        let asker = host.spawn(Spawn::agent(&brain).set("hunger", 80).set("coins", 1));
        let other = host.spawn(Spawn::agent(&brain).at(at(3.0, 0.0)).set("hunger", hunger));
        host.run(120);
        assert_eq!([asker, other].map(|it| host.number(it, "hunger")), [left, 0.0]);
    }
}

#[test]
fn why_shows_what_each_offer_would_relieve() {
    let mut host = Host::new();
    let ann = recital(&mut host, &person(SCORER, PIANO), 1)[0];
    host.run(5);
    let why = host.world.why(ann).unwrap().to_string();
    assert!(why.contains("piano.play: target"), "{why}");
    assert!(why.contains("boredom: input 50, after 0, score 0.5"), "{why}");
}

#[test]
fn a_nodes_own_option_scores_by_its_gifts_too() {
    let (mut host, ann) = Host::solo(
        "memory: { energy: { start: 20, min: 0, max: 100 }, clean: false, lazy: 1 }
behavior:
  utility:
    wants: { energy: { from: 100, weight: lazy }, clean: { from: 1, to: 0, weight: 0.25 } }
    options:
      nap: { gives: { energy: { add: 60 } }, do: { wait: 1s } }
      wash: { gives: { clean: true }, do: { cue: splash } }",
    );
    host.run(200);
    assert_eq!(host.names("choose"), ["nap", "wash", "nap"]);
    assert_eq!(host.number(ann, "energy"), 100.0);
    assert_eq!(host.world.get(ann, "clean").unwrap(), Value::Bool(true));
}

#[test]
fn of_those_who_arrive_on_one_tick_only_as_many_are_served_as_there_are_portions() {
    let jar = kinds(
        "jar: { slots: 4, state: { sweets: 0 }, offers: { take: { when: it.sweets > 0,
            gives: { boredom: 0 },
            do: { sequence: [ { condition: slot_of(it) == none },
                { set: { it.sweets: it.sweets - 1 } }, { wait: 0.2s } ] } } } }",
    );
    for (body, sweets) in [(SCORER, 1), (SCORER, 3), (PLANNER, 1), (PLANNER, 3)] {
        let (mut host, brain) = (Host::new(), person(body, &jar));
        let jar = host.spawn(Spawn::object("jar").set("sweets", sweets));
        let agents = [at(2.0, 0.0), at(-2.0, 0.0), at(0.0, 2.0), at(0.0, -2.0)]
            .map(|start| host.spawn(Spawn::agent(&brain).at(start)));
        host.run(300);
        let served = agents.iter().filter(|it| host.number(**it, "boredom") == 0.0).count();
        assert_eq!((host.number(jar, "sweets"), served as i32), (0.0, sweets));
    }
}

#[test]
fn those_who_have_had_their_turn_make_way_for_the_next() {
    let keg = kinds(
        "keg: { offers: { drink: { wait: true, gives: { boredom: 0 }, do: { wait: 1s } } } }",
    );
    let guest =
        person(&format!("{SCORER}\n    body: {{ speed: 4, radius: 0.35, avoid: true }}"), &keg);
    let mut host = Host::new();
    host.spawn(Spawn::prop("keg"));
    let spawn = |rank| host.spawn(Spawn::agent(&guest).at(at(4.0 + 1.2 * rank as f32, -3.0)));
    let guests = Vec::from_iter((0..10).map(spawn));
    host.run(60 * 25);
    assert_eq!(host.names("move_failed"), [""; 0]);
    assert!(guests.iter().all(|guest| host.number(*guest, "boredom") == 0.0));
}
