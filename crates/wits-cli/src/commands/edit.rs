//! `wits edit`: a brain or a scenario in the window's editor.

use std::path::PathBuf;

use crate::failure::Outcome;
use crate::manifest::Manifest;
use crate::window;

#[derive(clap::Args)]
pub struct Arguments {
    /// A brain, a scenario, or a folder with a scenario.yaml. A file that is not there starts as an
    /// empty brain.
    #[arg(value_name = "BRAIN_OR_SCENARIO")]
    path: PathBuf,
    /// First writes this template or sample game into the folder, as `wits new` does.
    #[arg(long, value_name = "NAME")]
    from: Option<String>,
    #[command(flatten)]
    manifest: Manifest,
}

#[cfg(feature = "window")]
pub fn run(Arguments { path, from, manifest }: Arguments) -> Outcome {
    use wits_inspector::{App, Editor};

    if let Some(from) = from {
        super::new::unpack(&from, &path)?;
    }
    let path = if path.is_dir() { path.join("scenario.yaml") } else { path };
    let editor = Editor::open(&path, manifest.project());
    window::open(App::editing(editor.map_err(|why| crate::failure::failure!("{why}"))?))
}

#[cfg(not(feature = "window"))]
pub fn run(_: Arguments) -> Outcome {
    window::missing()
}
