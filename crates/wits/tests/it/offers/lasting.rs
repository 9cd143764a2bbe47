//! Offers through sleep, threads, saves, recordings and reloads.

use std::io::Read;

use wits::record::Recording;
use wits::{Registry, Settings, Spawn};

use super::{PIANO, PLANNER, SCORER, person, recital};
use crate::host::{Host, at};

/// Players who grow bored again, and who talk while they are not.
fn salon(body: &str, change: impl FnOnce(&mut Settings)) -> Host {
    let talk = "  person:\n    offers:\n      talk: { together: true, gives: { hunger: 0 }, do: { wait: 1s } }";
    let body =
        body.replace("min: 0", "rate: 9, min: 0").replace("boredom: 0", "boredom: { below: 20 }");
    let mut host = Host::with(change);
    recital(
        &mut host,
        &person(&body, &format!("{}{talk}", PIANO.replace("2s }", "0.5s }, when: boredom > 45"))),
        4,
    );
    host
}

#[test]
fn sleep_threads_and_a_save_on_any_tick_change_no_bit() {
    for body in [SCORER, PLANNER] {
        let mut straight = salon(body, |_| {});
        let mut awake = salon(body, |it| (it.always_awake, it.threads) = (true, 3));
        let mut loaded = salon(body, |_| {});
        for tick in 0..900 {
            if tick % 7 == 0 {
                loaded.world.load(&straight.world.save(&[]).unwrap()).unwrap();
            }
            let hashes = [&mut straight, &mut awake, &mut loaded].map(|host| {
                host.run(1);
                host.world.state_hash()
            });
            assert_eq!(hashes, [hashes[0]; 3], "at tick {tick}");
        }
        assert!(straight.names("claim_granted").len() > 5);
        assert_eq!(straight.names("together").is_empty(), body == PLANNER);
    }
}

#[test]
fn a_recording_replays_with_a_registry_that_has_no_kinds() {
    let mut host = salon(SCORER, |_| {});
    let (mut reader, writer) = std::io::pipe().unwrap();
    let file = std::thread::spawn(move || {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).map(|_| bytes)
    });
    host.world.record(writer).unwrap();
    host.run(300);
    host.world.step();
    host.world.stop_recording().unwrap();
    let (recording, registry) =
        (Recording::open(file.join().unwrap().unwrap()).unwrap(), Registry::new());
    let mut replay = recording.replay(&registry);
    while replay.step().unwrap() {}
    assert_eq!(replay.world().state_hash(), host.world.state_hash());
}

#[test]
fn a_kind_that_is_added_while_agents_play_and_queue_disturbs_neither() {
    let harp = "  harp: { state: { strings: 7 }, offers: { pluck: { when: it.strings > 0, gives: { boredom: 0 } } } }\n  piano:";
    let edited = PIANO.replace("  piano:", harp);
    for (body, is_saved) in [(SCORER, false), (SCORER, true), (PLANNER, false), (PLANNER, true)] {
        let mut host = Host::new();
        let agents = recital(&mut host, &person(body, PIANO), 2);
        host.spawn(Spawn::object("harp").at(at(-9.0, 0.0)));
        host.run(100);
        let brain = person(body, &edited);
        if is_saved {
            let save = host.world.save(&[]).unwrap();
            host = Host::new();
            host.world.add_brain(&brain).unwrap();
            host.world.load(&save).unwrap();
        } else {
            host.world.reload(&brain);
        }
        host.run(50);
        assert_eq!([0, 1].map(|at| host.number(agents[at], "boredom")), [0.0, 50.0]);
        let late = host.spawn(Spawn::agent(&brain).at(at(-8.0, 0.0)));
        host.run(140);
        assert_eq!([agents[1], late].map(|it| host.number(it, "boredom")), [0.0; 2]);
        assert_eq!(host.names("choose").last(), Some(&"harp.pluck"));
    }
}

#[test]
fn an_edit_of_a_kinds_slots_moves_its_line_and_leaves_the_games_own_number() {
    let with_slots = |slots: usize| {
        let text = PIANO.replace("{ stool: [1, 0] }", &slots.to_string()).replace("2s", "99s");
        person(SCORER, &text)
    };
    let mut host = Host::new();
    let piano = host.spawn(Spawn::object("piano").at(at(3.0, 0.0)));
    let first = with_slots(1);
    for rank in 0..4 {
        host.spawn(Spawn::agent(&first).at(at(0.0, rank as f32)));
    }
    for slots in 1..=3 {
        host.world.reload(&with_slots(slots));
        let save = host.world.save(&[]).unwrap();
        host.world.load(&save).unwrap();
        host.run(10);
        assert_eq!(host.names("claim_granted").len(), slots);
    }
    let own = host.spawn(Spawn::object("piano").at(at(90.0, 0.0)).slots(7));
    host.world.reload(&with_slots(2));
    assert_eq!([piano, own].map(|it| host.world.body(it).unwrap().slots), [2, 7]);
}
