//! What a client that keeps the rules is told, and what it can change.

use std::sync::Arc;

use wits::debug::Edit;
use wits::debug::protocol::{Breakpoint, Query, Report};
use wits::node::Function;
use wits::record::Recording;
use wits::{MaterialId, Registry, Settings, Spawn, Tick, Type, Vec2, World};
use wits_inspector::source::Client;
use wits_sandbox::picture::{self, Drawing, Look};

use super::{GUARD, Game, at, brain, brain_with, exchange, selecting};

fn paused(world: &mut World, client: &mut Client, query: &Query) -> Report {
    exchange(client, query, || assert_eq!(world.advance(0.0).unwrap(), 0))
}

#[test]
fn a_paused_game_reports_its_ground_its_bodies_and_the_selected_mind() {
    let mut game = Game::new();
    (0..20).for_each(|_| game.step());
    let (mut client, ann, world) = (game.attach(), game.ann, &mut game.world);
    let first = paused(world, &mut client, &selecting(ann));
    assert_eq!((first.tick, first.frame.labels[1].1.as_ref()), (Tick(20), "bob"));
    assert_eq!(first.frame.entities[0].position, wits::ground(world.body(ann).unwrap().position));
    assert_eq!(first.frame.styles[0].states.text(" > "), "patrol");
    let mut look = Look { selected: Some(ann), ..Look::default() };
    look.overlays.switches().into_iter().for_each(|(_, is_on)| *is_on = true);
    let (mut sent, mut direct) = (Drawing::new(), Drawing::new());
    picture::frame(&first.frame, &look, &mut sent);
    picture::world(world, &look, &mut direct);
    assert_eq!(sent, direct);
    assert_eq!(first.frame.overlays[0].cone.as_ref().map(|cone| cone.range), Some(9.0));
    assert_eq!(first.frame.overlays[0].path.last(), Some(&Vec2::new(6.5, 2.5)));

    let again = paused(world, &mut client, &selecting(ann));
    assert!(again.bytes * 2 < first.bytes, "the brain and the level are sent once");
    let [one, other] = [first, again].map(|it| it.agent_view.unwrap().blueprint);
    assert!(Arc::ptr_eq(&one, &other) && one.brain == "guard");

    world.set_cell(7, 0, MaterialId::WALL).unwrap();
    world.reload(&brain("guard", &GUARD.replace("patrol", "stroll")));
    let edited = paused(world, &mut client, &selecting(ann));
    assert_eq!(edited.frame.ground.level.as_deref(), world.level());
    assert_eq!(edited.agent_view.unwrap().blueprint.nodes.last().unwrap().branches[0], "stroll");
}

#[test]
fn tuning_is_recorded_and_a_refusal_is_told() {
    let (mut game, file) = (Game::new(), tempfile::NamedTempFile::new().unwrap());
    game.world.record(file.reopen().unwrap()).unwrap();
    let edit =
        |name: &str| Edit::Param { brain: "guard".into(), name: name.into(), value: 3.into() };
    let query = Query { edits: vec![edit("pause"), edit("paws")], ..Query::default() };
    let report = exchange(&mut game.attach(), &query, || game.world.step());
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
fn a_breakpoint_reports_the_very_step_even_of_a_state_that_ends_at_once() {
    let mut game = Game::new();
    let (mut client, ann, bob) = (game.attach(), game.ann, game.bob);
    let blueprint = game.report(&mut client, &selecting(ann)).agent_view.unwrap().blueprint;
    let path = blueprint.nodes.last().unwrap().path.clone();
    let breakpoint =
        Breakpoint { agent: None, brain: "guard".into(), path, branch: Some("fight".into()) };
    let query = Query { breakpoints: vec![breakpoint.clone()], ..selecting(ann) };
    assert_eq!(game.report(&mut client, &query).hit, None);
    game.both(|world| world.set(bob, "alarm", true).unwrap());
    let tick = game.world.tick().plus(1);
    (0..5).for_each(|_| game.step());
    let report = game.report(&mut client, &query);
    assert_eq!((report.tick, report.hit), (tick, Some((breakpoint, bob))));
    let why = report.agent_view.unwrap().why.to_string();
    assert!(why.contains("went from patrol to fight"), "{why}");
    assert!(report.profile.1 > 0 && !report.profile.0.total().is_zero());

    game.world.stop_listening();
    assert_eq!(game.world.why(bob).unwrap(), game.twin.why(bob).unwrap());
}

#[test]
fn a_client_learns_of_a_restore_and_a_load_even_once_the_game_is_past_them() {
    let mut game = Game::new();
    let (mut client, query) = (game.attach(), selecting(game.ann));
    (0..3).for_each(|_| game.step());
    let (snapshot, save) = (game.world.snapshot(), game.world.save(&[]).unwrap());
    let jumps: [&dyn Fn(&mut World); 2] =
        [&|world| world.restore(&snapshot), &|world| _ = world.load(&save).unwrap()];
    for jump in jumps {
        assert_eq!(game.report(&mut client, &query).went_to, None);
        game.both(jump);
        (0..200).for_each(|_| game.step());
        let report = game.report(&mut client, &query);
        assert_eq!((report.went_to, report.changes[0].tick), (Some(Tick(3)), Tick(4)));
        assert!(report.changes.len() > 1, "every change of node is kept");
    }
}

#[test]
fn an_agent_view_reads_the_data_that_the_game_lends() {
    let mut registry = Registry::new();
    registry.function(Function::new("tide", &[], Type::Number, |call| {
        call.game::<f64>().copied().unwrap_or(-1.0).into()
    }));
    let body = "behavior: { machine: { states: { low: { transitions: [ { when: tide() > 9, to: high } ] }, high: {} } } }";
    let brain = brain_with("crab", body, &registry);
    let mut world = World::new(Settings::default());
    let crab = world.spawn(Spawn::agent(&brain)).unwrap();
    let mut client = Client::attach(world.listen(0).unwrap()).unwrap();
    let report = exchange(&mut client, &selecting(crab), || world.step_with(&4.25));
    let why = report.agent_view.unwrap().why.to_string();
    assert!(why.contains("4.25"), "{why}");
}

#[test]
fn a_crowd_is_sent_whole_and_has_overlays_only_where_the_client_looks() {
    let (mut world, idle) =
        (World::new(Settings::default()), brain("idle", "behavior: { wait: 99s }"));
    let spawn = |n| Spawn::agent(&idle).at(at((n % 100) as f32 * 2.0, (n / 100) as f32 * 2.0));
    let ids: Vec<_> = (0..10_000).map(|n| world.spawn(spawn(n)).unwrap()).collect();
    let mut client = Client::attach(world.listen(0).unwrap()).unwrap();
    for (reach, overlays) in [(5.0, 1 + 9), (500.0, 1)] {
        let query = Query { area: Some((Vec2::ZERO, Vec2::splat(reach))), ..selecting(ids[9999]) };
        let report = paused(&mut world, &mut client, &query);
        assert!(report.frame.entities.iter().map(|entity| &entity.id).eq(&ids));
        assert_eq!((report.frame.styles.len(), report.frame.overlays.len()), (1, overlays));
    }
}
