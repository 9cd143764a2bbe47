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
