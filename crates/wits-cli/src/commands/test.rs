//! `wits test`: runs every scenario under some paths and reports its expectations.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use wits_sandbox::{Files, Options, Run, Scenario, Verdict, trace};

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
    /// Runs each scenario on this many seeds, counting up from its own.
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    seeds: u32,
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
        let results = match play(path, arguments.seeds) {
            Ok(results) => results,
            Err(failure) => {
                eprintln!("{failure}\n");
                out.line(format_args!("ERROR   {name}"))?;
                broken += 1;
                continue;
            }
        };
        let is_met = results.iter().all(|result| result.failed_seeds.is_empty());
        let note = if results.is_empty() { " (it ran, and expects nothing)" } else { "" };
        out.line(format_args!("{:<8}{name}{note}", verdict(is_met)))?;
        for Tally { shown, failed_seeds } in &results {
            let seeds = match (arguments.seeds, failed_seeds.first()) {
                (1, _) => String::new(),
                (all, None) => format!(" (met on all {all} seeds)"),
                (all, Some(first)) => {
                    format!(
                        " (failed on {} of {all} seeds, first with --seed {first})",
                        failed_seeds.len()
                    )
                }
            };
            let details = shown.details("          ");
            out.line(format_args!("  {:<8}{shown}{seeds}{details}", verdict(shown.is_met())))?;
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

/// One expectation over all seeds.
struct Tally {
    /// Its first failure, or else its first success.
    shown: Verdict,
    failed_seeds: Vec<u64>,
}

fn play(path: &Path, seeds: u32) -> Outcome<Vec<Tally>> {
    let scenario = Scenario::load(path, Files::Disk, wits_games::GAMES)?;
    let (mut tallies, mut faults) = (Vec::<Tally>::new(), Faults::default());
    for seed in (scenario.seed()..).take(seeds as usize) {
        let mut run = Run::new(&scenario, &Options { seed: Some(seed), ..Options::default() })?;
        if seed == scenario.seed() {
            warn(&run);
        }
        let ticks = run.stage.world.tick_rate().ticks(scenario.seconds());
        let progress = Progress::new(ticks, "ticks");
        for _ in 0..ticks {
            run.step()?;
            faults.note(&run);
            progress.advance();
        }
        for (place, shown) in run.expectations().into_iter().enumerate() {
            let failed = (!shown.is_met()).then_some(seed);
            match tallies.get_mut(place) {
                None => tallies.push(Tally { shown, failed_seeds: Vec::new() }),
                Some(tally) if tally.shown.is_met() && failed.is_some() => tally.shown = shown,
                Some(_) => {}
            }
            tallies[place].failed_seeds.extend(failed);
        }
    }
    faults.report();
    Ok(tallies)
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
