//! `wits test`: runs every scenario under some paths and reports its expectations.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use wits_sandbox::{Files, Options, Run, Scenario, trace};

use super::run::{Faults, warn};
use crate::failure::{Outcome, bail, failure};
use crate::file_kind::{self, FileKind};
use crate::output::Output;
use crate::progress::Progress;

#[derive(clap::Args)]
pub struct Arguments {
    /// Scenario files, and folders to search for them.
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

pub fn run(arguments: Arguments) -> Outcome {
    let mut files = Vec::new();
    for path in &arguments.paths {
        if path.is_dir() { find_scenarios(path, &mut files)? } else { files.push(path.clone()) }
    }
    if files.is_empty() {
        bail!("no scenario file was found there");
    }
    let (mut passed, mut failed, mut broken) = (0, 0, 0);
    let mut out = Output::stdout();
    for path in &files {
        let name = trace::printable(&path.display().to_string());
        let run = match play(path) {
            Ok(run) => run,
            Err(failure) => {
                eprintln!("{failure}\n");
                out.line(format_args!("ERROR   {name}"))?;
                broken += 1;
                continue;
            }
        };
        let is_met = run.expectations().iter().all(|expectation| expectation.is_met());
        let note =
            if run.expectations().is_empty() { " (it ran, and expects nothing)" } else { "" };
        out.line(format_args!("{:<8}{name}{note}", verdict(is_met)))?;
        for expectation in run.expectations() {
            out.line(format_args!("  {:<8}{expectation}", verdict(expectation.is_met())))?;
        }
        *if is_met { &mut passed } else { &mut failed } += 1;
        out.flush()?;
    }
    out.line(format_args!("scenarios: {passed} passed, {} failed", failed + broken))?;
    out.finish()?;
    Ok(ExitCode::from(if broken > 0 { 2 } else { u8::from(failed > 0) }))
}

fn verdict(is_met: bool) -> &'static str {
    if is_met { "ok" } else { "FAILED" }
}

fn play(path: &Path) -> Outcome<Run> {
    let scenario = Scenario::load(path, Files::Disk, wits_games::GAMES)?;
    let mut run = Run::new(&scenario, &Options::default())?;
    warn(&run);
    let ticks = run.stage.world.tick_rate().ticks(scenario.seconds());
    let (progress, mut faults) = (Progress::new(ticks, "ticks"), Faults::default());
    for _ in 0..ticks {
        run.step()?;
        faults.note(&run);
        progress.advance();
    }
    faults.report();
    Ok(run)
}

/// In the order of their names. YAML that does not parse is kept, so that it is reported and not skipped.
fn find_scenarios(folder: &Path, found: &mut Vec<PathBuf>) -> Outcome<()> {
    let entries = std::fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let mut entries = entries.map_err(|why| failure!("cannot read {}: {why}", folder.display()))?;
    entries.retain(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    entries.sort_by_key(std::fs::DirEntry::file_name);
    for entry in entries {
        let path = entry.path();
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            find_scenarios(&path, found)?;
        } else if ["yaml", "yml", "json"].contains(&extension.as_str())
            && file_kind::of(&path).ok().is_none_or(|kind| kind == FileKind::Scenario)
        {
            found.push(path);
        }
    }
    Ok(())
}
