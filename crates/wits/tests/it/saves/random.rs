//! Saves and reloads of random nested brains in a busy world.

use wits::save::ChangeKind;
use wits::{Registry, Rng, World};

use super::editor::{Edits, edited};
use super::format::without_definitions;
use super::loaded;
use crate::runtime::probe;
use crate::runtime::random::{Game, TICKS, assert_same, seeds, step};

#[test]
fn a_save_at_any_tick_continues_identically() {
    for seed in seeds() {
        let game = Game::new(seed, &probe::registry(None));
        // Compiled apart, as in another process.
        let twin = Game::new(seed, &probe::registry(None));
        let mut straight = game.world(|_| {});
        let mut broken = twin.world(|_| {});
        for tick in 0..TICKS {
            // Each seed saves on other ticks, before or after the game's input.
            let interrupt = |world: &mut wits::World, phase| {
                if (u64::from(tick) + seed) % 8 == phase {
                    let (next, report) = loaded(&world.save(&[]).unwrap(), &twin.brains);
                    assert_eq!(report.changes(), [], "seed {seed}, tick {tick}");
                    assert_eq!(next.state_hash(), world.state_hash(), "seed {seed}, tick {tick}");
                    *world = next;
                }
            };
            interrupt(&mut broken, 0);
            twin.act(&mut broken);
            interrupt(&mut broken, 5);
            assert_same(&step(&mut broken), &game.tick(&mut straight), seed, tick);
        }
    }
}

#[test]
fn reloading_the_same_brains_changes_nothing() {
    let seed = seeds().end;
    let [game, twin] = [(); 2].map(|()| Game::new(seed, &probe::registry(None)));
    let (mut straight, mut reloaded) = (game.world(|_| {}), game.world(|_| {}));
    for tick in 0..TICKS {
        game.act(&mut reloaded);
        // There and back, since the game spawns from its own.
        for brain in twin.brains.iter().chain(&game.brains).filter(|_| tick % 8 == 3) {
            assert_eq!(reloaded.reload(brain).changes(), []);
        }
        assert_same(&step(&mut reloaded), &game.tick(&mut straight), seed, tick);
    }
}

#[test]
fn exits_and_cancels_balance_across_reloads_of_other_brains() {
    let open = probe::Open::default();
    let games = [0, 1].map(|seed| Game::new(seed, &probe::registry(Some(open.clone()))));
    let (mut world, mut trace) = (games[0].world(|_| {}), Vec::new());
    for turn in [1, 0, 1, 0] {
        games[turn].brains.iter().for_each(|brain| _ = world.reload(brain));
        (0..15).for_each(|_| trace.extend(games[turn].tick(&mut world).0));
    }
    world.agents().collect::<Vec<_>>().into_iter().for_each(|id| world.despawn(id).unwrap());
    trace.extend(step(&mut world).0);
    let count = |event| trace.iter().filter(|entry| entry.event == event).count();
    assert!(open.lock().unwrap().values().all(|probes| probes.is_empty()));
    assert_eq!(count("enter"), count("exit"));
    assert_eq!(count("request"), count("done") + count("cancel"));
}

/// The game of a seed, with random edits to each of its brains.
fn edited_game(seed: u64, edits: Edits, round: u32, registry: &Registry) -> Game {
    let (mut game, mut rng) = (Game::new(seed, registry), Rng::stream(seed, round.into()));
    game.brains.iter_mut().for_each(|brain| *brain = edited(brain, edits, &mut rng, registry));
    game
}

#[test]
fn adding_or_reordering_parts_that_are_never_chosen_leaves_the_trace_as_it_was() {
    let registry = probe::registry(None);
    for seed in seeds() {
        let game = edited_game(seed, Edits::Baseline, 0, &registry);
        // An edit poses a planner's search again, which would lose its place in line.
        let world = || game.world(|it| (it.quick_work, it.work_budget) = (1 << 20, 1 << 30));
        let (mut straight, mut patched) = (world(), world());
        let mut latest = None;
        for tick in 0..TICKS {
            if tick % 12 == 11 {
                let patch = latest.insert(edited_game(seed, Edits::Harmless, tick, &registry));
                let save = patched.save(&[]).unwrap();
                let mut reports = Vec::new();
                if tick / 12 % 3 == 0 {
                    reports.extend(patch.brains.iter().map(|brain| patched.reload(brain)));
                } else {
                    let save = if tick / 12 % 3 == 1 { save } else { without_definitions(&save) };
                    let (world, report) = loaded(&save, &patch.brains);
                    (patched, reports) = (world, vec![report]);
                }
                for change in reports.iter().flat_map(|report| report.changes()) {
                    let is_harmless =
                        matches!(change.kind, ChangeKind::Added | ChangeKind::Dropped);
                    assert!(is_harmless, "seed {seed}, tick {tick}: {change}");
                }
            }
            let patch = latest.as_ref().unwrap_or(&game);
            let [left, right] =
                [patch.tick(&mut patched), game.tick(&mut straight)].map(|it| (it.0, 0));
            if let Some((entry, _)) =
                left.0.iter().zip(&right.0).find(|(left, right)| left != right)
            {
                let texts = [&straight, &patched].map(|world| {
                    let brain = world.mind(entry.agent).ok()?.brain();
                    Some(brain.sources().next()?.1.replace('"', ""))
                });
                println!("the brain before and after: {texts:#?}");
            }
            assert_same(&left, &right, seed, tick);
        }
    }
}

#[test]
fn a_load_and_a_reload_agree_after_any_edit() {
    let registry = probe::registry(None);
    for seed in seeds() {
        let mut game = Game::new(seed, &registry);
        let mut reloaded = game.world(|_| {});
        let mut twin: Option<World> = None;
        for tick in 0..TICKS {
            if tick % 12 == 11 {
                game = edited_game(seed, Edits::Any, tick, &registry);
                let (world, report) = loaded(&reloaded.save(&[]).unwrap(), &game.brains);
                let reports = game.brains.iter().map(|brain| reloaded.reload(brain).to_string());
                assert_eq!(reports.collect::<String>(), report.to_string());
                assert!(report.changes().iter().any(|change| change.agents > 0));
                twin = Some(world);
            }
            // A load takes agents in their order, and reloads take them brain by brain.
            let tick_by_agent = |world: &mut World| {
                let (mut trace, hash) = game.tick(world);
                trace.sort_by_key(|entry| entry.agent);
                (trace, hash)
            };
            let expected = tick_by_agent(&mut reloaded);
            twin.iter_mut()
                .for_each(|twin| assert_same(&tick_by_agent(twin), &expected, seed, tick));
        }
    }
}

#[test]
fn starts_and_ends_balance_across_any_edits() {
    for seed in seeds() {
        let open = probe::Open::default();
        let registry = probe::registry(Some(open.clone()));
        let mut game = Game::new(seed, &registry);
        let (mut world, mut trace) = (game.world(|_| {}), Vec::new());
        for round in 0..6 {
            (0..10).for_each(|_| trace.extend(game.tick(&mut world).0));
            game = edited_game(seed, Edits::Any, round, &registry);
            game.brains.iter().for_each(|brain| _ = world.reload(brain));
        }
        world.agents().collect::<Vec<_>>().into_iter().for_each(|id| world.despawn(id).unwrap());
        trace.extend(step(&mut world).0);
        let count = |event| trace.iter().filter(|entry| entry.event == event).count();
        assert!(open.lock().unwrap().values().all(|probes| probes.is_empty()), "seed {seed}");
        assert_eq!(count("enter"), count("exit"), "seed {seed}");
        assert_eq!(count("request"), count("done") + count("cancel"), "seed {seed}");
    }
}
