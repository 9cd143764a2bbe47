//! Expressions, brains, scenarios and PDDL: what loads must also run.

use std::path::Path;

use wits::format::decode_text;
use wits::{Brain, Registry, Settings, Spawn, Vec3, World};
use wits_sandbox::{Files, Options, Run, Scenario};

thread_local! {
    static REGISTRY: Registry = Registry::new();
}

pub fn world() -> World {
    let mut settings = Settings::default();
    settings.threads = 1;
    World::new(settings)
}

/// A refusal must be fit for a terminal.
fn check_refusal(error: impl ToString) {
    let text = error.to_string();
    assert!(!text.contains(|letter: char| letter.is_control() && letter != '\n'), "{text:?}");
}

pub fn expression(bytes: &[u8]) {
    const HEAD: &str = "wits: 1\nbrain: b\nparams: { p: 2s }\nshows: [ x ]\n\
        memory: { x: { start: 1, rate: 0.5 }, i: int, f: false, e: entity, at: position, \
        n: name, r: route }\nderived: { d: { takes: { a: number }, is: a * x } }\n\
        behavior:\n  condition: |-\n    ";
    let text = String::from_utf8_lossy(bytes).replace(char::is_control, " ");
    // Comparing it with itself suits most types.
    brain(format!("{HEAD}({text}) == ({text})").as_bytes());
}

pub fn brain(bytes: &[u8]) {
    let Ok(text) = decode_text(bytes) else { return };
    let brain = match REGISTRY.with(|registry| Brain::parse("brain.yaml", &text, registry)) {
        Ok(brain) => brain,
        Err(error) => return check_refusal(error),
    };
    let mut world = world();
    for (faction, x) in [("red", 0.0), ("blue", 2.0)] {
        world.spawn(Spawn::agent(&brain).faction(faction).at(Vec3::X * x)).unwrap();
    }
    for tick in 0..8 {
        world.step();
        let tickets: Vec<_> = world.output().requests().map(|request| request.ticket).collect();
        tickets.into_iter().for_each(|ticket| _ = world.complete(ticket, tick % 3 != 0));
    }
}

pub fn scenario(bytes: &[u8]) {
    let files = [
        ("scenario.yaml", bytes),
        ("guard.yaml", include_bytes!("../../crates/wits-cli/src/templates/starter/guard.yaml")),
        ("yard.txt", include_bytes!("../../crates/wits-levels/tests/it/samples/yard.txt")),
        ("keep.tmx", include_bytes!("../../crates/wits-levels/tests/it/samples/keep.tmx")),
    ];
    let options = Options { threads: 1, ..Options::default() };
    let ran = Scenario::load(Path::new("scenario.yaml"), Files::Embedded(&files), &[])
        .and_then(|scenario| Run::new(&scenario, &options))
        .and_then(|mut run| (0..8).try_for_each(|_| run.step()));
    ran.unwrap_or_else(check_refusal);
}

/// The input is a domain, a `@` and a problem.
pub fn pddl(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let (domain, problem) = text.split_once('@').unwrap_or((&text, ""));
    if let Ok(task) = wits_pddl::parse(domain, problem) {
        let _ = task.pruned().compile();
    }
}
