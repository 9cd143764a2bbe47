//! One agent's choice among candidates, which may take several turns.
//!
//! Every candidate gets the tests that need no path. One search then bounds the lengths of the paths
//! to the rest, and so their scores. They are judged in full from the highest bound down, until no
//! bound can beat the best score. So the result is what judging them all would give.

use serde::{Deserialize, Serialize};

use super::functions::{target, traveler};
use super::query::Query;
use crate::base::MinMax;
use crate::brain::{Context, Value};
use crate::sim::pathing::{Survey, Traveler, UNKNOWN, metered};

/// The most work in one turn, and what a turn allows for paths.
const MOST_WORK: usize = 4096;
const PATH_WORK: usize = 1024;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Verdict {
    /// Its score is at most the one that it has.
    Open,
    Scored,
    /// By this test.
    Dropped(u16),
    /// Another agent holds it.
    Taken,
    Gone,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Candidate {
    pub value: Value,
    /// Its place in the source's order.
    pub index: u32,
    pub verdict: Verdict,
    pub score: f32,
    lengths: [f32; 2],
}

impl Candidate {
    pub fn is_in(&self) -> bool {
        matches!(self.verdict, Verdict::Open | Verdict::Scored)
    }

    /// The highest score comes first, and of equals the first of the source.
    pub fn order(&self, other: &Self) -> std::cmp::Ordering {
        let by_score = || other.score.total_cmp(&self.score);
        other.is_in().cmp(&self.is_in()).then_with(by_score).then(self.index.cmp(&other.index))
    }
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
enum Stage {
    #[default]
    Test,
    Score,
    Judge,
}

/// These names are in saves.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Choice {
    pub candidates: Vec<Candidate>,
    stage: Stage,
    /// The candidate that the stage has come to.
    next: usize,
    /// The best that the judging has met. Once that ends, the winner.
    leader: Option<usize>,
    pub turns: u32,
    /// Work that the last turn did beyond its allowance.
    debt: u32,
}

impl Choice {
    pub fn add(&mut self, value: Value) {
        let (index, verdict) = (self.candidates.len() as u32, Verdict::Open);
        self.candidates.push(Candidate { value, index, verdict, score: 0.0, lengths: UNKNOWN });
    }

    /// The work to ask for next: what may well finish it, and the debt.
    pub fn next_turn(&self, query: &Query) -> u32 {
        let each = match self.stage {
            Stage::Test => query.tests.len() + 2,
            _ => 1,
        };
        let paths = if query.is_lazy || query.needs_lengths { PATH_WORK } else { 0 };
        let work = (self.candidates.len() * each + paths).clamp(1, MOST_WORK);
        self.debt.saturating_add(work as u32)
    }

    pub fn winner(&self) -> Option<&Candidate> {
        self.candidates.get(self.leader?)
    }

    /// Rules the winner out. The next turn goes on to the next best.
    pub fn pass_over(&mut self, verdict: Verdict) {
        let winner = self.leader.take().and_then(|at| self.candidates.get_mut(at));
        winner.into_iter().for_each(|winner| winner.verdict = verdict);
        self.next = 0;
    }

    /// Does the work that [`Choice::next_turn`] asked for, and says whether the choice is made.
    pub fn take_turn(&mut self, query: &Query, context: &mut Context) -> bool {
        let mut left = i64::from(self.next_turn(query) - self.debt);
        self.turns = self.turns.saturating_add(1);
        while left > 0 {
            let (work, searched) = metered(|| self.step(query, context));
            let Some(work) = work else { return true };
            left -= i64::from(work) + i64::from(searched);
        }
        self.debt = u32::try_from(-left).unwrap_or(u32::MAX).min(u32::MAX / 2);
        false
    }

    /// Gives the work done, or none once the choice is made.
    fn step(&mut self, query: &Query, context: &mut Context) -> Option<u32> {
        let Some(&candidate) = self.candidates.get(self.next) else {
            return self.end_stage(query, context);
        };
        let Candidate { value, lengths, .. } = candidate;
        let judge = |count| match query.objection(value, count, context) {
            Some(verdict) => (verdict, 0.0),
            None => (Verdict::Scored, query.score(value, context)),
        };
        let ((verdict, score), work) = match (self.stage, candidate.verdict) {
            (Stage::Test, _) => {
                let objection = query.objection(value, query.early_tests(), context);
                ((objection.unwrap_or(Verdict::Open), 0.0), query.early_tests().max(1))
            }
            (Stage::Score, Verdict::Open) if query.is_lazy => {
                let best_case = query.best_case(value, lengths, context);
                (best_case.map_or_else(|verdict| (verdict, 0.0), |score| (Verdict::Open, score)), 1)
            }
            (Stage::Score, Verdict::Open) => ((Verdict::Scored, query.score(value, context)), 1),
            (Stage::Judge, Verdict::Open) if !self.could_win(&candidate, query) => {
                return self.end_stage(query, context);
            }
            (Stage::Judge, Verdict::Open) => (judge(query.tests.len()), query.tests.len() + 1),
            (_, verdict) => ((verdict, candidate.score), 0),
        };
        let candidate = Candidate { verdict, score, ..candidate };
        self.candidates[self.next] = candidate;
        if self.stage == Stage::Judge
            && verdict == Verdict::Scored
            && self.winner().is_none_or(|leader| candidate.order(leader).is_lt())
        {
            self.leader = Some(self.next);
        }
        self.next += 1;
        Some(work as u32)
    }

    fn could_win(&self, candidate: &Candidate, query: &Query) -> bool {
        self.winner().is_none_or(|leader| {
            let is_near =
                |(_, share)| candidate.score > 0.0 && candidate.score >= leader.score * share;
            candidate.order(leader).is_lt() || query.among_best.is_some_and(is_near)
        })
    }

    fn end_stage(&mut self, query: &Query, context: &mut Context) -> Option<u32> {
        self.next = 0;
        match self.stage {
            Stage::Test => {
                self.stage = Stage::Score;
                Some(if query.is_lazy { self.survey(query, context) } else { 0 })
            }
            Stage::Score => {
                self.stage = Stage::Judge;
                self.candidates.sort_unstable_by(Candidate::order);
                Some(self.candidates.len() as u32 / 8)
            }
            Stage::Judge => {
                self.draw(query, context);
                // The world may have moved since the winner was tested.
                let winner = self.winner().filter(|_| self.turns > 1)?.value;
                let count = if query.is_random { 0 } else { query.tests.len() };
                self.pass_over(query.objection(winner, count, context)?);
                Some(1 + self.candidates.len() as u32 / 8)
            }
        }
    }

    fn survey(&mut self, query: &Query, context: &mut Context) -> u32 {
        context.with_scratch(|survey: &mut Survey, context| {
            let reader = context.reader();
            let is_open = |it: &Candidate| it.verdict == Verdict::Open;
            let is_needed = |it: &Traveler| query.needs_lengths || !it.knows_regions();
            let Some(traveler) = traveler(&reader).filter(is_needed) else { return 0 };
            let open = self.candidates.iter().filter(|it| is_open(it));
            let work = traveler.survey(open.filter_map(|it| target(it.value)), survey);
            let open = self.candidates.iter_mut().filter(|it| is_open(it));
            open.zip(&survey.lengths).for_each(|(candidate, lengths)| candidate.lengths = *lengths);
            work
        })
    }

    /// Replaces the best by a random one among the best, if the query asks for that.
    fn draw(&mut self, query: &Query, context: &mut Context) {
        let Some((picker, _)) = query.among_best else { return };
        let weight = |it: &Candidate| {
            if it.verdict == Verdict::Scored { it.score.at_most(f32::MAX) } else { 0.0 }
        };
        let scores = Vec::from_iter(self.candidates.iter().map(weight));
        self.leader = context.random(|rng| picker.pick(&scores, None, rng)).or(self.leader);
    }
}
