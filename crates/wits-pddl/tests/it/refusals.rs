//! Mistakes, unsupported features and limits.

use wits_pddl::parse;

use crate::reading::{DOMAIN, PROBLEM};

/// Makes the edit in whichever file has the text, and expects an error that starts with `place` and has `words`.
fn refused(from: &str, to: &str, place: &str, words: &str) {
    let error = parse(
        &DOMAIN.replacen(from, to, 1).replace(":strips", DECLARED),
        &PROBLEM.replacen(from, to, 1),
    )
    .unwrap_err()
    .to_string();
    assert!(error.starts_with(place) && error.contains(words), "{error}");
}

/// Requirements that are not supported, and one that does not exist.
const DECLARED: &str =
    ":adl :fluents :durative-actions :derived-predicates :preferences :constraints :ours";

#[test]
fn a_requirement_that_is_declared_and_not_used_changes_nothing() {
    let domain = DOMAIN.replace(":strips", DECLARED);
    let problem = PROBLEM.replace("(:objects", &format!("(:requirements {DECLARED}) (:objects"));
    assert_eq!(parse(&domain, &problem).unwrap(), parse(DOMAIN, PROBLEM).unwrap());
    refused(":strips", "strips", "domain, line 2", "a requirement such as");
}

#[test]
fn what_is_used_and_not_supported_is_refused_at_its_place() {
    for (condition, requirement) in [
        ("(imply (closed depot) (closed depot))", ":disjunctive-preconditions"),
        ("(or)", ":disjunctive-preconditions"),
        ("(not (and))", ":disjunctive-preconditions"),
        ("(not (exists (?t - town) (closed ?t)))", ":existential-preconditions"),
        ("(preference open (closed depot))", ":preferences"),
        ("(= (miles depot depot) 3)", ":numeric-fluents"),
        ("(= total-cost 3)", ":numeric-fluents"),
        ("(< total-cost 3)", ":numeric-fluents"),
    ] {
        refused("(not (closed ?b))", condition, "domain, line 8", requirement);
        refused("(at box mill)", condition, "problem, line 7", requirement);
    }
    for (effect, requirement) in [
        ("(forall (?u - town) (at ?p ?u))", ":conditional-effects"),
        ("(decrease total-cost 1)", ":numeric-fluents"),
        ("(assign (miles ?t ?t) 1)", ":numeric-fluents"),
        ("(increase (total-cost) (* 2 (miles ?t ?t)))", ":numeric-fluents"),
        ("(oneof (at ?p ?t) (closed ?t))", ":non-deterministic"),
    ] {
        refused("(at ?p ?t)", effect, "domain, line 15", requirement);
    }
    let derived = "(:derived (closed ?t) (road ?t ?t)) (:action drop";
    refused("(:action drop", derived, "domain, line 13", ":derived-predicates");
    refused("(:action drop", "(:event drop", "domain, line 13", ":time");
    let always = "(:constraints (always (closed keep))) (:metric";
    refused("(:metric", always, "problem, line 8", ":constraints");
    refused("(closed keep)", "(at 9 (closed keep))", "problem, line 3", ":timed-initial-literals");
    refused("minimize (total-cost)", "minimize (is-violated open)", "problem, line 8", "metric");
    refused("(total-cost) - number", "(total-cost) - town", "domain, line 6", ":object-fluents");
    refused(
        "(not (closed ?b))",
        "(or (closed ?a) (closed ?b))",
        "domain, line 8",
        ":disjunctive-preconditions",
    );
    refused(
        "(not (closed ?b))",
        "(not (and (closed ?a) (closed ?b)))",
        "domain, line 8",
        ":disjunctive-preconditions",
    );
    refused(
        "(not (closed ?b))",
        "(forall (?t) (closed ?t))",
        "domain, line 8",
        ":universal-preconditions",
    );
    refused("(not (closed ?b))", "(< (miles ?a ?b) 3)", "domain, line 8", ":numeric-fluents");
    refused(
        "(at ?p ?t)",
        "(when (closed ?t) (at ?p ?t))",
        "domain, line 15",
        ":conditional-effects",
    );
    refused(
        "(increase (total-cost) 0.5)",
        "(increase (miles depot depot) 1)",
        "domain, line 12",
        ":numeric-fluents",
    );
    refused(":action drop", ":durative-action drop", "domain, line 13", ":durative-actions");
    refused("minimize", "maximize", "problem, line 8", "minimize");
}

#[test]
fn a_mistake_names_its_file_line_and_cause() {
    refused("(at red depot)", "(at red deopt)", "problem, line 3", "did you mean `depot`?");
    refused("(closed keep)", "(closed keep mill)", "problem, line 3", "takes 1 argument, not 2");
    refused("(at ?p ?t)", "(at ?p ?town)", "domain, line 15", "parameter `?town`");
    refused("red - van", "red - lorry", "problem, line 2", "type `lorry`");
    refused("box spare", "box, spare", "problem, line 2", "not commas");
    refused("0.5", "0,5", "domain, line 12", "write a point");
    refused("0.5", "-1", "domain, line 12", "a cost is from 0");
    refused("(:domain post)", "(:domain mail)", "problem, line 1", "`post`");
    refused(
        "(:constants depot - town)",
        "(:constants depot - town",
        "domain, line 1",
        "never closed",
    );
    refused("spare", "spa\u{1b}[2Jre", "problem, line 2", "U+001B");
    assert!(
        parse(PROBLEM, DOMAIN).unwrap_err().message.contains("give the domain, then the problem")
    );
    assert!(parse("; nothing", PROBLEM).unwrap_err().message.contains("empty"));
}

#[test]
fn files_past_a_limit_are_refused() {
    refused("(closed keep)", &"(".repeat(100_000), "problem, line 3", "limit of 64");
    refused("spare", &"x".repeat(2000), "problem, line 2", "limit of 1024");
    refused("spare", &"x ".repeat(2_000_000), "problem, line 2", "limit of 2000000");
}

#[test]
fn a_small_file_that_grounds_to_too_much_is_refused() {
    let objects: String = (0..100).map(|index| format!(" o{index}")).collect();
    let problem = format!("(define (problem p) (:objects{objects}) (:goal (done)))");
    for (precondition, limit) in [("()", "500000 actions"), ("(not (= ?f ?f))", "matching steps")] {
        let domain = format!(
            "(define (domain d) (:predicates (done))
            (:action go :parameters (?a ?b ?c ?d ?e ?f) :precondition {precondition} :effect (done)))"
        );
        let error = parse(&domain, &problem).unwrap_err().message;
        assert!(error.contains(limit), "{error}");
    }
}

#[test]
fn a_pasted_dash_is_not_taken_for_an_object() {
    refused("red - van", "red – van", "problem, line 2", "write a plain `-`");
}
