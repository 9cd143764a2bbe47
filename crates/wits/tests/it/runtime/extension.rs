//! Runs the example of a game's own node and function.

#[path = "../../../examples/own_nodes.rs"]
mod own_nodes;

use std::collections::BTreeSet;

use own_nodes::{Weather, farm, work};

const DRY: Weather = Weather { rain: 0.0 };

#[test]
fn a_games_own_node_and_function_work_from_a_brain_file() {
    own_nodes::main().unwrap();
    let mut world = farm().unwrap();
    let days: BTreeSet<_> = (0..20).map(|_| work(&mut world, &DRY, 5)).collect();
    assert!(days.len() > 5, "only {} orders", days.len());
    for mut day in days {
        day.sort();
        assert_eq!(day, ["milk", "sow", "water", "weed"]);
    }
    assert_eq!(work(&mut world, &Weather { rain: 0.9 }, 2), ["shelter"]);
}

#[test]
fn a_snapshot_holds_a_games_own_growable_state() {
    let mut world = farm().unwrap();
    work(&mut world, &DRY, 2);
    let snapshot = world.snapshot();
    let rest = (work(&mut world, &DRY, 12), world.state_hash());
    world.restore(&snapshot);
    assert_eq!((work(&mut world, &DRY, 12), world.state_hash()), rest);
}
