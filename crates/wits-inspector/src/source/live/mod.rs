//! A game that runs in another program. The window cannot stop it: pausing holds only the view.

mod address;
mod client;
mod connection;
mod history;
mod intake;

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;

pub use address::{AddressError, address};
pub use client::{AttachError, Client};
use connection::Connection;
use history::History;
use wits::debug::protocol::{self, Query};
use wits::debug::{AgentView, Frame};
use wits::navigate::NavMesh;
use wits::{EntityId, Profile, Tick, TickRate, Vec2};
use wits_sandbox::picture::{self, Drawing, Look, Overlays};

use super::breakpoints::{self, Breakpoint};
use super::{ActivityLog, AgentRow, Change, Clock, News, Pace, Source, frames};
use crate::mind::{Abilities, BreakpointSite, MindAction};

/// Half the size of the map, until the game has reported something to fit it to.
const MARGIN: f32 = 8.0;

/// A game that [listens](wits::World::listen) on this computer, now or later.
pub struct Live {
    address: SocketAddr,
    connection: Connection,
    status: Option<Result<(), AttachError>>,
    /// The number of the connection that the history came by.
    connection_number: Option<u64>,
    /// Whether the present connection has brought a report.
    has_heard: bool,
    rate: TickRate,
    history: History,
    activity_log: ActivityLog,
    bounds: Option<(Vec2, Vec2)>,
    /// The tick last sought, unless the view was only paused. Playing then shows the past again.
    sought: Option<Tick>,
    look: Look,
    breakpoints: Vec<Breakpoint>,
    /// Those that would stop the selected agent.
    breakpoint_sites: Vec<BreakpointSite>,
    /// Being summed, and of the last whole second.
    profiles: [(Profile, u32); 2],
}

impl Live {
    /// Attaches in the background, and again whenever the game restarts.
    pub fn new(address: SocketAddr) -> io::Result<Self> {
        Ok(Self {
            address,
            connection: Connection::open(address)?,
            status: None,
            connection_number: None,
            has_heard: false,
            rate: TickRate::default(),
            history: History::default(),
            activity_log: ActivityLog::default(),
            bounds: None,
            sought: None,
            look: Look::default(),
            breakpoints: Vec::new(),
            breakpoint_sites: Vec::new(),
            profiles: Default::default(),
        })
    }

    fn frame(&self) -> Option<&Frame> {
        self.history.shown().map(|moment| &moment.frame)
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

    fn fill_query(&self, query: &mut Query) {
        let to_protocol = |breakpoint: &Breakpoint| {
            let BreakpointSite { brain, path, branch } = breakpoint.at.clone();
            protocol::Breakpoint {
                agent: (!breakpoint.is_for_all).then_some(breakpoint.agent.0),
                brain,
                path,
                branch,
            }
        };
        // Breakpoints cost the game time, so they are set only while they can stop the view.
        let armed = self
            .breakpoints
            .iter()
            .filter(|breakpoint| breakpoint.is_on && self.history.held.is_none());
        query.breakpoints = armed.take(Query::MAX_BREAKPOINTS).map(to_protocol).collect();
        query.selected = self.look.selected;
        query.area = self.look.focus().area;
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
        let mut shared = self.connection.shared();
        let (reports, status) = (std::mem::take(&mut shared.reports), shared.status.clone());
        drop(shared);
        reports
            .into_iter()
            .for_each(|(connection_number, report)| self.take(connection_number, report, news));
        self.has_heard &= matches!(status, Some(Ok(())));
        self.status = status;
        self.fill_query(&mut self.connection.shared().query);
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
            Some(Err(AttachError::Nobody | AttachError::Gone))
                if self.connection_number.is_some() =>
            {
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

    fn navmesh(&self) -> Option<Arc<NavMesh>> {
        self.frame()?.ground.navmesh.clone()
    }

    fn draw(&mut self, look: &Look, drawing: &mut Drawing) {
        self.look = *look;
        let Some(frame) = self.frame() else {
            return picture::frame(&Frame::default(), look, drawing);
        };
        // Without a level, the navmesh is all the ground that there is to see.
        let navmesh = look.overlays.navmesh || frame.ground.level.is_none();
        picture::frame(
            frame,
            &Look { overlays: Overlays { navmesh, ..look.overlays }, ..*look },
            drawing,
        );
    }

    fn agents(&self) -> Vec<EntityId> {
        self.frame().into_iter().flat_map(Frame::agents).map(|(entity, _)| entity.id).collect()
    }

    fn agent(&self, id: EntityId) -> Option<AgentRow> {
        frames::agent(self.frame()?, id)
    }

    fn agent_at(&self, point: Vec2, reach: f32, look: &Look) -> Option<EntityId> {
        frames::agent_at(self.frame()?, point, reach, look)
    }

    fn changes(&mut self, id: EntityId) -> &[Change] {
        self.activity_log.of(id)
    }

    fn agent_view(&mut self, id: EntityId) -> Option<AgentView> {
        self.history.shown()?.agent_view.as_ref().filter(|it| it.why.agent == id).cloned()
    }

    fn abilities(&mut self, id: EntityId) -> Abilities<'_> {
        let own = self.breakpoints.iter().filter(|breakpoint| breakpoint.covers(id));
        self.breakpoint_sites = own.map(|breakpoint| breakpoint.at.clone()).collect();
        let (can_tune, breakpoint_sites) = (self.is_following(), &self.breakpoint_sites[..]);
        Abilities { can_tune, can_break: true, breakpoint_sites, ..Abilities::default() }
    }

    fn act(&mut self, id: EntityId, action: MindAction, news: &mut Vec<News>) {
        match action {
            MindAction::Tune(edit) => self.connection.send(edit),
            MindAction::ToggleBreakpoint(at) => {
                let name =
                    self.frame().map_or_else(|| id.to_string(), |frame| frames::name(frame, id));
                breakpoints::toggle(&mut self.breakpoints, at, (id, name));
                if self.breakpoints.len() > Query::MAX_BREAKPOINTS {
                    let most = Query::MAX_BREAKPOINTS;
                    news.push(News::Note(format!(
                        "A live game checks only the first {most} breakpoints that are on"
                    )));
                }
            }
            MindAction::WriteBack(_) | MindAction::Select(_) => {}
        }
    }

    fn breakpoints(&mut self) -> Option<&mut Vec<Breakpoint>> {
        Some(&mut self.breakpoints)
    }

    fn profile(&self) -> Option<(Profile, u32)> {
        self.profiles.into_iter().rfind(|(_, ticks)| *ticks > 0)
    }
}
