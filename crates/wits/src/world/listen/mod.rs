//! Lets the window attach to a running game.
//!
//! A thread does the networking and the packing. The game's own thread only answers, at the end of
//! a step, the asks that it finds on the desk.

mod client;
mod connection;
mod crowd;
mod desk;
mod ground;
mod guest;
mod listener;
mod marks;
mod messages;
mod server;
mod wire;

use std::io;
use std::net::SocketAddr;

pub use client::{AttachError, Viewer};
pub use crowd::{Crowd, Guise, Spot};
pub use desk::MOST_VIEWERS;
pub use ground::Ground;
pub(super) use listener::Listener;
pub use marks::{Marks, Ring};
pub use messages::{Ask, Report, Trap, Turn};
pub use wire::greeting;

use super::World;
use super::step::Lent;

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
        let present = self.listener.as_ref().map(|listener| listener.address());
        if let Some(address) = present.filter(|address| address.port() == port) {
            return Ok(address);
        }
        let listener = Listener::start(port)?;
        self.stop_listening();
        Ok(self.listener.insert(Box::new(listener)).address())
    }

    /// Drops every window, ends the listener's thread and frees its port. Dropping the world does too.
    pub fn stop_listening(&mut self) {
        if self.listener.take().is_some() {
            self.hand_out_notes();
        }
    }

    #[inline]
    pub(super) fn has_viewers(&self) -> bool {
        self.listener.as_ref().is_some_and(|listener| listener.is_busy())
    }

    /// Runs a step or a frame, and then serves the viewers.
    #[cold]
    #[inline(never)]
    pub(super) fn viewed_step<T>(&mut self, game: Lent, call: impl FnOnce(&mut Self) -> T) -> T {
        let Some(mut listener) = self.listener.take() else { return call(self) };
        listener.before_step(self);
        let (before, was_timed) = (self.tick(), std::mem::replace(&mut self.stopwatch.is_on, true));
        let result = call(self);
        self.stopwatch.is_on = was_timed;
        listener.after_step(self, self.tick().since(before) as u32, game);
        self.listener = Some(listener);
        result
    }
}
