//! Runs a `jobs` node: carries on with the current job, and opens the queue only when that ends or
//! an event comes.

use bytemuck::{CheckedBitPattern, NoUninit, Zeroable};
use serde::{Deserialize, Serialize};

use super::queue::Queue;
use super::{JobCall, Jobs, Kind, Placement};
use crate::brain::{Behavior, Context, Edit, Explanation, Expr, Failure, Status};

#[derive(Clone, Copy, NoUninit, CheckedBitPattern, Zeroable, Serialize, Deserialize)]
#[repr(C)]
pub(super) struct Current {
    pub phase: Phase,
    /// Of the first job in the queue, unless that is empty.
    pub kind: u32,
}

#[derive(Clone, Copy, PartialEq, NoUninit, CheckedBitPattern, Zeroable, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[repr(u32)]
pub(super) enum Phase {
    /// No child runs, and the first job is yet to start: it waits for its claim or the next tick.
    Starting = 0,
    /// The first job's `do` runs.
    Working = 1,
    /// The queue is empty, and `idle` runs if it has not finished.
    Idle = 2,
}

/// Why a job failed, for the trace.
#[derive(Clone, Copy)]
pub(super) struct Fault<'a> {
    pub reason: &'static str,
    pub condition: Option<&'a Expr>,
}

impl From<&'static str> for Fault<'_> {
    fn from(reason: &'static str) -> Self {
        Self { reason, condition: None }
    }
}

/// How a job under way ended.
pub(super) struct Ending<'a> {
    /// Its place in the queue.
    pub at: usize,
    pub result: Result<(), Fault<'a>>,
}

/// One agent's queue, opened for one think.
pub(super) struct OpenQueue<'a, 'c> {
    pub node: &'a Jobs,
    pub queue: &'a mut Queue,
    pub current: &'a mut Current,
    pub context: &'a mut Context<'c>,
    /// A bit for each kind of which a job has both begun and ended in this think. Kinds may share
    /// a bit, which costs only a tick.
    pub instant_kinds: u64,
    /// A loop has gone round, so nothing more starts on this tick.
    pub has_looped: bool,
    /// Of the last job to end.
    pub result: Status,
}

impl Behavior for Jobs {
    type State = Current;
    const SLEEPS: bool = true;

    fn start(&self, current: &mut Current, context: &mut Context) -> Status {
        self.take_turn(current, context, |turn| {
            turn.queue.clear();
            if let Some(start) = &self.start {
                turn.push(start, 0.0);
            }
        })
    }

    /// The current job runs before the reactions, so that an answer which came on the same tick as
    /// an interrupt is not thrown away and asked for again.
    fn resume(&self, current: &mut Current, context: &mut Context) -> Status {
        let mut ending = None;
        match current.phase {
            Phase::Starting => {}
            Phase::Working => {
                let kind = self.kind(current.kind as usize);
                let broken = |context: &Context| {
                    context.storage(&self.queue).and_then(|queue| self.broken_while(queue, context))
                };
                // A claim that was taken away has cancelled the work, which must not start again.
                if kind.body.is_some_and(|body| !context.is_running(body)) {
                    ending = broken(context);
                }
                ending = ending.or_else(|| kind.work(context)).or_else(|| broken(context));
            }
            Phase::Idle => {
                if let Some(idle) = self.idle.filter(|idle| context.is_running(*idle)) {
                    context.run_once(idle);
                }
            }
        }
        if current.phase != Phase::Starting && ending.is_none() && context.events().count() == 0 {
            return Status::Running;
        }
        self.take_turn(current, context, |turn| ending.into_iter().for_each(|end| turn.end(end)))
    }

    fn on_stun(&self, current: &mut Current, context: &mut Context) {
        let event = context.events().open(0);
        let holds = |when: &Expr| context.truth(when);
        let mut fitting = self.reactions.iter().filter(|reaction| Some(reaction.event) == event);
        match fitting.find(|it| it.when.as_ref().is_none_or(holds)).map(|it| it.placement) {
            None => {}
            // The current job keeps its place, so it must not go on in the stun.
            Some(Placement::Append) => _ = self.take_turn(current, context, |_| {}),
            Some(_) => _ = self.resume(current, context),
        }
    }

    fn cancel(&self, _: &Current, context: &mut Context) {
        context.clear_storage(&self.queue);
    }

    fn branch(&self, current: &Current) -> Option<usize> {
        match current.phase {
            Phase::Idle => self.idle.map(|_| self.kinds.len()),
            _ => Some((current.kind as usize).min(self.kinds.len() - 1)),
        }
    }

    fn explain(&self, current: &Current, context: &mut Context, out: &mut Explanation) {
        self.list(current, context, out);
    }

    fn adapt(&self, current: Option<&mut Current>, edit: &mut Edit, context: &mut Context) -> bool {
        current.is_none_or(|current| self.follow_edit(current, edit, context))
    }
}

impl Jobs {
    pub(super) fn kind(&self, index: usize) -> &Kind {
        &self.kinds[index.min(self.kinds.len() - 1)]
    }

    fn take_turn(
        &self,
        current: &mut Current,
        context: &mut Context,
        first: impl FnOnce(&mut OpenQueue),
    ) -> Status {
        let status = context.with_storage(&self.queue, |queue, context| {
            let mut turn = OpenQueue {
                node: self,
                queue,
                current,
                context,
                instant_kinds: 0,
                has_looped: false,
                result: Status::Success,
            };
            first(&mut turn);
            turn.react();
            turn.settle()
        });
        if status != Status::Running {
            context.clear_storage(&self.queue);
        }
        status
    }

    /// The outermost job under way whose claim is lost, or whose `while` does not hold. One that has an errand of its own
    /// kind is passed over, as that errand's arguments stand in place of its own.
    pub(super) fn broken_while(&self, queue: &Queue, context: &Context) -> Option<Ending<'_>> {
        let jobs = queue.under_way();
        jobs.iter().enumerate().rev().find_map(|(at, job)| {
            if let Some(failure) = context.lost_claim(job.claim) {
                return Some(Ending { at, result: Err(failure.word().into()) });
            }
            let condition = self.kind(job.kind()).lasts_while.as_ref()?;
            let is_hidden = jobs[..at].iter().any(|errand| errand.kind() == job.kind());
            let fault = Fault { reason: "while", condition: Some(condition) };
            (!is_hidden && !context.truth(condition)).then_some(Ending { at, result: Err(fault) })
        })
    }
}

impl Kind {
    /// Starts or resumes its `do`.
    pub(super) fn work(&self, context: &mut Context) -> Option<Ending<'static>> {
        context.holds().take_failure();
        let result = match self.body.map_or(Status::Success, |body| context.run_once(body)) {
            Status::Running => return None,
            Status::Success => Ok(()),
            Status::Failure => {
                Err(context.holds().take_failure().map_or("failed", Failure::word).into())
            }
        };
        Some(Ending { at: 0, result })
    }
}

impl<'a> OpenQueue<'a, '_> {
    /// Starts jobs until one takes time or none is left.
    fn settle(&mut self) -> Status {
        while let Some(job) = self.queue.jobs.first() {
            if self.current.phase == Phase::Working {
                return Status::Running;
            }
            let kind = job.kind();
            self.stop();
            self.current.kind = kind as u32;
            if self.has_looped || !self.context.take_turn() {
                self.context.stay_awake();
                return Status::Running;
            }
            if !self.begin() {
                return Status::Running;
            }
        }
        if self.node.start.is_some() && self.node.idle.is_none() {
            return self.result;
        }
        if self.current.phase != Phase::Idle {
            *self.current = Current { phase: Phase::Idle, kind: 0 };
            if let Some(idle) = self.node.idle {
                self.context.run_once(idle);
            }
        }
        Status::Running
    }

    /// Cancels the child that runs.
    pub fn stop(&mut self) {
        let child = match std::mem::replace(&mut self.current.phase, Phase::Starting) {
            Phase::Starting => None,
            Phase::Working => self.node.kind(self.current.kind as usize).body,
            Phase::Idle => self.node.idle,
        };
        child.into_iter().for_each(|child| self.context.cancel(child));
    }

    pub fn kind_at(&self, at: usize) -> &'a Kind {
        self.node.kind(self.queue.jobs[at].kind())
    }

    /// Reads a condition that matters only now.
    pub fn holds(&mut self, condition: Option<&Expr>) -> bool {
        condition.is_none_or(|condition| self.context.quietly(|context| context.truth(condition)))
    }

    /// Adds a job at the end, with `priority` unless it has its own.
    pub fn push(&mut self, call: &JobCall, priority: f32) {
        self.context.quietly(|context| {
            let own =
                call.priority.as_ref().map(|own| context.number(own).clamp(-1e30, 1e30) as f32);
            let args = call.args.iter().map(|arg| context.value(arg).sanitized());
            self.queue.push(call.kind, own.filter(|own| !own.is_nan()).unwrap_or(priority), args);
        });
    }
}
