//! Lets the window attach to a running game.
//!
//! A thread does the networking and the encoding. At the end of a step, the game's own thread answers
//! the queries that it finds in the mailboxes.

mod client;
mod connection;
mod listener;
mod mailboxes;
pub mod protocol;
mod server;

use std::io;
use std::net::SocketAddr;

use self::listener::Listener;
use crate::world::World;

impl World {
    /// Lets `wits inspect PORT` attach from this computer, and gives the address. It binds to
    /// 127.0.0.1 only, and port 0 picks a free one. It replaces any listener that the world has,
    /// unless it fails.
    ///
    /// A window is served at the end of a step, which never waits for it. While the game is paused,
    /// call `advance(0.0)`. Watching changes nothing that happens. A window's sliders do, and any
    /// program on this computer can attach, so leave the feature `inspect` out of what you ship.
    ///
    /// ```
    /// let mut world = wits::World::new(wits::Settings::default());
    /// let address = world.listen(0)?;
    /// println!("wits inspect {}", address.port());
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn listen(&mut self, port: u16) -> io::Result<SocketAddr> {
        let present = self.observer().map(|it: &Listener| it.server.address);
        if let Some(address) = present.filter(|address| address.port() == port) {
            return Ok(address);
        }
        let listener = Listener::start(port)?;
        self.stop_listening();
        let address = listener.server.address;
        self.attach(listener);
        Ok(address)
    }

    /// Drops every window, ends the listener's thread and frees its port. Dropping the world does too.
    pub fn stop_listening(&mut self) {
        self.detach::<Listener>();
    }
}
