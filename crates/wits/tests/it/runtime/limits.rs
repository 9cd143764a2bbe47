//! Brain files that are huge, circular or damaged: an error, never a panic, a hang or an overflow.

use wits::{Brain, FileError, Registry, Rng, Spawn};

use super::files::load;
use super::generator::random_brain;
use super::probe;
use crate::host::{Host, file};

/// Compiles a brain and does all that a game can do with it, on a stack of 512 KiB.
fn attempt(body: String) -> Result<(), FileError> {
    let work = move || {
        let brain = Brain::parse("big.yaml", &file("big", &body), &Registry::new())?;
        let mut host = Host::new();
        let agent = host.spawn(Spawn::agent(&brain));
        host.world.set_explaining(true);
        host.run(2);
        assert!(!host.world.why(agent).unwrap().to_string().is_empty());
        host.world.load(&host.world.save(&[]).unwrap()).unwrap();
        let edited = file("big", &body.replace("wait: 1s", "wait: 2s"));
        _ = host.world.reload(&Brain::parse("big.yaml", &edited, &Registry::new())?);
        host.run(2);
        host.world.despawn(agent).unwrap();
        Ok(())
    };
    std::thread::Builder::new().stack_size(512 << 10).spawn(work).unwrap().join().unwrap()
}

#[track_caller]
fn assert_refused(result: Result<(), FileError>, cause: &str) {
    let error = result.unwrap_err();
    let causes: Vec<_> = error.problems().iter().map(|problem| problem.message()).collect();
    assert!(causes.len() == 1 && causes[0].contains(cause), "expected `{cause}` in {causes:?}");
    assert!(error.to_string().len() < 4000, "the message is {} bytes", error.to_string().len());
}

/// Behaviors `b0` to `b{count}`, where `NEXT` in each stands for the one after it.
fn behaviors(count: usize, each: &str, last: &str) -> String {
    let line = |index| {
        format!("  b{index}: {{ do: {} }}\n", each.replace("NEXT", &format!("b{}", index + 1)))
    };
    let lines: String = (0..count).map(line).collect();
    format!("behavior: {{ use: b0 }}\nbehaviors:\n{lines}  b{count}: {{ do: {last} }}")
}

fn derived(count: usize, each: &str, last: &str) -> String {
    let line =
        |index| format!("  d{index}: {}\n", each.replace("NEXT", &format!("d{}", index + 1)));
    let lines: String = (0..count).map(line).collect();
    format!(
        "memory: {{ x: 1 }}\nbehavior: {{ condition: d0 > 0 }}\nderived:\n{lines}  d{count}: {last}"
    )
}

fn extending(count: usize, last: &str) -> Result<(), FileError> {
    let names: Vec<_> = (0..=count).map(|index| format!("{index}.yaml")).collect();
    let body =
        |index: usize| names.get(index + 1).map_or(last.into(), |next| format!("extends: {next}"));
    let files: Vec<_> =
        (0..=count).map(|index| (&*names[index], file("a", &body(index)))).collect();
    load(&files).map(drop)
}

#[test]
fn rings_are_spelled_out() {
    assert_refused(attempt(behaviors(2, "{ use: NEXT }", "{ use: b0 }")), "b0 -> b1 -> b2 -> b0");
    assert_refused(attempt(derived(1, "NEXT + 1", "d0")), "d0 -> d1 -> d0");
    assert_refused(extending(1, "extends: ./0.yaml"), "0.yaml -> 1.yaml -> 0.yaml");
}

#[test]
fn chains_ten_thousand_long_get_one_error_and_short_ones_work() {
    assert_refused(attempt(behaviors(10_000, "{ use: NEXT }", "{ wait: 1s }")), "limit");
    assert_refused(attempt(derived(10_000, "NEXT", "x")), "limit");
    assert_refused(attempt(derived(10_000, "min(NEXT, 1) + 1", "x")), "limit");
    assert_refused(extending(10_000, "behavior: { wait: 1s }"), "at most");
    attempt(behaviors(150, "{ use: NEXT }", "{ wait: 1s }")).unwrap();
    attempt(derived(100, "NEXT + 1", "x")).unwrap();
    extending(20, "behavior: { wait: 1s }").unwrap();
}

#[test]
fn exponential_expansion_stops_at_a_limit() {
    let twice = "{ sequence: [ { use: NEXT }, { use: NEXT } ] }";
    assert_refused(attempt(behaviors(60, twice, "{ wait: 1s }")), "limit");
    assert_refused(attempt(derived(60, "NEXT + NEXT", "x")), "limit");
    let doubling = "{ takes: { n: number }, is: NEXT(n + n) }";
    let doubled = derived(60, doubling, "{ takes: { n: number }, is: n }");
    assert_refused(attempt(doubled.replace("d0 > 0", "d0(x) > 0")), "limit");
}

#[test]
fn alias_bombs_stop_at_a_limit() {
    for (seed, levels) in [("x".to_string(), 30), ("x".repeat(100_000), 5)] {
        let level = |index: usize| {
            format!("a{}: &a{0} [{}]\n", index + 1, format!("*a{index}, ").repeat(9))
        };
        let bomb: String = (0..levels).map(level).collect();
        assert_refused(attempt(format!("a0: &a0 {seed}\n{bomb}")), "limit");
    }
}

#[test]
fn nesting_of_any_depth_fits_a_small_stack() {
    let nest = |open: &str, middle: &str, close: &str, depth| {
        open.repeat(depth) + middle + &close.repeat(depth)
    };
    let nodes =
        |depth| format!("behavior: {}", nest("{ sequence: [ ", "{ wait: 1s }", " ] }", depth));
    attempt(nodes(120)).unwrap();
    assert_refused(attempt(nodes(50_000)), "limit");
    assert_refused(attempt(format!("behavior:\n  {}x", "- ".repeat(50_000))), "limit");
    for (open, close) in
        [("(", ")"), ("not ", ""), ("-", ""), ("abs(", ")"), ("", " + 1"), ("", ".x")]
    {
        let text = format!("behavior:\n  condition: \"{}\"", nest(open, "1", close, 50_000));
        assert_eq!(attempt(text).unwrap_err().problems().len(), 1);
    }
    // The deepest expression under the deepest machines.
    let machine = "{ machine: { states: { only: { do: { use: NEXT } } } } }";
    let expression =
        derived(125, "abs(NEXT)", "x").replace("behavior: { condition: d0 > 0 }\n", "");
    attempt(format!("{}\n{expression}", behaviors(98, machine, "{ condition: d0 > 0 }"))).unwrap();
}

#[test]
fn the_deepest_brain_of_each_technique_fits_a_small_stack() {
    let expression = derived(125, "abs(NEXT)", "x")
        .replace("behavior: { condition: d0 > 0 }\n", "body: { speed: d0 }\nshows: [ d0 ]\n");
    for each in [
        "{ selector: [ { use: NEXT } ] }",
        "{ parallel: [ { use: NEXT } ] }",
        "{ machine: { states: { only: { do: { use: NEXT } } } } }",
        "{ utility: { options: { only: { score: 1, do: { use: NEXT } } } } }",
        "{ jobs: { kinds: { only: { do: { use: NEXT } } }, start: only } }",
        "{ planner: { goals: { g: { want: { x: 2 } } }, actions: { a: { gives: { x: 2 }, do: { use: NEXT } } } } }",
    ] {
        let last = "{ parallel: [ { condition: d0 > 0 }, { move_to: [9, 9] }, { wait: 1s } ] }";
        attempt(format!("{}\n{expression}", behaviors(98, each, last))).unwrap();
        // The deepest that runs on the thread's own stack.
        let expression =
            derived(14, "abs(NEXT)", "x").replace("behavior: { condition: d0 > 0 }\n", "");
        attempt(format!("{}\n{expression}", behaviors(15, each, last))).unwrap();
    }
    attempt(format!("behavior: {}{{ wait: 1s }}{}", "{ invert: ".repeat(199), " }".repeat(199)))
        .unwrap();
}

#[test]
fn no_damaged_text_panics() {
    const SPLINTERS: &[&str] = &[
        "",
        "",
        "{",
        "}",
        "[",
        "]",
        ",",
        ": ",
        "\n",
        "\t",
        "\"",
        "'",
        "!",
        "&a ",
        "*a",
        "~",
        "- ",
        "(",
        ".",
        "é",
        "\u{2028}",
        "\0",
        "1e999",
        "-1",
        "4294967296",
        "none",
        "self",
        "it",
        "[]",
        "{}",
        "visible.all",
    ];
    let (registry, mut rng) = (probe::registry(None), Rng::new(5));
    let mut counts = [0, 0];
    for _ in 0..600 {
        let text = random_brain("damaged", &mut rng);
        let mut words: Vec<_> = text.split_inclusive([' ', ',', '\n']).map(String::from).collect();
        for _ in 0..1 + rng.below(2) {
            let [at, other] = [(); 2].map(|()| rng.below(words.len()));
            let splinter = SPLINTERS[rng.below(SPLINTERS.len())];
            let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
            words[at] = match rng.below(3) {
                0 => words[other].clone(),
                1 => splinter.to_string() + words[at].trim_start_matches(is_word),
                _ => words[at].clone() + splinter,
            };
        }
        match Brain::parse("damaged.yaml", &words.concat(), &registry) {
            Ok(brain) => {
                let mut host = Host::new();
                host.spawn(Spawn::agent(&brain));
                host.run(20);
                counts[0] += 1;
            }
            Err(error) => counts[1] += usize::from(error.to_string().contains("damaged.yaml:")),
        }
    }
    assert!(
        counts[0] > 10 && counts[0] + counts[1] == 600,
        "ran and refused with a place: {counts:?}"
    );
}

#[test]
fn a_brain_made_large_by_its_paths_or_arrows_is_refused_and_not_cut_short() {
    let wide = format!(
        "{{ name: {}, sequence: [ {} ] }}",
        "n".repeat(40_000),
        "{ wait: 0 }, ".repeat(2000)
    );
    assert_refused(attempt(format!("behavior: {wide}")), "limit");
    let state = |index| {
        format!("      s{index}: {{ tag: all, transitions: [ {{ after: 1, to: all }} ] }}\n")
    };
    let states: String = (0..1500).map(state).collect();
    assert_refused(attempt(format!("behavior:\n  machine:\n    states:\n{states}")), "limit");
}
