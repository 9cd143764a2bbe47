//! `wits run --listen`: a live game for the window to attach to.

use std::time::{Duration, Instant};

use wits_sandbox::Run;

use crate::failure::{Outcome, failure};

/// A run that falls further behind than this does not hurry to make it up.
const MOST_BEHIND: Duration = Duration::from_millis(100);

/// Holds a run to real time.
pub struct Pacer {
    tick: Duration,
    due: Instant,
}

pub fn start(run: &mut Run, port: u16) -> Outcome<Pacer> {
    let world = &mut run.stage.world;
    let address = world.listen(port);
    let address = address.map_err(|error| failure!("cannot listen on port {port}: {error}"))?;
    eprintln!("listening on {address}; attach with `wits inspect {}`", address.port());
    Ok(Pacer { tick: Duration::from_secs_f64(world.tick_rate().seconds(1)), due: Instant::now() })
}

impl Pacer {
    /// Sleeps until the next tick is due.
    pub fn wait(&mut self) {
        self.due += self.tick;
        let now = Instant::now();
        if now > self.due + MOST_BEHIND {
            self.due = now;
        }
        std::thread::sleep(self.due.saturating_duration_since(now));
    }
}
