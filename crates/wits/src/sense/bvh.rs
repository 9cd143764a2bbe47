//! A bounding volume hierarchy, which finds the triangles near a line or in a box.

use glam::Vec3;

const LEAF_SIZE: usize = 4;

/// A box along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        let empty = Self { min: Vec3::MAX, max: Vec3::MIN };
        let grow = |all: Self, at| Self { min: all.min.min(at), max: all.max.max(at) };
        points.into_iter().fold(empty, grow)
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        self.min.cmple(other.max).all() && self.max.cmpge(other.min).all()
    }

    /// False only if the endless line through `from` misses the box by more than rounding explains.
    #[inline]
    pub fn is_near_line(&self, from: Vec3, along: Vec3) -> bool {
        let (half, offset) = ((self.max - self.min) * 0.5, (self.min + self.max) * 0.5 - from);
        let half = half + (half + offset.abs() + from.abs()) * 1e-6;
        let turned = |it: Vec3| Vec3::new(it.y, it.z, it.x);
        let reach = half * turned(along.abs()) + turned(half) * along.abs();
        (offset * turned(along) - turned(offset) * along).abs().cmple(reach).all()
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Bvh {
    /// Depth first, so that a query needs no stack.
    nodes: Vec<Node>,
    /// The items, leaf by leaf.
    items: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Node {
    bounds: Bounds,
    /// The first node after this subtree.
    next: u32,
    /// Where its items start. They end where those of `next` start.
    first_item: u32,
}

impl Bvh {
    /// From the bounds of each item.
    pub fn new(bounds: impl Iterator<Item = Bounds>) -> Self {
        let (mut items, mut tree): (Vec<_>, _) = (bounds.zip(0..).collect(), Self::default());
        if !items.is_empty() {
            tree.add(&mut items);
        }
        tree
    }

    fn add(&mut self, items: &mut [(Bounds, u32)]) {
        let bounds = Bounds::around(items.iter().flat_map(|(it, _)| [it.min, it.max]));
        let at = self.nodes.len();
        self.nodes.push(Node { bounds, next: 0, first_item: self.items.len() as u32 });
        if items.len() <= LEAF_SIZE {
            // Selection leaves an order that differs between versions of Rust.
            items.sort_unstable_by_key(|(_, item)| *item);
            self.items.extend(items.iter().map(|(_, item)| item));
        } else {
            let middles = Bounds::around(items.iter().map(|(it, _)| it.min + it.max));
            let (axis, half) = ((middles.max - middles.min).max_position(), items.len() / 2);
            let middle = |it: &Bounds| it.min[axis] + it.max[axis];
            items.select_nth_unstable_by(half, |a, b| {
                middle(&a.0).total_cmp(&middle(&b.0)).then(a.1.cmp(&b.1))
            });
            let (low, high) = items.split_at_mut(half);
            self.add(low);
            self.add(high);
        }
        self.nodes[at].next = self.nodes.len() as u32;
    }

    /// The items of every leaf whose bounds, and whose ancestors' bounds, are `wanted`.
    #[inline]
    pub fn find(&self, wanted: impl Fn(&Bounds) -> bool) -> impl Iterator<Item = usize> {
        let mut at = 0;
        let leaves = std::iter::from_fn(move || {
            loop {
                let node = self.nodes.get(at)?;
                let is_wanted = wanted(&node.bounds);
                at = if is_wanted { at + 1 } else { node.next as usize };
                if is_wanted && at == node.next as usize {
                    let end = self.nodes.get(at).map_or(self.items.len(), |it| it.first_item as _);
                    return Some(&self.items[node.first_item as usize..end]);
                }
            }
        });
        leaves.flatten().map(|item| *item as usize)
    }
}
