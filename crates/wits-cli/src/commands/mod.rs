//! The subcommands, one file each. An `Err` is bad input and exits with status 2.

mod level;
mod path;
mod plan;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Lists what a level file holds, and draws it.
    Level(level::Arguments),
    /// Finds paths on a level.
    Path(path::Arguments),
    /// Finds the cheapest plan for a PDDL problem.
    Plan(plan::Arguments),
}

impl Command {
    pub fn run(self) -> miette::Result<ExitCode> {
        match self {
            Self::Level(arguments) => level::run(arguments),
            Self::Path(arguments) => path::run(arguments),
            Self::Plan(arguments) => plan::run(arguments),
        }
    }
}
