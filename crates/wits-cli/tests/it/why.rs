//! `wits run --record`, `wits why` and `wits replay`.

use std::path::Path;

use wits::node::Function;
use wits::{Brain, Registry, Settings, Spawn, Type, World};

use crate::folder::Folder;

/// The scenario with an agent for each technique, recorded as `r.wits`.
fn recorded() -> Folder {
    let folder = Folder::with(&[]);
    for entry in Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/it/why").read_dir().unwrap() {
        let entry = entry.unwrap();
        std::fs::copy(entry.path(), folder.path(&entry.file_name().to_string_lossy())).unwrap();
    }
    let plain = folder.json("run scenario.yaml --json");
    assert_eq!(folder.json("run scenario.yaml --json --record r.wits"), plain);
    folder
}

fn snapshot(agent: &str, expected: &str) {
    let ran = recorded().run(&format!("why r.wits --agent {agent} --at 1.5s"));
    assert_eq!((ran.status, ran.errors.as_str()), (0, ""));
    assert_eq!(ran.out, expected.replace('\r', ""), "\n{}", ran.out);
}

#[test]
fn why_explains_a_machine() {
    snapshot("ann", include_str!("why/machine.txt"));
}

#[test]
fn why_explains_a_tree() {
    snapshot("bob", include_str!("why/tree.txt"));
}

#[test]
fn why_explains_utility() {
    snapshot("cat", include_str!("why/utility.txt"));
}

#[test]
fn why_explains_a_planner() {
    snapshot("dan", include_str!("why/planner.txt"));
}

#[test]
fn why_explains_jobs() {
    snapshot("eve", include_str!("why/jobs.txt"));
}

#[test]
fn why_gives_data_for_the_very_tick_and_refuses_what_is_not_there() {
    let folder = recorded();
    let [why] = &folder.json("why r.wits --agent cat --at 0.55 --json")[..] else { panic!() };
    assert!((why["memory"]["hunger"].as_f64().unwrap() - (0.3 + 0.2 * 0.55)).abs() < 1e-9);
    assert_eq!(folder.json("why r.wits --agent #0 --json")[0]["tick"], 119);
    folder.refuses("why r.wits --agent anne --at 1", &["`anne`", "did you mean `ann`"]);
    folder.refuses("why r.wits --agent apple --at 1", &["has no brain"]);
    folder.refuses("why r.wits --agent ann --at 3", &["from 0.00s to 2.00s"]);
    folder.refuses("why scenario.yaml --agent ann", &["not a Wits recording"]);
    folder.refuses("replay nothing.wits", &["cannot read nothing.wits"]);
    folder.refuses("run scenario.yaml --record no/r.wits", &["cannot write no/r.wits"]);
    let piped = folder.run("run scenario.yaml --record -").bytes;
    assert_eq!(piped, std::fs::read(folder.path("r.wits")).unwrap());
}

#[test]
fn replay_passes_a_whole_or_cut_recording_and_refuses_a_damaged_one() {
    let folder = recorded();
    let ran = folder.run("replay r.wits");
    assert_eq!(
        (ran.status, &*ran.out, &*ran.errors),
        (0, "120 ticks (2.00s) replay the same\n", "")
    );
    let mut file = std::fs::read(folder.path("r.wits")).unwrap();
    let late = file.len() - 30;
    folder.write("cut.wits", &file[..late]);
    let ran = folder.run("replay cut.wits");
    assert!(
        ran.status == 0 && ran.out.starts_with("119 ticks") && ran.errors.contains("breaks off")
    );
    file[late] ^= 1;
    folder.write("damaged.wits", file);
    folder.refuses("replay damaged.wits", &["damaged, from byte"]);
}

/// Records a second of `ann` on a brain file.
fn record_a_game(folder: &Folder, registry: &Registry, text: &str) {
    let brain = Brain::parse("b.yaml", text, registry).unwrap();
    let mut world = World::new(Settings::default());
    world.spawn(Spawn::agent(&brain).label("ann")).unwrap();
    world.record(std::fs::File::create(folder.path("r.wits")).unwrap()).unwrap();
    (0..60).for_each(|_| world.step());
    world.stop_recording().unwrap();
}

#[test]
fn a_game_with_its_own_code_cannot_be_replayed_but_is_explained() {
    let (folder, mut registry) = (Folder::with(&[]), Registry::new());
    registry.function(Function::new("luck", &[], Type::Number, |_| 7.into()));
    let text =
        "{ wits: 1, brain: b, behavior: { while: { condition: luck() > 1, do: { wait: 9 } } } }";
    record_a_game(&folder, &registry, text);
    folder.refuses("replay r.wits", &["the game's own `luck`"]);
    let ran = folder.run("why r.wits --agent ann --at 0.5");
    assert!(ran.status == 0 && ran.out.contains("(luck() = 7)"), "{}{}", ran.out, ran.errors);
    assert!(ran.errors.contains("last explanation recorded"));
}

#[test]
fn replay_exits_with_1_where_the_hashes_differ() {
    let folder = Folder::with(&[]);
    let [short, long] = ["0.5s", "0.7s"].map(|time| {
        let root = format!("{{ sequence: [ {{ wait: {time} }}, {{ set: {{ done: true }} }} ] }}");
        let text = format!("{{ wits: 1, brain: b, memory: {{ done: false }}, behavior: {root} }}");
        record_a_game(&folder, &Registry::new(), &text);
        std::fs::read(folder.path("r.wits")).unwrap()
    });
    // The first run's steps after the second's brain and save.
    let after = |file: &[u8], chunk: usize| {
        chunk + 13 + u32::from_le_bytes(file[chunk + 5..chunk + 9].try_into().unwrap()) as usize
    };
    let steps = |file: &[u8]| {
        let mut chunks = std::iter::successors(Some(12), |chunk| Some(after(file, *chunk)));
        chunks.find(|chunk| file[*chunk] == b'S').unwrap()
    };
    folder.write("r.wits", [&long[..steps(&long)], &short[steps(&short)..]].concat());
    let ran = folder.run("replay r.wits");
    let expected = "the replay differs from the recording at tick 30, first for ann (0.50s)\n";
    assert_eq!((ran.status, ran.out.as_str()), (1, expected));
}
