//! `wits graph`: draws a brain as Mermaid or DOT text.

use std::path::PathBuf;
use std::process::ExitCode;

use wits::{Brain, Registry, format};

use crate::failure::Outcome;
use crate::output::Output;

#[derive(clap::Args)]
pub struct Arguments {
    /// A brain file.
    brain: PathBuf,
    /// The language of the picture.
    #[arg(long, value_enum, default_value_t)]
    format: Language,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Language {
    #[default]
    Mermaid,
    Dot,
}

pub fn run(arguments: Arguments) -> Outcome {
    let brain = Brain::load(&arguments.brain, &Registry::new())?;
    let is_dot = arguments.format == Language::Dot;
    let mut out = Output::stdout();
    out.bytes(if is_dot { format::dot(&brain) } else { format::mermaid(&brain) }.as_bytes())?;
    out.finish()?;
    Ok(ExitCode::SUCCESS)
}
