//! One physics frame: poses in, the step, signals out, and bodies moved.

use godot::prelude::*;
use wits::{EntityId, Vec3, World};

use crate::body::Body;
use crate::fault::{Fallible, describe, report};
use crate::joining::{self, emit_cancel};
use crate::member::{Member, either};
use crate::queries::Queries;
use crate::request::WitsRequest;
use crate::space::Space;
use crate::stage::{PendingSignal, Registration, Shared, Stage};

pub fn run(shared: &Shared, seconds: f32, queries: &Queries) {
    // Requests that are made again go first, as this step may cancel them.
    shared.borrow_mut().repeat_requests();
    deliver(shared);
    {
        let mut stage = shared.borrow_mut();
        stage.despawn_absent();
        stage.report_poses();
        stage.answer(queries);
        let stepped = stage.step(seconds);
        report(&stage.node, stepped);
    }
    deliver(shared);
    let ids: Vec<_> = shared.borrow().world.agents().collect();
    ids.into_iter().for_each(|id| _ = drive(shared, id, seconds));
}

/// Swaps in each brain that has been edited, and lets in the agents that waited for one.
pub fn reload(shared: &Shared) {
    let edited = shared.borrow().brains.edited();
    for path in &edited {
        let (mut node, read) = {
            let stage = &mut *shared.borrow_mut();
            (stage.node.clone(), stage.brains.read(path, &mut stage.world))
        };
        let Some(changes) = report(&node, read) else { continue };
        let waiting = std::mem::take(&mut shared.borrow_mut().waiting);
        waiting.iter().for_each(|member| joining::join(shared, member));
        if node.is_instance_valid() {
            node.emit_signal("reloaded", &[path.to_variant(), changes.to_string().to_variant()]);
        }
        if !node.is_instance_valid() {
            return;
        }
    }
}

/// A handler may free anyone or load a save, so each signal is checked in its turn.
fn deliver(shared: &Shared) {
    let next = || shared.borrow_mut().news.pop_front();
    let member = |id| {
        shared
            .borrow()
            .registrations
            .get(&id)
            .map(|registration: &Registration| registration.member.clone())
    };
    while let Some(news) = next() {
        match news {
            PendingSignal::Cancel(ticket) => {
                let request = shared.borrow_mut().open.remove(&ticket);
                if let (Some(member), Some(request)) = (member(ticket.agent()), request) {
                    emit_cancel(&member, &request);
                }
            }
            PendingSignal::Cue(id, name) => {
                let name = shared.borrow().word(name).to_variant();
                member(id).map(|member| member.node().emit_signal("cued", &[name]));
            }
            PendingSignal::Request(ticket, action, args) => {
                let Some(member) = member(ticket.agent()) else { continue };
                let request = WitsRequest::open(shared, ticket, action, &args);
                member.node().emit_signal("requested", &[request.to_variant()]);
            }
        }
    }
}

fn drive(shared: &Shared, id: EntityId, seconds: f32) -> Option<()> {
    let (mut body, steering, slides, (moves, turns)) = {
        let stage = shared.borrow();
        let registration = stage
            .registrations
            .get(&id)
            .filter(|registration| registration.member.node().can_process())?;
        (
            registration.body.clone(),
            stage.world.steering_of(id).ok()?,
            registration.slides,
            registration.member.is_driven(),
        )
    };
    if steering.flies && body.space() != Space::Deep {
        // A 2D node has no height, so Wits keeps a flyer's.
        let climb = Vec3::Y * steering.velocity.y * seconds;
        shared.borrow_mut().world.move_body(id, climb, Vec3::ZERO).ok()?;
    }
    if moves && slides {
        body.slide(steering.velocity, steering.flies);
    } else if moves && steering.velocity != Vec3::ZERO {
        body.place(body.position() + steering.velocity * seconds);
    }
    if turns {
        body.turn(steering.facing);
    }
    Some(())
}

impl Stage {
    fn repeat_requests(&mut self) {
        let mut ids = std::mem::take(&mut self.resumed);
        ids.sort_unstable();
        ids.dedup();
        let minds = ids.into_iter().filter_map(|id| self.world.mind(id).ok());
        let untold = minds.flat_map(|mind| mind.requests());
        let untold = untold.filter(|request| !self.open.contains_key(&request.ticket));
        self.news.extend(untold.map(PendingSignal::request));
    }

    pub fn report_poses(&mut self) {
        for (id, registration) in &mut self.registrations {
            let result = registration.report(*id, &mut self.world);
            if !std::mem::replace(&mut registration.is_faulty, result.is_err()) {
                report(&registration.member.node(), result);
            }
        }
    }

    fn step(&mut self, seconds: f32) -> Fallible<()> {
        if let Some(bodies) = &self.points_of_interest {
            let points = bodies.iter().filter(|body| body.is_present()).map(Body::position);
            let points: Vec<_> = points.filter(|point| point.is_finite()).collect();
            self.world.set_points_of_interest(&[], &points)?;
        }
        self.world.advance(seconds)?;
        let now = self.world.tick();
        self.paths.extend(self.world.path_requests().iter().map(|request| (*request, now)));
        let output = self.world.output();
        self.news
            .extend(output.cancels().iter().map(|cancel| PendingSignal::Cancel(cancel.ticket)));
        self.news.extend(output.cues().iter().map(|cue| PendingSignal::Cue(cue.agent, cue.name)));
        self.news.extend(output.requests().map(PendingSignal::request));
        for warning in output.warnings() {
            if let Some(registration) = self.registrations.get(&warning.agent) {
                godot_warn!("{}: {}", describe(&registration.member.node()), warning.message);
            } else {
                godot_warn!("{}", warning.message);
            }
        }
        Ok(())
    }
}

impl Registration {
    fn report_pose(&mut self, id: EntityId, world: &mut World) -> Fallible<()> {
        let mut position = self.body.position();
        if self.body.space() != Space::Deep {
            position.y = world.body(id).map_or(0.0, |body| body.position.y);
        }
        if self.is_new {
            world.teleport(id, position)?;
            self.is_new = false;
        }
        let (_, turns) = self.member.is_driven();
        let facing = if turns { self.body.facing() } else { world.steering_of(id)?.facing };
        Ok(world.set_pose(id, position, facing)?)
    }

    fn report(&mut self, id: EntityId, world: &mut World) -> Fallible<()> {
        if !matches!(self.body, Body::Group(_)) {
            self.report_pose(id, world)?;
        }
        let (faction, visibility) =
            either!(&self.member, node => (node.bind().faction.clone(), node.bind().visibility));
        if faction != self.faction {
            world.set_faction(id, &faction.to_string())?;
            self.faction = faction;
        }
        if visibility != self.visibility {
            world.set_visibility(id, visibility)?;
            self.visibility = visibility;
        }
        Ok(())
    }
}
