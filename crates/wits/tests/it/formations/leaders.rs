//! Behind a player, behind a leader with a mind of its own, and under orders.

use wits::{Registry, lift};

use super::*;
use crate::host::file;

#[test]
fn followers_keep_up_with_a_player_who_turns_about_and_sleep_when_he_stands() {
    let (mut host, brain) = (Host::new(), soldier("", "leader: boss"));
    let player = host.spawn(Spawn::character("player"));
    let mut squad = vec![player];
    squad.extend(
        (1..5).map(|z| host.spawn(Spawn::agent(&brain).at(at(-2.0, z as f32)).set("boss", player))),
    );
    for heading in [Vec2::X, Vec2::Y, Vec2::NEG_Y] {
        for _ in 0..480 {
            let way = lift(heading, 0.0);
            host.world.set_pose(player, host.position(player) + way * 2.5 / 60.0, way).unwrap();
            host.run(1);
        }
        // The player has moved for the tick to come, and so have they.
        assert!(error(&host, &squad, heading, &WEDGE) < 0.1, "{heading}");
    }
    host.run(90);
    let before = host.world.thinks();
    host.run(120);
    assert_eq!(host.world.thinks(), before);
    assert!(error(&host, &squad, Vec2::NEG_Y, &WEDGE) < 0.1);
    assert!(squad.iter().all(|id| host.world.body(*id).unwrap().facing.z < -0.99));
    assert!(host.world.why(squad[1]).unwrap().to_string().contains("stands in its slot"));
    host.world.despawn(player).unwrap();
    host.run(1);
    assert_eq!(host.names("cue"), ["failed"; 4]);
}

#[test]
fn all_end_as_the_leaders_own_behavior_does() {
    for (last, cue) in [("wait: 1s", "arrived"), ("condition: false", "failed")] {
        let patrol = format!(
            "do: {{ sequence: [ {{ move_to: [8, 0] }}, {{ move_to: [8, 12] }}, {{ {last} }} ] }}"
        );
        let (mut host, brain) =
            (Host::new(), soldier("", &format!("shape: column, members: all(soldier), {patrol}")));
        let squad =
            [0., -1., -2., -3., -4.].map(|x| host.spawn(Spawn::agent(&brain).at(at(x, 0.0))));
        host.run(600);
        assert_eq!(host.names("cue"), [cue; 5]);
        assert!(error(&host, &squad, Vec2::Y, &COLUMN) < 0.15);
    }
}

#[test]
fn a_group_marches_where_its_brain_says() {
    let command = brain("command", "
        events: { march: { to: position, shape: name }, there: {} }
        behavior:
          machine:
            states:
              out:
                do: { sequence: [ { send: { event: march, to: members, with: { to: [12, 0], shape: wedge } } }, { wait: 99s } ] }
                transitions: [ { event: there, to: back } ]
              back:
                do: { sequence: [ { send: { event: march, to: members, with: { to: [-3, 0], shape: line } } }, { wait: 99s } ] }");
    let private = brain("private", "
        memory: { goal: position, form: name }
        events: { march: { to: position, shape: name }, there: {} }
        behavior:
          machine:
            states:
              idle: { transitions: [ { event: march, to: march, set: { goal: event.to, form: event.shape } } ] }
              march:
                do: { sequence: [ { formation: { shape: form, to: goal } }, { send: { event: there, to: group } }, { cue: arrived } ] }
                transitions: [ { done: any, to: idle } ]");
    let mut host = Host::new();
    let group = host.spawn(Spawn::group_with_brain("squad", &command));
    let squad = [0., -1., -2., -3., -4.]
        .map(|x| host.spawn(Spawn::agent(&private).at(at(x, x)).member_of(group)));
    host.run(1000);
    assert_eq!(host.names("cue"), ["arrived"; 10]);
    assert!(
        host.position(squad[0]).distance(at(-3., 0.)) < 0.1
            && error(&host, &squad, Vec2::NEG_X, &LINE) < 0.15
    );
}

#[test]
fn mistakes_in_a_formation_are_errors() {
    for (settings, wanted) in [
        ("wegde", "did you mean `wedge`?"),
        ("{ shape: line, offsets: [ [1, 1] ] }", "not both"),
        ("{ spacing: 0 }", "`spacing` must be"),
        ("{ to: nowhere }", "unknown name `nowhere`"),
    ] {
        let text = file("a", &format!("behavior: {{ formation: {settings} }}"));
        let error = Brain::parse("a.yaml", &text, &Registry::new()).unwrap_err();
        assert!(error.problems().len() == 1 && error.to_string().contains(wanted), "{error}");
    }
}
