//! Prints what each edit and question costs on a large brain.

use std::time::Instant;

use wits_text::{Document, Project, path};

#[test]
#[ignore = "a measurement"]
fn a_brain_of_2000_nodes() {
    let branch = |at| {
        format!(
            "    # Branch {at}.\n    - sequence:\n        - condition: fear > {at}\n        - wait: 1s\n        - cue: c{at}\n"
        )
    };
    let branches: String = (0..500).map(branch).collect();
    let text =
        format!("wits: 1\nbrain: a\nmemory: {{ fear: 1 }}\nbehavior:\n  selector:\n{branches}");
    let (mut document, mut project) = (Document::new("a.yaml", &text), Project::default());
    let (file, at) = (&crate::names::path("a.yaml"), text.rfind("fear").unwrap());
    project.open(file, &text);
    let time = |what: &str, work: &mut dyn FnMut(usize) -> bool| {
        let once = |round| {
            let start = Instant::now();
            assert!(work(round), "{what}");
            start.elapsed()
        };
        println!("{what}: {:.0?}, the least of 5", (0..5).map(once).min().unwrap());
    };
    let node = |at: usize| path!["behavior", "selector", at];
    let wait = [node(9), path!["sequence", 1, "wait"]].concat();
    time("set", &mut |round| document.set(&wait, round.to_string()).is_ok());
    time("move", &mut |_| document.move_to(&node(3), &node(400)).is_ok());
    time("undo", &mut |_| document.undo());
    time("problems", &mut |_| project.problems(file).is_empty());
    time("completion", &mut |_| project.complete(file, at).1.iter().any(|it| it.label == "fear"));
    time("rename", &mut |_| project.rename(file, at, "dread").unwrap()[file].len() == 501);
}
