//! Copies of a run's past in bounded memory: dense near the tick that is shown, sparse far from it.

use wits::Tick;
use wits_sandbox::{Run, RunSnapshot};

const BUDGET_BYTES: usize = 256 << 20;
/// Estimates of a snapshot's size. A villager of `town` takes about 2 KB, with its notes.
const BYTES_EACH: usize = 128 << 10;
const BYTES_AN_ENTITY: usize = 3 << 10;
/// However large they are, this many are kept.
const FEWEST: usize = 4;
/// A crowd is copied less often, so that copying stays a small part of the time.
const ENTITIES_A_SECOND: usize = 4000;

/// In the order of time. The first is the run's start, and always stays.
pub struct Snapshots(Vec<RunSnapshot>);

impl Snapshots {
    pub fn new(run: &Run) -> Self {
        Self(vec![run.snapshot()])
    }

    /// Copies the run if a copy is due on this tick.
    pub fn offer(&mut self, run: &Run, entities: usize) {
        let world = &run.stage.world;
        let spacing = world.tick_rate().ticks((1 + entities / ENTITIES_A_SECOND) as f64);
        let (now, place) = (world.tick(), self.count_until(world.tick()));
        if now.since(self.0[place - 1].tick()) < spacing {
            return;
        }
        self.0.insert(place, run.snapshot());
        let most = (BUDGET_BYTES / (BYTES_EACH + entities * BYTES_AN_ENTITY)).max(FEWEST);
        while self.0.len() > most {
            let ticks: Vec<_> = self.0.iter().map(|snapshot| snapshot.tick().0).collect();
            self.0.remove(least_missed(&ticks, now.0));
        }
    }

    /// The latest from which at least one step leads to a tick, or else the first. Restoring empties
    /// the output that overlays draw, and that step fills it again.
    pub fn before(&self, tick: Tick) -> &RunSnapshot {
        &self.0[self.count_until(Tick(tick.0.saturating_sub(1))) - 1]
    }

    pub fn cut_after(&mut self, tick: Tick) {
        self.0.truncate(self.count_until(tick));
    }

    fn count_until(&self, tick: Tick) -> usize {
        self.0.partition_point(|snapshot| snapshot.tick() <= tick).max(1)
    }
}

/// The place, neither first nor last, that would leave the smallest gap for its distance from `now`.
fn least_missed(ticks: &[u64], now: u64) -> usize {
    let loss =
        |at: &usize| (ticks[at + 1] - ticks[at - 1]) as f64 / ticks[*at].abs_diff(now) as f64;
    (1..ticks.len() - 1).min_by(|one, other| loss(one).total_cmp(&loss(other))).unwrap_or(1)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_step_back_costs_at_most_a_share_of_its_length() {
        let (mut ticks, end) = (vec![0], 3600 * 60);
        for now in (60..=end).step_by(60) {
            ticks.push(now);
            if ticks.len() > 40 {
                ticks.remove(super::least_missed(&ticks, now));
            }
        }
        assert_eq!((ticks[0], ticks[39]), (0, end));
        for pair in ticks.windows(2) {
            assert!(pair[1] - pair[0] <= 120 + (end - pair[1]) / 2, "{ticks:?}");
        }
    }
}
