//! Status effects, cooldowns and the published activity, none of which wakes a brain.

use wits::{Effect, EntityId, Error, Name, Spawn};

use crate::host::{Host, at};

const POISON: Effect = Effect::new("poison", 2.5).damage(4.0);

fn sleeper() -> (Host, EntityId) {
    let (mut host, agent) = Host::solo("behavior: { jobs: { kinds: { nothing: {} } } }");
    host.run(1);
    (host, agent)
}

/// Each report of damage within some ticks, with how many ticks had then run.
fn damage(host: &mut Host, ticks: u32) -> Vec<(u32, f32)> {
    let mut reports = Vec::new();
    for tick in 1..=ticks {
        host.run(1);
        reports.extend(host.world.damage().iter().map(|damage| (tick, damage.amount)));
    }
    reports
}

#[test]
fn damage_is_published_through_a_stun_and_wakes_no_one() {
    for stun in [None, Some(10.0)] {
        let (mut host, agent) = sleeper();
        host.world.add_effect(agent, POISON).unwrap();
        stun.into_iter().for_each(|seconds| host.world.stun(agent, seconds).unwrap());
        assert_eq!(damage(&mut host, 300), [(60, 4.0), (120, 4.0), (150, 2.0)]);
        assert_eq!((host.world.thinks(), host.world.effects(agent).count()), (1, 0));
    }
}

#[test]
fn an_effect_given_again_lasts_longer_and_does_not_stack() {
    let (mut host, agent) = sleeper();
    host.world.add_effect(agent, POISON).unwrap();
    host.run(30);
    host.world.add_effect(agent, POISON.damage(8.0)).unwrap();
    host.world.add_effect(agent, Effect::new("poison", 0.1).damage(8.0)).unwrap();
    assert_eq!(Vec::from_iter(host.world.effects(agent)), [(Name::new("poison"), 2.5)]);
    assert_eq!(damage(&mut host, 300), [(30, 6.0), (90, 8.0), (150, 8.0)]);
}

#[test]
fn an_effect_ends_with_its_cure_or_its_target() {
    let (mut host, agent) = sleeper();
    let barrel = host.spawn(Spawn::object("barrel"));
    for id in [agent, barrel] {
        host.world.add_effect(id, POISON).unwrap();
    }
    assert!(host.world.remove_effect(agent, "poison").unwrap());
    assert!(!host.world.remove_effect(agent, "poison").unwrap());
    host.world.despawn(barrel).unwrap();
    let newcomer = host.spawn(Spawn::object("barrel"));
    assert_eq!(host.world.effects(barrel).chain(host.world.effects(newcomer)).count(), 0);
    assert_eq!(damage(&mut host, 200), []);
    assert!(matches!(host.world.add_effect(barrel, POISON), Err(Error::Dead(_))));
}

#[test]
fn an_effect_with_a_bad_number_is_refused() {
    let (mut host, agent) = sleeper();
    let hash = host.world.state_hash();
    for bad in [POISON.damage(f32::NAN), POISON.every(-1.0), Effect::new("poison", f32::INFINITY)] {
        assert!(host.world.add_effect(agent, bad).is_err());
    }
    assert_eq!(host.world.state_hash(), hash);
}

#[test]
fn effects_are_hashed_and_restored() {
    let (mut host, agent) = sleeper();
    let healthy = host.world.state_hash();
    host.world.add_effect(agent, POISON).unwrap();
    assert_ne!(host.world.state_hash(), healthy);
    host.run(45);
    let snapshot = host.world.snapshot();
    let first = damage(&mut host, 200);
    host.world.restore(&snapshot);
    assert_eq!((damage(&mut host, 200), first.len()), (first, 3));
}

#[test]
fn a_brain_that_reads_an_effect_wakes_only_as_it_starts_and_ends() {
    let (mut host, agent) = Host::solo(
        "
        behavior:
          machine:
            states:
              well: { transitions: [ { when: has_effect(poison), to: ill } ] }
              ill: { transitions: [ { when: 'not has_effect(self, poison)', to: well } ] }",
    );
    host.run(10);
    host.world.add_effect(agent, POISON).unwrap();
    assert_eq!(host.run(300), "10 exit well, 10 enter ill, 160 exit ill, 160 enter well");
    assert_eq!(host.world.thinks(), 3);
}

#[test]
fn a_skill_becomes_ready_again_with_no_think() {
    let (mut host, agent) = Host::solo(
        "
        memory: { rest: { start: 0, rate: -1, min: 0 } }
        behavior:
          jobs:
            reactions: [ { event: foe, when: rest == 0, job: shout }, { event: foe, job: kick } ]
            kinds:
              shout: { do: { set: { rest: 5 } } }
              kick: { do: { cooldown: { for: 2s, do: { cue: kick } } } }",
    );
    for gap in [60, 60, 90, 120, 60] {
        host.world.send(agent, "foe", &[]).unwrap();
        host.run(1);
        let thinks = host.world.thinks();
        host.run(gap - 1);
        assert_eq!(host.world.thinks(), thinks);
    }
    assert_eq!(
        (host.ticks("job", "shout"), host.ticks("cue", "kick")),
        (vec![0, 330], vec![60, 210])
    );
}

#[test]
fn the_activity_names_the_job_and_the_action() {
    let (mut host, agent) = Host::solo(
        "
        actions: { swing: {} }
        behavior:
          jobs:
            start: chop
            idle: { wait: 9s }
            kinds:
              go: { do: { move_to: [3, 0] } }
              chop: { needs: [ { condition: self.position.x > 2, else: go } ], do: { action: swing } }",
    );
    let after = |host: &mut Host, ticks| {
        host.run(ticks);
        let activity = host.world.activities().next().unwrap();
        (activity.name.unwrap().to_string(), activity.action, activity.is_moving)
    };
    assert_eq!(after(&mut host, 10), ("go".into(), None, true));
    assert_eq!(after(&mut host, 90), ("chop".into(), Some("swing".into()), false));
    assert!(host.position(agent).distance(at(3.0, 0.0)) < 0.2);
    host.complete(agent, "swing", true);
    assert_eq!(after(&mut host, 1), ("idle".into(), None, false));
    host.world.stun(agent, 1.0).unwrap();
    assert!(host.world.activity(agent).unwrap().is_stunned);
}
