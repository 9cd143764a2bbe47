//! Which floor of a 3D level the map shows.

use std::sync::{Arc, Weak};

use egui::Ui;
use wits::navigate::NavMesh;
use wits_sandbox::picture::Floor;

#[derive(Clone, Copy, Default, PartialEq)]
enum Choice {
    /// That of the selected agent, or the last that was shown.
    #[default]
    Following,
    Fixed,
    All,
}

#[derive(Default)]
pub struct FloorPicker {
    /// The mesh that `floors` are of. A strong pointer would make the world copy it to edit it.
    mesh: Weak<NavMesh>,
    floors: Vec<Floor>,
    choice: Choice,
    /// An index into `floors`.
    shown: usize,
}

impl FloorPicker {
    /// Gives the floor to show, or none for all. `height` is the selected agent's.
    pub fn update(&mut self, mesh: Option<Arc<NavMesh>>, height: Option<f32>) -> Option<Floor> {
        let pointer = mesh.as_ref().map(Arc::downgrade).unwrap_or_default();
        if !self.mesh.ptr_eq(&pointer) {
            self.floors = mesh.as_deref().map(Floor::all_of).unwrap_or_default();
            self.mesh = pointer;
        }
        let followed = height.filter(|_| self.choice == Choice::Following);
        let followed = followed.and_then(|y| self.floors.iter().position(|floor| floor.holds(y)));
        self.shown = followed.unwrap_or(self.shown).min(self.floors.len().saturating_sub(1));
        self.floor()
    }

    fn floor(&self) -> Option<Floor> {
        (self.floors.len() > 1 && self.choice != Choice::All).then(|| self.floors[self.shown])
    }

    /// A menu, unless there is nothing to choose from.
    pub fn show(&mut self, ui: &mut Ui) {
        if self.floors.len() < 2 {
            return;
        }
        let title = self.floor().map_or("All floors".into(), |it| format!("Floor {}", it.number));
        ui.menu_button(title, |ui| {
            ui.radio_value(&mut self.choice, Choice::Following, "The selected agent's");
            ui.radio_value(&mut self.choice, Choice::All, "All at once");
            ui.separator();
            egui::ScrollArea::vertical().show(ui, |ui| {
                for (index, Floor { number, height, .. }) in self.floors.iter().enumerate().rev() {
                    let is_chosen = self.choice == Choice::Fixed && self.shown == index;
                    if ui.radio(is_chosen, format!("{number}, at height {height:.0}")).clicked() {
                        (self.choice, self.shown) = (Choice::Fixed, index);
                    }
                }
            });
        });
    }
}
