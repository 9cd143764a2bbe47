//! Reads a `planner` from its definition.

use super::plan::{Direction, Domain, Fact, Need, PlanError, Settings};
use super::solver::{GoalScope, Solver};
use super::{Goal, Planner};
use crate::brain::{Compiler, Expr, Spec, Type};
use crate::decide::steps::{self, Facts, Gift, Sensor, Step};

/// Each goal lists the facts and actions that bear on it, so this bounds the tables.
const MOST_PAIRS: usize = 4_000_000;

pub(super) fn build(spec: &Spec, compiler: &mut Compiler) -> Planner {
    let mut facts = Facts::default();
    let (mut goals, mut wants, mut actions) = (Vec::new(), Vec::new(), Vec::new());
    for (name, spec) in spec["goals"].entries() {
        wants.push(facts.needs(&spec["want"], &[], compiler));
        goals.push(compiler.branch(name.word(), |compiler| goal(name, spec, compiler)));
    }
    compiler.begin_second_list();
    for (name, spec) in spec["actions"].entries() {
        let build = |compiler: &mut Compiler| action(name, spec, &mut facts, compiler);
        actions.push(compiler.branch(name.word(), build));
    }
    let (actions, costs): (Vec<_>, _) = actions.into_iter().unzip();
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
    let Facts { sensors, wording, .. } = facts;
    let (declared, domain) = domain(&sensors, &actions);
    let domain = domain.unwrap_or_else(|error| {
        // A domain error usually repeats a problem that was already reported at its place.
        if compiler.problems().is_empty() {
            compiler.problems().add(&spec["actions"], error.to_string());
        }
        Domain::builder().build().expect("an empty domain has no mistake")
    });
    let mut givers = vec![Vec::new(); sensors.len()];
    for (index, action) in actions.iter().enumerate() {
        action.gives.iter().for_each(|effect| givers[effect.fact as usize].push(index as u32));
    }
    for (goal, want) in wants.iter().enumerate() {
        for need in want {
            for action in &givers[need.fact as usize] {
                compiler.arrow(
                    Some(goals.len() + *action as usize),
                    goal,
                    &sensors[need.fact as usize].name,
                );
            }
        }
    }
    let solver = Solver {
        blank: domain.state(),
        domain,
        scopes: wants.iter().map(|want| scope(want, &declared, &givers, &actions)).collect(),
        needs: wording.iter().map(|(need, _)| test(need, &declared)).collect(),
        settings: settings(spec, &actions, compiler),
    };
    let retry = steps::retry(&spec["retry"], compiler);
    let (work, notes) = (compiler.work(solver), compiler.storage());
    let wording = wording.into_iter().map(|(_, text)| text).collect();
    Planner { facts: sensors, wording, goals, actions, costs, retry, work, notes }
}

fn settings(spec: &Spec, actions: &[Step], compiler: &mut Compiler) -> Settings {
    let is_backward = spec["search"].word() == "backward";
    let adds = |action: &&Step| is_backward && action.gives.iter().any(|gift| gift.adds);
    if let Some(Step { name, .. }) = actions.iter().find(adds) {
        let message = format!("`{name}` adds to a fact, which backward search cannot undo");
        let help = "leave `search` out, to search forward";
        compiler.problems().add_with_help(&spec["search"], message, help);
    }
    Settings {
        direction: if is_backward { Direction::Backward } else { Direction::Forward },
        max_work: steps::budget(&spec["budget"], compiler).into(),
        ..Settings::default()
    }
}

/// The facts and actions in the search's terms, in the same order.
fn domain(sensors: &[Sensor], actions: &[Step]) -> (Vec<Fact>, Result<Domain, PlanError>) {
    let mut domain = Domain::builder();
    let declare = |it: &Sensor| domain.int(&it.name, it.range[0] as i32..=it.range[1] as i32);
    let facts: Vec<_> = sensors.iter().map(declare).collect();
    let change = |gift: &Gift| {
        let (fact, code) = (facts[gift.fact as usize], gift.code(sensors, &[]) as i32);
        if gift.adds { fact.adds_clamped(code) } else { fact.becomes(code) }
    };
    for action in actions {
        let needs = action.needs.iter().map(|need| test(need, &facts));
        domain.action(&action.name, 1.0, needs, action.gives.iter().map(change));
    }
    (facts, domain.build())
}

fn test(need: &steps::Need, facts: &[Fact]) -> Need {
    facts[need.fact as usize].between(need.low, need.high)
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

/// An action and its cost.
fn action(
    name: &Spec,
    spec: &Spec,
    facts: &mut Facts,
    compiler: &mut Compiler,
) -> (Step, Option<Expr>) {
    if spec["gives"].entries().is_empty() && spec["gives"].is_given() {
        compiler.problems().add(name, format!("`{name}` gives nothing, so no plan could use it"));
    }
    let cost = spec["cost"].given().map(|cost| compiler.steady(cost, Type::Number));
    if cost.as_ref().and_then(|cost| cost.as_constant()?.number()).is_some_and(|cost| cost < 0.0) {
        compiler.problems().add(&spec["cost"], "a cost cannot be negative");
    }
    (Step::compile(name, spec, &[], facts, compiler), cost)
}

/// Gathers the relevant actions: those that change a wanted fact, or a need of another relevant action.
fn scope(want: &[steps::Need], facts: &[Fact], givers: &[Vec<u32>], actions: &[Step]) -> GoalScope {
    let (mut has_fact, mut has_action) = (vec![false; givers.len()], vec![false; actions.len()]);
    let mut open = want.to_vec();
    while let Some(need) = open.pop() {
        if !std::mem::replace(&mut has_fact[need.fact as usize], true) {
            for action in givers[need.fact as usize].iter().map(|action| *action as usize) {
                if !std::mem::replace(&mut has_action[action], true) {
                    open.extend(&actions[action].needs);
                }
            }
        }
    }
    let chosen =
        |has: Vec<bool>| (0..).zip(has).filter_map(|(at, has)| has.then_some(at)).collect();
    let want = want.iter().map(|need| test(need, facts)).collect();
    GoalScope { want, facts: chosen(has_fact), actions: chosen(has_action) }
}
