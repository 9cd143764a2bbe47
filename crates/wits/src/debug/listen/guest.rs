//! What the game remembers of one viewer, and how it makes that viewer's reports.

use std::any::Any;
use std::collections::VecDeque;

use super::{Ask, Crowd, Ground, Marks, Report, Ring, Trap, Turn};
use crate::base::{EntityId, StateHasher, Tick};
use crate::brain::{Doing, Mind};
use crate::debug::{portrait_with, starts};
use crate::sim::GameData;
use crate::world::{Profile, World};

/// Of the turns that wait for the next report. The oldest give way.
const MOST_TURNS: usize = 256;

#[derive(Default)]
pub(super) struct Guest {
    pub number: u64,
    /// The latest ask, without its edits.
    wish: Ask,
    /// A hash of what the selected agent did after the last step.
    doing: Option<u64>,
    turns: VecDeque<Turn>,
    went_to: Option<Tick>,
    profile: (Profile, u32),
    /// The versions of what was last sent.
    ground: Option<(u64, bool)>,
    blueprint: Option<u64>,
    /// The report of a step that sprang a trap. It answers the next ask.
    caught: Option<Report>,
    /// For the next report.
    notes: Vec<String>,
}

impl Guest {
    pub fn new(number: u64) -> Self {
        Self { number, ..Self::default() }
    }

    /// The agents whose past it wants, and so whose notes: None stands for all on some brain.
    pub fn watched(&self) -> impl Iterator<Item = Option<EntityId>> {
        self.wish.selected.map(Some).into_iter().chain(self.wish.traps.iter().map(|it| it.agent))
    }

    pub fn watches(&self, mind: &Mind) -> bool {
        let covers = |trap: &Trap| trap.covers(mind.id, mind.brain().name());
        self.wish.selected == Some(mind.id) || self.wish.traps.iter().any(covers)
    }

    /// The world's state was replaced by one of this tick.
    pub fn jump(&mut self, now: Tick) {
        self.went_to = Some(self.went_to.map_or(now, |tick| tick.min(now)));
        self.turns.retain(|turn| turn.tick <= now);
        self.doing = None;
    }

    /// Takes in a step of so many ticks. True if that took a report.
    pub fn observe(&mut self, world: &World, ticks: u32, game: GameData) -> bool {
        self.follow(world);
        if ticks == 0 {
            return false;
        }
        self.profile.0 += world.profile();
        self.profile.1 = self.profile.1.saturating_add(ticks);
        if self.wish.traps.is_empty() || self.caught.is_some() {
            return false;
        }
        let Some(sprung) = starts(world).find_map(|start| {
            let is_sprung = |trap: &&Trap| {
                (&*trap.path, trap.branch.as_deref()) == (start.path, start.branch)
                    && trap.covers(start.agent, start.brain)
            };
            Some((self.wish.traps.iter().find(is_sprung)?.clone(), start.agent))
        }) else {
            return false;
        };
        self.caught = Some(self.report(world, game, Some(sprung)));
        true
    }

    fn follow(&mut self, world: &World) {
        let Some(agent) = self.wish.selected else { return };
        let mind = world.mind(agent).ok();
        let mut hasher = StateHasher::new();
        if let Some(mind) = mind {
            mind.states().chain(mind.active().last()).for_each(|name| hasher.add(name));
            hasher.add(&mind.requests().last().map(|request| request.action));
        }
        if self.doing.replace(hasher.finish()) != self.doing {
            if self.turns.len() == MOST_TURNS {
                self.turns.pop_front();
            }
            let doing = mind.map(Doing::of).unwrap_or_default();
            self.turns.push_back(Turn { agent, tick: world.tick(), doing });
        }
    }

    pub fn answer(&mut self, mut ask: Ask, world: &mut World, game: GameData) -> Report {
        let refusals = ask.edits.drain(..).filter_map(|edit| edit.apply(world).err());
        self.notes.extend(refusals.map(|error| error.to_string()));
        if std::mem::replace(&mut self.wish, ask).selected != self.wish.selected {
            self.doing = None;
            self.follow(world);
        }
        let mut report = self.caught.take().unwrap_or_else(|| self.report(world, game, None));
        report.notes.append(&mut self.notes);
        report
    }

    fn report(
        &mut self,
        world: &World,
        game: GameData,
        sprung: Option<(Trap, EntityId)>,
    ) -> Report {
        let portrayed = sprung.as_ref().map(|(_, agent)| *agent).or(self.wish.selected);
        let game = game.map(|game| game as &dyn Any);
        let mut portrait = portrayed.and_then(|agent| portrait_with(world, agent, game).ok());
        if let Some(portrait) = &mut portrait
            && self.blueprint.replace(portrait.blueprint.id) == self.blueprint
        {
            portrait.blueprint = Default::default();
        }
        let (marks, version) =
            (Marks::gather(world, portrayed, self.wish.area), Ground::version(world));
        let mut notes = Vec::new();
        Report {
            tick: world.tick(),
            rate: world.tick_rate(),
            went_to: self.went_to.take(),
            ground: (self.ground.replace(version) != self.ground).then(|| Ground::of(world)),
            crowd: Crowd::of(world, &mut notes),
            rings: Ring::gather(world, portrayed, &marks),
            marks,
            portrait,
            sprung,
            followed: self.wish.selected,
            turns: self.turns.drain(..).collect(),
            profile: std::mem::take(&mut self.profile),
            notes,
            bytes: 0,
        }
    }
}

impl Trap {
    fn covers(&self, agent: EntityId, brain: &str) -> bool {
        self.agent.is_none_or(|own| own == agent) && self.brain == brain
    }
}
