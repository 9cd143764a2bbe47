//! Steps the world, and tells observers what came of it.

use bevy_ecs::prelude::*;
use bevy_time::Time;
use wits::{EntityId, Settings};

use crate::events::word;
use crate::{Cancel, Cue, Request, Wits};

/// Stands in for the world while that steps, so that a game's own nodes can be lent all of Bevy's
/// world with [`Wits::entity`] in it.
pub(crate) struct PlaceholderWorld(wits::World);

impl Default for PlaceholderWorld {
    fn default() -> Self {
        Self(wits::World::new(Settings::default()))
    }
}

impl PlaceholderWorld {
    fn advance(&mut self, ecs: &mut World, seconds: f32) {
        std::mem::swap(&mut self.0, &mut ecs.resource_mut::<Wits>().world);
        let advanced = self.0.advance_with(seconds, &*ecs);
        std::mem::swap(&mut self.0, &mut ecs.resource_mut::<Wits>().world);
        if let Err(error) = advanced {
            log::error!("{error}");
        }
    }
}

/// The inspector is served at the end of a frame of the world's, and a pause has none. A pause made
/// by a run condition shows only as a tick that stands still.
#[cfg(feature = "inspect")]
pub(crate) fn serve_while_paused(
    ecs: &mut World,
    mut placeholder: Local<PlaceholderWorld>,
    mut last_change: Local<(Option<wits::Tick>, std::time::Duration)>,
) {
    /// Longer than the wait between two steps, whose output a frame of no time would clear.
    const STANDSTILL: std::time::Duration = std::time::Duration::from_millis(250);

    let tick = Some(ecs.resource::<Wits>().tick());
    let now = ecs.resource::<Time<bevy_time::Real>>().elapsed();
    if last_change.0 != tick {
        *last_change = (tick, now);
    } else if now.saturating_sub(last_change.1) > STANDSTILL {
        placeholder.advance(ecs, 0.0);
    }
}

pub(crate) fn step(ecs: &mut World, mut placeholder: Local<PlaceholderWorld>) {
    let mut wits = ecs.resource_mut::<Wits>();
    wits.drop_unclaimed_if_asked();
    let (cancels, resumed) = (std::mem::take(&mut wits.cancels), std::mem::take(&mut wits.resumed));
    deliver(ecs, cancels, Vec::new(), resumed);
    if ecs.resource::<Wits>().is_replaced {
        return;
    }

    placeholder.advance(ecs, ecs.resource::<Time>().delta_secs());
    ecs.resource_mut::<Wits>().note_paths();

    let wits = ecs.resource::<Wits>();
    let output = wits.output();
    for warning in output.warnings() {
        let who = wits.label(warning.agent).map_or(warning.agent.to_string(), String::from);
        log::warn!("{who}: {}", warning.message);
    }
    let cancels = output.cancels().iter().filter_map(|cancel| {
        Some(Cancel::new(wits, wits.entity(cancel.ticket.agent())?, cancel.ticket, cancel.action))
    });
    let cues = output.cues().iter().filter_map(|cue| {
        Some((cue.agent, Cue { entity: wits.entity(cue.agent)?, name: word(wits, cue.name) }))
    });
    let requests = output.requests().filter_map(|request| {
        Some(Request::new(wits, wits.entity(request.ticket.agent())?, request))
    });
    let (cancels, cues, requests) = (cancels.collect(), cues.collect(), requests.collect());
    deliver(ecs, cancels, cues, requests);
}

/// An observer may despawn anyone or load a save, so each cue and request is checked in its turn.
fn deliver(
    ecs: &mut World,
    cancels: Vec<Cancel>,
    cues: Vec<(EntityId, Cue)>,
    requests: Vec<Request>,
) {
    let is_there = |ecs: &World, id, entity| ecs.resource::<Wits>().entity(id) == Some(entity);
    for cancel in cancels {
        ecs.trigger(cancel);
        ecs.flush();
    }
    for (id, cue) in cues {
        if is_there(ecs, id, cue.entity) {
            ecs.trigger(cue);
            ecs.flush();
        }
    }
    for request in requests {
        if is_there(ecs, request.ticket.agent(), request.entity) {
            ecs.trigger(request);
            ecs.flush();
        }
    }
}
