//! What the workloads share: a result row, timing, and the corpus folder.

use std::path::PathBuf;
use std::time::Instant;

/// One row of the table.
pub struct Workload {
    pub name: String,
    /// The ratio that Wits aims for.
    pub target: f64,
    /// Measures both sides, or gives the reason that it cannot. Panics if the two results differ.
    pub run: Box<dyn Fn() -> Result<Row, String>>,
}

impl Workload {
    pub fn new(
        name: impl Into<String>,
        target: f64,
        run: impl Fn() -> Result<Row, String> + 'static,
    ) -> Self {
        Self { name: name.into(), target, run: Box::new(run) }
    }
}

/// The cost of the same work on both sides.
pub struct Row {
    pub unit: &'static str,
    pub wits: f64,
    pub baseline: f64,
}

impl Row {
    /// Runs the two sides in turn and keeps the best cost that each reports.
    pub fn best_of(
        rounds: usize,
        unit: &'static str,
        mut wits: impl FnMut() -> f64,
        mut baseline: impl FnMut() -> f64,
    ) -> Self {
        let mut row = Self { unit, wits: f64::INFINITY, baseline: f64::INFINITY };
        for _ in 0..rounds {
            row.wits = row.wits.min(wits());
            row.baseline = row.baseline.min(baseline());
        }
        row
    }
}

/// The result of `work` and the seconds it took.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    let result = std::hint::black_box(work());
    (result, start.elapsed().as_secs_f64())
}

/// A file of the corpus of published maps and problems.
pub fn corpus(file: &str) -> Result<PathBuf, String> {
    let folder = std::env::var_os("WITS_CORPUS").ok_or("set WITS_CORPUS to the corpus folder")?;
    Ok(PathBuf::from(folder).join(file))
}
