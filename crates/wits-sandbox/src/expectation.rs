//! What a scenario expects of the trace, and whether that came true.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use wits::node::Spec;
use wits::{Tick, TickRate, TraceEntry};

use crate::outcome::Finding;
use crate::trace;

/// A line of a scenario's `expect` that is about an event, as it stands in a run.
#[derive(Clone, Debug)]
pub(crate) struct Expectation {
    spec: Spec,
    rate: TickRate,
    window: std::ops::RangeInclusive<Tick>,
    pub(crate) tally: Tally,
}

/// What a run has seen of an expectation so far.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Tally {
    matches: u32,
    first_match: Option<Tick>,
    /// When it first happened outside the window.
    first_miss: Option<Tick>,
}

/// The places of a list's expectations by the agent that each names, or under "" for anyone.
pub(crate) struct ByAgent(BTreeMap<String, Vec<usize>>);

impl ByAgent {
    pub fn new(expectations: &[Expectation]) -> Self {
        let mut places = BTreeMap::<_, Vec<_>>::new();
        for (place, expectation) in expectations.iter().enumerate() {
            places.entry(expectation.spec["agent"].word().into()).or_default().push(place);
        }
        Self(places)
    }

    /// Passes a trace entry to the expectations that it may match.
    pub fn observe(&self, entry: &TraceEntry, expectations: &mut [Expectation]) {
        let own = self.0.get(entry.agent_name.as_str()).filter(|_| !entry.agent_name.is_empty());
        for place in self.0.get("").into_iter().chain(own).flatten() {
            expectations[*place].observe(entry);
        }
    }
}

impl Expectation {
    pub(crate) fn new(spec: &Spec, rate: TickRate) -> Self {
        let window = window(spec, rate);
        Self { spec: spec.clone(), rate, window, tally: Tally::default() }
    }

    /// The line as it was written.
    pub(crate) fn text(&self) -> String {
        self.spec.to_string()
    }

    fn observe(&mut self, entry: &TraceEntry) {
        let fits = |key, found: &str| self.spec[key].text().is_none_or(|wanted| wanted == found);
        let has_detail = |key| {
            let mut details = entry.details.iter().filter(|(known, _)| *known == key);
            !self.spec[key].is_given() || details.any(|(_, detail)| fits(key, &trace::text(detail)))
        };
        let is_it = fits("event", entry.event)
            && fits("agent", &entry.agent_name)
            && fits("name", &entry.name);
        if !is_it || !["result", "target"].into_iter().all(has_detail) {
            return;
        }
        if self.window.contains(&entry.tick) {
            self.tally.matches = self.tally.matches.saturating_add(1);
            self.tally.first_match.get_or_insert(entry.tick);
        } else {
            self.tally.first_miss.get_or_insert(entry.tick);
        }
    }

    /// Whether the run so far meets it.
    fn is_met(&self) -> bool {
        let exactly = if self.spec["never"].flag() == Some(true) {
            Some(0)
        } else {
            self.spec["count"].count()
        };
        exactly.map_or(self.tally.matches > 0, |count| self.tally.matches == count)
    }

    pub fn verdict(&self, now: Tick) -> Verdict {
        let time = |tick: Tick| self.rate.seconds(tick.0);
        let happened = match (self.tally.matches, self.tally.first_match, self.tally.first_miss) {
            (1, Some(first), _) => format!("happened at {:.2}s", time(first)),
            (count, Some(first), _) => {
                format!("happened {count} times, first at {:.2}s", time(first))
            }
            (_, None, Some(miss)) => {
                format!("happened only outside that time, first at {:.2}s", time(miss))
            }
            (_, None, None) => "never happened".into(),
        };
        let is_open = now <= *self.window.end()
            && self.spec["never"].flag() != Some(true)
            && self.tally.matches < self.spec["count"].count().unwrap_or(1);
        Verdict { line: self.text(), is_met: self.is_met(), is_open, told: happened, finding: None }
    }
}

/// The ticks from a line's `after` to its `by`.
pub(crate) fn window(line: &Spec, rate: TickRate) -> std::ops::RangeInclusive<Tick> {
    let tick = |key| line[key].seconds().map(|seconds| Tick(rate.ticks(seconds)));
    tick("after").unwrap_or_default()..=tick("by").unwrap_or(Tick::NEVER)
}

/// Whether the run so far meets one line of `expect`, and what happened.
pub struct Verdict {
    pub(crate) line: String,
    pub(crate) is_met: bool,
    pub(crate) is_open: bool,
    pub(crate) told: String,
    /// The tick on which an expression failed.
    pub(crate) finding: Option<Finding>,
}

impl Verdict {
    /// Whether the run so far meets it.
    pub fn is_met(&self) -> bool {
        self.is_met
    }

    /// Whether a longer run could still meet it.
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// The values and the agent's reasons at a failure, as lines that each follow a line break.
    pub fn details(&self, margin: &str) -> String {
        let Some(Finding { values, why, .. }) = &self.finding else { return String::new() };
        let texts =
            [values.as_ref().map(ToString::to_string), why.as_ref().map(ToString::to_string)];
        let lines = texts.iter().flatten().flat_map(|text| text.lines());
        lines.map(|line| format!("\n{margin}{line}")).collect()
    }

    /// All of it as a JSON object.
    pub fn json(&self) -> serde_json::Value {
        let mut json =
            serde_json::json!({ "expect": self.line, "met": self.is_met, "result": self.told });
        if let Some(Finding { tick, values, why, .. }) = &self.finding {
            json["tick"] = tick.0.into();
            json["values"] = serde_json::json!(values)["values"].clone();
            json["why"] = serde_json::json!(why);
        }
        json
    }
}

/// The expectation as it was written, and what happened.
impl std::fmt::Display for Verdict {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{}: {}", trace::printable(&self.line), self.told)
    }
}
