//! Values that drift, and the deadlines that let an agent sleep while they do.

use crate::host::Host;

#[test]
fn a_threshold_fires_on_its_very_tick_after_a_few_thinks() {
    for (start, rate, test) in [(0.0, 0.07, "> 0.5"), (1.0, -0.3, "<= 0.25"), (0.2, 0.4, ">= 1")] {
        let (mut host, _) = Host::solo(&format!(
            "
            memory: {{ need: {{ start: {start}, rate: {rate}, min: 0, max: 1 }} }}
            behavior: {{ sequence: [ {{ condition: need {test} }}, {{ cue: now }}, {{ wait: 99s }} ] }}"
        ));
        host.run(600);
        let holds = |tick: &u64| {
            let need: f64 = start + rate * (*tick as f64 / 60.0);
            match test {
                "> 0.5" => need > 0.5,
                "<= 0.25" => need <= 0.25,
                _ => need >= 1.0,
            }
        };
        assert_eq!(host.ticks("cue", "now"), [(0..600).find(holds).unwrap()]);
        assert!(host.world.thinks() <= 5, "{} thinks", host.world.thinks());
    }
}

#[test]
fn a_write_or_a_new_rate_moves_the_deadline() {
    let (mut host, agent) = Host::solo(
        "
        memory:
          running: false
          fatigue: { start: 0, min: 0, max: 10, rate: 'if(running, 2, -1)' }
        behavior: { sequence: [ { condition: fatigue >= 4 }, { cue: tired }, { wait: 99s } ] }",
    );
    host.run(60);
    assert_eq!(host.number(agent, "fatigue"), 0.0);
    host.world.set(agent, "running", true).unwrap();
    host.run(30);
    assert_eq!(host.number(agent, "fatigue"), 1.0);
    host.world.set(agent, "fatigue", 3).unwrap();
    assert_eq!(host.run(600), "120 cue tired");
    assert_eq!(host.number(agent, "fatigue"), 10.0);
}

#[test]
fn any_other_reading_stays_awake_until_the_value_rests() {
    let (mut host, _) = Host::solo(
        "
        memory: { heat: { start: 0, rate: 1, max: 1 } }
        behavior: { condition: heat * heat > 4 }",
    );
    host.run(600);
    assert_eq!(host.world.thinks(), 61);
}

#[test]
fn a_key_that_drifts_starts_when_its_agent_is_spawned() {
    let (mut host, first) =
        Host::solo("memory: { age: { start: 0, rate: 1 } }\nbehavior: { wait: 99s }");
    host.run(60);
    let brain = host.world.brain("test").unwrap().clone();
    let second = host.spawn(wits::Spawn::agent(&brain));
    host.run(60);
    assert_eq!([first, second].map(|id| host.number(id, "age")), [2.0, 1.0]);
}
