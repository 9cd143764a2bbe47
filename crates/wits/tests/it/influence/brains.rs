//! What a brain file alone can do with influence.

use wits::{Brain, Name, Registry, Spawn, Stamp, Vec3};

use crate::host::{Host, at, brain, file, level};

#[test]
fn each_faction_holds_its_own_territory_wherever_it_goes() {
    let soldier = brain(
        "soldier",
        "
        memory: { health: 1, goal: position, threat: number }
        derived: { enemy: \"if(self.faction == red, 'blue', 'red')\" }
        body: { stamps: [ { layer: self.faction, strength: health * 2, radius: 4 } ] }
        behavior: { sequence: [ { move_to: goal }, { set: { threat: influence(enemy) } } ] }",
    );
    let mut host = Host::new();
    let [red, blue] = [("red", 0.5, 8.5), ("blue", 10.5, 10.5)].map(|(side, from, to)| {
        host.spawn(Spawn::agent(&soldier).faction(side).at(at(from, 0.5)).set("goal", at(to, 0.5)))
    });
    host.world.set(blue, "health", 0.5).unwrap();
    host.run(200);
    assert_eq!([red, blue].map(|id| host.number(id, "threat")), [0.5, 1.0]);
    assert_eq!(host.world.influence("red", at(0.5, 0.5)), 0.0);
    host.world.despawn(blue).unwrap();
    host.run(12);
    assert_eq!(host.number(red, "threat"), 0.0);
}

#[test]
fn a_searcher_marks_what_it_has_seen_and_forgets_it_in_time() {
    let mut host = Host::new();
    host.world.set_level(level(&["............", "......#.....", "............"]));
    let guard = brain(
        "guard",
        "
        influence: { searched: { combine: max, half_life: 2s } }
        senses: { sight: { range: 8, cone: 90 } }
        body: { stamps: [ { layer: searched, in_sight: true, falloff: 0 } ] }
        events: { reset: {} }
        behavior:
          machine:
            states:
              look: { transitions: [ { event: reset, to: forget } ] }
              forget: { do: { sequence: [ { clear_layer: searched }, { wait: 99s } ] } }",
    );
    let guard = host.spawn(Spawn::agent(&guard).at(at(3.5, 1.5)));
    let row = |host: &Host| [0.5, 5.5, 7.5].map(|x| host.world.influence("searched", at(x, 1.5)));
    host.run(240);
    assert_eq!(row(&host), [0.0, 1.0, 0.0]);
    for ticks in [121, 0] {
        host.world.set_pose(guard, at(3.5, 1.5), Vec3::NEG_X).unwrap();
        (0..ticks).for_each(|_| host.world.step());
    }
    assert_eq!(row(&host), [1.0, 0.5, 0.0]);
    host.world.send(guard, "reset", &[]).unwrap();
    host.world.step();
    assert_eq!(row(&host), [1.0, 0.0, 0.0]);
}

#[test]
fn a_reader_sleeps_until_its_place_is_stamped_or_fades() {
    let watcher = brain("watcher", "
        influence: { danger: { half_life: 4s } }
        behavior:
          machine:
            states:
              calm: { transitions: [ { when: \"influence(danger, [0.5, 0.5]) > 0.5\", to: afraid } ] }
              afraid: { transitions: [ { when: \"influence(danger, [0.5, 0.5]) <= 0.5\", to: calm } ] }");
    let bomber = brain("bomber", "
        behavior: { sequence: [ { wait: 2s }, { stamp: { layer: danger, at: [2.5, 0.5], strength: 2, radius: 4 } }, { wait: 99s } ] }");
    let mut host = Host::new();
    let far = host.spawn(Spawn::object("fire").at(at(50.0, 0.0)));
    host.world.set_stamps(far, &[Stamp::new("danger", 1.0, 3.0)]).unwrap();
    [watcher, bomber].iter().for_each(|it| _ = host.spawn(Spawn::agent(it)));
    let before = host.world.thinks();
    for tick in 0..480 {
        host.world.teleport(far, at(50.0 + tick as f32, 0.0)).unwrap();
        host.run(1);
    }
    assert_eq!(host.ticks("stamp", "danger"), [120]);
    assert_eq!(
        [host.ticks("enter", "afraid"), host.ticks("enter", "calm")],
        [vec![121], vec![0, 360]]
    );
    // It fades in 24 steps.
    assert!(host.world.thinks() - before < 36, "{}", host.world.thinks() - before);
}

#[test]
fn a_reload_changes_the_layer_and_the_stamps() {
    let version = |half_life, stamps| {
        brain(
            "a",
            &format!(
                "
        influence: {{ heat: {{ half_life: {half_life} }} }}
        body: {{ stamps: {stamps} }}
        behavior: {{ wait: 99s }}"
            ),
        )
    };
    let mut host = Host::new();
    host.spawn(Spawn::agent(&version("never", "[ { layer: heat, radius: 2 } ]")));
    host.world.stamp(Vec3::ZERO, Stamp::new("heat", 8.0, 0.0)).unwrap();
    host.run(60);
    assert_eq!(host.world.influence("heat", Vec3::ZERO), 9.0);
    host.world.reload(&version("0.5s", "[]"));
    host.run(60);
    assert_eq!(host.world.influence(Name::new("heat"), Vec3::ZERO), 2.0);
}

fn warnings(brains: &[&str], stamped: &str) -> String {
    let mut host = Host::new();
    for (name, text) in ["one", "two"].into_iter().zip(brains) {
        host.spawn(Spawn::agent(&brain(name, text)));
    }
    let mut all = Vec::new();
    for _ in 0..4 {
        host.run(1);
        all.extend(host.world.output().warnings().iter().map(|it| it.message.to_string()));
        host.world.stamp(Vec3::ZERO, Stamp::new(stamped, 1.0, 1.0)).unwrap();
    }
    assert!(all.len() <= 1, "{all:?}");
    all.concat()
}

#[test]
fn a_misspelled_layer_is_warned_of_once() {
    let declares = "influence: { danger: {} }\nbehavior: { wait: 9s }";
    let [reads, stamps] = [
        "behavior: { condition: influence(dagner) > 0 }",
        "behavior: { stamp: { layer: dagner, radius: 1 } }",
    ];
    let both = format!("influence: {{ danger: {{}} }}\n{reads}");
    assert_eq!(brain("both", &both).warnings().len(), 1);
    let cases: [(&[&str], _); 5] = [
        (&[&both], "x"),
        (&[declares, reads], "x"),
        (&[declares, stamps], "x"),
        (&[reads], "danger"),
        (&[declares], "dagner"),
    ];
    for (brains, stamped) in cases {
        let warning = warnings(brains, stamped);
        assert!(warning.contains("`dagner`; did you mean `danger`?"), "{brains:?}: {warning}");
    }
    assert_eq!(warnings(&[reads, stamps], "noise"), "");
    let otherwise = "influence: { danger: { combine: max } }\nbehavior: { wait: 9s }";
    assert!(
        warnings(&[declares, otherwise], "x")
            .contains("`one` has declared the layer `danger` otherwise")
    );
}

#[test]
fn mistakes_in_a_stamp_are_errors() {
    for (text, wanted) in [
        ("behavior: { stamp: { layer: a } }", "needs a `radius`"),
        ("behavior: { stamp: { layer: a, radius: 1, cone: 9 } }", "`in_sight: true`"),
        (
            "body: { stamps: [ { layer: a, radius: 'random(1, 2)' } ] }\nbehavior: { wait: 1s }",
            "cannot be random",
        ),
        ("influence: { a: { cell: 0 } }\nbehavior: { wait: 1s }", "`cell` must be"),
    ] {
        let error = Brain::parse("a.yaml", &file("a", text), &Registry::new()).unwrap_err();
        assert!(error.to_string().contains(wanted), "{error}");
    }
}
