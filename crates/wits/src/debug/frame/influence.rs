//! The influence maps, for drawing over the ground.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::base::{MinMax, ground};
use crate::scene::{ChunkKey, Map};
use crate::world::World;

/// Of all layers together.
const MOST_CELLS: usize = 1 << 16;

/// One layer of influence.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct InfluenceOverlay {
    /// The layer's name.
    pub layer: String,
    /// The width of a cell.
    pub cell: f32,
    /// The center and the value of each cell in view that is not 0.
    pub values: Vec<(Vec3, f32)>,
}

impl InfluenceOverlay {
    /// The greatest size of its values.
    pub fn strongest(&self) -> f32 {
        self.values.iter().fold(0.0, |most, (_, value)| value.abs().at_least(most))
    }
}

pub(super) fn gather(world: &World, area: Option<(Vec2, Vec2)>) -> Vec<InfluenceOverlay> {
    let (scene, maps) = (world.scene(), &world.scene().influence.maps);
    let overlay = |map: &Map| {
        let cells = map.cells(&scene.terrain);
        let is_in_view = |key: ChunkKey| {
            let [low, high] = key.corners().map(|it| cells.center(it));
            area.is_none_or(|(min, max)| high.cmpge(min).all() && low.cmple(max).all())
        };
        // Where polygons share a square, the one with its center draws it.
        let values = map.values(world.tick(), is_in_view).filter_map(|(cell, value)| {
            let point = cells.point(cell).filter(|it| ground(*it) == cells.center(cell.at))?;
            (cells.cell_at(point) == Some(cell)).then_some((point, value))
        });
        InfluenceOverlay {
            layer: world.word(map.name).unwrap_or_default().into(),
            cell: cells.size,
            values: values.take(MOST_CELLS / maps.len()).collect(),
        }
    };
    let mut overlays = Vec::from_iter(maps.iter().map(overlay));
    overlays.sort_by(|one, other| one.layer.cmp(&other.layer));
    overlays
}
