//! A recording that cannot be run again, shown from its poses and its explanations.

use std::collections::BTreeMap;
use std::sync::Arc;

use wits::inspect::{Crowd, Guise, Spot, Track};
use wits::internal::Doing;
use wits::record::{RecordError, Recording};
use wits::{EntityId, Tick, ground};

use crate::source::sketch::Sketch;
use crate::source::stops::Stop;
use crate::source::{Chronicle, News};

pub struct Viewed {
    pub track: Track<'static>,
    pub sketch: Sketch,
}

impl Viewed {
    pub fn new(recording: &'static Recording) -> Self {
        Self { track: Track::new(recording), sketch: Sketch::default() }
    }

    /// Brings the sketch to where the track stands.
    pub fn refresh(&mut self, chronicle: &Chronicle, now: Tick) -> Result<(), RecordError> {
        let (mut crowd, mut known) = (Crowd::default(), BTreeMap::new());
        for figure in self.track.frame().figures {
            let (id, radius) = (figure.id, figure.radius);
            let states = doing(chronicle, id, now).map(|it| it.states.clone()).unwrap_or_default();
            let (kind, brain, is_object) = (figure.kind, figure.brain, figure.is_object);
            let guise = known.entry(Guise { kind, brain, is_object, states });
            let guise = *guise.or_insert_with_key(|guise| {
                crowd.guises.push(guise.clone());
                crowd.guises.len() as u32 - 1
            });
            let (position, facing) = (ground(figure.position), ground(figure.facing));
            crowd.spots.push(Spot { id, position, facing, radius, guise });
            if figure.name != id.to_string() {
                crowd.labels.push((id, figure.name.into()));
            }
        }
        self.sketch.crowd = crowd;
        self.track.update_level(|level| self.sketch.ground.level = level.map(Arc::new))
    }

    /// The first breakpoint that a moment hits. Only what outlasts its tick was recorded.
    pub fn hit(&self, stops: &[Stop], chronicle: &Chronicle, now: Tick) -> Option<News> {
        let before = Tick(now.0.saturating_sub(1));
        stops.iter().filter(|stop| stop.is_on).find_map(|stop| {
            let is_in = |id, tick| doing(chronicle, id, tick).is_some_and(|it| is_inside(it, stop));
            let (spot, _) = self.sketch.agents().find(|(spot, guise)| {
                let is_meant = stop.covers(spot.id) && guise.brain.as_ref() == Some(&stop.at.brain);
                is_meant && is_in(spot.id, now) && !is_in(spot.id, before)
            })?;
            Some(stop.halt(spot.id, &self.sketch.name(spot.id)))
        })
    }
}

fn doing(chronicle: &Chronicle, agent: EntityId, now: Tick) -> Option<&Doing> {
    let changes = chronicle.of(agent);
    changes[..changes.partition_point(|change| change.from <= now)].last().map(|it| &*it.doing)
}

fn is_inside(doing: &Doing, stop: &Stop) -> bool {
    match &stop.at.branch {
        Some(branch) => doing.states.names().any(|name| name == branch),
        None => {
            let below = doing.node.strip_prefix(&stop.at.path);
            below.is_some_and(|below| below.is_empty() || below.starts_with('/'))
        }
    }
}
