//! Carries out a plan, one action at a time: move, then act.

use bytemuck::{CheckedBitPattern, NoUninit, Zeroable};
use serde::{Deserialize, Serialize};

use super::facts::FactEffect;
use super::solver::fingerprint;
use super::{Action, Place, Planner};
use crate::brain::{Behavior, Child, Context, Edit, Explanation, Hold, Status, Target};
use crate::scene::Size;

#[derive(Clone, Copy, NoUninit, CheckedBitPattern, Zeroable, Serialize, Deserialize)]
#[repr(C)]
pub(super) struct Progress {
    pub phase: Phase,
    /// These two count only while there is a plan.
    pub goal: u32,
    pub step: u32,
    /// A search that waits in line, or all zeros, and the goal that it is for.
    pub search: Hold,
    pub sought: u32,
}

#[derive(Clone, Copy, PartialEq, NoUninit, CheckedBitPattern, Zeroable, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[repr(u32)]
pub(super) enum Phase {
    /// Nothing has been planned or traced yet.
    Fresh = 0,
    Idle = 1,
    /// The step's action has yet to start.
    Ready = 2,
    Move = 3,
    Arrived = 4,
    Act = 5,
}

/// How things stood as a step began.
#[derive(Clone, Copy)]
struct StepStart {
    predicted: u64,
    effects: u32,
}

/// What came of a step that succeeded as it began.
#[derive(Clone, Copy, PartialEq)]
enum StepResult {
    AsPlanned,
    /// The step changed none of its predicted facts, though the goal waits for such a change.
    InVain,
    /// The same, but it changed something and no other action could stand in, so it may yet get there.
    NotYet,
}

impl Progress {
    /// The goal that it has a plan for.
    pub fn goal(&self) -> Option<usize> {
        (!matches!(self.phase, Phase::Fresh | Phase::Idle)).then_some(self.goal as usize)
    }

    pub fn sought(&self) -> Option<usize> {
        (self.search != Hold::default()).then_some(self.sought as usize)
    }
}

impl Behavior for Planner {
    type State = Progress;
    const SLEEPS: bool = true;

    fn resume(&self, progress: &mut Progress, context: &mut Context) -> Status {
        // The action goes first: one that the game has completed must give what it gives, even if
        // its goal is lost on the same tick.
        self.carry_on(progress, None, context);
        let (mut may_start, mut may_repeat) = (true, false);
        loop {
            if let Some(status) = self.review(progress, may_repeat, context) {
                self.close_notes(context);
                return status;
            }
            if !matches!(progress.phase, Phase::Ready | Phase::Arrived) {
                return Status::Running;
            }
            if !may_start {
                context.stay_awake();
                return Status::Running;
            }
            may_repeat = self.begin(progress, context);
            may_start = progress.phase == Phase::Arrived;
        }
    }

    fn cancel(&self, _: &Progress, context: &mut Context) {
        self.close_notes(context);
    }

    fn branch(&self, progress: &Progress) -> Option<usize> {
        progress.goal()
    }

    fn explain(&self, progress: &Progress, context: &mut Context, out: &mut Explanation) {
        self.describe(progress, context, out);
    }

    fn adapt(
        &self,
        progress: Option<&mut Progress>,
        edit: &mut Edit,
        context: &mut Context,
    ) -> bool {
        self.follow_edit(progress, edit, context)
    }
}

impl Planner {
    /// The action at the plan's present step, with its index. None once the plan has run out.
    pub(super) fn action(
        &self,
        progress: &Progress,
        context: &Context,
    ) -> Option<(usize, &Action)> {
        progress.goal()?;
        let index = *self.notes(context).steps.get(progress.step as usize)? as usize;
        Some((index, self.actions.get(index)?))
    }

    /// Says whether the step ended at once, and may need another go.
    fn begin(&self, progress: &mut Progress, context: &mut Context) -> bool {
        let Some((_, action)) = self.action(progress, context) else {
            self.idle(progress, context);
            return false;
        };
        let is_far = |place: &Place| !context.quietly(|context| place.is_in_range(context));
        let moves = progress.phase == Phase::Ready && action.place.as_ref().is_some_and(is_far);
        let name;
        (progress.phase, name) = if moves { (Phase::Move, "move") } else { (Phase::Act, "act") };
        if let Some(entry) = context.trace("phase", name) {
            entry.add("action", action.name.as_str());
        }
        let step_start = context.quietly(|context| StepStart {
            predicted: self.predicted(action, context),
            effects: context.side_effects(),
        });
        self.carry_on(progress, Some(step_start), context) == StepResult::NotYet
    }

    /// Runs the move or the act that is under way, if any. One that begins now has a `step_start`.
    fn carry_on(
        &self,
        progress: &mut Progress,
        step_start: Option<StepStart>,
        context: &mut Context,
    ) -> StepResult {
        let mut yielded = StepResult::AsPlanned;
        let Some((index, action)) = self.action(progress, context) else { return yielded };
        if !matches!(progress.phase, Phase::Move | Phase::Act) {
            return yielded;
        }
        match action.child(progress.phase).map_or(Status::Success, |child| context.run(child)) {
            Status::Running => {}
            Status::Success if progress.phase == Phase::Move => progress.phase = Phase::Arrived,
            Status::Success => {
                action.gives.iter().for_each(|effect| effect.write(context));
                let goal = progress.goal as usize;
                if let Some(step_start) = step_start {
                    yielded =
                        context.quietly(|context| self.judge(goal, index, step_start, context));
                }
                if yielded == StepResult::InVain {
                    self.rest(index, context);
                } else {
                    context.with_storage(&self.notes, |notes, _| notes.succeed(index));
                }
                (progress.phase, progress.step) = (Phase::Ready, progress.step + 1);
            }
            Status::Failure => {
                self.rest(index, context);
                // The plan has run out. Its goal may be met all the same.
                (progress.phase, progress.step) = (Phase::Ready, u32::MAX);
            }
        }
        yielded
    }

    /// Leaves a failed action out of plans for a while.
    fn rest(&self, action: usize, context: &mut Context) {
        let seconds = context.quietly(|context| context.number(&self.retry));
        context.with_storage(&self.notes, |notes, context| {
            notes.fail(action, context.tick_rate().ticks(seconds), context.clock());
        });
    }

    /// A fingerprint of the derived facts that an action predicts, as they stand.
    fn predicted(&self, action: &Action, context: &Context) -> u64 {
        let effects = action.gives.iter().filter(|effect| effect.key.is_none());
        fingerprint(effects.map(|effect| self.sense(effect.fact, context)))
    }

    fn judge(
        &self,
        goal: usize,
        index: usize,
        step_start: StepStart,
        context: &Context,
    ) -> StepResult {
        let (action, Some(scope)) = (&self.actions[index], self.work.worker().scopes.get(goal))
        else {
            return StepResult::AsPlanned;
        };
        let has_rival = |effect: &FactEffect| {
            let others =
                scope.actions.iter().map(|other| *other as usize).filter(|other| *other != index);
            others
                .flat_map(|other| &self.actions[other].gives)
                .any(|other| other.fact == effect.fact)
        };
        let is_owed = |effect: &&FactEffect| {
            let sensor = &self.facts[effect.fact.index()];
            effect.key.is_none()
                && scope.facts.contains(&(effect.fact.index() as u32))
                && (effect.adds || sensor.sense(context) != sensor.code(effect.value))
        };
        let did_nothing = context.side_effects() == step_start.effects;
        let mut owed = action.gives.iter().filter(is_owed).peekable();
        if owed.peek().is_none() || self.predicted(action, context) != step_start.predicted {
            StepResult::AsPlanned
        } else if did_nothing || owed.any(has_rival) {
            StepResult::InVain
        } else {
            StepResult::NotYet
        }
    }

    pub(super) fn stop(&self, progress: &Progress, context: &mut Context) {
        let Some((_, action)) = self.action(progress, context) else { return };
        [Phase::Move, Phase::Act]
            .into_iter()
            .flat_map(|it| action.child(it))
            .for_each(|it| context.cancel(it));
    }

    /// Clears the plan and the destination.
    pub(super) fn idle(&self, progress: &mut Progress, context: &mut Context) {
        if progress.phase != Phase::Idle {
            self.stop(progress, context);
            (progress.phase, progress.goal, progress.step) = (Phase::Idle, 0, 0);
            context.trace("phase", "idle");
        }
    }
}

impl Action {
    /// The child that runs in a phase.
    pub fn child(&self, phase: Phase) -> Option<Child> {
        match phase {
            Phase::Move => self.place.as_ref().map(|place| place.approach),
            Phase::Act => self.body,
            _ => None,
        }
    }
}

impl Place {
    /// False where it cannot be told, which leaves the matter to `move_to`.
    fn is_in_range(&self, context: &Context) -> bool {
        let within = || {
            let (me, target) = (context.entities().body(context.me())?, context.target(&self.at)?);
            let range = self.range.as_ref().map_or(0.0, |range| context.number(range) as f32);
            let tolerance = Size::of(me.radius).tolerance();
            let range = match target {
                _ if range > 0.0 => range,
                Target::Entity(id) => me.radius + context.entities().body(id)?.radius + tolerance,
                Target::Point(_) => tolerance,
            };
            Some(me.position.distance(context.entities().position(target)?) <= range)
        };
        !self.at.is_random() && within() == Some(true)
    }
}
