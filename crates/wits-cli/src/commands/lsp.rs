//! `wits lsp`: the language server.

use std::process::ExitCode;

use crate::failure::{Outcome, failure};
use crate::manifest::Manifest;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    manifest: Manifest,
    /// Some clients pass this to every server.
    #[arg(long, hide = true)]
    stdio: bool,
}

pub fn run(arguments: Arguments) -> Outcome {
    let served = wits_lsp::serve(std::io::stdin(), std::io::stdout(), arguments.manifest.project());
    let was_shut_down = served.map_err(|error| failure!("cannot answer the editor: {error}"))?;
    Ok(ExitCode::from(u8::from(!was_shut_down)))
}
