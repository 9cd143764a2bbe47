//! Reads a `machine` from its definition.

use std::collections::BTreeMap;

use super::{Goal, Machine, Pick, State, Tag, Transition};
use crate::brain::{Compiler, Cooldown, Field, Registry, Shape, Spec, Status, Type, fields};

pub(crate) fn register(registry: &mut Registry) {
    registry.node("machine", "A state machine. Each state runs any behavior.", shape(), build);
}

fn shape() -> Shape {
    let set = |about| Field::optional("set", Shape::map(Shape::Expr), about);
    let transitions = |about| {
        let transition = Shape::fields([
            Field::required("to", Shape::Text, "A state or a tag.").naming("states").naming("tags"),
            Field::optional("when", Shape::Expr, "A condition that must hold."),
            Field::optional("event", Shape::Text, "An event that must arrive."),
            Field::optional("after", Shape::Expr, "The least time in the state."),
            Field::optional(
                "done",
                Shape::words(["success", "failure", "any"]),
                "How its behavior must have finished.",
            ),
            set("Memory keys to write, after the exit and before the entry."),
        ]);
        Field::optional("transitions", Shape::list(transition), about)
    };
    let state = Shape::fields(fields![
        /// Its behavior.
        optional "do": Shape::Node,
        ..transitions("Its ways out. The first listed wins."),
        /// Finishes the machine, once `do` has finished.
        optional "end": Shape::words(["success", "failure"]),
        /// Overrides of the brain's params, and params of its own.
        optional "params": Shape::map(Shape::Expr),
        /// Cues to raise on entry.
        optional "cue": Shape::Text.or(Shape::list(Shape::Text)),
        /// What happens however it is left.
        optional "on_exit": Shape::fields([set("Memory keys to write.")]),
        /// No transition leads to it for this long after it is left.
        optional "cooldown": Shape::Expr,
        ..Field::optional("tag", Shape::Text, "A name that it shares with other states.").naming("tags"),
        /// Its tag picks it only if this holds.
        optional "when": Shape::Expr,
        /// How likely a tag that picks at random picks it; 1 unless given.
        optional "weight": Shape::Expr,
    ]);
    let tag = Shape::fields(fields![
        /// How a transition to it picks a state.
        required "pick": Shape::words(["in_turn", "random", "first"]),
    ]);
    let indexed = Shape::fields(fields![
        ..Field::required("tag", Shape::Text, "The tag.").naming("tags"),
        /// Which of its states, from 0. One too large takes the last.
        optional "index": Shape::Count,
    ]);
    let about = "A state or a tag; the first state unless given.";
    Shape::fields(fields![
        ..Field::optional("start", Shape::Text.or(indexed), about).naming("states").naming("tags"),
        /// The states, by name.
        required "states": Shape::map(state),
        /// How each tag picks; in turn unless given.
        optional "tags": Shape::map(tag),
        ..transitions("Transitions that apply in every state, and are checked first."),
    ])
}

/// What a transition may lead to.
struct Goals<'a> {
    by_name: BTreeMap<&'a str, Goal>,
    tags: Vec<Tag>,
}

fn build(spec: &Spec, compiler: &mut Compiler) -> Machine {
    let entries = spec["states"].entries();
    if entries.is_empty() {
        compiler.problems().add(&spec["states"], "a machine needs at least one state");
    }
    let goals = Goals::new(spec, compiler);
    let start = goals.start(&spec["start"], compiler);
    let transitions = goals.transitions(&spec["transitions"], None, compiler);
    let states = entries.iter().enumerate().map(|(index, (name, spec))| {
        compiler.branch(name.word(), |compiler| state(index, name.word(), spec, &goals, compiler))
    });
    Machine { states: states.collect(), tags: goals.tags, start, transitions }
}

fn state(index: usize, name: &str, spec: &Spec, goals: &Goals, compiler: &mut Compiler) -> State {
    if !spec["tag"].is_given() {
        for key in ["when", "weight"] {
            let help = "a condition for leaving a state belongs in its `transitions`";
            compiler.problems().add_with_help(
                &spec[key],
                format!("`{key}` has a meaning only in a state with a `tag`"),
                help,
            );
        }
    }
    compiler.with_params(name, &spec["params"], |compiler, params| State {
        name: name.into(),
        body: spec["do"].given().map(|body| compiler.alternative(body)),
        transitions: goals.transitions(&spec["transitions"], Some(index), compiler),
        end: spec["end"].text().map(|result| (result == "success").into()),
        cues: spec["cue"].one_or_more().iter().map(|cue| compiler.name(cue.word())).collect(),
        on_exit: compiler.assignments(&spec["on_exit"]["set"]),
        params,
        cooldown: spec["cooldown"].given().map(|duration| Cooldown::compile(duration, compiler)),
        when: spec["when"].given().map(|when| compiler.steady(when, Type::Bool)),
        weight: spec["weight"].given().map(|weight| compiler.steady(weight, Type::Number)),
    })
}

impl<'a> Goals<'a> {
    fn new(spec: &'a Spec, compiler: &mut Compiler) -> Self {
        let states = || spec["states"].entries().iter().enumerate();
        let by_name =
            states().map(|(index, (name, _))| (name.word(), Goal::State(index))).collect();
        let mut goals = Self { by_name, tags: Vec::new() };
        let picks: BTreeMap<_, _> = spec["tags"]
            .entries()
            .iter()
            .map(|(tag, rule)| (tag.word(), rule["pick"].word()))
            .collect();
        for (index, (_, state)) in states() {
            let Some(name) = state["tag"].text() else { continue };
            if !picks.contains_key(name) {
                let message =
                    "a tag picks in turn unless told otherwise, so this weight does nothing";
                let help = format!("give the machine `tags: {{ {name}: {{ pick: random }} }}`");
                compiler.problems().add_with_help(&state["weight"], message, help);
            }
            match *goals.by_name.entry(name).or_insert(Goal::Tag(goals.tags.len())) {
                Goal::State(_) => compiler
                    .problems()
                    .add(&state["tag"], format!("`{name}` is both a tag and a state")),
                Goal::Tag(tag) if tag < goals.tags.len() => goals.tags[tag].states.push(index),
                Goal::Tag(_) => {
                    let pick = match picks.get(name).copied().unwrap_or_default() {
                        "random" => Pick::Random,
                        "first" => Pick::First,
                        _ => Pick::InTurn(compiler.local(name, Type::Int)),
                    };
                    goals.tags.push(Tag { name: name.into(), states: vec![index], pick });
                }
            }
        }
        for (name, _) in spec["tags"].entries() {
            goals.tag(name, compiler);
        }
        goals
    }

    fn tag(&self, name: &Spec, compiler: &mut Compiler) -> Option<&Tag> {
        if let Some(Goal::Tag(tag)) = self.by_name.get(name.word()) {
            return self.tags.get(*tag);
        }
        let tags = self.by_name.iter().filter(|(_, goal)| matches!(goal, Goal::Tag(_)));
        compiler.problems().unknown(name, "tag", tags.map(|(name, _)| *name));
        None
    }

    fn find(&self, name: &Spec, compiler: &mut Compiler) -> Goal {
        self.by_name.get(name.word()).copied().unwrap_or_else(|| {
            let what = if self.tags.is_empty() { "state" } else { "state or tag" };
            compiler.problems().unknown(name, what, self.by_name.keys().copied());
            Goal::State(0)
        })
    }

    fn start(&self, spec: &Spec, compiler: &mut Compiler) -> Goal {
        let start = if spec.is_map() {
            let index = spec["index"].count().unwrap_or(0) as usize;
            let states = self.tag(&spec["tag"], compiler).map_or(&[][..], |tag| &tag.states);
            Goal::State(states.get(index).or(states.last()).copied().unwrap_or(0))
        } else {
            self.find(spec, compiler)
        };
        self.draw(None, start, "start", compiler);
        start
    }

    fn draw(&self, from: Option<usize>, to: Goal, label: &str, compiler: &mut Compiler) {
        match to {
            Goal::State(state) => compiler.arrow(from, state, label),
            Goal::Tag(_) if compiler.is_too_large() => {}
            Goal::Tag(tag) => {
                self.tags[tag].states.iter().for_each(|state| compiler.arrow(from, *state, label))
            }
        }
    }

    fn transitions(
        &self,
        list: &Spec,
        from: Option<usize>,
        compiler: &mut Compiler,
    ) -> Vec<Transition> {
        let transition = |spec: &Spec| {
            let to = self.find(&spec["to"], compiler);
            let triggers =
                ["event", "when", "after", "done"].into_iter().filter(|key| spec[key].is_given());
            let triggers: Vec<_> = triggers.map(|key| format!("{key} {}", spec[key])).collect();
            if triggers.is_empty()
                && spec.entries().iter().all(|(key, _)| ["to", "set"].contains(&key.word()))
            {
                let help = "add `when`, `event`, `after` or `done`";
                compiler.problems().add_with_help(
                    spec,
                    "nothing says when this transition fires",
                    help,
                );
            }
            self.draw(from, to, &triggers.join(", "), compiler);
            let after = spec["after"].given().map(|after| {
                compiler.duration(after);
                compiler.steady(after, Type::Duration)
            });
            let varying = after.as_ref().filter(|after| !after.is_tunable());
            let latch = varying.map(|_| compiler.local("after", Type::Bool));
            let done = spec["done"].text().map(Status::results);
            let rest = |compiler: &mut Compiler, event| {
                let when = compiler.optional(&spec["when"], Type::Bool);
                let set = compiler.assignments(&spec["set"]);
                Transition { to, when, event, after, latch, done, set }
            };
            match spec["event"].given() {
                Some(event) => {
                    compiler.on_event(event, |compiler, event| rest(compiler, Some(event)))
                }
                None => rest(compiler, None),
            }
        };
        list.items().iter().map(transition).collect()
    }
}
