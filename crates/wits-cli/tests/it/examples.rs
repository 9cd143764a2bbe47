//! The scenarios under `examples/`.

use std::process::Command;

#[test]
fn the_fuzzy_guard_meets_its_expectations() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/fuzzy_guard");
    let output = Command::new(env!("CARGO_BIN_EXE_wits")).args(["run", folder]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert!(String::from_utf8_lossy(&output.stdout).contains("6 of 6 met"));
}
