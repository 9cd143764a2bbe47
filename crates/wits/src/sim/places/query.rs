//! What a `pick` asks of each candidate: its tests, cheapest first, and its score.

use super::choice::Verdict;
use crate::brain::{Compiler, Context, Estimate, Expr, Question, Spec, Type, Value};
use crate::decide::scoring::Formula;
use crate::decide::utility::Picker;

pub(super) struct Query {
    /// Those that need no path to the candidate come first.
    pub tests: Vec<Expr>,
    /// One for each of the last tests, which wait until a candidate could win.
    late_tests: Vec<Estimate>,
    pub score: Option<Formula>,
    /// One for each input of the score.
    inputs: Vec<Estimate>,
    /// Paths are first bounded, and found only for the candidates that could win.
    pub is_lazy: bool,
    pub needs_lengths: bool,
    /// Reading it again would give another answer.
    pub is_random: bool,
    /// With the share of the best score that a candidate must reach.
    pub among_best: Option<(Picker, f32)>,
    /// An entity with no free slot is passed over. A spot that another holds always is.
    pub claims: bool,
}

impl Query {
    pub fn compile(spec: &Spec, ty: Type, compiler: &mut Compiler) -> Self {
        let (mut tests, score) = compiler.with_it_as(ty, |compiler| {
            let tests = compiler.conditions(&spec["where"]);
            (tests, spec["score"].given().map(|_| Formula::compile(spec, compiler)))
        });
        if score.is_none() {
            compiler.problems().add(&spec["combine"], "`combine` needs a `score`");
        }
        let inputs = Vec::from_iter(score.iter().flat_map(Formula::inputs));
        let is_random =
            tests.iter().any(Expr::is_random) || score.as_ref().is_some_and(Formula::is_random);
        let mut all = tests.iter().chain(inputs.iter().copied());
        let needs_lengths = all.any(|expr| expr.dearest_question() == Some(Question::PathLength));
        let inputs = Vec::from_iter(inputs.into_iter().map(Estimate::new));
        tests.sort_by_cached_key(|test| (!Estimate::new(test).is_exact(), test.dearest_question()));
        let late = tests.iter().map(Estimate::new).filter(|test| !test.is_exact() && !is_random);
        let late_tests = Vec::from_iter(late);
        let is_lazy =
            !(is_random || late_tests.is_empty() && inputs.iter().all(Estimate::is_exact));
        let among_best = spec["among_best"].number().and_then(|share| {
            let picker = Picker::among_best(share as f32);
            let report =
                |error: &_| compiler.problems().add(&spec["among_best"], format!("{error}"));
            Some((picker.inspect_err(report).ok()?, share as f32))
        });
        let claims = spec["claim"].flag().unwrap_or(false);
        Self {
            tests,
            late_tests,
            score,
            inputs,
            is_lazy,
            needs_lengths,
            is_random,
            among_best,
            claims,
        }
    }

    /// How many tests every candidate gets.
    pub fn early_tests(&self) -> usize {
        self.tests.len() - self.late_tests.len()
    }

    /// Why a candidate is out, by the first `count` tests.
    pub fn objection(&self, it: Value, count: usize, context: &Context) -> Option<Verdict> {
        if let Some(scene) = context.scene() {
            let is_free = match it {
                Value::Entity(id) if scene.body(id).is_none() => return Some(Verdict::Gone),
                Value::Entity(id) => !self.claims || scene.is_free(id, context.me()),
                Value::Position(point) => scene.is_spot_free(point, 0.0, context.me()),
                _ => true,
            };
            if !is_free {
                return Some(Verdict::Taken);
            }
        }
        let fails = |test| !context.truth(test);
        let failed = context.with_it(it, || self.tests[..count].iter().position(fails));
        failed.map(|test| Verdict::Dropped(test as u16))
    }

    pub fn score(&self, it: Value, context: &Context) -> f32 {
        self.score.as_ref().map_or(1.0, |score| context.with_it(it, || score.rank(context)))
    }

    /// The highest score that a candidate can have with a path of these lengths, or the test that it
    /// is sure to fail.
    pub fn best_case(
        &self,
        it: Value,
        lengths: [f32; 2],
        context: &Context,
    ) -> Result<f32, Verdict> {
        context.with_it(it, || {
            let fails = |test: &Estimate| test.bounds(lengths, context)[1] <= 0.0;
            if let Some(test) = self.late_tests.iter().position(fails) {
                return Err(Verdict::Dropped((self.early_tests() + test) as u16));
            }
            let input = |index: usize| self.inputs[index].bounds(lengths, context);
            Ok(self.score.as_ref().map_or(1.0, |score| score.highest_rank(input, context)))
        })
    }
}
