//! Time as a node sees it: the clocks, timers, and when the agent sleeps and wakes.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use super::Context;
use crate::base::{Tick, TickRate};
use crate::brain::{Expr, Watch};

/// A duration under way, to keep in a node's state. It stands still during a stun.
///
/// A duration made of params and stats follows their tuning. Any other is fixed when it starts.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable, Serialize, Deserialize)]
// Packed, so that a state with 32-bit fields beside a timer has no padding.
#[repr(C, packed(4))]
pub struct Timer {
    started: Tick,
    ticks: u64,
}

impl Timer {
    /// Starts now.
    pub fn start(duration: &Expr, context: &mut Context) -> Self {
        let seconds = if duration.is_tunable() { 0.0 } else { context.number(duration) };
        Self { started: context.clock(), ticks: context.tick_rate().ticks(seconds) }
    }

    /// Takes another duration, which counts from the same start.
    pub fn set_duration(&mut self, duration: &Expr, context: &mut Context) {
        self.ticks = Self::start(duration, context).ticks;
    }

    /// Whether the time is up. If not, the agent wakes when it is.
    pub fn is_up(&self, duration: &Expr, context: &Context) -> bool {
        context.has_passed(self.started, self.ticks(duration, context))
    }

    /// When the time will be up, for an explanation.
    pub fn end(&self, duration: &Expr, context: &Context) -> String {
        context.moment_after(self.started, self.ticks(duration, context))
    }

    fn ticks(&self, duration: &Expr, context: &Context) -> u64 {
        if duration.is_tunable() {
            context.tick_rate().ticks(context.number(duration))
        } else {
            self.ticks
        }
    }
}

/// # Time and sleep
impl Context<'_> {
    /// The world's tick, for what runs on through a stun, such as a cooldown.
    #[inline]
    pub fn now(&self) -> Tick {
        self.frame.env.now
    }

    /// The agent's own time, which stands still while it is stunned. A [`Timer`] uses it.
    #[inline]
    pub fn clock(&self) -> Tick {
        Tick(self.now().0.saturating_sub(self.paused))
    }

    /// Ticks in a second.
    #[inline]
    pub fn tick_rate(&self) -> TickRate {
        self.frame.env.rate
    }

    /// Asks to run again on the next tick.
    #[inline]
    pub fn stay_awake(&self) {
        self.frame.stay_awake();
    }

    /// Asks to run again no later than this tick of [`Context::now`].
    #[inline]
    pub fn wake_at(&self, tick: Tick) {
        self.frame.watch.wake_at(tick);
        if let Some(notes) = self.notes().filter(|_| tick > self.now()) {
            notes.deadline.offer(tick, self.node);
        }
    }

    /// Reads without being woken when what was read changes. It suits what is read once, as
    /// something starts, or only at a deadline of the node's own. Do not run children in it.
    #[inline]
    pub fn quietly<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let (watch, rng) = (self.frame.watch.get(), self.frame.draw(|rng| rng.clone()));
        let result = read(self);
        self.frame.watch.set(watch);
        self.effects += u32::from(self.frame.draw(|now| *now != rng));
        result
    }

    /// Whether `ticks` have passed since a reading of [`Context::clock`]. If not, the agent wakes
    /// when they have.
    #[inline]
    pub fn has_passed(&self, since: Tick, ticks: u64) -> bool {
        let left = ticks.saturating_sub(self.clock().since(since));
        if left > 0 {
            self.wake_at(self.now().plus(left));
        }
        left == 0
    }

    /// Whether a reading of [`Context::clock`] is no older than the agent's previous chance to think.
    pub fn is_recent(&self, reading: Tick) -> bool {
        self.clock().since(reading) <= self.stride.max(1).into()
    }

    /// Calls `read` only on the agent's first chance to think in each period of `ticks`, counted
    /// from a reading of [`Context::now`]. What it reads wakes the agent no sooner than the next
    /// period needs, and not at all while it is at rest. Do not run children in it.
    pub fn every<T>(
        &mut self,
        since: Tick,
        ticks: u64,
        read: impl FnOnce(&mut Self) -> T,
    ) -> Option<T> {
        if ticks <= 1 {
            return Some(read(self));
        }
        let into_period = self.now().since(since) % ticks;
        let next = self.now().plus(ticks - into_period);
        if into_period >= self.stride.into() {
            // What `read` would look at may have changed.
            self.wake_at(next);
            return None;
        }
        let outer = self.frame.watch.get();
        self.frame.watch.set(Watch { due: Tick::NEVER, ..outer });
        let result = read(self);
        let inner = self.frame.watch.get();
        self.frame.watch.set(Watch { due: inner.due.max(next).min(outer.due), ..inner });
        Some(result)
    }
}
