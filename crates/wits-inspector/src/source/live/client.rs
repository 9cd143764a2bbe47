//! The client's end of a connection.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::sync::Arc;
use std::time::{Duration, Instant};

use wits::debug::protocol::{MAX_LINE_BYTES, Query, REFUSAL, Report, greeting};
use wits::debug::{Blueprint, Ground};
use wits::format::printable;

/// For a connection and a greeting. The listener's thread gives those, even while the game hangs.
const TIMEOUT: Duration = Duration::from_secs(3);
/// The longest that [`Client::report`] waits for more bytes.
const WAIT: Duration = Duration::from_millis(50);

/// Why a client is not attached.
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
    #[error("one query holds too much")]
    TooLarge,
    #[error("{0}")]
    System(String),
}

/// A connection to a game that [listens](wits::World::listen). Each query gets one report.
#[derive(Debug)]
pub struct Client {
    stream: TcpStream,
    received: Vec<u8>,
    /// As they were last sent.
    ground: Ground,
    blueprint: Arc<Blueprint>,
}

impl Client {
    /// Connects and greets. Any address but a loopback one is refused untried.
    pub fn attach(address: SocketAddr) -> Result<Self, AttachError> {
        if !address.ip().is_loopback() {
            return Err(AttachError::Remote);
        }
        let system = |error: io::Error| match error.kind() {
            ErrorKind::ConnectionRefused => AttachError::Nobody,
            _ => AttachError::System(error.to_string()),
        };
        let mut stream = TcpStream::connect_timeout(&address, TIMEOUT).map_err(system)?;
        // With nobody at a port that the system also hands out, a socket can reach itself.
        if stream.local_addr().is_ok_and(|own| own == address) {
            return Err(AttachError::Nobody);
        }
        stream.set_nodelay(true).map_err(system)?;
        stream.set_read_timeout(Some(WAIT)).map_err(system)?;
        stream.set_write_timeout(Some(TIMEOUT)).map_err(system)?;
        stream.write_all(greeting().as_bytes()).map_err(system)?;
        let (ground, blueprint) = Default::default();
        let (mut client, start) =
            (Self { stream, received: Vec::new(), ground, blueprint }, Instant::now());
        while !client.received.contains(&b'\n') {
            let is_hopeless = client.received.len() > MAX_LINE_BYTES || start.elapsed() > TIMEOUT;
            if is_hopeless || client.receive(MAX_LINE_BYTES).is_err() {
                return Err(AttachError::Foreign);
            }
        }
        let line = String::from_utf8_lossy(&std::mem::take(&mut client.received)).into_owned();
        match line.strip_prefix(REFUSAL) {
            Some(cause) => Err(AttachError::Refused(quotable(cause.trim_end()))),
            None if line == greeting() => Ok(client),
            None => Err(AttachError::Foreign),
        }
    }

    /// Sends a query, which the game answers with one report.
    pub fn send(&mut self, query: &Query) -> Result<(), AttachError> {
        let bytes = query.encode().ok_or(AttachError::TooLarge)?;
        self.stream.write_all(&bytes).map_err(|_| AttachError::Gone)
    }

    /// The next report, or none after a short wait. The game sends a report only after a step.
    pub fn report(&mut self) -> Result<Option<Report>, AttachError> {
        loop {
            let length =
                self.received.first_chunk().map_or(0, |it| u32::from_le_bytes(*it) as usize);
            if length > Report::MAX_BYTES {
                return Err(AttachError::Garbled(format!("it claims {length} bytes")));
            }
            let missing = 4 + length - self.received.len();
            if missing == 0 {
                let report = Report::decode(&std::mem::take(&mut self.received)[4..]);
                let report = report.map_err(|cause| AttachError::Garbled(quotable(&cause)))?;
                return Ok(Some(self.completed(report)));
            }
            if !self.receive(missing)? {
                return Ok(None);
            }
        }
    }

    /// Fills in the parts that the game omitted because an earlier report had them.
    fn completed(&mut self, mut report: Report) -> Report {
        match report.has_same_ground {
            true => report.frame.ground = self.ground.clone(),
            false => self.ground = report.frame.ground.clone(),
        }
        if let Some(agent_view) = &mut report.agent_view {
            if !agent_view.blueprint.nodes.is_empty() {
                self.blueprint = agent_view.blueprint.clone();
            }
            agent_view.blueprint = self.blueprint.clone();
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
            Err(error) => match error.kind() {
                ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted => Ok(false),
                _ => Err(AttachError::Gone),
            },
        }
    }
}

/// Text from another program, made short and safe to show.
fn quotable(text: &str) -> String {
    printable(&text.chars().take(300).collect::<String>())
}
