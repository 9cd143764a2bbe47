//! Runs a `utility`.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use super::super::{Picker, best};
use super::explain::tidy;
use super::rank::{Candidate, Ranking};
use super::{Choice, Commit, Utility};
use crate::base::{Rng, Tick};
use crate::brain::{Behavior, Context, Edit, Explanation, Status, Timer, Value};

#[derive(Clone, Copy, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C, packed(4))]
pub(super) struct Running {
    pub chosen: Candidate,
    /// The tick from which `every` counts.
    pub started: Tick,
    commitment: Timer,
    /// How many candidates the storage lists as failed. At 0 its contents are stale.
    pub failures: u32,
    /// 1 if the option broke a commitment. While its score is above 0, only urgent options replace
    /// it.
    #[serde(default)]
    emergency: u32,
}

impl Behavior for Utility {
    type State = Running;
    const SLEEPS: bool = true;

    fn start(&self, running: &mut Running, context: &mut Context) -> Status {
        running.started = context.now();
        self.with_ranking(running, context, |running, ranking, context| {
            self.rank(ranking, context);
            let first =
                self.previous_winner(ranking, context).or_else(|| self.pick(ranking, context));
            if first.is_none() {
                context.set(&self.last_option, 0);
            }
            self.try_from(first, running, ranking, context)
        })
    }

    /// The option runs first: finishing often clears the need that scored it, and is still success.
    fn resume(&self, running: &mut Running, context: &mut Context) -> Status {
        let body = self.option(running.chosen).body;
        let status = context.run(body);
        if status == Status::Success {
            context.assign(&self.option(running.chosen).gives);
            self.note_success(context);
            return status;
        }
        self.with_ranking(running, context, |running, ranking, context| {
            let next = if status == Status::Failure {
                self.replace_failed(running, ranking, context)
            } else {
                let Some(next) = self.review(running, ranking, context) else { return status };
                context.cancel(body);
                next
            };
            self.try_from(next, running, ranking, context)
        })
    }

    fn cancel(&self, _: &Running, context: &mut Context) {
        context.set(&self.last_option, 0);
    }

    fn branch(&self, running: &Running) -> Option<usize> {
        Some(running.chosen.option as usize)
    }

    fn explain(&self, running: &Running, context: &mut Context, out: &mut Explanation) {
        let mut ranking = Ranking::default();
        self.recall_failures(running, &mut ranking, context);
        self.describe(running, &ranking.failed, context, out);
    }

    fn adapt(&self, running: Option<&mut Running>, edit: &mut Edit, context: &mut Context) -> bool {
        self.follow_edit(running, edit, context)
    }
}

impl Utility {
    pub fn option(&self, candidate: Candidate) -> &Choice {
        &self.options[(candidate.option as usize).min(self.options.len() - 1)]
    }

    /// Lends scratch memory that lists the failed candidates, and keeps that list if the node runs on.
    fn with_ranking(
        &self,
        running: &mut Running,
        context: &mut Context,
        decide: impl FnOnce(&mut Running, &mut Ranking, &mut Context) -> Status,
    ) -> Status {
        context.with_scratch(|ranking: &mut Ranking, context| {
            self.recall_failures(running, ranking, context);
            let status = decide(running, ranking, context);
            running.failures = ranking.failed.len() as u32;
            if status == Status::Running && running.failures > 0 {
                context.with_storage(&self.failed, |kept, _| kept.clone_from(&ranking.failed));
            }
            status
        })
    }

    fn recall_failures(&self, running: &Running, ranking: &mut Ranking, context: &mut Context) {
        ranking.failed.clear();
        if running.failures > 0 {
            context.with_storage(&self.failed, |kept, _| ranking.failed.extend_from_slice(kept));
        }
    }

    /// What should replace the running option, if it must go: another candidate, or nothing.
    fn review(
        &self,
        running: &mut Running,
        ranking: &mut Ranking,
        context: &mut Context,
    ) -> Option<Option<usize>> {
        let is_committed = self.is_committed(running, context);
        if is_committed && !self.has_urgent {
            return None;
        }
        let every =
            self.every.as_ref().map_or(0, |every| context.tick_rate().ticks(context.number(every)));
        let inertia = context.every(running.started, every, |context| {
            self.rank(ranking, context);
            self.inertia(context)
        })?;
        let held = ranking.find(running.chosen);
        let own = held.map_or(0.0, |at| ranking.scores[at]);
        if is_committed || (running.emergency != 0 && own > 0.0) {
            // No draw here: how often a think that changes nothing runs depends on sleep.
            let may_break_in = |rival: Candidate| {
                self.option(rival).is_urgent
                    && !(is_committed && rival.option == running.chosen.option)
            };
            let all = ranking.candidates.iter().zip(&ranking.scores);
            let leader =
                best(all.map(|(&rival, &score)| if may_break_in(rival) { score } else { 0.0 }))?;
            if own > 0.0 && ranking.scores[leader] <= own + inertia {
                return None;
            }
            running.emergency = 1;
            // The option that gives way may have a better target, which could not break in.
            context.stay_awake();
            return Some(Some(leader));
        }
        let picker = self.picker.with_inertia(inertia).unwrap_or(self.picker);
        if picker.keeps(&ranking.scores, held) {
            return None;
        }
        running.emergency = 0;
        let next = self.pick(ranking, context);
        if next.is_none() {
            context.set(&self.last_option, 0);
        }
        Some(next)
    }

    pub fn inertia(&self, context: &Context) -> f32 {
        self.inertia.as_ref().map_or(0.0, |inertia| context.number(inertia).clamp(0.0, 1e30) as f32)
    }

    pub fn is_committed(&self, running: &Running, context: &Context) -> bool {
        match &self.option(running.chosen).commit {
            None => false,
            Some(Commit::For(duration)) => !running.commitment.is_up(duration, context),
            Some(Commit::While(condition)) => context.truth(condition),
        }
    }

    fn replace_failed(
        &self,
        running: &mut Running,
        ranking: &mut Ranking,
        context: &mut Context,
    ) -> Option<usize> {
        running.emergency = 0;
        self.leave_out(running.chosen, ranking, context);
        self.rank(ranking, context);
        if ranking.is_spent() { None } else { self.pick(ranking, context) }
    }

    fn pick(&self, ranking: &Ranking, context: &mut Context) -> Option<usize> {
        let leader = best(ranking.scores.iter().copied())?;
        if self.picker == Picker::default() {
            return Some(leader);
        }
        context.random(|rng: &mut Rng| self.picker.pick(&ranking.scores, None, rng))
    }

    /// Starts a candidate, and the next best for as long as they fail at once.
    fn try_from(
        &self,
        mut next: Option<usize>,
        running: &mut Running,
        ranking: &mut Ranking,
        context: &mut Context,
    ) -> Status {
        while let Some(at) = next {
            running.chosen = ranking.candidates[at];
            let status = self.begin(running, ranking.scores[at], context);
            if status != Status::Failure {
                return status;
            }
            if !context.take_turn() {
                let name = &self.option(running.chosen).name;
                context.warn(name, "options fail: the limit on attempts in one tick was reached");
                break;
            }
            next = self.replace_failed(running, ranking, context);
        }
        Status::Failure
    }

    fn begin(&self, running: &mut Running, score: f32, context: &mut Context) -> Status {
        let (chosen, option) = (running.chosen, self.option(running.chosen));
        if let Some(targets) = self.targets.filter(|_| option.each.is_some()) {
            context.set(&targets.it, chosen.target);
        }
        let (mark, effects) = (context.trace_mark(), context.side_effects());
        let status = context.run(option.body);
        if status == Status::Success {
            context.assign(&option.gives);
        }
        let has_acted = context.side_effects() != effects;
        // What ends at once and does nothing leaves no mark, so that the agent can sleep.
        if status == Status::Running || (status == Status::Success && has_acted) {
            self.note_score(score, context);
            if status == Status::Success {
                self.note_success(context);
            }
        }
        // An option that fails at once and does nothing was never really chosen. Tracing it would
        // repeat on every tick that the node starts again.
        if (status != Status::Failure || has_acted)
            && self.note_choice(chosen, context)
            && let Some(entry) = context.trace_at(mark, "choose", &option.name)
        {
            entry.add("score", tidy(score));
            if option.each.is_some() {
                entry.add("target", Value::from(chosen.target));
            }
        }
        if status == Status::Running {
            if let Some(Commit::For(duration)) = &option.commit {
                running.commitment = Timer::start(duration, context);
            }
            // These are read now so that a change in them wakes the agent.
            let is_committed = self.is_committed(running, context);
            self.inertia(context);
            self.every.as_ref().map(|every| context.number(every));
            // A random pick may have passed over an urgent option that leads.
            if is_committed && self.has_urgent && self.picker != Picker::default() {
                context.stay_awake();
            }
        }
        status
    }

    /// Remembers the choice, and says whether it differs from the last.
    fn note_choice(&self, chosen: Candidate, context: &mut Context) -> bool {
        let before = context.side_effects();
        // Only this node writes these keys, so a change in them need not wake it.
        context.quietly(|context| {
            context.set(&self.last_option, chosen.option + 1);
            self.targets.iter().for_each(|targets| context.set(&targets.last, chosen.target));
        });
        context.side_effects() != before
    }
}
