//! Game time, and how frames of any length become whole ticks.

use serde::Serialize;

use super::{Settings, saved};
use crate::base::{Tick, TickRate};

#[derive(Clone, Copy, Default, Serialize)]
pub(crate) struct Clock {
    /// The tick that the next step runs.
    pub tick: Tick,
    /// The part of a tick that frames have brought and no step has run yet.
    leftover: f64,
    /// When velocities were last measured, in ticks.
    posed_at: f64,
}

saved!(struct SavedClock for Clock { tick: Tick, leftover: f64, posed_at: f64 });

/// The ticks that one call of `step` or `advance` runs.
pub(crate) struct Frame {
    pub ticks: u32,
    /// Turns the distance that a body moved since the last frame into a velocity.
    pub per_second: f32,
}

impl Clock {
    /// Starts a frame of one tick.
    pub fn step(&mut self, rate: TickRate) -> Frame {
        let now = self.tick.0 as f64;
        let elapsed = now - std::mem::replace(&mut self.posed_at, now);
        let per_second = if elapsed < 1e-3 { 0.0 } else { f64::from(rate.per_second()) / elapsed };
        Frame { ticks: 1, per_second: per_second as f32 }
    }

    /// Starts a frame of `seconds`. None if that is too short for a tick.
    pub fn advance(&mut self, seconds: f32, settings: &Settings) -> Option<Frame> {
        let rate = settings.tick_rate;
        let total = self.leftover + f64::from(seconds) * f64::from(rate.per_second());
        // The slack makes a frame of exactly one tick run one, however 1/60 was rounded.
        let whole = (total + 1e-4).floor();
        let carried = std::mem::replace(&mut self.leftover, (total - whole).clamp(0.0, 1.0));
        let ticks = (whole as u32).min(settings.catch_up.max(1));
        (ticks > 0).then(|| {
            // Bodies moved through whole frames, so velocities count the time that no tick ran.
            self.posed_at -= carried;
            let frame = Frame { ticks, ..self.step(rate) };
            self.posed_at += carried - (whole - f64::from(ticks));
            frame
        })
    }
}
