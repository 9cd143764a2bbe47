//! Mistakes in a planner's definition.

use wits::{Brain, Registry};

use super::file;

#[test]
fn each_mistake_gets_one_message_that_names_it() {
    let head = "stats: { tall: false }\nmemory: { fed: false, n: { start: 0, max: 5 } }\n\
                derived: { lucky: chance(0.5) }";
    for (want, action, expected) in [
        ("fead: true", "gives: { fed: true }", "did you mean `fed`"),
        ("fed: 3", "gives: { fed: true }", "bool"),
        ("fed: { at_least: 1 }", "gives: { fed: true }", "`fed` is a bool"),
        ("n: { at_least: 0.5 }", "gives: { fed: true }", "whole number"),
        ("n: 1e30", "gives: { fed: true }", "whole number"),
        ("n: { at_least: n }", "gives: { fed: true }", "fixed value"),
        ("n: { above: 3, below: 2 }", "gives: { fed: true }", "no number passes"),
        ("n: { atleast: 3 }", "gives: { fed: true }", "did you mean `at_least`"),
        ("n > 2: true", "gives: { fed: true }", "cannot be a fact"),
        ("lucky: true", "gives: { fed: true }", "random"),
        ("", "gives: { fed: true }", "wants nothing"),
        ("fed: true", "gives: {}", "gives nothing"),
        ("fed: true", "do: { wait: 1s }", "`gives` is missing"),
        ("fed: true", "gives: { tall: true }", "is a stat"),
        ("fed: true", "gives: { n: 6 }", "outside the `min` and `max`"),
        ("fed: true", "gives: { fed: true, fed: false }", "is repeated"),
        ("fed: true", "gives: { fed: { add: 1 } }", "`fed` is a bool"),
        ("fed: true", "gives: { fed: true }, cost: -1", "cannot be negative"),
        ("fed: true", "gives: { fed: true }, range: 1", "only with `at`"),
        ("fed: true", "gives: { fed: true }, at: shop", "unknown name `shop`"),
    ] {
        let planner = format!(
            "goals: {{ goal: {{ want: {{ {want} }} }} }}, actions: {{ act: {{ {action} }} }}"
        );
        let error = Brain::parse("test.yaml", &file(head, &planner), &Registry::new()).unwrap_err();
        assert!(error.to_string().contains(expected), "{planner}\n{error}");
        assert_eq!(error.problems().len(), 1, "{planner}\n{error}");
        assert_eq!(error.problems()[0].line_and_column().map(|(line, _)| line), Some(7), "{error}");
    }
}
