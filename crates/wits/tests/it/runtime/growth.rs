//! Brains with very many of one thing: they load, or stop at a stated limit with a short message.

use wits::format::parse_yaml;
use wits::{Brain, FileError, Registry, Settings, Spawn, World};

use super::files::load;
use crate::host::file;

fn parse(body: &str) -> Result<Brain, FileError> {
    Brain::parse("big.yaml", &format!("wits: 1\nbrain: big\n{body}"), &Registry::new())
}

/// `line` again and again, with its number in place of `@`.
fn lines(count: usize, line: &str) -> String {
    (0..count).map(|index| line.replace('@', &index.to_string()) + "\n").collect()
}

#[test]
fn each_limit_admits_its_last_and_refuses_the_next() {
    const WAIT: &str = "behavior: { wait: 1 }\n";
    let cases: [(usize, &dyn Fn(usize) -> String); 4] = [
        (64, &|count| format!("{WAIT}actions:\n  a:\n{}", lines(count, "    k@: int"))),
        (1024, &|count| format!("{WAIT}events:\n{}", lines(count, "  e@: {}"))),
        (1024, &|count| {
            let states = lines(count, "      s@: { transitions: [ { event: e@, to: s0 } ] }");
            format!("behavior:\n  machine:\n    states:\n{states}")
        }),
        (1024, &|count| {
            format!("{WAIT}memory:\n{}shows:\n{}", lines(count, "  k@: 1"), lines(count, "- k@"))
        }),
    ];
    for (most, body) in cases {
        parse(&body(most)).unwrap();
        let error = parse(&body(most + 1)).unwrap_err();
        let [problem] = error.problems() else { panic!("{error}") };
        assert!(problem.message().contains(&format!("limit of {most}")), "{error}");
    }
}

#[test]
fn what_is_copied_counts_toward_the_limit_even_if_it_makes_no_node() {
    let (padding, waits) = (" ".repeat(60_000), lines(1000, "  - wait: d"));
    let padded = format!("derived: {{ d: '1{padding}+ 1' }}\nbehavior:\n  sequence:\n{waits}");
    assert!(parse(&padded).unwrap_err().to_string().contains("limit of 2000000 parts"));
}

#[test]
fn the_files_of_one_brain_share_one_limit() {
    let padded = format!("wits: 1\n#{}\n", "x".repeat(1 << 20));
    let imports = format!("import: [ {} ]\nbehavior: {{ wait: 1 }}", "b.yaml, ".repeat(17));
    let error = load(&[("a.yaml", file("a", &imports)), ("b.yaml", padded)]).unwrap_err();
    assert!(error.to_string().contains("together the brain's files"), "{error}");
}

#[test]
fn a_mistake_is_found_among_thousands_of_names() {
    let keys = lines(5000, "  reading_of_sensor_@: 1");
    for slip in ["raeding_of_sensor_4321", "Reading_Of_Sensor_4321", "reading_ofsensor_4321"] {
        let error = parse(&format!("behavior: {{ wait: {slip} }}\nmemory:\n{keys}")).unwrap_err();
        assert_eq!(error.problems()[0].help(), Some("did you mean `reading_of_sensor_4321`?"));
    }
}

#[test]
fn a_long_word_on_a_long_line_gives_a_short_message_with_its_place() {
    for (length, cause) in [(50_000, "unknown name"), (70_000, "limit of 64 KiB")] {
        let error = parse(&format!("behavior: {{ wait: {} }}", "x".repeat(length))).unwrap_err();
        let shown = error.to_string();
        assert!(shown.contains(cause) && shown.contains("big.yaml:3:19"), "{shown}");
        assert!(shown.len() < 2500 && error.problems().len() == 1, "{shown}");
    }
}

#[test]
fn more_aliases_than_a_parser_allows_by_default_are_read() {
    let list = parse_yaml("a.yaml", &format!("- &a x\n{}", lines(51_000, "- *a"))).unwrap();
    assert_eq!(list.items().iter().filter(|item| item.word() == "x").count(), 51_001);
}

#[test]
fn an_object_takes_keys_up_to_a_limit_and_can_still_change_them() {
    let mut world = World::new(Settings::default());
    let id = world.spawn(Spawn::object("board")).unwrap();
    (0..1024).for_each(|index| world.set(id, &format!("k{index}"), 1).unwrap());
    assert!(world.set(id, "more", 1).unwrap_err().to_string().contains("limit of 1024"));
    world.set(id, "k7", 2).unwrap();
}

#[test]
fn a_file_or_a_save_past_its_size_is_refused_unread() {
    let error = parse_yaml("a.yaml", &" ".repeat(17 << 20)).unwrap_err().to_string();
    assert!(error.contains("16 MiB") && error.contains("a.yaml"), "{error}");

    let mut world = World::new(Settings::default());
    let mut save = world.save(&[]).unwrap();
    // The world's full length follows the magic, the version and its stored length.
    save[20..28].copy_from_slice(&(1u64 << 30).to_le_bytes());
    let end = save.len() - 4;
    let checksum = crc32fast::hash(&save[..end]);
    save[end..].copy_from_slice(&checksum.to_le_bytes());
    assert!(world.load(&save).unwrap_err().to_string().contains("512 MiB"));
}
