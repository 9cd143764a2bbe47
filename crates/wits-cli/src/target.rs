//! Finds the sample game or the scenario that a command names, and the options that shape a run.

use std::path::{Path, PathBuf};

use wits::node::Problems;
use wits_games::GAMES;
use wits_sandbox::{Error, Files, GameKind, Options, Scenario};

/// What every command that runs a scenario takes.
#[derive(clap::Args)]
pub struct Target {
    /// A sample game's name, a scenario file, or a folder with a scenario.yaml.
    #[arg(value_name = "GAME_OR_SCENARIO")]
    name: PathBuf,
    /// Game time to run, such as 90 or 2min; the scenario's own without it.
    #[arg(long, value_name = "N", value_parser = seconds, allow_hyphen_values = true)]
    seconds: Option<f64>,
    #[command(flatten)]
    setup: Setup,
}

/// What a user may change about a scenario's start.
#[derive(clap::Args)]
pub struct Setup {
    /// Changes a param, a stat, a memory key, or with `game.KEY` a game's setting.
    #[arg(long, value_name = "BRAIN_OR_AGENT.KEY=VALUE", requires = "name")]
    set: Vec<String>,
    /// Another level: a text, Moving AI, Tiled, LDtk, glTF or OBJ file.
    #[arg(long, value_name = "FILE", requires = "name")]
    level: Option<PathBuf>,
    /// The population.
    #[arg(long, value_name = "N")]
    agents: Option<usize>,
}

/// Reads a duration from the command line.
pub fn seconds(text: &str) -> Result<f64, String> {
    const LONGEST: f64 = Scenario::LONGEST;
    let seconds = wits::node::Spec::from(text).seconds().filter(|seconds| *seconds <= LONGEST);
    seconds.ok_or_else(|| {
        format!("expected a time from 0 to {LONGEST} seconds, such as 90, 1.5s or 2min")
    })
}

impl Target {
    pub fn scenario(&self, files: Files) -> Result<Scenario, Error> {
        self.setup.scenario(&self.name, files)
    }

    pub fn seconds(&self, scenario: &Scenario) -> f64 {
        self.seconds.unwrap_or(scenario.seconds())
    }

    /// Whether the user chose a level or a population.
    pub fn shapes_the_start(&self) -> bool {
        self.setup.level.is_some() || self.setup.agents.is_some()
    }

    pub fn options(&self) -> Options {
        self.setup.options()
    }
}

impl Setup {
    pub fn scenario(&self, name: &Path, files: Files) -> Result<Scenario, Error> {
        let scenario = find(name, files)?;
        match &self.level {
            Some(level) => scenario.with_level(level, files),
            None => Ok(scenario),
        }
    }

    pub fn options(&self) -> Options {
        Options { agents: self.agents, set: self.set.clone(), ..Options::default() }
    }
}

/// A bare game's name wins over a folder of that name, which `./NAME` reaches.
fn find(name: &Path, files: Files) -> Result<Scenario, Error> {
    let word = name.to_string_lossy();
    let is_bare = !name.exists() && !word.contains(['.', '/', '\\']);
    match game(&word) {
        Ok(game) => Scenario::of_game(game),
        Err(error) if is_bare => Err(error),
        Err(_) if name.is_dir() => Scenario::load(&name.join("scenario.yaml"), files, GAMES),
        Err(_) => Scenario::load(name, files, GAMES),
    }
}

fn game(name: &str) -> Result<&'static GameKind, Error> {
    GAMES.iter().find(|game| game.name == name).ok_or_else(|| {
        let hint = Problems::suggest(name, GAMES.iter().map(|game| game.name)).unwrap_or_default();
        Error::Other(format!("there is no sample game named `{name}`; {hint}"))
    })
}
