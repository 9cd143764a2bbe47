//! The cells that a best-first search has reached, and the queue of those still to expand.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::terrain::Cell;

/// How a node was reached: one of the eight directions, or one of these.
pub(super) const BY_START: u8 = 8;
pub(super) const BY_LINK: u8 = 9;

/// The low bits of a queue entry, which hold a node's number. No level has more cells.
const NUMBER: u64 = (1 << 25) - 1;

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub cost: f64,
    pub cell: Cell,
    /// The number of the node before it.
    pub parent: u32,
    pub by: u8,
    pub closed: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Frontier {
    pub nodes: Vec<Node>,
    /// An entry is the leading bits of a priority, then the node's number inverted: of two equal
    /// priorities the newer node goes first. The bits dropped are under 1e-8 of the priority.
    queue: BinaryHeap<Reverse<u64>>,
    numbers: Numbers,
    /// The cost and estimate of the node that was closed last, rounded up.
    pub priority: f64,
}

/// Cells in a strip of [`Numbers`].
const STRIP: usize = 32;

/// For each cell: its node, if that node names the cell in turn. So it needs no clearing. Only the
/// strips of cells that a search reaches take memory.
#[derive(Clone, Debug, Default)]
struct Numbers {
    /// For each strip of the level: its place in `strips`, if `owners` has the strip there.
    places: Vec<u32>,
    owners: Vec<u32>,
    strips: Vec<[u32; STRIP]>,
}

impl Numbers {
    fn get(&self, cell: Cell) -> Option<u32> {
        let place = *self.places.get(cell as usize / STRIP)? as usize;
        Some(self.strips.get(place)?[cell as usize % STRIP])
    }

    #[inline]
    fn entry(&mut self, cell: Cell) -> &mut u32 {
        let strip = cell / STRIP as u32;
        let place = &mut self.places[strip as usize];
        if self.owners.get(*place as usize) != Some(&strip) {
            *place = self.owners.len() as u32;
            self.owners.push(strip);
            if self.strips.len() < self.owners.len() {
                self.strips.push([0; STRIP]);
            }
        }
        &mut self.strips[*place as usize][cell as usize % STRIP]
    }
}

#[inline]
fn entry(priority: f64, number: u32) -> Reverse<u64> {
    Reverse((priority.to_bits() | NUMBER) ^ u64::from(number))
}

impl Frontier {
    pub fn clear(&mut self) {
        self.nodes.clear();
        self.queue.clear();
        self.numbers.owners.clear();
    }

    /// Makes the index of cells ready for use.
    pub fn index(&mut self, cells: usize) {
        if self.numbers.places.len() * STRIP < cells {
            self.numbers.places = vec![0; cells.div_ceil(STRIP)];
            self.numbers.owners.clear();
            for (number, node) in self.nodes.iter().enumerate() {
                *self.numbers.entry(node.cell) = number as u32;
            }
        }
    }

    /// Records a way to a cell, unless one as cheap is known. `estimate` is the least cost to come.
    #[inline]
    pub fn offer(
        &mut self,
        cell: Cell,
        cost: f64,
        parent: u32,
        by: u8,
        estimate: impl FnOnce() -> f64,
    ) {
        let node = Node { cost, cell, parent, by, closed: false };
        let number = self.numbers.entry(cell);
        match self.nodes.get_mut(*number as usize).filter(|known| known.cell == cell) {
            Some(known) if known.cost <= cost || known.closed => return,
            Some(known) => *known = node,
            None => {
                *number = self.nodes.len() as u32;
                self.nodes.push(node);
            }
        }
        self.queue.push(entry(cost + estimate(), *number));
    }

    /// Orders the open nodes by a new estimate.
    pub fn reorder(&mut self, estimate: impl Fn(Cell) -> f64) {
        self.queue.clear();
        let open = (0..).zip(&self.nodes).filter(|(_, node)| !node.closed);
        self.queue
            .extend(open.map(|(number, node)| entry(node.cost + estimate(node.cell), number)));
    }

    /// Closes the most promising open node, and returns its number.
    #[inline]
    pub fn close_next(&mut self) -> Option<u32> {
        loop {
            let Reverse(entry) = self.queue.pop()?;
            let number = (!entry & NUMBER) as u32;
            if !std::mem::replace(&mut self.nodes[number as usize].closed, true) {
                self.priority = f64::from_bits(entry | NUMBER);
                return Some(number);
            }
        }
    }

    /// The node of a cell, once its cost is final.
    pub fn closed_node(&self, cell: Cell) -> Option<&Node> {
        let node = self.nodes.get(self.numbers.get(cell)? as usize)?;
        (node.cell == cell && node.closed).then_some(node)
    }

    /// A copy that does not grow with the level. It needs `index` before any other use.
    pub fn clone_unindexed(&self) -> Self {
        Self {
            nodes: self.nodes.clone(),
            queue: self.queue.clone(),
            numbers: Numbers::default(),
            priority: 0.0,
        }
    }
}
