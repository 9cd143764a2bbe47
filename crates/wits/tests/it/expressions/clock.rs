//! The clock, and sleeping on it.

use wits::{Rng, Spawn};

use crate::host::{Host, at, brain};

/// A machine that is `on` exactly while the condition holds.
fn switch(condition: &str) -> String {
    format!(
        "
        memory: {{ foe: entity, mark: 0 }}
        senses: {{ hearing: {{ range: 9 }}, forget: 9s }}
        behavior:
          machine:
            states:
              off: {{ transitions: [ {{ when: \"{condition}\", to: on }} ] }}
              on: {{ transitions: [ {{ when: \"not ({condition})\", to: off }} ] }}"
    )
}

#[test]
fn an_agent_sleeps_until_its_hour_on_each_day() {
    let (mut host, _) = Host::solo(&switch("hour >= 7 and hour < 22.5"));
    host.world.set_clock(6.0, 24.0).unwrap();
    host.run(60 * 48);
    assert_eq!(host.ticks("enter", "on"), [60, 60 * 25]);
    assert_eq!(host.ticks("exit", "on"), [60 * 16 + 30, 60 * 40 + 30]);
    assert!(host.world.thinks() < 30, "{}", host.world.thinks());
}

#[test]
fn setting_the_clock_wakes_its_readers_and_is_saved() {
    let (mut host, _) = Host::solo(&switch("day == 2 and hour > 20"));
    host.run(5);
    host.world.set_clock(69.0, 0.0).unwrap();
    let saved = host.world.save(&[]).unwrap();
    assert_eq!(host.run(99), "5 exit off, 5 enter on");
    host.world.set_clock(1.0, 5.0).unwrap();
    host.world.load(&saved).unwrap();
    host.run(9);
    assert_eq!(host.world.clock(), 69.0);
    assert!(
        host.world.set_clock(f64::NAN, 1.0).is_err() && host.world.set_clock(1.0, -1.0).is_err()
    );
}

#[test]
fn since_counts_from_the_last_write_by_the_game_or_the_brain() {
    let (mut host, agent) = Host::solo(&switch("since(mark) < 1s"));
    assert_eq!(host.run(10), "0 enter off");
    host.world.set(agent, "mark", 0).unwrap();
    host.run(30);
    host.world.set(agent, "mark", 0).unwrap();
    host.run(100);
    assert_eq!((host.ticks("enter", "on"), host.ticks("exit", "on")), (vec![10], vec![100]));

    let (mut host, _) = Host::solo(
        "
        memory: { fed: false }
        behavior: { sequence: [ { set: { fed: true } }, { wait_for: since(fed) >= 2s }, { cue: hungry } ] }",
    );
    host.run(300);
    assert_eq!(host.ticks("cue", "hungry"), [120, 241]);
}

#[test]
fn a_brain_that_has_its_own_hour_keeps_it() {
    let (mut host, agent) =
        Host::solo("memory: { hour: 5, now: 0 }\nbehavior: { set: { now: hour + 1 } }");
    host.run(1);
    assert_eq!(host.world.get(agent, "now"), Ok(6.into()));
}

#[test]
fn sleeping_on_the_clock_changes_nothing() {
    let conditions = [
        "now % 3 < 1",
        "floor(hour) == 9",
        "floor(-now / 2) % 2 == 0",
        "hour * 2 - now > mark",
        "(hour + 3) % 24 <= 4 or day == 1",
        "since(mark) > 1.5s and since(mark) != 2s",
        "age(foe) > 2s",
        "age(foe) + since(mark) < now / 4",
        "if(mark > 5, now, 24 - hour) >= 12",
        "10 / (now % 5 + 1) > mark",
        "since(mark) - age(foe) >= 0.5",
    ];
    for (seed, condition) in (0..).zip(conditions) {
        let [asleep, awake] = [false, true].map(|is_awake| {
            let mut host = Host::with(|settings| settings.always_awake = is_awake);
            let foe = host.spawn(Spawn::character("foe").at(at(2.0, 0.0)));
            let agent = host.spawn(Spawn::agent(&brain("b", &switch(condition))).set("foe", foe));
            let mut rng = Rng::new(seed);
            host.world.set_clock(0.0, 7.0).unwrap();
            for _ in 0..30 {
                match rng.below(5) {
                    0 => host.world.set_clock(f64::from(rng.unit()) * 40.0, 9.3).unwrap(),
                    1 | 2 => host.world.set(agent, "mark", rng.unit() * 9.0).unwrap(),
                    _ => host.world.noise(foe, at(2.0, 0.0), 1.0).unwrap(),
                }
                host.run(rng.below(200) as u32);
            }
            host
        });
        assert!(asleep.ticks("enter", "on").len() > 1, "{condition}");
        assert_eq!(asleep.trace, awake.trace, "{condition}");
        assert_eq!(asleep.world.state_hash(), awake.world.state_hash(), "{condition}");
        let is_straight = !condition.contains("10 /") && !condition.contains("- age");
        assert!(!is_straight || asleep.world.thinks() * 10 < awake.world.thinks(), "{condition}");
    }
}
