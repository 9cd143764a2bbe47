//! `wits schema`: prints the JSON Schema that editors check files with.

use std::process::ExitCode;

use crate::failure::Outcome;
use crate::manifest::Manifest;
use crate::output::Output;

#[derive(clap::Args)]
pub struct Arguments {
    /// Which kind of file.
    #[arg(value_enum, default_value_t)]
    kind: Kind,
    #[command(flatten)]
    manifest: Manifest,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Kind {
    #[default]
    Brain,
    Scenario,
}

pub fn run(arguments: Arguments) -> Outcome {
    let mut out = Output::stdout();
    out.line(match arguments.kind {
        // The manifest is the one that a brain in the current folder would have.
        Kind::Brain => {
            wits::format::brain_schema(&arguments.manifest.registry("brain.yaml".as_ref())?)
        }
        Kind::Scenario => wits_sandbox::scenario_schema(),
    })?;
    out.finish()?;
    Ok(ExitCode::SUCCESS)
}
