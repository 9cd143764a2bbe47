//! `wits check`: validates brains, scenarios and levels.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use wits::Brain;
use wits::navigate::MeshSettings;
use wits_sandbox::{Files, Options, Run, Scenario, trace};

use super::level::USUAL_RADIUS;
use crate::failure::{Outcome, failure};
use crate::file_kind::{self, FileKind};
use crate::manifest::Manifest;
use crate::output::Output;

#[derive(clap::Args)]
pub struct Arguments {
    /// Brain, scenario and level files.
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    manifest: Manifest,
}

pub fn run(arguments: Arguments) -> Outcome {
    let mut is_bad = false;
    for path in &arguments.files {
        match check(path, &arguments.manifest) {
            Ok(what) => {
                let mut out = Output::stdout();
                out.line(trace::printable(&format!("ok  {}: {what}", path.display())))?;
                out.finish()?;
            }
            Err(failure) => {
                eprintln!("{failure}\n");
                is_bad = true;
            }
        }
    }
    Ok(ExitCode::from(if is_bad { 2 } else { 0 }))
}

fn warn(brain: &Brain) {
    brain.warnings().iter().for_each(|warning| eprintln!("{warning}\n"));
}

/// What the file is, if it is valid.
fn check(path: &Path, manifest: &Manifest) -> Outcome<String> {
    Ok(match file_kind::of(path)? {
        FileKind::Brain => {
            let brain = Brain::load(path, &manifest.registry(path)?)?;
            warn(&brain);
            format!("brain {}", brain.name())
        }
        FileKind::Library => {
            warn(&wits::format::check_library(path, &manifest.registry(path)?)?);
            "a library for brains".into()
        }
        FileKind::Scenario => {
            let scenario = Scenario::load_with(
                path,
                Files::Disk,
                wits_games::GAMES,
                &manifest.registry(path)?,
            )?;
            super::run::warn(&Run::new(&scenario, &Options::default())?);
            format!("scenario {}", scenario.name())
        }
        FileKind::Level => {
            let level = wits_levels::load(path)?.level;
            format!("a level of {} x {} cells", level.width(), level.depth())
        }
        FileKind::Mesh => {
            format!("a navmesh of {} polygons", wits_levels::load_mesh(path)?.polygons().len())
        }
        FileKind::Model => {
            let mesh = wits_levels::load_model(path)?.navmesh(&MeshSettings::new(USUAL_RADIUS));
            mesh.map_err(|why| failure!("{}: {why}", path.display()))?;
            "a 3D model".into()
        }
        FileKind::Queries => format!("{} path queries", wits_levels::load_queries(path)?.len()),
    })
}
