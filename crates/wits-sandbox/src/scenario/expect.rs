//! Finds expectations that can never match. With `never`, such a slip would pass for good.

use std::collections::BTreeSet;

use wits::Brain;
use wits::node::{Problems, Spec};

use crate::outcome::KINDS;

fn check_keys(line: &Spec, problems: &mut Problems) {
    let mut kinds = ["event"].into_iter().chain(KINDS).filter(|kind| line[kind].is_given());
    match (kinds.next(), kinds.next()) {
        (None, _) if problems.is_empty() => {
            problems.add(line, "give one of `event`, `always`, `eventually` and `at_end`");
        }
        (Some(first), Some(second)) => {
            problems
                .add(&line[second], format!("`{first}` and `{second}` each need their own line"));
        }
        (Some(kind), None) if kind != "event" => {
            for key in ["name", "count", "never"] {
                problems
                    .add(&line[key], format!("`{key}` goes with `event`, and not with `{kind}`"));
            }
            if line["after"]
                .seconds()
                .zip(line["by"].seconds())
                .is_some_and(|(after, by)| after > by)
            {
                problems
                    .add(&line["after"], "`after` is later than `by`, so no tick is between them");
            }
        }
        _ => {}
    }
}

pub(super) fn check(lines: &Spec, brains: &[Brain], problems: &mut Problems) {
    let states: BTreeSet<_> = brains.iter().flat_map(Brain::states).collect();
    let actions: BTreeSet<_> = brains.iter().flat_map(Brain::actions).collect();
    for line in lines.items() {
        check_keys(line, problems);
        let event = line["event"].word();
        for (key, owner) in [("result", "done"), ("target", "choose")] {
            if event != owner {
                problems.add(&line[key], format!("only the event `{owner}` has a `{key}`"));
            }
        }
        let (what, known) = match event {
            "enter" | "exit" => ("state", &states),
            "choose" => ("option", &states),
            "plan" | "no_plan" => ("goal", &states),
            "job" | "job_failed" => ("job", &states),
            "request" | "cancel" | "done" => ("action", &actions),
            _ => continue,
        };
        let name = line["name"].word();
        let wants_none = line["never"].flag() == Some(true) || line["count"].count() == Some(0);
        // A name that no brain has may guard against its return, so only a near miss is refused.
        let is_slip = || Problems::near_miss(name, known.iter().copied()).is_some();
        if wants_none && !known.contains(name) && !problems.is_full() && is_slip() {
            problems.unknown(&line["name"], what, known.iter().copied());
        }
    }
}
