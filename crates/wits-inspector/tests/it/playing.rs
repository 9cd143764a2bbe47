//! Playing the sample games.

use egui::{Key, PointerButton, vec2};
use wits_games::GAMES;
use wits_inspector::App;
use wits_inspector::source::Source;
use wits_sandbox::Options;

use crate::window::Window;

#[test]
fn the_menu_starts_each_game_running() {
    let mut window = Window::of(App::choosing(GAMES, Options { threads: 1, ..Options::default() }));
    for game in GAMES {
        window.click(game.name);
        window.until("it runs", |window| window.tick() > 5);
        assert_eq!(window.harness.state_mut().source().unwrap().title(), game.name);
        window.press(Key::N);
        assert!(window.selected().is_some());
        window.click("Games");
    }
}

#[test]
fn the_menu_leads_back_to_a_game_that_was_left() {
    let mut window = Window::of(App::choosing(GAMES, Options { threads: 1, ..Options::default() }));
    window.click("stealth");
    window.until("it runs", |window| window.tick() > 30);
    window.click("Pause");
    let (tick, hash) = (window.tick(), window.hash());
    for label in ["Games", "arena", "Games"] {
        window.click(label);
    }
    window.click(&format!("Back to stealth at {:.2}s", (tick - 1) as f64 / 60.0));
    assert_eq!((window.tick(), window.hash()), (tick, hash));
}

#[test]
fn the_clock_reads_the_tick_and_the_time_of_the_trace() {
    let mut window = Window::yard();
    assert!(window.shows("tick -"));
    let path = window.path("scenario.yaml");
    let scenario = wits_sandbox::Scenario::load(&path, wits_sandbox::Files::Disk, &[]).unwrap();
    let mut run = wits_sandbox::Run::new(&scenario, &Options::default()).unwrap();
    run.set_tracing(true);
    let entered = std::iter::repeat_with(|| {
        run.step().unwrap();
        let mut trace = run.stage.world.output().trace().iter();
        trace.find(|entry| entry.name == "walk").map(|entry| entry.tick.0)
    });
    let entered = entered.take(200).flatten().next().unwrap();

    window.play_past(100);
    window.scrub(10);
    window.click("ann");
    window.press(Key::PageDown);
    assert!(window.shows(&format!("tick {entered} ")));
    assert!(window.shows(&format!(" {:.2}s", entered as f64 / 60.0)));
}

#[test]
fn keys_move_the_player_until_the_script_has_it() {
    let mut window = Window::game("stealth", &Options::default());
    let place = |window: &mut Window| window.played().run().hud().position.unwrap();
    window.play_past(6);
    let start = place(&mut window);
    window.play_past(60);
    assert_eq!(place(&mut window), start);
    window.harness.key_down(Key::D);
    window.play_past(120);
    window.harness.key_up(Key::D);
    let moved = place(&mut window);
    assert!(moved.x > start.x + 0.3 && (moved.y - start.y).abs() < 0.1, "{start} to {moved}");
    window.click("The script plays");
    window.play_past(300);
    assert!(place(&mut window).distance(moved) > 1.0);
}

#[test]
fn a_box_selects_units_and_a_right_click_sends_them() {
    let mut window = Window::game("caravan", &Options::default());
    window.play_past(6);
    let worker = window.id("worker1");
    let at = window.place_of(worker);
    window.drag(at - vec2(15.0, 15.0), at + vec2(15.0, 15.0));
    assert_eq!(window.place_of(worker), at, "the box does not pan");
    window.click("Step");
    let goal = at + vec2(200.0, -100.0);
    window.button(goal, PointerButton::Secondary, true);
    window.button(goal, PointerButton::Secondary, false);
    window.play_past(300);
    let end = window.place_of(worker);
    assert!(end.distance(goal) < 35.0, "from {at} to {end}, and not {goal}");
}

#[test]
fn a_loss_is_told_and_the_game_starts_again() {
    let set = vec!["game.time_limit=1".into()];
    let mut window = Window::game("caravan", &Options { set, ..Options::default() });
    window.play_past(90);
    assert!(window.shows("You lost"));
    window.click("Play again");
    assert!(!window.shows("You lost"));
    assert!(window.played().clock().last.0 < 60);
}

#[test]
fn a_persons_player_is_not_called_stunned_and_the_script_has_no_clock() {
    let mut window = Window::game("stealth", &Options::default());
    window.play_past(30);
    window.click("player");
    assert!(window.shows("You play this one") && !window.shows("Stunned"));
    assert!(window.shows("Time  0:0"));
    window.click("The script plays");
    window.play_past(120);
    assert!(!window.shows("You play this one") && window.shows("Time  –"));
    window.scrub(20);
    assert!(window.shows("You play this one"));
}

#[test]
fn a_click_on_a_unit_opens_its_mind_only_while_paused() {
    let mut window = Window::game("caravan", &Options::default());
    let worker = window.id("worker1");
    window.click("Play");
    let at = window.place_of(worker);
    window.drag(at, at);
    assert_eq!(window.selected(), None);
    window.click("Pause");
    let at = window.place_of(worker);
    window.drag(at, at);
    assert_eq!(window.selected(), Some(worker));
}

#[test]
fn a_built_in_brain_says_how_to_write_back() {
    let mut window = Window::game("stealth", &Options::default());
    window.click("ann");
    window.click("Tune");
    assert!(window.shows("first use Brain files"));
}

#[test]
fn a_transition_shows_a_derived_value_without_its_parts() {
    let mut window = Window::game("stealth", &Options::default());
    window.play_past(6);
    window.click("ann");
    assert!(window.shows("sighted = none …") && !window.shows("nearest(visible.hostile) ="));
}

#[test]
fn a_captain_who_is_played_from_above_is_not_called_stunned() {
    let mut window = Window::game("caravan", &Options::default());
    window.play_past(30);
    window.click("captain");
    assert!(window.shows("You play this one") && !window.shows("Stunned"));
}
