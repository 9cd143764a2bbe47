//! A progress bar on standard error, shown only on a terminal and only once the work proves long.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const PATIENCE: Duration = Duration::from_millis(700);

pub struct Progress {
    bar: ProgressBar,
    started: Instant,
    shown: std::sync::Once,
}

impl Progress {
    /// A bar for `total` of some `unit`, such as ticks.
    pub fn new(total: u64, unit: &str) -> Self {
        let style = ProgressStyle::with_template(&format!(
            "{{wide_bar}} {{pos}}/{{len}} {unit}, {{eta}} left"
        ));
        let bar = ProgressBar::with_draw_target(Some(total), ProgressDrawTarget::hidden());
        let bar = bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        Self { bar, started: Instant::now(), shown: std::sync::Once::new() }
    }

    pub fn advance(&self) {
        self.bar.inc(1);
        if !self.shown.is_completed() && self.started.elapsed() > PATIENCE {
            self.shown.call_once(|| self.bar.set_draw_target(ProgressDrawTarget::stderr()));
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
