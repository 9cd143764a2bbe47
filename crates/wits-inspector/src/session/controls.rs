//! Turns keys and the mouse into a game's input.

use egui::{Event, Key, Ui};
use wits::Vec2;
use wits_sandbox::play::{self, Input};

use crate::map::Gestures;

const KEYS: [(Key, play::Key); 6] = [
    (Key::ShiftLeft, play::Key::Shift),
    (Key::ShiftRight, play::Key::Shift),
    (Key::Space, play::Key::Space),
    (Key::C, play::Key::C),
    (Key::E, play::Key::E),
    (Key::Q, play::Key::Q),
];

const WAYS: [([Key; 2], Vec2); 4] = [
    ([Key::W, Key::ArrowUp], Vec2::NEG_Y),
    ([Key::A, Key::ArrowLeft], Vec2::NEG_X),
    ([Key::S, Key::ArrowDown], Vec2::Y),
    ([Key::D, Key::ArrowRight], Vec2::X),
];

/// Adds a frame to what the next tick gets: a press or a click waits there until a tick runs.
pub fn gather(ui: &Ui, gestures: &Gestures, input: &mut Input) {
    input.pointer = gestures.pointer;
    input.click = gestures.click.or(input.click);
    input.right_click = gestures.right_click.or(input.right_click);
    input.dragged = gestures.dragged.or(input.dragged);
    if ui.ctx().text_edit_focused() {
        (input.movement, input.held) = Default::default();
        return;
    }
    ui.input(|state| {
        let went_down = |wanted: Key| {
            let is_press = |event: &Event| {
                matches!(event, Event::Key { key, pressed: true, repeat: false, .. } if *key == wanted)
            };
            state.events.iter().any(is_press)
        };
        // A tap within one frame still moves.
        let is_down = |key: &Key| state.key_down(*key) || went_down(*key);
        input.movement = WAYS.iter().filter(|(keys, _)| keys.iter().any(is_down)).map(|way| way.1).sum();
        let held = KEYS.iter().filter(|(key, _)| state.key_down(*key)).map(|(_, key)| *key);
        input.held = held.chain(state.modifiers.shift.then_some(play::Key::Shift)).collect();
        KEYS.iter().filter(|(key, _)| went_down(*key)).for_each(|(_, key)| input.pressed.add(*key));
    });
}
