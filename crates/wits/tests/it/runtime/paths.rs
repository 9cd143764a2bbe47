//! Paths as an agent in a world asks for them and walks them.

use wits::navigate::PathError;
use wits::{Answerer, EntityId, MaterialId, Spawn, TickRate, Vec3};

use crate::host::{Host, at, brain, level};

fn walker(host: &mut Host, speed: u32, from: Vec3, to: Vec3) -> EntityId {
    let body = format!(
        "
        memory: {{ goal: position }}
        body: {{ speed: {speed} }}
        behavior:
          sequence:
            - selector: [ {{ sequence: [ {{ move_to: goal }}, {{ cue: arrived }} ] }}, {{ cue: failed }} ]
            - wait: 999s"
    );
    host.spawn(Spawn::agent(&brain("walker", &body)).at(from).set("goal", to))
}

#[test]
fn each_kind_of_impossible_path_has_its_own_result() {
    let (open, wall, island) = (at(0.5, 2.5), at(4.5, 2.5), at(8.5, 2.5));
    let cases = [
        (open, island, &["unreachable"][..]),
        (open, wall, &["goal_blocked"]),
        (at(-20.0, 2.5), open, &["start_blocked"]),
        (open, open, &[]),
    ];
    for (from, to, reasons) in cases {
        let mut host = Host::new();
        host.world.set_level(level(&["..#####.."; 5]));
        walker(&mut host, 3, from, to);
        host.run(5);
        assert_eq!(host.names("move_failed"), reasons);
        assert_eq!(host.names("cue"), [if reasons.is_empty() { "arrived" } else { "failed" }]);
    }
}

#[test]
fn a_fast_agent_on_an_l_shaped_path_never_turns_back_and_arrives_once() {
    let mut host = Host::with(|settings| settings.tick_rate = TickRate::new(10).unwrap());
    let mut rows = vec!["##########."; 11];
    rows[0] = "...........";
    host.world.set_level(level(&rows));
    let agent = walker(&mut host, 30, at(0.5, 0.5), at(10.5, 10.5));
    for _ in 0..40 {
        let before = host.position(agent);
        host.run(1);
        let after = host.position(agent);
        assert!(after.x + after.z >= before.x + before.z - 1e-4, "{before} to {after}");
        assert!(!host.world.level().unwrap().is_solid(after.x as i32, after.z as i32));
    }
    assert!(host.position(agent).distance(at(10.5, 10.5)) < 0.06);
    assert_eq!(host.world.steering_of(agent).unwrap().velocity, Vec3::ZERO);
    assert_eq!(host.names("cue"), ["arrived"]);
}

#[test]
fn a_door_that_shuts_on_a_path_sends_the_agent_round_or_fails_its_move() {
    for (other_door, result) in [(".........", "arrived"), ("....#....", "failed")] {
        let mut host = Host::new();
        host.world.set_level(level(&[".........", "....#....", "....#....", other_door]));
        let agent = walker(&mut host, 3, at(0.5, 0.5), at(8.5, 0.5));
        host.run(20);
        host.world.set_cell(4, 0, MaterialId::WALL).unwrap();
        for _ in 0..400 {
            host.run(1);
            let here = host.position(agent);
            assert!(!host.world.level().unwrap().is_solid(here.x as i32, here.z as i32));
        }
        assert_eq!(host.names("cue"), [result]);
    }
}

#[test]
fn the_game_can_answer_paths_late_or_refuse_them() {
    for is_found in [true, false] {
        let mut host = Host::with(|settings| settings.paths = Answerer::Game);
        let agent = walker(&mut host, 3, Vec3::ZERO, at(4.0, 0.0));
        host.run(1);
        let &[request] = host.world.path_requests() else { panic!("expected one request") };
        assert_eq!((request.query.from, request.query.to), (Vec3::ZERO, at(4.0, 0.0)));
        host.run(10);
        assert_eq!((host.position(agent), host.world.path_requests()), (Vec3::ZERO, &[][..]));
        assert!(host.world.answer_path(request.ticket, Ok(&[Vec3::NAN])).is_err());
        let corners = [Vec3::ZERO, at(2.0, 3.0), at(4.0, 0.0)];
        let answer = if is_found { Ok(&corners[..]) } else { Err(PathError::Unreachable) };
        assert_eq!(host.world.answer_path(request.ticket, answer), Ok(true));
        assert_eq!(host.world.answer_path(request.ticket, answer), Ok(false));
        host.run(70);
        assert_eq!(host.position(agent).z > 2.5, is_found);
        host.run(100);
        assert_eq!(host.names("cue"), [if is_found { "arrived" } else { "failed" }]);
    }
}

#[test]
fn a_path_that_a_save_waits_for_comes_with_the_next_step_unless_it_is_answered() {
    let mut host = Host::with(|settings| settings.paths = Answerer::Game);
    let archer = brain("archer", "behavior: { move_to: { to: [12, 0], range: 5 } }");
    host.spawn(Spawn::agent(&archer));
    host.run(1);
    let &[asked] = host.world.path_requests() else { panic!("expected one request") };
    assert_eq!(asked.range, 5.0);
    let (save, snapshot) = (host.world.save(b"").unwrap(), host.world.snapshot());

    host.world.load(&save).unwrap();
    assert_eq!(host.world.path_requests(), [asked]);
    assert_eq!(host.world.advance(0.001), Ok(0));
    for expected in [&[asked][..], &[]] {
        host.run(1);
        assert_eq!(host.world.path_requests(), expected);
    }

    host.world.restore(&snapshot);
    assert_eq!(host.world.answer_path(asked.ticket, Ok(&[at(10.0, 0.0)])), Ok(true));
    host.run(1);
    assert_eq!(host.world.path_requests(), []);
}
