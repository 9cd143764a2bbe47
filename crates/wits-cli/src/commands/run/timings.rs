//! Adds up what each phase of the step cost over a run, for `--profile`.

use std::time::Duration;

use serde_json::{Value, json};
use wits::{Phase, Profile};

#[derive(Default)]
pub struct Timings {
    steps: u32,
    sum: Profile,
    /// Of each phase, and then of the whole step.
    slowest: [Duration; Phase::ALL.len() + 1],
}

impl Timings {
    pub fn note(&mut self, step: &Profile) {
        self.steps += 1;
        self.sum += step;
        for (slowest, time) in self.slowest.iter_mut().zip(times(step)) {
            *slowest = time.max(*slowest);
        }
    }

    /// Each phase and then the whole step, with its mean and its slowest time in milliseconds.
    fn rows(&self) -> impl Iterator<Item = (Option<Phase>, [f64; 2])> {
        let phases = Phase::ALL.iter().copied().map(Some).chain([None]);
        let times = times(&self.sum).zip(self.slowest).map(|(sum, slowest)| {
            [sum / self.steps.max(1), slowest].map(|time| time.as_nanos() as f64 / 1e6)
        });
        phases.zip(times)
    }

    pub fn table(&self) -> String {
        let mut table =
            format!("\n  {:<8}{:>10}{:>13}{:>14}", "phase", "mean ms", "slowest ms", "in all");
        for (phase, [mean, slowest]) in self.rows() {
            let (name, count, unit) = self.tally(phase);
            table += &format!("\n  {name:<8}{mean:>10.3}{slowest:>13.3}{count:>14} {unit}");
        }
        table
    }

    pub fn json(&self) -> Value {
        let row = |(phase, [mean, slowest]): (_, [f64; 2])| {
            let (name, count, unit) = self.tally(phase);
            (name, json!({ "mean_ms": mean, "slowest_ms": slowest, "count": count, "unit": unit }))
        };
        self.rows().map(row).collect()
    }

    fn tally(&self, phase: Option<Phase>) -> (&'static str, u64, &'static str) {
        phase.map_or(("step", self.steps.into(), "steps"), |phase| {
            (phase.name(), self.sum.count(phase), phase.unit())
        })
    }
}

fn times(profile: &Profile) -> impl Iterator<Item = Duration> {
    Phase::ALL.iter().map(|phase| profile.time(*phase)).chain([profile.total()])
}
