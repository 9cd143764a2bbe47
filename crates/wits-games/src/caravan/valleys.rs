//! Draws a level of rocky valleys, one for each caravan, for a scenario that brings none.

use wits::{Level, MaterialId, Rng};
use wits_sandbox::Error;

const WIDTH: i32 = 44;
const DEPTH: i32 = 26;
/// The rock between two valleys is thicker than a unit's sphere reaches.
const RIDGE: i32 = 10;
const BOULDERS: usize = 14;
/// The caravan's cell within its valley.
const CARAVAN: (i32, i32) = (14, DEPTH / 2);

/// The level, and the cell of each caravan.
pub(super) fn draw(count: usize, rng: &mut Rng) -> Result<(Level, Vec<(i32, i32)>), Error> {
    let failed = |error: wits::LevelError| Error::Other(error.to_string());
    let count = count as i32;
    let columns = (count - 1).isqrt() + 1;
    let rows = (count + columns - 1) / columns;
    let size = |valleys: i32, each: i32| valleys * (each + RIDGE) - RIDGE + 2;
    let (width, depth) = (size(columns, WIDTH), size(rows, DEPTH));
    let mut level = Level::new(width as u32, depth as u32).map_err(failed)?;
    for (x, z) in cells(width, depth) {
        level.set(x, z, MaterialId::WALL).map_err(failed)?;
    }
    let mut caravans = Vec::new();
    for (column, row) in cells(columns, rows).take(count as usize) {
        let (left, top) = (1 + column * (WIDTH + RIDGE), 1 + row * (DEPTH + RIDGE));
        let boulders = [(); BOULDERS].map(|()| {
            let mut below = |limit: i32| rng.below(limit as usize) as i32;
            ((below(WIDTH), below(DEPTH)), 1 + below(5))
        });
        for cell in cells(WIDTH, DEPTH) {
            let squared = |(x, z): (i32, i32)| (x - cell.0).pow(2) + (z - cell.1).pow(2);
            let is_rock = boulders.iter().any(|(center, size)| squared(*center) <= *size);
            if !is_rock || squared(CARAVAN) <= 36 {
                level.set(left + cell.0, top + cell.1, MaterialId::GROUND).map_err(failed)?;
            }
        }
        caravans.push((left + CARAVAN.0, top + CARAVAN.1));
    }
    Ok((level, caravans))
}

fn cells(width: i32, depth: i32) -> impl Iterator<Item = (i32, i32)> {
    (0..depth).flat_map(move |z| (0..width).map(move |x| (x, z)))
}
