//! The corpus's random trees, against what BehaviorTree.CPP did with them.

use std::sync::{Arc, Mutex};

use serde_json::{Value, json};
use wits::node::{Behavior, Context, Shape};
use wits::{Brain, Mind, Output, Registry, Status, Tick};

#[derive(Default)]
struct Log {
    scripts: Vec<String>,
    ran: Vec<usize>,
    cancelled: Vec<usize>,
}

struct Scripted {
    leaf: usize,
    log: Arc<Mutex<Log>>,
}

impl Behavior for Scripted {
    type State = ();

    fn resume(&self, _: &mut (), context: &mut Context) -> Status {
        let mut log = self.log.lock().unwrap();
        log.ran.push(self.leaf);
        match log.scripts[self.leaf].as_bytes()[context.now().0 as usize] {
            b'S' => Status::Success,
            b'F' => Status::Failure,
            _ => Status::Running,
        }
    }

    fn cancel(&self, _: &(), _: &mut Context) {
        self.log.lock().unwrap().cancelled.push(self.leaf);
    }
}

#[test]
#[ignore = "needs WITS_CORPUS"]
fn corpus_trees_give_their_recorded_traces() {
    let folder = std::env::var("WITS_CORPUS").expect("set WITS_CORPUS to the corpus folder");
    let cases = std::fs::read_to_string(format!("{folder}/trees/trees.jsonl")).unwrap();
    assert!(cases.lines().count() > 0);
    let log = Arc::new(Mutex::new(Log::default()));
    let mut registry = Registry::new();
    let shared = log.clone();
    registry.node("leaf", "Follows a script.", Shape::Count, move |spec, _| Scripted {
        leaf: spec.count().unwrap() as usize,
        log: shared.clone(),
    });
    for (line, case) in (1..).zip(cases.lines()) {
        let case: Value = serde_json::from_str(case).unwrap();
        log.lock().unwrap().scripts = serde_json::from_value(case["scripts"].clone()).unwrap();
        let file = json!({ "wits": 1, "brain": "tree", "behavior": case["tree"] }).to_string();
        let mut mind = Mind::new(&Brain::parse("tree.json", &file, &registry).unwrap(), 0);
        for (tick, expected) in (0..).zip(case["ticks"].as_array().unwrap()) {
            let status = mind.think(Tick(tick), &mut Output::default()).unwrap();
            let Log { ran, cancelled, .. } = &mut *log.lock().unwrap();
            cancelled.sort();
            let status = format!("{status:?}").to_lowercase();
            let found = json!({ "ran": ran, "cancelled": cancelled, "status": status });
            assert_eq!(&found, expected, "line {line}, tick {tick}");
            ran.clear();
            cancelled.clear();
        }
    }
}
