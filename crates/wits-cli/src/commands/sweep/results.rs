//! A sweep's figures as a table, with their mean and spread, and as CSV.

use wits_sandbox::trace::printable;

use super::runner::{RunMetrics, Runner};
use super::variants::{self, Variant, Vary};
use crate::failure::Outcome;
use crate::output::Output;

/// Every metric of every run.
pub struct Results<'a> {
    pub title: String,
    pub vary: &'a [Vary],
    pub variants: Vec<Variant<'a>>,
    pub seeds: &'a [u64],
    /// Each metric's name, and its value in each run: variant by variant, then seed by seed.
    pub metrics: Vec<(String, Vec<f64>)>,
}

/// How one metric came out over the seeds.
pub struct Spread {
    pub mean: f64,
    /// The sample's standard deviation; 0 for one seed.
    pub deviation: f64,
    pub least: f64,
    pub most: f64,
}

impl Spread {
    /// Leaves out what is not finite, such as a share of nothing. None if that leaves nothing.
    pub fn of(values: &[f64]) -> Option<Self> {
        let values = || values.iter().copied().filter(|value| value.is_finite());
        let (least, most) = (values().reduce(f64::min)?, values().reduce(f64::max)?);
        let count = values().count() as f64;
        let mean = values().sum::<f64>() / count;
        let squares: f64 = values().map(|value| (value - mean) * (value - mean)).sum();
        Some(Self { mean, deviation: (squares / (count - 1.0).max(1.0)).sqrt(), least, most })
    }
}

impl<'a> Results<'a> {
    /// Keeps the metrics in `names`, or all if it is empty. One that a run lacks counts as 0 there.
    pub fn new(
        runner: &'a Runner,
        variants: Vec<Variant<'a>>,
        runs: &[RunMetrics],
        mut names: Vec<String>,
    ) -> Self {
        if names.is_empty() {
            for (name, _) in runs.iter().flatten() {
                if !names.contains(name) {
                    names.push(name.clone());
                }
            }
        }
        let column = |name: String| {
            let of =
                |run: &RunMetrics| run.iter().find(|one| one.0 == name).map_or(0.0, |one| one.1);
            let values = runs.iter().map(of).collect();
            (name, values)
        };
        let (seeds, name) = (&runner.seeds[..], printable(runner.scenario.name()));
        let plural = if seeds.len() == 1 { "" } else { "s" };
        Self {
            title: format!("{name}: {} seed{plural} of {}s", seeds.len(), runner.seconds),
            vary: runner.vary,
            variants,
            seeds,
            metrics: names.into_iter().map(column).collect(),
        }
    }

    /// The part of a metric's values that belongs to one variant.
    pub fn samples<'v>(&self, values: &'v [f64], variant: usize) -> &'v [f64] {
        &values[variant * self.seeds.len()..][..self.seeds.len()]
    }

    pub fn print(&self, out: &mut Output) -> Outcome<()> {
        let lengths = self.metrics.iter().map(|(name, _)| name.chars().count());
        let width = lengths.max().unwrap_or(0).clamp(6, 60);
        let line = |name: &str, cells: [String; 4]| {
            let cells = cells.map(|cell| format!(" {cell:>10}"));
            format!("  {:width$}{}", printable(name), cells.concat())
        };
        out.line(&self.title)?;
        for (index, variant) in self.variants.iter().enumerate() {
            out.line("")?;
            if !variant.is_empty() {
                out.line(variants::describe(self.vary, variant))?;
            }
            out.line(line("metric", ["mean", "std dev", "min", "max"].map(String::from)))?;
            for (name, values) in &self.metrics {
                let cells = match Spread::of(self.samples(values, index)) {
                    Some(one) => [one.mean, one.deviation, one.least, one.most].map(rounded),
                    None => ["-"; 4].map(String::from),
                };
                out.line(line(name, cells))?;
            }
        }
        Ok(())
    }

    pub fn write_csv(&self, out: &mut Output) -> Outcome<()> {
        let keys = self.vary.iter().map(|one| one.key.as_str());
        let names = self.metrics.iter().map(|(name, _)| name.as_str());
        out.line(keys.chain(["seed"]).chain(names).map(cell).collect::<Vec<_>>().join(","))?;
        let runs =
            self.variants.iter().flat_map(|one| self.seeds.iter().map(move |seed| (one, seed)));
        for (index, (variant, seed)) in runs.enumerate() {
            let figures = self.metrics.iter().map(|(_, values)| values[index]);
            let figures =
                figures.map(|one| if one.is_finite() { one.to_string() } else { "".into() });
            let row =
                variant.iter().map(|value| cell(value)).chain([seed.to_string()]).chain(figures);
            out.line(row.collect::<Vec<_>>().join(","))?;
        }
        Ok(())
    }
}

/// Two decimals, or as many more as show three digits, with no zeros at the end.
pub fn rounded(value: f64) -> String {
    let decimals =
        (2..9).find(|decimals| value.abs() * 10f64.powi(*decimals) >= 100.0).unwrap_or(9);
    format!("{:.*}", decimals as usize, value + 0.0)
        .trim_end_matches('0')
        .trim_end_matches('.')
        .into()
}

/// Text as a CSV field that a spreadsheet will not run as a formula. A number stays a number.
fn cell(text: &str) -> String {
    let is_number = text.parse().is_ok_and(f64::is_finite);
    let is_formula = !is_number && text.trim_start().starts_with(['=', '+', '-', '@']);
    let text = format!("{}{}", if is_formula { "'" } else { "" }, printable(text));
    // Some spreadsheets split at a semicolon, and would find a formula after one.
    if text.contains([',', ';', '"']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}
