//! The game's side of serving clients: what it does before and after each step.

use std::io;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::client::ClientState;
use super::server::Server;
use crate::sim::GameData;
use crate::world::{Command, Diagnostics, Observer, World};

/// After a report, the game waits this many times the report's cost before the next. So clients
/// together use at most 5% of the game's time.
const REST: u32 = 19;
/// The longest keeps one hiccup of the system from freezing the window.
const RESTS: [Duration; 2] = [Duration::from_millis(8), Duration::from_secs(1)];

pub(crate) struct Listener {
    pub(super) server: Server,
    /// The client that was served longest ago is first.
    clients: Vec<ClientState>,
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
            clients: Vec::new(),
            rests_until: Instant::now(),
            has_jumped: false,
            has_stale_notes: false,
        })
    }

    #[inline]
    fn is_busy(&self) -> bool {
        self.server.mailboxes.is_busy.load(Relaxed)
    }

    fn serve(&mut self, world: &mut World, ticks: u32, game: GameData) {
        let (start, mut has_reported) = (Instant::now(), false);
        for client in &mut self.clients {
            has_reported |= client.observe(world, ticks, game);
        }
        if self.check_mailboxes(world, game, start >= self.rests_until) || has_reported {
            let rest = (start.elapsed() * REST).clamp(RESTS[0], RESTS[1]);
            self.rests_until = self.rests_until.max(Instant::now()) + rest;
        }
        if self.has_stale_notes {
            self.update_explaining(world);
        }
    }

    /// Handles clients that connected or left, and answers at most one query. Returns whether it
    /// answered.
    fn check_mailboxes(&mut self, world: &mut World, game: GameData, may_answer: bool) -> bool {
        let Some(mut slots) = self.server.mailboxes.try_lock() else { return false };
        let has_left = |client: &mut ClientState| !slots.contains_key(&client.number);
        for client in self.clients.extract_if(.., has_left) {
            self.has_stale_notes |= client.watched().next().is_some();
        }
        for &number in slots.keys() {
            if self.clients.iter().all(|client| client.number != number) {
                self.clients.push(ClientState::new(number));
            }
        }
        self.server.mailboxes.is_busy.store(!slots.is_empty(), Relaxed);
        for (at, client) in self.clients.iter_mut().enumerate().filter(|_| may_answer) {
            let Some(mailbox) = slots.get_mut(&client.number) else { continue };
            if let Some(query) = mailbox.query.take() {
                let watched: Vec<_> = client.watched().collect();
                mailbox.report = Some(client.answer(query, world, game));
                self.has_stale_notes |= !client.watched().eq(watched);
                self.clients[at..].rotate_left(1);
                return true;
            }
        }
        false
    }

    /// Explaining is on for watched agents alone, so that a crowd does not pay for it.
    fn update_explaining(&mut self, world: &mut World) {
        let watched = || self.clients.iter().flat_map(ClientState::watched);
        let count = world.scene().bodies.len();
        let mut review = |index: usize| {
            let mind = world.sim().minds.get(index);
            let is_watched =
                mind.is_some_and(|mind| self.clients.iter().any(|client| client.watches(mind)));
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
            if std::mem::take(&mut self.has_jumped) {
                self.clients.iter_mut().for_each(|client| client.jump(world.tick()));
            }
            self.update_explaining(world);
        }
    }

    fn between_steps(&mut self, world: &mut World, ticks: u32, game: GameData) {
        if self.is_busy() {
            self.serve(world, ticks, game);
        }
    }
}
