//! Random levels, and slow and obvious answers about them.

use std::collections::{BTreeMap, BTreeSet};

use wits::navigate::{Filter, Grid, LinkId};
use wits::{Level, MaterialId, Rng, Vec2};

use super::{center, costing};

pub type Cell = (i32, i32);

pub struct Scene {
    pub level: Level,
    pub materials: Vec<MaterialId>,
    /// By id: the entrance, the exit and the cost.
    pub links: BTreeMap<u32, (Cell, Cell, f32)>,
    pub filter: Filter,
}

impl Scene {
    pub fn empty(width: u32, depth: u32, costs: &[f32]) -> Self {
        let mut level = Level::new(width, depth).unwrap();
        let materials = costs.iter().map(|&cost| costing(&mut level, cost)).collect();
        Self { level, materials, links: BTreeMap::new(), filter: Filter::default() }
    }

    /// Scattered blocks and long walls, on specks and patches of the given costs.
    pub fn random(rng: &mut Rng, largest: usize, costs: &[f32]) -> Self {
        let [width, depth] = [(); 2].map(|()| 1 + rng.below(largest) as u32);
        let mut scene = Self::empty(width, depth, costs);
        let walls = [0.0, 0.003, 0.02, 0.1, 0.3, 0.45][rng.below(6)];
        let (base, specks) = (scene.ground(rng), [0.0, 0.01, 1.0][rng.below(3)]);
        for (x, z) in scene.cells() {
            let material = if rng.chance(specks) { scene.ground(rng) } else { base };
            scene.level.set(x, z, material).unwrap();
        }
        for _ in 0..rng.below(12) {
            scene.paint(scene.cell(rng), rng.below(largest / 4) as i32, scene.ground(rng));
        }
        for (x, z) in scene.cells().filter(|_| rng.chance(walls)) {
            scene.level.set(x, z, MaterialId::WALL).unwrap();
        }
        for _ in 0..rng.below(6) {
            let ((x, z), (dx, dz)) = (scene.cell(rng), [(1, 0), (0, 1), (1, 1)][rng.below(3)]);
            for step in -(rng.below(largest) as i32)..rng.below(largest) as i32 {
                scene.level.set(x + dx * step, z + dz * step, MaterialId::WALL).ok();
            }
        }
        scene
    }

    /// Paints a disc, and gives its cells.
    pub fn paint(&mut self, (x, z): Cell, radius: i32, material: MaterialId) -> Vec<Cell> {
        let square = (-radius..=radius).flat_map(|dz| (-radius..=radius).map(move |dx| (dx, dz)));
        let disc = square.filter(|(dx, dz)| dx * dx + dz * dz <= radius * radius);
        let cells = disc.map(|(dx, dz)| (x + dx, z + dz));
        cells.filter(|&(x, z)| self.level.set(x, z, material).is_ok()).collect()
    }

    pub fn ground(&self, rng: &mut Rng) -> MaterialId {
        self.materials[rng.below(self.materials.len())]
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let (width, depth) = (self.level.width() as i32, self.level.depth() as i32);
        (0..depth).flat_map(move |z| (0..width).map(move |x| (x, z)))
    }

    pub fn cell(&self, rng: &mut Rng) -> Cell {
        (
            rng.below(self.level.width() as usize) as i32,
            rng.below(self.level.depth() as usize) as i32,
        )
    }

    pub fn add_links(&mut self, rng: &mut Rng) {
        for id in 0..1 + rng.below(8) as u32 {
            self.links
                .insert(id, (self.cell(rng), self.cell(rng), [0.0, 1.5, 8.0, 60.0][rng.below(4)]));
        }
    }

    /// Gives the walker its own costs for some materials, and closes some links to it.
    pub fn add_filter(&mut self, rng: &mut Rng) {
        for &material in &self.materials {
            if rng.chance(0.6) {
                self.filter
                    .set_cost(material, [0.05, 0.5, 1.0, 1.0, 1.25, 3.0, 200.0][rng.below(7)]);
            }
        }
        self.links
            .keys()
            .filter(|_| rng.chance(0.4))
            .for_each(|id| self.filter.close_link(LinkId(*id)));
    }

    pub fn cost(&self, (x, z): Cell) -> f32 {
        self.filter.cost(self.level.get(x, z)).unwrap_or(self.level.material(x, z).cost)
    }

    pub fn grid(&self) -> Grid {
        let mut grid = Grid::new(&self.level);
        for (&id, &(from, to, cost)) in &self.links {
            grid.add_link(LinkId(id), center(from), center(to), cost).unwrap();
        }
        grid
    }

    /// Whether a square of this side, around the cell or around its highest corner, is open.
    pub fn fits(&self, (x, z): Cell, side: i32) -> bool {
        let span = -(side - 1) / 2..=side / 2;
        span.clone().all(|dz| span.clone().all(|dx| !self.level.is_solid(x + dx, z + dz)))
    }

    /// The cost of one step, if it is allowed.
    pub fn step(&self, from: Cell, to: Cell, side: i32) -> Option<f64> {
        let open =
            [to, (from.0, to.1), (to.0, from.1)].into_iter().all(|cell| self.fits(cell, side));
        let length = f64::from((to.0 - from.0).abs() + (to.1 - from.1).abs()).sqrt();
        open.then(|| length * f64::from(self.cost(to)))
    }

    /// The least cost from `start` to every cell that can be reached.
    pub fn dijkstra(&self, start: Cell, side: i32) -> BTreeMap<Cell, f64> {
        let mut costs = BTreeMap::new();
        let mut open = BTreeSet::from([(0, start)]);
        while let Some((bits, at)) = open.pop_first() {
            if !self.fits(at, side) || costs.contains_key(&at) {
                continue;
            }
            let cost = f64::from_bits(bits);
            costs.insert(at, cost);
            let around = (0..9).map(|index| (at.0 + index % 3 - 1, at.1 + index / 3 - 1));
            let steps = around.filter_map(|to| Some((to, self.step(at, to, side)?)));
            let links = self
                .links
                .iter()
                .filter(|(id, link)| link.0 == at && self.filter.allows(LinkId(**id)))
                .map(|(_, link)| (link.1, f64::from(link.2)));
            let onward = steps.chain(links).filter(|(to, _)| !costs.contains_key(to));
            open.extend(onward.map(|(to, more)| ((cost + more).to_bits(), to)));
        }
        costs
    }

    /// The distance from a point to the nearest wall, or 3 if that is less.
    pub fn room(&self, point: Vec2) -> f32 {
        let (x, z) = Level::cell_at(point);
        let near = (0..49).map(|index| (x + index % 7 - 3, z + index / 7 - 3));
        let walls =
            near.filter(|&(x, z)| self.level.is_solid(x, z)).map(|(x, z)| Level::center(x, z));
        walls.map(|wall| point.distance(point.clamp(wall - 0.5, wall + 0.5))).fold(3.0, f32::min)
    }
}

/// Points along a line, at most `gap` apart, each in the middle of an equal piece.
pub fn samples(from: Vec2, to: Vec2, gap: f32) -> impl ExactSizeIterator<Item = Vec2> {
    let count = (from.distance(to) / gap) as u32 + 1;
    (0..count).map(move |index| from.lerp(to, (index as f32 + 0.5) / count as f32))
}
