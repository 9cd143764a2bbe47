//! The subcommands, one file each. An `Err` is bad input and exits with status 2.

mod path;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Finds paths on a level.
    Path(path::Arguments),
}

impl Command {
    pub fn run(self) -> miette::Result<ExitCode> {
        match self {
            Self::Path(arguments) => path::run(arguments),
        }
    }
}
