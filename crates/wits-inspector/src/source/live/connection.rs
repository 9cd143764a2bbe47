//! The thread that stays attached to a game, and attaches again when it comes back.

use std::collections::VecDeque;
use std::io;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use wits::debug::Edit;
use wits::debug::protocol::{Query, Report};

use super::{AttachError, Client};

const RETRY: Duration = Duration::from_millis(400);
/// Of the reports that wait for the window, as while it is hidden. The oldest give way.
const MOST_WAITING: usize = 16;
/// Between queries while the window takes no reports. The game drops a client that stays silent.
const DOZE: Duration = Duration::from_millis(250);

/// What the window and the thread leave for each other.
#[derive(Default)]
pub struct Shared {
    /// The thread takes its edits, and repeats the rest.
    pub query: Query,
    /// Each with the number of its connection, which may be to a new game.
    pub reports: VecDeque<(u64, Report)>,
    /// None before the first attempt has ended.
    pub status: Option<Result<(), AttachError>>,
}

/// Dropping it ends the thread.
pub struct Connection(Arc<Mutex<Shared>>);

impl Connection {
    pub fn open(address: SocketAddr) -> io::Result<Self> {
        let line = Self(Arc::default());
        let shared = Arc::downgrade(&line.0);
        std::thread::Builder::new()
            .name("wits client".into())
            .spawn(move || run(address, &shared))?;
        Ok(line)
    }

    pub fn shared(&self) -> MutexGuard<'_, Shared> {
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
        let edits = &mut self.shared().query.edits;
        edits.retain(|waiting| target(waiting) != target(&edit));
        edits.push(edit);
    }
}

/// None once the window has gone.
fn with<T>(shared: &Weak<Mutex<Shared>>, visit: impl FnOnce(&mut Shared) -> T) -> Option<T> {
    Some(visit(&mut Connection(shared.upgrade()?).shared()))
}

fn run(address: SocketAddr, shared: &Weak<Mutex<Shared>>) -> Option<()> {
    for connection_number in 0.. {
        let error = match Client::attach(address) {
            Ok(client) => exchange(client, connection_number, shared)?,
            Err(error) => error,
        };
        with(shared, |shared| {
            shared.status = Some(Err(error));
            // They were meant for a game that is gone.
            shared.query.edits.clear();
        })?;
        std::thread::sleep(RETRY);
    }
    None
}

/// Gives the error that ended it.
fn exchange(
    mut client: Client,
    connection_number: u64,
    shared: &Weak<Mutex<Shared>>,
) -> Option<AttachError> {
    with(shared, |shared| shared.status = Some(Ok(())))?;
    loop {
        let query = with(shared, |Shared { query, .. }| {
            let edits = query.edits.drain(..query.edits.len().min(Query::MAX_EDITS)).collect();
            Query { edits, ..query.clone() }
        })?;
        let mut answer = client.send(&query).map(|()| None);
        while let Ok(None) = answer {
            with(shared, |_| ())?;
            answer = client.report();
        }
        let report = match answer {
            Ok(report) => report?,
            Err(error) => return Some(error),
        };
        let is_full = with(shared, |Shared { reports, .. }| {
            reports.push_back((connection_number, report));
            let is_full = reports.len() > MOST_WAITING;
            // A breakpoint's report is the one that the user is waiting for.
            let spare = reports.iter().position(|(_, report)| report.hit.is_none());
            is_full && reports.remove(spare.unwrap_or(MOST_WAITING)).is_some()
        })?;
        if is_full {
            std::thread::sleep(DOZE);
        }
    }
}
