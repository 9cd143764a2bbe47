//! `wits sweep`: runs a game or a scenario over many seeds and values, and sums up its metrics.

mod plot;
mod results;
mod runner;
mod variants;

use std::path::PathBuf;
use std::process::ExitCode;

use results::Results;
use runner::Runner;
use variants::Vary;

use crate::failure::{Outcome, bail};
use crate::inputs::Inputs;
use crate::output::{self, Output};
use crate::target::Target;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    target: Target,
    /// How many seeds to run for each combination of values.
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    seeds: u32,
    /// The first seed.
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Values to try for a key that `--set` reaches. Given again, every combination runs.
    #[arg(long, value_name = "KEY=A,B,C", value_parser = Vary::parse)]
    vary: Vec<Vary>,
    /// Reports only these metrics.
    #[arg(long, value_name = "NAME,..", value_delimiter = ',')]
    metrics: Vec<String>,
    /// Runs at once; one for each core without it. It never changes the result.
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    threads: usize,
    /// Writes a row for each run.
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Draws each metric: as SVG if the name ends in .svg, and otherwise as PNG.
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
}

pub fn run(arguments: Arguments) -> Outcome {
    let Arguments { target, seeds, seed, vary, metrics, threads, csv, plot } = arguments;
    let Some(last_seed) = seed.checked_add(u64::from(seeds) - 1) else {
        bail!("{seeds} seeds from {seed} pass the largest seed, {}", u64::MAX);
    };
    let variants = variants::combine(&vary, seeds)?;
    let inputs = Inputs::default();
    let scenario = target.scenario(inputs.files())?;
    inputs.protect_from(&[("--csv", &csv), ("--plot", &plot)])?;
    let runner = Runner {
        scenario: &scenario,
        options: target.options(),
        seconds: target.seconds(&scenario),
        seeds: (seed..=last_seed).collect(),
        vary: &vary,
    };
    // Every mistake should show before the wait.
    runner.check(&metrics)?;
    let csv_file = csv.as_deref().map(Output::create).transpose()?;
    let plot_file = plot.as_deref().map(Output::create).transpose()?;

    let runs = runner.run_all(&variants, threads)?;
    let results = Results::new(&runner, variants, &runs, metrics);
    if let Some(mut file) = csv_file {
        results.write_csv(&mut file)?;
        file.finish()?;
    }
    if let Some((mut file, path)) = plot_file.zip(plot.as_ref()) {
        let is_svg = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("svg"));
        file.bytes(&if is_svg { plot::svg(&results)? } else { plot::png(&results)? })?;
        file.finish()?;
    }
    if !csv.iter().chain(&plot).any(|path| output::is_stdout(path)) {
        let mut out = Output::stdout();
        results.print(&mut out)?;
        out.finish()?;
    }
    Ok(ExitCode::SUCCESS)
}
