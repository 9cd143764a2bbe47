//! The `town` game.

use std::collections::{BTreeMap, BTreeSet};

use wits::{Level, TraceEntry, ground};
use wits_sandbox::{Options, Run, Scenario};

fn start(options: Options) -> Run {
    Run::new(&Scenario::of_game(&wits_games::town::KIND).unwrap(), &options).unwrap()
}

fn town(agents: usize, seed: u64) -> Run {
    start(Options { agents: Some(agents), seed: Some(seed), threads: 1, ..Options::default() })
}

fn trace_of(run: &mut Run, seconds: u32) -> Vec<TraceEntry> {
    run.set_tracing(true);
    let mut all = Vec::new();
    for _ in 0..seconds * 60 {
        run.step().unwrap();
        assert!(run.stage.world.output().warnings().is_empty());
        all.extend_from_slice(run.stage.world.output().trace());
    }
    all
}

fn count(trace: &[TraceEntry], event: &str, name: &str) -> usize {
    trace.iter().filter(|entry| entry.event == event && entry.name == name).count()
}

#[test]
fn many_villagers_use_all_five_techniques_within_half_a_minute() {
    for seed in [0, 1, 2, 77, u64::MAX] {
        let mut events: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        for entry in trace_of(&mut town(100, seed), 30) {
            events.entry(entry.agent_name).or_default().insert(entry.event);
        }
        let all_five = BTreeSet::from(["enter", "choose", "plan", "job", "request"]);
        let versatile = events.values().filter(|seen| seen.is_superset(&all_five)).count();
        assert!(versatile >= 10, "seed {seed}: {versatile}");
    }
}

#[test]
fn the_techniques_run_inside_one_another() {
    let mut run = town(100, 0);
    run.run_for(1.0).unwrap();
    let world = &run.stage.world;
    let is_five_deep = |id| {
        let states: Vec<_> = world.mind(id).unwrap().states().collect();
        states.starts_with(&["day", "eat", "meal"]) && states.len() == 4
    };
    assert!(world.agents().any(is_five_deep));
}

#[test]
fn threads_and_sleep_change_nothing() {
    let outcome = |threads, always_awake| {
        let options = Options { agents: Some(300), threads, always_awake, ..Options::default() };
        let mut run = start(options);
        let (rate, trace) = (run.stage.world.tick_rate(), trace_of(&mut run, 40));
        let lines: Vec<_> = trace.iter().map(|entry| entry.json_line(rate)).collect();
        (lines, run.state_hash())
    };
    let usual = outcome(1, false);
    for other in [outcome(3, false), outcome(1, true)] {
        assert_eq!(usual.0.iter().zip(&other.0).find(|(one, other)| one != other), None);
        assert_eq!((usual.0.len(), usual.1), (other.0.len(), other.1));
    }
}

#[test]
fn the_town_grows_with_its_people() {
    assert_eq!(start(Options::default()).stage.world.agents().count(), 100);
    for people in [0, 1, 149, 150, 333, 1001, 10_000] {
        let mut run = town(people, 3);
        run.step().unwrap();
        let (world, level) = (&run.stage.world, run.stage.world.level().unwrap());
        assert_eq!(world.agents().count(), people);
        let cells =
            (0..level.depth() as i32).flat_map(|z| (0..level.width() as i32).map(move |x| (x, z)));
        let room = cells.filter(|&(x, z)| !level.is_solid(x, z)).count() as f64 / people as f64;
        assert!(people < 300 || (12.0..16.0).contains(&room), "{people} have {room} cells each");
    }
}

#[test]
fn most_people_walk_at_any_time_and_none_through_a_wall() {
    let mut run = town(300, 4);
    run.run_for(1.0).unwrap();
    for second in 1..200 {
        assert!(run.metric("walking").unwrap() >= 150.0, "at {second}s");
        let world = &run.stage.world;
        for (x, z) in world.bodies().map(|body| Level::cell_at(ground(body.position))) {
            assert!(!world.level().unwrap().is_solid(x, z));
        }
        run.run_for(1.0).unwrap();
    }
}

#[test]
fn a_long_run_has_meals_sleep_and_crime() {
    let mut run = town(100, 5);
    let trace = trace_of(&mut run, 300);
    for action in ["reap", "grind", "deliver", "buy_bread", "eat", "draw_water", "sleep", "shout"] {
        assert!(count(&trace, "done", action) > 0, "nobody did `{action}`");
    }
    let fed: BTreeSet<_> = trace
        .iter()
        .filter(|entry| entry.event == "done" && entry.name == "eat")
        .map(|entry| entry.agent)
        .collect();
    assert_eq!(fed.len(), 93, "every villager eats");
    assert!(run.metric("thefts") >= run.metric("arrests") && run.metric("arrests") > Some(0.0));
    assert_eq!(run.metric("arrests"), Some(count(&trace, "enter", "jailed") as f64));
}

#[test]
fn a_guard_who_spots_a_thief_calls_others() {
    let trace = trace_of(&mut town(100, 6), 120);
    let entries = |state| trace.iter().filter(move |it| it.event == "enter" && it.name == state);
    assert!(entries("assist").count() > 0);
    for helper in entries("assist") {
        let has_called = |caller: &TraceEntry| {
            caller.agent != helper.agent && (1..=6).contains(&helper.tick.since(caller.tick))
        };
        assert!(entries("chase").any(has_called), "{helper:?}");
    }
}

#[test]
fn with_no_bread_the_hungry_plan_again_and_pick_berries() {
    let set = vec!["game.loaves_a_sack=0".into(), "villager.coins=5".into()];
    let trace = trace_of(&mut start(Options { set, ..Options::default() }), 60);
    assert!(count(&trace, "done", "eat") > 0);
    assert!(count(&trace, "done", "pick_berries") >= count(&trace, "done", "eat"));
}

#[test]
fn a_summoned_villager_crosses_the_town() {
    let mut run = town(400, 7);
    let world = &mut run.stage.world;
    let (id, corner) = (world.find("villager1").unwrap(), wits::Vec3::new(81.5, 0.0, 81.5));
    world.send(id, "summoned", &[("to", corner.into())]).unwrap();
    let has_arrived = |_| {
        run.step().unwrap();
        run.stage.world.body(id).unwrap().position.distance(corner) < 2.1
    };
    assert!((0..90 * 60).any(has_arrived));
}

#[test]
fn people_wait_for_their_paths_under_a_small_budget() {
    let walking = |budget: &str, seconds| {
        let set = vec![format!("game.path_budget={budget}")];
        let mut run = start(Options { set, ..Options::default() });
        run.run_for(seconds).unwrap();
        run.metric("walking").unwrap()
    };
    // That is one node a step, and a search takes dozens.
    assert!((1.0..=30.0).contains(&walking("0.001", 4.0)));
    assert!(walking("5", 1.0) > 80.0);
}
