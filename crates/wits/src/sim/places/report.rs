//! Tells of a finished pick: in the trace, in `why`, and for pictures.

use super::choice::{Candidate, Choice, Verdict};
use super::functions::target;
use super::pick::Pick;
use crate::base::ground;
use crate::brain::{Context, Explanation, PickNote, PickedPoint, Value};

/// An explanation lists this many of the best candidates, and of those that each test dropped.
const MOST_BEST: usize = 8;
const MOST_DROPPED: usize = 4;
/// Of more candidates than this, a picture shows an even sample.
const MOST_DRAWN: usize = 2048;

impl Pick {
    pub(super) fn report(&self, choice: &Choice, context: &mut Context) {
        let winner = choice.winner();
        if let Some(entry) =
            context.trace(if winner.is_some() { "pick" } else { "no_pick" }, &self.name)
        {
            entry.add("candidates", Value::from(choice.candidates.len() as u32));
            if let Some(winner) = winner {
                entry.add("chose", winner.value).add("score", tidy(winner.score));
            }
        }
        context.remark(|_, out| {
            if winner.is_none() {
                out.add("reason", "no candidate is left");
            }
        });
        context.note_pick(|context| PickNote {
            tick: context.now(),
            said: self.describe(choice, context),
            points: self.points(choice, context),
            cover: self.candidates.cover_circle(context),
        });
    }

    fn describe(&self, choice: &Choice, context: &Context) -> Explanation {
        let mut out = Explanation::new(format!("pick into {}", self.name));
        out.add("at", context.moment(context.now()).as_str());
        out.add("chose", choice.winner().map_or(Value::None, |winner| winner.value));
        out.add("candidates", Value::from(choice.candidates.len() as u32));
        let mut all = choice.candidates.clone();
        all.sort_unstable_by(Candidate::order);
        for candidate in all.iter().take_while(|it| it.is_in()).take(MOST_BEST) {
            let is_chosen = choice.winner().is_some_and(|it| it.index == candidate.index);
            let row = out.add_row(if is_chosen { "chosen" } else { "candidate" });
            row.add("it", candidate.value);
            if candidate.verdict == Verdict::Open {
                row.add("score at most", tidy(candidate.score));
                continue;
            }
            row.add("score", tidy(candidate.score));
            let inputs = self.query.score.iter().flat_map(|score| score.inputs());
            for input in inputs.filter(|input| !input.is_random()) {
                let value = context.with_it(candidate.value, || context.value(input));
                row.values.push((input.text().into(), value.into()));
            }
        }
        let tests = (0..self.query.tests.len() as u16).map(Verdict::Dropped);
        for verdict in [Verdict::Gone, Verdict::Taken].into_iter().chain(tests) {
            let dropped = Vec::from_iter(all.iter().filter(|it| it.verdict == verdict));
            if let Some(test) = self.objection(verdict).filter(|_| !dropped.is_empty()) {
                let row = out.add_row("dropped").add("by", test);
                row.add("count", Value::from(dropped.len() as u32));
                for candidate in dropped.iter().take(MOST_DROPPED) {
                    row.add_row("candidate").add("it", candidate.value);
                }
            }
        }
        out
    }

    fn objection(&self, verdict: Verdict) -> Option<&str> {
        match verdict {
            Verdict::Open | Verdict::Scored => None,
            Verdict::Dropped(test) => self.query.tests.get(usize::from(test)).map(|it| it.text()),
            Verdict::Taken => Some("another's claim"),
            Verdict::Gone => Some("despawning"),
        }
    }

    fn points(&self, choice: &Choice, context: &Context) -> Vec<PickedPoint> {
        let stride = choice.candidates.len().div_ceil(MOST_DRAWN) as u32;
        let is_chosen = |it: &Candidate| choice.winner().is_some_and(|won| won.index == it.index);
        let drawn = choice.candidates.iter().filter(|it| it.index % stride == 0 || is_chosen(it));
        let point = |candidate: &Candidate| {
            let place = context.entities().position(target(candidate.value)?)?;
            Some(PickedPoint {
                position: ground(place),
                height: place.y,
                score: candidate.score.clamp(f32::MIN, f32::MAX),
                dropped_by: self.objection(candidate.verdict).map(Into::into),
                is_chosen: is_chosen(candidate),
            })
        };
        drawn.filter_map(point).collect()
    }
}

/// Without the digits that widening an `f32` would add.
fn tidy(score: f32) -> Value {
    Value::from((f64::from(score) * 1e6).round() / 1e6).sanitized()
}
