//! The node `pick`.

use bytemuck::{CheckedBitPattern, NoUninit, Zeroable};
use serde::{Deserialize, Serialize};

use super::choice::{Choice, Verdict};
use super::functions::target;
use super::query::Query;
use crate::brain::{
    Behavior, Candidates, Child, Compiler, Context, Explanation, Field, Hold, Key, Registry,
    Reservation, Shape, Spec, Status, Storage, Type, Value, Work, Worker, fields,
};
use crate::decide::scoring::Formula;

pub(super) fn register(registry: &mut Registry) {
    let [score, combine] = Formula::fields();
    let settings = Shape::fields(fields![
        /// The memory key that gets the choice.
        required "into": Shape::Text,
        /// The candidates: a list, a route, or a `grid`, `ring` or `cover`.
        required "from": Candidates::shape(),
        /// What a candidate, `it`, must meet.
        optional "where": Shape::Expr,
        ..Field { required: false, ..score },
        ..combine,
        /// Picks at random, by score, among the candidates that reach this share of the best.
        optional "among_best": Shape::Number,
        /// Holds the spot or a slot of the entity while `do` runs.
        optional "claim": Shape::Flag,
        /// What to do with the choice.
        optional "do": Shape::Node,
    ]);
    let about = "Chooses the best position or entity, and writes it to a key. It may take some ticks, and fails when no candidate is left.";
    registry.node("pick", about, settings, build);
}

fn build(spec: &Spec, compiler: &mut Compiler) -> Pick {
    let (key, candidates) =
        (compiler.key(&spec["into"]), Candidates::compile(&spec["from"], compiler));
    let ty = candidates.ty();
    if let Some(holds) = key.map(|key| key.ty()).filter(|it| ![ty, Type::Position].contains(it))
        && !candidates.is_broken()
    {
        let message = format!("a candidate is {ty}, but `{}` holds {holds}", spec["into"]);
        compiler.problems().add(&spec["into"], message);
    }
    let query = Query::compile(spec, ty, compiler);
    if query.claims && !spec["do"].is_given() {
        let help = "a claim ends with its node, so put what uses it under `do`";
        compiler.problems().add_with_help(&spec["claim"], "`claim` needs `do`", help);
    }
    Pick {
        name: spec["into"].word().into(),
        key,
        candidates,
        query,
        choice: compiler.storage(),
        turns: compiler.work(Turn),
        child: spec["do"].given().map(|child| compiler.child(child)),
    }
}

pub(super) struct Pick {
    /// Of the key.
    pub name: String,
    key: Option<Key>,
    pub candidates: Candidates,
    pub query: Query,
    choice: Storage<Choice>,
    turns: Work<Turn>,
    child: Option<Child>,
}

/// Expressions can be read only in a think. So a pick waits in line for an amount of the budget, and
/// then does that much work in its next think.
struct Turn;

impl Worker for Turn {
    type Task = u32;
    /// What is left to pay.
    type Scratch = u32;

    fn start(&self, work: &u32, owed: &mut u32) {
        *owed = *work;
    }

    fn advance(&self, _: &mut u32, owed: &mut u32, budget: &mut u32) -> bool {
        let paid = (*owed).min(*budget);
        (*owed, *budget) = (*owed - paid, *budget - paid);
        *owed == 0
    }
}

/// A hold that names nothing is not waited for.
#[derive(Clone, Copy, NoUninit, CheckedBitPattern, Zeroable, Serialize, Deserialize)]
#[repr(C)]
pub(super) struct Waiting {
    /// Its place in line, until it has had its last turn.
    turn: Hold,
    claim: Hold,
    /// 1 once the choice is written.
    is_written: u32,
}

impl Pick {
    /// Goes on with the choice. It succeeds once the key is written.
    fn choose(&self, state: &mut Waiting, choice: &mut Choice, context: &mut Context) -> Status {
        loop {
            if state.claim != Hold::default() {
                match context.status(state.claim) {
                    Status::Running => return Status::Running,
                    Status::Success => return self.conclude(choice, context),
                    Status::Failure => context.holds().release(std::mem::take(&mut state.claim)),
                }
                choice.pass_over(Verdict::Taken);
            }
            if state.turn != Hold::default() {
                context.holds().release(std::mem::take(&mut state.turn));
            } else if let Some(turn) = context.work(&self.turns, &mut choice.next_turn(&self.query))
            {
                state.turn = turn;
                return Status::Running;
            }
            if !context.quietly(|context| choice.take_turn(&self.query, context)) {
                continue;
            }
            let wanted =
                choice.winner().filter(|_| self.query.claims).and_then(|it| target(it.value));
            let Some(wanted) = wanted else { return self.conclude(choice, context) };
            match context.holds().reserve(Reservation::new(wanted), &[]) {
                Ok(claim) => state.claim = claim,
                Err(_) => choice.pass_over(Verdict::Taken),
            }
        }
    }

    fn conclude(&self, choice: &Choice, context: &mut Context) -> Status {
        self.report(choice, context);
        let Some((key, winner)) = self.key.zip(choice.winner()) else { return Status::Failure };
        let place = |context: &mut Context| context.entities().position(target(winner.value)?);
        let value = if key.ty() == Type::Position {
            Value::from(context.quietly(place))
        } else {
            winner.value
        };
        context.set(&key, value);
        Status::Success
    }

    fn go_on(&self, state: &mut Waiting, context: &mut Context) -> Status {
        let status = context.with_storage(&self.choice, |choice, context| {
            let status = self.choose(state, choice, context);
            if status != Status::Running {
                *choice = Choice::default();
            }
            status
        });
        if status != Status::Running {
            context.clear_storage(&self.choice);
        }
        state.is_written = (status == Status::Success).into();
        if status == Status::Success { self.run_child(state, context) } else { status }
    }

    fn run_child(&self, state: &Waiting, context: &mut Context) -> Status {
        // A stun may have cost the agent its claim, and has then cancelled the child.
        let is_revoked = self.query.claims && context.status(state.claim) == Status::Failure;
        let status = match self.child {
            _ if is_revoked => Status::Running,
            Some(child) => context.run(child),
            None => Status::Success,
        };
        // The child runs first, as it may have just used the entity up.
        let is_held = status == Status::Running && self.query.claims;
        let Some(failure) = is_held.then(|| context.lost_claim(state.claim)).flatten() else {
            return status;
        };
        context.holds().note_failure(failure);
        Status::Failure
    }
}

impl Behavior for Pick {
    type State = Waiting;
    const SLEEPS: bool = true;

    fn start(&self, state: &mut Waiting, context: &mut Context) -> Status {
        let listed = context.with_storage(&self.choice, |choice, context| {
            *choice = Choice::default();
            context.quietly(|context| self.candidates.each(context, |value| choice.add(value)))
        });
        if let Err(problem) = listed {
            context.warn(&self.name, problem);
        }
        self.go_on(state, context)
    }

    fn resume(&self, state: &mut Waiting, context: &mut Context) -> Status {
        if state.is_written != 0 {
            return self.run_child(state, context);
        }
        let awaited = if state.turn == Hold::default() { state.claim } else { state.turn };
        match context.outcome(awaited) {
            None => Status::Running,
            Some(_) => self.go_on(state, context),
        }
    }

    fn cancel(&self, _: &Waiting, context: &mut Context) {
        context.clear_storage(&self.choice);
    }

    fn explain(&self, state: &Waiting, context: &mut Context, out: &mut Explanation) {
        if let Some(choice) = context.storage(&self.choice).filter(|_| state.is_written == 0) {
            let left = choice.candidates.iter().filter(|it| it.is_in()).count();
            out.add("candidates", Value::from(choice.candidates.len() as u32));
            out.add("left", Value::from(left as u32)).add("turns", Value::from(choice.turns));
        }
    }
}
