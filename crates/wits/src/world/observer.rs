//! How a recorder or a debugger follows a world, which knows nothing else of them.

use std::any::Any;

use super::{Command, World};
use crate::sim::GameData;

/// The switches that make a step tell more. None of them changes what happens.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Diagnostics {
    pub tracing: bool,
    pub explaining: bool,
    pub profiling: bool,
}

impl Diagnostics {
    pub fn or(self, other: Self) -> Self {
        Self {
            tracing: self.tracing || other.tracing,
            explaining: self.explaining || other.explaining,
            profiling: self.profiling || other.profiling,
        }
    }
}

pub(crate) trait Observer: Any + Send + Sync {
    /// What must be on for it, whatever the game has switched on.
    fn needs(&self) -> Diagnostics;

    /// Sees every command just before it is applied, even one that is then refused.
    fn before(&mut self, world: &mut World, command: &Command);

    /// Sees the result of a frame of so many ticks, which may be 0.
    fn after_step(&mut self, _world: &World, _ticks: u32, _game: GameData) {}

    /// May change the world, once every observer has seen the step.
    fn between_steps(&mut self, _world: &mut World, _ticks: u32, _game: GameData) {}
}
