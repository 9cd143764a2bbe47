//! The rules of a sample game, as the sandbox calls them.

use std::any::Any;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;
use wits::Vec2;

use crate::picture::{self, Drawing, Look, Overlays};
use crate::play::{Hud, Input};
use crate::{Action, Error, Stage};

/// Named figures of a run so far.
pub type Metrics = Vec<(&'static str, f64)>;

/// A game's rules and their state. The AI is not here: it is all in brain files.
///
/// On each tick the sandbox finishes the actions that are due, steps the world, begins the new
/// actions, moves every agent as it asked, and then calls [`Game::control`] and [`Game::update`].
pub trait Game: Clone + Serialize + DeserializeOwned + Send + 'static {
    /// What a scenario's `settings` and `--set game.KEY` reach.
    type Settings: Default + Serialize + DeserializeOwned;

    /// Sets the game up. The level's routes and agents, and the scenario's, are already there.
    /// `agents` is the population that the user asked for.
    fn start(
        settings: Self::Settings,
        agents: Option<usize>,
        stage: &mut Stage,
    ) -> Result<Self, Error>;

    /// An agent asks for an action. Gives the seconds that it takes, or none for its stand-in's time.
    fn begin(&mut self, _action: &Action, _stage: &mut Stage) -> Result<Option<f32>, Error> {
        Ok(None)
    }

    /// An action's time is up and it was not cancelled. Applies it, and says whether it succeeded.
    fn finish(&mut self, _action: &Action, _stage: &mut Stage) -> Result<bool, Error> {
        Ok(true)
    }

    /// Carries out what a person does on this tick. With none, the script plays.
    fn control(&mut self, _input: Option<&Input>, _stage: &mut Stage) -> Result<(), Error> {
        Ok(())
    }

    /// Runs the rules for one tick. The step's output is still there to read.
    fn update(&mut self, stage: &mut Stage) -> Result<(), Error>;

    /// The figures that `wits run` and `wits sweep` report.
    fn metrics(&self, stage: &Stage) -> Metrics;

    /// What a person who plays needs to know.
    fn hud(&self, _stage: &Stage) -> Hud {
        Hud::default()
    }

    /// The overlays that show the game best.
    fn overlays(&self) -> Overlays {
        Overlays::default()
    }

    /// Draws all that lies over the level. What has a switch is left to [`picture::overlays`].
    fn draw(&self, stage: &Stage, look: &Look, drawing: &mut Drawing) {
        picture::everyone(&stage.world, look, drawing);
    }

    /// The corners of what a picture should show, if not the whole level.
    fn focus(&self) -> Option<(Vec2, Vec2)> {
        None
    }
}

/// A sample game: its name, its files and its rules.
#[derive(Clone, Copy)]
pub struct GameKind {
    /// What `wits run` and a scenario's `game` call it.
    pub name: &'static str,
    /// One line on what it shows.
    pub about: &'static str,
    /// Its brains and levels, and `scenario.yaml`.
    pub files: &'static [(&'static str, &'static [u8])],
    pub(crate) default_settings: fn() -> Json,
    /// None for a game that has no rules in Rust.
    pub(crate) start: Option<Start>,
}

type Start = fn(Json, Option<usize>, &mut Stage) -> Result<Box<dyn AnyGame>, Error>;

impl GameKind {
    /// Describes the game `G`.
    pub const fn of<G: Game>(
        name: &'static str,
        about: &'static str,
        files: &'static [(&'static str, &'static [u8])],
    ) -> Self {
        Self {
            name,
            about,
            files,
            default_settings: || serde_json::to_value(G::Settings::default()).unwrap_or_default(),
            start: Some(|settings, agents, stage| {
                let settings = serde_path_to_error::deserialize(settings).map_err(|error| {
                    Error::Other(format!(
                        "the game's setting `{}`: {}",
                        error.path(),
                        error.inner()
                    ))
                })?;
                Ok(Box::new(G::start(settings, agents, stage)?))
            }),
        }
    }

    /// Describes a game that is only its files, and runs as any scenario does.
    pub const fn without_rules(
        name: &'static str,
        about: &'static str,
        files: &'static [(&'static str, &'static [u8])],
    ) -> Self {
        Self { name, about, files, default_settings: Json::default, start: None }
    }
}

/// A [`Game`] of any type.
pub(crate) trait AnyGame: Any + Send {
    fn begin(&mut self, action: &Action, stage: &mut Stage) -> Result<Option<f32>, Error>;
    fn finish(&mut self, action: &Action, stage: &mut Stage) -> Result<bool, Error>;
    fn update(&mut self, stage: &mut Stage) -> Result<(), Error>;
    fn metrics(&self, stage: &Stage) -> Metrics;
    fn control(&mut self, input: Option<&Input>, stage: &mut Stage) -> Result<(), Error>;
    fn hud(&self, stage: &Stage) -> Hud;
    fn overlays(&self) -> Overlays;
    fn draw(&self, stage: &Stage, look: &Look, drawing: &mut Drawing);
    fn focus(&self) -> Option<(Vec2, Vec2)>;
    fn state(&self) -> Result<Vec<u8>, rmp_serde::encode::Error>;
    /// A game of the same type, from its state.
    fn revive(&self, state: &[u8]) -> Result<Box<dyn AnyGame>, rmp_serde::decode::Error>;
    fn boxed(&self) -> Box<dyn AnyGame>;
}

impl<G: Game> AnyGame for G {
    fn begin(&mut self, action: &Action, stage: &mut Stage) -> Result<Option<f32>, Error> {
        Game::begin(self, action, stage)
    }

    fn finish(&mut self, action: &Action, stage: &mut Stage) -> Result<bool, Error> {
        Game::finish(self, action, stage)
    }

    fn update(&mut self, stage: &mut Stage) -> Result<(), Error> {
        Game::update(self, stage)
    }

    fn metrics(&self, stage: &Stage) -> Metrics {
        Game::metrics(self, stage)
    }

    fn control(&mut self, input: Option<&Input>, stage: &mut Stage) -> Result<(), Error> {
        Game::control(self, input, stage)
    }

    fn hud(&self, stage: &Stage) -> Hud {
        Game::hud(self, stage)
    }

    fn overlays(&self) -> Overlays {
        Game::overlays(self)
    }

    fn draw(&self, stage: &Stage, look: &Look, drawing: &mut Drawing) {
        Game::draw(self, stage, look, drawing);
    }

    fn focus(&self) -> Option<(Vec2, Vec2)> {
        Game::focus(self)
    }

    fn state(&self) -> Result<Vec<u8>, rmp_serde::encode::Error> {
        rmp_serde::to_vec_named(self)
    }

    fn revive(&self, state: &[u8]) -> Result<Box<dyn AnyGame>, rmp_serde::decode::Error> {
        Ok(Box::new(rmp_serde::from_slice::<G>(state)?))
    }

    fn boxed(&self) -> Box<dyn AnyGame> {
        Box::new(self.clone())
    }
}
