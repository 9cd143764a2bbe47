//! Opening a game's recording.

use egui::Key;
use wits::record::Recording;
use wits::{EntityId, MaterialId, Tick, Vec2, ground};
use wits_inspector::App;
use wits_inspector::source::Recorded;
use wits_sandbox::picture::{Drawing, Look};

use crate::own_game::OwnGame;
use crate::window::Window;

/// A file of 1,500 ticks, which is past two saves, and where Bo stood after each. A wall goes up
/// after 700, and Ann leaves after 900.
fn record(game: &OwnGame) -> (Vec<u8>, Vec<Vec2>) {
    let file = tempfile::NamedTempFile::new().unwrap();
    game.world.borrow_mut().record(file.reopen().unwrap()).unwrap();
    let mut places = vec![Vec2::ZERO];
    for tick in 0..1500 {
        let mut world = game.world.borrow_mut();
        places.push(ground(world.body(game.bo).unwrap().position));
        match tick {
            700 => world.set_cell(7, 7, MaterialId::WALL).unwrap(),
            900 => world.despawn(game.ann).unwrap(),
            _ => {}
        }
        drop(world);
        game.run(1);
    }
    game.world.borrow_mut().stop_recording().unwrap();
    (std::fs::read(file.path()).unwrap(), places)
}

/// Paused at its first tick.
fn open(file: Vec<u8>) -> Window {
    let recorded = Recorded::new("run.wits".into(), Recording::open(file).unwrap()).unwrap();
    let mut window = Window::of(App::showing(Box::new(recorded)));
    window.click("Pause");
    window.until("the states are read", |window| !window.shows("reading the states"));
    go(&mut window, 0);
    window
}

fn go(window: &mut Window, tick: u64) {
    window.source().seek(Tick(tick));
    window.settle();
}

fn has_wall(window: &mut Window) -> bool {
    let mut drawing = Drawing::new();
    window.source().draw(&Look::default(), &mut drawing);
    drawing.shared_level().unwrap().is_solid(7, 7)
}

fn states(window: &mut Window, id: EntityId) -> String {
    window.source().agent_view(id).unwrap().why.states().collect()
}

#[test]
fn any_tick_is_shown_as_it_was_whether_replayed_or_only_viewed() {
    for has_own_code in [false, true] {
        let game = OwnGame::new(has_own_code);
        let (file, places) = record(&game);
        let mut window = open(file);
        assert_eq!(window.shows("the game's own `one`"), has_own_code);
        assert_eq!(window.shows("view only"), has_own_code);
        assert_eq!(window.spans_of(game.bo)[..2], [(1, "rest".into()), (121, "walk".into())]);
        assert_eq!(window.spans_of(game.ann).last(), Some(&(901, String::new())));
        window.click("bo");
        for tick in [1500, 150, 149, 701, 700, 1210, 601, 600, 1] {
            go(&mut window, tick);
            assert_eq!(window.now(), tick);
            let bo = window.source().agent(game.bo).unwrap();
            assert!(bo.position.distance(places[tick as usize]) < 0.004, "{tick}");
            assert_eq!(states(&mut window, game.bo), bo.state);
            assert_eq!(window.source().agent(game.ann).is_some(), tick <= 900);
            assert_eq!(has_wall(&mut window), tick > 700);
        }
        assert_eq!(window.source().agent_view(game.bo).unwrap().blueprint.is_partial, has_own_code);
    }
}

#[test]
fn a_breakpoint_stops_a_recording_on_the_very_tick() {
    for has_own_code in [false, true] {
        let game = OwnGame::new(has_own_code);
        let mut window = open(record(&game).0);
        window.click("bo");
        go(&mut window, 130);
        window.break_on("walk");
        go(&mut window, 1);
        window.click("Play");
        window.until("it stops", |window| window.shows("Breakpoint: bo started walk"));
        assert_eq!((window.now(), window.state_of(game.bo)), (121, "walk".into()));
        window.press(Key::Comma);
        assert_eq!((window.now(), window.state_of(game.bo)), (120, "rest".into()));
    }
}

#[test]
fn a_cut_or_damaged_file_plays_to_where_it_ends_and_says_so() {
    let (whole, _) = record(&OwnGame::new(false));
    let (middle, mut damaged) = (whole.len() / 2, whole.clone());
    damaged[middle..middle + 40].fill(0);
    for (file, cause) in [(whole[..middle].to_vec(), "breaks off"), (damaged, "is damaged")] {
        let mut window = open(file);
        let last = window.source().clock().last.0;
        assert!(window.shows(cause) && (100..1400).contains(&last), "{cause} at {last}");
        go(&mut window, last - 20);
        window.click("Play");
        window.until("it stops", |window| window.shows("The recording ends here"));
        assert_eq!(window.now(), last);
    }
}

#[test]
fn where_the_game_went_back_its_last_try_is_shown() {
    let (game, file) = (OwnGame::new(false), tempfile::NamedTempFile::new().unwrap());
    game.world.borrow_mut().record(file.reopen().unwrap()).unwrap();
    game.run(30);
    let snapshot = game.world.borrow().snapshot();
    game.run(100);
    game.world.borrow_mut().restore(&snapshot);
    game.world.borrow_mut().set(game.bo, "nap", 0.5).unwrap();
    game.run(120);
    let mut window = open(std::fs::read(file.path()).unwrap());
    assert_eq!(window.spans_of(game.bo), [(1, "rest".into()), (91, "walk".into())]);
    go(&mut window, 100);
    assert_eq!(window.state_of(game.bo), "walk");
    assert!(window.shows("replayed"));
}
