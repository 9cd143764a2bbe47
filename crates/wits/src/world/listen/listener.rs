//! The game's side of serving viewers: what it does before and after each step.

use std::collections::VecDeque;
use std::io;
use std::net::SocketAddr;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::server::Server;
use super::{Ask, Crowd, Ground, Report, Turn};
use crate::base::{EntityId, StateHasher, Tick};
use crate::brain::Mind;
use crate::world::World;
use crate::world::step::Lent;

/// After a report the game rests this many times as long as it took, so that all viewers together
/// take a twentieth of its time, however fast they ask.
const REST: u32 = 19;
/// The longest keeps one hiccup of the system from freezing the window.
const RESTS: [Duration; 2] = [Duration::from_millis(8), Duration::from_secs(1)];
/// Of the turns that wait for one viewer's next report. The oldest give way.
const MOST_TURNS: usize = 256;

pub(in crate::world) struct Listener {
    server: Server,
    /// The one that was served longest ago is first.
    guests: Vec<Guest>,
    rests_until: Instant,
    /// The state was replaced since the last step.
    pub has_jumped: bool,
}

/// What the game remembers of one viewer.
#[derive(Default)]
pub(super) struct Guest {
    number: u64,
    selected: Option<EntityId>,
    /// A hash of what the selected agent did after the last step.
    doing: Option<u64>,
    turns: VecDeque<Turn>,
    went_to: Option<Tick>,
    ground: Option<(u64, bool)>,
}

impl Listener {
    pub(super) fn start(port: u16) -> io::Result<Self> {
        let server = Server::start(port)?;
        Ok(Self { server, guests: Vec::new(), rests_until: Instant::now(), has_jumped: false })
    }

    pub(super) fn address(&self) -> SocketAddr {
        self.server.address
    }

    #[inline]
    pub(super) fn is_busy(&self) -> bool {
        self.server.desk.is_busy.load(Relaxed)
    }

    pub(super) fn before_step(&mut self, world: &mut World) {
        let (has_jumped, now) = (std::mem::take(&mut self.has_jumped), world.tick());
        for guest in &mut self.guests {
            if has_jumped {
                guest.went_to = Some(guest.went_to.map_or(now, |tick| tick.min(now)));
                guest.turns.retain(|turn| turn.tick <= now);
                guest.doing = None;
            }
            keep_notes(world, guest.selected, true);
        }
    }

    pub(super) fn after_step(&mut self, world: &mut World, game: Lent) {
        self.guests.iter_mut().for_each(|guest| guest.follow(world));
        let (desk, start) = (self.server.desk.clone(), Instant::now());
        let Some(mut seats) = desk.seats_if_free() else { return };
        self.dismiss(world, |guest| seats.iter().all(|seat| seat.number != guest.number));
        for seat in seats.iter() {
            if self.guests.iter().all(|guest| guest.number != seat.number) {
                self.guests.push(Guest { number: seat.number, ..Guest::default() });
            }
        }
        desk.is_busy.store(!seats.is_empty(), Relaxed);
        if start < self.rests_until {
            return;
        }
        for at in 0..self.guests.len() {
            let seat = seats.iter_mut().find(|seat| seat.number == self.guests[at].number);
            if let Some((Some(ask), seat)) = seat.map(|seat| (seat.ask.take(), seat)) {
                seat.report = Some(self.guests[at].answer(ask, world, game));
                self.guests[at..].rotate_left(1);
                let rest = (start.elapsed() * REST).clamp(RESTS[0], RESTS[1]);
                self.rests_until = Instant::now() + rest;
                return;
            }
        }
    }

    pub(super) fn dismiss(&mut self, world: &mut World, has_left: impl Fn(&Guest) -> bool) {
        for guest in self.guests.extract_if(.., |guest| has_left(guest)) {
            keep_notes(world, guest.selected, false);
        }
    }
}

/// Explaining is on for a selected agent alone, so that a crowd does not pay for it.
fn keep_notes(world: &mut World, id: Option<EntityId>, is_selected: bool) {
    let (is_on, id) = (is_selected || world.is_explaining, id.filter(|id| world.mind(*id).is_ok()));
    if let Some(agent) = id.and_then(|id| world.state.agents[id.index()].as_mut()) {
        agent.mind.set_explaining(is_on);
    }
}

impl Guest {
    fn follow(&mut self, world: &World) {
        let Some(agent) = self.selected else { return };
        let mind = world.mind(agent).ok();
        let states = || mind.into_iter().flat_map(Mind::states);
        let node = mind.and_then(|mind| mind.active().last()).unwrap_or_default();
        let mut hasher = StateHasher::new();
        states().chain([node]).for_each(|name| hasher.add(name));
        if self.doing.replace(hasher.finish()) != self.doing {
            if self.turns.len() == MOST_TURNS {
                self.turns.pop_front();
            }
            let states = states().map(Into::into).collect();
            self.turns.push_back(Turn { agent, tick: world.tick(), states, node: node.into() });
        }
    }

    fn answer(&mut self, ask: Ask, world: &mut World, _game: Lent) -> Report {
        if ask.selected != self.selected {
            keep_notes(world, self.selected, false);
            (self.selected, self.doing) = (ask.selected, None);
            self.follow(world);
        }
        let (mut notes, version) = (Vec::new(), Ground::version(world));
        Report {
            tick: world.tick(),
            rate: world.rate(),
            went_to: self.went_to.take(),
            ground: (self.ground.replace(version) != Some(version)).then(|| Ground::of(world)),
            crowd: Crowd::of(world, &mut notes),
            turns: self.turns.drain(..).collect(),
            notes,
        }
    }
}
