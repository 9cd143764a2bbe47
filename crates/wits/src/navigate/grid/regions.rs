//! Tells at once whether a walker of one width can get between two cells on foot.
//!
//! The level is cut into blocks, and each block into connected patches. An edit floods one block
//! again and then joins up the patches, which are far fewer than the cells.

use glam::IVec2;

use super::clearance::Footprint;
use super::terrain::{Cell, Terrain};

/// Cells along a block's side. Even a checkerboard then has fewer patches than a byte can number.
const SIDE: i32 = 22;
const NO_PATCH: u8 = u8::MAX;

#[derive(Clone, Default)]
struct Block {
    /// Where its patches start in `Regions::regions`.
    first: u32,
    patches: u8,
    /// Each patch of this block that touches a later block: the patch, that block, and its patch.
    seams: Vec<(u8, u32, u8)>,
}

#[derive(Clone)]
pub(super) struct Regions {
    pub footprint: Footprint,
    /// Blocks along x and z.
    size: IVec2,
    blocks: Vec<Block>,
    /// For each cell: its patch within its block.
    patches: Vec<u8>,
    /// For each patch of the level: the lowest patch connected to it.
    regions: Vec<u32>,
}

impl Regions {
    pub fn new(terrain: &Terrain, footprint: Footprint) -> Self {
        let size = (IVec2::new(terrain.width, terrain.depth) + SIDE - 1) / SIDE;
        let blocks = vec![Block::default(); size.element_product() as usize];
        let all: Vec<_> = (0..blocks.len()).collect();
        let mut regions = Self {
            footprint,
            size,
            blocks,
            patches: vec![NO_PATCH; terrain.len()],
            regions: Vec::new(),
        };
        regions.redo(terrain, &all);
        regions
    }

    pub fn repair(&mut self, terrain: &Terrain, flipped: &[Cell]) {
        // A cell bears on every place from which the walker's square covers it.
        let (reach, mut blocks) = (i32::from(self.footprint.extra), Vec::new());
        for at in flipped.iter().map(|&cell| terrain.coordinates(cell)) {
            let low = (at - reach).max(IVec2::ZERO) / SIDE;
            let high = ((at + reach) / SIDE).min(self.size - 1);
            for z in low.y..=high.y {
                blocks.extend((low.x..=high.x).map(|x| (z * self.size.x + x) as usize));
            }
        }
        blocks.sort_unstable();
        blocks.dedup();
        self.redo(terrain, &blocks);
    }

    /// The region of a cell that the walker fits.
    pub fn of(&self, terrain: &Terrain, cell: Cell) -> u32 {
        let block = &self.blocks[self.block_at(terrain.coordinates(cell))];
        self.regions[block.first as usize + usize::from(self.patches[cell as usize])]
    }

    /// A cell of the region that has the most cells.
    pub fn cell_of_largest(&self, terrain: &Terrain) -> Option<Cell> {
        let mut sizes = vec![0_u32; self.regions.len()];
        (0..terrain.len() as Cell).filter(|&cell| terrain.is_open(cell)).max_by_key(|&cell| {
            let size = &mut sizes[self.of(terrain, cell) as usize];
            *size += 1;
            *size
        })
    }

    fn redo(&mut self, terrain: &Terrain, blocks: &[usize]) {
        let mut stack = Vec::new();
        for &block in blocks {
            self.flood(terrain, block, &mut stack);
        }
        for &block in blocks {
            let before = [0, 1, self.size.x as usize].map(|back| block.checked_sub(back));
            before.into_iter().flatten().for_each(|block| self.stitch(terrain, block));
        }
        self.join();
    }

    fn block_at(&self, at: IVec2) -> usize {
        (at.y / SIDE * self.size.x + at.x / SIDE) as usize
    }

    /// A block's lowest and highest cell.
    fn bounds(&self, terrain: &Terrain, block: usize) -> (IVec2, IVec2) {
        let low = IVec2::new(block as i32 % self.size.x, block as i32 / self.size.x) * SIDE;
        (low, (low + SIDE).min(IVec2::new(terrain.width, terrain.depth)) - 1)
    }

    /// No step cuts a corner, so straight steps alone decide what is connected.
    fn flood(&mut self, terrain: &Terrain, block: usize, stack: &mut Vec<IVec2>) {
        let (low, high) = self.bounds(terrain, block);
        let cells = (low.y..=high.y).flat_map(|z| (low.x..=high.x).map(move |x| IVec2::new(x, z)));
        cells.clone().for_each(|at| self.patches[terrain.index(at) as usize] = NO_PATCH);
        let mut patch = 0;
        for seed in cells {
            let mut claim = |at: IVec2| {
                let cell = terrain.index(at);
                let free =
                    self.patches[cell as usize] == NO_PATCH && self.footprint.fits(terrain, cell);
                if free {
                    self.patches[cell as usize] = patch;
                }
                free
            };
            if !claim(seed) {
                continue;
            }
            stack.push(seed);
            while let Some(at) = stack.pop() {
                for next in [at + IVec2::X, at - IVec2::X, at + IVec2::Y, at - IVec2::Y] {
                    if next.clamp(low, high) == next && claim(next) {
                        stack.push(next);
                    }
                }
            }
            patch += 1;
        }
        self.blocks[block].patches = patch;
    }

    fn stitch(&mut self, terrain: &Terrain, block: usize) {
        let (low, high) = self.bounds(terrain, block);
        let along_z = (low.y..=high.y).map(|z| (IVec2::new(high.x, z), IVec2::X));
        let along_x = (low.x..=high.x).map(|x| (IVec2::new(x, high.y), IVec2::Y));
        let mut seams = std::mem::take(&mut self.blocks[block].seams);
        seams.clear();
        for (at, out) in along_z.chain(along_x) {
            let [here, there] = [at, at + out].map(|at| self.patches[terrain.index(at) as usize]);
            let seam = (here, self.block_at(at + out) as u32, there);
            if here != NO_PATCH && there != NO_PATCH && seams.last() != Some(&seam) {
                seams.push(seam);
            }
        }
        self.blocks[block].seams = seams;
    }

    /// Union-find, in which a parent is never higher than its child.
    fn join(&mut self) {
        let parents = &mut self.regions;
        parents.clear();
        for block in &mut self.blocks {
            block.first = parents.len() as u32;
            parents.extend(block.first..block.first + u32::from(block.patches));
        }
        for block in &self.blocks {
            for &(here, other, there) in &block.seams {
                let a = root(parents, block.first + u32::from(here));
                let b = root(parents, self.blocks[other as usize].first + u32::from(there));
                parents[a.max(b) as usize] = a.min(b);
            }
        }
        for patch in 0..parents.len() {
            parents[patch] = parents[parents[patch] as usize];
        }
    }
}

fn root(parents: &mut [u32], mut patch: u32) -> u32 {
    while parents[patch as usize] != patch {
        parents[patch as usize] = parents[parents[patch as usize] as usize];
        patch = parents[patch as usize];
    }
    patch
}
