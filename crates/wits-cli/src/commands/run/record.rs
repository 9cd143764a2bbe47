//! `wits run --record`.

use std::path::Path;

use wits_sandbox::Run;

use crate::failure::Outcome;
use crate::output::{Output, written};

pub fn start(run: &mut Run, path: &Path) -> Outcome<()> {
    written(path.display(), run.stage.world.record(Output::create(path)?.into_writer()))
}

/// Gives the writer's error as soon as it has had one.
pub fn check(run: &mut Run, path: &Path) -> Outcome<()> {
    if run.stage.world.is_recording() { Ok(()) } else { finish(run, path) }
}

pub fn finish(run: &mut Run, path: &Path) -> Outcome<()> {
    written(path.display(), run.stage.world.stop_recording())
}
