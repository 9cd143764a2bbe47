//! Carries out a plan, one action at a time: move, then act.

use bytemuck::{CheckedBitPattern, NoUninit, Zeroable};
use serde::{Deserialize, Serialize};

use super::facts::FactEffect;
use super::solver::fingerprint;
use super::{Action, Place, Planner};
use crate::brain::{Behavior, Context, Edit, Explanation, Hold, Status, Target};

/// How near a target with no range counts as reached.
const SLACK: f32 = 0.05;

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

    fn resume(&self, pursuit: &mut Progress, context: &mut Context) -> Status {
        // The action goes first: one that the game has completed must give what it gives, even if
        // its goal is lost on the same tick.
        self.carry_on(pursuit, None, context);
        let (mut may_start, mut may_repeat) = (true, false);
        loop {
            if let Some(status) = self.review(pursuit, may_repeat, context) {
                self.close_notes(context);
                return status;
            }
            if !matches!(pursuit.phase, Phase::Ready | Phase::Arrived) {
                return Status::Running;
            }
            if !may_start {
                context.stay_awake();
                return Status::Running;
            }
            may_repeat = self.begin(pursuit, context);
            may_start = pursuit.phase == Phase::Arrived;
        }
    }

    fn cancel(&self, _: &Progress, context: &mut Context) {
        self.close_notes(context);
    }

    fn branch(&self, pursuit: &Progress) -> Option<usize> {
        pursuit.goal()
    }

    fn explain(&self, pursuit: &Progress, context: &mut Context, out: &mut Explanation) {
        self.describe(pursuit, context, out);
    }

    fn adapt(
        &self,
        pursuit: Option<&mut Progress>,
        edit: &mut Edit,
        context: &mut Context,
    ) -> bool {
        self.follow_edit(pursuit, edit, context)
    }
}

impl Planner {
    /// The action at the plan's present step, with its index. None once the plan has run out.
    pub(super) fn action(&self, pursuit: &Progress, context: &Context) -> Option<(usize, &Action)> {
        pursuit.goal()?;
        let index = *self.notes(context).steps.get(pursuit.step as usize)? as usize;
        Some((index, self.actions.get(index)?))
    }

    /// Says whether the step ended at once, and may need another go.
    fn begin(&self, pursuit: &mut Progress, context: &mut Context) -> bool {
        let Some((_, action)) = self.action(pursuit, context) else {
            self.idle(pursuit, context);
            return false;
        };
        let is_far = |place: &Place| !context.quietly(|context| place.is_in_range(context));
        let moves = pursuit.phase == Phase::Ready && action.place.as_ref().is_some_and(is_far);
        let name;
        (pursuit.phase, name) = if moves { (Phase::Move, "move") } else { (Phase::Act, "act") };
        if let Some(entry) = context.trace("phase", name) {
            entry.add("action", action.name.as_str());
        }
        let step_start = context.quietly(|context| StepStart {
            predicted: self.predicted(action, context),
            effects: context.side_effects(),
        });
        self.carry_on(pursuit, Some(step_start), context) == StepResult::NotYet
    }

    /// Runs the move or the act that is under way, if any. One that begins now has a `step_start`.
    fn carry_on(
        &self,
        pursuit: &mut Progress,
        step_start: Option<StepStart>,
        context: &mut Context,
    ) -> StepResult {
        let mut yielded = StepResult::AsPlanned;
        let Some((index, action)) = self.action(pursuit, context) else { return yielded };
        let child = match pursuit.phase {
            Phase::Move => action.place.as_ref().map(|place| place.approach),
            Phase::Act => action.body,
            _ => return yielded,
        };
        match child.map_or(Status::Success, |child| context.run(child)) {
            Status::Running => {}
            Status::Success if pursuit.phase == Phase::Move => pursuit.phase = Phase::Arrived,
            Status::Success => {
                action.gives.iter().for_each(|fact_effect| fact_effect.write(context));
                let goal = pursuit.goal as usize;
                if let Some(step_start) = step_start {
                    yielded =
                        context.quietly(|context| self.judge(goal, index, step_start, context));
                }
                if yielded == StepResult::InVain {
                    self.rest(index, context);
                } else {
                    context.with_storage(&self.notes, |notes, _| notes.succeed(index));
                }
                (pursuit.phase, pursuit.step) = (Phase::Ready, pursuit.step + 1);
            }
            Status::Failure => {
                self.rest(index, context);
                // The plan has run out. Its goal may be met all the same.
                (pursuit.phase, pursuit.step) = (Phase::Ready, u32::MAX);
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
        let fact_effects = action.gives.iter().filter(|fact_effect| fact_effect.key.is_none());
        fingerprint(
            fact_effects.map(|fact_effect| self.facts[fact_effect.fact.index()].sense(context)),
        )
    }

    fn judge(
        &self,
        goal: usize,
        index: usize,
        step_start: StepStart,
        context: &Context,
    ) -> StepResult {
        let (action, Some(aim)) = (&self.actions[index], self.work.worker().aims.get(goal)) else {
            return StepResult::AsPlanned;
        };
        let has_rival = |fact_effect: &FactEffect| {
            let others =
                aim.actions.iter().map(|other| *other as usize).filter(|other| *other != index);
            others
                .flat_map(|other| &self.actions[other].gives)
                .any(|other| other.fact == fact_effect.fact)
        };
        let is_owed = |fact_effect: &&FactEffect| {
            let sensor = &self.facts[fact_effect.fact.index()];
            fact_effect.key.is_none()
                && aim.facts.contains(&(fact_effect.fact.index() as u32))
                && (fact_effect.adds || sensor.sense(context) != sensor.code(fact_effect.value))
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

    pub(super) fn stop(&self, pursuit: &Progress, context: &mut Context) {
        let Some((_, action)) = self.action(pursuit, context) else { return };
        let approach = action.place.as_ref().map(|place| place.approach);
        approach.into_iter().chain(action.body).for_each(|child| context.cancel(child));
    }

    /// Clears the plan and the destination.
    pub(super) fn idle(&self, pursuit: &mut Progress, context: &mut Context) {
        if pursuit.phase != Phase::Idle {
            self.stop(pursuit, context);
            (pursuit.phase, pursuit.goal, pursuit.step) = (Phase::Idle, 0, 0);
            context.trace("phase", "idle");
        }
    }
}

impl Place {
    /// False where it cannot be told, which leaves the matter to `move_to`.
    fn is_in_range(&self, context: &Context) -> bool {
        let within = || {
            let (me, target) = (context.entities().body(context.me())?, context.target(&self.at)?);
            let range = self.range.as_ref().map_or(0.0, |range| context.number(range) as f32);
            let range = match target {
                _ if range > 0.0 => range,
                Target::Entity(id) => me.radius + context.entities().body(id)?.radius + SLACK,
                Target::Point(_) => SLACK,
            };
            Some(me.position.distance(context.entities().position(target)?) <= range)
        };
        !self.at.is_random() && within() == Some(true)
    }
}
