//! Game time: whole ticks at a fixed rate.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

/// A moment of game time, counted in steps from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
// For node states and saves.
#[derive(Pod, Zeroable, Serialize, Deserialize)]
#[serde(transparent)]
#[repr(transparent)]
pub struct Tick(pub u64);

impl Tick {
    /// Later than any step.
    pub const NEVER: Self = Self(u64::MAX);

    /// This many ticks later.
    #[inline]
    pub fn plus(self, ticks: u64) -> Self {
        Self(self.0.saturating_add(ticks))
    }

    /// The ticks since `earlier`, or 0 if that is later.
    #[inline]
    pub fn since(self, earlier: Self) -> u64 {
        self.0.saturating_sub(earlier.0)
    }

    /// The ticks since the last turn at something that comes every `period` ticks, which is not 0.
    /// `offset` spreads the turns of many over the ticks between.
    #[inline]
    pub(crate) fn phase(self, period: u32, offset: usize) -> u32 {
        (self.0.wrapping_add(offset as u64) % u64::from(period)) as u32
    }

    /// The first such turn from this tick on.
    #[inline]
    pub(crate) fn next_turn(self, period: u32, offset: usize) -> Self {
        match if period > 1 { self.phase(period, offset) } else { 0 } {
            0 => self,
            past => self.plus((period - past).into()),
        }
    }
}

/// Ticks in a second of game time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct TickRate(std::num::NonZeroU16);

impl TickRate {
    /// The rate, unless it is 0.
    pub fn new(per_second: u16) -> Option<Self> {
        std::num::NonZeroU16::new(per_second).map(Self)
    }

    /// Ticks in a second.
    #[inline]
    pub fn per_second(self) -> u16 {
        self.0.get()
    }

    /// The length of one tick in seconds.
    #[inline]
    pub fn step(self) -> f32 {
        1.0 / f32::from(self.per_second())
    }

    /// The fewest whole ticks that last `seconds`; 0 for a negative time or NaN.
    #[inline]
    pub fn ticks(self, seconds: f64) -> u64 {
        // The slack keeps 1.1 s at 66 ticks, though 1.1 * 60 is a hair above 66.
        let ticks = seconds * f64::from(self.per_second()) - 1e-4;
        // `ceil` is a call on most targets, and this runs for each agent on each tick.
        let whole = (ticks as i64).max(0);
        whole as u64 + u64::from((whole as f64) < ticks)
    }

    /// The same for the time between two turns at something, which is kept in 32 bits.
    #[inline]
    pub(crate) fn period(self, seconds: f64) -> u32 {
        u32::try_from(self.ticks(seconds)).unwrap_or(u32::MAX)
    }

    /// The length of `ticks` in seconds.
    #[inline]
    pub fn seconds(self, ticks: u64) -> f64 {
        ticks as f64 / f64::from(self.per_second())
    }
}

impl Default for TickRate {
    /// 60 a second.
    fn default() -> Self {
        Self(std::num::NonZeroU16::MIN.saturating_add(59))
    }
}
