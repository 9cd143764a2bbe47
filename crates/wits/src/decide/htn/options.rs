//! Ranks the methods of a group and their candidates. No plan can change what this reads.

use super::plan::Cause;
use super::{Method, Network};
use crate::base::StateHasher;
use crate::brain::{Candidates, Context, Type, Value};
use crate::decide::steps::allows;

/// A method, with one candidate if it has `each`.
#[derive(Clone, Copy)]
pub(super) struct Alternative {
    pub method: u32,
    pub it: Value,
    pub score: f32,
    /// Its place in the file and the list, which settles a tie.
    order: u32,
}

/// What came of ranking a group.
pub(super) struct Ranking {
    /// It changes when the order does, or a tie comes or goes.
    pub digest: u64,
    /// How many methods and candidates were looked at.
    pub count: u32,
    pub warning: Option<&'static str>,
}

impl Network {
    /// Puts the options of a method's group in `out`, best first. `ruled_out` hears of each method
    /// that has none.
    pub(super) fn rank(
        &self,
        first: &Method,
        arguments: &[Value],
        out: &mut Vec<Alternative>,
        mut ruled_out: impl FnMut(u32, Cause),
        context: &mut Context,
    ) -> Ranking {
        let (mut count, mut warning) = (0, None);
        out.clear();
        self.tasks[first.task as usize].with_arguments(arguments, context, |context| {
            for index in first.group.clone() {
                let (method, before) = (&self.methods[index as usize], out.len());
                let mut cause = Cause::NoCandidate;
                let mut offer = |it| {
                    count += 1;
                    match method.score_now(context) {
                        Ok(score) => {
                            out.push(Alternative { method: index, it, score, order: count })
                        }
                        Err(_) if cause == Cause::NoScore => {}
                        Err(other) => cause = other,
                    }
                };
                match &method.each {
                    Some(each) => {
                        // Points depend on the ground, whose edits wake no one.
                        if matches!(each, Candidates::Grid { .. } | Candidates::Ring { .. }) {
                            context.stay_awake();
                        }
                        let visit = |it| context.with_it(it, || offer(it));
                        warning = each.each(context, visit).err().or(warning);
                    }
                    None => offer(Value::None),
                }
                if out.len() == before {
                    ruled_out(index, cause);
                }
            }
        });
        out.sort_unstable_by(|a, b| b.score.total_cmp(&a.score).then(a.order.cmp(&b.order)));
        let (mut hasher, mut above) = (StateHasher::new(), 0.0);
        for option in out {
            let is_tied = std::mem::replace(&mut above, option.score) == option.score;
            hasher.add(&(option.method, option.it, is_tied));
        }
        Ranking { digest: hasher.finish(), count, warning }
    }
}

impl Method {
    fn score_now(&self, context: &Context) -> Result<f32, Cause> {
        if !allows(&self.when, context) {
            return Err(Cause::When);
        }
        let score = self.score.as_ref().map_or(1.0, |score| score.score(context));
        if score > 0.0 { Ok(score) } else { Err(Cause::NoScore) }
    }

    pub fn has_points(&self) -> bool {
        self.each.as_ref().is_some_and(|each| each.ty() == Type::Position)
    }

    /// Whether an option of its own group could ever be better than the one that it was chosen with.
    pub fn has_rivals(&self) -> bool {
        self.score.is_some() && (self.group.len() > 1 || self.each.is_some() && !self.has_points())
    }
}

/// Keeps the options that beat the `present` method and candidate. Points move with their center, so
/// no point beats another of the same method.
pub(super) fn keep_better(present: (u32, Value), options: &mut Vec<Alternative>) {
    let is_present = |option: &&Alternative| {
        option.method == present.0 && (option.it == present.1 || option.it.position().is_some())
    };
    let bar = options.iter().find(is_present).map_or(0.0, |present| present.score);
    options.retain(|option| option.score > bar);
}
