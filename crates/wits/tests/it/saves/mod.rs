//! Saves, rollback and hot reload.

mod editor;
mod edits;
mod format;
mod limits;
mod random;
mod rollback;
mod scene;

use wits::{Brain, Settings, World};

/// A new world that has been given these brains and has loaded a save.
fn loaded(save: &[u8], brains: &[Brain]) -> (World, wits::save::Report) {
    let mut settings = Settings::default();
    settings.threads = 1;
    let mut world = World::new(settings);
    world.set_tracing(true);
    brains.iter().for_each(|brain| _ = world.add_brain(brain).unwrap());
    let report = world.load(save).unwrap();
    (world, report)
}
