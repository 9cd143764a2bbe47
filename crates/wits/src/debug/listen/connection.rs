//! The game's end of one connection: it never waits, and ends at the first thing out of order.

use std::io::{ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

use super::desk::{Desk, MOST_VIEWERS};
use super::messages::Ask;
use super::wire::{self, LARGEST_ASK, LARGEST_REPORT, LONGEST_LINE, MAGIC};
use crate::base::pack::unpack;

/// For a whole greeting, ask or report, so that a trickle of bytes holds no seat.
const PATIENCE: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Greeting,
    Asking,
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

    pub fn is_seated(&self) -> bool {
        matches!(self.stage, Stage::Asking | Stage::Waiting)
    }

    /// Does what can be done now. None once the connection is over.
    pub fn tend(&mut self, desk: &Desk) -> Option<()> {
        self.receive()?;
        match self.stage {
            Stage::Greeting => self.greet(desk),
            Stage::Asking => self.take_ask(desk)?,
            // Speaking out of turn is how a flood begins.
            Stage::Waiting if !self.received.is_empty() => return None,
            Stage::Waiting => self.take_report(desk)?,
            Stage::Refused => self.received.clear(),
        }
        self.send()?;
        (self.stage == Stage::Waiting || self.since.elapsed() < PATIENCE).then_some(())
    }

    fn greet(&mut self, desk: &Desk) {
        let line = &self.received[..];
        let may_be_ours = line.iter().zip(MAGIC.as_bytes()).all(|(found, wanted)| found == wanted);
        if may_be_ours && !line.contains(&b'\n') && line.len() < LONGEST_LINE {
            return;
        }
        let greeting = wire::greeting().into_bytes();
        if line != greeting {
            self.enter(Stage::Refused, wire::refusal_of(line));
        } else if desk.seat(self.number) {
            self.enter(Stage::Asking, greeting);
        } else {
            let cause = format!("the game already has {MOST_VIEWERS} windows attached");
            self.enter(Stage::Refused, wire::refusal(&cause));
        }
    }

    fn take_ask(&mut self, desk: &Desk) -> Option<()> {
        let Some(length) = wire::announced(&self.received) else { return Some(()) };
        let message = &self.received[4..];
        if length > LARGEST_ASK || message.len() > length || !self.to_send.is_empty() {
            return None;
        }
        if message.len() == length {
            desk.leave_ask(self.number, unpack(message).ok().filter(Ask::is_in_bounds)?);
            self.enter(Stage::Waiting, Vec::new());
        }
        Some(())
    }

    fn take_report(&mut self, desk: &Desk) -> Option<()> {
        if let Some(mut report) = desk.take_report(self.number) {
            let whole = wire::framed(&report, LARGEST_REPORT);
            let bytes = whole.or_else(|| wire::framed(report.trimmed(), LARGEST_REPORT))?;
            self.enter(Stage::Asking, bytes);
        }
        Some(())
    }

    fn enter(&mut self, stage: Stage, to_send: Vec<u8>) {
        (self.stage, self.since, self.to_send, self.sent) = (stage, Instant::now(), to_send, 0);
        self.received.clear();
    }

    /// One read a round, so that a flood cannot keep the thread.
    fn receive(&mut self) -> Option<()> {
        let mut buffer = [0; 4096];
        match self.stream.read(&mut buffer) {
            Ok(0) => return None,
            Ok(count) => self.received.extend_from_slice(&buffer[..count]),
            Err(error) => return is_passing(error.kind()).then_some(()),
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
                Err(error) => return is_passing(error.kind()).then_some(()),
            }
        }
        self.to_send = Vec::new();
        if self.stage == Stage::Refused {
            self.stream.shutdown(Shutdown::Write).ok()?;
        }
        Some(())
    }
}

/// Whether an error only says that there is nothing to do yet.
pub(super) fn is_passing(kind: ErrorKind) -> bool {
    matches!(kind, ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted)
}
