//! A recording: run again for every detail where it can be, and otherwise only viewed.

mod survey;
mod viewed;

use std::io;
use std::time::Instant;

use survey::Survey;
use viewed::Viewed;
use wits::inspect::{self, Portrait, Steps};
use wits::record::{Ending, RecordError, Recording, Replay};
use wits::{EntityId, Registry, Tick, Vec2};
use wits_sandbox::picture::{self, Drawing, Look, Overlays};

use super::sketch::Sketch;
use super::stops::{self, Stop};
use super::{Change, Clock, Listed, News, Pace, Source};
use crate::mind::{Abilities, Breakpoint, MindAction};

/// A file from [`wits::World::record`].
pub struct Recorded {
    name: String,
    recording: &'static Recording,
    steps: Steps,
    survey: Survey,
    showing: Showing,
    now: Tick,
    /// The moment that a seek is heading for.
    goal: Option<Tick>,
    bounds: Option<(Vec2, Vec2)>,
    /// The last one given, which stays while a seek is under way.
    portrait: Option<Portrait>,
    stops: Vec<Stop>,
    /// Those that would stop the selected agent.
    breakpoints: Vec<Breakpoint>,
    /// For the next update to tell.
    news: Vec<News>,
}

enum Showing {
    /// The sketch serves the list and the bounds, and the world all else.
    Replayed(Box<Replay<'static>>, Sketch),
    Viewed(Box<Viewed>),
}

impl Recorded {
    /// Opens at the first tick. A replay borrows its recording, and a window shows only one, so
    /// that is kept until the program ends.
    pub fn new(name: String, recording: Recording) -> io::Result<Self> {
        let recording: &Recording = Box::leak(Box::new(recording));
        let (steps, registry) = (Steps::of(recording), Box::leak(Box::new(Registry::new())));
        let first = steps.moments().next();
        let first = first.ok_or_else(|| io::Error::other("the recording holds no whole tick"))?;
        let flaw = match recording.ending() {
            Ending::Damaged(at) => Some(format!("is damaged from byte {at} on, and ends there")),
            Ending::Cut => Some("breaks off at its last tick: its game did not end it".into()),
            _ => None,
        };
        let flaw = flaw.map(|flaw| News::Trouble(format!("warning: the recording {flaw}")));
        let mut recorded = Self {
            name,
            recording,
            survey: Survey::start(recording, steps.clone())?,
            steps,
            showing: Showing::Replayed(Box::new(recording.replay(registry)), Sketch::default()),
            now: first,
            goal: None,
            bounds: None,
            portrait: None,
            stops: Vec::new(),
            breakpoints: Vec::new(),
            news: flaw.into_iter().collect(),
        };
        recorded.goal = (!recorded.reach(first, Instant::now())).then_some(first);
        recorded.refresh();
        Ok(recorded)
    }

    fn sketch(&self) -> &Sketch {
        match &self.showing {
            Showing::Replayed(_, sketch) => sketch,
            Showing::Viewed(viewed) => &viewed.sketch,
        }
    }

    /// Works toward a moment, and says whether that has come to an end.
    fn reach(&mut self, moment: Tick, deadline: Instant) -> bool {
        loop {
            let progress = match &mut self.showing {
                Showing::Replayed(replay, _) => replay.head_for(&self.steps, moment),
                Showing::Viewed(viewed) => viewed.track.head_for(&self.steps, moment),
            };
            match (progress, &self.showing) {
                (Ok(true), _) => {
                    self.now = moment;
                    return true;
                }
                (Ok(false), _) if Instant::now() >= deadline => return false,
                (Ok(false), _) => {}
                (Err(error), Showing::Replayed(..)) => self.fall_back(&error),
                (Err(error), Showing::Viewed(_)) => {
                    self.news.push(News::Halt("The recording cannot be read there".into(), None));
                    self.news.push(News::Trouble(error.to_string()));
                    return true;
                }
            }
        }
    }

    fn fall_back(&mut self, cause: &RecordError) {
        self.showing = Showing::Viewed(Box::new(Viewed::new(self.recording)));
        self.news.push(News::Trouble(format!(
            "warning: {cause}. Bodies, states and recorded explanations are shown, with no senses \
             or paths."
        )));
    }

    fn refresh(&mut self) {
        match &mut self.showing {
            Showing::Replayed(replay, sketch) => *sketch = Sketch::of(replay.world()),
            Showing::Viewed(viewed) => {
                let refreshed = viewed.refresh(&self.survey.chronicle, self.now);
                self.news.extend(refreshed.err().map(|error| News::Trouble(error.to_string())));
            }
        }
        self.bounds = self.sketch().bounds(self.bounds);
    }

    fn play(&mut self, pace: Pace) {
        let last = self.clock().last;
        for _ in 0..pace.ticks {
            if self.now >= last {
                return self.news.push(News::Halt("The recording ends here".into(), None));
            }
            let (next, is_viewed) = (self.now.plus(1), matches!(self.showing, Showing::Viewed(_)));
            if is_viewed && !self.stops.is_empty() && self.survey.reached < next {
                return;
            }
            if !self.reach(next, pace.deadline) {
                return self.goal = Some(next);
            }
            let halt = match &self.showing {
                // A frame of several ticks shows them all, and starts things only once.
                _ if !self.steps.begins(next) => None,
                Showing::Replayed(replay, _) => stops::hit(&self.stops, replay.world()),
                Showing::Viewed(viewed) => viewed.hit(&self.stops, &self.survey.chronicle, next),
            };
            if halt.is_some() || self.now != next || Instant::now() >= pace.deadline {
                return self.news.extend(halt);
            }
        }
    }
}

impl Source for Recorded {
    fn title(&self) -> String {
        self.name.clone()
    }

    fn remark(&self) -> String {
        let how = match self.showing {
            Showing::Replayed(..) => "replayed",
            Showing::Viewed(_) => "view only",
        };
        if self.survey.is_done() { how.into() } else { format!("{how}, reading the states") }
    }

    fn clock(&self) -> Clock {
        let ticks = self.steps.ticks();
        Clock {
            rate: self.recording.tick_rate(),
            first: ticks.start.plus(1),
            now: self.now,
            last: ticks.end,
        }
    }

    fn update(&mut self, pace: Pace, news: &mut Vec<News>) {
        let (before, was_surveyed) = (self.now, self.survey.reached >= self.now);
        let goal = self.goal.take();
        match goal {
            Some(goal) if !self.reach(goal, pace.deadline) => self.goal = Some(goal),
            Some(_) => {}
            None => self.play(pace),
        }
        self.survey.update(pace.deadline);
        if self.goal.is_none() && (goal.is_some() || self.now != before || !was_surveyed) {
            self.refresh();
        }
        news.append(&mut self.news);
    }

    fn seek(&mut self, tick: Tick) {
        let Clock { first, last, .. } = self.clock();
        self.goal = Some(tick.min(last).max(first));
    }

    fn seeking(&self) -> Option<Tick> {
        self.goal
    }

    fn bounds(&self) -> (Vec2, Vec2) {
        self.bounds.unwrap_or((Vec2::NEG_ONE, Vec2::ONE))
    }

    fn overlays(&self) -> Overlays {
        Overlays { navmesh: self.sketch().ground.level.is_none(), ..Overlays::default() }
    }

    fn draw(&mut self, look: &Look, drawing: &mut Drawing) {
        match &self.showing {
            Showing::Replayed(replay, _) if self.goal.is_none() => {
                picture::world(replay.world(), look, drawing);
            }
            _ => self.sketch().draw(look, drawing),
        }
    }

    fn agents(&self) -> Vec<EntityId> {
        self.sketch().agents().map(|(spot, _)| spot.id).collect()
    }

    fn agent(&self, id: EntityId) -> Option<Listed> {
        self.sketch().agent(id)
    }

    fn agent_at(&self, point: Vec2, reach: f32) -> Option<EntityId> {
        self.sketch().agent_at(point, reach)
    }

    fn changes(&mut self, id: EntityId) -> &[Change] {
        self.survey.chronicle.of(id)
    }

    fn portrait(&mut self, id: EntityId) -> Option<Portrait> {
        if self.goal.is_none() {
            self.portrait = match &mut self.showing {
                Showing::Replayed(replay, _) => inspect::portrait(replay.world(), id).ok(),
                Showing::Viewed(viewed) if viewed.sketch.has(id) => viewed.track.portrait(id),
                Showing::Viewed(_) => None,
            };
        }
        self.portrait.clone().filter(|portrait| portrait.why.agent == id)
    }

    fn abilities(&mut self, id: EntityId) -> Abilities<'_> {
        let own = self.stops.iter().filter(|stop| stop.covers(id));
        self.breakpoints = own.map(|stop| stop.at.clone()).collect();
        Abilities { can_break: true, breakpoints: &self.breakpoints, ..Abilities::default() }
    }

    fn act(&mut self, id: EntityId, action: MindAction, _: &mut Vec<News>) {
        if let MindAction::ToggleBreakpoint(at) = action {
            let name = self.sketch().name(id);
            stops::toggle(&mut self.stops, at, (id, name));
        }
    }

    fn stops(&mut self) -> Option<&mut Vec<Stop>> {
        Some(&mut self.stops)
    }
}
