//! `squad`: the expectations of its scenario hold.

use wits_games::squad::KIND;
use wits_sandbox::{Options, Run, Scenario};

/// What a whole run leaves unmet.
fn unmet(seed: u64) -> Vec<String> {
    let scenario = Scenario::of_game(&KIND).unwrap();
    let options = Options { seed: Some(seed), threads: 1, ..Options::default() };
    let mut run = Run::new(&scenario, &options).unwrap();
    run.run_for(scenario.seconds()).unwrap();
    let verdicts = run.expectations();
    assert!(!verdicts.is_empty());
    verdicts.iter().filter(|it| !it.is_met()).map(|it| it.details("")).collect()
}

#[test]
fn the_expectations_hold() {
    assert_eq!(unmet(0), [""; 0]);
}

#[test]
#[ignore = "slow"]
fn the_expectations_hold_on_twenty_seeds() {
    (0..20).for_each(|seed| assert_eq!(unmet(seed), [""; 0], "seed {seed}"));
}

#[test]
fn the_run_is_the_same_asleep_or_awake_and_on_any_threads() {
    let hash = |threads, always_awake| {
        let options = Options { threads, always_awake, ..Options::default() };
        let mut run = Run::new(&Scenario::of_game(&KIND).unwrap(), &options).unwrap();
        run.run_for(30.0).unwrap();
        run.state_hash()
    };
    assert_eq!(hash(1, false), hash(2, true));
}
