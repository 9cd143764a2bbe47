//! The map of a 3D level.

use std::path::Path;

use egui::{Key, PointerButton};
use wits_sandbox::{Files, Options, Scenario};

use crate::window::Window;

const FILES: &[(&str, &[u8])] = &[
    ("house.obj", b"v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nv 0 3 0\nv 0 3 9\nv 9 3 9\nv 9 3 0\nf 1 2 3 4\nf 5 6 7 8"),
    ("idler.yaml", b"{ wits: 1, brain: idler, behavior: { wait: 99s } }"),
    ("house.yaml", b"wits: 1\nscenario: house\nbrains: idler.yaml\nlevel: house.obj\nagents:
  - { name: ann, brain: idler, at: [4, 0, 4] }
  - { name: bo, brain: idler, at: [4, 3, 4] }"),
];

#[test]
fn the_map_shows_the_selected_agents_floor_or_a_chosen_one() {
    let scenario = Scenario::load(Path::new("house.yaml"), Files::Embedded(FILES), &[]).unwrap();
    let mut window = Window::playing(scenario, &Options::default());
    let [ann, bo] = ["ann", "bo"].map(|name| window.id(name));
    let pick = |window: &mut Window| {
        window.settle();
        let place = window.place_of(ann);
        [true, false]
            .into_iter()
            .for_each(|is_down| window.button(place, PointerButton::Primary, is_down));
        window.settle();
        window.selected()
    };
    assert_eq!(pick(&mut window), Some(ann));
    window.press(Key::N);
    assert!(window.selected() == Some(bo) && window.shows("Floor 2"));
    assert_eq!(pick(&mut window), Some(bo));
    window.click("Floor 2");
    window.click("1, at height 0");
    assert!(window.selected() == Some(bo) && window.shows("Floor 1"));
    assert_eq!(pick(&mut window), Some(ann));
}
