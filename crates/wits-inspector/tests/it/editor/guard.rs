//! From an empty file to the README's guard.

use wits_text::Value;

use crate::window::Window;

/// With the keys of each map in order, as their order in the file is the user's.
fn sorted(value: Value) -> Value {
    match value {
        Value::List(items) => Value::List(items.into_iter().map(sorted).collect()),
        Value::Map(entries) => {
            let mut entries: Vec<_> = entries.into_iter().map(|it| (it.0, sorted(it.1))).collect();
            entries.sort_by(|one, other| one.0.cmp(&other.0));
            Value::Map(entries)
        }
        other => other,
    }
}

impl Window {
    fn add_key(&mut self, owner: &str, key: &str) {
        self.tap(&format!("More for …{owner}"));
        self.tap(key);
    }

    fn give(&mut self, owner: &str, key: &str, text: &str) {
        self.add_key(owner, key);
        self.fill(&format!("…{owner}.{key}"), text);
    }

    fn draw_transition(&mut self, from: &str, to: &str) {
        self.tap("machine at behavior");
        let [from, to] = [from, to].map(|it| self.rect(&format!("State {it}")).center());
        self.pull(from, to);
    }
}

#[test]
fn the_readmes_guard_is_built_with_the_mouse_run_and_saved() {
    let mut window = Window::editing(&[("guard.yaml", "")]);
    window.tap("memory at memory");
    window.fill("New in memory", "post");
    window.fill("memory.post", "[2, 3]");
    window.tap("actions at actions");
    window.fill("New in actions", "attack");
    window.fill("New in actions.attack", "target");
    window.tap("actions.attack.target");
    window.tap("entity");
    window.tap("senses at senses");
    window.add_key("senses", "sight");
    for (key, text) in [("range", "12"), ("cone", "110")] {
        if window.shows(&format!("senses.sight.{key}")) {
            window.fill(&format!("senses.sight.{key}"), text);
        } else {
            window.give("sight", key, text);
        }
    }

    window.choose("add a node at behavior", "machine");
    window.fill("New in …states", "watch");
    window.fill("New in …states", "fight");
    window.choose("add a node at …watch.do", "move_to");
    window.fill("…do.move_to", "post");
    window.draw_transition("watch", "fight");
    window.give("transitions.0", "when", "count(visible.hostile) > 0");
    window.draw_transition("fight", "watch");
    window.add_key("transitions.0", "done");
    window.tap("…0.done");
    window.tap("any");
    window.give("transitions.0", "after", "1s");

    window.choose("add a node at …fight.do", "utility");
    window.give("utility", "retry", "10s");
    window.fill("New in …options", "attack");
    window.tap("attack at …options.attack");
    window.give("attack", "each", "visible.hostile");
    window.give("attack", "score", "1 / (1 + distance(it))");
    window.choose("add a node at …attack.do", "sequence");
    window.choose("add a node at …sequence.0", "move_to");
    window.fill("…0.move_to", "it");
    window.give("move_to", "range", "1");
    window.choose("add a node at …sequence.1", "action");
    window.fill("…1.action", "attack");
    window.add_key("action", "with");
    window.fill("New in …with", "target");
    window.fill("…with.target", "it");
    assert!(window.shows("NO PROBLEMS"), "{}", window.saved("guard.yaml"));

    window.tap("Restart");
    window.until("the guard goes for the stranger", |window| {
        window.lit() == ["behavior", "machine", "fight", "utility", "attack", "sequence", "move_to"]
    });
    assert_eq!(window.disk("guard.yaml"), "");
    window.tap("Save");
    let readme = include_str!("../../../../../README.md");
    let meant = readme.split("```yaml\n").nth(1).unwrap().split("```").next().unwrap();
    let read = |text: &str| sorted(Value::from(&wits::format::parse_yaml("", text).unwrap()));
    let saved = window.disk("guard.yaml");
    assert_eq!(read(&saved), read(meant), "{saved}");
}
