//! The time of day, which runs with game time.

use serde::Serialize;

use crate::base::{Tick, TickRate};

#[derive(Clone, Copy, Serialize)]
pub(crate) struct Calendar {
    /// When it was last set.
    pub set_at: Tick,
    /// The hours from the start of day 0 until then.
    pub hours: f64,
    /// In seconds of game time. At 0 the clock stands still.
    pub day_length: f64,
}

impl Default for Calendar {
    fn default() -> Self {
        Self { set_at: Tick(0), hours: 0.0, day_length: 24.0 * 60.0 }
    }
}

impl Calendar {
    pub fn is_valid(&self) -> bool {
        (0.0..=1e12).contains(&self.hours)
            && (self.day_length == 0.0 || (1e-3..=1e12).contains(&self.day_length))
    }

    pub fn hours_per_second(&self) -> f64 {
        if self.day_length > 0.0 { 24.0 / self.day_length } else { 0.0 }
    }

    /// The hours since the start of day 0.
    pub fn hours_at(&self, now: Tick, rate: TickRate) -> f64 {
        if self.day_length == 0.0 {
            return self.hours;
        }
        // Dividing last makes a whole hour come out whole.
        let ticks_a_day = self.day_length * f64::from(rate.per_second());
        self.hours + now.since(self.set_at) as f64 * 24.0 / ticks_a_day
    }
}
