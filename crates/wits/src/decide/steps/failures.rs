//! The steps that have failed, which are left out of plans for a while.

use serde::{Deserialize, Serialize};

use crate::base::{Tick, reusable};
use crate::brain::{Context, Expr, LazyBox, make_room};

/// A failed step's rest doubles at most this many times.
const MOST_DOUBLINGS: u32 = 5;
/// Of one step with different arguments. Past it the oldest is forgotten.
const MOST_FAILURES: usize = 1024;

reusable! {
    /// A step is known by its index and a hash of its arguments, which is 0 if it has none.
    #[derive(Default, Serialize, Deserialize)]
    #[serde(transparent)]
    pub(crate) struct Failures {
        all: LazyBox<Vec<Failed>>,
    }
}

/// A step whose last run failed. It rests for `ticks` from `since`, on the agent's own clock.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Failed {
    #[serde(rename = "action")]
    step: u32,
    #[serde(default)]
    arguments: u64,
    since: Tick,
    ticks: u64,
    doublings: u32,
    /// The present plan was made to do without it.
    is_avoided: bool,
}

impl Failed {
    fn is(&self, step: usize, arguments: u64) -> bool {
        self.step as usize == step && self.arguments == arguments
    }
}

impl Failures {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// When a step's rest ends, on the agent's own clock, if it has failed.
    pub fn rest_end(&self, step: usize, arguments: u64) -> Option<Tick> {
        let failed = self.all.iter().find(|failed| failed.is(step, arguments))?;
        Some(failed.since.plus(failed.ticks))
    }

    /// Notes a new plan, which would have used the resting steps that are `of_use`.
    #[inline]
    pub fn avoid(&mut self, of_use: impl Fn(u32) -> bool, now: Tick) {
        for failed in self.all.used().into_iter().flatten() {
            failed.is_avoided = now.since(failed.since) < failed.ticks && of_use(failed.step);
        }
    }

    /// The rests of the steps that this one stood in for start again. Otherwise two that are slow
    /// to fail would take turns, and a third would never be tried.
    pub fn fail(&mut self, step: usize, arguments: u64, retry: &Expr, context: &mut Context) {
        let seconds = context.quietly(|context| context.number(retry));
        let (ticks, since) = (context.tick_rate().ticks(seconds), context.clock());
        let (all, mut doublings) = (self.all.open(), 0);
        all.retain_mut(|failed| {
            if failed.is_avoided {
                failed.since = since;
            }
            if failed.is(step, arguments) {
                doublings = failed.doublings.saturating_add(1).min(MOST_DOUBLINGS);
            }
            !failed.is(step, arguments)
        });
        let mut own = (0..all.len()).filter(|at| all[*at].step as usize == step);
        if let Some(oldest) = own.next().filter(|_| own.count() + 1 >= MOST_FAILURES) {
            all.remove(oldest);
        }
        let (step, ticks) = (step as u32, ticks.max(1).saturating_mul(1 << doublings));
        make_room(all, 1);
        all.push(Failed { step, arguments, since, ticks, doublings, is_avoided: false });
    }

    pub fn succeed(&mut self, step: usize, arguments: u64) {
        self.all.if_used(|all| all.retain(|failed| !failed.is(step, arguments)));
    }

    /// Follows an edit. `now` gives a step's new index, or none if it was removed.
    pub fn renumber(&mut self, now: impl Fn(u32) -> Option<u32>) {
        let keeps = |failed: &mut Failed| now(failed.step).map(|now| failed.step = now).is_some();
        self.all.if_used(|all| all.retain_mut(keeps));
    }
}
