//! The level `rooms`: square rooms, with a door one cell wide in each wall between two.

use wits::{Level, MaterialId, Rng, Vec3};

/// Cells along each side of the level that the rows use.
pub const SIDE: i32 = 257;
/// Of every walker.
pub const RADIUS: f32 = 0.4;
pub const SPEED: f32 = 3.0;

pub struct Rooms {
    pub level: Level,
    pub doors: Vec<Door>,
}

#[derive(Clone, Copy)]
pub struct Door {
    pub cell: (i32, i32),
    /// A point two cells before it, and one two cells behind it.
    pub sides: [Vec3; 2],
}

impl Rooms {
    /// Rooms are 10 or 11 cells across. At [`SIDE`] there are 23 in a row.
    pub fn new(side: i32) -> Self {
        let count = side / 11;
        let wall = |index: i32| index * (side - 1) / count;
        let (mut level, mut rng) = (Level::new(side as u32, side as u32).unwrap(), Rng::new(1));
        let mut doors = Vec::new();
        for (across, along) in (0..=count).flat_map(|it| (0..side).map(move |at| (wall(it), at))) {
            level.set(across, along, MaterialId::WALL).unwrap();
            level.set(along, across, MaterialId::WALL).unwrap();
        }
        for (across, room) in (1..count).flat_map(|it| (0..count).map(move |at| (wall(it), at))) {
            for way in [Vec3::X, Vec3::Z] {
                let along = wall(room) + 2 + rng.below(8) as i32;
                let (x, z) = if way == Vec3::X { (across, along) } else { (along, across) };
                level.set(x, z, MaterialId::GROUND).unwrap();
                let center = wits::lift(Level::center(x, z), 0.0);
                doors.push(Door { cell: (x, z), sides: [center - 2.0 * way, center + 2.0 * way] });
            }
        }
        Self { level, doors }
    }
}
