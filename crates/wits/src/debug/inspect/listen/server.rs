//! The thread that does all of a listener's networking.

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::connection::Connection;
use super::mailboxes::Mailboxes;

/// Connections that are not yet clients. One more replaces the oldest, so that silent ones
/// cannot lock a window out.
const MAX_UNGREETED: usize = 8;
/// Between rounds. The standard library cannot wait on several sockets at once.
const BUSY_PAUSE: Duration = Duration::from_millis(3);
const IDLE_PAUSE: Duration = Duration::from_millis(100);

/// Dropping it ends the thread, and so frees the port.
pub(super) struct Server {
    pub address: SocketAddr,
    pub mailboxes: Arc<Mailboxes>,
    thread: Option<JoinHandle<()>>,
}

impl Server {
    pub fn start(port: u16) -> io::Result<Self> {
        let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        socket.set_nonblocking(true)?;
        let (address, mailboxes) = (socket.local_addr()?, Arc::new(Mailboxes::default()));
        let shared = mailboxes.clone();
        let builder = thread::Builder::new().name("wits listener".into());
        let thread = Some(builder.spawn(move || serve(&socket, &shared))?);
        Ok(Self { address, mailboxes, thread })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.mailboxes.is_closed.store(true, Relaxed);
        if let Some(thread) = self.thread.take() {
            thread.thread().unpark();
            _ = thread.join();
        }
    }
}

fn serve(socket: &TcpListener, mailboxes: &Mailboxes) {
    let (mut connections, mut numbers) = (Vec::<Connection>::new(), 0..);
    while !mailboxes.is_closed.load(Relaxed) {
        let arrivals = socket.incoming().take(MAX_UNGREETED).map_while(Result::ok);
        let numbered = arrivals.zip(&mut numbers);
        connections.extend(numbered.filter_map(|(stream, number)| Connection::new(stream, number)));
        let ungreeted = connections.iter().filter(|connection| !connection.is_client()).count();
        let mut excess = ungreeted.saturating_sub(MAX_UNGREETED);
        connections.retain_mut(|connection| {
            if excess > 0 && !connection.is_client() {
                excess -= 1;
                return false;
            }
            let goes_on = connection.poll(mailboxes).is_some();
            if !goes_on {
                mailboxes.close(connection.number);
            }
            goes_on
        });
        thread::park_timeout(if connections.is_empty() { IDLE_PAUSE } else { BUSY_PAUSE });
    }
}
