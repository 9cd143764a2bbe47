//! Reads what every agent of a recording did, in the background, for the timeline.

use std::sync::mpsc::{Receiver, SyncSender, TryRecvError, sync_channel};
use std::time::Instant;

use wits::inspect::{Steps, Track};
use wits::internal::Doing;
use wits::record::Recording;
use wits::{EntityId, Tick};

use crate::source::Chronicle;

/// Steps that the thread may read ahead of the window.
const MOST_WAITING: usize = 4096;

type Changes = (Tick, Vec<(EntityId, Doing)>);

/// Dropping it ends the thread.
pub struct Survey {
    pub chronicle: Chronicle,
    /// The chronicle is whole up to this moment.
    pub reached: Tick,
    changes: Receiver<Changes>,
}

impl Survey {
    pub fn start(recording: &'static Recording, steps: Steps) -> std::io::Result<Self> {
        let (sender, changes) = sync_channel(MOST_WAITING);
        let thread = std::thread::Builder::new().name("wits survey".into());
        thread.spawn(move || read(recording, &steps, &sender))?;
        Ok(Self { chronicle: Chronicle::default(), reached: Tick(0), changes })
    }

    pub fn is_done(&self) -> bool {
        self.reached == Tick::NEVER
    }

    /// Takes in what has been read.
    pub fn update(&mut self, deadline: Instant) {
        loop {
            match self.changes.try_recv() {
                Ok((moment, changes)) => {
                    for (agent, doing) in changes {
                        self.chronicle.note(agent, moment, &doing);
                    }
                    self.reached = moment;
                }
                Err(TryRecvError::Disconnected) => return self.reached = Tick::NEVER,
                Err(TryRecvError::Empty) => return,
            }
            if Instant::now() >= deadline {
                return;
            }
        }
    }
}

/// It ends at what cannot be read, which the window tells of when it gets there.
fn read(recording: &Recording, steps: &Steps, sender: &SyncSender<Changes>) -> Option<()> {
    let (mut track, mut living) = (Track::new(recording), Vec::new());
    for moment in steps.moments() {
        while !track.head_for(steps, moment).ok()? {}
        let doing = |why: wits::Why| (why.agent, Doing::told_by(&why));
        let mut changes: Vec<_> = track.take_news().into_iter().map(doing).collect();
        if !track.entities().eq(living.iter().copied()) {
            let former = std::mem::replace(&mut living, track.entities().collect());
            let gone = former.into_iter().filter(|id| living.binary_search(id).is_err());
            changes.extend(gone.map(|id| (id, Doing::default())));
        }
        sender.send((moment, changes)).ok()?;
    }
    Some(())
}
