//! The scenarios under `examples/`.

use crate::folder::Folder;

#[test]
fn the_fuzzy_guard_meets_its_expectations() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/fuzzy_guard");
    let ran = Folder::with(&[]).run_with("run", &[folder]);
    assert!(ran.status == 0 && ran.out.contains("6 of 6 met"), "{}{}", ran.out, ran.errors);
}

#[test]
fn all_fifty_pass_the_door() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/door/door.yaml");
    let ran = Folder::with(&[]).run_with("run", &[file]);
    assert!(ran.status == 0 && ran.out.contains("2 of 2 met"), "{}{}", ran.out, ran.errors);
}

#[test]
fn the_thief_hides() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/hiding/hiding.yaml");
    let ran = Folder::with(&[]).run_with("run", &[file]);
    assert!(ran.status == 0 && ran.out.contains("1 of 1 met"), "{}{}", ran.out, ran.errors);
}
