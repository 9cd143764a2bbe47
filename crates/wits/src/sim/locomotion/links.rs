//! Hands the links on a path to the game, and takes its answers.

use glam::Vec2;

use super::MoveState;
use super::link_lines::STANDOFF;
use super::steering::Stride;
use super::walker::Walker;
use crate::base::{Name, Value, ground};
use crate::navigate::LinkId;
use crate::scene::Link;
use crate::sim::avoidance::Queue;
use crate::sim::pathing::Refusal;
use crate::steer;

impl Walker<'_> {
    /// Whether the agent is held up so near to its next link that it may as well cross from here, as
    /// when someone stands on the start.
    pub fn is_kept_from_link(&self) -> bool {
        let is_near = |(id, distance): (LinkId, f32)| {
            distance < STANDOFF * self.body.radius
                && self.around.scene.terrain_of(self.body.id).jump(id).is_none()
        };
        self.mover.stall.ticks >= 2 * self.around.held_up
            && !self.mover.avoider.queue.is_in_line()
            && self.mover.path.next_link(self.body.position).is_some_and(is_near)
    }

    /// At the start of the link that is next on its path, asks the game to take the agent over.
    pub fn cross(&mut self) -> Stride {
        let wait = Stride::free(Vec2::ZERO);
        let Self { mover, around, body, .. } = self;
        let terrain = around.scene.terrain_of(body.id);
        let id = mover.path.ahead().first().and_then(|exit| exit.link);
        let link = id.and_then(|id| Some((id, terrain.links.get(&id)?)));
        let Some(((id, link), (hold, _))) = link.zip(mover.motion) else {
            mover.lose_path();
            return wait;
        };
        if mover.must_line_up(body, link) && !matches!(mover.avoider.queue, Queue::OntoLink) {
            return wait;
        }
        let jump = terrain.jump(id);
        // A jump lands only from its very start.
        let short = link.from.x - body.position.x;
        if jump.is_some() && short.abs() > self.walkable.size.skin() / 4.0 {
            let velocity = steer::arrive(Vec2::ZERO, Vec2::X * short, &self.limits, self.dt);
            return Stride::toward(ground(link.from), velocity, short.abs());
        }
        let mut values = [Value::None; Link::ARGUMENTS.len()];
        values[..3].copy_from_slice(&[link.from.into(), link.to.into(), f64::from(id.0).into()]);
        if let Some(jump) = jump {
            let [seconds, on_ledge] =
                [jump.seconds, jump.run_seconds].map(|it| f64::from(it).into());
            values[3..].copy_from_slice(&[
                jump.velocity.into(),
                seconds,
                on_ledge,
                jump.grabs_ladder.into(),
            ]);
        }
        let args: [_; 7] = std::array::from_fn(|at| (Name::new(Link::ARGUMENTS[at]), values[at]));
        let (args, output) = (&args[..if jump.is_some() { 7 } else { 3 }], &mut self.outbox.output);
        let request = self.mind.request_for(hold, link.action, args, around.step.now, output);
        mover.state = request.map_or(MoveState::Plain, |request| MoveState::Crossing {
            hold,
            request,
            link: id,
        });
        mover.path.skip(0);
        (mover.path.waypoints[0].link, mover.velocity) = (None, Vec2::ZERO);
        wait
    }

    /// Ends a crossing that the game has answered, or whose move is no longer the agent's.
    pub fn check_crossing(&mut self) {
        let MoveState::Crossing { hold, request, link } = self.mover.state else { return };
        let goes_on = self.mover.motion.is_some_and(|(present, _)| present == hold);
        let (outcome, step) = (self.mind.outcome(request), self.around.step);
        if goes_on && outcome.is_none() {
            return;
        }
        self.mind.withdraw(request, step.now, &mut self.outbox.output);
        (self.mover.state, self.mover.stall) = (MoveState::Plain, Default::default());
        if let Some(Err(_)) = outcome {
            let until = step.now.plus(step.rate.ticks(self.mind.brain.program().body.retry_links));
            self.outbox.refusals.push(Refusal { agent: self.body.id, link, until, during: hold });
        }
        if !goes_on || outcome != Some(Ok(())) {
            self.mover.lose_path();
        }
    }
}
