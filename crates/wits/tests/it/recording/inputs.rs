//! Every way into a world is recorded, and replays to the same hashes.

use std::path::Path;

use wits::build::{BrainBuilder, Node};
use wits::navigate::{LinkId, NavMesh, PathError};
use wits::node::Function;
use wits::record::RecordError;
use wits::sense::{Geometry, Relation};
use wits::{
    Answerer, Brain, Effect, EntityId, MaterialId, Registry, Spawn, Tick, Type, Vec3, World,
};

use super::{File, GUARD, guards, replayed};
use crate::host::{Host, at, brain, file, level, move_bodies};

/// Steps a world that records, and keeps its hashes.
struct Session {
    host: Host,
    file: File,
    hashes: Vec<u64>,
}

impl Session {
    fn new(mut host: Host) -> Self {
        Self { file: File::recording(&mut host.world), host, hashes: Vec::new() }
    }

    /// Makes some calls, and runs a few ticks.
    fn after<T>(&mut self, calls: impl FnOnce(&mut World) -> T) -> T {
        let result = calls(&mut self.host.world);
        for _ in 0..4 {
            self.host.world.step();
            self.hashes.push(self.host.world.state_hash());
            move_bodies(&mut self.host.world);
        }
        result
    }

    fn check(&self) {
        assert_eq!(replayed(&self.file.open(), &Registry::new()), Ok(self.hashes.clone()));
    }
}

#[test]
fn every_kind_of_input_replays() {
    let mut session = Session::new(Host::new());
    let [ann, bob] = guards(&mut session.host);
    let thief = Spawn::character("thief").faction("thieves").at(at(5.5, 0.5)).set("loot", 2);
    let thief = session.after(|world| world.spawn(thief)).unwrap();
    let ladder = [at(0.5, 0.5), at(7.5, 2.5)];
    let floor = [at(0., 0.), at(8., 0.), at(8., 3.), at(0., 3.)];
    type Call<'a> = &'a dyn Fn(&mut World) -> Result<(), wits::Error>;
    let calls: &[Call] = &[
        &|world| world.set_pose(thief, at(5.25, 0.75), Vec3::Z),
        &|world| world.teleport(bob, at(1.5, 1.5)),
        &|world| world.move_body(thief, at(0.1, -3.0), Vec3::X),
        &|world| world.move_bodies(0.05),
        &|world| world.set_visibility(thief, 0.5),
        &|world| world.set_faction(thief, "rogues"),
        &|world| {
            world.set_relation("guards", "rogues", Relation::Friendly);
            let route = world.set_route("round", &ladder)?;
            world.set(ann, "route", route)
        },
        &|world| world.set_key(bob, &world.mind(bob)?.brain().key("alarm")?, true),
        &|world| world.set_param("guard", "pause", 0.5),
        &|world| world.send(ann, "whistle", &[("by", thief.into())]),
        &|world| {
            let tickets: Vec<_> = world.open_requests().map(|request| request.ticket).collect();
            assert!(world.complete(tickets[0], true) && world.complete(tickets[1], false));
            Ok(())
        },
        &|world| world.noise(thief, at(4.5, 2.5), 2.0),
        &|world| world.stun(ann, 0.05),
        &|world| world.set_lod(bob, Some(wits::Lod::every(0.05))),
        &|world| world.set_points_of_interest(&[thief], &[at(90.0, 0.0)]),
        &|world| world.set_lod_bands(&[(1.0, wits::Lod::every(0.03))]),
        &|world| world.knock_back(bob, Vec3::X, 0.1),
        &|world| world.add_effect(ann, Effect::new("poison", 9.0).damage(2.0).every(0.1)),
        &|world| world.remove_effect(ann, "poison").map(drop),
        &|world| world.set_cell(4, 2, MaterialId::WALL),
        &|world| {
            let screen = [at(3.0, -9.0), at(3.0, 9.0), Vec3::new(3.0, 20.0, 0.0)];
            world.set_geometry(Some(Geometry::new(&screen, &[[0, 1, 2]]).unwrap().into()));
            world.noise(thief, at(4.5, 2.5), 2.0)
        },
        &|world| world.add_link(LinkId(1), "climb", ladder, 99.0),
        &|world| {
            assert!(world.remove_link(LinkId(1)));
            world.set_navmesh(NavMesh::new(&floor, [[0, 1, 2, 3]])?, 0.3)
        },
        &|world| {
            world.remove_navmesh();
            world.set_path_budget(2);
            world.set_level(level(&["........", "...#....", "........"]));
            world.reload(&brain("guard", &GUARD.replace("[6.5, 2.5]", "[7.5, 0.5]")));
            world.despawn(thief)
        },
        &|world| {
            let tuned = brain("elite", GUARD).with_param("pause", 3)?;
            world.add_brain(&tuned).map(drop)
        },
    ];
    calls.iter().for_each(|call| session.after(call).unwrap());
    session.after(|world| {
        assert!(world.set_pose(ann, Vec3::NAN, Vec3::X).is_err());
        assert!(world.set_pose(thief, Vec3::ONE, Vec3::X).is_err());
        assert!(world.set(ann, "alarm", f64::INFINITY).is_err());
        assert!(world.set_cell(-1, 99, MaterialId::WALL).is_err());
        assert!(world.advance(f32::NAN).is_err());
    });
    session.check();
}

#[test]
fn the_games_answers_to_rays_and_paths_replay() {
    let host =
        Host::with(|settings| (settings.rays, settings.paths) = (Answerer::Game, Answerer::Game));
    let mut session = Session::new(host);
    guards(&mut session.host);
    let (mut rays, mut paths) = (0, 0);
    for _ in 0..200 {
        let world = &mut session.host.world;
        world.step();
        session.hashes.push(world.state_hash());
        move_bodies(world);
        for ray in 0..world.rays().len() {
            rays += 1;
            world.answer_ray(ray, if rays % 3 == 0 { 0.0 } else { 1.0 }).unwrap();
        }
        for request in world.path_requests().to_vec() {
            paths += 1;
            let corners = [at(3.0, 2.8), request.query.to];
            let answer = if paths == 2 { Err(PathError::Unreachable) } else { Ok(&corners[..]) };
            world.answer_path(request.ticket, answer).unwrap();
        }
    }
    assert!(rays > 3 && paths > 2, "{rays} rays and {paths} paths");
    session.check();
}

#[test]
fn uneven_frames_replay_from_the_middle_of_a_run_and_from_each_save() {
    let mut host = Host::new();
    guards(&mut host);
    host.run(25);
    let (file, mut hashes) = (File::recording(&mut host.world), Vec::new());
    for frame in 0..700 {
        if host.world.advance([0.004, 0.016, 0.1][frame % 3]).unwrap() > 0 {
            hashes.push((host.world.tick(), host.world.state_hash()));
        }
        move_bodies(&mut host.world);
    }
    let (recording, registry) = (file.open(), Registry::new());
    assert_eq!(recording.ticks(), Tick(25)..host.world.tick());
    assert!(host.world.tick() > Tick(1300), "two saves after the first");
    assert!(
        replayed(&recording, &registry).unwrap().iter().eq(hashes.iter().map(|(_, hash)| hash))
    );
    for (next, hash) in hashes.into_iter().step_by(53) {
        let replay = recording.replay_to(Tick(next.0 - 1), &registry).unwrap();
        assert_eq!(replay.world().state_hash(), hash);
    }
}

#[test]
fn a_rollback_and_a_load_replay_and_the_last_run_of_a_tick_counts() {
    let mut session = Session::new(Host::new());
    let [ann, _] = guards(&mut session.host);
    session.after(|_| {});
    let (snapshot, save) = (session.host.world.snapshot(), session.host.world.save(&[]).unwrap());
    session.after(|world| world.set(ann, "alarm", true)).unwrap();
    let state = |file: &File| file.open().why(ann, Tick(6)).unwrap().states().collect::<String>();
    assert_eq!(state(&session.file), "fight");
    session.after(|world| world.restore(&snapshot));
    assert_eq!(state(&session.file), "patrol");
    session.after(|world| {
        world.load(&save).unwrap();
        world.send(ann, "whistle", &[]).unwrap();
    });
    assert_eq!(state(&session.file), "fight");
    assert!(session.file.open().has_jumps());
    session.check();
}

#[test]
fn brains_from_the_builder_and_from_several_files_replay() {
    let built = BrainBuilder::new("built", Node::new("move_to", "[3, 4]")).stat("size", 2);
    let fetch = |path: &Path| {
        let child = "{ wits: 1, brain: child, extends: ../base.yaml, params: { pause: 1s } }";
        Ok(if path.ends_with("child.yaml") { child.into() } else { file("base", GUARD).into() })
    };
    let child = Brain::load_from("brains/child.yaml", &Registry::new(), &fetch).unwrap();
    let mut session = Session::new(Host::new());
    for brain in [built.build(&Registry::new()).unwrap(), child] {
        session.after(|world| world.spawn(Spawn::agent(&brain))).unwrap();
    }
    session.check();
    let files = session.file.open().sources().flat_map(Result::unwrap).collect::<Vec<_>>();
    let names: Vec<_> = files.iter().map(|(name, _)| name.as_str()).collect();
    assert_eq!(names, ["built.json", "brains/child.yaml", "base.yaml"]);
}

/// A registry in which `abs` is the game's own, and is wrong by `error` for 2.
fn own_registry(error: f64) -> Registry {
    let mut registry = Registry::new();
    registry.function(Function::new("abs", &[Type::Number], Type::Number, move |call| {
        (call.number(0) + if call.number(0) == 2.0 { error } else { 0.0 }).into()
    }));
    registry
}

fn own_code() -> (Host, File, EntityId) {
    let body = "
        stats: { seed: 0 }
        memory: { sum: 0 }
        behavior: { sequence: [ { wait: 0.5s }, { set: { sum: abs(seed) } }, { wait: 9s } ] }
    ";
    let brain = Brain::parse("adder.yaml", &file("adder", body), &own_registry(0.0)).unwrap();
    let mut host = Host::new();
    let file = File::recording(&mut host.world);
    let [_, bob, _] = [("ann", 1), ("bob", 2), ("cid", 2)]
        .map(|(name, seed)| host.spawn(Spawn::agent(&brain).label(name).set("seed", seed)));
    host.run(60);
    (host, file, bob)
}

#[test]
fn a_replay_that_differs_names_the_first_tick_and_agent() {
    let recording = own_code().1.open();
    assert_eq!(replayed(&recording, &own_registry(0.0)).unwrap().len(), 60);
    let differs = RecordError::Differs { tick: Tick(30), entity: Some("bob".into()) };
    assert_eq!(replayed(&recording, &own_registry(1.0)), Err(differs));
}

#[test]
fn what_needs_the_games_own_code_or_data_can_only_be_viewed() {
    let (mut host, file, bob) = own_code();
    let own = RecordError::OwnCode { brain: "adder.yaml".into(), name: "abs".into() };
    assert_eq!(replayed(&file.open(), &Registry::new()), Err(own));
    host.world.step_with(&7);
    assert_eq!(replayed(&file.open(), &own_registry(0.0)), Err(RecordError::GameData));
    let why = file.open().why(bob, Tick(60)).unwrap().to_string();
    assert!(why.contains("wait 9s: until 9.5s") && why.contains("sum = 2"), "{why}");
}
