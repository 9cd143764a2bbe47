//! Says which transition of a `machine` fired, and what the others wait for.

use super::run::{Current, Fired};
use super::{Goal, Machine, State, Transition};
use crate::brain::{Context, Explanation, Status, Value};

impl Machine {
    /// Call it as the transition fires, before anything is written.
    pub(super) fn describe_move(
        &self,
        from: &State,
        (transition, to): Fired,
        context: &Context,
        out: &mut Explanation,
    ) {
        out.label = format!("went from {} to {}", from.name, self.states[to].name);
        out.add("at", context.moment(context.now()).as_str());
        if let Goal::Tag(tag) = transition.to {
            out.add("by tag", self.tags[tag].name.as_str());
        }
        transition.describe(out);
        transition.when.iter().for_each(|when| context.show_values(when, out));
        let body = from.body.filter(|_| transition.done.is_some());
        out.rows.extend(body.and_then(|body| context.recall(body)));
    }

    /// A row for a body that has finished, and one for each transition in the order of checking.
    pub(super) fn describe_ways_out(
        &self,
        current: &Current,
        context: &Context,
        out: &mut Explanation,
    ) {
        let state = self.state(current);
        let finished = state.body.filter(|body| !context.is_running(*body));
        out.rows.extend(finished.and_then(|body| context.recall(body)));
        let shared =
            self.transitions.iter().filter(|transition| !self.would_reenter(transition, current));
        for transition in shared.chain(&state.transitions) {
            let goal = match transition.to {
                Goal::State(state) => &self.states[state].name,
                Goal::Tag(tag) => &self.tags[tag].name,
            };
            let row = out.add_row(&format!("would go to {goal}"));
            transition.describe(row);
            if let Goal::State(state) = transition.to
                && let Some(ready) =
                    self.states[state].cooldown.as_ref().and_then(|it| it.ready_at(context))
            {
                row.add("ready at", context.moment(ready).as_str());
            }
            if transition.is_latched(context) {
                row.add("due", "already");
            } else if let Some(after) = &transition.after {
                let ticks = context.tick_rate().ticks(context.number(after));
                row.add("due", context.moment_after(current.entered, ticks).as_str());
            }
            // Without its event, such a condition has nothing to read.
            if let (Some(when), None) = (&transition.when, transition.event) {
                context.show_values(when, row);
            }
        }
    }
}

impl Transition {
    fn describe(&self, out: &mut Explanation) {
        if let Some(event) = self.event {
            out.add("on event", Value::from(event));
        }
        let done = self.done.map(|results| match results {
            [Status::Success] => "success",
            [Status::Failure] => "failure",
            _ => "any",
        });
        let after = self.after.as_ref().map(|after| after.text());
        let when = self.when.as_ref().map(|when| when.text());
        for (key, text) in [("done", done), ("after", after), ("when", when)] {
            text.into_iter().for_each(|text| _ = out.add(key, text));
        }
    }
}
