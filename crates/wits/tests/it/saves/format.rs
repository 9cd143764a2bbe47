//! The file: fixtures of each version, and saves that are cut, damaged, foreign or forged.

use rmpv::Value as Tree;
use wits::save::SaveError;
use wits::{Rng, World};

use super::{loaded, scene};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/saves");
const HEAD: usize = 44;

/// Reads the world as docs/saves.md describes it.
pub fn contents(save: &[u8]) -> Tree {
    let stored = u64::from_le_bytes(save[12..20].try_into().unwrap()) as usize;
    let full = miniz_oxide::inflate::decompress_to_vec(&save[HEAD..][..stored]).unwrap();
    rmpv::decode::read_value(&mut &full[..]).unwrap()
}

pub fn seal(contents: &Tree) -> Vec<u8> {
    let mut full = Vec::new();
    rmpv::encode::write_value(&mut full, contents).unwrap();
    let [world, game] = [&full[..], &[]].map(|part| miniz_oxide::deflate::compress_to_vec(part, 0));
    let lengths = [world.len(), full.len(), game.len(), 0].map(|n| (n as u64).to_le_bytes());
    let mut save = [&b"WITSSAVE\x02\0\0\0"[..], lengths.as_flattened(), &world, &game].concat();
    save.extend(crc32fast::hash(&save).to_le_bytes());
    save
}

/// The value at the end of a path of keys.
pub fn field<'a>(tree: &'a mut Tree, path: &str) -> &'a mut Tree {
    path.split('.').fold(tree, |tree, name| {
        let Tree::Map(fields) = tree else { panic!("{name} is not in a map") };
        &mut fields.iter_mut().find(|(key, _)| key.as_str() == Some(name)).expect(name).1
    })
}

/// The save with no definitions of its brains, as in those that the first release wrote.
pub fn without_definitions(save: &[u8]) -> Vec<u8> {
    let mut world = contents(save);
    let Tree::Array(brains) = field(&mut world, "minds.V1.brains") else {
        panic!("brains are a list")
    };
    for brain in brains {
        let Tree::Map(fields) = brain else { panic!("a brain is a map") };
        fields.retain(|(key, _)| key.as_str() != Some("definition"));
    }
    seal(&world)
}

/// Every field of `old` is in `new` with the same value. Fields may have been added.
fn assert_within(old: &Tree, new: &Tree, path: &str) {
    match (old, new) {
        (Tree::Map(old), Tree::Map(new)) => {
            for (key, value) in old {
                let path = format!("{path}.{key}");
                let found = new.iter().find(|(known, _)| known == key).expect(&path);
                assert_within(value, &found.1, &path);
            }
        }
        (Tree::Array(old), Tree::Array(new)) if old.len() == new.len() => {
            old.iter().zip(new).for_each(|(old, new)| assert_within(old, new, path));
        }
        // A whole number may become a real one of the same value.
        (Tree::Integer(_), Tree::F64(new)) => assert_eq!(old.as_f64(), Some(*new), "{path}"),
        // A later release may know more words.
        _ if path.ends_with(".\"words\"") => {}
        (Tree::Binary(old), Tree::Binary(new)) if old != new => {
            let [old, new] = [old, new].map(|b| rmpv::decode::read_value(&mut &b[..]).unwrap());
            assert_within(&old, &new, path);
        }
        _ => assert_eq!(old, new, "{path}"),
    }
}

/// Lists every number, flag and text, wherever it lies and whatever it is called.
fn values(tree: &Tree, all: &mut Vec<String>) {
    match tree {
        Tree::Map(fields) => {
            // These two only count while an agent wanders or charges, and no fixture's does.
            let kept = fields
                .iter()
                .filter(|(key, _)| !matches!(key.as_str(), Some("wanders_until" | "heading")));
            kept.for_each(|(_, value)| values(value, all));
        }
        Tree::Array(items) => items.iter().for_each(|item| values(item, all)),
        Tree::Binary(bytes) => match rmpv::decode::read_value(&mut &bytes[..]) {
            Ok(inner @ (Tree::Map(_) | Tree::Array(_))) => values(&inner, all),
            _ => all.push(format!("{bytes:?}")),
        },
        Tree::Nil => {}
        _ => all.push(tree.as_f64().map_or(tree.to_string(), |number| number.to_string())),
    }
}

/// Every value of `old` is somewhere in `new`, and as often.
fn assert_migrated(old: &Tree, new: &Tree) {
    let [mut missing, mut found] = [Vec::new(), Vec::new()];
    values(old, &mut missing);
    values(new, &mut found);
    assert!(missing.len() > 500);
    missing.retain(|it| {
        found.iter().position(|new| new == it).map(|at| found.swap_remove(at)).is_none()
    });
    assert_eq!(missing, [""; 0]);
}

/// Adds the fixtures of a new version. One that exists is never written again.
#[test]
#[ignore = "writes files"]
fn write_missing_fixtures() {
    std::fs::create_dir_all(FIXTURES).unwrap();
    for (ground, on_mesh) in [("grid", false), ("mesh", true)] {
        let path = format!("{FIXTURES}/v{}-{ground}.save", wits::save::VERSION);
        if !std::fs::exists(&path).unwrap() {
            wits::save::write(path, &scene::world(on_mesh).save(b"level 3").unwrap()).unwrap();
        }
    }
}

#[test]
fn saves_of_each_version_open_with_nothing_lost_or_restarted() {
    for name in ["v1-grid", "v1-mesh", "v2-grid", "v2-mesh"] {
        let save = std::fs::read(format!("{FIXTURES}/{name}.save")).unwrap();
        assert_eq!(wits::save::game_data(&save).unwrap(), b"level 3");
        let (mut world, report) = loaded(&save, &scene::brains());
        assert_eq!(report.changes(), []);
        let [old, new] = [&save, &world.save(&[]).unwrap()].map(|save| contents(save));
        if name.starts_with("v1") {
            assert_migrated(&old, &new)
        } else {
            assert_within(&old, &new, "")
        }
        let states = |label| world.mind(world.find(label).unwrap()).unwrap().states().collect();
        let states: [Vec<_>; 3] = ["machine", "utility", "jobs"].map(states);
        assert_eq!(states, [["watch"], ["eat"], ["chop"]]);
        let answered = scene::run(&mut world, 600);
        let count = |action| answered.iter().filter(|known| *known == action).count();
        assert_eq!(["chop", "work", "buy"].map(count), [4, 1, 1], "{name}");
    }
}

#[test]
fn an_older_save_with_polygons_for_the_mesh_of_its_level_opens() {
    let mut old = contents(&std::fs::read(format!("{FIXTURES}/v2-mesh.save")).unwrap());
    *field(&mut old, "terrain.V1.navmesh.follows_level") = true.into();
    let (mut world, _) = loaded(&seal(&old), &scene::brains());
    // The saved polygons cover the level's walls, and a mesh that is built from it does not.
    let in_wall = world.navmesh().map(|mesh| mesh.height_at(crate::host::at(5.5, 2.5)));
    assert_eq!(in_wall, cfg!(feature = "navmesh").then_some(None));
    assert!(scene::run(&mut world, 600).iter().any(|action| action == "chop"));
}

#[test]
fn a_save_in_the_middle_of_everything_goes_on_bit_for_bit() {
    for on_mesh in [false, true] {
        let (mut straight, brains) = (scene::world(on_mesh), scene::brains());
        let mut broken = scene::world(on_mesh);
        for tick in 0..150 {
            broken = loaded(&broken.save(&[]).unwrap(), &brains).0;
            assert_eq!(scene::run(&mut broken, 1), scene::run(&mut straight, 1));
            assert_eq!(broken.state_hash(), straight.state_hash(), "tick {tick}");
        }
    }
}

#[test]
fn a_save_from_before_a_part_existed_gives_that_part_a_fresh_start() {
    for part in ["schedule", "perception", "planning", "pathing", "locomotion", "knockback"] {
        let mut world = World::new(Default::default());
        let dog = crate::host::brain(
            "dog",
            "senses: { sight: { range: 5 } }\nbehavior: { move_to: [3, 0] }",
        );
        let gone = world.spawn(wits::Spawn::object("bone")).unwrap();
        world.spawn(wits::Spawn::agent(&dog)).unwrap();
        world.despawn(gone).unwrap();
        let (mut saved, hash) = (contents(&world.save(&[]).unwrap()), world.state_hash());
        let Tree::Map(parts) = field(&mut saved, "parts") else { panic!("parts are a map") };
        parts.remove(parts.iter().position(|(key, _)| key.as_str() == Some(part)).unwrap());
        world.load(&seal(&saved)).unwrap();
        assert_eq!(world.state_hash(), hash, "{part}");
    }
}

#[test]
fn the_hash_covers_time_between_ticks_pending_output_and_settings() {
    let changes: [fn(&mut World); 3] = [
        |world| _ = world.advance(0.001),
        |world| world.set_path_budget(7),
        |world| {
            let mut saved = contents(&world.save(&[]).unwrap());
            *field(&mut saved, "minds.V1.pending.cues") =
                vec![Tree::from(vec![Tree::from(1); 2])].into();
            world.load(&seal(&saved)).unwrap();
        },
    ];
    for change in changes {
        let mut world = World::new(Default::default());
        let before = world.state_hash();
        change(&mut world);
        assert_ne!(world.state_hash(), before);
    }
}

#[test]
fn a_cut_damaged_foreign_or_newer_save_is_refused_and_changes_nothing() {
    let mut world = scene::world(false);
    let save = world.save(b"game").unwrap();
    scene::run(&mut world, 5);
    let (hash, mut rng) = (world.state_hash(), Rng::new(1));
    for length in 0..save.len() {
        assert_eq!(world.load(&save[..length]), Err(SaveError::Cut(length)));
    }
    for _ in 0..3000 {
        let mut damaged = save.clone();
        (0..=rng.below(4)).for_each(|_| damaged[rng.below(save.len())] = rng.bits() as u8);
        let used = allocation_counter::measure(|| {
            assert!(damaged == save || world.load(&damaged).is_err())
        });
        assert_eq!(used.bytes_total, 0);
    }
    assert_eq!(world.load(&[&save[..], &[0]].concat()), Err(SaveError::Damaged));
    assert_eq!(world.load(b"wits: 1"), Err(SaveError::Foreign));
    assert_eq!(world.load(b"WITSSAVE\x03\0\0\0"), Err(SaveError::Newer(3)));
    assert_eq!(world.state_hash(), hash);
    let missing = World::new(Default::default()).load(&save);
    assert_eq!(missing, Err(SaveError::MissingBrain("tree".into())));
}

/// Changes the `nth` value of a tree, packed states included, and counts `nth` down on the way.
fn forge(tree: &mut Tree, nth: &mut usize, rng: &mut Rng) {
    *nth = nth.wrapping_sub(1);
    let is_chosen = *nth == usize::MAX;
    match tree {
        Tree::Array(items) if is_chosen && !items.is_empty() => match rng.below(3) {
            0 => _ = items.remove(rng.below(items.len())),
            1 => items.push(items[0].clone()),
            _ => items.reverse(),
        },
        Tree::Array(items) => items.iter_mut().for_each(|item| forge(item, nth, rng)),
        Tree::Map(_) if is_chosen => *tree = Tree::Nil,
        Tree::Map(entries) => entries.iter_mut().for_each(|(_, value)| forge(value, nth, rng)),
        Tree::Binary(bytes) if is_chosen => bytes.iter_mut().for_each(|byte| *byte ^= 4),
        Tree::Binary(bytes) => {
            if let Ok(mut inner @ (Tree::Map(_) | Tree::Array(_))) =
                rmpv::decode::read_value(&mut &bytes[..])
            {
                forge(&mut inner, nth, rng);
                bytes.clear();
                rmpv::encode::write_value(bytes, &inner).unwrap();
            }
        }
        Tree::Integer(_) if is_chosen => {
            *tree = [0, 1, 2, 77, u32::MAX.into(), 1 << 32 | 99, u64::MAX][rng.below(7)].into();
        }
        Tree::F32(_) | Tree::F64(_) if is_chosen => {
            *tree = [f64::NAN, f64::INFINITY, 3e38, -3e38, 1e9, -1.0, 0.0][rng.below(7)].into();
        }
        Tree::Boolean(flag) if is_chosen => *flag = !*flag,
        _ => {}
    }
}

/// `WITS_SEEDS=40` makes a longer search.
#[test]
fn wrong_contents_under_a_right_checksum_are_refused_or_harmless() {
    let (brains, mut counts, mut faults) = (scene::brains(), [0, 0], Vec::new());
    for seed in crate::runtime::random::seeds() {
        let mut world = scene::world(seed % 2 == 1);
        scene::run(&mut world, (seed / 2 * 7) as u32);
        let (honest, mut rng) = (contents(&world.save(&[]).unwrap()), Rng::new(seed));
        for nth in 0.. {
            let (mut forged, mut left) = (honest.clone(), nth);
            forge(&mut forged, &mut left, &mut rng);
            if left < nth {
                break;
            }
            let attempt = std::panic::AssertUnwindSafe(|| {
                let mut world = World::new(Default::default());
                brains.iter().for_each(|brain| _ = world.add_brain(brain).unwrap());
                let is_loaded = forged != honest && world.load(&seal(&forged)).is_ok();
                if is_loaded {
                    scene::run(&mut world, 35);
                    world.spawn(wits::Spawn::agent(&brains[0])).unwrap();
                    for id in world.agents().collect::<Vec<_>>() {
                        world.why(id).unwrap();
                        world.despawn(id).unwrap();
                    }
                    world.step();
                }
                counts[usize::from(is_loaded)] += 1;
            });
            faults.extend(std::panic::catch_unwind(attempt).err().map(|_| (seed, nth)));
        }
    }
    assert_eq!(faults, []);
    assert!(counts[0] > 100 && counts[1] > 100, "{counts:?}");
}

/// Gives each queue of jobs an errand and a job, of one kind and count of arguments. Counts the queues.
fn forge_queues(tree: &mut Tree, kind: u64, arg_count: usize) -> usize {
    let within = |tree: &mut Tree| forge_queues(tree, kind, arg_count);
    let map = |entries: &[(&str, Tree)]| {
        Tree::Map(entries.iter().map(|(key, value)| ((*key).into(), value.clone())).collect())
    };
    if !tree["errands"].is_nil() && !tree["args"][0].is_nil() {
        let job = map(&[
            ("kind", kind.into()),
            ("priority", 0f32.into()),
            ("claim", 77.into()),
            ("errands_run", u16::MAX.into()),
            ("arg_count", arg_count.into()),
        ]);
        let args = vec![tree["args"][0].clone(); 2 * arg_count];
        *tree = map(&[("jobs", vec![job; 2].into()), ("args", args.into()), ("errands", 1.into())]);
        return 1;
    }
    match tree {
        Tree::Array(items) => items.iter_mut().map(within).sum(),
        Tree::Map(entries) => entries.iter_mut().map(|(_, value)| within(value)).sum(),
        Tree::Binary(bytes) => {
            let mut inner = rmpv::decode::read_value(&mut &bytes[..]).unwrap_or(Tree::Nil);
            let count = within(&mut inner);
            if count > 0 {
                bytes.clear();
                rmpv::encode::write_value(bytes, &inner).unwrap();
            }
            count
        }
        _ => 0,
    }
}

#[test]
fn jobs_of_unknown_kinds_or_with_the_wrong_number_of_arguments_are_harmless() {
    for (kind, arg_count) in [(0, 0), (0, 5), (1, 1), (u32::MAX.into(), 0), (77, 3)] {
        let mut world = scene::world(false);
        let mut forged = contents(&world.save(&[]).unwrap());
        assert!(forge_queues(&mut forged, kind, arg_count) > 0);
        world.load(&seal(&forged)).unwrap();
        for _ in 0..5 {
            world.agents().for_each(|id| _ = world.why(id).unwrap());
            scene::run(&mut world, 10);
        }
    }
}

#[test]
fn a_file_is_replaced_whole_and_no_draft_is_left() {
    let folder = tempfile::tempdir().unwrap();
    let (path, link) = (folder.path().join("slot"), folder.path().join("before"));
    wits::save::write(&path, b"first").unwrap();
    std::fs::hard_link(&path, &link).unwrap();
    wits::save::write(&path, b"2nd").unwrap();
    assert_eq!(std::fs::read(&path).unwrap(), b"2nd");
    assert_eq!(std::fs::read(&link).unwrap(), b"first", "it was written in place");
    assert!(wits::save::write(folder.path().join("no/slot"), b"").is_err());
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn a_save_with_an_unknown_part_is_refused_and_not_loaded_without_it() {
    let mut world = World::new(wits::Settings::default());
    let mut saved = contents(&world.save(&[]).unwrap());
    world.load(&seal(&saved)).unwrap();
    let Tree::Map(parts) = field(&mut saved, "parts") else { panic!("parts are a map") };
    parts.push(("stamina".into(), Tree::Nil));
    let error = world.load(&seal(&saved)).unwrap_err().to_string();
    assert!(error.contains("stamina"), "{error}");
}
