//! A short account of a run: who did what and when, and a summary.

use std::collections::BTreeMap;

use wits::TraceEntry;
use wits_sandbox::{Run, trace};

use crate::failure::Outcome;
use crate::output::Output;

/// The events that tell what an agent decided.
const TOLD: [&str; 9] =
    ["enter", "choose", "plan", "no_plan", "job", "request", "cancel", "cue", "move_failed"];
/// After this many lines, only what has not happened before is told.
const FULL_LINES: usize = 30;
const MOST_LINES: usize = 60;
/// With more agents than this, the trace is switched off once the timeline is full.
const MOST_COUNTED: usize = 1000;

pub struct Timeline {
    lines: Vec<TraceEntry>,
    /// How often each name came up, for each event.
    counts: BTreeMap<&'static str, BTreeMap<String, u64>>,
    counts_all: bool,
}

impl Timeline {
    pub fn new(run: &Run) -> Self {
        let counts_all = run.stage.world.agents().nth(MOST_COUNTED).is_none();
        Self { lines: Vec::new(), counts: BTreeMap::new(), counts_all }
    }

    pub fn is_listening(&self) -> bool {
        self.counts_all || self.lines.len() < FULL_LINES
    }

    pub fn note(&mut self, entry: &TraceEntry) {
        if !TOLD.contains(&entry.event) {
            return;
        }
        let count =
            self.counts.entry(entry.event).or_default().entry(entry.name.clone()).or_default();
        *count += 1;
        if self.lines.len() < FULL_LINES || (*count == 1 && self.lines.len() < MOST_LINES) {
            self.lines.push(entry.clone());
        }
    }

    pub fn print(&self, name: &str, run: &Run, out: &mut Output) -> Outcome<()> {
        let world = &run.stage.world;
        let mut lines = Vec::new();
        let width = self
            .lines
            .iter()
            .map(|entry| entry.agent_name.chars().count())
            .max()
            .unwrap_or(0)
            .min(24);
        for (index, entry) in self.lines.iter().enumerate() {
            if index == FULL_LINES {
                lines.push("     ...  from here on, only the first of each kind".into());
            }
            let details: String = entry
                .details
                .iter()
                .map(|(key, detail)| format!(", {key} {}", trace::text(detail)))
                .collect();
            let time = world.tick_rate().seconds(entry.tick.0);
            lines.push(format!(
                "{time:>7.2}s  {:<width$}  {} {}{details}",
                entry.agent_name, entry.event, entry.name
            ));
        }
        let told: u64 = self.counts.values().flat_map(BTreeMap::values).sum();
        if told > self.lines.len() as u64 || !self.is_listening() {
            lines.push("     ...  --trace FILE writes every event".into());
        }
        lines.extend((!lines.is_empty()).then(String::new));
        let (agents, ticks) = (world.agents().count(), world.tick().0);
        let plural = if agents == 1 { "" } else { "s" };
        lines.push(format!(
            "{name}: {:.1}s, {ticks} ticks, {agents} agent{plural}, {} thinks",
            run.stage.time(),
            world.thinks()
        ));
        let mut row = |title: &str, items: Vec<String>| {
            lines.extend((!items.is_empty()).then(|| format!("  {title:<12}{}", items.join(", "))))
        };
        for event in TOLD.into_iter().filter(|_| self.counts_all) {
            row(
                event,
                self.counts
                    .get(event)
                    .into_iter()
                    .flatten()
                    .map(|(name, count)| format!("{name} {count}"))
                    .collect(),
            );
        }
        row(
            "metrics",
            run.metrics()
                .iter()
                .map(|(name, value)| format!("{name} {}", (value * 1000.0).round() / 1000.0))
                .collect(),
        );
        let (all, met) = (
            run.expectations().len(),
            run.expectations().iter().filter(|expectation| expectation.is_met()).count(),
        );
        row("expect", (all > 0).then(|| format!("{met} of {all} met")).into_iter().collect());
        row("state hash", vec![format!("{:016x}", run.state_hash())]);
        lines.iter().try_for_each(|line| out.line(trace::printable(line)))
    }
}
