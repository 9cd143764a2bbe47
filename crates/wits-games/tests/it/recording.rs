//! Every game's recording replays without the game.

use std::io::Read;

use wits::Registry;
use wits::record::Recording;
use wits_games::GAMES;
use wits_sandbox::{Options, Run, Scenario};

#[test]
fn each_game_replays_to_the_same_hashes_from_its_start_and_from_a_later_save() {
    for game in GAMES {
        let mut run = Run::new(&Scenario::of_game(game).unwrap(), &Options::default()).unwrap();
        let (mut reader, writer) = std::io::pipe().unwrap();
        let file = std::thread::spawn(move || {
            let mut bytes = Vec::new();
            reader.read_to_end(&mut bytes).map(|_| bytes)
        });
        run.stage.world.record(writer).unwrap();
        let ticks = run.stage.world.tick_rate().ticks(12.0);
        (0..ticks).try_for_each(|_| run.step()).unwrap();
        // The game writes to the world after a step, so only a bare step leaves a hash to compare.
        run.stage.world.step();
        run.stage.world.stop_recording().unwrap();

        let (recording, registry) =
            (Recording::open(file.join().unwrap().unwrap()), Registry::new());
        let recording = recording.unwrap();
        let mut replay = recording.replay(&registry);
        while replay.step().unwrap_or_else(|error| panic!("{}: {error}", game.name)) {}
        let later = recording.replay_to(wits::Tick(ticks), &registry).unwrap();
        for replay in [replay, later] {
            assert_eq!(replay.world().state_hash(), run.stage.world.state_hash(), "{}", game.name);
        }
    }
}
