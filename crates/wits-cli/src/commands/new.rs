//! `wits new`: writes a starter, or a sample game's files, ready to run.

use std::path::PathBuf;
use std::process::ExitCode;

use wits_sandbox::{Files, trace};

use crate::failure::Outcome;
use crate::output::Output;

const STARTER: &[(&str, &[u8])] = &[
    ("scenario.yaml", include_bytes!("../starter/scenario.yaml")),
    ("guard.yaml", include_bytes!("../starter/guard.yaml")),
    ("yard.txt", include_bytes!("../starter/yard.txt")),
];

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder to write into. No file in it is overwritten.
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Copies a sample game's files in place of the starter.
    #[arg(long, value_name = "GAME")]
    from: Option<String>,
}

pub fn run(Arguments { folder, from }: Arguments) -> Outcome {
    let files = match from {
        Some(game) => crate::target::game(&game)?.files,
        None => STARTER,
    };
    let mut out = Output::stdout();
    for path in Files::unpack(files, &folder)? {
        out.line(trace::printable(&format!("wrote {}", path.display())))?;
    }
    out.line(format_args!(
        "next: wits run {}",
        shell_word(&trace::printable(&folder.join("scenario.yaml").to_string_lossy()))
    ))?;
    out.finish()?;
    Ok(ExitCode::SUCCESS)
}

/// Quotes a path where a shell would read more than text in it.
fn shell_word(word: &str) -> String {
    let is_plain = word.chars().all(|letter| letter.is_alphanumeric() || "/._-".contains(letter));
    if is_plain { word.into() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
