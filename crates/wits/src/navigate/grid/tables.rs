//! Keeps a jump table for each kind of walker that has searched.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Grid;
use super::clearance::Footprint;
use super::costs::Costs;
use super::jumps::Jumps;
use super::terrain::{Cell, Terrain};

/// The most tables that are kept. One that was dropped is made again when it is needed.
const MOST: usize = 32;

/// The table that was used last comes first.
#[derive(Default)]
pub(super) struct Tables(Mutex<Vec<Arc<Jumps>>>);

impl Clone for Tables {
    fn clone(&self) -> Self {
        Self(Mutex::new(self.lock().clone()))
    }
}

impl Tables {
    fn lock(&self) -> MutexGuard<'_, Vec<Arc<Jumps>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes in the cells whose material has changed.
    pub fn repair(&mut self, terrain: &Terrain, changed: &[Cell]) {
        self.lock().iter_mut().for_each(|table| Arc::make_mut(table).repair(terrain, changed));
    }
}

impl Grid {
    /// The jump table for a walker, made if this is the first of its kind.
    pub(super) fn jumps(&self, footprint: Footprint, costs: &Costs) -> Arc<Jumps> {
        let mut tables = self.tables.lock();
        match tables.iter().position(|table| table.suits(&self.terrain, footprint, costs)) {
            Some(at) => tables[..=at].rotate_right(1),
            None => {
                tables.truncate(MOST - 1);
                tables.insert(0, Arc::new(Jumps::new(&self.terrain, footprint, costs)));
            }
        }
        let table = &mut tables[0];
        if table.revision != Some(self.revision) {
            let table = Arc::make_mut(table);
            table.place_entrances(&self.terrain, self.usable_links(footprint));
            table.revision = Some(self.revision);
        }
        Arc::clone(table)
    }
}
