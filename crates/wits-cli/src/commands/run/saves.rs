//! `--save` and `--load`.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use wits::save::SaveError;
use wits_sandbox::Run;

use crate::failure::{Outcome, failure};
use crate::output::Output;

/// Loads a file, or standard input for `-`, and tells what changed brains have led to.
pub fn load(run: &mut Run, path: &Path) -> Outcome<()> {
    let name = path.display();
    let bytes = match path == "-" {
        true => read(io::stdin()),
        false => File::open(path).and_then(read),
    };
    let bytes = bytes.map_err(|error| failure!("cannot read {name}: {error}"))?;
    let report = run.load(&bytes).map_err(|error| {
        failure!("cannot load {name}: {}", error.to_string().trim_start_matches("error: "))
    })?;
    report.changes().iter().for_each(|change| eprintln!("note: {change}"));
    Ok(())
}

/// Stops at the start of what is no save, which may be endless.
fn read(mut source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.by_ref().take(16).read_to_end(&mut bytes)?;
    if wits::save::game_data(&bytes) != Err(SaveError::Foreign) {
        source.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

pub fn save(run: &Run, mut file: Output) -> Outcome<()> {
    file.bytes(&run.save()?)?;
    file.finish()
}
