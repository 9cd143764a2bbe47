//! Moving through time: the buttons, the speed and the timeline.

mod icons;
mod spans;
mod timeline;
mod transport;

pub use timeline::Timeline;
pub use transport::Transport;
use wits::Tick;

use crate::source::Clock;

/// The trace's number for the last step of `steps`. The trace numbers the first step 0.
fn traced(steps: Tick) -> Option<u64> {
    steps.0.checked_sub(1)
}

/// The trace's time for the last step of `steps`, as `12.35s`, or past a minute as `2:03.50`.
pub fn moment(clock: &Clock, steps: Tick) -> String {
    let Some(tick) = traced(steps) else { return "start".into() };
    let hundredths = (clock.rate.seconds(tick) * 100.0).round() as u64;
    match (hundredths / 6000, (hundredths % 6000) as f64 / 100.0) {
        (0, seconds) => format!("{seconds:.2}s"),
        (minutes, seconds) => format!("{minutes}:{seconds:05.2}"),
    }
}
