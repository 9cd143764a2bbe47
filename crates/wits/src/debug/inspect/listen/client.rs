//! What the game remembers of one client, and how it makes that client's reports.

use std::collections::VecDeque;

use super::protocol::{ActivityChange, Breakpoint, Query, Report};
use crate::base::{EntityId, Tick};
use crate::brain::{ActivitySummary, Mind};
use crate::debug::inspect::agent_view::agent_view_with;
use crate::debug::{Focus, Frame, starts};
use crate::sim::GameData;
use crate::world::{Profile, World};

/// Of the changes that wait for the next report. The oldest give way.
const MAX_CHANGES: usize = 256;
/// In one report: 16 MB of them.
const MAX_ENTITIES: usize = 500_000;
/// Of each agent's path in a report.
const MAX_WAYPOINTS: usize = 256;

#[derive(Default)]
pub(super) struct ClientState {
    pub number: u64,
    /// The latest query, without its edits.
    query: Query,
    /// What the selected agent did after the last step.
    doing: Option<ActivitySummary>,
    changes: VecDeque<ActivityChange>,
    went_to: Option<Tick>,
    profile: (Profile, u32),
    /// The versions of what was last sent.
    ground: Option<(u64, bool)>,
    blueprint: Option<u64>,
    /// The report of a step that hit a breakpoint. It answers the next query.
    pending: Option<Report>,
    /// For the next report.
    notes: Vec<String>,
}

impl ClientState {
    pub fn new(number: u64) -> Self {
        Self { number, ..Self::default() }
    }

    /// The agents that must keep notes for this client. None stands for all agents on some brain.
    pub fn watched(&self) -> impl Iterator<Item = Option<EntityId>> {
        let Query { selected, breakpoints, .. } = &self.query;
        selected.map(Some).into_iter().chain(breakpoints.iter().map(|it| it.agent))
    }

    pub fn watches(&self, mind: &Mind) -> bool {
        let covers = |breakpoint: &Breakpoint| breakpoint.covers(mind.id, mind.brain().name());
        self.query.selected == Some(mind.id) || self.query.breakpoints.iter().any(covers)
    }

    /// The world's state was replaced by one of this tick.
    pub fn jump(&mut self, now: Tick) {
        self.went_to = Some(self.went_to.map_or(now, |tick| tick.min(now)));
        self.changes.retain(|change| change.tick <= now);
        self.doing = None;
    }

    /// Takes in a step of so many ticks. True if that made a report.
    pub fn observe(&mut self, world: &World, ticks: u32, game: GameData) -> bool {
        self.follow(world);
        if ticks == 0 {
            return false;
        }
        self.profile.0 += world.profile();
        self.profile.1 = self.profile.1.saturating_add(ticks);
        if self.query.breakpoints.is_empty() || self.pending.is_some() {
            return false;
        }
        let Some(hit) = starts(world).find_map(|start| {
            let is_hit = |breakpoint: &&Breakpoint| {
                (&*breakpoint.path, breakpoint.branch.as_deref()) == (start.path, start.branch)
                    && breakpoint.covers(start.agent, start.brain)
            };
            Some((self.query.breakpoints.iter().find(is_hit)?.clone(), start.agent))
        }) else {
            return false;
        };
        self.pending = Some(self.report(world, game, Some(hit)));
        true
    }

    fn follow(&mut self, world: &World) {
        let Some(agent) = self.query.selected else { return };
        let doing = world.mind(agent).map(ActivitySummary::of).unwrap_or_default();
        if self.doing.replace(doing.clone()) != self.doing {
            if self.changes.len() == MAX_CHANGES {
                self.changes.pop_front();
            }
            self.changes.push_back(ActivityChange { agent, tick: world.tick(), doing });
        }
    }

    pub fn answer(&mut self, mut query: Query, world: &mut World, game: GameData) -> Report {
        let refusals = query.edits.drain(..).filter_map(|edit| edit.apply(world).err());
        self.notes.extend(refusals.map(|error| error.to_string()));
        if std::mem::replace(&mut self.query, query).selected != self.query.selected {
            self.doing = None;
            self.follow(world);
        }
        let mut report = self.pending.take().unwrap_or_else(|| self.report(world, game, None));
        report.notes.append(&mut self.notes);
        report
    }

    fn report(
        &mut self,
        world: &World,
        game: GameData,
        hit: Option<(Breakpoint, EntityId)>,
    ) -> Report {
        let shown = hit.as_ref().map(|(_, agent)| *agent).or(self.query.selected);
        let game = game.map(|game| game as _);
        let mut agent_view = shown.and_then(|agent| agent_view_with(world, agent, game).ok());
        if let Some(agent_view) = &mut agent_view
            && self.blueprint.replace(agent_view.blueprint.id) == self.blueprint
        {
            agent_view.blueprint = Default::default();
        }
        let mut notes = Vec::new();
        let mut frame = self.frame(world, shown, &mut notes);
        // A navmesh takes in edits only at the next tick, so pending edits count as a version.
        let terrain = &world.scene().terrain;
        let version = (terrain.version(), terrain.edited_cells.is_empty() && !terrain.is_replaced);
        let has_same_ground = self.ground.replace(version) == self.ground;
        if has_same_ground {
            frame.ground = Default::default();
        }
        Report {
            tick: world.tick(),
            rate: world.tick_rate(),
            went_to: self.went_to.take(),
            frame,
            has_same_ground,
            agent_view,
            hit,
            followed: self.query.selected,
            changes: self.changes.drain(..).collect(),
            profile: std::mem::take(&mut self.profile),
            notes,
            bytes: 0,
        }
    }

    /// In a crowd, only the agents in the client's view get overlays.
    fn frame(&self, world: &World, selected: Option<EntityId>, notes: &mut Vec<String>) -> Frame {
        let is_crowd = world.agents().nth(Frame::MAX_OVERLAYS).is_some();
        let area = self.query.area.filter(|_| is_crowd);
        let mut frame = Frame::of(world, Focus { selected, area, ..Focus::default() }, |_| true);
        frame.overlays.iter_mut().for_each(|overlay| overlay.path.truncate(MAX_WAYPOINTS));
        if frame.entities.len() > MAX_ENTITIES {
            frame.entities.truncate(MAX_ENTITIES);
            frame.labels.truncate(MAX_ENTITIES);
            notes.push(format!("only the first {MAX_ENTITIES} entities are shown"));
        }
        frame
    }
}

impl Breakpoint {
    fn covers(&self, agent: EntityId, brain: &str) -> bool {
        self.agent.is_none_or(|own| own == agent) && self.brain == brain
    }
}
