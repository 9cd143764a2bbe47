//! The place: its walls, its props, and where a newcomer can stand.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use wits::{Level, MaterialId, Spawn, Vec2, lift};
use wits_levels::Property;
use wits_sandbox::{Error, Stage};

/// Square units for each creature at the start.
const ROOM: f32 = 32.0;
/// One prop stands somewhere in each square of this side, so any two leave a way between them.
const PROP_SPACING: u32 = 7;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Hall {
    size: Vec2,
    /// Cells too near a prop for the largest creature.
    crowded: BTreeSet<(i32, i32)>,
}

impl Hall {
    /// Uses the scenario's level and its objects of class `prop`, or builds a hall for `population`.
    pub fn new(population: usize, widest: f32, stage: &mut Stage) -> Result<Self, Error> {
        let (size, props) = match stage.extent() {
            Some(size) => (size, placed_props(stage)),
            None => build(population, stage)?,
        };
        let mut crowded = BTreeSet::new();
        for (center, radius) in props {
            // Nobody needs to see a prop: the world steers bodies around it.
            stage
                .spawn(Spawn::prop("prop").at(lift(center, 0.0)).radius(radius).visibility(0.0))?;
            let reach = radius + widest;
            let (low, high) = (Level::cell_at(center - reach), Level::cell_at(center + reach));
            let cells = (low.0..=high.0).flat_map(|x| (low.1..=high.1).map(move |z| (x, z)));
            crowded.extend(cells.filter(|&(x, z)| Level::center(x, z).distance(center) < reach));
        }
        Ok(Self { size, crowded })
    }

    /// A random place clear of walls and props, if a few tries find one.
    pub fn spot(&self, stage: &mut Stage) -> Option<Vec2> {
        let mut spots = (0..20).map_while(|_| stage.open_spot(Vec2::ZERO, self.size));
        spots.find(|spot| !self.crowded.contains(&Level::cell_at(*spot)))
    }
}

fn placed_props(stage: &Stage) -> Vec<(Vec2, f32)> {
    let props = stage.objects_of("prop").map(|prop| match prop.property("radius") {
        Some(Property::Number(radius)) => (prop.position, *radius as f32),
        _ => (prop.position, prop.size.max_element() / 2.0),
    });
    props.map(|(center, radius)| (center, radius.clamp(0.3, 10.0))).collect()
}

fn build(population: usize, stage: &mut Stage) -> Result<(Vec2, Vec<(Vec2, f32)>), Error> {
    let squares = (population as f32 * ROOM).sqrt() / PROP_SPACING as f32;
    let [columns, rows] = [1.25, 0.8].map(|stretch| ((squares * stretch).round() as u32).max(3));
    let [width, depth] = [columns, rows].map(|count| count * PROP_SPACING + 2);
    let too_large =
        |error| Error::Other(format!("no hall can hold {population} creatures: {error}"));
    let mut level = Level::new(width, depth).map_err(too_large)?;
    let (right, bottom) = (width as i32 - 1, depth as i32 - 1);
    let sides = (0..=bottom).flat_map(|z| [(0, z), (right, z)]);
    for (x, z) in (0..=right).flat_map(|x| [(x, 0), (x, bottom)]).chain(sides) {
        level.set(x, z, MaterialId::WALL).map_err(too_large)?;
    }
    stage.world.set_level(level);
    let props = (0..columns * rows).map(|index| {
        let square = Vec2::new((index % columns) as f32, (index / columns) as f32);
        let center = (square + 0.5) * PROP_SPACING as f32 + 1.0;
        (center + stage.rng.in_disc() * 1.4, stage.rng.between(0.4, 1.0))
    });
    Ok((Vec2::new(width as f32, depth as f32), props.collect()))
}
