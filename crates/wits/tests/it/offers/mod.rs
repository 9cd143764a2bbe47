//! Smart objects: offers that utility and the planner find.

mod files;
mod lasting;
mod using;

use wits::{Brain, EntityId, FileError, Registry, Spawn};

use crate::host::{Host, at, file};

const PIANO: &str = "
wits: 1
kinds:
  piano:
    slots: { stool: [1, 0] }
    offers:
      play: { gives: { boredom: { add: -60 } }, wait: true, do: { wait: 2s } }
";

/// Neither brain names any kind or offer.
const SCORER: &str = "
    memory: { boredom: { start: 50, min: 0, max: 100 }, hunger: { min: 0, max: 100 }, coins: 0 }
    behavior:
      utility:
        wants: { boredom: {}, hunger: { curve: { power: 2 } } }
        offers: all";
const PLANNER: &str = "
    memory: { boredom: { start: 50, min: 0, max: 100 }, hunger: { min: 0, max: 100 }, coins: 0 }
    behavior:
      planner:
        goals: { amused: { want: { boredom: 0 } } }
        offers: all";

fn parse(body: &str, kinds: &str) -> Result<Brain, FileError> {
    Brain::parse("person.yaml", &file("person", body), Registry::new().kinds_text("k.yaml", kinds))
}

fn person(body: &str, kinds: &str) -> Brain {
    parse(body, kinds).unwrap_or_else(|error| panic!("{error}"))
}

/// A whole file from the entries under `kinds`.
fn kinds(entries: &str) -> String {
    format!("wits: 1\nkinds: {{ {entries} }}")
}

/// A piano at 10, 0 that faces the origin, and agents at ever greater distances from it.
fn recital(host: &mut Host, brain: &Brain, count: usize) -> Vec<EntityId> {
    host.spawn(Spawn::object("piano").at(at(10.0, 0.0)).facing(at(-1.0, 0.0)));
    (0..count).map(|rank| host.spawn(Spawn::agent(brain).at(at(8.0, rank as f32)))).collect()
}
