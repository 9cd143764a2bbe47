//! Attaching to a game that runs beside the window.

use std::net::SocketAddr;

use egui::Key;
use egui_kittest::kittest::Queryable;
use wits_inspector::App;
use wits_inspector::source::Live;

use crate::own_game::OwnGame;
use crate::window::Window;

fn listening(port: u16) -> (OwnGame, SocketAddr) {
    let game = OwnGame::new(true);
    let address = game.world.borrow_mut().listen(port).unwrap();
    game.run(1);
    (game, address)
}

/// The game stands still, as in its pause menu, until something holds.
fn wait(window: &mut Window, game: &OwnGame, what: &str, holds: impl Fn(&mut Window) -> bool) {
    window.until(what, |window| game.world.borrow_mut().advance(0.0).is_ok() && holds(window));
}

fn run(window: &mut Window, game: &OwnGame, ticks: u32) {
    game.run(ticks);
    let tick = game.world.borrow().tick();
    wait(window, game, "the report comes", |window| window.source().clock().last == tick);
}

/// With Bo selected.
fn attached() -> (Window, OwnGame, SocketAddr) {
    let (game, address) = listening(0);
    let mut window = Window::of(App::showing(Box::new(Live::new(address).unwrap())));
    window.until("it attaches", |window| window.shows("waiting for a step"));
    wait(&mut window, &game, "the agents are listed", |window| window.shows("bo"));
    window.click("bo");
    wait(&mut window, &game, "his mind comes", |window| {
        window.source().agent_view(game.bo).is_some()
    });
    window.settle();
    (window, game, address)
}

#[test]
fn a_slider_tunes_the_live_game() {
    let (mut window, game, _) = attached();
    window.click("Tune");
    window.harness.get_by_role_and_label(egui::Role::Slider, "pause").set_value_accesskit(1.5);
    let pause = || game.world.borrow().brain("walker").unwrap().param("pause").unwrap();
    wait(&mut window, &game, "the param changes", |_| pause().number() == Some(1.5));
    let shown = |window: &mut Window| window.source().agent_view(game.bo).unwrap().params[0].value;
    wait(&mut window, &game, "the window shows it", |window| shown(window) == pause());
}

#[test]
fn the_view_pauses_and_goes_back_while_the_game_runs_on() {
    let (mut window, game, _) = attached();
    run(&mut window, &game, 49);
    window.click("Pause");
    run(&mut window, &game, 100);
    assert_eq!((window.now(), window.state_of(game.bo)), (50, "rest".into()));
    assert_eq!(window.spans_of(game.bo), [(1, "rest".into()), (121, "walk".into())]);
    assert!(!window.source().abilities(game.bo).can_tune);
    // Which ticks in between were reported is up to the game.
    window.press(Key::Period);
    assert!(window.now() > 50);
    for is_earlier in [|now| now == 50, |now| now < 50] as [fn(u64) -> bool; 2] {
        window.press(Key::Comma);
        let viewed = window.source().agent_view(game.bo).unwrap().why.tick.0 + 1;
        assert!(is_earlier(window.now()) && viewed == window.now(), "{viewed}");
    }
    window.click("Latest");
    window.click("Play");
    run(&mut window, &game, 5);
    assert_eq!(window.now(), 155);
    window.click("Figures");
    assert!(window.shows("think"));
}

#[test]
fn a_breakpoint_holds_the_view_on_the_very_tick_for_whoever_hits_it() {
    let (mut window, game, _) = attached();
    window.break_on("walk");
    window.click("any walker");
    // A query that was on its way may not have had the breakpoint.
    (0..3).for_each(|_| run(&mut window, &game, 1));
    run(&mut window, &game, 90);
    window.settle();
    assert!(window.shows("Breakpoint: ann started walk"));
    assert_eq!((window.now(), window.selected()), (61, Some(game.ann)));
    assert!(window.source().agent_view(game.ann).is_some());
    window.click("Play");
    assert_eq!(window.now(), 94);
}

#[test]
fn the_window_outlives_its_game_and_follows_a_restore() {
    let (mut window, game, address) = attached();
    let start = game.world.borrow().snapshot();
    run(&mut window, &game, 150);
    game.world.borrow_mut().restore(&start);
    run(&mut window, &game, 9);
    assert_eq!((window.now(), window.spans_of(game.bo)), (10, vec![(1, "rest".into())]));

    let bo = game.bo;
    drop(game);
    window.until("it is told", |window| window.shows("has gone"));
    assert!(window.source().agent_view(bo).is_some());
    let mut late = Window::of(App::showing(Box::new(Live::new(address).unwrap())));
    late.until("it is told", |window| window.shows("nothing listens at 127.0.0.1"));

    let (game, _) = listening(address.port());
    for window in [&mut window, &mut late] {
        wait(window, &game, "it attaches", |window| window.now() == 1);
        window.settle();
        assert!(window.source().problems().is_empty());
    }
}
