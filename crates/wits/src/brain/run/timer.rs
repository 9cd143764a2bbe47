//! Measures a duration on an agent's own clock.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use super::Context;
use crate::base::Tick;
use crate::brain::Expr;

/// A duration under way, to keep in a node's state. It stands still during a stun.
///
/// A duration made of params and stats follows their tuning. Any other is fixed when it starts.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
pub struct Timer {
    started: Tick,
    ticks: u32,
}

impl Timer {
    /// Starts now.
    pub fn start(duration: &Expr, context: &mut Context) -> Self {
        let seconds = if duration.is_tunable() { 0.0 } else { context.number(duration) };
        Self { started: context.clock(), ticks: context.rate().ticks(seconds) }
    }

    /// Whether the time is up. If not, the agent wakes when it is.
    pub fn is_up(&self, duration: &Expr, context: &Context) -> bool {
        let ticks = if duration.is_tunable() {
            context.rate().ticks(context.number(duration))
        } else {
            self.ticks
        };
        context.has_passed(self.started, ticks)
    }
}

impl Context<'_> {
    /// Whether `ticks` have passed since a reading of [`Context::clock`]. If not, the agent wakes
    /// when they have.
    #[inline]
    pub fn has_passed(&self, since: Tick, ticks: u32) -> bool {
        let left = ticks.saturating_sub(self.clock().since(since));
        if left > 0 {
            self.wake_at(self.now().plus(left));
        }
        left == 0
    }
}
