//! Runs one job from start to end: its claim, its needs and their errands, and its follow-up job.

use super::run::{Ending, Fault, OpenQueue, Phase};
use super::{FollowUp, JobCall, Need};
use crate::brain::{ClaimCall, Hold, Outcome};

/// The most errands under way at once, each for the next.
const DEEPEST_ERRAND: usize = 16;
/// The most errands that one job runs without getting its needs met.
const MOST_ERRANDS: u16 = 100;

fn bit(kind: usize) -> u64 {
    1 << (kind % 64)
}

impl<'a> OpenQueue<'a, '_> {
    /// Tries to start the first job. False if it must wait for its claim.
    pub fn begin(&mut self) -> bool {
        (0..self.queue.under_way().len()).rev().for_each(|at| self.bind(at));
        let (node, kind) = (self.node, self.kind_at(0));
        let failed = |fault| Some(Ending { at: 0, result: Err(fault) });
        let mut ending = self.context.quietly(|context| node.broken_while(self.queue, context));
        if let (None, Some(call)) = (&ending, &kind.claim) {
            let Some(outcome) = self.claim(call) else {
                // The wait may be long, so watch what would end it.
                node.broken_while(self.queue, self.context);
                return false;
            };
            ending = outcome.err().and_then(|failure| failed(failure.word().into()));
        }
        let ending = ending.or_else(|| {
            match kind.needs.iter().find(|need| !self.holds(Some(&need.condition))) {
                Some(need) => self.send_errand(need).err().and_then(failed),
                None => self.start_work(),
            }
        });
        if let Some(ending) = ending {
            let ended = &self.queue.jobs[..=ending.at];
            self.instant_kinds |= ended.iter().fold(0, |bits, job| bits | bit(job.kind()));
            self.end(ending);
        }
        true
    }

    /// Lets expressions read a job's arguments.
    fn bind(&mut self, at: usize) {
        for ((_, key), value) in self.kind_at(at).takes.iter().zip(self.queue.args(at)) {
            self.context.set(key, *value);
        }
    }

    fn claim(&mut self, call: &ClaimCall) -> Option<Outcome> {
        let hold = &mut self.queue.jobs[0].claim;
        if *hold == Hold::default() {
            match self.context.quietly(|context| context.claim(call)) {
                Ok(asked) => *hold = asked,
                Err(failure) => return Some(Err(failure)),
            }
        }
        self.context.outcome(*hold)
    }

    fn send_errand(&mut self, need: &'a Need) -> Result<(), Fault<'a>> {
        let fault = |reason| Fault { reason, condition: Some(&need.condition) };
        let errand = need.errand.as_ref().filter(|_| self.queue.jobs[0].errands_run < MOST_ERRANDS);
        let priority = self.queue.jobs[self.queue.errands].priority;
        self.push_follower(errand.ok_or(fault("need"))?, priority);
        let under_way = 0..self.queue.errands + 1;
        if self.queue.errands >= DEEPEST_ERRAND || self.queue.twin_of_last(under_way).is_some() {
            self.queue.remove(self.queue.last());
            return Err(fault("ring"));
        }
        self.queue.jobs[0].errands_run += 1;
        self.queue.move_last_to(0);
        self.queue.errands += 1;
        Ok(())
    }

    /// Adds a job that the current one has led to.
    fn push_follower(&mut self, call: &JobCall, priority: f32) {
        self.has_looped |= self.instant_kinds & bit(call.kind) != 0;
        self.push(call, priority);
    }

    fn start_work(&mut self) -> Option<Ending<'a>> {
        let kind = self.kind_at(0);
        let served = (self.queue.errands > 0).then(|| self.kind_at(1));
        if let Some(entry) = self.context.trace("job", &kind.name) {
            if let Some(target) = self.queue.args(0).iter().find(|arg| arg.entity().is_some()) {
                entry.add("target", *target);
            }
            if let Some(served) = served {
                entry.add("for", served.name.as_str());
            }
        }
        self.current.phase = Phase::Working;
        kind.work(self.context).or_else(|| self.node.broken_while(self.queue, self.context))
    }

    /// Takes a job off the queue, with its errands. An errand that fails with nothing to take its
    /// place fails the job that it was for.
    pub fn end(&mut self, Ending { at, result }: Ending) {
        self.stop();
        if at >= self.queue.under_way().len() {
            return;
        }
        (0..at).for_each(|_| self.drop_first());
        let (culprit, mut has_spread) = (self.kind_at(0), false);
        self.result = result.is_ok().into();
        loop {
            let (kind, is_errand) = (self.kind_at(0), self.queue.errands > 0);
            let follow_up = kind.follow_ups.iter().find(|follow_up| {
                follow_up.after.contains(&self.result) && self.holds(follow_up.when.as_ref())
            });
            let spreads =
                result.is_err() && is_errand && follow_up.is_none_or(|next| next.goes_last);
            if let (Err(fault), false) = (result, spreads) {
                self.trace_failure(&kind.name, fault, has_spread.then_some(&culprit.name));
            }
            match follow_up {
                Some(follow_up) => self.follow_with(follow_up),
                None => self.drop_first(),
            }
            if !spreads {
                return;
            }
            has_spread = true;
            self.bind(0);
        }
    }

    fn follow_with(&mut self, follow_up: &FollowUp) {
        let is_errand = self.queue.errands > 0;
        let ended = self.queue.jobs[0];
        // Other work must not inherit, or a loop that follows an interrupt would stay urgent.
        let inherits = follow_up.job.kind == ended.kind() || (is_errand && !follow_up.goes_last);
        self.push_follower(&follow_up.job, if inherits { ended.priority } else { 0.0 });
        self.drop_first();
        if follow_up.goes_last {
            self.append_last(true);
            return self.trim();
        }
        if is_errand {
            self.queue.errands += 1;
        } else if let Some(twin) = self.queue.twin_of_last(0..self.queue.last()) {
            self.merge_away(twin);
        }
        let gives_way = !inherits && follow_up.job.priority.is_none() && ended.priority > 0.0;
        let urgent =
            self.queue.jobs.iter().take_while(|job| gives_way && job.priority > 0.0).count();
        self.queue.move_last_to(urgent);
    }

    /// Removes the first job and frees its claim.
    pub fn drop_first(&mut self) {
        let job = self.queue.remove(0);
        self.context.holds().release(job.claim);
        self.queue.errands = self.queue.errands.saturating_sub(1);
    }

    /// Puts the current job back in the queue and drops its errands. The job's needs start the
    /// errands again if they are still required.
    pub fn suspend(&mut self) {
        let was_working = self.current.phase == Phase::Working && self.queue.errands == 0;
        self.stop();
        if was_working {
            for ((_, key), value) in self.kind_at(0).takes.iter().zip(self.queue.args_mut(0)) {
                *value = self.context.quietly(|context| context.get(key));
            }
        }
        (0..self.queue.errands).for_each(|_| self.drop_first());
        let job = &mut self.queue.jobs[0];
        job.errands_run = 0;
        self.context.holds().release(std::mem::take(&mut job.claim));
    }

    pub fn trace_failure(&mut self, job: &str, fault: Fault, errand: Option<&str>) {
        let Some(entry) = self.context.trace("job_failed", job) else { return };
        entry.add("reason", fault.reason);
        if let Some(condition) = fault.condition {
            entry.add("condition", condition.text());
        }
        if let Some(errand) = errand {
            entry.add("errand", errand);
        }
    }
}
