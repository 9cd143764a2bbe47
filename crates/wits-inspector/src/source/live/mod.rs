//! A game that runs in another program. The window cannot stop it: pausing holds only the view.

mod address;
mod history;
mod intake;
mod line;

use std::io;
use std::net::SocketAddr;

pub use address::{AddressError, address};
use history::History;
use line::Line;
use wits::inspect::{Ask, AttachError, Portrait, Trap};
use wits::{EntityId, Profile, Tick, TickRate, Vec2};
use wits_sandbox::picture::{Drawing, Look, Overlays};

use super::sketch::Sketch;
use super::stops::{self, Stop};
use super::{Change, Chronicle, Clock, Listed, News, Pace, Source};
use crate::mind::{Abilities, Breakpoint, MindAction};

/// How far outside the view an agent may stand and still have its cone or path reach in.
const MARGIN: f32 = 8.0;

/// A game that [listens](wits::World::listen) on this computer, now or later.
pub struct Live {
    address: SocketAddr,
    line: Line,
    status: Option<Result<(), AttachError>>,
    /// The number of the connection that the history came by.
    connection: Option<u64>,
    /// Whether the present connection has brought a report.
    has_heard: bool,
    rate: TickRate,
    history: History,
    chronicle: Chronicle,
    bounds: Option<(Vec2, Vec2)>,
    /// The tick last sought, unless the view was only paused. Playing then shows the past again.
    sought: Option<Tick>,
    look: Look,
    stops: Vec<Stop>,
    /// Those that would stop the selected agent.
    breakpoints: Vec<Breakpoint>,
    /// Being summed, and of the last whole second.
    profiles: [(Profile, u32); 2],
}

impl Live {
    /// Attaches in the background, and again whenever the game restarts.
    pub fn new(address: SocketAddr) -> io::Result<Self> {
        Ok(Self {
            address,
            line: Line::open(address)?,
            status: None,
            connection: None,
            has_heard: false,
            rate: TickRate::default(),
            history: History::default(),
            chronicle: Chronicle::default(),
            bounds: None,
            sought: None,
            look: Look::default(),
            stops: Vec::new(),
            breakpoints: Vec::new(),
            profiles: Default::default(),
        })
    }

    fn sketch(&self) -> Option<&Sketch> {
        self.history.shown().map(|moment| &moment.sketch)
    }

    fn is_following(&self) -> bool {
        self.history.held.is_none() && self.has_heard
    }

    /// Moves the view, before any new moments are taken in.
    fn move_view(&mut self, pace: Pace) {
        let Some(Clock { now, last, .. }) = self.history.latest().map(|_| self.clock()) else {
            return;
        };
        let goal = self.history.held.unwrap_or(now).plus(pace.ticks.into());
        self.history.held = match pace.is_playing {
            true => Some(goal).filter(|goal| self.sought.is_some() && *goal < last),
            false if pace.ticks == 0 => Some(now),
            false => Some(self.history.kept_from(now.plus(pace.ticks.into())).unwrap_or(last)),
        };
        if self.history.held.is_none() {
            self.sought = None;
        } else if pace.ticks > 0 {
            self.sought = self.history.held;
        }
    }

    fn wish(&self, ask: &mut Ask) {
        let trap = |stop: &Stop| {
            let Breakpoint { brain, path, branch } = stop.at.clone();
            Trap { agent: (!stop.is_for_all).then_some(stop.agent.0), brain, path, branch }
        };
        // They cost the game time, so they are only set while they can stop the view.
        let armed = self.stops.iter().filter(|stop| stop.is_on && self.history.held.is_none());
        ask.traps = armed.take(Ask::MOST_TRAPS).map(trap).collect();
        ask.selected = self.look.selected;
        ask.area = self.look.area.map(|(min, max)| (min - MARGIN, max + MARGIN));
    }
}

impl Source for Live {
    fn title(&self) -> String {
        self.address.to_string()
    }

    fn remark(&self) -> String {
        match &self.status {
            None => "attaching",
            Some(Err(_)) => "not attached",
            Some(Ok(())) if !self.has_heard => {
                "attached, and waiting for a step: a paused game should call advance(0)"
            }
            Some(Ok(())) if self.is_following() => "live",
            Some(Ok(())) => "the view is in the past, and the game runs on",
        }
        .into()
    }

    fn clock(&self) -> Clock {
        let moments = [self.history.earliest(), self.history.shown(), self.history.latest()];
        let [first, now, last] = moments.map(|moment| moment.map_or(Tick(0), |it| it.tick));
        Clock { rate: self.rate, first, now, last }
    }

    fn update(&mut self, pace: Pace, news: &mut Vec<News>) {
        self.move_view(pace);
        let mut tray = self.line.tray();
        let (reports, status) = (std::mem::take(&mut tray.reports), tray.status.clone());
        drop(tray);
        reports.into_iter().for_each(|(connection, report)| self.take(connection, report, news));
        self.has_heard &= matches!(status, Some(Ok(())));
        self.status = status;
        self.wish(&mut self.line.tray().ask);
    }

    fn has_own_pace(&self) -> bool {
        true
    }

    fn seek(&mut self, tick: Tick) {
        let Clock { now, last, .. } = self.clock();
        // Not every tick is kept, so the next one that is shows it. But a step back must move.
        let kept = self.history.kept_from(tick).unwrap_or(last);
        let is_new = self.sought.replace(tick) != Some(tick);
        if is_new || self.history.held.is_none() {
            self.history.held = Some(if kept == now && tick.plus(1) == now { tick } else { kept });
        }
        self.sought.take_if(|_| tick >= last);
    }

    fn problems(&self) -> Vec<String> {
        let (address, port) = (self.address, self.address.port());
        let line = match &self.status {
            None | Some(Ok(())) => return Vec::new(),
            Some(Err(AttachError::Nobody | AttachError::Gone)) if self.connection.is_some() => {
                format!(
                    "warning: the game at {address} has gone. The window attaches again when it is back."
                )
            }
            Some(Err(AttachError::Nobody)) => format!(
                "warning: nothing listens at {address}. The window attaches once a game with the \
                 feature `inspect` calls `world.listen({port})`. To try it: wits run stealth --listen {port}"
            ),
            Some(Err(error)) => {
                format!("cannot attach to {address}: {error}. The window keeps trying.")
            }
        };
        vec![line]
    }

    fn bounds(&self) -> (Vec2, Vec2) {
        self.bounds.unwrap_or((Vec2::splat(-MARGIN), Vec2::splat(MARGIN)))
    }

    fn draw(&mut self, look: &Look, drawing: &mut Drawing) {
        self.look = *look;
        let Some(sketch) = self.sketch() else { return Sketch::default().draw(look, drawing) };
        // Without a level, the navmesh is all the ground that there is to see.
        let navmesh = look.overlays.navmesh || sketch.ground.level.is_none();
        sketch.draw(&Look { overlays: Overlays { navmesh, ..look.overlays }, ..*look }, drawing);
    }

    fn agents(&self) -> Vec<EntityId> {
        self.sketch().into_iter().flat_map(Sketch::agents).map(|(spot, _)| spot.id).collect()
    }

    fn agent(&self, id: EntityId) -> Option<Listed> {
        self.sketch()?.agent(id)
    }

    fn agent_at(&self, point: Vec2, reach: f32) -> Option<EntityId> {
        self.sketch()?.agent_at(point, reach)
    }

    fn changes(&mut self, id: EntityId) -> &[Change] {
        self.chronicle.of(id)
    }

    fn portrait(&mut self, id: EntityId) -> Option<Portrait> {
        self.history.shown()?.portrait.as_ref().filter(|it| it.why.agent == id).cloned()
    }

    fn abilities(&mut self, id: EntityId) -> Abilities<'_> {
        let own = self.stops.iter().filter(|stop| stop.covers(id));
        self.breakpoints = own.map(|stop| stop.at.clone()).collect();
        let (can_tune, breakpoints) = (self.is_following(), &self.breakpoints[..]);
        Abilities { can_tune, can_break: true, breakpoints, ..Abilities::default() }
    }

    fn act(&mut self, id: EntityId, action: MindAction, news: &mut Vec<News>) {
        match action {
            MindAction::Tune(edit) => self.line.send(edit),
            MindAction::ToggleBreakpoint(at) => {
                let name = self.sketch().map_or_else(|| id.to_string(), |sketch| sketch.name(id));
                stops::toggle(&mut self.stops, at, (id, name));
                if self.stops.len() > Ask::MOST_TRAPS {
                    let most = Ask::MOST_TRAPS;
                    news.push(News::Note(format!(
                        "A live game checks only the first {most} breakpoints that are on"
                    )));
                }
            }
            MindAction::WriteBack(_) | MindAction::Select(_) => {}
        }
    }

    fn stops(&mut self) -> Option<&mut Vec<Stop>> {
        Some(&mut self.stops)
    }

    fn profile(&self) -> Option<(Profile, u32)> {
        self.profiles.into_iter().rfind(|(_, ticks)| *ticks > 0)
    }
}
