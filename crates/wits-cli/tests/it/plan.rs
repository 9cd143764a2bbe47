//! `wits plan`.

use crate::folder::Folder;

const KITCHEN: &str = "(define (domain kitchen) (:predicates (fuel) (stove) (meal))
    (:action fetch :effect (and (fuel) (increase (total-cost) 0.1)))
    (:action cook :precondition (and (fuel) (stove)) :effect (and (meal) (increase (total-cost) 0.2))))";

/// The exit status, standard output and standard error.
fn plan(domain: &str, initial: &str, options: &[&str]) -> (i32, String, String) {
    let folder = Folder::with(&[("domain.pddl", domain)]);
    let problem = format!(
        "\u{feff}(define (problem supper) (:domain kitchen)\r\n(:init {initial}) (:goal (meal)))"
    );
    let utf16: Vec<_> = problem.encode_utf16().flat_map(u16::to_le_bytes).collect();
    folder.write("my problem.pddl", utf16);
    let ran = folder.run_with("plan domain.pddl", &[&["my problem.pddl"], options].concat());
    (ran.status, ran.out.trim_end().into(), ran.errors.trim_end().into())
}

#[test]
fn a_plan_is_printed_as_json_or_as_a_list() {
    for direction in ["forward", "backward"] {
        let (status, json, _) = plan(KITCHEN, "(stove)", &["--json", "--direction", direction]);
        assert_eq!(
            (status, &*json),
            (0, r#"{"status":"found","cost":0.3,"steps":["fetch","cook"]}"#)
        );
    }
    assert_eq!(plan(KITCHEN, "(meal)", &["--json"]).1, r#"{"status":"found","cost":0,"steps":[]}"#);
    assert_eq!(
        plan(KITCHEN, "(stove)", &[]).1,
        "found: 2 steps, cost 0.3\n   1. fetch\n   2. cook"
    );
}

#[test]
fn an_impossible_goal_blames_the_stove() {
    let (status, json, _) = plan(KITCHEN, "", &["--json"]);
    assert_eq!(
        (status, &*json),
        (0, r#"{"status":"impossible","blame":"stove","chain":["meal","stove"]}"#)
    );
    assert_eq!(
        plan(KITCHEN, "", &[]).1,
        "impossible: `stove` cannot be had\n  `meal` needs `stove`"
    );
}

#[test]
fn a_small_budget_is_not_called_impossible() {
    let (status, json, _) = plan(KITCHEN, "(stove)", &["--json", "--budget", "1"]);
    assert_eq!((status, &*json), (0, r#"{"status":"out_of_budget","work":1}"#));
}

#[test]
fn an_unsupported_requirement_is_bad_input_only_where_it_is_used() {
    let declared = KITCHEN.replace("(:predicates", "(:requirements :adl) (:predicates");
    assert_eq!(plan(&declared, "(stove)", &[]), plan(KITCHEN, "(stove)", &[]));
    let (status, output, error) =
        plan(&declared.replace("(and (fuel) (stove))", "(or (fuel) (stove))"), "", &[]);
    assert_eq!((status, &*output), (2, ""));
    assert!(error.contains("domain.pddl, line 3") && error.contains("`or`"), "{error}");
}
