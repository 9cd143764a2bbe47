//! The node `together`, and the function `asking`.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use crate::base::EntityId;
use crate::brain::{
    Activity, Behavior, Call, Child, Compiler, Context, Explanation, Expr, Failure, Function, Hold,
    Intent, Key, Registry, Shape, Spec, Stage, Status, Timer, Type, Value, fields,
};

/// Seconds for which an agent waits for an answer, unless its node says.
const USUAL_TIMEOUT: f64 = 5.0;

pub(super) fn register(registry: &mut Registry) {
    let settings = Shape::fields(fields![
        /// The activity. Both must give the same name.
        required "name": Shape::Expr,
        /// The agent to ask, or to agree with.
        required "with": Shape::Expr,
        /// How long to wait for the other to agree; 5s unless given.
        optional "timeout": Shape::Expr,
        /// Whether it succeeds when `both` have done their parts, the default, or the `first` has.
        optional "until": Shape::words(["both", "first"]),
        /// This agent's part, where `partner` is the other and `asker` is whichever asked first.
        /// Without this it stays until the other is done.
        optional "do": Shape::Node,
    ]);
    let about = "Asks another agent to do something together. Once the other runs this node too, both start on the same tick. It fails if the other does not agree in time, or is interrupted.";
    registry.node("together", about, settings, build);
    let about = "The agents that have asked this one to do an activity `together`, until they give up or it ends.";
    registry.function(Function::list("asking", &[Type::Name], asking).about(about));
}

fn asking(call: &Call, visit: &mut dyn FnMut(EntityId)) {
    let (activity, mut last) = (call.value(0).name().unwrap_or_default(), None);
    let all = call.reader.scene().map_or(&[][..], |scene| scene.invitations_to(call.me()));
    for open in all.iter().filter(|it| it.activity == activity && it.is_asking) {
        if last.replace(open.from) != Some(open.from) {
            visit(open.from);
        }
    }
}

fn build(spec: &Spec, compiler: &mut Compiler) -> Together {
    let [partner, asker] = ["partner", "asker"].map(|name| compiler.local(name, Type::Entity));
    let names = [("partner", Expr::key(partner)), ("asker", Expr::key(asker))];
    let timeout = spec["timeout"].given().map(|timeout| compiler.duration(timeout));
    Together {
        name: compiler.activity(&spec["name"]),
        with: compiler.expression(&spec["with"], Type::Entity),
        timeout: timeout.unwrap_or(Expr::constant(USUAL_TIMEOUT, Type::Duration)),
        ends_with_first: spec["until"].word() == "first",
        child: spec["do"]
            .given()
            .map(|it| compiler.with_built_in_names(names, |compiler| compiler.child(it))),
        partner,
        asker,
    }
}

struct Together {
    name: Expr,
    with: Expr,
    timeout: Expr,
    ends_with_first: bool,
    child: Option<Child>,
    partner: Key,
    asker: Key,
}

#[derive(Clone, Copy, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
struct State {
    hold: Hold,
    timer: Timer,
}

impl Behavior for Together {
    type State = State;
    const SLEEPS: bool = true;

    fn start(&self, state: &mut State, context: &mut Context) -> Status {
        let with = context.value(&self.with).entity().unwrap_or_default();
        if with == context.me() || !context.quietly(|it| it.entities().exists(with)) {
            context.holds().note_failure(Failure::Gone);
            return Status::Failure;
        }
        let activity = Activity {
            name: context.value(&self.name).name().unwrap_or_default(),
            with,
            asker: EntityId::NONE,
            ends_with_first: self.ends_with_first,
            has_no_part: self.child.is_none(),
            stage: Stage::New,
        };
        let hold = context.hold(Intent::Together(activity));
        *state = State { hold, timer: Timer::start(&self.timeout, context) };
        trace("together_asked", activity, None, context);
        // Even with no time to wait, the other may already be asking.
        context.stay_awake();
        Status::Running
    }

    fn resume(&self, state: &mut State, context: &mut Context) -> Status {
        let Some(Intent::Together(activity)) = context.intent(state.hold) else {
            return Status::Failure;
        };
        let failure = match (context.outcome(state.hold), activity.stage) {
            (Some(Ok(())), _) => {
                trace("together_done", activity, None, context);
                return Status::Success;
            }
            (Some(Err(failure)), _) => failure,
            (None, Stage::Asking) if state.timer.is_up(&self.timeout, context) => {
                Failure::Unanswered
            }
            (None, Stage::Joined | Stage::Started) => {
                return self.play(state.hold, activity, context);
            }
            (None, _) => return Status::Running,
        };
        context.holds().note_failure(failure);
        trace("together_failed", activity, Some(failure), context);
        Status::Failure
    }

    fn explain(&self, state: &State, context: &mut Context, out: &mut Explanation) {
        if matches!(context.intent(state.hold), Some(Intent::Together(it)) if it.stage == Stage::Asking)
        {
            out.add("gives up at", state.timer.end(&self.timeout, context).as_str());
        }
    }
}

impl Together {
    fn play(&self, hold: Hold, activity: Activity, context: &mut Context) -> Status {
        if activity.stage == Stage::Joined {
            context.set(&self.partner, activity.with);
            context.set(&self.asker, activity.asker);
            context.set_stage(hold, Stage::Started);
            trace("together", activity, None, context);
        }
        match self.child.map_or(Status::Success, |child| context.run_once(child)) {
            Status::Failure => return Status::Failure,
            Status::Success => context.set_stage(hold, Stage::Finished),
            Status::Running => {}
        }
        Status::Running
    }
}

fn trace(event: &'static str, activity: Activity, failure: Option<Failure>, context: &mut Context) {
    let word = context.frame.env.scene.and_then(|scene| scene.words.get(activity.name));
    if let Some(entry) = context.trace(event, word.unwrap_or_default()) {
        entry.add("with", Value::from(activity.with));
        failure.into_iter().for_each(|failure| _ = entry.add("reason", failure.word()));
    }
}
