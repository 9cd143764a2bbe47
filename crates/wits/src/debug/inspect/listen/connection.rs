//! The game's end of one connection. It never blocks, and closes on the first protocol error.

use std::io::{ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

use super::mailboxes::Mailboxes;
use super::protocol::{self, MAGIC, MAX_CLIENTS, MAX_LINE_BYTES, Query, REFUSAL, RELEASE, VERSION};
use crate::base::pack::unpack;

/// For a whole greeting, query or report, so that a client that trickles bytes loses its mailbox.
const TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Greeting,
    Querying,
    /// For the game's next step, however long that takes.
    Waiting,
    /// Closing with bytes unread would discard the refusal, so the other side closes first.
    Refused,
}

pub(super) struct Connection {
    pub number: u64,
    stream: TcpStream,
    stage: Stage,
    since: Instant,
    received: Vec<u8>,
    to_send: Vec<u8>,
    sent: usize,
}

impl Connection {
    pub fn new(stream: TcpStream, number: u64) -> Option<Self> {
        stream.set_nonblocking(true).ok()?;
        stream.set_nodelay(true).ok()?;
        let (stage, since) = (Stage::Greeting, Instant::now());
        Some(Self { number, stream, stage, since, received: vec![], to_send: vec![], sent: 0 })
    }

    pub fn is_client(&self) -> bool {
        matches!(self.stage, Stage::Querying | Stage::Waiting)
    }

    /// Does what can be done now. None once the connection is over.
    pub fn poll(&mut self, mailboxes: &Mailboxes) -> Option<()> {
        self.receive()?;
        match self.stage {
            Stage::Greeting => self.greet(mailboxes),
            Stage::Querying => self.take_query(mailboxes)?,
            // A client that sends out of turn may be flooding the game.
            Stage::Waiting if !self.received.is_empty() => return None,
            Stage::Waiting => self.take_report(mailboxes)?,
            Stage::Refused => self.received.clear(),
        }
        self.send()?;
        (self.stage == Stage::Waiting || self.since.elapsed() < TIMEOUT).then_some(())
    }

    fn greet(&mut self, mailboxes: &Mailboxes) {
        let line = &self.received[..];
        let may_be_ours = line.iter().zip(MAGIC.as_bytes()).all(|(found, wanted)| found == wanted);
        if may_be_ours && !line.contains(&b'\n') && line.len() < MAX_LINE_BYTES {
            return;
        }
        let greeting = protocol::greeting().into_bytes();
        if line != greeting {
            self.enter(Stage::Refused, refusal_of(line));
        } else if mailboxes.open(self.number) {
            self.enter(Stage::Querying, greeting);
        } else {
            let line = format!("{REFUSAL}the game already has {MAX_CLIENTS} windows attached\n");
            self.enter(Stage::Refused, line.into());
        }
    }

    fn take_query(&mut self, mailboxes: &Mailboxes) -> Option<()> {
        let Some((length, message)) = self.received.split_first_chunk() else { return Some(()) };
        let length = u32::from_le_bytes(*length) as usize;
        if length > Query::MAX_BYTES || message.len() > length || !self.to_send.is_empty() {
            return None;
        }
        if message.len() == length {
            mailboxes.put_query(self.number, unpack(message).ok().filter(Query::is_in_bounds)?);
            self.enter(Stage::Waiting, Vec::new());
        }
        Some(())
    }

    fn take_report(&mut self, mailboxes: &Mailboxes) -> Option<()> {
        if let Some(report) = mailboxes.take_report(self.number) {
            self.enter(Stage::Querying, report.encode()?);
        }
        Some(())
    }

    fn enter(&mut self, stage: Stage, to_send: Vec<u8>) {
        (self.stage, self.since, self.to_send, self.sent) = (stage, Instant::now(), to_send, 0);
        self.received.clear();
    }

    /// Reads once per round, so that a flooding client cannot hog the thread.
    fn receive(&mut self) -> Option<()> {
        let mut buffer = [0; 4096];
        match self.stream.read(&mut buffer) {
            Ok(0) => return None,
            Ok(count) => self.received.extend_from_slice(&buffer[..count]),
            Err(error) => return is_transient(error.kind()).then_some(()),
        }
        Some(())
    }

    fn send(&mut self) -> Option<()> {
        if self.to_send.is_empty() {
            return Some(());
        }
        while self.sent < self.to_send.len() {
            match self.stream.write(&self.to_send[self.sent..]) {
                Ok(0) => return None,
                Ok(count) => self.sent += count,
                Err(error) => return is_transient(error.kind()).then_some(()),
            }
        }
        self.to_send = Vec::new();
        if self.stage == Stage::Refused {
            self.stream.shutdown(Shutdown::Write).ok()?;
        }
        Some(())
    }
}

/// The answer to a greeting that is not ours.
fn refusal_of(line: &[u8]) -> Vec<u8> {
    if line.starts_with(MAGIC.as_bytes()) {
        let own = format!("Wits {RELEASE} (protocol {VERSION})");
        return format!("{REFUSAL}the game has {own}, and needs a window of that release\n").into();
    }
    // Any other client is most likely a browser, which shows nothing but HTTP.
    let text = "This port belongs to a game that uses Wits. Attach with `wits inspect PORT`.\n";
    let head = "HTTP/1.1 400 Bad Request\r\nContent-Type: text/plain\r\nConnection: close";
    format!("{head}\r\nContent-Length: {}\r\n\r\n{text}", text.len()).into()
}

/// Whether an error only says that there is nothing to do yet.
fn is_transient(kind: ErrorKind) -> bool {
    matches!(kind, ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted)
}
