//! A tree of bounding boxes that finds the polygons near a point.

use glam::Vec2;

use super::NONE;

/// Nodes in depth-first order, so that a query needs no stack.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct BoxTree(Vec<Node>);

#[derive(Clone, Copy, Debug, PartialEq)]
struct Node {
    min: Vec2,
    max: Vec2,
    /// `NONE` in an inner node.
    polygon: u32,
    /// The nodes in this subtree, itself included.
    size: u32,
}

impl BoxTree {
    /// From polygons, each with its least and greatest corner.
    pub fn new(boxes: Vec<(u32, [Vec2; 2])>) -> Self {
        let leaf = |(polygon, [min, max]): (u32, [Vec2; 2])| Node { min, max, polygon, size: 1 };
        let mut leaves = Vec::from_iter(boxes.into_iter().map(leaf));
        let mut tree = Self(Vec::with_capacity(leaves.len() * 2));
        tree.add(&mut leaves);
        tree
    }

    fn add(&mut self, leaves: &mut [Node]) {
        if leaves.len() <= 1 {
            return self.0.extend_from_slice(leaves);
        }
        let min = leaves.iter().fold(Vec2::MAX, |min, leaf| min.min(leaf.min));
        let max = leaves.iter().fold(Vec2::MIN, |max, leaf| max.max(leaf.max));
        self.0.push(Node { min, max, polygon: NONE, size: leaves.len() as u32 * 2 - 1 });
        let axis = usize::from(max.y - min.y > max.x - min.x);
        let middle = |leaf: &Node| leaf.min[axis] + leaf.max[axis];
        let half = leaves.len() / 2;
        leaves.select_nth_unstable_by(half, |a, b| {
            middle(a).total_cmp(&middle(b)).then(a.polygon.cmp(&b.polygon))
        });
        let (low, high) = leaves.split_at_mut(half);
        self.add(low);
        self.add(high);
    }

    /// The polygons whose boxes touch the box from `low` to `high`.
    #[inline]
    pub fn touching(&self, low: Vec2, high: Vec2) -> impl Iterator<Item = u32> + '_ {
        let mut at = 0;
        std::iter::from_fn(move || {
            loop {
                let node = self.0.get(at)?;
                let touches = node.min.cmple(high).all() && node.max.cmpge(low).all();
                at += if touches { 1 } else { node.size as usize };
                if touches && node.polygon != NONE {
                    return Some(node.polygon);
                }
            }
        })
    }
}
