//! What a viewer that keeps the rules is told, and what it can change.

use std::sync::Arc;

use wits::inspect::{Ask, Edit, Trap, Viewer};
use wits::node::Function;
use wits::record::Recording;
use wits::{Brain, MaterialId, Registry, Spawn, Tick, Type, Vec2, World};

use super::{GUARD, Game, exchange, selecting};
use crate::host::{Host, at, brain, file};

fn paused(world: &mut World, viewer: &mut Viewer, ask: &Ask) -> wits::inspect::Report {
    exchange(viewer, ask, || assert_eq!(world.advance(0.0).unwrap(), 0))
}

#[test]
fn a_paused_game_reports_its_ground_its_bodies_and_the_selected_mind() {
    let mut game = Game::new();
    (0..20).for_each(|_| game.step());
    let (mut viewer, ann, world) = (game.attach(), game.ann, &mut game.world);
    let first = paused(world, &mut viewer, &selecting(ann));
    assert_eq!((first.tick, first.crowd.labels[1].1.as_ref()), (Tick(20), "bob"));
    assert_eq!(first.crowd.spots[0].position, wits::ground(world.body(ann).unwrap().position));
    assert_eq!(first.crowd.guises[0].states.text(" > "), "patrol");
    let cone = first.marks[0].cone.as_ref().unwrap();
    assert_eq!(cone.outline(world.level()), world.sight_outline(ann));
    assert_eq!(first.marks[0].path.last(), Some(&Vec2::new(6.5, 2.5)));

    let again = paused(world, &mut viewer, &selecting(ann));
    assert!(again.bytes * 2 < first.bytes, "the brain and the level are sent once");
    let [one, other] = [first, again].map(|it| it.portrait.unwrap().blueprint);
    assert!(Arc::ptr_eq(&one, &other) && one.brain == "guard");

    world.set_cell(7, 0, MaterialId::WALL).unwrap();
    world.reload(&brain("guard", &GUARD.replace("patrol", "stroll")));
    let edited = paused(world, &mut viewer, &selecting(ann));
    assert_eq!(edited.ground.unwrap().level.as_deref(), world.level());
    assert_eq!(edited.portrait.unwrap().blueprint.parts.last().unwrap().branches[0], "stroll");
}

#[test]
fn tuning_is_recorded_and_a_refusal_is_told() {
    let (mut game, file) = (Game::new(), tempfile::NamedTempFile::new().unwrap());
    game.world.record(file.reopen().unwrap()).unwrap();
    let edit =
        |name: &str| Edit::Param { brain: "guard".into(), name: name.into(), value: 3.into() };
    let ask = Ask { edits: vec![edit("pause"), edit("paws")], ..Ask::default() };
    let report = exchange(&mut game.attach(), &ask, || game.world.step());
    assert!(report.notes.len() == 1 && report.notes[0].contains("paws"), "{:?}", report.notes);
    game.world.step();
    game.world.stop_recording().unwrap();
    let recording = Recording::open(std::fs::read(file.path()).unwrap()).unwrap();
    let registry = Registry::new();
    let mut replay = recording.replay(&registry);
    while replay.step().unwrap() {}
    assert_eq!(replay.world().state_hash(), game.world.state_hash());
    assert_eq!(replay.world().brain("guard").unwrap().param("pause").unwrap(), 3.into());
}

#[test]
fn a_trap_reports_the_very_step_even_of_a_state_that_ends_at_once() {
    let mut game = Game::new();
    let (mut viewer, ann, bob) = (game.attach(), game.ann, game.bob);
    let blueprint = game.report(&mut viewer, &selecting(ann)).portrait.unwrap().blueprint;
    let path = blueprint.parts.last().unwrap().path.clone();
    let trap = Trap { agent: None, brain: "guard".into(), path, branch: Some("fight".into()) };
    let ask = Ask { traps: vec![trap.clone()], ..selecting(ann) };
    assert_eq!(game.report(&mut viewer, &ask).sprung, None);
    game.both(|world| world.set(bob, "alarm", true).unwrap());
    let tick = game.world.tick().plus(1);
    (0..5).for_each(|_| game.step());
    let report = game.report(&mut viewer, &ask);
    assert_eq!((report.tick, report.sprung), (tick, Some((trap, bob))));
    let why = report.portrait.unwrap().why.to_string();
    assert!(why.contains("went from patrol to fight"), "{why}");
    assert!(report.profile.1 > 0 && !report.profile.0.total().is_zero());

    game.world.stop_listening();
    assert_eq!(game.world.why(bob).unwrap(), game.twin.why(bob).unwrap());
}

#[test]
fn a_viewer_learns_of_a_restore_and_a_load_even_once_the_game_is_past_them() {
    let mut game = Game::new();
    let (mut viewer, ask) = (game.attach(), selecting(game.ann));
    (0..3).for_each(|_| game.step());
    let (snapshot, save) = (game.world.snapshot(), game.world.save(&[]).unwrap());
    let jumps: [&dyn Fn(&mut World); 2] =
        [&|world| world.restore(&snapshot), &|world| _ = world.load(&save).unwrap()];
    for jump in jumps {
        assert_eq!(game.report(&mut viewer, &ask).went_to, None);
        game.both(jump);
        (0..200).for_each(|_| game.step());
        let report = game.report(&mut viewer, &ask);
        assert_eq!((report.went_to, report.turns[0].tick), (Some(Tick(3)), Tick(4)));
        assert!(report.turns.len() > 1, "every change of node is kept");
    }
}

#[test]
fn a_portrait_reads_the_data_that_the_game_lends() {
    let mut registry = Registry::new();
    registry.function(Function::new("tide", &[], Type::Number, |call| {
        call.game::<f64>().copied().unwrap_or(-1.0).into()
    }));
    let body = "behavior: { machine: { states: { low: { transitions: [ { when: tide() > 9, to: high } ] }, high: {} } } }";
    let brain = Brain::parse("crab.yaml", &file("crab", body), &registry).unwrap();
    let mut world = Host::new().world;
    let crab = world.spawn(Spawn::agent(&brain)).unwrap();
    let mut viewer = Viewer::attach(world.listen(0).unwrap()).unwrap();
    let report = exchange(&mut viewer, &selecting(crab), || world.step_with(&4.25));
    let why = report.portrait.unwrap().why.to_string();
    assert!(why.contains("4.25"), "{why}");
}

#[test]
fn a_crowd_is_sent_whole_and_marked_only_where_the_viewer_looks() {
    let (mut world, idle) = (Host::new().world, brain("idle", "behavior: { wait: 99s }"));
    let spawn = |n| Spawn::agent(&idle).at(at((n % 100) as f32 * 2.0, (n / 100) as f32 * 2.0));
    let ids: Vec<_> = (0..10_000).map(|n| world.spawn(spawn(n)).unwrap()).collect();
    let mut viewer = Viewer::attach(world.listen(0).unwrap()).unwrap();
    for (reach, marked) in [(5.0, 1 + 9), (500.0, 1)] {
        let ask = Ask { area: Some((Vec2::ZERO, Vec2::splat(reach))), ..selecting(ids[9999]) };
        let report = paused(&mut world, &mut viewer, &ask);
        assert!(report.crowd.spots.iter().map(|spot| &spot.id).eq(&ids));
        assert_eq!((report.crowd.guises.len(), report.marks.len()), (1, marked));
    }
}
