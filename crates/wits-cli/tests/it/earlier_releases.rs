//! Files of an earlier release open whole. `tests/fixtures/README.md` says how they were made.
//!
//! These tests use only the public API and the command, so they hold whatever changes inside.

use std::path::PathBuf;

use serde_json::{Value, json};
use wits::record::{Ending, Recording};
use wits::{Body, Brain, Registry, Settings, Tick, Why, World};

use crate::folder::{Folder, Ran};

const RELEASE: &str = "0.1.0";
const GAMES: [&str; 6] = ["arena", "caravan", "dungeon", "outpost", "stealth", "town"];

fn fixture(game: &str, name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", "fixtures", RELEASE, game, name].iter().collect()
}

/// Runs the command among a game's files. It must write nothing there.
fn run(game: &str, words: &str) -> Ran {
    let folder = Folder::with(&[]);
    let output = folder.command(words).current_dir(fixture(game, "")).output().unwrap();
    Ran::from(output)
}

fn summary(game: &str, words: &str) -> Value {
    let ran = run(game, words);
    assert_eq!((ran.status, ran.errors.as_str()), (0, ""), "{game}: {words}");
    serde_json::from_str(&ran.out).unwrap()
}

fn recording(game: &str) -> Recording {
    Recording::open(std::fs::read(fixture(game, "run.wits")).unwrap()).unwrap()
}

/// Compares with what the release that wrote the file said of it, one JSON value a line.
fn assert_as_expected(game: &str, name: &str, found: &[Value]) {
    let path = fixture(game, name);
    let lines: String = found.iter().map(|line| format!("{line}\n")).collect();
    if env!("CARGO_PKG_VERSION") == RELEASE && !path.exists() {
        std::fs::write(&path, &lines).unwrap();
    }
    let expected = std::fs::read_to_string(path).unwrap();
    assert_eq!(expected.lines().count(), found.len(), "{game}/{name}");
    for (index, (old, new)) in expected.lines().zip(lines.lines()).enumerate() {
        let [old, new] = [old, new].map(|line| serde_json::from_str(line).unwrap());
        assert_within(&old, &new, &format!("{game}/{name}:{}", index + 1));
    }
}

/// A later release may add fields, and must keep the rest as they were.
fn assert_within(old: &Value, new: &Value, place: &str) {
    match (old, new) {
        (Value::Object(old), Value::Object(_)) => old
            .iter()
            .for_each(|(key, old)| assert_within(old, &new[key], &format!("{place}.{key}"))),
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            for (index, (old, new)) in old.iter().zip(new).enumerate() {
                assert_within(old, new, &format!("{place}[{index}]"));
            }
        }
        _ => assert_eq!(new, old, "{place}"),
    }
}

/// FNV-1a, for what is too long to keep.
fn digest(values: impl Iterator<Item = Value>) -> String {
    let fold = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    let bytes = values.flat_map(|value| value.to_string().into_bytes());
    format!("{:016x}", bytes.fold(0xcbf2_9ce4_8422_2325, fold))
}

fn describe_level(level: &wits::Level) -> Value {
    let (width, depth) = (level.width() as i32, level.depth() as i32);
    let cells = (0..width * depth).map(|at| json!(level.material(at % width, at / width).name));
    json!({ "size": [width, depth], "cells": digest(cells) })
}

fn describe_entity(world: &World, body: &Body) -> Value {
    let id = body.id;
    let value = |value| match value {
        wits::Value::Name(name) => json!({ "name": world.word(name) }),
        wits::Value::Entity(id) => json!({ "entity": id }),
        wits::Value::Position(point) => json!(point),
        wits::Value::Number(number) => json!(number),
        wits::Value::Bool(flag) => json!(flag),
        _ => Value::Null,
    };
    let mind = world.mind(id).ok().map(|mind| {
        let keys = mind.brain().keys().filter(|(_, role, _)| *role != wits::Role::Param);
        let keys = keys.map(|(key, ..)| (key.to_owned(), value(world.get(id, key).unwrap())));
        let requests = mind.requests().map(|request| {
            let args = request.args.iter().map(|(name, arg)| json!([world.word(name), value(arg)]));
            json!([world.word(request.action), request.ticket, Vec::from_iter(args)])
        });
        let contacts = world.perception(id).unwrap().contacts().iter();
        let contacts = contacts.map(|it| json!([it.id, it.position, it.meter, it.is_visible]));
        json!({
            "brain": mind.brain().name(),
            "states": Vec::from_iter(mind.states()),
            "keys": serde_json::Map::from_iter(keys),
            "requests": Vec::from_iter(requests),
            "contacts": digest(contacts),
            "is_moving": world.activity(id).unwrap().is_moving,
            "goal": world.path(id).last().map(|waypoint| waypoint.position),
        })
    });
    let effects = world.effects(id).map(|(name, left)| json!([world.word(name), left]));
    json!({
        "id": id,
        "names": [world.label(id), world.word(body.kind), world.word(body.faction)],
        "pose": [body.position, body.facing, body.velocity],
        "holders": Vec::from_iter(world.holders(id)),
        "effects": Vec::from_iter(effects),
        "is_stunned": world.is_stunned(id),
        "mind": mind,
    })
}

#[test]
fn brains_and_scenarios_load_and_run_without_a_warning() {
    for game in GAMES {
        let summary = summary(game, "run scenario.yaml --seconds 3 --json");
        assert_eq!(summary["ticks"], 180, "{game}");
        assert!(summary["thinks"].as_u64() >= summary["agents"].as_u64(), "{game}: {summary}");
    }
}

#[test]
fn a_save_loads_with_every_entity_as_it_was() {
    for game in GAMES {
        let mut world = World::new(Settings::default());
        for entry in std::fs::read_dir(fixture(game, "")).unwrap() {
            let path = entry.unwrap().path();
            let text = std::fs::read_to_string(&path).unwrap_or_default();
            if text.lines().any(|line| line.starts_with("brain:")) {
                world.add_brain(&Brain::load(path, &Registry::new()).unwrap()).unwrap();
            }
        }
        let report = world.load(&std::fs::read(fixture(game, "run.save")).unwrap()).unwrap();
        assert_eq!(report.changes(), [], "{game}");
        let mut found = vec![json!({
            "tick": world.tick().0,
            "level": world.level().map(describe_level),
            "open_requests": world.open_requests().count(),
        })];
        found.extend(world.bodies().map(|body| describe_entity(&world, body)));
        assert_as_expected(game, "save.jsonl", &found);
    }
}

#[test]
fn a_save_runs_on_with_the_state_of_its_game() {
    for game in GAMES {
        let [loaded, later] = [0, 5].map(|seconds| {
            summary(game, &format!("run scenario.yaml --load run.save --seconds {seconds} --json"))
        });
        let kept = ["ticks", "agents", "thinks", "metrics"].map(|key| json!({ key: loaded[key] }));
        assert_as_expected(game, "summary.jsonl", &kept);
        assert_eq!(later["ticks"], loaded["ticks"].as_u64().unwrap() + 300, "{game}");
        assert!(later["thinks"].as_u64() > loaded["thinks"].as_u64(), "{game}");
    }
}

#[test]
fn a_recording_shows_all_its_frames_trace_and_reasons() {
    for game in GAMES {
        let recording = recording(game);
        assert_eq!((recording.ending(), recording.release()), (Ending::Whole, RELEASE));
        let ticks = recording.ticks();
        let last = Tick(ticks.end.0 - 1);
        let frames = (ticks.start.0..ticks.end.0).map(|tick| recording.frame(Tick(tick)).unwrap());
        let frames = Vec::from_iter(frames);
        let figures = frames.iter().flat_map(|frame| &frame.figures);
        let figures = figures.map(|it| json!([it.id, it.name, it.kind, it.position, it.facing]));
        let whys = |frame: &wits::record::Frame| {
            let agents = frame.figures.iter().filter(|figure| figure.brain.is_some());
            Vec::from_iter(agents.filter_map(|agent| recording.why(agent.id, frame.tick).ok()))
        };
        let gist = |why: Why| {
            let nodes = why.active.iter().map(|it| json!([it.title, it.branch, it.reasons.label]));
            json!([why.name, why.tick.0, Vec::from_iter(nodes), json!(why)["memory"]])
        };
        let sources = recording.sources().map(|files| json!(files.unwrap()));
        let mut found = vec![json!({
            "ticks": [ticks.start.0, ticks.end.0],
            "level": recording.level(last).unwrap().as_ref().map(describe_level),
            "sources": digest(sources),
            "frames": digest(figures),
            "reasons": digest(frames.iter().step_by(30).flat_map(whys).map(gist)),
        })];
        found.extend(recording.trace(ticks).unwrap().iter().map(|entry| json!(entry)));
        let mut whole = whys(frames.last().unwrap());
        whole.sort_by(|one, other| one.brain.cmp(&other.brain));
        whole.dedup_by(|one, other| one.brain == other.brain);
        found.extend(whole.iter().map(|why| json!(why)));
        assert_as_expected(game, "recording.jsonl", &found);
    }
}

#[test]
fn the_command_explains_a_recording_and_says_why_it_cannot_replay_it() {
    for game in GAMES {
        let recording = recording(game);
        let frame = recording.frame(Tick(recording.ticks().end.0 - 1)).unwrap();
        let agent = frame.figures.iter().find(|figure| figure.brain.is_some()).unwrap();
        let why = run(game, &format!("why run.wits --agent {}", agent.id));
        assert_eq!(why.status, 0, "{game}: {}", why.errors);
        assert_eq!(why.out, recording.why(agent.id, frame.tick).unwrap().to_string());

        let replay = run(game, "replay run.wits");
        assert_eq!(replay.status, 2, "{game}");
        for cause in ["from release 0.1.0", "can only view it", "`wits inspect`"] {
            assert!(replay.errors.contains(cause), "{game}: {}", replay.errors);
        }
    }
}
