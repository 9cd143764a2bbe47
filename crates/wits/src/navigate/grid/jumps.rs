//! The JPS+ table: the distance to the next jump point, for each cell and direction.

use super::terrain::{Cell, Terrain, turn};

/// A diagonal run stops at least this often, which bounds how far an edit spreads in open country.
const MAX_DIAGONAL: i8 = 32;
/// The entry of a run of this many steps or more. The rest is found one step short of that.
const LONG: i8 = i8::MAX;

/// A positive entry is the number of steps to a stop. Any other is minus the number of steps that
/// can be taken before a wall. A straight run stops where it has passed a wall's corner or reached
/// a link; a diagonal one stops at a link, or where one of its two straight runs finds a stop.
#[derive(Clone)]
pub(super) struct Jumps(Vec<[i8; 8]>);

impl Jumps {
    pub fn new(terrain: &Terrain) -> Self {
        let mut jumps = Self(vec![[0; 8]; terrain.len()]);
        let open = (0..terrain.len() as Cell).filter(|&cell| terrain.is_open(cell));
        // An entry follows from those of the cell ahead, and diagonals follow from straights.
        open.clone().for_each(|cell| jumps.fill(terrain, cell, [4, 6]));
        open.clone().rev().for_each(|cell| jumps.fill(terrain, cell, [0, 2, 1, 3]));
        open.for_each(|cell| jumps.fill(terrain, cell, [5, 7]));
        jumps
    }

    /// A cell's entries, of which only the signs are sure to be whole.
    #[inline]
    pub fn at(&self, cell: Cell) -> &[i8; 8] {
        &self.0[cell as usize]
    }

    /// One entry in full, however long the run.
    #[inline]
    pub fn run(&self, terrain: &Terrain, mut cell: Cell, direction: usize) -> i32 {
        let mut passed = 0;
        loop {
            let entry = self.at(cell)[direction];
            if entry.abs() < LONG {
                return passed + i32::from(entry);
            }
            passed += i32::from(entry - entry.signum());
            cell = terrain.step(cell, direction, i32::from(LONG - 1));
        }
    }

    /// Mends the table after cells have opened or closed, or have gained or lost their links.
    pub fn repair(&mut self, terrain: &Terrain, changed: &[Cell]) {
        let around =
            |&cell| (0..8).map(move |direction| terrain.step(cell, direction, 1)).chain([cell]);
        let mut diagonals = Vec::new();
        for cell in changed.iter().flat_map(around) {
            for straight in [0, 2, 4, 6] {
                diagonals.push((cell, straight + 1));
                self.mend_run(terrain, cell, straight, |flipped| {
                    let beside = [turn(straight, -1), turn(straight, 1)];
                    diagonals.extend(
                        beside.map(|diagonal| (terrain.step(flipped, diagonal, -1), diagonal)),
                    );
                });
            }
        }
        for (cell, diagonal) in diagonals {
            self.mend_run(terrain, cell, diagonal, |_| {});
        }
    }

    /// Measures backward from `cell` until nothing changes, and reports each cell whose run has
    /// gained or lost its stop. The frame's entries never change, so the walk stays inside.
    fn mend_run(
        &mut self,
        terrain: &Terrain,
        mut cell: Cell,
        direction: usize,
        mut flipped: impl FnMut(Cell),
    ) {
        loop {
            let new =
                if terrain.is_open(cell) { self.measure(terrain, cell, direction) } else { 0 };
            let old = std::mem::replace(&mut self.0[cell as usize][direction], new);
            if old == new {
                return;
            }
            if (old > 0) != (new > 0) {
                flipped(cell);
            }
            cell = terrain.step(cell, direction, -1);
        }
    }

    #[inline]
    fn fill<const N: usize>(&mut self, terrain: &Terrain, cell: Cell, directions: [usize; N]) {
        for direction in directions {
            self.0[cell as usize][direction] = self.measure(terrain, cell, direction);
        }
    }

    #[inline]
    fn measure(&self, terrain: &Terrain, cell: Cell, direction: usize) -> i8 {
        let open = |eighths| terrain.is_open(terrain.step(cell, turn(direction, eighths), 1));
        let diagonal = direction % 2 == 1;
        if !open(0) || (diagonal && !(open(-1) && open(1))) {
            return 0;
        }
        let next = terrain.step(cell, direction, 1);
        let ahead = self.at(next);
        let stops = if diagonal {
            ahead[turn(direction, -1)] > 0 || ahead[turn(direction, 1)] > 0
        } else {
            (open(-1) && !open(-2)) || (open(1) && !open(2))
        };
        match ahead[direction] {
            _ if stops || terrain.is_entrance(next) => 1,
            run if diagonal && run.abs() == MAX_DIAGONAL => MAX_DIAGONAL,
            run if run.abs() == LONG => run,
            run if run > 0 => run + 1,
            run => run - 1,
        }
    }
}
