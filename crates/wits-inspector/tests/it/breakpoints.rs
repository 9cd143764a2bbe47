//! Stopping when a state or a node starts.

use egui_kittest::kittest::Queryable;
use wits::Value;
use wits_inspector::mind::{BreakpointSite, MindAction};
use wits_inspector::source::Source;

use crate::window::Window;

/// Bo, who sets out a second after Ann, with a breakpoint on `walk`.
fn watching_bo() -> Window {
    let mut window = Window::yard();
    window.click("bo");
    window.click("Breakpoints");
    window.click("Break on…");
    window.harness.get_all_by_role_and_label(egui::Role::Button, "walk").last().unwrap().click();
    window.settle();
    window
}

fn play_to_a_stop(window: &mut Window) {
    window.click("Play");
    window.until("it stops", |window| window.shows("Breakpoint: "));
    let tick = window.tick();
    window.harness.run_steps(3);
    assert_eq!(window.tick(), tick);
}

#[test]
fn a_breakpoint_stops_on_the_very_tick_and_only_for_its_agent() {
    let mut window = watching_bo();
    play_to_a_stop(&mut window);
    assert!(window.shows("Breakpoint: bo started walk"));
    let bo = window.id("bo");
    assert_eq!(window.played().agent(bo).unwrap().state, "walk");
    window.press(egui::Key::Comma);
    assert_eq!(window.played().agent(bo).unwrap().state, "rest");
    assert!(!window.shows("Breakpoint: "));
}

#[test]
fn a_breakpoint_for_a_brain_selects_whoever_hits_it() {
    let mut window = watching_bo();
    window.click("any walker");
    play_to_a_stop(&mut window);
    assert_eq!(window.selected(), Some(window.id("ann")));
    window.click("Remove");
    window.play_past(200);
    assert!(!window.shows("Breakpoint: "));
}

#[test]
fn a_node_that_ends_at_once_stops_the_run_too() {
    let mut window = Window::yard();
    let ann = window.id("ann");
    let blueprint = window.played().agent_view(ann).unwrap().blueprint;
    let path = blueprint.nodes.iter().find(|node| node.kind == "set").unwrap().path.clone();
    let at = BreakpointSite { brain: "walker".into(), path, branch: None };
    window.played().act(ann, MindAction::ToggleBreakpoint(at), &mut Vec::new());
    play_to_a_stop(&mut window);
    assert_eq!(window.world().get(ann, "laps").unwrap(), Value::from(1));
    window.press(egui::Key::Comma);
    assert_eq!(window.world().get(ann, "laps").unwrap(), Value::from(0));
}
