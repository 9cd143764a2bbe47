//! The viewer's end of a connection.

use std::io::{self, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Ground;
use super::connection::is_passing;
use super::messages::{Ask, Report};
use super::wire::{self, LARGEST_ASK, LARGEST_REPORT, LONGEST_LINE, REFUSAL};
use crate::base::pack::unpack;
use crate::debug::Blueprint;
use crate::save::quotable;

/// For a connection and a greeting. The listener's thread gives those, even while the game hangs.
const PATIENCE: Duration = Duration::from_secs(3);
/// The longest that [`Viewer::report`] waits for more bytes.
const WAIT: Duration = Duration::from_millis(50);

/// Why a viewer is not attached.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum AttachError {
    #[error("a game listens only on its own computer, at 127.0.0.1")]
    Remote,
    #[error("nothing listens there")]
    Nobody,
    #[error("what listens there does not answer as a game that uses Wits")]
    Foreign,
    #[error("{0}")]
    Refused(String),
    #[error("the game has gone")]
    Gone,
    #[error("the game's report cannot be read: {0}")]
    Garbled(String),
    #[error("one ask holds too much")]
    TooLarge,
    #[error("{0}")]
    System(String),
}

/// A connection to a game that [listens](crate::World::listen). Each ask gets one report.
#[derive(Debug)]
pub struct Viewer {
    stream: TcpStream,
    received: Vec<u8>,
    /// As they were last sent.
    ground: Ground,
    blueprint: Arc<Blueprint>,
}

impl Viewer {
    /// Connects and greets. Any address but a loopback one is refused untried.
    pub fn attach(address: SocketAddr) -> Result<Self, AttachError> {
        if !address.ip().is_loopback() {
            return Err(AttachError::Remote);
        }
        let system = |error: io::Error| match error.kind() {
            io::ErrorKind::ConnectionRefused => AttachError::Nobody,
            _ => AttachError::System(error.to_string()),
        };
        let mut stream = TcpStream::connect_timeout(&address, PATIENCE).map_err(system)?;
        // With nobody at a port that the system also hands out, a socket can reach itself.
        if stream.local_addr().is_ok_and(|own| own == address) {
            return Err(AttachError::Nobody);
        }
        stream.set_nodelay(true).map_err(system)?;
        stream.set_read_timeout(Some(WAIT)).map_err(system)?;
        stream.set_write_timeout(Some(PATIENCE)).map_err(system)?;
        stream.write_all(wire::greeting().as_bytes()).map_err(system)?;
        let (ground, blueprint) = Default::default();
        let (mut viewer, start) =
            (Self { stream, received: Vec::new(), ground, blueprint }, Instant::now());
        while !viewer.received.contains(&b'\n') {
            let is_hopeless = viewer.received.len() > LONGEST_LINE || start.elapsed() > PATIENCE;
            if is_hopeless || viewer.receive(LONGEST_LINE).is_err() {
                return Err(AttachError::Foreign);
            }
        }
        let line = String::from_utf8_lossy(&std::mem::take(&mut viewer.received)).into_owned();
        match line.strip_prefix(REFUSAL) {
            Some(cause) => Err(AttachError::Refused(quotable(cause.trim_end()))),
            None if line == wire::greeting() => Ok(viewer),
            None => Err(AttachError::Foreign),
        }
    }

    /// Asks for a report. The game drops a viewer that asks again before it has read that one, or
    /// does not ask for five seconds after.
    pub fn ask(&mut self, ask: &Ask) -> Result<(), AttachError> {
        let bytes = wire::framed(ask, LARGEST_ASK).filter(|_| ask.is_in_bounds());
        self.stream.write_all(&bytes.ok_or(AttachError::TooLarge)?).map_err(|_| AttachError::Gone)
    }

    /// The report, or none if a short wait did not bring it: the game makes it when it next steps.
    pub fn report(&mut self) -> Result<Option<Report>, AttachError> {
        loop {
            let length = wire::announced(&self.received).unwrap_or(0);
            if length > LARGEST_REPORT {
                return Err(AttachError::Garbled(format!("it claims {length} bytes")));
            }
            let missing = 4 + length - self.received.len();
            if missing == 0 {
                let report = unpack(&std::mem::take(&mut self.received)[4..]);
                let report = report.map_err(|cause| AttachError::Garbled(quotable(&cause)))?;
                return Ok(Some(self.completed(Report { bytes: length, ..report })));
            }
            if !self.receive(missing)? {
                return Ok(None);
            }
        }
    }

    /// Puts back what the game left out because it had sent it before.
    fn completed(&mut self, mut report: Report) -> Report {
        self.ground = report.ground.get_or_insert_with(|| self.ground.clone()).clone();
        if let Some(portrait) = &mut report.portrait {
            if !portrait.blueprint.parts.is_empty() {
                self.blueprint = portrait.blueprint.clone();
            }
            portrait.blueprint = self.blueprint.clone();
        }
        report
    }

    /// Whether any bytes came.
    fn receive(&mut self, most: usize) -> Result<bool, AttachError> {
        let mut buffer = [0; 32 << 10];
        let most = most.min(buffer.len());
        match self.stream.read(&mut buffer[..most]) {
            Ok(0) => Err(AttachError::Gone),
            Ok(count) => {
                self.received.extend_from_slice(&buffer[..count]);
                Ok(true)
            }
            Err(error) if is_passing(error.kind()) => Ok(false),
            Err(_) => Err(AttachError::Gone),
        }
    }
}
