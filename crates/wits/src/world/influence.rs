//! The game's calls on the influence maps.

use glam::Vec3;

use super::{Command, World};
use crate::base::{EntityId, Name};
use crate::brain::Error;
use crate::scene::Layer;
use crate::sim::influence::{Edit, Stamp};

/// # Influence
impl World {
    /// Says how a layer fades and combines. It stands against what any brain declares. A layer that
    /// nobody declares has the default settings.
    pub fn define_layer(&mut self, name: &str, layer: Layer) -> Result<(), Error> {
        self.apply(Command::Influence(Edit::Define(name, layer))).map(drop)
    }

    /// Stamps a layer once, at once.
    pub fn stamp(&mut self, position: Vec3, stamp: Stamp) -> Result<(), Error> {
        self.apply(Command::Influence(Edit::Stamp(position, stamp))).map(drop)
    }

    /// Gives an entity steady stamps, which move with it, in place of those from an earlier call. Its
    /// brain's own go on beside them.
    pub fn set_stamps(&mut self, id: EntityId, stamps: &[Stamp]) -> Result<(), Error> {
        self.apply(Command::Influence(Edit::SetStamps(id, stamps.into()))).map(drop)
    }

    /// Empties a layer of all but its steady stamps.
    pub fn clear_layer(&mut self, layer: impl Into<Name>) {
        _ = self.apply(Command::Influence(Edit::Clear(layer.into())));
    }

    /// The value of a layer at a position. It is 0 where nothing was stamped.
    pub fn influence(&self, layer: impl Into<Name>, position: Vec3) -> f32 {
        self.scene().influence(layer.into(), position, self.tick())
    }
}
