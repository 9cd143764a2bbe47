//! Mistakes that people make in their first brain. Each message says what to write instead.

use wits::{Brain, Registry};

const HEAD: &str = "wits: 1
brain: guard
memory: { alarm: false, health: 100, enemy: entity }
actions: { attack: { target: entity }, shout: {} }
";

/// In each, `<<wrong|right>>` is a mistake and its correction. Beside it is what the help must say.
const NODES: &[(&str, &str)] = &[
    ("<<[ { wait: 1s } ]|{ sequence: [ { wait: 1s } ] }>>", "under `sequence:`"),
    ("sequence: <<{ wait: 1s }|[ { wait: 1s } ]>>", "start each item with `- `"),
    ("sequence: <<{ children: [ { wait: 1s } ] }|[ { wait: 1s } ]>>", "leave out `children`"),
    ("<<fallback|selector>>: [ { wait: 1s } ]", "`selector`"),
    ("<<goto|move_to>>: enemy", "`move_to`"),
    ("<<if|condition>>: alarm", "`condition`"),
    ("<<shout|action: shout>>", "`action: shout`"),
    ("repeat: <<[ { wait: 1s } ]|{ do: { sequence: [ { wait: 1s } ] } }>>", "`do: { sequence:"),
    ("wait: <<2 seconds|2s>>", "`s`"),
    ("wait: <<{ seconds: 2 }|2>>", "write `2` alone"),
    ("wait: <<[1, 3]|\"random(1, 3)\">>", "\"random(1, 3)\""),
    ("set: <<alarm = true|{ alarm: true }>>", "`{ alarm: true }`"),
    ("set: { health: <<health -= 1|health - 1>> }", "the whole new value"),
    ("set: { alarm: <<1|true>> }", "`true` or `false`"),
    ("move_to: <<{ x: 3, y: 4 }|[3, 4]>>", "`[x, z]`"),
    ("move_to: <<(3, 4)|[3, 4]>>", "`[3, 4]`"),
    ("move_to: { <<target|to>>: enemy }", "`to`?"),
    ("move_to: { to: enemy, <<speed|pace>>: 2 }", "`pace`?"),
    ("move_to: <<visible.hostile|nearest(visible.hostile)>>", "`nearest(..)`"),
    (
        "action: <<attack(enemy)|{ name: attack, with: { target: enemy } }>>",
        "{ name: attack, with:",
    ),
    ("action: { name: attack, <<target: enemy|with: { target: enemy }>> }", "`with: { target:"),
    ("machine: { states: <<[ idle ]|{ idle: {} }>> }", "`{ idle: .. }`"),
    ("machine: { <<initial|start>>: idle, states: { idle: {} } }", "`start`?"),
    ("machine: { states: { idle: <<{ wait: 1s }|{ do: { wait: 1s } }>> } }", "`do: { wait:"),
];

const CONDITIONS: &[(&str, &str)] = &[
    ("<<0 < health < 30|0 < health and health < 30>>", "`a < b and b < c`"),
    ("alarm <<AND|and>> alarm", "write `and`"),
    ("enemy != <<null|none>>", "`none`?"),
    ("enemy <<is|==>> none", "write `==`"),
    ("enemy<<| != none>>", "!= none"),
    ("health < <<30%|0.3>>", "`0.3`"),
    ("<<self.|>>health < 30", "write `health` alone"),
    ("<<memory.|>>health < 30", "leave out `memory.`"),
    ("<<enemy.distance|distance(enemy)>> < 3", "`distance(enemy)`"),
    ("enemy<<|.position>>.x < 3", "`.position.x`"),
    ("<<visible.hostile.length|count(visible.hostile)>> > 0", "`count(visible.hostile)`"),
    ("sees(<<player|nearest(visible.hostile)>>)", "`nearest(visible.hostile)`"),
];

const TRANSITIONS: &[(&str, &str)] = &[
    ("<<if|when>>: alarm", "`when`?"),
    ("<<on|event>>: hit", "`event`?"),
    ("<<when|event>>: seen_hostile", "`event: seen_hostile`"),
];

const FILES: &[(&str, &str)] = &[
    ("<<root|behavior>>: { wait: 1s }", "`behavior`?"),
    ("stats: { speed: <<float|number>> }\nbehavior: wander", "`number`?"),
    ("stats: { mood: <<calm|{ type: name, start: calm }>> }\nbehavior: wander", "start: calm }"),
    ("stats: { mood: <<[calm, mad]|{ values: [calm, mad] }>> }\nbehavior: wander", "values: [calm"),
    ("shows: <<health|[ health ]>>\nbehavior: wander", "`[ health ]`"),
    (
        "<<|events: { hit: { damage: number } }>>\nbehavior:\n  machine:\n    states:\n      \
         idle: { transitions: [ { event: hit, when: event.damage > 3, to: idle } ] }",
        "`events: { hit: { damage: number } }`",
    ),
];

#[test]
fn each_mistake_is_told_what_to_write_and_that_loads() {
    let transitions =
        "behavior: { machine: { states: { idle: { transitions: [ { to: idle, @ } ] } } } }";
    let tables = [
        ("behavior:\n  @", NODES),
        ("behavior:\n  condition: @", CONDITIONS),
        (transitions, TRANSITIONS),
        ("@", FILES),
    ];
    let mut unhelpful = Vec::new();
    for (frame, table) in tables {
        for (marked, help) in table {
            let file = HEAD.to_string() + &frame.replace('@', marked);
            let (before, rest) = file.split_once("<<").unwrap();
            let (both, after) = rest.split_once(">>").unwrap();
            let (wrong, right) = both.split_once('|').unwrap();
            let load = |part| {
                Brain::parse("guard.yaml", &[before, part, after].concat(), &Registry::new())
            };
            load(right).unwrap();
            let error = load(wrong).expect_err(marked);
            let mut helps = error.problems().iter().filter_map(|problem| problem.help());
            if !helps.any(|said| said.contains(help)) {
                unhelpful.push(format!("expected {help} in:\n{error}"));
            }
        }
    }
    assert!(unhelpful.is_empty(), "{}", unhelpful.join("\n\n"));
}
