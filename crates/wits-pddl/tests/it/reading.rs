//! What files mean.

use wits::Rng;
use wits::plan::{Query, Search, Status};
use wits_pddl::{Task, parse};

use crate::validator;

pub const DOMAIN: &str = "(define (domain post) ; parcels by road
  (:requirements :strips :typing :negative-preconditions :equality :action-costs)
  (:types van parcel - thing thing town)
  (:constants depot - town)
  (:predicates (at ?x - thing ?t - town) (in ?p - parcel ?v - van) (road ?a ?b - town) (closed ?t - town))
  (:functions (miles ?a ?b - town) - number (total-cost) - number)
  (:action drive :parameters (?v - van ?a ?b - town)
    :precondition (and (at ?v ?a) (road ?a ?b) (not (closed ?b)) (not (= ?a ?b)))
    :effect (and (not (at ?v ?a)) (at ?v ?b) (increase (total-cost) (miles ?a ?b))))
  (:action load :parameters (?p - parcel ?v - van)
    :precondition (and (at ?v depot) (at ?p depot))
    :effect (and (not (at ?p depot)) (in ?p ?v) (increase (total-cost) 0.5)))
  (:action drop :parameters (?p - parcel ?v - van ?t - town)
    :precondition (and (at ?v ?t) (in ?p ?v))
    :effect (and (not (in ?p ?v)) (at ?p ?t))))";

pub const PROBLEM: &str = "(define (problem round) (:domain post)
  (:objects red - van box spare - parcel ford mill keep - town)
  (:init (at red depot) (at box depot) (at spare depot) (closed keep) (= (total-cost) 0)
    (road depot mill) (= (miles depot mill) 9) (road depot ford) (= (miles depot ford) 2)
    (road ford mill) (= (miles ford mill) 3) (road depot keep) (= (miles depot keep) 1)
    (road keep mill) (= (miles keep mill) 1) (road mill mill) (= (miles mill mill) 1))
  (:goal (and (at box mill) (not (in box red))))
  (:metric minimize (total-cost)))";

fn solve(task: &Task) -> Option<(f64, Vec<String>)> {
    let ((domain, state, goal), mut search) = (task.compile().ok()?, Search::new());
    search.start(&domain, Query::new(&state, &goal)).unwrap();
    let found = search.finish() == Status::Found;
    found.then(|| {
        (
            search.cost(),
            search.steps().iter().map(|&step| domain.action_name(step).into()).collect(),
        )
    })
}

fn action_names(task: &Task) -> Vec<&str> {
    task.actions.iter().map(|action| &*action.name).collect()
}

#[test]
fn types_constants_negation_equality_and_costs_affect_the_plan() {
    let (cost, steps) = solve(&parse(DOMAIN, PROBLEM).unwrap().pruned()).unwrap();
    assert_eq!(
        steps,
        ["load box red", "drive red depot ford", "drive red ford mill", "drop box red mill"]
    );
    assert_eq!((cost, validator::replay(DOMAIN, PROBLEM, &steps)), (5.5, 5.5));
}

#[test]
fn only_reachable_and_relevant_actions_are_kept() {
    let task = parse(DOMAIN, PROBLEM).unwrap();
    let drives: Vec<_> =
        action_names(&task).into_iter().filter(|name| name.starts_with("drive")).collect();
    assert_eq!(drives, ["drive red depot ford", "drive red depot mill", "drive red ford mill"]);
    assert!(action_names(&task).contains(&"load spare red"));
    assert!(!format!("{:?}", task.pruned()).contains("spare"));
}

#[test]
fn the_way_a_file_is_typed_does_not_matter() {
    let edits: [fn(&str) -> String; 6] = [
        str::to_uppercase,
        |text| {
            format!("\u{feff}(in-package \"PDDL\")\r\n{}\u{1a}", text.replace('\n', " ; (é\r\n"))
        },
        |text| text.replace(' ', "\u{a0}\t"),
        |text| text.replace(" ?", "?").replace(" (", "("),
        |text| text.replace("- town", "-town"),
        |text| {
            text.lines()
                .filter(|line| !line.contains(":requirements"))
                .collect::<Vec<_>>()
                .join("\n")
        },
    ];
    for edit in edits {
        assert_eq!(
            parse(&edit(DOMAIN), &edit(PROBLEM)),
            Ok(parse(DOMAIN, PROBLEM).unwrap()),
            "{}",
            edit(DOMAIN)
        );
    }
    let (_, steps) = solve(&parse(DOMAIN, &PROBLEM.replace("box", "Ящик")).unwrap()).unwrap();
    assert_eq!(steps[0], "load ящик red");
}

#[test]
fn either_and_several_parents_widen_a_type() {
    let domain = "(define (domain d) (:types cat dog - pet dog - guard rock pet - cat) (:predicates (seen ?x))
        (:action post :parameters (?x - guard) :precondition () :effect (seen ?x))
        (:action throw :parameters (?x - (either guard rock)) :precondition (and) :effect (seen ?x)))";
    let problem = "(define (problem p) (:objects tom - cat rex - dog flint - rock air - object - cat) (:goal (and)))";
    assert_eq!(
        action_names(&parse(domain, problem).unwrap()),
        ["post rex", "throw rex", "throw flint"]
    );
}

#[test]
fn a_fact_both_deleted_and_added_stays_true() {
    let domain = "(define (domain d) (:predicates (free) (sent))
        (:action send :precondition (free) :effect (and (free) (not (free)) (sent))))";
    let task =
        parse(domain, "(define (problem p) (:init (free)) (:goal (and (sent) (free))))").unwrap();
    assert_eq!(solve(&task), Some((1.0, vec!["send".into()])));
}

#[test]
fn a_goal_on_facts_that_never_change_is_still_checked() {
    let cases = [
        ("(closed keep)", true),
        ("(not (closed keep))", false),
        ("(closed mill)", false),
        ("(= box red)", false),
    ];
    for (goal, possible) in cases {
        let task = parse(DOMAIN, &PROBLEM.replace("(not (in box red))", goal)).unwrap();
        assert_eq!(solve(&task.pruned()).is_some(), possible, "{goal}");
    }
}

#[test]
fn an_unreachable_goal_is_traced_to_its_cause() {
    let task = parse(DOMAIN, &PROBLEM.replace("(at box mill)", "(at box keep)")).unwrap();
    assert_eq!(task.obstacle, ["at box keep", "at ? keep", "not closed keep"]);
}

#[test]
fn damaged_files_never_panic_and_pruning_keeps_their_cost() {
    let mut solved = 0;
    for seed in 0..4000 {
        let mut rng = Rng::new(seed);
        let mut texts = [DOMAIN, PROBLEM].map(|text| text.replace('(', " ( ").replace(')', " ) "));
        let text = &mut texts[rng.below(2)];
        let mut words: Vec<_> = text.split(' ').filter(|word| !word.is_empty()).collect();
        let (at, other) = (rng.below(words.len()), rng.below(words.len()));
        match rng.below(4) {
            0 => words[at] = words[other],
            1 => words.swap(at, other),
            2 => _ = words.drain(at..(at + rng.below(7)).min(words.len())),
            _ => {
                words[at] =
                    ["()", "-", "?", "é", "-1", "nan", "(not)", "(either)", "(and)"][rng.below(9)]
            }
        }
        *text = words.join(" ");
        if let Ok(task) = parse(&texts[0], &texts[1]) {
            let cost = solve(&task).map(|plan| plan.0);
            assert!(task.obstacle.is_empty() || cost.is_none(), "seed {seed}");
            assert_eq!(solve(&task.pruned()).map(|plan| plan.0), cost, "seed {seed}");
            solved += usize::from(cost.is_some());
        }
    }
    assert!(solved > 100, "{solved}");
}
