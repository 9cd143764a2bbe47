//! `household`: a family's day on smart objects and a clock. It has no rules in Rust.

use wits_sandbox::GameKind;

pub const KIND: GameKind = GameKind::without_rules(
    "household",
    "a family lives through a day on smart objects and a clock, with no game code",
    crate::files![
        "scenario.yaml",
        "furniture.yaml",
        "child.yaml",
        "parent.yaml",
        "cat.yaml",
        "house.txt"
    ],
);
