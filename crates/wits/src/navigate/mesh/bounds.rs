//! A tree of bounding boxes that finds the polygons near a point.

use glam::{DVec2, Vec2};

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
    /// From each polygon's least and greatest corner.
    pub fn new(boxes: impl Iterator<Item = (Vec2, Vec2)>) -> Self {
        let mut leaves: Vec<_> = boxes
            .zip(0..)
            .map(|((min, max), polygon)| Node { min, max, polygon, size: 1 })
            .collect();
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

    /// The least and the greatest corner of all.
    pub fn whole(&self) -> Option<[Vec2; 2]> {
        self.0.first().map(|root| [root.min, root.max])
    }

    /// The polygons whose boxes come within `reach` of `point` along both axes.
    pub fn near(&self, point: DVec2, reach: f64) -> impl Iterator<Item = u32> + '_ {
        let (low, high) = ((point - reach).as_vec2(), (point + reach).as_vec2());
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
