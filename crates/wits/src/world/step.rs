//! The step: its phases in their order, and running it from a variable frame.

use std::any::Any;

use super::inputs::amount;
use super::{Phase, World};
use crate::base::{Tick, TickRate};
use crate::brain::{Around, Error, Scene};
use crate::sense::Perception;

/// What every agent's turn reads, and no one writes while turns run.
#[derive(Clone, Copy)]
pub(super) struct Frozen<'a> {
    pub scene: &'a Scene,
    pub now: Tick,
    pub rate: TickRate,
    pub game: Lent<'a>,
}

/// The game's own data.
pub(super) type Lent<'a> = Option<&'a (dyn Any + Sync)>;

impl<'a> Frozen<'a> {
    #[inline]
    pub fn around(&self, perception: &'a Perception) -> Around<'a> {
        Around { scene: Some(self.scene), perception, now: self.now, rate: self.rate }
    }

    #[inline]
    pub fn game(&self) -> Option<&'a dyn Any> {
        self.game.map(|game| game as &dyn Any)
    }
}

/// Borrows only the fields that it names, so that agents can be borrowed beside it.
macro_rules! frozen {
    ($state:expr, $game:expr) => {
        $crate::world::step::Frozen {
            scene: &$state.scene,
            now: $state.tick,
            rate: $state.settings.tick_rate,
            game: $game,
        }
    };
}
pub(super) use frozen;

impl World {
    /// Runs one tick. Read [`World::output`] and [`World::steering`] after it.
    pub fn step(&mut self) {
        self.step_lending(None);
    }

    /// The same, lending the game's own data to its nodes and functions.
    pub fn step_with(&mut self, game: &(dyn Any + Sync)) {
        self.step_lending(Some(game));
    }

    /// Runs the ticks that fit in a frame of `seconds`, and says how many. The rest of the time is
    /// kept for the next frame. The output holds what all those ticks gave, and nothing if none ran.
    pub fn advance(&mut self, seconds: f32) -> Result<u32, Error> {
        self.advance_lending(seconds, None)
    }

    /// The same, lending the game's own data to its nodes and functions.
    pub fn advance_with(&mut self, seconds: f32, game: &(dyn Any + Sync)) -> Result<u32, Error> {
        self.advance_lending(seconds, Some(game))
    }

    fn step_lending(&mut self, game: Lent) {
        #[cfg(feature = "inspect")]
        if self.has_viewers() {
            return self.viewed_step(game, |world| world.step_lending(game));
        }
        if self.recorder.is_some() {
            return self.recorded_step(None, game, |world| world.step_lending(game));
        }
        self.run(1, game);
    }

    fn advance_lending(&mut self, seconds: f32, game: Lent) -> Result<u32, Error> {
        #[cfg(feature = "inspect")]
        if self.has_viewers() {
            return self.viewed_step(game, |world| world.advance_lending(seconds, game));
        }
        if self.recorder.is_some() {
            let advance = |world: &mut Self| world.advance_lending(seconds, game);
            return self.recorded_step(Some(seconds), game, advance);
        }
        self.clear_output();
        let state = &mut self.state;
        let ticks = state.leftover
            + f64::from(amount("a frame's time", seconds)?)
                * f64::from(state.settings.tick_rate.per_second());
        // The slack makes a frame of exactly one tick run one, however 1/60 was rounded.
        let whole = (ticks + 1e-4).floor();
        let carried = std::mem::replace(&mut state.leftover, (ticks - whole).clamp(0.0, 1.0));
        let count = (whole as u32).min(state.settings.catch_up.max(1));
        if count > 0 {
            // Bodies moved through whole frames, so their velocities count the time that no tick ran.
            state.posed_at -= carried;
            self.run(count, game);
            self.state.posed_at += carried - (whole - f64::from(count));
        }
        Ok(count)
    }

    fn clear_output(&mut self) {
        self.stopwatch.start();
        self.output.clear();
        self.damage.clear();
        self.searcher.requests.clear();
    }

    fn run(&mut self, ticks: u32, game: Lent) {
        self.clear_output();
        self.output.append(&mut self.state.pending);
        if std::mem::take(&mut self.searcher.must_repeat) {
            self.repeat_path_requests();
        }
        self.measure_velocities();
        self.take_in_edits();
        self.lap(Phase::Input);
        self.take_ray_answers(game);
        self.lap(Phase::Sense);
        for tick in 1..=ticks {
            self.review_lod();
            self.keep_up(game);
            self.lap(Phase::Think);
            self.sense(game);
            self.lap(Phase::Sense);
            self.think(game);
            self.commit();
            self.thinks += self.lap(Phase::Think);
            self.work();
            self.lap(Phase::Plan);
            self.find_paths();
            self.lap(Phase::Paths);
            // Bodies move only between frames, so a frame of several ticks is steered as one.
            if tick == ticks {
                self.steer(game, ticks);
            }
            self.advance_effects();
            self.lanes.gather(&mut self.output);
            self.state.tick = self.state.tick.plus(1);
        }
        if ticks > 1 {
            self.output.drop_requests_cancelled_unseen();
        }
        self.lint();
        self.state.name_trace(&mut self.output.trace);
        self.lap(Phase::Think);
    }
}
