//! The flag that tells a command of a game's own nodes and functions.

use std::path::{Path, PathBuf};

use wits::Registry;
use wits_text::Project;

use crate::failure::Outcome;

#[derive(clap::Args)]
pub struct Manifest {
    /// A game's own nodes and functions, in place of the nearest `wits-manifest.json` at or above
    /// a file's folder.
    #[arg(long, value_name = "FILE")]
    manifest: Option<PathBuf>,
}

impl Manifest {
    pub fn project(&self) -> Project {
        let mut project = Project::default();
        (project.manifest, project.games) = (self.manifest.clone(), wits_games::GAMES);
        project
    }

    /// The nodes and functions that a file may use.
    pub fn registry(&self, file: &Path) -> Outcome<Registry> {
        Ok(self.project().registry(file)?)
    }
}
