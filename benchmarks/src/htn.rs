//! The `htn` workload: one plan of ten steps, made afresh, that backtracks out of three methods.
//!
//! The peer is `telic`. It tests conditions against the present state only, so the network has no
//! gifts. The Wits side is an agent's share of a step, and also starts and cancels the first task.

use std::hint::black_box;

use telic::planning::belief::{BeliefBuilder, BeliefSet};
use telic::planning::htn::{MethodBuilder, Task};
use wits::{Brain, Detail, Registry, Settings, Spawn, Vec3, World};

use crate::harness::{Row, Workload, timed};

const AGENTS: u32 = 256;
const STEPS: u32 = 20;

const FACTS: [(&str, bool); 9] = [
    ("is_hurt", false),
    ("sees_enemy", true),
    ("has_rifle", true),
    ("has_scope", false),
    ("has_grenade", true),
    ("has_ladder", false),
    ("has_key", false),
    ("has_charge", true),
    ("has_cover", true),
];

/// The facts that a method needs, and its subtasks.
type Method = (&'static [&'static str], &'static [&'static str]);

/// The compound tasks, the root first.
const TASKS: [(&str, &[Method]); 8] = [
    (
        "raid",
        &[
            (&["is_hurt"], &["retreat", "heal"]),
            (&["sees_enemy", "has_rifle"], &["prepare", "advance", "snipe"]),
            (&["sees_enemy"], &["prepare", "advance", "enter", "clear_room", "report"]),
            (&[], &["patrol"]),
        ],
    ),
    ("prepare", &[(&["has_rifle"], &["draw", "reload"]), (&[], &["draw"])]),
    ("advance", &[(&["has_cover"], &["crouch", "dash"]), (&[], &["dash"])]),
    ("snipe", &[(&["has_scope"], &["aim", "fire"])]),
    (
        "enter",
        &[
            (&[], &["climb", "drop_in"]),
            (&[], &["listen", "unlock"]),
            (&["has_charge"], &["plant", "detonate"]),
        ],
    ),
    ("climb", &[(&["has_ladder"], &["raise_ladder", "ascend"])]),
    ("unlock", &[(&["has_key"], &["turn_key"])]),
    ("clear_room", &[(&["has_grenade"], &["throw", "aim", "fire"]), (&[], &["aim", "fire"])]),
];

pub fn workload() -> Workload {
    Workload::new("htn", 10.0, || Ok(run()))
}

fn primitives() -> Vec<&'static str> {
    let named = TASKS.iter().flat_map(|(_, methods)| *methods).flat_map(|(_, subtasks)| *subtasks);
    let mut names: Vec<_> =
        named.filter(|it| TASKS.iter().all(|(name, _)| name != *it)).copied().collect();
    names.sort_unstable();
    names.dedup();
    names
}

/// The race ends as the plan's first step starts, so each tick plans from nothing.
fn brain() -> Brain {
    let mut file = String::from("wits: 1\nbrain: raider\nmemory:\n");
    file.extend(FACTS.map(|(name, holds)| format!("  {name}: {holds}\n")));
    file += "behavior:\n  race:\n  - htn:\n      root: raid\n      tasks:\n";
    for (name, methods) in TASKS {
        file += &format!("        {name}:\n          methods:\n");
        for (needs, subtasks) in methods {
            let needs = Vec::from_iter(needs.iter().map(|fact| format!("{fact}: true"))).join(", ");
            file += &format!(
                "          - {{ needs: {{ {needs} }}, do: [ {} ] }}\n",
                subtasks.join(", ")
            );
        }
    }
    file.extend(
        primitives().iter().map(|name| format!("        {name}: {{ do: {{ wait: 1s }} }}\n")),
    );
    file += "  - condition: true\n";
    Brain::parse("raider.yaml", &file, &Registry::new()).unwrap()
}

type State = [bool; FACTS.len()];

/// The peer takes a name that is no task for an action, which is quicker than listing primitives.
fn peer() -> (Vec<Task<State>>, BeliefSet<State>) {
    let mut beliefs = BeliefSet::new();
    for (at, (name, _)) in FACTS.into_iter().enumerate() {
        beliefs.add(BeliefBuilder::new(name).condition(move |state: &State| state[at]).build());
    }
    let method = |(needs, subtasks): &Method| {
        let method =
            needs.iter().fold(MethodBuilder::new("method"), |it, need| it.condition(*need));
        subtasks.iter().fold(method, |it, subtask| it.subtask(*subtask)).build()
    };
    let task = |(name, methods): (&str, &[Method])| Task::Compound {
        name: name.into(),
        methods: methods.iter().map(method).collect(),
    };
    (TASKS.map(task).into(), beliefs)
}

fn run() -> Row {
    let ((tasks, beliefs), state) = (peer(), FACTS.map(|(_, holds)| holds));
    let theirs = || tasks[0].decompose(&beliefs, black_box(&state), &[], &tasks).unwrap();
    let (mut settings, brain) = (Settings::default(), brain());
    settings.threads = 1;
    let mut world = World::new(settings);
    for agent in 0..AGENTS {
        world.spawn(Spawn::agent(&brain).at(Vec3::X * 2.0 * agent as f32)).unwrap();
    }
    world.set_tracing(true);
    for _ in 0..3 {
        world.step();
        let plans = world.output().trace().iter().filter(|entry| entry.event == "plan");
        let same = plans.filter(|plan| plan.details == [("steps", Detail::List(theirs()))]);
        assert_eq!((same.count(), theirs().len()), (AGENTS as usize, 10), "the plans differ");
    }
    world.set_tracing(false);
    let each = |seconds: f64| seconds * 1e9 / f64::from(AGENTS * STEPS);
    Row::best_of(
        30,
        "ns",
        || each(timed(|| (0..STEPS).for_each(|_| world.step())).1),
        || each(timed(|| (0..AGENTS * STEPS).map(|_| theirs().len()).sum::<usize>()).1),
    )
}
