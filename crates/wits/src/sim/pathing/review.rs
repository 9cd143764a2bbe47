//! What edits to the terrain do to the paths that agents have.

use glam::Vec3;

use super::request::asker;
use super::{AgentPath, Pathing, Search};
use crate::base::{Invalidate, Level, MinMax, PAGE, ground};
use crate::scene::{Body, Link, MovementMode, Scene, Terrain};
use crate::sim::{Answerer, Movers, Outboxes, Step};
use crate::steer;

/// The most agents that look for a shorter way in one tick.
const IMPROVING_PER_TICK: usize = 16;

impl Pathing {
    /// Starts the search in flight again, drops each path that the edits touch, and lists the agents
    /// for whom a shorter way may have opened.
    pub fn review(
        &mut self,
        step: &Step,
        scene: &Scene,
        movers: &mut Movers,
        outboxes: &mut Outboxes,
    ) {
        if step.settings.paths == Answerer::Game {
            return;
        }
        // The search has read the old ground, so the agent must ask again.
        if let Some(Search { ticket, .. }) = self.search.take()
            && let Some(mut mover) = asker(ticket, scene, movers)
            && !std::mem::replace(&mut mover.path.is_in_line, true)
        {
            self.line.push_front(ticket.agent());
        }
        self.backlog.restart();
        self.flows.restart();
        self.cache.invalidate();
        let pages = movers.chunks_mut(1).zip(scene.bodies.chunks(PAGE)).zip(&mut outboxes.pages);
        step.workers.run(pages, |((mut movers, bodies), outbox)| {
            for (slot, body) in movers.page().occupied.map(|slot| (slot, &bodies[slot])) {
                let mover = movers.get_mut(slot).filter(|it| it.path.is_touched(body, scene));
                let Some(mut mover) = mover else { continue };
                mover.lose_path();
                mover.set_out(body.id, scene, outbox);
            }
            0
        });
    }

    /// Has a few agents look for a way that has opened, while nobody waits for a path. They follow
    /// their old paths meanwhile.
    pub fn improve(&mut self, step: &Step, scene: &Scene, movers: &mut Movers) {
        let openings = &scene.terrain.openings;
        if !openings.is_empty() && step.settings.paths == Answerer::Wits {
            // A link that costs less than its length can bring any opening near.
            let is_shortcut = |link: &Link| link.cost < 0.99 * ground(link.to - link.from).length();
            let has_shortcuts = scene.terrain.links.values().any(is_shortcut);
            let may_gain = |path: &AgentPath, body| {
                has_shortcuts && !path.ahead().is_empty() || path.may_shorten(body, openings, scene)
            };
            for body in scene.bodies.iter().filter(|body| !body.id.is_none()) {
                let mover = movers.get_mut(body.id.index());
                let mover = mover.filter(|it| may_gain(&it.path, body));
                if let Some(mut mover) = mover
                    && !std::mem::replace(&mut mover.path.is_improving, true)
                {
                    self.improving.push_back(body.id);
                }
            }
        }
        let count = if self.line.is_empty() { IMPROVING_PER_TICK } else { 1 };
        for id in self.improving.drain(..count.min(self.improving.len())) {
            if let Some(mut mover) = scene.body(id).and_then(|_| movers.get_mut(id.index())) {
                mover.path.is_improving = false;
                mover.path.replan();
                mover.avoider.stop_cruising();
            }
        }
    }
}

impl AgentPath {
    /// Whether the terrain's latest edits bear on the way ahead.
    fn is_touched(&self, body: &Body, scene: &Scene) -> bool {
        let (terrain, reach) = (&scene.terrain, body.radius + std::f32::consts::FRAC_1_SQRT_2);
        let mut from = body.position;
        self.ahead().iter().any(|next| {
            let ends = [std::mem::replace(&mut from, next.position), next.position].map(ground);
            let is_near = |&(x, z): &(i32, i32)| {
                let center = Level::center(x, z);
                steer::closest(ends, center).distance(center) < reach
            };
            let is_lost = |link: &Link| {
                ground(link.to).distance(ends[1]) > reach || !scene.may_take(body.id, link)
            };
            terrain.is_replaced
                || terrain.edited_cells.len() > Terrain::MOST_EDITS
                // Its jumps are found anew, and numbered anew.
                || matches!(scene.movement_mode(body.id), MovementMode::Jumps(_)) && !terrain.edited_cells.is_empty()
                || next.link.is_some_and(|id| scene.terrain_of(body.id).links.get(&id).is_none_or(is_lost))
                || terrain.edited_cells.iter().any(is_near)
        })
    }

    /// Whether a way by one of these circles could cost less than the way ahead.
    fn may_shorten(&self, body: &Body, openings: &[(Vec3, f32)], scene: &Scene) -> bool {
        let (Some(end), terrain) = (self.ahead().last(), scene.terrain_of(body.id)) else {
            return false;
        };
        let costs = terrain.materials().iter().map(|material| {
            scene.mobility(body.id).and_then(|it| it.cost(material)).unwrap_or(material.cost)
        });
        let [least, most] = costs.fold([1.0; 2], |[a, b], it| [it.at_most(a), it.at_least(b)]);
        let length = self.length_ahead(body.position);
        let is_near = |(center, radius): &(Vec3, f32)| {
            let by =
                ground(*center - body.position).length() + ground(end.position - *center).length();
            (by - 2.0 * (radius + body.radius)) * least < length * most
        };
        self.has_links || (self.ahead().len() > 1 || least < most) && openings.iter().any(is_near)
    }
}
