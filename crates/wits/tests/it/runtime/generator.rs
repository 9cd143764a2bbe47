//! Writes random nested brains. To cover a new node, add its templates to `LEAVES` or `PARENTS`.

use std::fmt::Write;

use wits::Rng;

/// In a template, `$N` is a child node, `$L` a list of them, `$B` a condition, `$X` a number,
/// `$D` a duration, `$E` an entity, `$P` a position, `$A` an assignment, `$V` an event, and `$M`
/// the settings of a machine.
const LEAVES: &[&str] = &[
    "condition: $B",
    "condition: $B",
    "set: { $A }",
    "set: { $A, place: $P }",
    "wait: $D",
    "wait: $D",
    "cue: beep",
    "action: work",
    "action: { name: strike, with: { power: $X } }",
    "send: { event: ping, to: $E, with: { size: $X } }",
    "send: { event: poke, to: visible.friendly }",
    "claim: $E",
    "move_to: $P",
    "move_to: { to: $E, range: 1, track: true }",
    "seek: $P",
    "arrive: $E",
    "flee: { from: $E, range: 4 }",
    "wander: { radius: 2 }",
    "face: $P",
    "face: { toward: $E, keep: true }",
];

const PARENTS: &[&str] = &[
    "sequence: [ $L ]",
    "selector: [ $L ]",
    "reactive_sequence: [ $L ]",
    "reactive_selector: [ $L ]",
    "reactive_selector: [ { while: { condition: $B, do: $N } }, $N ]",
    "parallel: [ $L ]",
    "parallel: { succeed: 1, fail: 2, children: [ $N, $L ] }",
    "race: [ $L ]",
    "invert: $N",
    "always_succeed: $N",
    "always_fail: $N",
    "repeat: { do: $N }",
    "repeat: { times: 3, do: $N }",
    "retry: { do: $N }",
    "retry: { times: count, do: $N }",
    "timeout: { after: $D, do: $N }",
    "cooldown: { for: $D, do: $N }",
    "while: { condition: $B, do: $N }",
    "claim: { target: $E, do: $N }",
    "sequence: [ { use: { behavior: pause, with: { time: $D } } }, $N ]",
    "utility: { options: { a: { score: $X, do: $N }, b: { when: $B, score: 1.5, do: $N } } }",
    "utility: { inertia: 0.2, every: patience, retry: $D, options: { a: { score: [ hunger, $B ], commit: $D, do: $N }, b: { score: fatigue, urgent: true, do: $N } } }",
    "utility: { among_best: 0.5, options: { a: { each: visible.all, score: 1 + it.count, do: { sequence: [ { set: { mate: it } }, $N ] } }, b: { score: count, commit: alarm, do: $N }, c: { score: $B, urgent: true, do: $N } } }",
    "planner: { retry: $D, goals: { \
       light: { priority: count, want: { lit: true }, reset: { lit: false } }, \
       calm: { priority: 1.5, when: hunger > 0.4, want: { alarm: false } } }, actions: { \
       gather: { gives: { count: { add: 1 } }, at: $E, range: 2, do: $N }, \
       kindle: { needs: { count: { at_least: 2 } }, gives: { lit: true, count: 0 }, do: $N }, \
       hush: { when: not sees(mate), needs: { lit: true }, gives: { alarm: false }, at: $P } } }",
    "planner: { budget: 300, goals: { \
       feast: { when: alarm, want: { hunger: { at_most: 0 } }, reset: { $A } }, \
       hoard: { want: { count: 200 } } }, actions: { \
       eat: { cost: fatigue, when: is_free(tool), gives: { hunger: 0 }, commit: true, do: $N }, \
       beg: { cost: 0.5, needs: { lit: false }, gives: { hunger: 0 }, do: $N }, \
       save: { when: lit, gives: { count: { add: 1 } }, do: $N } } }",
    "machine: { $M }",
    "machine: { $M }",
    "machine: { $M }",
    "jobs: { idle: $N, reactions: [ \
       { event: $V, job: errand, queue: replace }, \
       { event: $V, when: $B, job: chore, with: { on: $E }, queue: interrupt, priority: $X }, \
       { event: $V, job: chore, with: { on: $E } } ], kinds: { \
       errand: { while: not lit, do: $N, then: { job: errand, when: $B, done: any } }, \
       chore: { takes: { on: entity }, claim: on, needs: [ { condition: $B, else: errand } ], do: $N } } }",
    "jobs: { start: first, reactions: [ { event: $V, job: second, queue: interrupt } ], kinds: { \
       first: { while: count < 3, needs: [ { condition: $B, else: second } ], do: $N, \
         then: [ { job: second, when: $B, queue: append }, { job: first, done: failure } ] }, \
       second: { needs: [ { condition: $B, else: first } ], do: $N } } }",
];

const CONDITIONS: &[&str] = &[
    "alarm",
    "not alarm",
    "lit",
    "not lit and count < 2",
    "count > 1 or alarm",
    "hunger > 0.6",
    "0.3 >= hunger",
    "fatigue < nerve",
    "fatigue * hunger > 0.1",
    "reach > 4",
    "chance(0.7)",
    "count(visible.hostile) > 0",
    "count(where(known.all, it.count > 1)) > 1",
    "sees(mate)",
    "meter(mate) > 0.4",
    "age(mate) < 1",
    "mate.alarm",
    "mate.hunger > 0.5",
    "exists(mate) and is_hostile(mate)",
    "is_free(tool)",
    "tool.worth > 1",
    "distance(mate) < 6",
    "self.moving",
    "has_effect(poison)",
    "has_effect(mate, poison)",
    "true",
];

const NUMBERS: &[&str] = &["1", "count", "hunger", "reach", "random(0, 3)", "mate.count"];
const DURATIONS: &[&str] =
    &["0s", "100ms", "0.4s", "1s", "patience", "nerve", "count / 5", "random(0, 1)"];
const ENTITIES: &[&str] =
    &["mate", "tool", "tool", "nearest(visible.objects)", "nearest(known.hostile)"];
const POSITIONS: &[&str] =
    &["place", "[9, 9]", "random_point(self, 4)", "last_sensed(mate)", "tool"];
const EVENTS: &[&str] = &["ping", "poke", "poke", "seen_hostile", "lost", "heard", "forgot"];
const ASSIGNMENTS: &[&str] = &[
    "alarm: not alarm",
    "alarm: true",
    "lit: $B",
    "count: (count + 1) % 4",
    "count: 2",
    "hunger: 0",
    "fatigue: 0.5",
    "mate: \"nearest(known.all)\"",
];

const DECLARATIONS: &str = "
params: { patience: 0.3s, reach: 5 }
stats: { nerve: { random: [0.1, 0.9] } }
memory:
  alarm: false
  lit: false
  count: { type: int, start: 1 }
  mate: entity
  tool: entity
  place: position
  hunger: { start: 0.2, rate: 0.23, min: 0, max: 1 }
  fatigue: { start: 0.5, rate: 'if(alarm, 0.4, -0.3)', min: 0, max: 1 }
others: { worth: number, hunger: number }
actions: { work: {}, strike: { power: number } }
events: { ping: { size: number }, poke: {} }
body: { speed: 4 - fatigue, acceleration: 20, turn_rate: 400 }
behaviors: { pause: { takes: { time: duration }, do: { wait: time } } }
";

/// A brain file. Each node stands inside a `probe`, a node that the test registers, numbered from 0.
pub fn random_brain(name: &str, rng: &mut Rng) -> String {
    let mut writer = Writer { rng, probes: 0 };
    let shows = writer.pick(&["alarm, count", "alarm, count", "alarm, count, hunger"]);
    let every = writer.pick(&["0s", "0.2s", "0.5s"]);
    let sight = writer.pick(&["sight: { range: reach, cone: 200 }", "sphere: { range: 2 }"]);
    format!(
        "wits: 1\nbrain: {name}{DECLARATIONS}shows: [ {shows} ]
senses: {{ {sight}, hearing: {{ range: 5 }}, forget: 1s, every: {every} }}
behavior: {}\n",
        writer.node(4, 2)
    )
}

struct Writer<'a> {
    rng: &'a mut Rng,
    probes: u32,
}

impl Writer<'_> {
    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.rng.below(choices.len())]
    }

    /// A node with from `least` to `most` levels below it.
    fn node(&mut self, most: u32, least: u32) -> String {
        let is_leaf = most == 0 || (least == 0 && self.rng.chance(0.35));
        let template = self.pick(if is_leaf { LEAVES } else { PARENTS });
        let id = self.probes;
        self.probes += 1;
        let node = self.fill(template, most.saturating_sub(1), least.saturating_sub(1));
        format!("{{ probe: {{ id: {id}, do: {{ {node} }} }} }}")
    }

    fn fill(&mut self, template: &str, most: u32, least: u32) -> String {
        let mut pieces = template.split('$');
        let mut text = pieces.next().unwrap().to_string();
        for piece in pieces {
            let (hole, rest) = piece.split_at(1);
            let mut quoted = |choices| format!("\"{}\"", self.pick(choices));
            text += &match hole {
                "B" => quoted(CONDITIONS),
                "X" => quoted(NUMBERS),
                "D" => quoted(DURATIONS),
                "E" => quoted(ENTITIES),
                "P" => quoted(POSITIONS),
                "V" => quoted(EVENTS),
                "A" => {
                    let assignment = self.pick(ASSIGNMENTS);
                    self.fill(assignment, 0, 0)
                }
                "N" => self.node(most, least),
                "L" => {
                    let children = (0..1 + self.rng.below(3)).map(|_| self.node(most, least));
                    children.collect::<Vec<_>>().join(", ")
                }
                "M" => {
                    let machine = self.machine();
                    self.fill(&machine, most, least)
                }
                other => panic!("no hole is called ${other}"),
            };
            text += rest;
        }
        text
    }

    /// The template of a machine with the states `a`, `b` and `c`, of which two have the tag `late`.
    fn machine(&mut self) -> String {
        let pick = self.pick(&["in_turn", "random", "first"]);
        let shared = if self.rng.chance(0.3) { self.transition() } else { String::new() };
        let mut text =
            format!("tags: {{ late: {{ pick: {pick} }} }}, transitions: [ {shared} ], states: {{ ");
        for (name, tag) in [("a", ""), ("b", "tag: late, when: not lit,"), ("c", "tag: late,")] {
            let extra = self.pick(&[
                "",
                "",
                "end: success,",
                "end: failure,",
                "cue: chime,",
                "on_exit: { set: { $A } },",
                "params: { reach: base.reach / 2, patience: 0.1s },",
            ]);
            let body = self.pick(&["do: $N,", "do: $N,", "do: $N,", ""]);
            let ways = [self.transition(), self.transition()].join(", ");
            write!(text, "{name}: {{ {tag} {extra} {body} transitions: [ {ways} ] }}, ").unwrap();
        }
        text + "}"
    }

    fn transition(&mut self) -> String {
        let trigger = self.pick(&[
            "when: $B, after: 50ms",
            "when: $B, set: { $A }, done: any, after: patience",
            "when: alarm, set: { alarm: false }",
            "event: $V",
            "event: $V, when: $B",
            "event: ping, when: event.size > 0.5",
            "after: nerve",
            "done: failure, after: 50ms",
        ]);
        format!("{{ {trigger}, to: {} }}", self.pick(&["a", "b", "c", "late"]))
    }
}
