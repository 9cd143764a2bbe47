//! Writes the public API of each public crate to `api/CRATE.txt`. CI fails if that changes a file.

use std::error::Error;
use std::path::Path;
use std::process::Command;

const CRATES: [&str; 2] = ["wits", "wits-levels"];

fn main() -> Result<(), Box<dyn Error>> {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let target = here.join("../target");
    for name in CRATES {
        let status = Command::new(env!("CARGO"))
            .current_dir(here.join(".."))
            .env("RUSTDOC", here.join("rustdoc"))
            .args(["rustdoc", "--locked", "--lib", "--all-features", "--package", name])
            .arg("--target-dir")
            .arg(&target)
            .args(["--", "-Zunstable-options", "--output-format=json"])
            .status()?;
        if !status.success() {
            return Err(format!("rustdoc failed on {name}").into());
        }
        let json = target.join(format!("doc/{}.json", name.replace('-', "_")));
        // Auto traits stay: losing `Send` breaks users as much as losing a method.
        let api = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build()?;
        let lines = api.items().map(|item| item.to_string() + "\n");
        let listing: String = lines.filter(|line| !is_noise(line)).collect();
        std::fs::write(here.join(format!("{name}.txt")), listing)?;
    }
    Ok(())
}

/// Marker traits that no user names, and methods that the line of their trait's `impl` implies.
fn is_noise(line: &str) -> bool {
    const MARKERS: [&str; 5] = [
        "::Freeze for",
        "Unpin for",
        "UnwindSafe for",
        "::StructuralPartialEq for",
        "TrivialClone",
    ];
    const METHODS: [&str; 9] = [
        "::clone(&self)",
        "::fmt(&self,",
        "::eq(&self,",
        "::cmp(&self,",
        "::partial_cmp(&self,",
        "::hash<",
        "::default()",
        "::serialize<",
        "::deserialize<",
    ];
    MARKERS.iter().chain(&METHODS).any(|part| line.contains(part))
}
