//! What the node costs while little changes.

use wits::{Mind, Output, Rng, Tick};

use super::{Twins, parse};
use crate::host::thinking_every;

fn hungry(rate: f32, every: &str) -> String {
    format!(
        "
memory: {{ hunger: {{ start: 0, rate: {rate}, min: 0, max: 1 }} }}
behavior:
  utility:
    every: {every}
    options:
      eat: {{ score: [ {{ of: hunger, curve: {{ power: 2 }} }} ], do: {{ wait: 999s }} }}
      idle: {{ score: 0.2, do: {{ wait: 999s }} }}
"
    )
}

#[test]
fn it_sleeps_while_its_inputs_rest() {
    let mut twins = Twins::new(&hungry(0.0, "0"));
    twins.run(300).set("hunger", 0.9).run(300);
    assert_eq!(twins.timed("choose"), [(0, "idle"), (300, "eat")]);
    assert!(twins.thinks() <= 4, "{}", twins.thinks());
}

#[test]
fn a_change_waits_for_the_next_look_and_then_it_sleeps_again() {
    let mut twins = Twins::new(&hungry(0.0, "1s"));
    twins.run(310).set("hunger", 0.9).run(3000);
    assert_eq!(twins.timed("choose"), [(0, "idle"), (360, "eat")]);
    assert!(twins.thinks() <= 6, "{}", twins.thinks());
}

#[test]
fn a_drifting_input_is_read_once_a_period_until_it_rests() {
    let mut twins = Twins::new(&hungry(0.1, "1s"));
    // Hunger squared passes 0.2 at 4.47 s, and hunger is full at 10 s.
    assert_eq!(twins.run(3000).timed("choose"), [(0, "idle"), (300, "eat")]);
    assert!(twins.thinks() <= 14, "{}", twins.thinks());
}

#[test]
fn a_slow_thinker_misses_no_look() {
    let mut twins = Twins::new(&hungry(0.1, "1s"));
    twins.both(|world, agent| world.set_lod(agent, thinking_every(7)).unwrap());
    assert_eq!(twins.run(600).timed("choose"), [(0, "idle"), (301, "eat")]);

    let mut mind = Mind::new(&parse(&hungry(0.1, "1s")).unwrap(), 0);
    let mut output = Output::traced();
    (0..600).step_by(7).for_each(|tick| _ = mind.think(Tick(tick), &mut output));
    assert_eq!(output.trace()[1].tick, Tick(301));
}

#[test]
fn starting_again_with_the_same_choice_is_silent_and_sleeps() {
    let mut twins = Twins::new(
        "
memory: { ready: false, mood: 0.5 }
behavior:
  utility:
    options:
      act: { score: mood * 2, do: { condition: ready } }
      shrug: { score: mood, do: { condition: true } }
",
    );
    twins.run(100).set("ready", true).run(100).set("mood", 0).run(100).set("mood", 1).run(100);
    assert_eq!(twins.timed("choose"), [(0, "shrug"), (100, "act"), (300, "act")]);
    assert!(twins.thinks() <= 10, "{}", twins.thinks());
}

const BUSY: &str = "
memory: { a: 0.5, b: 0.4, c: 0, slow: { start: 0, rate: 0.3, min: 0, max: 0.6 } }
actions: { work: {} }
behavior:
  utility:
    SETTINGS
    factors: { both: { combine: minimum, score: [ a, b ] } }
    options:
      a: { score: a, commit: 0.3s, do: { action: work } }
      b: { score: [ b, slow ], retry: 0.2s, do: { cooldown: { for: 0.5s, do: { wait: 0.1s } } } }
      c: { score: c, urgent: true, when: slow > 0.2, do: { sequence: [ { set: { c: 0, slow: 0 } }, { wait: 1s } ] } }
      d: { score: both + 0.1, commit: b > 0.5, do: { timeout: { after: 0.4s, do: { wait: 1s } } } }
";

#[test]
fn sleep_changes_nothing_under_random_pokes() {
    let settings = ["", "inertia: 0.2", "every: 0.25s", "among_best: 0.5", "retry: 0"];
    for seed in 0..40 {
        let used = settings.iter().enumerate().filter(|(bit, _)| seed >> bit & 1 == 1);
        let used: Vec<_> = used.map(|(_, setting)| *setting).collect();
        let mut twins = Twins::new(&BUSY.replace("SETTINGS", &used.join("\n    ")));
        let mut rng = Rng::new(seed);
        for _ in 0..60 {
            let (poke, amount) = ((rng.unit() * 7.0) as usize, rng.unit());
            match poke {
                0..3 => _ = twins.set(["a", "b", "c"][poke], (amount - 0.2).max(0.0)),
                3 => twins.both(|world, agent| world.stun(agent, amount / 4.0).unwrap()),
                4 => twins.both(|world, id| {
                    world.set_lod(id, thinking_every((amount * 5.0) as u32)).unwrap()
                }),
                _ if twins.worlds[0].open_requests().count() > 0 => _ = twins.answer(amount < 0.5),
                _ => {}
            }
            twins.run((rng.unit() * 40.0) as u32);
        }
        assert!(twins.names("choose").len() > 5);
    }
}

#[test]
fn a_steady_tick_allocates_nothing() {
    let brain = parse(&BUSY.replace("SETTINGS", "among_best: 0.5")).unwrap();
    let keys = ["a", "b", "c"].map(|name| brain.key(name).unwrap());
    let (mut mind, mut output, mut rng) = (Mind::new(&brain, 0), Output::default(), Rng::new(1));
    let mut run = |ticks: std::ops::Range<u64>| {
        for tick in ticks {
            mind.set(&keys[tick as usize % 3], rng.unit()).unwrap();
            mind.think(Tick(tick), &mut output);
            output.clear();
        }
    };
    run(0..2000);
    assert_eq!(allocation_counter::measure(|| run(2000..4000)).count_total, 0);
}
