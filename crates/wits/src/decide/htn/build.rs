//! Reads an `htn` from its definition.

use std::collections::{BTreeMap, BTreeSet};

use super::review::Grant;
use super::{Call, Formula, Method, NONE, Network, Task, rings};
use crate::brain::{Candidates, Compiler, Expr, Key, Spec, Type};
use crate::decide::steps::{self, Facts, Step, step_fields};

const DEFAULT_DEPTH: u32 = 256;

type Signature = Vec<(String, Type)>;

/// The parts of a network that is being compiled.
struct Builder<'a> {
    by_name: BTreeMap<&'a str, usize>,
    signatures: Vec<Signature>,
    facts: Facts,
    methods: Vec<Method>,
    calls: Vec<Call>,
}

pub(super) fn build(spec: &Spec, compiler: &mut Compiler) -> Network {
    let entries = spec["tasks"].entries();
    let mut builder = Builder {
        by_name: entries.iter().map(|(name, _)| name.word()).zip(0..).collect(),
        signatures: entries.iter().map(|(_, task)| signature(&task["takes"], compiler)).collect(),
        facts: Facts::default(),
        methods: Vec::new(),
        calls: Vec::new(),
    };
    builder.call(&spec["root"], (NONE, true), &[], "root", compiler);
    let task = |(index, (name, spec)): (usize, &(Spec, Spec))| {
        compiler.branch(name.word(), |compiler| builder.task(index, name, spec, compiler))
    };
    let mut tasks: Vec<_> = entries.iter().enumerate().map(task).collect();
    compiler.begin_second_list();
    for (index, (task, (_, spec))) in tasks.iter_mut().zip(entries).enumerate() {
        let first = builder.methods.len() as u32;
        compiler.with_names(names(&task.takes), |compiler| {
            builder.methods(index, &task.name, spec["methods"].items(), compiler);
        });
        task.methods = first..builder.methods.len() as u32;
    }
    if spec["depth"].count() == Some(0) {
        compiler.problems().add(&spec["depth"], "a depth must be above 0");
    }
    let Builder { facts: Facts { sensors, wording, .. }, methods, mut calls, .. } = builder;
    for call in &mut calls {
        let Some(task) = tasks.get(call.task as usize) else { continue };
        let is_bare = |it: &Step| it.needs.is_empty() && it.when.is_none() && it.gives.is_empty();
        (call.methods, call.is_bare) =
            (task.methods.clone(), task.step.as_ref().is_some_and(is_bare));
    }
    let network = Network {
        facts: sensors,
        wording: wording.into_iter().map(|(_, text)| text).collect(),
        tasks,
        methods,
        calls,
        most_depth: spec["depth"].count().unwrap_or(DEFAULT_DEPTH),
        budget: steps::budget(&spec["budget"], compiler),
        retry: steps::retry(&spec["retry"], compiler),
        line: compiler.work(Grant),
        notes: compiler.storage(),
    };
    rings::report(&network, entries, compiler.problems());
    network
}

fn signature(takes: &Spec, compiler: &mut Compiler) -> Signature {
    for (name, _) in takes.entries().iter().filter(|(_, ty)| ty.word() == "list") {
        let help = "keep it in a memory key, and give a method `each`";
        compiler.problems().add_with_help(name, "a task cannot take a list", help);
    }
    compiler.signature(takes)
}

fn names(takes: &[(String, Key)]) -> Vec<(String, Expr)> {
    takes.iter().map(|(name, key)| (name.clone(), Expr::key(*key))).collect()
}

/// Whether an expression may read more than `takes`. If not, no change can bear on it.
fn reads_world(expr: &Expr, takes: &[(String, Type)]) -> bool {
    let is_known = |word: &str| {
        word.chars().next().is_none_or(|first| first.is_ascii_digit())
            || matches!(word, "and" | "or" | "not")
            || takes.iter().any(|(name, _)| name == word)
    };
    // A field or a call stays joined to its name, and so is never taken for an argument.
    let mut words = expr.text().split(|it: char| !it.is_alphanumeric() && !"_.(".contains(it));
    expr.as_constant().is_none() && !words.all(|word| is_known(word.trim_start_matches('(')))
}

impl Builder<'_> {
    fn task(&mut self, index: usize, name: &Spec, spec: &Spec, compiler: &mut Compiler) -> Task {
        let signature = &self.signatures[index];
        let local = |(name, ty): &(String, Type)| (name.clone(), compiler.local(name, *ty));
        let takes: Vec<_> = signature.iter().map(local).collect();
        let step = if spec["methods"].is_given() {
            check_compound(name, spec, compiler);
            None
        } else {
            Some(compiler.with_names(names(&takes), |compiler| {
                Step::compile(name, spec, signature, &mut self.facts, compiler)
            }))
        };
        let when = step.as_ref().and_then(|step| step.when.as_ref());
        let reads_world = when.is_some_and(|when| reads_world(when, signature));
        Task { name: name.word().into(), takes, methods: 0..0, step, reads_world }
    }

    fn methods(&mut self, task: usize, owner: &str, specs: &[Spec], compiler: &mut Compiler) {
        let (first, mut known) = (self.methods.len(), BTreeSet::new());
        for (number, spec) in (1..).zip(specs) {
            let name = spec["name"].text().map_or_else(|| number.to_string(), String::from);
            let label = format!("{owner}.{name}");
            if !known.insert(name) {
                let message = format!("`{label}` names two methods");
                compiler.problems().add(spec["name"].given().unwrap_or(spec), message);
            }
            let branch = self.signatures.len() + self.methods.len();
            compiler.arrow(Some(task), branch, &caption(number, spec));
            let method = compiler.branch(&label, |compiler| self.method(task, spec, compiler));
            self.methods.push(Method { label, ..method });
        }
        let are_scored = |one: &Method, next: &Method| one.score.is_some() && next.score.is_some();
        for group in self.methods[first..].chunk_by_mut(are_scored) {
            let all = group[0].group.start..group[0].group.start + group.len() as u32;
            group.iter_mut().for_each(|method| method.group = all.clone());
        }
    }

    fn method(&mut self, task: usize, spec: &Spec, compiler: &mut Compiler) -> Method {
        let each = spec["each"].given().map(|each| Candidates::compile(each, compiler));
        let it = each.as_ref().map(|each| ("it".to_string(), each.ty()));
        let takes: Signature = self.signatures[task].iter().cloned().chain(it).collect();
        let needs = self.facts.needs(&spec["needs"], &takes, compiler);
        let (index, first) = (self.methods.len() as u32, self.calls.len() as u32);
        let subtasks = &spec["do"];
        let subtasks =
            if subtasks.is_map() { std::slice::from_ref(subtasks) } else { subtasks.one_or_more() };
        let mut rest = |compiler: &mut Compiler| {
            for (number, subtask) in (1..).zip(subtasks) {
                let place = (index, number == subtasks.len());
                self.call(subtask, place, &takes, &format!("step {number}"), compiler);
            }
            let when = spec["when"].given().map(|when| compiler.steady(when, Type::Bool));
            (when, spec["score"].given().map(|_| Formula::compile(spec, compiler)))
        };
        let (when, score) = match &each {
            Some(each) => compiler.with_it_as(each.ty(), rest),
            None => rest(compiler),
        };
        each.iter()
            .flat_map(Candidates::expressions)
            .for_each(|it| compiler.refuse_random(&spec["each"], it));
        score.iter().for_each(|it| compiler.refuse_random(&spec["score"], &it.to_expression()));
        let is_ranked = each.is_some() || score.is_some();
        if score.is_none() {
            compiler.problems().add(&spec["combine"], "`combine` has a meaning only with `score`");
        }
        Method {
            label: String::new(),
            task: task as u32,
            is_plain: !is_ranked && when.is_none(),
            reads_world: is_ranked || when.as_ref().is_some_and(|when| reads_world(when, &takes)),
            needs,
            when,
            each,
            score,
            calls: first..self.calls.len() as u32,
            group: index..index + 1,
        }
    }

    /// `takes` are the owner's. `label` is for the arrow in pictures.
    fn call(
        &mut self,
        spec: &Spec,
        (owner, is_last): (u32, bool),
        takes: &[(String, Type)],
        label: &str,
        compiler: &mut Compiler,
    ) {
        let name = spec.short_for("task");
        let mut call = Call { task: NONE, owner, is_last, ..Call::default() };
        if let Some(&task) = self.by_name.get(name.word()) {
            let from = (owner != NONE).then(|| self.signatures.len() + owner as usize);
            compiler.arrow(from, task, label);
            call.task = task as u32;
            call.with = compiler.arguments(name, &self.signatures[task], &spec["with"]);
            for ((name, _), argument) in self.signatures[task].iter().zip(&call.with) {
                compiler.refuse_random(&spec["with"][name], argument);
                call.reads_world |= reads_world(argument, takes);
            }
        } else {
            compiler.problems().unknown(name, "task", self.by_name.keys().copied());
        }
        self.calls.push(call);
    }
}

fn check_compound(name: &Spec, spec: &Spec, compiler: &mut Compiler) {
    if spec["methods"].items().is_empty() {
        compiler.problems().add(name, format!("`{name}` needs at least one method"));
    }
    let own: Vec<_> = step_fields().map(|field| field.key).chain(["gives".into()]).collect();
    for (key, _) in spec.entries().iter().filter(|(key, _)| own.iter().any(|it| it == key.word())) {
        let help = match key.word() {
            "needs" | "when" => "put it on the methods",
            _ => "put it on a primitive task, and list that in a method's `do`",
        };
        let message = format!("`{name}` has `methods`, so it cannot have `{key}`");
        compiler.problems().add_with_help(key, message, help);
    }
}

/// A method's place and what it asks for, for pictures.
fn caption(number: usize, spec: &Spec) -> String {
    let keys = ["each", "needs", "when", "score"].into_iter().filter(|key| spec[*key].is_given());
    keys.fold(format!("method {number}"), |text, key| format!("{text}, {key} {}", spec[key]))
}
