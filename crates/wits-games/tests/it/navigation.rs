//! Choosing a navmesh: in `stealth`, and in a scenario.

use std::path::Path;

use wits_games::stealth;
use wits_sandbox::{Error, Files, Options, Run, Scenario};

#[test]
fn stealth_runs_on_a_navmesh_unless_set_to_the_grid() {
    for set in [vec![], vec!["game.navigation=grid".to_string()]] {
        let is_mesh = set.is_empty();
        let scenario = Scenario::of_game(&stealth::KIND).unwrap();
        let mut run = Run::new(&scenario, &Options { set, ..Options::default() }).unwrap();
        run.run_for(120.0).unwrap();
        assert_eq!(run.stage.world.navmesh().is_some(), is_mesh);
        assert!(run.metric("detections") > Some(0.0) && run.metric("thefts") > Some(0.0));
    }
}

macro_rules! scenario {
    ($text:literal) => {
        Files::Embedded(&[
            ("s.yaml", concat!("wits: 1\nscenario: s\nbrains: [ b.yaml ]\n", $text).as_bytes()),
            (
                "b.yaml",
                b"{ wits: 1, brain: b, memory: { goal: position }, behavior: { move_to: goal } }",
            ),
            ("split.txt", b"...#...\n...#...\n"),
            ("ramp.obj", b"v 0 0 0\nv 0 0 4\nv 12 3 4\nv 12 3 0\nf 1 2 3 4\n"),
        ])
    };
}

fn run(files: Files) -> Result<Run, Error> {
    let mut run = Run::new(&Scenario::load(Path::new("s.yaml"), files, &[])?, &Options::default())?;
    run.run_for(6.0).map(|()| run)
}

fn end(run: &Run) -> wits::Vec3 {
    run.stage.world.bodies().next().unwrap().position
}

#[test]
fn a_scenario_builds_a_navmesh_and_its_stand_in_carries_an_agent_over_a_link() {
    const FILES: Files = scenario!(
        "level: split.txt
navmesh: true
links: [ { action: vault, from: [4.5, 0.5], to: [2.5, 0.5], both_ways: true } ]
stand_ins: { vault: { takes: 1s } }
agents: [ { brain: b, at: [0.5, 1.5], memory: { goal: [6.5, 1.5] } } ]"
    );
    let run = run(FILES).unwrap();
    assert!(run.stage.world.navmesh().is_some() && run.warnings().is_empty());
    assert!(end(&run).distance(wits::Vec3::new(6.5, 0.0, 1.5)) < 0.1);
}

#[test]
fn a_scenario_walks_up_a_model_and_is_knocked_back_on_it() {
    const FILES: Files = scenario!(
        "navmesh: { file: ramp.obj }
agents: [ { name: ann, brain: b, at: [2, 0.5, 2], memory: { goal: [10, 2.5, 2] } } ]
script: [ { at: 5s, agent: ann, stun: 1s, knock_back: [0, 9] } ]"
    );
    let end = end(&run(FILES).unwrap());
    assert!((end.x - 10.0).abs() < 0.3 && (end.y - 2.5).abs() < 0.3, "{end}");
    assert!((3.0..3.8).contains(&end.z), "{end}");
}

#[test]
fn a_navmesh_that_cannot_be_had_is_reported_with_its_line() {
    const CASES: [(Files, &str); 3] = [
        (scenario!("navmesh: true"), "no tile level"),
        (scenario!("navmesh: { file: gone.obj }"), "gone.obj: cannot read"),
        (scenario!("navmesh: { file: ramp.obj, radius: -1 }"), "radius"),
    ];
    for (files, cause) in CASES {
        let error = run(files).err().unwrap().to_string();
        assert!(error.contains(cause) && error.contains("s.yaml:4"), "{error}");
    }
}
