//! Lays out every score of a `utility` and its parts.

use super::rank::{Candidate, Failed};
use super::run::Running;
use super::{Formula, Utility};
use crate::brain::{Context, Explanation, Value};
use crate::decide::scoring::formula::read;

impl Utility {
    /// A row for each factor, and then for each candidate, in the order of the file.
    pub fn describe(
        &self,
        running: &Running,
        failed: &[Failed],
        context: &Context,
        out: &mut Explanation,
    ) {
        out.add("option", self.option(running.chosen).name.as_str());
        if !running.chosen.target.is_none() {
            out.add("target", Value::from(running.chosen.target));
        }
        out.add("inertia", tidy(self.inertia(context)));
        out.add("committed", Value::from(self.is_committed(running, context)));
        for (name, formula) in &self.factors {
            describe_score(formula, context, out.add_row(name)).add("status", "factor");
        }
        for (option, choice) in (0..).zip(&self.options) {
            let rows_before = out.rows.len();
            choice.each_target(context, |target| {
                let (candidate, row) = (Candidate { option, target }, out.add_row(&choice.name));
                if choice.each.is_some() {
                    row.add("target", Value::from(target));
                }
                match choice.when.as_ref().filter(|_| !choice.is_open(context)) {
                    Some(when) => row.add("score", tidy(0.0)).add("unmet", when.text()),
                    None if choice.reliefs.is_empty() => {
                        describe_score(&choice.score, context, row)
                    }
                    None => {
                        choice.reliefs.iter().for_each(|relief| relief.describe(context, row));
                        describe_score(&choice.score, context, row.add_row("times"));
                        row.add("score", tidy(choice.total_score(context)))
                    }
                };
                if candidate == running.chosen {
                    row.add("status", "running");
                } else if failed
                    .iter()
                    .any(|failed| failed.candidate == candidate && failed.until > context.clock())
                {
                    row.add("status", "failed");
                }
            });
            if let Some(list) = choice.each.as_ref().filter(|_| out.rows.len() == rows_before) {
                out.add_row(&choice.name).add("score", tidy(0.0)).add("empty", list.text());
            }
        }
    }
}

fn describe_score<'a>(
    formula: &Formula,
    context: &Context,
    row: &'a mut Explanation,
) -> &'a mut Explanation {
    let score = match formula {
        Formula::Plain(_) => formula.score(context),
        Formula::Considered { scorer, inputs } => scorer.explain(
            |at| read(&inputs[at].fed, context),
            |part| {
                let of = &inputs[part.index].of;
                let input = tidy(read(of, context));
                let row = row.add_row(of.text()).add("input", input).add("score", tidy(part.score));
                if !inputs[part.index].has_fixed_ends {
                    row.add("along", tidy(part.input));
                }
            },
        ),
    };
    row.add("score", tidy(score))
}

/// The number with the digits of an `f32`: 0.2, and not 0.20000000298.
pub(super) fn tidy(number: f32) -> Value {
    Value::Number(number.to_string().parse().unwrap_or_default())
}
