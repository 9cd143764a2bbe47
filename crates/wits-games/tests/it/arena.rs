//! The `arena` game.

use wits::{Vec2, Vec3};
use wits_games::arena::KIND;
use wits_sandbox::play::{Input, Key};
use wits_sandbox::{Options, Run, Scenario};

use crate::play::play;

fn start(seed: u64, set: &[&str]) -> Run {
    let set = set.iter().map(|setting| setting.to_string()).collect();
    let options = Options { seed: Some(seed), set, ..Options::default() };
    Run::new(&Scenario::of_game(&KIND).unwrap(), &options).unwrap()
}

/// Some metrics, summed over runs of four minutes.
fn totals<const N: usize>(set: &[&str], names: [&str; N]) -> [f64; N] {
    let runs = [0, 1, 2].map(|seed| {
        let mut run = start(seed, set);
        run.run_for(240.0).unwrap();
        run
    });
    names.map(|name| runs.iter().map(|run| run.metric(name).unwrap()).sum())
}

#[test]
fn against_a_player_who_runs_past_hunts_hit_at_least_twice_as_often_as_charges() {
    let figures = totals(&[], ["charges", "charge_hits", "hunts", "hunt_hits"]);
    let [charges, charge_hits, hunts, hunt_hits] = figures;
    assert!(charges >= 20.0 && hunts >= 20.0, "{figures:?}");
    assert!(hunt_hits / hunts > 0.5, "{figures:?}");
    assert!(hunt_hits / hunts >= 2.0 * charge_hits / charges && hunt_hits >= 2.0 * charge_hits);
}

#[test]
fn a_player_who_waits_and_dodges_late_escapes_most_hunts_and_one_who_only_waits_does_not() {
    let [hunts, hits] = totals(&["game.player=dodger"], ["hunts", "hunt_hits"]);
    assert!(hunts >= 20.0 && hits < hunts / 2.0, "{hits} of {hunts}");
    let [hunts, hits] = totals(&["game.player=dodger", "dodger.late=0"], ["hunts", "hunt_hits"]);
    assert!(hunts >= 20.0 && hits > hunts * 0.8, "{hits} of {hunts}");
}

/// A run in which a person has taken over, and stands at this offset from an enemy.
fn facing_off(enemy: &str, offset: Vec3) -> (Run, wits::EntityId) {
    let mut run = start(0, &["game.health=999"]);
    play(&mut run, &Input::default());
    let world = &mut run.stage.world;
    let (player, enemy) = (world.find("player").unwrap(), world.find(enemy).unwrap());
    world.teleport(player, world.body(enemy).unwrap().position + offset).unwrap();
    run.set_tracing(true);
    (run, enemy)
}

#[test]
fn a_charge_hits_a_player_who_stands_and_the_knockback_overrules_the_controls() {
    let (mut run, _) = facing_off("charger", Vec3::X * 4.0);
    while run.metric("charge_hits") == Some(0.0) {
        play(&mut run, &Input::default());
        assert!(run.stage.time() < 2.0);
    }
    let player = run.stage.world.find("player").unwrap();
    let before = run.stage.position(player).unwrap();
    (0..15).for_each(|_| play(&mut run, &Input { movement: Vec2::NEG_X, ..Input::default() }));
    assert!(run.stage.position(player).unwrap().distance(before + Vec2::X * 3.0) < 0.01);
}

#[test]
fn the_dragon_never_moves_and_uses_all_three_attacks() {
    let (mut run, dragon) = facing_off("dragon", Vec3::X * 3.0);
    let (home, player) = (run.stage.position(dragon), run.stage.world.find("player").unwrap());
    let (place, mut entered) = (run.stage.world.body(player).unwrap().position, Vec::new());
    for _ in 0..60 * 60 {
        play(&mut run, &Input::default());
        run.stage.world.teleport(player, place).unwrap();
        let trace = run.stage.world.output().trace().iter();
        let own = trace.filter(|entry| entry.agent == dragon && entry.event == "enter");
        entered.extend(own.map(|entry| entry.name.clone()));
    }
    entered.sort();
    entered.dedup();
    assert_eq!(entered, ["bite", "fireball", "sweep", "watch"]);
    assert_eq!(run.stage.position(dragon), home);
}

#[test]
fn a_fireball_flies_for_a_while_before_it_hits() {
    let (mut run, dragon) = facing_off("dragon", Vec3::X * 7.0);
    let (player, mut spat) = (run.stage.world.find("player").unwrap(), None);
    while run.stage.world.knockback_of(player).is_none() {
        play(&mut run, &Input::default());
        let mut trace = run.stage.world.output().trace().iter();
        if trace.any(|entry| entry.agent == dragon && entry.event == "done") {
            spat = spat.or(Some(run.stage.time()));
        }
        assert!(run.stage.time() < 5.0);
    }
    // It covers 7 units, less both radii, at 9 a second.
    assert!((run.stage.time() - spat.unwrap() - 0.7).abs() < 0.05);
}

#[test]
fn a_rat_is_hurt_only_while_it_rests_and_is_back_after_it_is_slain() {
    let (mut run, rat) = facing_off("hunter", Vec3::X * 1.2);
    let health =
        |run: &Run| run.stage.world.get(rat, "health").ok().and_then(|value| value.number());
    let player = run.stage.world.find("player").unwrap();
    while let (Some(before), Some(at)) = (health(&run), run.stage.position(rat)) {
        let walk = at - run.stage.position(player).unwrap();
        let held = [Key::Space].into_iter().collect();
        play(&mut run, &Input { movement: walk, held, ..Input::default() });
        if health(&run).is_some_and(|after| after < before) {
            assert_eq!(run.stage.world.mind(rat).unwrap().states().next(), Some("rest"));
        }
        assert!(run.stage.time() < 30.0);
    }
    assert_eq!((run.metric("kills"), run.stage.world.find("hunter")), (Some(1.0), None));
    run.run_for(4.1).unwrap();
    assert!(run.stage.world.find("hunter").is_some());
}

#[test]
fn a_crowded_arena_runs_the_same_asleep_or_awake_on_any_threads() {
    let hashes = [(1, false), (2, true)].map(|(threads, always_awake)| {
        let options = Options { agents: Some(140), threads, always_awake, ..Options::default() };
        let mut run = Run::new(&Scenario::of_game(&KIND).unwrap(), &options).unwrap();
        run.run_for(10.0).unwrap();
        run.state_hash()
    });
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn a_grunt_that_is_knocked_back_in_mid_swing_drops_the_swing() {
    let (mut run, grunt) = facing_off("grunt", Vec3::X);
    let is_swinging = |run: &Run| run.stage.world.mind(grunt).unwrap().requests().count() > 0;
    while !is_swinging(&run) {
        play(&mut run, &Input::default());
        assert!(run.stage.time() < 2.0);
    }
    run.stage.world.knock_back(grunt, Vec3::NEG_X, 0.25).unwrap();
    play(&mut run, &Input::default());
    assert!(!is_swinging(&run));
}
