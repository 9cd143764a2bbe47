//! The `htn` node. Every run is made twice, asleep and always awake, and must come out the same.

mod choosing;
mod files;
mod keeping;
mod oracle;
mod replanning;

use wits::{Brain, Detail, Registry, Settings};

use crate::planner::Stage;

/// A brain from its declarations and its root.
fn file_with(head: &str, behavior: &str) -> String {
    let actions = "actions: { a: {}, b: {}, c: {}, bad: {}, worse: {}, hit: { who: entity } }";
    format!("wits: 1\nbrain: test\n{actions}\n{head}\nbehavior: {behavior}\n")
        .replace("\n ", "\n   ")
}

/// The same for a network whose root is the task `top`. It runs once, and then sets `is_over`.
fn file(memory: &str, tasks: &str) -> String {
    let network = format!("{{ htn: {{ root: top, tasks: {{ {tasks} }} }} }}");
    let behavior = format!(
        "{{ sequence: [ {{ always_succeed: {network} }}, {{ set: {{ is_over: true }} }}, {{ wait: 99min }} ] }}"
    );
    let (memory, rest) = memory.split_once('\n').unwrap_or((memory, ""));
    file_with(&format!("memory: {{ is_over: false, {memory} }}\n{}", rest.trim()), &behavior)
}

fn parse(text: &str) -> Brain {
    Brain::parse("test.yaml", text, &Registry::new()).unwrap_or_else(|error| panic!("{error}"))
}

fn stage(memory: &str, tasks: &str) -> Stage {
    stage_of(&file(memory, tasks))
}

fn stage_of(text: &str) -> Stage {
    Stage::with(&parse(text), Settings::default())
}

impl Stage {
    /// The steps of each plan, between spaces.
    fn steps(&self) -> Vec<String> {
        let steps = self.entries("plan").into_iter().map(|entry| match &entry.details[..] {
            [("steps", Detail::List(steps))] => steps.join(" "),
            other => panic!("a plan with the details {other:?}"),
        });
        steps.collect()
    }

    fn why(&self) -> String {
        self.worlds[0].why(self.agent).unwrap().to_string()
    }
}
