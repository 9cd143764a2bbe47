//! Saves and reloads of random nested brains in a busy world.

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
