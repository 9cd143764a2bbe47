//! Moving through time: the buttons, the speed and the timeline.

mod icons;
mod spans;
mod timeline;
mod transport;

pub use timeline::Timeline;
pub use transport::Transport;
use wits::Tick;

use crate::source::Clock;

/// A moment as `12.35s`, or past a minute as `2:03.50`.
fn moment(clock: &Clock, tick: Tick) -> String {
    let hundredths = (clock.rate.seconds(tick.0) * 100.0).round() as u64;
    match (hundredths / 6000, (hundredths % 6000) as f64 / 100.0) {
        (0, seconds) => format!("{seconds:.2}s"),
        (minutes, seconds) => format!("{minutes}:{seconds:05.2}"),
    }
}
