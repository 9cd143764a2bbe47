//! What a file may say about a score, and what is refused.

use wits::{Detail, Value};

use super::{Twins, parse};

fn brain(node: &str, option: &str) -> String {
    format!(
        "
params: {{ far: 8 }}
memory: {{ x: 0.25, on: true }}
behavior:
  utility:
    {node}
    options:
      only: {{ {option}, do: {{ wait: 1s }} }}
"
    )
}

#[test]
fn each_way_to_write_a_score_gives_its_formula() {
    let factors = "factors: { low: { score: { of: x, from: 1, to: 0 } }, lower: low / 3 }";
    for (score, expected) in [
        ("x * 8", 2.0),
        ("on", 1.0),
        ("[ on, x ]", 0.5),
        ("{ of: x, curve: linear }", 0.25),
        ("{ of: x, curve: { linear: { slope: -2, offset: 0.9 } } }", 0.4),
        ("{ of: x, curve: { power: 1.5 } }", 0.125),
        ("{ of: x, curve: { exponential: 4 } }", 1f64.exp_m1() / 4f64.exp_m1()),
        ("{ of: x, curve: { logarithmic: 4 } }", 2f64.ln() / 5f64.ln()),
        ("{ of: x, curve: logistic }", 1.0 / (1.0 + 2.5f64.exp())),
        ("{ of: x, curve: { logistic: { steepness: 3, midpoint: 0.25 } } }", 0.5),
        ("{ of: x, curve: { step: 0.2 } }", 1.0),
        ("{ of: x, curve: { points: [ [0, 1], [0.5, 0.2] ] } }", 0.6),
        ("{ of: 2, from: far, to: 0 }", 0.75),
        ("[ { of: x, weight: 2 }, { of: on, weight: 3 } ], combine: sum", 3.5),
        ("[ low, lower, 0.5 ], combine: minimum", 0.25),
        ("[ low, lower, 0.5 ], combine: maximum", 0.75),
        ("[ { of: 1 / 0 }, { of: distance(none) } ]", 1.0),
    ] {
        let mut twins = Twins::new(&brain(factors, &format!("score: {score}")));
        let details = &twins.run(1).worlds[0].output().trace()[0].details;
        let Detail::Value(Value::Number(found)) = details[0].1 else { panic!("{score}") };
        assert!((found - expected).abs() < 1e-6, "{score} gives {found}");
    }
}

#[test]
fn a_faulty_setting_is_one_problem_that_names_its_cause() {
    for (node, option, cause) in [
        ("inertia: -1", "score: x", "inertia must be"),
        ("among_best: 2", "score: x", "from 0 to 1"),
        ("every: -1s", "score: x", "negative"),
        ("factors: { a: b, b: x }", "score: a", "unknown name `b`"),
        ("factors: { self: x }", "score: x", "cannot be a name"),
        ("", "score: []", "empty"),
        ("", "when: on", "`score` is missing"),
        ("", "score: self", "expected a number"),
        ("", "score: distance(it)", "unknown name `it`"),
        ("", "score: x, each: x", "expected a list"),
        ("", "score: x, combine: sum", "`combine` has a meaning only"),
        ("", "score: x, commit: self", "expected a duration"),
        ("", "score: { of: x, from: 1 }", "two different"),
        ("", "score: { of: x, weight: -1 }", "a weight must be"),
        ("", "score: { of: x, curve: { power: 0 } }", "exponent must be"),
        ("", "score: { of: x, curve: { powr: 2 } }", "unknown key `powr`"),
        ("", "score: { of: x, curve: { power: 2, step: 1 } }", "one shape"),
        ("", "score: { of: x, curve: { points: [ [0, 0], [1] ] } }", "two numbers"),
        ("", "score: { of: x, curve: { points: [ [0, 0], [9, 1] ] } }", "off the curve's square"),
    ] {
        let error = parse(&brain(node, option)).unwrap_err();
        let [problem] = error.problems() else { panic!("{error}") };
        assert!(problem.message().contains(cause), "{error}");
        assert!(problem.line_and_column().is_some());
    }
    assert!(parse("behavior: { utility: { options: {} } }").is_err());
}
