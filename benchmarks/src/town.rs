//! The `town` game as a whole: its step, and how that grows, spreads over threads and peaks.
//!
//! A step is the sandbox's: the world's own, the game's rules, and moving every body.

use wits::{Phase, Profile, Snapshot, Vec3};
use wits_sandbox::{Options, Run, Scenario};

use crate::crowd;
use crate::harness::{Row, Workload, timed};
use crate::heap::bytes_held;

const AGENTS: usize = 10_000;
const MANY_AGENTS: usize = 100_000;
const SENT: usize = 1_000;
const MOST_BYTES: f64 = 2_048.0;
/// Ticks in a second, which is also a round: every rate in the town divides it.
const SECOND: u32 = 60;
/// Seconds before the first measurement, so that people have met in the streets and at their places.
const WARM_UP: f64 = 20.0;
const ROUNDS: usize = 7;
/// The snapshots that a game with rollback keeps.
const RING: usize = 8;

pub fn workloads() -> Vec<Workload> {
    let all: [(_, _, fn() -> Row); 6] = [
        ("town/step", 2.5, step),
        ("town/growth", 0.67, growth),
        ("town/threads", 1.6, threads),
        ("town/spike", 0.5, spike),
        ("town/snapshot", 1.0, snapshot),
        ("town/bytes", 1.0, bytes),
    ];
    all.map(|(name, target, run)| Workload::new(name, target, move || Ok(run()))).into()
}

pub fn town(agents: usize, threads: usize) -> Run {
    let scenario = Scenario::of_game(&wits_games::town::KIND).unwrap();
    let set = vec!["game.think_every=0.1".into()];
    let options = Options { agents: Some(agents), threads, set, ..Options::default() };
    let mut run = Run::new(&scenario, &options).unwrap();
    assert_eq!(run.stage.world.agents().count(), agents);
    assert_eq!(run.stage.world.tick_rate().ticks(1.0), u64::from(SECOND));
    check_brains();
    let world = &run.stage.world;
    assert!(world.agents().all(|id| world.lod(id).unwrap().think_every <= 0.1));
    run.run_for(WARM_UP).unwrap();
    run
}

/// Everyone avoids at 10 Hz or more, senses at 5 Hz or more, and shares no flow field.
fn check_brains() {
    let read = |path: &std::path::Path| {
        let mut files = wits_games::town::KIND.files.iter();
        Ok(files.find(|(name, _)| path.ends_with(name)).unwrap().1.to_vec())
    };
    let load = |name: &str| wits::format::load_yaml(name.as_ref(), &"".into(), &read).unwrap();
    for name in load("scenario.yaml")["brains"].items() {
        let brain = load(name.word());
        let every = |spec: &wits::node::Spec| spec["every"].seconds().unwrap_or_default();
        let (avoid, senses) = (&brain["body"]["avoid"], &brain["senses"]);
        assert!(avoid.is_map() && every(avoid) <= 0.1, "{name} avoids too seldom");
        assert!(senses["sight"].is_given() && every(senses) <= 0.2, "{name} looks too seldom");
        let text = String::from_utf8(read(name.word().as_ref()).unwrap()).unwrap();
        assert!(!text.contains("flow:"), "{name} does not find its own paths");
    }
}

/// The milliseconds of one step.
fn one_step(run: &mut Run) -> f64 {
    timed(|| run.step().unwrap()).1 * 1e3
}

fn check_walking(run: &Run) {
    let (walking, agents) = (run.metric("walking").unwrap(), run.stage.world.agents().count());
    assert!(walking * 2.0 >= agents as f64, "only {walking} of {agents} are walking");
}

/// The milliseconds of a mean step over a second.
pub fn mean_step(run: &mut Run) -> f64 {
    let (mut total, mut work) = (0.0, Profile::default());
    for _ in 0..SECOND {
        total += one_step(run);
        work += run.stage.world.profile();
    }
    check_walking(run);
    let (agents, moving) = (run.stage.world.agents().count(), work.count(Phase::Input));
    assert!(work.count(Phase::Sense) >= 5 * agents as u64, "too few looks: {work:?}");
    assert!(
        work.count(Phase::Avoid) >= 10 * moving / u64::from(SECOND),
        "too few dodges: {work:?}"
    );
    total / f64::from(SECOND)
}

fn step() -> Row {
    let mut run = town(AGENTS, 1);
    Row::best_of(ROUNDS, "ms", || mean_step(&mut run), crowd::baseline)
}

fn growth() -> Row {
    let (mut large, mut small) = (town(MANY_AGENTS, 1), town(AGENTS, 1));
    let each = |run: &mut Run, agents: usize| mean_step(run) * 1e6 / agents as f64;
    Row::best_of(ROUNDS, "ns", || each(&mut large, MANY_AGENTS), || each(&mut small, AGENTS))
}

fn threads() -> Row {
    let (mut two, mut one) = (town(AGENTS, 2), town(AGENTS, 1));
    let row = Row::best_of(ROUNDS, "ms", || mean_step(&mut two), || mean_step(&mut one));
    assert_eq!(two.state_hash(), one.state_hash(), "threads changed the result");
    row
}

/// Runs repeat exactly, so each step counts with its best time, and a hiccup of the machine does
/// not pass for a spike.
fn spike() -> Row {
    let rounds = (0..3).map(|_| steps_after_summons());
    let best = |best: Vec<f64>, next: Vec<f64>| {
        best.into_iter().zip(next).map(|(best, next)| best.min(next)).collect()
    };
    let mut steps = rounds.reduce(best).unwrap();
    let slowest = steps[USUAL_STEPS..].iter().copied().fold(0.0, f64::max);
    // The median is that of the steps before, lest a long rush of searches raise it.
    steps[..USUAL_STEPS].sort_by(f64::total_cmp);
    Row { unit: "ms", wits: slowest, baseline: steps[USUAL_STEPS / 2] }
}

const USUAL_STEPS: usize = 120;

/// The times of some usual steps, and of those until all who are sent across town have set out.
fn steps_after_summons() -> Vec<f64> {
    let mut run = town(AGENTS, 1);
    let mut steps: Vec<_> = (0..USUAL_STEPS).map(|_| one_step(&mut run)).collect();
    let world = &mut run.stage.world;
    let is_villager = |id: &_| world.mind(*id).unwrap().brain().name() == "villager";
    let villagers: Vec<_> = world.agents().filter(is_villager).collect();
    // People are numbered ward by ward, so this one lives half the town away along both axes.
    let far_off = |at: usize| villagers[(at + villagers.len() * 55 / 100) % villagers.len()];
    let home = |id| world.get(id, "home").unwrap().position().unwrap();
    let sent = (0..SENT).map(|number| number * villagers.len() / SENT);
    let mut sent: Vec<(_, Vec3)> = sent.map(|at| (villagers[at], home(far_off(at)))).collect();
    for &(id, to) in &sent {
        assert!(world.body(id).unwrap().position.distance(to) > 100.0);
        world.send(id, "summoned", &[("to", to.into())]).unwrap();
    }
    check_walking(&run);
    let mut fewest = f64::INFINITY;
    while !sent.is_empty() {
        assert!(steps.len() < 60 * SECOND as usize, "{} never set out", sent.len());
        steps.push(one_step(&mut run));
        fewest = fewest.min(run.metric("walking").unwrap());
        let end = |id| run.stage.world.path(id).last().map(|end| end.position);
        sent.retain(|&(id, to)| end(id).is_none_or(|end| end.distance(to) > 2.0));
    }
    assert!(fewest * 2.0 >= AGENTS as f64, "only {fewest} walked during the rush");
    let waited = steps.len() - USUAL_STEPS;
    eprintln!("town/spike: the last set out after {waited} steps; at the least, {fewest} walked");
    steps
}

/// As in a game with rollback, one is taken after each step, into the oldest of a ring.
fn snapshot() -> Row {
    let (mut run, mut ring) = (town(AGENTS, 1), <[Snapshot; RING]>::default());
    let mut row = Row { unit: "ms", wits: f64::INFINITY, baseline: f64::INFINITY };
    let mut go_round = |run: &mut Run| {
        let take = |kept: &mut Snapshot| {
            run.step().unwrap();
            timed(|| run.stage.world.snapshot_into(kept)).1 * 1e3
        };
        ring.iter_mut().map(take).sum::<f64>() / RING as f64
    };
    for _ in 0..ROUNDS {
        row.baseline = row.baseline.min(mean_step(&mut run));
        go_round(&mut run);
        row.wits = row.wits.min(go_round(&mut run));
    }
    let hash = run.stage.world.state_hash();
    run.step().unwrap();
    run.stage.world.restore(&ring[RING - 1]);
    assert_eq!(run.stage.world.state_hash(), hash, "the snapshot missed something");
    row
}

/// All that the run holds, the level included, after two minutes of work and meals. The baseline
/// is the allowance.
fn bytes() -> Row {
    let held = bytes_held(|| {
        let mut run = town(AGENTS, 1);
        run.run_for(100.0).unwrap();
        run
    });
    Row { unit: "bytes", wits: held / AGENTS as f64, baseline: MOST_BYTES }
}
