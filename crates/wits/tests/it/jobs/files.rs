//! Mistakes in a `jobs` node are refused at load, by name.

use wits::{Brain, Registry};

#[test]
fn each_mistake_is_named() {
    for (jobs, message) in [
        ("kinds: {}", "at least one kind"),
        ("start: digg, kinds: { dig: {} }", "did you mean `dig`"),
        ("kinds: { dig: { then: [ rest ] } }", "unknown job `rest`"),
        ("kinds: { dig: { needs: [ { condition: true, else: go } ] } }", "unknown job `go`"),
        ("start: dig, kinds: { dig: { takes: { deep: int } } }", "needs the argument `deep`"),
        (
            "start: { job: dig, with: { deep: true } }, kinds: { dig: { takes: { deep: int } } }",
            "an int",
        ),
        ("kinds: { a: { takes: { deep: int } }, b: { while: deep > 0 } }", "unknown name `deep`"),
        ("kinds: { dig: { claim: 3 } }", "an entity"),
        ("kinds: { dig: { while: chance(0.5) } }", "cannot be random"),
        ("reactions: [ { event: seen, job: a, queue: first } ], kinds: { a: {} }", "`first`"),
        ("reactions: [ { event: seen_hostil, job: a } ], kinds: { a: {} }", "`seen_hostile`"),
        ("reactions: [ { job: a } ], kinds: { a: {} }", "`event` is missing"),
        (
            "reactions: [ { event: seen, job: a } ], kinds: { a: { claim: event.who } }",
            "no event here",
        ),
    ] {
        let file = format!("wits: 1\nbrain: b\nbehavior: {{ jobs: {{ {jobs} }} }}");
        let error = Brain::parse("b.yaml", &file, &Registry::new()).expect_err(jobs).to_string();
        assert!(error.contains(message) && error.contains("b.yaml:3"), "{jobs}: {error}");
    }
}
