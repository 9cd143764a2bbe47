//! Words that people bring from other tools, and what Wits calls the same thing.

/// Each word of Wits, with those that are written in its place. The first that fits is suggested.
const SYNONYMS: &[(&str, &[&str])] = &[
    ("behavior", &["root", "tree", "main"]),
    ("memory", &["blackboard", "variables", "vars"]),
    ("selector", &["fallback", "select", "priority"]),
    ("machine", &["fsm", "state_machine", "states"]),
    ("planner", &["goap"]),
    ("htn", &["task_network"]),
    ("needs", &["preconditions", "conditions"]),
    ("gives", &["effects"]),
    ("move_to", &["goto", "go_to", "move", "walk", "walk_to", "navigate", "chase", "follow"]),
    ("face", &["look_at", "turn_to"]),
    ("wait", &["sleep", "delay", "pause"]),
    ("repeat", &["loop", "repeater", "forever"]),
    ("invert", &["not", "inverter"]),
    ("when", &["if", "condition", "guard"]),
    ("condition", &["if", "when", "check"]),
    ("event", &["on", "trigger", "signal"]),
    ("start", &["initial", "default", "value"]),
    ("to", &["target", "goto", "next", "destination", "position"]),
    ("toward", &["target", "to", "at"]),
    ("pace", &["speed"]),
    ("range", &["distance", "radius"]),
    ("cone", &["fov", "angle"]),
    ("after", &["duration", "seconds", "time", "timeout"]),
    ("for", &["duration", "seconds", "time"]),
    ("times", &["count"]),
    ("with", &["args", "arguments", "params"]),
    ("do", &["child", "children", "behavior", "run", "on_enter", "subtasks"]),
    ("none", &["null", "nil", "nothing", "undefined"]),
    ("self", &["this", "me"]),
    ("count", &["len", "size"]),
    ("number", &["float", "double", "real", "f32", "f64"]),
    ("int", &["integer", "i32"]),
    ("bool", &["boolean", "flag"]),
    ("name", &["string", "str", "text", "enum"]),
    ("position", &["vec2", "vec3", "vector", "vector2", "vector3", "point", "pos"]),
    ("entity", &["object", "agent", "actor", "gameobject"]),
];

/// The one among `known` that means the same as `word`.
pub(super) fn synonym(word: &str, known: &[&str]) -> Option<&'static str> {
    let mut same = SYNONYMS
        .iter()
        .filter(|(_, others)| others.iter().any(|other| other.eq_ignore_ascii_case(word)));
    same.find(|(own, _)| known.contains(own)).map(|(own, _)| *own)
}
