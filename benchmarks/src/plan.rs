//! One plan from a domain built beforehand, beside `dogoap`. Both get the same ground facts and actions.

use std::hint::black_box;

use dogoap::prelude as peer;
use wits::plan::{Query, Search, Status};
use wits_pddl::Task;

use crate::harness::{Row, Workload, corpus, timed};

pub fn workloads() -> Vec<Workload> {
    vec![
        Workload::new("plan/soldier", 100.0, || measure("soldier", "duel", 50)),
        Workload::new("plan/gripper", 400.0, || measure("gripper", "prob01", 1)),
        Workload::new("plan/blocks", 400.0, || measure("blocks", "probBLOCKS-5-0", 1)),
    ]
}

/// The peer plans `repeats` times a round, and Wits a hundred times as often, to fill a like span.
fn measure(folder: &str, problem: &str, repeats: u32) -> Result<Row, String> {
    let file = |name: &str| corpus(&format!("pddl/{folder}/{name}.pddl"));
    let task =
        wits_pddl::read(&file("domain")?, &file(problem)?).map_err(|error| error.to_string())?;
    let (domain, state, goal) = task.compile().map_err(|error| error.to_string())?;
    let mut search = Search::new();
    let mut ours = || {
        search.start(black_box(&domain), black_box(Query::new(&state, &goal))).unwrap();
        assert_eq!(search.finish(), Status::Found);
        search.cost()
    };
    let (start, actions, wanted) = for_peer(&task);
    let mut theirs = || peer::make_plan(black_box(&start), &actions, &wanted).unwrap().1 as f64;
    assert_eq!(ours(), theirs(), "the plans' costs differ");
    Ok(Row::best_of(30, "µs", || mean(repeats * 100, &mut ours), || mean(repeats, &mut theirs)))
}

fn mean(repeats: u32, plan: &mut impl FnMut() -> f64) -> f64 {
    timed(|| (0..repeats).map(|_| plan()).sum::<f64>()).1 * 1e6 / f64::from(repeats)
}

fn for_peer(task: &Task) -> (peer::LocalState, Vec<peer::Action>, peer::Goal) {
    let name = |fact: usize| task.facts[fact].0.clone();
    let tests = |needs: &[(usize, bool)]| -> Vec<_> {
        needs
            .iter()
            .map(|&(fact, value)| (name(fact), peer::Compare::Equals(peer::Datum::Bool(value))))
            .collect()
    };
    let data =
        task.facts.iter().map(|(name, value)| (name.clone(), peer::Datum::Bool(*value))).collect();
    let actions = task.actions.iter().map(|action| {
        let mutators = action
            .effects
            .iter()
            .map(|&(fact, value)| peer::Mutator::Set(name(fact), peer::Datum::Bool(value)));
        let effect = peer::Effect {
            mutators: mutators.collect(),
            cost: action.cost as usize,
            ..peer::Effect::new(&action.name)
        };
        peer::Action {
            key: action.name.clone(),
            preconditions: tests(&action.preconditions),
            effects: vec![effect],
        }
    });
    (peer::LocalState { data }, actions.collect(), peer::Goal::from_reqs(&tests(&task.goal)))
}
