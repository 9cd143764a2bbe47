//! The game's side of serving viewers: what it does before and after each step.

use std::io;
use std::net::SocketAddr;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::guest::Guest;
use super::server::Server;
use crate::sim::GameData;
use crate::world::{Command, Diagnostics, Observer, World};

/// After a report the game rests this many times as long as it took, so that all viewers together
/// take a twentieth of its time, however fast they ask.
const REST: u32 = 19;
/// The longest keeps one hiccup of the system from freezing the window.
const RESTS: [Duration; 2] = [Duration::from_millis(8), Duration::from_secs(1)];

pub(crate) struct Listener {
    server: Server,
    /// The one that was served longest ago is first.
    guests: Vec<Guest>,
    rests_until: Instant,
    /// The state was replaced since the last step.
    has_jumped: bool,
    /// Some agents may keep notes that nobody wants any more.
    has_stale_notes: bool,
}

impl Listener {
    pub(super) fn start(port: u16) -> io::Result<Self> {
        Ok(Self {
            server: Server::start(port)?,
            guests: Vec::new(),
            rests_until: Instant::now(),
            has_jumped: false,
            has_stale_notes: false,
        })
    }

    pub(super) fn address(&self) -> SocketAddr {
        self.server.address
    }

    #[inline]
    fn is_busy(&self) -> bool {
        self.server.desk.is_busy.load(Relaxed)
    }

    fn before_step(&mut self, world: &mut World) {
        if std::mem::take(&mut self.has_jumped) {
            self.guests.iter_mut().for_each(|guest| guest.jump(world.tick()));
        }
        self.hand_out_notes(world);
    }

    fn serve(&mut self, world: &mut World, ticks: u32, game: GameData) {
        let (start, mut has_reported) = (Instant::now(), false);
        for guest in &mut self.guests {
            has_reported |= guest.observe(world, ticks, game);
        }
        if self.visit_desk(world, game, start >= self.rests_until) || has_reported {
            let rest = (start.elapsed() * REST).clamp(RESTS[0], RESTS[1]);
            self.rests_until = self.rests_until.max(Instant::now()) + rest;
        }
        if self.has_stale_notes {
            self.hand_out_notes(world);
        }
    }

    /// Sees who has come and gone, and answers at most one ask. True if it did.
    fn visit_desk(&mut self, world: &mut World, game: GameData, may_answer: bool) -> bool {
        let Some(mut seats) = self.server.desk.seats_if_free() else { return false };
        let has_left = |guest: &mut Guest| seats.iter().all(|seat| seat.number != guest.number);
        for guest in self.guests.extract_if(.., has_left) {
            self.has_stale_notes |= guest.watched().next().is_some();
        }
        for seat in seats.iter() {
            if self.guests.iter().all(|guest| guest.number != seat.number) {
                self.guests.push(Guest::new(seat.number));
            }
        }
        self.server.desk.is_busy.store(!seats.is_empty(), Relaxed);
        for (at, guest) in self.guests.iter_mut().enumerate().filter(|_| may_answer) {
            let seat = seats.iter_mut().find(|seat| seat.number == guest.number);
            if let Some((Some(ask), seat)) = seat.map(|seat| (seat.ask.take(), seat)) {
                let watched: Vec<_> = guest.watched().collect();
                seat.report = Some(guest.answer(ask, world, game));
                self.has_stale_notes |= !guest.watched().eq(watched);
                self.guests[at..].rotate_left(1);
                return true;
            }
        }
        false
    }

    /// Explaining is on for watched agents alone, so that a crowd does not pay for it.
    fn hand_out_notes(&mut self, world: &mut World) {
        let watched = || self.guests.iter().flat_map(Guest::watched);
        let count = world.scene().bodies.len();
        let mut review = |index: usize| {
            let mind = world.sim().minds.get(index);
            let is_watched =
                mind.is_some_and(|mind| self.guests.iter().any(|guest| guest.watches(mind)));
            world.explain_agent(index, is_watched);
        };
        if self.has_stale_notes || watched().any(|agent| agent.is_none()) {
            (0..count).for_each(review);
        } else {
            watched().flatten().for_each(|agent| review(agent.index()));
        }
        self.has_stale_notes = false;
    }
}

impl Observer for Listener {
    fn needs(&self) -> Diagnostics {
        Diagnostics { profiling: self.is_busy(), ..Diagnostics::default() }
    }

    fn before(&mut self, world: &mut World, command: &Command) {
        self.has_jumped |= command.is_jump();
        if matches!(command, Command::Step { .. }) && self.is_busy() {
            self.before_step(world);
        }
    }

    fn between_steps(&mut self, world: &mut World, ticks: u32, game: GameData) {
        if self.is_busy() {
            self.serve(world, ticks, game);
        }
    }
}
