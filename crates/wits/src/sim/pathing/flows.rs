//! Flow fields that agents with one goal share, grown under the budget for paths.

use glam::{Vec2, Vec3};
use serde::Serialize;

use crate::base::{Cache, Invalidate, Level, Tick, ground, reusable};
use crate::navigate::FlowField;
use crate::scene::Scene;

/// Each field takes memory in proportion to the level. Further goals get ordinary paths.
pub(super) const MOST: usize = 16;

/// The center of a goal's cell, and the walkers' radius.
pub(crate) type FlowKey = (Vec2, f32);

pub(crate) fn flow_key(goal: Vec3, radius: f32) -> FlowKey {
    let (x, z) = Level::cell_at(ground(goal));
    (Level::center(x, z), radius)
}

/// A field as its inputs and the work spent, from which it can be grown again.
#[derive(Clone, Copy, Serialize)]
pub(super) struct Flow {
    pub key: FlowKey,
    pub work: u64,
    pub is_complete: bool,
    pub used_at: Tick,
}

reusable! {
    #[derive(Default, Serialize)]
    pub(crate) struct Flows {
        pub(super) all: Vec<Flow>,
        pub(super) cache: Cache<Fields>,
    }
}

#[derive(Default)]
pub(super) struct Fields {
    /// One for each flow, and then spares.
    fields: Vec<FlowField>,
    are_current: bool,
}

impl Invalidate for Fields {
    fn invalidate(&mut self) {
        self.are_current = false;
    }
}

impl Flows {
    /// A goal's field, and whether it is complete.
    pub fn find(&self, key: FlowKey) -> Option<(&FlowField, bool)> {
        let at = self.all.iter().position(|flow| flow.key == key)?;
        Some((&self.cache.fields[at], self.all[at].is_complete))
    }

    pub fn is_full(&self) -> bool {
        self.all.len() >= MOST
    }

    pub(super) fn restart(&mut self) {
        self.all.iter_mut().for_each(|flow| (flow.work, flow.is_complete) = (0, false));
        self.cache.invalidate();
    }

    /// Keeps the fields that are `wanted`, begins those that are missing, and drops the rest.
    pub(super) fn renew(
        &mut self,
        scene: &Scene,
        now: Tick,
        wanted: impl Iterator<Item = FlowKey>,
    ) {
        let (flows, fields) = (&mut self.all, &mut self.cache.fields);
        let Some(grid) = scene.terrain.grid.as_deref() else { return };
        for key in wanted {
            if let Some(flow) = flows.iter_mut().find(|flow| flow.key == key) {
                flow.used_at = now;
            } else if flows.len() < MOST {
                fields.resize_with(fields.len().max(flows.len() + 1), FlowField::default);
                fields[flows.len()].start(grid, key.0, key.1);
                flows.push(Flow { key, work: 0, is_complete: false, used_at: now });
            }
        }
        while let Some(at) = flows.iter().position(|flow| flow.used_at != now) {
            flows.remove(at);
            fields[at..].rotate_left(1);
        }
    }

    /// Grows the fields in the order that they were begun, and gives the budget that is left.
    pub(super) fn grow(&mut self, scene: &Scene, mut budget: u32) -> u32 {
        let Some(grid) = scene.terrain.grid.as_deref() else { return budget };
        let Fields { fields, are_current } = &mut *self.cache;
        if !std::mem::replace(are_current, true) {
            fields.resize_with(fields.len().max(self.all.len()), FlowField::default);
            for (flow, field) in self.all.iter().zip(fields.iter_mut()) {
                field.start(grid, flow.key.0, flow.key.1);
                field.advance(grid, &mut u32::try_from(flow.work).unwrap_or(u32::MAX));
            }
        }
        for (flow, field) in self.all.iter_mut().zip(fields) {
            flow.is_complete = field.advance(grid, &mut budget).is_some();
            flow.work = field.work();
        }
        budget
    }
}
