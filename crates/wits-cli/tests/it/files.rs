//! `wits new`, `check`, `graph` and `schema`.

use crate::folder::Folder;

#[test]
fn the_starter_passes_its_own_expectations_and_is_never_overwritten() {
    let folder = Folder::with(&[]);
    assert_eq!(folder.run("new a/b").status, 0);
    let ran = folder.run("test a");
    assert!(ran.status == 0 && ran.out.matches("  ok").count() == 3, "{}", ran.out);
    assert_eq!(folder.run("check a/b/guard.yaml a/b/scenario.yaml a/b/yard.txt").status, 0);
    folder.write("a/b/guard.yaml", "mine");
    folder.refuses("new a/b", &["already exists"]);
    assert_eq!(std::fs::read(folder.path("a/b/guard.yaml")).unwrap(), b"mine");
}

#[test]
fn every_template_is_written_whole_and_meets_its_expectations() {
    let folder = Folder::with(&[]);
    let count = |path: &std::path::Path| path.read_dir().unwrap().count();
    for template in std::fs::read_dir("src/templates").unwrap().map(Result::unwrap) {
        let name = template.file_name().into_string().unwrap();
        folder.printed(&format!("new {name} --from {name}"));
        assert_eq!(count(&folder.path(&name)), count(&template.path()), "{name}");
        let ran = folder.run(&format!("test {name}"));
        assert!(ran.status == 0 && ran.out.contains("  ok"), "{name}: {}{}", ran.out, ran.errors);
        assert!(!ran.errors.contains("warning"), "{name}: {}", ran.errors);
    }
    folder.refuses("new a --from startr", &["no template or sample game", "starter"]);
}

#[test]
fn a_copy_of_each_game_runs_as_the_game_does() {
    let folder = Folder::with(&[]);
    for game in wits_games::GAMES.iter().map(|game| game.name) {
        assert_eq!(folder.run(&format!("new copy-{game} --from {game}")).status, 0);
        folder.write("bare.yaml", format!("{{ wits: 1, scenario: bare, game: {game} }}"));
        let run = |target: &str| folder.json(&format!("run {target} --seconds 2 --json"));
        assert_eq!(run(&format!("copy-{game}/scenario.yaml")), run(game));
        // A game's expectations are not among what it fills in.
        let mut own = run(game);
        own[0].as_object_mut().unwrap().remove("expectations");
        assert_eq!(run("bare.yaml"), own);
    }
}

#[test]
fn check_goes_through_every_file() {
    let library = "wits: 1\nbehaviors: { nap: { do: { wait: 1s } } }";
    let broken = "wits: 1\nbrain: b\nimport: library.yaml\nbehavior: { use: napp }";
    let folder =
        Folder::with(&[("library.yaml", library), ("broken.yaml", broken), ("bad.txt", "#?#")]);
    folder.refuses(
        "check broken.yaml gone.yaml bad.txt library.yaml",
        &["broken.yaml:4:18", "did you mean `nap`", "gone.yaml", "bad.txt"],
    );
    assert_eq!(folder.run("check library.yaml").status, 0);
}

#[test]
fn a_deep_brain_is_drawn_whole() {
    let behavior = "{ sequence: [ ".repeat(100) + "{ wait: 1s }" + &" ] }".repeat(100);
    let brain = format!("{{ wits: 1, brain: b, behavior: {behavior} }}");
    let folder = Folder::with(&[("b.yaml", &brain)]);
    for words in ["graph b.yaml", "graph b.yaml --format dot"] {
        let graph = folder.printed(words);
        assert!(graph.matches("sequence").count() == 100 && graph.contains("wait 1s"), "{graph}");
    }
}

#[test]
fn names_stay_text_in_graphs() {
    let brain = r#"{ wits: 1, brain: 'b"; x', behavior: { machine: { states: {
        'a"] <b>': { transitions: [ { after: 1s, to: 'end\' } ] }, 'end\': {} } } } }"#;
    let folder = Folder::with(&[("b.yaml", brain)]);
    let mermaid = folder.run("graph b.yaml").out;
    assert!(
        mermaid.starts_with("flowchart")
            && mermaid.contains("a#34;#93; #60;b#62;")
            && mermaid.contains("after 1s"),
        "{mermaid}"
    );
    let dot = folder.run("graph b.yaml --format dot").out;
    assert!(
        dot.starts_with(r#"digraph "b\"; x" {"#)
            && dot.contains(r#""a\"] <b>""#)
            && dot.contains(r#""end\\""#),
        "{dot}"
    );
}

#[test]
fn the_schemas_list_every_node_and_refuse_unknown_keys() {
    let folder = Folder::with(&[]);
    let schema = |words| serde_json::from_str::<serde_json::Value>(&folder.run(words).out).unwrap();
    let (brain, scenario) = (schema("schema"), schema("schema scenario"));
    let nodes = &brain["definitions"]["node"]["anyOf"][0]["properties"];
    assert_eq!(nodes["timeout"]["required"], serde_json::json!(["after", "do"]));
    assert!(nodes["machine"].is_object() && scenario["properties"]["expect"].is_object());
    assert!(brain["additionalProperties"] == false && scenario["additionalProperties"] == false);
}
