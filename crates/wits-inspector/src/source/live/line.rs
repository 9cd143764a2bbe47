//! The thread that stays attached to a game, and attaches again when it comes back.

use std::collections::VecDeque;
use std::io;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use wits::inspect::{Ask, AttachError, Edit, Report, Viewer};

const RETRY: Duration = Duration::from_millis(400);
/// Of the reports that wait for the window, as while it is hidden. The oldest give way.
const MOST_WAITING: usize = 16;
/// Between asks while the window takes no reports. The game drops a viewer that stays silent.
const DOZE: Duration = Duration::from_millis(250);

/// What the window and the thread leave for each other.
#[derive(Default)]
pub struct Tray {
    /// The thread takes its edits, and repeats the rest.
    pub ask: Ask,
    /// Each with the number of its connection, which may be to a new game.
    pub reports: VecDeque<(u64, Report)>,
    /// None before the first attempt has ended.
    pub status: Option<Result<(), AttachError>>,
}

/// Dropping it ends the thread.
pub struct Line(Arc<Mutex<Tray>>);

impl Line {
    pub fn open(address: SocketAddr) -> io::Result<Self> {
        let line = Self(Arc::default());
        let tray = Arc::downgrade(&line.0);
        std::thread::Builder::new()
            .name("wits viewer".into())
            .spawn(move || run(address, &tray))?;
        Ok(line)
    }

    pub fn tray(&self) -> MutexGuard<'_, Tray> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Of the values that a slider passes through before the game steps, only the last is sent.
    pub fn send(&self, edit: Edit) {
        fn target(edit: &Edit) -> impl PartialEq {
            match edit {
                Edit::Param { brain, name, .. } | Edit::KeyOfAll { brain, name, .. } => {
                    (Some(brain), None, name)
                }
                Edit::Key { agent, name, .. } => (None, Some(agent), name),
            }
        }
        let edits = &mut self.tray().ask.edits;
        edits.retain(|waiting| target(waiting) != target(&edit));
        edits.push(edit);
    }
}

/// None once the window has gone.
fn with<T>(tray: &Weak<Mutex<Tray>>, visit: impl FnOnce(&mut Tray) -> T) -> Option<T> {
    Some(visit(&mut Line(tray.upgrade()?).tray()))
}

fn run(address: SocketAddr, tray: &Weak<Mutex<Tray>>) -> Option<()> {
    for connection in 0.. {
        let error = match Viewer::attach(address) {
            Ok(viewer) => converse(viewer, connection, tray)?,
            Err(error) => error,
        };
        with(tray, |tray| {
            tray.status = Some(Err(error));
            // They were meant for a game that is gone.
            tray.ask.edits.clear();
        })?;
        std::thread::sleep(RETRY);
    }
    None
}

/// Gives the error that ended it.
fn converse(mut viewer: Viewer, connection: u64, tray: &Weak<Mutex<Tray>>) -> Option<AttachError> {
    with(tray, |tray| tray.status = Some(Ok(())))?;
    loop {
        let ask = with(tray, |Tray { ask, .. }| {
            let edits = ask.edits.drain(..ask.edits.len().min(Ask::MOST_EDITS)).collect();
            Ask { edits, ..ask.clone() }
        })?;
        let mut answer = viewer.ask(&ask).map(|()| None);
        while let Ok(None) = answer {
            with(tray, |_| ())?;
            answer = viewer.report();
        }
        let report = match answer {
            Ok(report) => report?,
            Err(error) => return Some(error),
        };
        let is_full = with(tray, |Tray { reports, .. }| {
            reports.push_back((connection, report));
            let is_full = reports.len() > MOST_WAITING;
            // A breakpoint's report is the one that the user is waiting for.
            let spare = reports.iter().position(|(_, report)| report.sprung.is_none());
            is_full && reports.remove(spare.unwrap_or(MOST_WAITING)).is_some()
        })?;
        if is_full {
            std::thread::sleep(DOZE);
        }
    }
}
