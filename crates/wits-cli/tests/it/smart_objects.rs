//! Files of kinds in scenarios, and `household`, which is made of them.

use crate::folder::Folder;

const HARP: &str = "
wits: 1
kinds:
  harp:
    state: { strings: 7 }
    offers: { pluck: { when: it.strings > 0, gives: { boredom: 0 }, do: { wait: 1s } } }
";

fn household() -> Folder {
    let folder = Folder::with(&[]);
    folder.printed("new home --from household");
    folder
}

fn edit(folder: &Folder, name: &str, changes: &[(&str, &str)]) {
    let text = std::fs::read_to_string(folder.path(name)).unwrap();
    let replace = |text: String, (old, new): &(&str, &str)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    };
    folder.write(name, changes.iter().fold(text, replace));
}

fn meets_its_expectations(seeds: u32) {
    let ran = household().run(&format!("test home --seeds {seeds}"));
    assert!(ran.status == 0 && ran.out.matches("  ok").count() >= 20, "{}{}", ran.out, ran.errors);
    assert!(!ran.errors.contains("warning"), "{}", ran.errors);
}

#[test]
fn the_household_meets_its_expectations() {
    meets_its_expectations(2);
}

#[test]
#[ignore = "slow"]
fn the_household_meets_its_expectations_on_20_seeds() {
    meets_its_expectations(20);
}

#[test]
fn the_household_fails_its_expectations_without_a_line_or_a_cook() {
    let folder = household();
    edit(&folder, "home/furniture.yaml", &[("wait: true", "wait: false"), ("hour < 20", "false")]);
    edit(&folder, "home/scenario.yaml", &[("seconds: 190", "seconds: 60")]);
    let ran = folder.run("test home");
    for line in ["line_length(bathroom)", "table.meals >= 4"] {
        let has_failed = |shown: &str| shown.contains("FAILED") && shown.contains(line);
        assert!(ran.out.lines().any(has_failed), "{}", ran.out);
    }
}

#[test]
fn a_run_that_is_cut_short_fails_only_what_is_already_lost() {
    let folder = household();
    assert_eq!(folder.run("run home --seconds 12").status, 0);
    edit(&folder, "home/furniture.yaml", &[("wait: true", "wait: false")]);
    let ran = folder.run("run home --seconds 12");
    assert_eq!((ran.status, ran.errors.matches("FAILED").count()), (1, 1), "{}", ran.errors);
}

#[test]
fn a_harp_that_is_added_to_the_house_gets_plucked() {
    let folder = household();
    folder.write("home/harp.yaml", HARP);
    let changes = [
        ("kinds: furniture.yaml", "kinds: [ furniture.yaml, harp.yaml ]"),
        ("objects:\n", "objects:\n  - { name: harp, at: [14, 10] }\n"),
    ];
    edit(&folder, "home/scenario.yaml", &changes);
    assert!(folder.run("run home --seconds 60 --trace -").out.contains("\"harp.pluck\""));
    assert!(folder.printed("graph home/child.yaml --kinds home/harp.yaml").contains("harp.pluck"));
}

#[test]
fn a_scenario_warns_of_an_offer_that_is_made_and_that_no_brain_takes() {
    let brain = "{ wits: 1, brain: b, memory: { boredom: 1, coins: 1 },
        behavior: { utility: { wants: { boredom: {} }, offers: all } } }";
    for (brain, gift, object, warning) in [
        (brain, "boredom", "harp", ""),
        (brain, "mana", "rock", ""),
        (brain, "mana", "harp", "no brain takes the offer `harp.pluck`; `b` has no `mana`"),
        (brain, "coins", "harp", "has a use for what it gives"),
        (brain, "boredom", "hrap", "nothing is of the kind `harp`"),
        ("{ wits: 1, brain: b, behavior: wander }", "boredom", "harp", "k.yaml is unused"),
    ] {
        let scenario = format!(
            "{{ wits: 1, scenario: s, brains: b.yaml, kinds: k.yaml, objects: [ {{ name: {object} }} ] }}"
        );
        let kinds = HARP.replace("boredom", gift);
        let folder = Folder::with(&[("b.yaml", brain), ("k.yaml", &kinds), ("s.yaml", &scenario)]);
        let ran = folder.run("check s.yaml b.yaml k.yaml");
        assert_eq!(ran.status, 0, "{}", ran.errors);
        assert_eq!(
            ran.errors.matches("warning").count(),
            usize::from(!warning.is_empty()),
            "{}",
            ran.errors
        );
        assert!(ran.errors.contains(warning), "{}", ran.errors);
    }
}

#[test]
fn check_finds_mistakes_in_a_file_of_kinds_alone() {
    let folder = Folder::with(&[("k.yaml", &HARP.replace("it.strings", "it.strnigs"))]);
    folder.refuses("check k.yaml", &["k.yaml:6:", "did you mean `strings`"]);
}
