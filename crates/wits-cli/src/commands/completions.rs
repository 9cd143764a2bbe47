//! `wits completions`: prints the script that lets a shell complete the command's words.

use std::process::ExitCode;

use clap::CommandFactory;

use crate::failure::Outcome;
use crate::output::Output;

#[derive(clap::Args)]
pub struct Arguments {
    /// Which shell. For bash, put `source <(wits completions bash)` in ~/.bashrc.
    shell: clap_complete::Shell,
}

pub fn run(arguments: Arguments) -> Outcome {
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut crate::Arguments::command(), "wits", &mut script);
    let mut out = Output::stdout();
    out.line(String::from_utf8_lossy(&script).trim_end())?;
    out.finish()?;
    Ok(ExitCode::SUCCESS)
}
