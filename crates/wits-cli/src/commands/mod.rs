//! The subcommands, one file each. An `Err` is bad input and exits with status 2.

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self) -> miette::Result<ExitCode> {
        match self {}
    }
}
