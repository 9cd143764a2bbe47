//! Flow fields that agents with one goal share, grown under the budget for paths.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::base::{Tick, reusable};
use crate::navigate::FlowField;
use crate::world::World;

/// Each field takes memory in proportion to the level. Further goals get ordinary paths.
const MOST: usize = 16;

/// The center of a goal's cell, and the walkers' radius.
pub(super) type FlowKey = (Vec2, f32);

/// A field as its inputs and the work spent, from which it can be grown again.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Flow {
    key: FlowKey,
    work: u64,
    is_complete: bool,
    used_at: Tick,
}

reusable! {
    #[derive(Default, Serialize, Deserialize)]
    #[serde(transparent)]
    pub(in crate::world) struct Flows {
        all: Vec<Flow>,
    }
}

impl Flows {
    /// Whether a world can take it from a save.
    pub fn is_sound(&self) -> bool {
        self.all.len() <= MOST
    }

    pub(super) fn begin_again(&mut self) {
        self.all.iter_mut().for_each(|flow| (flow.work, flow.is_complete) = (0, false));
    }

    /// The place of a field among the searcher's, and whether it is complete.
    pub(super) fn find(&self, key: FlowKey) -> Option<(usize, bool)> {
        let index = self.all.iter().position(|flow| flow.key == key)?;
        Some((index, self.all[index].is_complete))
    }

    pub(super) fn is_full(&self) -> bool {
        self.all.len() >= MOST
    }
}

impl World {
    /// Keeps the fields that were just used, begins those that were missed, and drops the rest.
    pub(super) fn renew_flows(&mut self) {
        let (flows, now) = (&mut self.state.flows.all, self.state.tick);
        let Some(grid) = self.state.terrain.grid.as_deref() else { return };
        let fields = &mut self.searcher.fields;
        for key in self.lanes.drain(|lane| &mut lane.traffic.flows) {
            if let Some(flow) = flows.iter_mut().find(|flow| flow.key == key) {
                flow.used_at = now;
            } else if flows.len() < MOST {
                fields.resize_with(fields.len().max(flows.len() + 1), FlowField::default);
                fields[flows.len()].start(grid, key.0, key.1);
                flows.push(Flow { key, work: 0, is_complete: false, used_at: now });
            }
        }
        while let Some(index) = flows.iter().position(|flow| flow.used_at != now) {
            flows.remove(index);
            fields[index..].rotate_left(1);
        }
    }

    /// Grows the fields in the order that they were begun. Waiting paths keep half of the budget.
    pub(super) fn grow_flows(&mut self, budget: &mut u32) {
        let (flows, searcher) = (&mut self.state.flows.all, &mut self.searcher);
        let Some(grid) = self.state.terrain.grid.as_deref() else { return };
        let fields = &mut searcher.fields;
        if !std::mem::replace(&mut searcher.fields_are_current, true) {
            fields.resize_with(fields.len().max(flows.len()), FlowField::default);
            for (flow, field) in flows.iter().zip(fields.iter_mut()) {
                field.start(grid, flow.key.0, flow.key.1);
                field.advance(grid, &mut u32::try_from(flow.work).unwrap_or(u32::MAX));
            }
        }
        let kept = if self.state.paths.is_empty() { 0 } else { budget.div_ceil(2) };
        *budget -= kept;
        for (flow, field) in flows.iter_mut().zip(fields) {
            flow.is_complete = field.advance(grid, budget).is_some();
            flow.work = field.work();
        }
        *budget += kept;
    }
}
