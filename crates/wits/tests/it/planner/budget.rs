//! Searches that are too long for one think.

use wits::{Brain, Settings, Spawn, Value, World};

use super::{Stage, file, parse};

/// Its `far` goal takes 300 steps, and so at least that much work.
fn counter(budget: u32) -> Brain {
    let planner = format!(
        "budget: {budget}, goals: {{ far: {{ when: keen, want: {{ n: {{ at_least: 300 }} }} }},
         hide: {{ priority: 1, when: danger, want: {{ safe: true }} }} }}, actions: {{
         up: {{ gives: {{ n: {{ add: 1 }} }}, do: {{ action: a }} }},
         run: {{ needs: {{ exits: {{ at_least: 1000 }} }}, gives: {{ safe: true }}, do: {{ action: b }} }} }}"
    );
    parse(&file(
        "memory: { n: int, keen: true, danger: false, safe: false, exits: 1000 }",
        &planner,
    ))
}

fn tight(quick_work: u32) -> Settings {
    let mut settings = Settings::default();
    (settings.quick_work, settings.work_budget) = (quick_work, 50);
    settings
}

#[test]
fn a_long_search_spreads_over_ticks_while_its_agent_sleeps_and_finds_the_same_plan() {
    let mut sliced = Stage::with(&counter(100_000), tight(128));
    let mut whole = Stage::with(&counter(100_000), Settings::default());
    assert_eq!(sliced.run(50).plans(), whole.run(50).plans());
    assert_eq!(whole.ticks("plan"), [1]);
    assert!(sliced.ticks("plan")[0] >= 300 / 50);
    assert!(sliced.thinks() <= 3, "{} thinks", sliced.thinks());
}

#[test]
fn out_of_budget_differs_from_impossible() {
    let mut stage = Stage::with(&counter(100), Settings::default());
    assert_eq!(stage.run(50).reasons(), ["out of budget: no plan within 100 of work"]);
}

#[test]
fn an_urgent_goal_does_not_wait_for_a_long_search() {
    let mut stage = Stage::with(&counter(100_000), tight(128));
    stage.run(2).set("danger", true).run(30);
    assert_eq!((stage.names("plan"), stage.ticks("plan")), (vec!["hide"], vec![2]));
}

#[test]
fn facts_that_change_on_every_tick_starve_no_search() {
    let mut stage = Stage::with(&counter(100_000), tight(0));
    stage.set("danger", true);
    for tick in 0..40 {
        stage.set("exits", tick).set("n", tick).run(1);
    }
    assert_eq!(stage.names("request"), ["a"]);
}

#[test]
fn a_crowd_is_served_in_turn_and_leavers_give_up_their_places() {
    let planned = |threads| {
        let (brain, mut settings) = (counter(100_000), Settings::default());
        settings.threads = threads;
        let mut world = World::new(settings);
        let agents: Vec<_> = (0..300).map(|_| world.spawn(Spawn::agent(&brain)).unwrap()).collect();
        world.step();
        world.despawn(agents[100]).unwrap();
        world.set(agents[200], "keen", Value::Bool(false)).unwrap();
        let mut served = Vec::new();
        for _ in 0..60 {
            world.step();
            let asked = world.output().requests().map(|request| request.ticket.agent());
            let before = served.len();
            served.extend(asked);
            assert!(served.len() - before <= 10_000 / 300 + 1);
        }
        let staying = agents
            .iter()
            .filter(|agent| ![100, 200].contains(&agent.index().wrapping_sub(agents[0].index())));
        assert!(served.iter().eq(staying));
        world.state_hash()
    };
    assert_eq!(planned(1), planned(3));
}

#[test]
fn a_search_in_flight_survives_a_snapshot() {
    let mut world = World::new(tight(128));
    let brain = counter(100_000);
    (0..3).for_each(|n| _ = world.spawn(Spawn::agent(&brain).set("n", n)).unwrap());
    let hashes = |world: &mut World, ticks| -> Vec<u64> {
        let step = |_| {
            world.step();
            world.state_hash()
        };
        (0..ticks).map(step).collect()
    };
    hashes(&mut world, 3);
    let snapshot = world.snapshot();
    let first = hashes(&mut world, 60);
    assert_eq!(world.open_requests().count(), 3);
    for interrupted_after in [0, 1, 9] {
        world.restore(&snapshot);
        hashes(&mut world, interrupted_after);
        world.restore(&snapshot);
        assert_eq!(hashes(&mut world, 60), first);
    }
}
