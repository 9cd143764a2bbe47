//! The A* of the `pathfinding` crate at its best: small nodes, whole-number costs, and each cell's
//! moves worked out ahead.

use pathfinding::directed::astar::astar;
use wits::Level;
use wits_levels::Query;

const STEPS: [(i16, i16); 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
const STRAIGHT: u32 = 470_832;
const DIAGONAL: u32 = 665_857;

pub struct Peer {
    width: usize,
    moves: Vec<u8>,
    /// For each cell: its cost, a whole number. None if all are 1.
    costs: Option<Vec<u8>>,
}

impl Peer {
    /// For a walker that takes up `side` by `side` cells, from its own cell on.
    pub fn new(level: &Level, side: i32) -> Self {
        let cells =
            (0..level.depth() as i32).flat_map(|z| (0..level.width() as i32).map(move |x| (x, z)));
        let fits = |x, z| (0..side * side).all(|at| !level.is_solid(x + at % side, z + at / side));
        let moves = cells.clone().map(|(x, z)| {
            let open = |dx: i16, dz: i16| fits(x + i32::from(dx), z + i32::from(dz));
            let allowed =
                STEPS.map(|(dx, dz)| open(0, 0) && open(dx, dz) && open(dx, 0) && open(0, dz));
            (0..8).map(|bit| u8::from(allowed[bit]) << bit).sum()
        });
        let costs: Vec<_> = cells.map(|(x, z)| level.material(x, z).cost as u8).collect();
        let costs = Some(costs).filter(|costs| costs.iter().any(|cost| *cost != 1));
        Self { width: level.width() as usize, moves: moves.collect(), costs }
    }

    /// Infinite if there is no path.
    pub fn length(&self, query: &Query) -> f64 {
        match &self.costs {
            None => self.search(query, |_| 1),
            Some(costs) => self.search(query, |at| costs[self.index(at)].into()),
        }
    }

    fn index(&self, (x, z): (i16, i16)) -> usize {
        z as usize * self.width + x as usize
    }

    fn search(&self, query: &Query, cost: impl Fn((i16, i16)) -> u32 + Copy) -> f64 {
        let [start, goal] = [query.start, query.goal].map(|end| (end.x as i16, end.y as i16));
        if self.moves[self.index(start)] == 0 {
            return f64::INFINITY;
        }
        let successors = |&(x, z): &(i16, i16)| {
            let moves = self.moves[self.index((x, z))];
            (0..8).filter(move |bit| moves >> bit & 1 == 1).map(move |bit| {
                let next = (x + STEPS[bit].0, z + STEPS[bit].1);
                (next, cost(next) * if bit < 4 { STRAIGHT } else { DIAGONAL })
            })
        };
        let octile = |&(x, z): &(i16, i16)| {
            let (dx, dz) = (u32::from(x.abs_diff(goal.0)), u32::from(z.abs_diff(goal.1)));
            STRAIGHT * dx.max(dz) + (DIAGONAL - STRAIGHT) * dx.min(dz)
        };
        let found = astar(&start, successors, octile, |at| *at == goal);
        found.map_or(f64::INFINITY, |(_, cost)| f64::from(cost) / f64::from(STRAIGHT))
    }
}
