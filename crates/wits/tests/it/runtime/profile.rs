//! The counts of each phase, and the switch for its time.

use std::time::Duration;

use wits::{Phase, Profile, Spawn};

use crate::host::{Host, at, brain, level};

fn walkers() -> Host {
    let body = "
        body: { avoid: true }
        senses: { sight: { range: 4 }, every: 0s }
        behavior: { move_to: 'self + [6, 0]' }";
    let (mut host, walker) = (Host::new(), brain("walker", body));
    host.world.set_level(level(&["........", "...#....", "........"].repeat(3)));
    for z in [1.5, 4.5, 7.5] {
        host.spawn(Spawn::agent(&walker).at(at(0.5, z)));
    }
    host
}

#[test]
fn each_phase_counts_the_work_of_the_last_step() {
    let mut host = walkers();
    let counts = |profile: &Profile| -> Vec<_> {
        Phase::ALL.iter().map(|&phase| (phase.name(), profile.count(phase))).collect()
    };
    host.run(1);
    let mut sum = *host.world.profile();
    let searched = sum.count(Phase::Paths);
    assert!(searched >= 3);
    let expected = |input, sense, think, paths| {
        let rest = [("plan", 0), ("paths", paths), ("steer", sense), ("avoid", sense)];
        [&[("input", input), ("sense", sense), ("think", think)][..], &rest].concat()
    };
    assert_eq!(counts(&sum), expected(0, 3, 3, searched));
    host.run(1);
    assert_eq!(counts(host.world.profile()), expected(3, 3, 0, 0));
    sum += host.world.profile();
    assert_eq!(counts(&sum), expected(3, 6, 3, searched));

    assert_eq!(host.world.advance(0.001), Ok(0));
    assert_eq!(*host.world.profile(), Profile::default());
}

#[test]
fn phases_are_timed_only_on_request_and_that_changes_nothing() {
    let (mut timed, mut plain) = (walkers(), walkers());
    timed.world.set_profiling(true);
    let mut total = Duration::ZERO;
    for _ in 0..100 {
        assert_eq!(timed.run(1), plain.run(1));
        assert_eq!(plain.world.profile().total(), Duration::ZERO);
        total += timed.world.profile().total();
    }
    assert_ne!(total, Duration::ZERO);
    assert_eq!(timed.world.state_hash(), plain.world.state_hash());
    timed.world.set_profiling(false);
    timed.run(1);
    assert_eq!(timed.world.profile().total(), Duration::ZERO);
}
