//! Does the runs of a sweep, on all cores.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use wits::node::Problems;
use wits_sandbox::{Error, Options, Run, Scenario};

use super::variants::{self, Variant, Vary};
use crate::commands::run::{Faults, warn};
use crate::failure::{Outcome, bail, failure};
use crate::progress::Progress;

/// The trace events that stand in for metrics where no game gives any.
const COUNTED: [&str; 8] = ["enter", "choose", "plan", "no_plan", "phase", "job", "request", "cue"];
const MET: &str = "expectations_met";
const MOST_THREADS: usize = 256;

/// The metrics at the end of one run.
pub type RunMetrics = Vec<(String, f64)>;

/// What all the runs share.
pub struct Runner<'a> {
    pub scenario: &'a Scenario,
    pub options: Options,
    pub seconds: f64,
    pub seeds: Vec<u64>,
    pub vary: &'a [Vary],
}

impl Runner<'_> {
    fn start(&self, variant: &[&str], seed: u64) -> Result<Run, Error> {
        let mut options = Options { seed: Some(seed), threads: 1, ..self.options.clone() };
        options.set.extend(self.vary.iter().zip(variant).map(|(one, value)| one.setting(value)));
        Run::new(self.scenario, &options)
    }

    /// Sets a run up with each value, and refuses a wanted metric that no run could give.
    pub fn check(&self, wanted: &[String]) -> Outcome<()> {
        let firsts: Variant = self.vary.iter().map(|one| one.values[0].as_str()).collect();
        for (index, one) in self.vary.iter().enumerate() {
            for value in &one.values[1..] {
                let mut variant = firsts.clone();
                variant[index] = value;
                self.start(&variant, self.seeds[0])?;
            }
        }
        let run = self.start(&firsts, self.seeds[0])?;
        warn(&run);
        let known: Vec<_> = figures(&run).into_iter().map(|(name, _)| name).collect();
        for name in wanted.iter().filter(|name| !known.contains(name)) {
            if !run.metrics().is_empty() {
                let hint = Problems::suggest(name, known.iter().map(String::as_str));
                bail!("there is no metric named `{name}`; {}", hint.unwrap_or_default());
            }
            if !name.split_once(':').is_some_and(|(event, _)| COUNTED.contains(&event)) {
                bail!("there is no metric named `{name}`; write EVENT:NAME, as in `enter:fight`");
            }
        }
        Ok(())
    }

    /// The figures of every run, variant by variant and then seed by seed.
    pub fn run_all(&self, variants: &[Variant], threads: usize) -> Outcome<Vec<RunMetrics>> {
        let count = variants.len() * self.seeds.len();
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let threads = if threads == 0 { cores } else { threads }.min(count).min(MOST_THREADS);
        let progress = Progress::new(count as u64 * self.seconds.ceil() as u64, "game seconds");
        let (next, faults, done) = (AtomicUsize::new(0), Mutex::default(), Mutex::new(Vec::new()));
        let work = || {
            let turns = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            for index in turns.take_while(|index| *index < count) {
                let variant = &variants[index / self.seeds.len()];
                let seed = self.seeds[index % self.seeds.len()];
                let result = self.run_one(variant, seed, &progress, &faults).map_err(|error| {
                    // Runs start in order, so the first failing run has already started.
                    next.store(count, Ordering::Relaxed);
                    let cause = error.to_string().replacen("error: ", "", 1);
                    format!("{cause} (seed {seed} {})", variants::describe(self.vary, variant))
                });
                done.lock().unwrap_or_else(PoisonError::into_inner).push((index, result));
            }
        };
        std::thread::scope(|scope| {
            // Where no more threads can be had, those that there are do all the runs.
            (1..threads).for_each(|_| _ = std::thread::Builder::new().spawn_scoped(scope, work));
            work();
        });
        drop(progress);
        faults.into_inner().iter().for_each(Faults::report);
        let mut done = done.into_inner().unwrap_or_default();
        done.sort_by_key(|(index, _)| *index);
        done.into_iter().map(|(_, result)| result.map_err(|cause| failure!("{cause}"))).collect()
    }

    fn run_one(
        &self,
        variant: &[&str],
        seed: u64,
        progress: &Progress,
        faults: &Mutex<Faults>,
    ) -> Result<RunMetrics, Error> {
        let mut run = self.start(variant, seed)?;
        let counts_events = run.metrics().is_empty();
        run.set_tracing(counts_events);
        let (rate, mut counts) = (run.stage.world.tick_rate(), BTreeMap::<_, f64>::new());
        for tick in 0..rate.ticks(self.seconds) {
            run.step()?;
            let output = run.stage.world.output();
            for entry in output.trace().iter().filter(|_| counts_events) {
                if COUNTED.contains(&entry.event) {
                    *counts.entry(format!("{}:{}", entry.event, entry.name)).or_default() += 1.0;
                }
            }
            if !output.warnings().is_empty() {
                faults.lock().iter_mut().for_each(|faults| faults.note(&run));
            }
            if tick.is_multiple_of(rate.per_second().into()) {
                progress.advance();
            }
        }
        let mut figures = figures(&run);
        figures.extend(counts);
        Ok(figures)
    }
}

fn figures(run: &Run) -> RunMetrics {
    let mut figures: RunMetrics =
        run.metrics().into_iter().map(|(name, value)| (name.into(), value)).collect();
    if figures.is_empty() {
        figures.push(("thinks".into(), run.stage.world.thinks() as f64));
    }
    if let all @ [_, ..] = &run.expectations()[..] {
        let met = all.iter().filter(|expectation| expectation.is_met()).count();
        figures.push((MET.into(), met as f64 / all.len() as f64));
    }
    figures
}
