//! `wits replay`: runs a recording again without its game, and checks its hashes.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use wits::Registry;
use wits::record::{Ending, RecordError, Recording};

use crate::failure::{Outcome, bail, failure};
use crate::output::Output;
use crate::progress::Progress;

#[derive(clap::Args)]
pub struct Arguments {
    /// A file from `wits run --record`, or from `World::record` in a game.
    recording: PathBuf,
}

pub fn open(path: &Path) -> Outcome<Recording> {
    let name = path.display();
    let read = || {
        // A file that is no recording is refused by its first bytes, however long it goes on.
        let (mut file, mut bytes) = (std::fs::File::open(path)?, Vec::new());
        file.by_ref().take(8).read_to_end(&mut bytes)?;
        if Recording::open(bytes.clone()).err() != Some(RecordError::Foreign) {
            file.read_to_end(&mut bytes)?;
        }
        std::io::Result::Ok(bytes)
    };
    let bytes = read().map_err(|error| failure!("cannot read {name}: {error}"))?;
    Recording::open(bytes).map_err(|error| failure!("{name}: {error}"))
}

pub fn run(arguments: Arguments) -> Outcome {
    let (recording, name) = (open(&arguments.recording)?, arguments.recording.display());
    let (registry, ticks) = (Registry::new(), recording.ticks());
    let mut replay = recording.replay(&registry);
    let progress = Progress::new(ticks.end.since(ticks.start), "ticks");
    let result = loop {
        match replay.step() {
            Ok(true) => progress.advance(),
            other => break other,
        }
    };
    drop(progress);
    let mut out = Output::stdout();
    let seconds = |tick| recording.tick_rate().seconds(tick);
    match result {
        Err(error @ RecordError::Differs { tick, .. }) => {
            out.line(format_args!("{error} ({:.2}s)", seconds(tick.0)))?;
            return out.finish().map(|()| ExitCode::FAILURE);
        }
        Err(error @ RecordError::OtherRelease(_)) => {
            bail!("{name}: {error}; `wits inspect` and `wits why` show what it holds")
        }
        Err(error) => bail!("{name}: {error}"),
        Ok(_) => {}
    }
    let count = ticks.end.since(ticks.start);
    out.line(format_args!("{count} ticks ({:.2}s) replay the same", seconds(count)))?;
    out.finish()?;
    match recording.ending() {
        Ending::Damaged(at) => bail!("{name}: the rest is damaged, from byte {at} on"),
        Ending::Cut => eprintln!("note: the recording breaks off there; its game did not end it"),
        _ => {}
    }
    Ok(ExitCode::SUCCESS)
}
