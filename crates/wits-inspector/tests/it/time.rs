//! Pausing, stepping, scrubbing, and going on from the past.

use std::collections::BTreeMap;

use egui::Key;
use wits::Tick;
use wits_inspector::source::Source;
use wits_sandbox::Options;

use crate::window::Window;

#[test]
fn a_paused_run_moves_only_by_steps() {
    let mut window = Window::yard();
    window.harness.run_steps(5);
    assert_eq!(window.tick(), 0);
    window.click("Step");
    window.press(Key::Period);
    assert_eq!(window.tick(), 2);
    window.click("Step back");
    assert_eq!((window.tick(), window.played().clock().last), (1, Tick(2)));
}

#[test]
fn scrubbing_back_reaches_each_tick_as_it_was_played() {
    let mut window = Window::game("stealth", &Options::default());
    let mut hashes = BTreeMap::from([(0, window.hash())]);
    window.click("Play");
    for key in [Key::D, Key::S, Key::A, Key::W] {
        window.harness.key_down(key);
        let end = window.tick() + 50;
        while window.tick() < end {
            window.harness.step();
            hashes.insert(window.tick(), window.hash());
        }
        window.harness.key_up(key);
    }
    let ticks: Vec<_> = hashes.keys().copied().collect();
    for at in [20, 3, 31, 0, 12, ticks.len() - 1] {
        window.scrub(ticks[at]);
        assert_eq!(window.hash(), hashes[&ticks[at]], "tick {}", ticks[at]);
    }
}

#[test]
fn playing_the_past_repeats_it_and_going_on_from_it_does_not() {
    let mut window = Window::game("stealth", &Options::default());
    window.harness.key_down(Key::D);
    window.play_past(90);
    window.harness.key_up(Key::D);
    window.scrub(80);
    let walked = window.hash();

    window.scrub(10);
    window.play_past(80);
    window.scrub(80);
    assert_eq!(window.hash(), walked);

    window.scrub(10);
    window.click("Go on from here");
    assert!(window.played().clock().last < Tick(60));
    window.click("Pause");
    window.play_past(80);
    window.scrub(80);
    let stood = window.hash();
    assert_ne!(stood, walked);
    window.scrub(0);
    window.scrub(80);
    assert_eq!(window.hash(), stood);
}

#[test]
fn every_agents_spans_match_its_states_on_every_tick() {
    let mut window = Window::game("town", &Options { agents: Some(40), ..Options::default() });
    window.click("The script plays");
    window.play_past(600);
    let played = window.played();
    let (mut run, mut changes) = {
        let scenario = wits_sandbox::Scenario::of_game(&wits_games::town::KIND).unwrap();
        let options = Options { agents: Some(40), threads: 1, ..Options::default() };
        (wits_sandbox::Run::new(&scenario, &options).unwrap(), 0)
    };
    for tick in (1..=600).map(Tick) {
        run.step().unwrap();
        for id in run.stage.world.agents() {
            let mind = run.stage.world.mind(id).unwrap();
            let change = played.changes(id).iter().rfind(|change| change.from <= tick);
            changes += usize::from(change.is_some_and(|change| change.from == tick));
            let doing = change.map(|change| (*change.doing).clone()).unwrap_or_default();
            assert!(doing.states.names().eq(mind.states()), "{id} at {tick:?}");
            assert_eq!(doing.node, mind.active().last().unwrap_or_default());
        }
    }
    assert!(changes > 50, "{changes}");
}

#[test]
fn the_state_buttons_go_to_the_ticks_of_changes() {
    let mut window = Window::yard();
    window.play_past(80);
    window.click("ann");
    let ann = window.id("ann");
    window.press(Key::PageUp);
    assert_eq!(window.played().agent(ann).unwrap().state, "walk");
    window.press(Key::Comma);
    assert_eq!(window.played().agent(ann).unwrap().state, "rest");
    window.press(Key::PageDown);
    assert_eq!(window.played().agent(ann).unwrap().state, "walk");
}

#[test]
fn presses_within_one_slow_frame_each_step_a_tick() {
    let mut window = Window::yard();
    for (key, times, tick) in [(egui::Key::Period, 5, 5), (egui::Key::Comma, 3, 2)] {
        let events = [true, false].repeat(times).into_iter().map(|pressed| egui::Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: Default::default(),
        });
        window.harness.input_mut().events.extend(events);
        window.settle();
        window.until("the steps have run", |window| window.tick() == tick);
    }
}

#[test]
fn a_step_of_a_second_is_whole_even_in_a_crowd() {
    let options = wits_sandbox::Options { agents: Some(3000), ..Default::default() };
    let mut window = Window::game("town", &options);
    window.harness.key_press_modifiers(egui::Modifiers::SHIFT, egui::Key::Period);
    window.until("the second has run", |window| window.tick() >= 60);
    window.settle();
    assert_eq!(window.tick(), 60);
}
