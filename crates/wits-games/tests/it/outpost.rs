//! `outpost`: what the soldier's facts decide, and how the three defenders fare.

use std::collections::BTreeSet;

use wits::{Detail, EntityId, TraceEntry, Value, Vec3};
use wits_games::outpost::KIND;
use wits_sandbox::{Options, Run, Scenario};

fn start(seed: u64, set: &[&str], always_awake: bool) -> Run {
    let mut options = Options::default();
    (options.seed, options.always_awake) = (Some(seed), always_awake);
    options.set = set.iter().map(|line| line.to_string()).collect();
    let mut run = Run::new(&Scenario::of_game(&KIND).unwrap(), &options).unwrap();
    run.set_tracing(true);
    run
}

/// The defenders' part of the trace.
fn trace(run: &mut Run, seconds: f32) -> Vec<TraceEntry> {
    let mut entries = Vec::new();
    for _ in 0..(seconds * 60.0) as u32 {
        run.step().unwrap();
        let trace = run.stage.world.output().trace();
        entries.extend(trace.iter().filter(|entry| entry.agent_name != "player").cloned());
    }
    entries
}

fn names<'a>(trace: &'a [TraceEntry], event: &str) -> BTreeSet<&'a str> {
    trace.iter().filter(|entry| entry.event == event).map(|entry| entry.name.as_str()).collect()
}

#[test]
fn a_soldier_goes_from_rest_to_combat_to_investigation_and_all_goals_are_used() {
    for seed in 0..6 {
        let trace = trace(&mut start(seed, &[], false), 180.0);
        let goals = ["attack", "calm_down", "flee", "investigate", "patrol", "rest", "stay_alive"];
        assert_eq!(names(&trace, "plan"), goals.into(), "seed {seed}");
        let actions = ["light_attack", "heavy_attack", "ranged_attack", "dodge"];
        assert!(names(&trace, "request").is_superset(&actions.into()), "seed {seed}");
        assert_eq!(names(&trace, "phase"), ["idle", "move", "act"].into());
        assert!(names(&trace, "warning").is_empty(), "seed {seed}");
        let tells_the_story = |soldier: &&str| {
            let mut own = trace.iter().filter(|e| e.event == "plan" && e.agent_name == *soldier);
            ["rest", "attack", "investigate"].iter().all(|goal| own.any(|plan| plan.name == *goal))
        };
        assert!(["soldier1", "soldier2"].iter().any(tells_the_story), "seed {seed}");
        let plans = trace.iter().filter(|entry| entry.event == "plan").count();
        assert!(plans < 2 * 180 * 2, "{plans} plans on seed {seed}");
    }
}

/// A rested defender in the open yard, who faces a stunned player at this distance.
fn duel(seed: u64, brain: &str, distance: f32) -> (Run, EntityId, EntityId) {
    let mut run = start(seed, &[&format!("game.defender={brain}")], false);
    let world = &mut run.stage.world;
    let [me, player] = [&format!("{brain}1"), "player"].map(|name| world.find(name).unwrap());
    let at = Vec3::new(20.5, 0.0, 3.5);
    world.set_pose(me, at, Vec3::X).unwrap();
    world.teleport(player, at + Vec3::X * distance).unwrap();
    world.stun(player, 60.0).unwrap();
    if brain == "soldier" {
        world.set(me, "fatigue", 0).unwrap();
    }
    (run, me, player)
}

/// The first plan of a soldier after some changes, as `goal: step step`.
fn decision(distance: f32, changes: &[(&str, Value)]) -> String {
    let (mut run, me, player) = duel(0, "soldier", distance);
    let world = &mut run.stage.world;
    for (key, value) in changes {
        match *key {
            "player.health" => world.set(player, "health", *value),
            "player.aiming_at" => world.set(player, "aiming_at", me),
            _ => world.set(me, key, *value),
        }
        .unwrap();
    }
    let trace = trace(&mut run, 0.05);
    let plan = trace.iter().find(|entry| entry.event == "plan" && entry.agent == me).unwrap();
    let Detail::List(steps) = &plan.details[0].1 else { panic!("a plan begins with its steps") };
    format!("{}: {}", plan.name, steps.join(" "))
}

#[test]
fn each_fact_changes_a_decision() {
    let (near, far, unseen) = (1.0, 6.0, 12.0);
    let here = Value::from(Vec3::new(20.5, 0.0, 3.5));
    let [angry, spent, hurt, tired, aimed] =
        [("anger", 9), ("energy", 0), ("health", 9), ("fatigue", 1), ("player.aiming_at", 0)]
            .map(|(key, number)| (key, Value::from(number)));
    let (alert, clue) = (("alert", true.into()), ("clue", here));
    for (distance, changes, expected) in [
        (unseen, &[][..], "patrol: walk_the_beat"),
        (unseen, &[tired], "rest: go_home sleep"),
        (unseen, &[tired, ("home", here)], "rest: sleep"),
        (unseen, &[hurt], "rest: go_home bandage"),
        (unseen, &[alert, clue], "investigate: search"),
        (unseen, &[alert, clue, ("investigated", true.into())], "patrol: walk_the_beat"),
        (unseen, &[angry], "calm_down: cool_off"),
        (near, &[], "attack: light_attack"),
        (far, &[], "attack: ranged_attack"),
        (far, &[angry], "attack: heavy_attack"),
        (far, &[angry, spent], "attack: light_attack"),
        (near, &[("reload", 1.into())], "attack: recover light_attack"),
        (near, &[("player.health", 0.into())], "patrol: walk_the_beat"),
        (near, &[hurt, alert], "flee: go_home"),
        (near, &[aimed], "stay_alive: dodge"),
        (near, &[aimed, spent], "attack: light_attack"),
        (near, &[aimed, angry], "attack: heavy_attack"),
    ] {
        assert_eq!(decision(distance, changes), expected, "{changes:?} at {distance}");
    }
}

#[test]
fn a_dodge_goes_to_the_side_that_the_brain_names() {
    let sides = (0..8).map(|seed| {
        let (mut run, me, player) = duel(seed, "soldier", 4.0);
        // Away from the wall, so that there is room on both sides.
        for (id, x) in [(me, 26.5), (player, 30.5)] {
            run.stage.world.teleport(id, Vec3::new(x, 0.0, 7.5)).unwrap();
        }
        run.stage.world.set(player, "aiming_at", me).unwrap();
        run.run_for(0.25).unwrap();
        let dodge = run.stage.actions().find(|action| action.agent() == me).unwrap();
        let is_left = dodge.arg("left") == true.into();
        // It faces east, and z grows southward.
        let southward = run.stage.position(me).unwrap().y - 7.5;
        assert!(southward.abs() > 0.3 && (southward < 0.0) == is_left, "{southward} on {seed}");
        is_left
    });
    assert_eq!(BTreeSet::from_iter(sides), [false, true].into());
}

#[test]
fn each_patrol_leads_to_the_next() {
    let (mut run, me, _) = duel(0, "soldier", -15.0);
    trace(&mut run, 40.0);
    assert!(run.stage.world.get(me, "next_stop").unwrap().number() >= Some(3.0));
}

#[test]
fn a_sentry_turns_and_closes_in_before_it_shoots() {
    let (mut run, me, player) = duel(0, "sentry", 8.5);
    let askew = Vec3::new(1.0, 0.0, 1.0);
    run.stage.world.set_pose(me, Vec3::new(20.5, 0.0, 3.5), askew).unwrap();
    let has_fired = (0..300).any(|_| {
        run.step().unwrap();
        run.stage.actions().any(|action| action.agent() == me)
    });
    assert!(has_fired);
    let [from, to] = [me, player].map(|id| *run.stage.world.body(id).unwrap());
    let offset = to.position - from.position;
    assert!(offset.length() <= 7.1, "{offset}");
    assert!(offset.cross(from.facing).length() < 0.5 && offset.dot(from.facing) > 0.0);
}

#[test]
fn all_three_defenders_fight_and_only_the_sentry_never_dodges() {
    for brain in ["soldier", "sentry", "veteran"] {
        for seed in 0..3 {
            let mut run = start(seed, &[&format!("game.defender={brain}")], false);
            let trace = trace(&mut run, 120.0);
            let metric = |name| run.metric(name).unwrap();
            assert!(metric("damage_dealt") > 0.0 && metric("damage_taken") > 0.0, "{brain} {seed}");
            assert_eq!(metric("dodges") == 0.0, brain == "sentry", "{brain} {seed}");
            assert_eq!(names(&trace, "plan").is_empty(), brain != "soldier");
            assert!(names(&trace, "warning").is_empty(), "{brain} {seed}");
        }
    }
}

#[test]
fn sleep_changes_nothing() {
    let [mut asleep, mut awake] = [false, true].map(|always_awake| start(1, &[], always_awake));
    assert_eq!(trace(&mut asleep, 90.0), trace(&mut awake, 90.0));
    assert_eq!(asleep.state_hash(), awake.state_hash());
}
