//! Playing the sample games.

use egui::Key;
use wits_games::GAMES;
use wits_inspector::App;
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
fn keys_move_the_player_until_the_script_has_it() {
    let mut window = Window::game("stealth", &Options::default());
    let place = |window: &mut Window| window.played().run().hud().position.unwrap();
    let start = place(&mut window);
    window.play_past(30);
    assert_eq!(place(&mut window), start);
    window.harness.key_down(Key::D);
    window.play_past(60);
    window.harness.key_up(Key::D);
    let moved = place(&mut window);
    assert!(moved.x > start.x + 0.3 && (moved.y - start.y).abs() < 0.1, "{start} to {moved}");
    window.click("The script plays");
    window.play_past(240);
    assert!(place(&mut window).distance(moved) > 1.0);
}
