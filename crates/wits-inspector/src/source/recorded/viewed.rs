//! A recording that cannot be run again, shown from its poses and its explanations.

use std::collections::BTreeMap;
use std::sync::Arc;

use wits::debug::{ActivitySummary, AgentView, BodyStyle, Entity, Frame, GroupOverlay};
use wits::record::{Reader, RecordError, Recording, StepId, Update, decode_why};
use wits::{Brain, EntityId, Tick, Why, ground};

use super::steps::Step;
use super::{REGISTRY, agent_view_of_why};
use crate::source::breakpoints::Breakpoint;
use crate::source::{ActivityLog, News, frames};

pub struct Viewed {
    pub frame: Frame,
    recording: Recording,
    reader: Reader,
    /// The step that the reader is at, or is heading for.
    step: Option<Step>,
    /// Each agent's latest explanation that the reader has passed, not yet decoded.
    whys: BTreeMap<EntityId, Vec<u8>>,
    /// The explanations from before the reader's last jump, looked up when first needed.
    earlier_whys: BTreeMap<EntityId, Option<Why>>,
    is_level_stale: bool,
    /// Compiled when first needed. Those that use the game's own code are left out.
    brains: Option<Vec<(StepId, Brain)>>,
}

impl Viewed {
    pub fn new(recording: &Recording) -> Self {
        Self {
            frame: Frame::default(),
            recording: recording.clone(),
            reader: Reader::new(recording),
            step: None,
            whys: BTreeMap::new(),
            earlier_whys: BTreeMap::new(),
            is_level_stale: true,
            brains: None,
        }
    }

    /// Reads a little of the way to a step. True once it is there.
    pub fn seek_toward(&mut self, step: Step) -> Result<bool, RecordError> {
        self.step = Some(step);
        self.reader.seek_toward(step.id, |update| match update {
            Update::Jump => (self.whys, self.earlier_whys) = Default::default(),
            Update::Level => self.is_level_stale = true,
            Update::Why(agent, bytes) => _ = self.whys.insert(agent, bytes.into()),
            _ => {}
        })
    }

    /// Fills the frame from the step that the reader is at.
    pub fn refresh(&mut self, activity_log: &ActivityLog, now: Tick) -> Result<(), RecordError> {
        let mut frame = Frame { ground: self.frame.ground.clone(), ..Frame::default() };
        let mut known = BTreeMap::new();
        let mut groups: BTreeMap<EntityId, GroupOverlay> = BTreeMap::new();
        for figure in self.reader.figures() {
            let (id, radius) = (figure.id, figure.radius);
            let states =
                doing(activity_log, id, now).map(|it| it.states.clone()).unwrap_or_default();
            let (kind, brain, is_object) =
                (figure.kind.clone(), figure.brain.clone(), figure.is_object);
            let style = known.entry(BodyStyle {
                kind,
                brain,
                is_object,
                is_group: figure.is_group,
                states,
            });
            let style = *style.or_insert_with_key(|style| {
                frame.styles.push(style.clone());
                frame.styles.len() as u32 - 1
            });
            let (position, facing) = (ground(figure.position), ground(figure.facing));
            let height = figure.position.y;
            frame.entities.push(Entity { id, position, height, facing, radius, style });
            if figure.is_group {
                let group = groups.entry(id).or_default();
                (group.id, group.position) = (id, figure.position);
            }
            if !figure.group.is_none() {
                groups.entry(figure.group).or_default().members.push((id, figure.position));
            }
            if figure.name != id.to_string() {
                frame.labels.push((id, figure.name.as_str().into()));
            }
        }
        frame.groups = groups.into_values().collect();
        self.frame = frame;
        if let Some(step) = self.step.filter(|_| std::mem::take(&mut self.is_level_stale)) {
            self.frame.ground.level = self.recording.level(step.last_tick)?.map(Arc::new);
        }
        Ok(())
    }

    /// From the agent's latest explanation, which can be older than this tick.
    pub fn agent_view(&mut self, agent: EntityId) -> Option<AgentView> {
        let step = self.frame.entity(agent).and(self.step)?;
        let earlier = || self.recording.why(agent, step.last_tick).ok();
        let why = match self.whys.get(&agent) {
            Some(bytes) => decode_why(bytes).ok()?,
            None => self.earlier_whys.entry(agent).or_insert_with(earlier).clone()?,
        };
        let brains = self.brains.get_or_insert_with(|| self.recording.brains(&REGISTRY).collect());
        let brain = brains.iter().rfind(|(at, brain)| *at < step.id && brain.name() == why.brain);
        Some(agent_view_of_why(why, brain.map(|(_, brain)| brain)))
    }

    /// The first breakpoint that a moment hits. Only what outlasts its tick was recorded.
    pub fn hit(
        &self,
        breakpoints: &[Breakpoint],
        activity_log: &ActivityLog,
        now: Tick,
    ) -> Option<News> {
        let before = Tick(now.0.saturating_sub(1));
        breakpoints.iter().filter(|breakpoint| breakpoint.is_on).find_map(|breakpoint| {
            let is_in = |id, tick| {
                doing(activity_log, id, tick).is_some_and(|it| is_inside(it, breakpoint))
            };
            let (entity, _) = self.frame.agents().find(|(entity, style)| {
                let is_meant = breakpoint.covers(entity.id)
                    && style.brain.as_ref() == Some(&breakpoint.at.brain);
                is_meant && is_in(entity.id, now) && !is_in(entity.id, before)
            })?;
            Some(breakpoint.halt(entity.id, &frames::name(&self.frame, entity.id)))
        })
    }
}

fn doing(activity_log: &ActivityLog, agent: EntityId, now: Tick) -> Option<&ActivitySummary> {
    let changes = activity_log.of(agent);
    changes[..changes.partition_point(|change| change.from <= now)].last().map(|it| &*it.doing)
}

fn is_inside(doing: &ActivitySummary, breakpoint: &Breakpoint) -> bool {
    match &breakpoint.at.branch {
        Some(branch) => doing.states.names().any(|name| name == branch),
        None => {
            let below = doing.node.strip_prefix(&breakpoint.at.path);
            below.is_some_and(|below| below.is_empty() || below.starts_with('/'))
        }
    }
}
