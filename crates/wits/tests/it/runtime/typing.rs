//! Files as people type them: the same result as a clean one, or the place and the fix.

use wits::format::parse_yaml;
use wits::{Brain, Registry, Value};

use crate::host::{brain, file};

fn read(text: &str) -> String {
    parse_yaml("a.yaml", text).map_or_else(|error| error.to_string(), |spec| spec.to_string())
}

#[test]
fn merged_entries_stand_where_the_merge_key_does() {
    let merged = read("- &a { x: 1, y: 2 }\n- { w: 0, <<: [ *a, { x: 7, v: 3 } ], y: 5, z: 6 }");
    assert_eq!(merged, "[{ x: 1, y: 2 }, { w: 0, x: 1, y: 5, v: 3, z: 6 }]");
    assert_eq!(read("{ x: 0, <<: { x: 1, <<: { y: 2 } } }"), "{ x: 0, y: 2 }");
    assert_eq!(read("{ '<<': { x: 1 } }"), "{ <<: { x: 1 } }");
    assert!(read("{ <<: 3 }").contains("takes a map"));
}

#[test]
fn a_decimal_comma_in_a_position_is_not_taken_for_a_third_number() {
    assert!(read("at: [1,5, 2]").contains("write `1.5`"));
    assert!(read("at: [1, 2,25]").contains("write `2.25`"));
    for clear in ["[1,5,2]", "[1, 5, 2]", "[ 1,\n  5, 2 ]"] {
        assert_eq!(read(clear), "[1, 5, 2]");
    }
}

#[test]
fn backslashes_in_double_quotes_are_explained() {
    for path in [r#""npc\base.yaml""#, r#""npc\guard.yaml""#, r#""C:\Users\a.yaml""#] {
        assert!(read(path).contains("use single quotes"), "{}", read(path));
    }
    assert_eq!(read(r"'npc\base.yaml'"), r"npc\base.yaml");
}

#[test]
fn names_in_any_script_serve_as_keys_and_as_facts() {
    for name in ["स्वास्थ्य", "ไม้", "µ", "صحة"] {
        let planner = "behavior: { planner: { goals: { g: { want: { K: true } } }, \
            actions: { a: { gives: { K: true } } } } }";
        let brain = brain("a", &format!("memory: {{ K: false }}\n{planner}").replace('K', name));
        assert!(brain.key(name).is_ok());
    }
}

#[test]
fn every_spelling_of_a_duration_is_one_value() {
    for spelled in ["2 s", "2.0s", "2000ms", "2", "'2s'"] {
        let brain = brain("a", &format!("params: {{ d: {spelled} }}\nbehavior: {{ wait: d }}"));
        assert_eq!(brain.param("d").unwrap(), Value::Number(2.0));
    }
}

#[test]
fn an_error_never_steers_the_terminal() {
    let bodies =
        [r#"behavior: { "a\e[1m\n\x9b\u202e": 1 }"#, "behavior: \u{9b}1m", "behavior: \u{85}é 1"];
    for body in bodies {
        let error = Brain::parse("a\x1b[1m.yaml", &file("a", body), &Registry::new()).unwrap_err();
        let shown = error.to_string().replace('\n', "");
        assert!(!shown.contains(|c: char| c.is_control() || c == '\u{202e}'), "{shown:?}");
    }
}

#[test]
fn a_jumble_of_tokens_compiles_and_runs_or_is_refused_on_its_line() {
    const TOKENS: &str = "x x x 1 0 2s 1e308 e self none 'é' + - * / % < == and not ( ) ( ) [ ] , . \
        min( if( distance( count( where( visible.all it é ' !";
    let (tokens, registry): (Vec<_>, _) = (TOKENS.split(' ').collect(), Registry::new());
    let (mut rng, mut ran) = (wits::Rng::new(4), 0);
    for _ in 0..2000 {
        let text: Vec<_> = (0..=rng.below(6)).map(|_| tokens[rng.below(tokens.len())]).collect();
        let body =
            format!("memory: {{ x: 1, e: entity }}\nbehavior:\n  wait: |\n    {}", text.join(" "));
        match Brain::parse("a.yaml", &file("a", &body), &registry) {
            Ok(brain) => {
                let mut host = crate::host::Host::new();
                host.spawn(wits::Spawn::agent(&brain));
                host.run(2);
                ran += 1;
            }
            Err(error) => assert!(error.problems()[0].line_and_column().unwrap().0 >= 5, "{error}"),
        }
    }
    assert!(ran > 30, "{ran} ran");
}
