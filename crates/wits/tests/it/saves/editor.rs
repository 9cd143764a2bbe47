//! Makes random edits to the brains that the generator writes.

use wits::node::Spec;
use wits::{Brain, Registry, Rng};

#[derive(Clone, Copy, PartialEq)]
pub enum Edits {
    /// Only a spare state for each machine. The other edits replace it, since how often a machine
    /// may bounce in one tick depends on its count of states.
    Baseline,
    /// Adds parts that are never chosen, reorders what has no order, and wraps nodes to no effect.
    Harmless,
    /// Also removes, renames, reorders and unwraps parts that run.
    Any,
}

pub fn edited(brain: &Brain, edits: Edits, rng: &mut Rng, registry: &Registry) -> Brain {
    let (name, text) = brain.sources().next().unwrap();
    let spec = wits::format::parse_yaml(name, text).unwrap();
    let mut text = Editor { edits, rng }.write("", &spec);
    for name in ["c", "errand", "second", "light", "gather", "beg", "on"] {
        if edits == Edits::Any && rng.chance(0.3) {
            text = text.replace(&format!("\"{name}\""), &format!("\"{name}_renamed\""));
        }
    }
    Brain::parse(name, &text, registry).unwrap()
}

struct Editor<'a> {
    edits: Edits,
    rng: &'a mut Rng,
}

impl Editor<'_> {
    /// `key` is what the spec stands under.
    fn write(&mut self, key: &str, spec: &Spec) -> String {
        if let Some(text) = spec.text() {
            return format!("{text:?}");
        }
        let items = spec.items().iter().map(|item| self.write("", item));
        let mut parts: Vec<_> = items.collect();
        for (key, value) in spec.entries() {
            // The brain's own `actions` are declarations.
            let role =
                if spec["brain"].is_given() && key.word() == "actions" { "" } else { key.word() };
            parts.push(format!("{:?}: {}", key.word(), self.write(role, value)));
        }
        match (key, self.edits) {
            ("memory", _) => parts.push("spare: false".into()),
            ("machine", _) => parts.push("start: a".into()),
            ("states", Edits::Baseline) => parts.push("unused: {}".into()),
            (_, Edits::Baseline) => {}
            _ => self.edit(key, &mut parts),
        }
        if !spec.is_map() {
            return format!("[{}]", parts.join(", "));
        }
        let text = format!("{{{}}}", parts.join(", "));
        if self.edits == Edits::Baseline || !spec["probe"].is_given() {
            return text;
        }
        match self.rng.below(24) {
            0 => format!("{{ while: {{ condition: true, do: {text} }} }}"),
            1 => format!("{{ sequence: [ {{ condition: true }}, {text} ] }}"),
            2 => format!("{{ reactive_selector: [ {{ condition: false }}, {text} ] }}"),
            3 => format!("{{ timeout: {{ after: 99s, do: {{ parallel: [ {text} ] }} }} }}"),
            4 if self.edits == Edits::Any => self.write("", &spec["probe"]["do"]),
            5 if self.edits == Edits::Any => "{ action: work }".into(),
            _ => text,
        }
    }

    fn edit(&mut self, key: &str, parts: &mut Vec<String>) {
        let spare = match key {
            "sequence" | "reactive_sequence" => "{ condition: true }",
            "selector" | "reactive_selector" => {
                "{ sequence: [ { condition: spare }, { action: work } ] }"
            }
            "states" => "spare: { tag: late, when: spare, do: { action: work } }",
            "options" => "spare: { score: 0, do: { action: work } }",
            "kinds" => "spare: { takes: { on: entity }, do: { action: work } }",
            "goals" => "spare_goal: { when: spare, want: { spare: false } }",
            "actions" => "spare: { gives: { spare: false }, do: { action: work } }",
            "race" if self.edits == Edits::Any => "{ wait: 1s }",
            _ => return,
        };
        let is_named = ["states", "kinds", "goals"].contains(&key);
        if self.edits == Edits::Any && !is_named && parts.len() > 1 && self.rng.chance(0.3) {
            parts.remove(self.rng.below(parts.len()));
        }
        // Of a machine's states only the first has no tag, and so no order among the others.
        if self.edits == Edits::Any || ["states", "kinds"].contains(&key) {
            let first = parts.remove(0);
            parts.insert(self.rng.below(parts.len() + 1), first);
        }
        if key == "states" || self.rng.chance(0.7) {
            parts.insert(self.rng.below(parts.len() + 1), spare.into());
        }
    }
}
