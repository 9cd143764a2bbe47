//! Tuning values, and editing brain files while the run goes on.

use egui::Key;
use egui_kittest::kittest::Queryable;
use wits::Value;
use wits_inspector::source::Source;
use wits_sandbox::Options;

use crate::window::{WALKER, Window};

fn pause(window: &mut Window) -> Value {
    window.world().brain("walker").unwrap().param("pause").unwrap()
}

fn save(window: &Window, text: &str) {
    std::fs::write(window.path("walker.yaml"), text).unwrap();
}

#[test]
fn a_broken_file_shows_its_line_while_the_old_brain_runs_and_a_mended_one_loads() {
    let mut window = Window::yard();
    save(&window, &WALKER.replace("to: walk", "to: wlak"));
    window.until("the error shows", |window| window.shows("walker.yaml:11"));
    assert!(window.shows("to: wlak"));
    window.play_past(70);
    let ann = window.id("ann");
    assert_eq!(window.played().agent(ann).unwrap().state, "walk");
    assert!(window.shows("walker.yaml:11"));

    save(&window, &WALKER.replace("pause: 1.0", "pause: 3.0"));
    window.until("it reloads", |window| window.shows("Reloaded walker"));
    assert!(!window.shows("walker.yaml:11"));
    assert_eq!(pause(&mut window), Value::from(3.0));
}

#[test]
fn the_past_keeps_its_old_brain_until_the_run_goes_on_from_it() {
    let mut window = Window::yard();
    window.play_past(30);
    save(&window, &WALKER.replace("pause: 1.0", "pause: 3.0"));
    window.until("it reloads", |window| window.shows("Reloaded walker"));
    window.play_past(150);
    let hash = window.hash();
    window.scrub(10);
    assert_eq!(pause(&mut window), Value::from(1.0));
    window.press(Key::End);
    assert_eq!(window.hash(), hash);
    window.scrub(10);
    window.click("Go on from here");
    assert_eq!(pause(&mut window), Value::from(3.0));
}

#[test]
fn a_file_whose_brain_is_renamed_is_refused() {
    let mut window = Window::yard();
    save(&window, &WALKER.replace("brain: walker", "brain: runner"));
    window.until("the error shows", |window| window.shows("the run needs `walker`"));
    assert!(window.world().brain("runner").is_none());
}

#[test]
fn a_sample_game_is_written_out_and_then_reloads_from_there() {
    let mut window = Window::game("stealth", &Options::default());
    window.play_past(30);
    let (hash, guard) = (window.hash(), window.path("guard.yaml"));
    std::fs::write(&guard, "mine").unwrap();
    window.click("Brain files");
    window.click("Folder");
    window.harness.key_press_modifiers(egui::Modifiers::COMMAND, Key::A);
    window.harness.get_by_label("Folder").type_text(window.folder.path().to_str().unwrap());
    window.settle();
    window.click("Write the files");
    assert!(window.shows("already exists"));
    assert_eq!(std::fs::read_to_string(&guard).unwrap(), "mine");

    std::fs::remove_file(&guard).unwrap();
    window.click("Write the files");
    assert_eq!(window.hash(), hash);
    std::fs::write(&guard, std::fs::read_to_string(&guard).unwrap() + "# mine\n").unwrap();
    window.until("it reloads", |window| window.shows("Reloaded guard"));
}

#[test]
fn a_slider_acts_at_once_is_part_of_the_past_and_is_written_back() {
    let mut window = Window::yard();
    let ann = window.id("ann");
    window.play_past(12);
    window.click("ann");
    window.click("Tune");
    window.harness.get_by_role_and_label(egui::Role::Slider, "pause").set_value_accesskit(2.0);
    window.settle();
    assert_eq!(pause(&mut window), Value::from(2.0));
    window.play_past(200);
    let hash = window.hash();
    window.scrub(5);
    assert_eq!(pause(&mut window), Value::from(1.0));
    window.press(Key::End);
    assert_eq!(window.hash(), hash);

    window.click("Restart");
    window.click("Pause");
    window.play_past(70);
    assert_eq!(window.played().agent(ann).unwrap().state, "rest");
    window.click("Write back");
    let written = std::fs::read_to_string(window.path("walker.yaml")).unwrap();
    assert_eq!(written, WALKER.replace("pause: 1.0", "pause: 2"));
    assert!(window.shows("Reloaded walker"));
}

#[test]
fn a_restart_takes_the_saved_starting_values() {
    let mut window = Window::yard();
    let ann = window.id("ann");
    save(&window, &WALKER.replace("laps: 0", "laps: 7"));
    window.until("it reloads", |window| window.shows("Reloaded walker"));
    assert_eq!(window.world().get(ann, "laps").unwrap(), Value::from(0));
    window.click("Restart");
    assert_eq!(window.world().get(ann, "laps").unwrap(), Value::from(7));
}

#[test]
fn a_run_comes_back_whole_after_any_number_of_restarts() {
    let mut window = Window::game("stealth", &Default::default());
    window.harness.key_down(Key::D);
    window.play_past(30);
    window.harness.key_up(Key::D);
    let (early, early_hash) = (window.tick(), window.hash());
    window.play_past(150);
    let (tick, hash) = (window.tick(), window.hash());
    (0..12).for_each(|_| window.click("Restart"));
    assert!(window.tick() < 30);
    window.click("Earlier runs");
    window.click(&format!("Back to the run of {:.2}s", (tick - 1) as f64 / 60.0));
    assert_eq!((window.tick(), window.hash()), (tick, hash));
    window.scrub(early);
    assert_eq!(window.hash(), early_hash);
}

#[test]
fn an_earlier_run_takes_the_brains_that_were_saved_meanwhile() {
    let mut window = Window::yard();
    window.play_past(100);
    let tick = window.tick();
    window.scrub(20);
    window.click("Restart");
    save(&window, &WALKER.replace("pause: 1.0", "pause: 3.0"));
    window.until("it reloads", |window| window.shows("Reloaded walker"));
    window.click("Earlier runs");
    window.click(&format!("Back to the run of {:.2}s", (tick - 1) as f64 / 60.0));
    assert_eq!((window.tick(), pause(&mut window)), (20, Value::from(1.0)));
    window.press(Key::End);
    assert_eq!((window.tick(), pause(&mut window)), (tick, Value::from(3.0)));
}

#[test]
fn a_stat_that_is_written_back_is_no_longer_marked_as_changed() {
    let mut window = Window::yard();
    save(&window, &WALKER.replace("memory:", "stats: { grit: 1.0 }\nmemory:"));
    window.until("it reloads", |window| window.shows("Reloaded walker"));
    window.click("ann");
    window.click("Tune");
    for grit in [2.0, 1.5] {
        window.harness.get_by_role_and_label(egui::Role::Slider, "grit").set_value_accesskit(grit);
        window.settle();
        assert!(window.shows("Reset grit"));
        window.click("Write back");
        assert!(window.shows("Wrote") && !window.shows("Reset grit"));
    }
}

#[test]
fn saving_a_brain_in_the_past_keeps_the_future_as_an_earlier_run() {
    let mut window = Window::yard();
    window.play_past(150);
    let last = window.tick();
    window.scrub(100);
    let hash = window.hash();
    window.scrub(10);
    save(&window, &WALKER.replace("pause: 1.0", "pause: 3.0"));
    window.until("it reloads", |window| window.shows("Reloaded walker"));
    window.click("Earlier runs");
    window.click(&format!("Back to the run of {:.2}s", (last - 1) as f64 / 60.0));
    window.scrub(100);
    assert_eq!((window.hash(), pause(&mut window)), (hash, Value::from(1.0)));
    window.press(Key::End);
    assert_eq!((window.tick(), pause(&mut window)), (last, Value::from(3.0)));
}
