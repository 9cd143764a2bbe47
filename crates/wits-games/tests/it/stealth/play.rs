//! How guards hunt, alone and in the whole game.

use std::collections::BTreeSet;

use wits::{MaterialId, Vec3};
use wits_games::stealth;
use wits_sandbox::{Options, Run, Scenario};

use super::{POST, Yard};

const STATES: [&str; 4] = ["patrol", "investigate", "chase", "search"];

/// The guard states entered in 120 s, and the run.
fn play(scenario: &Scenario, options: &Options) -> (BTreeSet<String>, Run) {
    let mut run = Run::new(scenario, options).unwrap();
    run.set_tracing(true);
    let mut entered = BTreeSet::new();
    for _ in 0..7200 {
        run.step().unwrap();
        let trace = run.stage.world.output().trace().iter();
        entered.extend(
            trace
                .filter(|entry| entry.event == "enter" && entry.agent_name != "player")
                .map(|entry| entry.name.clone()),
        );
    }
    (entered, run)
}

fn manor() -> Scenario {
    Scenario::of_game(&stealth::KIND).unwrap()
}

#[test]
fn every_seed_shows_all_four_states() {
    for seed in 0..4 {
        let (entered, run) = play(&manor(), &Options { seed: Some(seed), ..Options::default() });
        assert_eq!(entered, STATES.map(String::from).into(), "seed {seed}");
        assert!(run.metric("detections") > Some(0.0));
    }
}

#[test]
fn guards_without_senses_detect_nothing() {
    let set = ["guard", "elite"]
        .iter()
        .flat_map(|brain| ["sight", "hearing"].map(|sense| format!("{brain}.{sense}_range=0")));
    let (entered, run) = play(&manor(), &Options { set: set.collect(), ..Options::default() });
    assert_eq!((entered, run.metric("detections")), (["patrol".into()].into(), Some(0.0)));
    assert!(run.metric("thefts") > Some(5.0));
}

#[test]
fn the_player_is_louder_the_faster_they_move() {
    let heard = |speed: f32| {
        let set = [
            "guard.sight_range=0".into(),
            "elite.sight_range=0".into(),
            format!("game.loud_speed={speed}"),
        ];
        let mut run =
            Run::new(&manor(), &Options { set: set.into(), ..Options::default() }).unwrap();
        run.set_tracing(true);
        let mut count = |_| {
            run.step().unwrap();
            run.stage.world.output().trace().iter().filter(|entry| entry.event == "heard").count()
        };
        (0..3600).map(&mut count).sum::<usize>()
    };
    assert!(heard(2.0) > 2 * heard(10.0));
}

#[test]
fn any_number_of_guards_is_placed() {
    for count in [0, 2, 40] {
        let run =
            Run::new(&manor(), &Options { agents: Some(count), ..Options::default() }).unwrap();
        assert_eq!(run.stage.world.agents().count(), count + 1, "the guards and the player");
    }
}

#[test]
fn a_guard_who_only_hears_a_noise_behind_a_wall_walks_there() {
    let mut yard = Yard::new(&[], MaterialId::WALL);
    let noise = POST + Vec3::X * 2.0;
    yard.world.noise(yard.thief, noise, 1.5).unwrap();
    assert_eq!(yard.run(1), ["patrol", "investigate"]);
    let arrives = (0..900).any(|_| yard.run(1).is_empty() && yard.position().distance(noise) < 0.7);
    assert!(arrives, "it stopped at {}", yard.position());
}

#[test]
fn a_guard_searches_where_it_last_saw_the_thief_and_then_gives_up() {
    let mut yard = Yard::new(&[], MaterialId::GROUND);
    let last_seen = POST + Vec3::X * 7.5;
    assert_eq!(yard.put_thief(Vec3::X * 7.5).run(95), ["patrol", "investigate", "chase"]);
    assert_eq!(yard.put_thief(Vec3::X * 150.0).run(200), ["search"]);
    assert!(yard.position().distance(last_seen) < 3.5);
    assert_eq!(yard.run(900), ["patrol"]);
    assert_eq!(yard.meter(), Some(0.0));
}

#[test]
fn the_elite_differs_from_the_guard_only_in_params_and_both_can_be_tuned_while_running() {
    let mut run = Run::new(
        &manor(),
        &Options {
            set: vec!["guard.vision=1".into(), "elite.vision=1".into()],
            ..Options::default()
        },
    )
    .unwrap();
    let world = &mut run.stage.world;
    let [guard, elite] = ["ann", "dee"].map(|name| world.find(name).unwrap());
    assert_eq!([guard, elite].map(|id| world.sight(id).unwrap().range), [11.0, 14.0]);
    world.set_param("guard", "sight_range", 20).unwrap();
    world.set(elite, "vision", 0).unwrap();
    assert_eq!([guard, elite].map(|id| world.sight(id).unwrap().range), [20.0, 5.6]);
}

#[test]
#[ignore = "needs WITS_CORPUS"]
fn corpus_maps_all_host_the_game() {
    let folder =
        std::path::PathBuf::from(std::env::var_os("WITS_CORPUS").expect("set WITS_CORPUS"))
            .join("movingai");
    let files = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let maps: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|extension| extension == "map")).collect();
    assert!(!maps.is_empty());
    for map in maps {
        let (entered, run) = play(
            &manor().with_level(&map, wits_sandbox::Files::Disk).unwrap(),
            &Options::default(),
        );
        assert_eq!(entered.len(), STATES.len(), "{}", map.display());
        let level = run.stage.world.level().unwrap();
        assert!(
            run.stage
                .world
                .bodies()
                .all(|body| !level.is_solid(body.position.x as i32, body.position.z as i32))
        );
    }
}
