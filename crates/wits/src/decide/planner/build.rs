//! Reads a `planner` from its definition.

use super::facts::Facts;
use super::plan::{Need, Settings};
use super::solver::{GoalScope, Solver};
use super::{Action, Goal, Place, Planner};
use crate::brain::{Compiler, Expr, Spec, Type};

/// Each goal lists the facts and actions that bear on it, so this bounds the tables.
const MOST_PAIRS: usize = 4_000_000;
const DEFAULT_BUDGET: u32 = 100_000;

pub(super) fn build(spec: &Spec, compiler: &mut Compiler) -> Planner {
    let mut facts = Facts::default();
    let (mut goals, mut wants, mut actions) = (Vec::new(), Vec::new(), Vec::new());
    for (name, spec) in spec["goals"].entries() {
        wants.push(facts.needs(&spec["want"], compiler));
        goals.push(compiler.branch(name.word(), |compiler| goal(name, spec, compiler)));
    }
    compiler.begin_second_list();
    for (name, spec) in spec["actions"].entries() {
        let build = |compiler: &mut Compiler| action(name, spec, &mut facts, compiler);
        actions.push(compiler.branch(name.word(), build));
    }
    if !spec["actions"].is_given() && spec["goals"].is_given() {
        compiler.problems().add_with_help(
            spec,
            "`actions` is missing here",
            "give it `actions` or `offers`",
        );
    }
    if goals.is_empty() {
        compiler.problems().add(&spec["goals"], "a planner needs at least one goal");
    }
    if goals.len().saturating_mul(actions.len() + facts.wording.len()) > MOST_PAIRS {
        let message = format!("goals times actions and needs pass the limit of {MOST_PAIRS}");
        compiler.problems().add_with_help(
            &spec["goals"],
            message,
            "split it into several planners",
        );
        wants.clear();
    }
    let Facts { domain, sensors, wording, .. } = facts;
    let domain = domain.build().unwrap_or_else(|error| {
        // A domain error usually repeats a problem that was already reported at its place.
        if compiler.problems().is_empty() {
            compiler.problems().add(&spec["actions"], error.to_string());
        }
        super::plan::Domain::builder().build().expect("an empty domain has no mistake")
    });
    let mut givers = vec![Vec::new(); sensors.len()];
    for (index, action) in actions.iter().enumerate() {
        action.gives.iter().for_each(|effect| givers[effect.fact.index()].push(index as u32));
    }
    for (goal, want) in wants.iter().enumerate() {
        for need in want {
            for action in &givers[need.fact().index()] {
                compiler.arrow(
                    Some(goals.len() + *action as usize),
                    goal,
                    domain.fact_name(need.fact()),
                );
            }
        }
    }
    let solver = Solver {
        blank: domain.state(),
        domain,
        scopes: wants.into_iter().map(|want| scope(want, &givers, &actions)).collect(),
        needs: wording.iter().map(|(need, _)| *need).collect(),
        settings: settings(&spec["budget"], compiler),
    };
    let retry = spec["retry"]
        .given()
        .map_or(Expr::constant(1, Type::Duration), |retry| compiler.duration(retry));
    let (work, notes) = (compiler.work(solver), compiler.storage());
    let wording = wording.into_iter().map(|(_, text)| text).collect();
    Planner { facts: sensors, wording, goals, actions, retry, work, notes }
}

fn settings(budget: &Spec, compiler: &mut Compiler) -> Settings {
    if budget.count() == Some(0) {
        compiler.problems().add(budget, "a budget must be above 0");
    }
    Settings { max_work: budget.count().unwrap_or(DEFAULT_BUDGET).into(), ..Settings::default() }
}

fn goal(name: &Spec, spec: &Spec, compiler: &mut Compiler) -> Goal {
    if spec["want"].entries().is_empty() && spec["want"].is_given() {
        compiler.problems().add(name, format!("the goal `{name}` wants nothing"));
    }
    let wanted: std::collections::BTreeSet<_> =
        spec["want"].entries().iter().map(|(key, _)| key.word()).collect();
    Goal {
        name: name.word().into(),
        priority: spec["priority"].given().map(|priority| compiler.steady(priority, Type::Number)),
        when: spec["when"].given().map(|when| compiler.steady(when, Type::Bool)),
        reset: compiler.assignments(&spec["reset"]),
        recurs: spec["reset"].entries().iter().any(|(key, _)| wanted.contains(key.word())),
    }
}

fn action(name: &Spec, spec: &Spec, facts: &mut Facts, compiler: &mut Compiler) -> Action {
    if spec["gives"].entries().is_empty() && spec["gives"].is_given() {
        compiler.problems().add(name, format!("`{name}` gives nothing, so no plan could use it"));
    }
    let needs = facts.needs(&spec["needs"], compiler);
    let effects = spec["gives"].entries().iter().filter_map(|entry| facts.effect(entry, compiler));
    let (gives, changes): (Vec<_>, Vec<_>) = effects.unzip();
    facts.domain.action(name.word(), 1.0, needs.iter().copied(), changes);
    let cost = spec["cost"].given().map(|cost| compiler.steady(cost, Type::Number));
    if cost.as_ref().and_then(|cost| cost.as_constant()?.number()).is_some_and(|cost| cost < 0.0) {
        compiler.problems().add(&spec["cost"], "a cost cannot be negative");
    }
    Action {
        name: name.word().into(),
        cost,
        when: spec["when"].given().map(|when| compiler.steady(when, Type::Bool)),
        needs,
        gives,
        place: place(spec, compiler),
        body: spec["do"].given().map(|body| compiler.alternative(body)),
        commits: spec["commit"].flag().unwrap_or(false),
    }
}

fn place(spec: &Spec, compiler: &mut Compiler) -> Option<Place> {
    if !spec["at"].is_given() {
        for key in ["range", "pace", "track"] {
            compiler.problems().add(&spec[key], format!("`{key}` has a meaning only with `at`"));
        }
        return None;
    }
    let at = compiler.target(&spec["at"]);
    let range = spec["range"].given().map(|range| compiler.steady(range, Type::Number));
    let mut settings = Spec::map().with("to", spec["at"].clone());
    for key in ["range", "pace"].into_iter().filter(|key| spec[key].is_given()) {
        settings = settings.with(key, spec[key].clone());
    }
    if spec["track"].flag().unwrap_or(!at.is_random() && at.as_constant().is_none()) {
        settings = settings.with("track", true);
    }
    Some(Place {
        at,
        range,
        approach: compiler.alternative(&Spec::map().with("move_to", settings)),
    })
}

/// Gathers the relevant actions: those that change a wanted fact, or a need of another relevant action.
fn scope(want: Vec<Need>, givers: &[Vec<u32>], actions: &[Action]) -> GoalScope {
    let (mut has_fact, mut has_action) = (vec![false; givers.len()], vec![false; actions.len()]);
    let mut open = want.clone();
    while let Some(need) = open.pop() {
        if !std::mem::replace(&mut has_fact[need.fact().index()], true) {
            for action in givers[need.fact().index()].iter().map(|action| *action as usize) {
                if !std::mem::replace(&mut has_action[action], true) {
                    open.extend(&actions[action].needs);
                }
            }
        }
    }
    let chosen =
        |has: Vec<bool>| (0..).zip(has).filter_map(|(at, has)| has.then_some(at)).collect();
    GoalScope { want, facts: chosen(has_fact), actions: chosen(has_action) }
}
