//! Finding an agent: on the map, in the list, and with the camera.

use egui::{Key, vec2};
use egui_kittest::kittest::Queryable;
use wits_sandbox::Options;

use crate::window::Window;

#[test]
fn a_click_on_the_map_or_in_the_list_selects_an_agent() {
    let mut window = Window::yard();
    let (ann, bo) = (window.id("ann"), window.id("bo"));
    assert!(!window.shows("laps"));
    let at = window.place_of(bo);
    window.drag(at, at);
    assert_eq!(window.selected(), Some(bo));
    assert!(window.shows("walker"));
    window.click("ann");
    assert_eq!(window.selected(), Some(ann));
    window.press(Key::N);
    assert_eq!(window.selected(), Some(bo));
    window.press(Key::Escape);
    assert_eq!(window.selected(), None);
}

#[test]
fn the_filter_narrows_the_list_and_its_letters_are_no_shortcuts() {
    let mut window = Window::yard();
    window.click("Filter");
    window.harness.get_by_label("Filter").type_text("Walker AN");
    window.press(Key::N);
    assert!(window.shows("1 of 2 agents"));
    assert!(window.harness.query_by_label("ann").is_some());
    assert!(window.harness.query_by_label("bo").is_none());
    assert_eq!(window.selected(), None);
}

#[test]
fn the_camera_follows_an_agent_until_the_map_is_dragged() {
    let mut window = Window::yard();
    let ann = window.id("ann");
    window.click("ann");
    window.click("Follow agent");
    window.play_past(100);
    assert!(window.world().body(ann).unwrap().position.x > 1.0);
    let middle = window.harness.get_by_label("Map").rect().center();
    assert!(window.place_of(ann).distance(middle) < 2.0);
    window.drag(middle + vec2(100.0, 100.0), middle + vec2(160.0, 100.0));
    assert!(window.place_of(ann).distance(middle + vec2(60.0, 0.0)) < 2.0);
}

#[test]
fn a_crowd_is_a_few_meshes_of_a_quad_for_each_body() {
    let mut window = Window::game("town", &Options { agents: Some(3000), ..Options::default() });
    window.press(Key::Home);
    let shapes = window.harness.output().shapes.clone();
    let meshes = window.harness.ctx.tessellate(shapes, 1.0);
    let vertices = meshes.iter().map(|mesh| match &mesh.primitive {
        egui::epaint::Primitive::Mesh(mesh) => mesh.vertices.len(),
        _ => 0,
    });
    let (most, all) = (vertices.clone().max().unwrap(), vertices.sum::<usize>());
    assert!(most >= 4 * 3000 && all < 12 * 3000, "{most} of {all} vertices");
    assert!(meshes.len() < 200, "{} meshes", meshes.len());
}

#[test]
fn the_camera_leaves_the_player_for_a_far_agent_and_comes_back() {
    let mut window = Window::game("town", &Options { agents: Some(3000), ..Options::default() });
    let player = window.played().run().hud().player.unwrap();
    let is_in_view = |window: &mut Window, id| {
        window.harness.get_by_label("Map").rect().contains(window.place_of(id))
    };
    let far = window.id("villager1");
    assert!(is_in_view(&mut window, player) && !is_in_view(&mut window, far));
    window.click("villager1");
    assert!(is_in_view(&mut window, far) && !is_in_view(&mut window, player));
    window.press(Key::Escape);
    assert!(is_in_view(&mut window, player));
}

#[test]
fn the_mind_leaves_room_for_the_map_in_a_small_window() {
    let mut window = Window::yard();
    window.click("ann");
    window.harness.set_size(vec2(900.0, 540.0));
    window.settle();
    let width = window.harness.get_by_label("Map").rect().width();
    assert!(width >= 300.0, "{width}");
    assert!(window.selected().is_some());
}
