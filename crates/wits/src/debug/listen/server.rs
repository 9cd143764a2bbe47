//! The thread that does all of a listener's networking.

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::connection::Connection;
use super::desk::Desk;

/// Connections with no seat. A newcomer beyond these replaces the oldest, so that silent ones
/// cannot lock a window out.
const MOST_STRANGERS: usize = 8;
/// Between rounds. The standard library cannot wait on several sockets at once.
const BUSY_PAUSE: Duration = Duration::from_millis(3);
const IDLE_PAUSE: Duration = Duration::from_millis(100);

/// Dropping it ends the thread, and so frees the port.
pub(super) struct Server {
    pub address: SocketAddr,
    pub desk: Arc<Desk>,
    thread: Option<JoinHandle<()>>,
}

impl Server {
    pub fn start(port: u16) -> io::Result<Self> {
        let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        socket.set_nonblocking(true)?;
        let (address, desk) = (socket.local_addr()?, Arc::new(Desk::default()));
        let shared = desk.clone();
        let thread = thread::Builder::new().name("wits listener".into());
        Ok(Self { address, desk, thread: Some(thread.spawn(move || serve(&socket, &shared))?) })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.desk.is_closed.store(true, Relaxed);
        if let Some(thread) = self.thread.take() {
            thread.thread().unpark();
            _ = thread.join();
        }
    }
}

fn serve(socket: &TcpListener, desk: &Desk) {
    let (mut connections, mut numbers) = (Vec::<Connection>::new(), 0..);
    while !desk.is_closed.load(Relaxed) {
        let arrivals = socket.incoming().take(MOST_STRANGERS).map_while(Result::ok);
        let numbered = arrivals.zip(&mut numbers);
        connections.extend(numbered.filter_map(|(stream, number)| Connection::new(stream, number)));
        let strangers = connections.iter().filter(|connection| !connection.is_seated()).count();
        let mut excess = strangers.saturating_sub(MOST_STRANGERS);
        connections.retain_mut(|connection| {
            if excess > 0 && !connection.is_seated() {
                excess -= 1;
                return false;
            }
            let goes_on = connection.tend(desk).is_some();
            if !goes_on {
                desk.unseat(connection.number);
            }
            goes_on
        });
        thread::park_timeout(if connections.is_empty() { IDLE_PAUSE } else { BUSY_PAUSE });
    }
}
