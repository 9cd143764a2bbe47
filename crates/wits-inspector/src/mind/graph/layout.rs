//! Places a brain in a tall, narrow space. Children of a tree stand indented under their parent.
//! Branches are boxes, one below the other, and each holds its behavior and a row for each arrow
//! that leaves it. Arrows run in lanes to the right of the boxes, so no label is ever crossed.

use egui::{Pos2, Rect, Vec2, pos2, vec2};
use wits::debug::{Blueprint, NodeInfo};

/// All lengths are in points, at a zoom of 1.
const NODE_HEIGHT: f32 = 19.0;
const HEADER_HEIGHT: f32 = 22.0;
const EXIT_HEIGHT: f32 = 16.0;
const GAP: f32 = 3.0;
const INDENT: f32 = 15.0;
const PADDING: f32 = 7.0;
const LANE: f32 = 6.0;
/// From the boxes to the first lane.
const SHOULDER: f32 = 13.0;
/// The layout grows wider than it was asked to, rather than make a row narrower than this.
const NARROWEST: f32 = 190.0;
/// The compiler allows fewer levels, but a blueprint may come over a socket.
const MOST_DEPTH: usize = 256;

/// A node, or one of its branches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeRef {
    pub node: usize,
    pub branch: Option<usize>,
}

/// A node or a branch in its place.
pub struct Item {
    pub node_ref: NodeRef,
    /// The line that names it.
    pub row: Rect,
    /// That line with all that it holds.
    pub whole: Rect,
    /// None if it holds no node.
    pub is_open: Option<bool>,
    /// Where the line from its parent in a tree starts.
    pub stem: Option<Pos2>,
}

/// An arrow in its place: from its labeled row to its lane, and along that to its branch.
pub struct Wire {
    pub node: usize,
    pub arrow: usize,
    pub row: Rect,
    pub lane: f32,
    pub tip: Pos2,
}

#[derive(Default)]
pub struct Layout {
    /// Parents before their children.
    pub items: Vec<Item>,
    pub wires: Vec<Wire>,
    pub size: Vec2,
}

impl Layout {
    pub fn new(blueprint: &Blueprint, width: f32, is_open: &dyn Fn(NodeRef) -> bool) -> Self {
        let lay = |width| {
            let (nodes, layout) = (&blueprint.nodes[..], Self::default());
            let is_placed = vec![false; nodes.len()];
            let mut pen = Pen { nodes, is_open, is_placed, y: 0.0, depth: 0, layout };
            pen.node(nodes.len().wrapping_sub(1), 0.0, width, None);
            Self { size: vec2(width, pen.y), ..pen.layout }
        };
        let first = lay(width);
        let narrowest = first.items.iter().map(|item| item.row.width()).fold(NARROWEST, f32::min);
        if narrowest < NARROWEST { lay(width + NARROWEST - narrowest) } else { first }
    }
}

struct Pen<'a> {
    nodes: &'a [NodeInfo],
    is_open: &'a dyn Fn(NodeRef) -> bool,
    is_placed: Vec<bool>,
    y: f32,
    depth: usize,
    layout: Layout,
}

impl Pen<'_> {
    fn row(&mut self, left: f32, right: f32, height: f32) -> Rect {
        self.y += height;
        Rect::from_min_max(pos2(left, self.y - height), pos2(right, self.y))
    }

    /// Adds an item, and gives its place among the items and whether it is open.
    fn open(
        &mut self,
        node_ref: NodeRef,
        row: Rect,
        holds: bool,
        stem: Option<Pos2>,
    ) -> (usize, bool) {
        let is_open = holds.then(|| (self.is_open)(node_ref));
        self.layout.items.push(Item { node_ref, row, whole: row, is_open, stem });
        (self.layout.items.len() - 1, is_open == Some(true))
    }

    fn node(&mut self, index: usize, left: f32, right: f32, stem: Option<Pos2>) {
        let Some(node) = self.nodes.get(index) else { return };
        if std::mem::replace(&mut self.is_placed[index], true) || self.depth >= MOST_DEPTH {
            return;
        }
        let row = self.row(left, right, NODE_HEIGHT);
        let holds = !node.children.is_empty() || !node.branches.is_empty();
        let (item, is_open) = self.open(NodeRef { node: index, branch: None }, row, holds, stem);
        self.y += GAP;
        if is_open {
            self.depth += 1;
            self.branches(index, left, right);
            for (child, _) in node.children.iter().filter(|(_, branch)| branch.is_none()) {
                self.node(*child, left + INDENT, right, Some(row.left_bottom() + vec2(7.0, 0.0)));
            }
            self.depth -= 1;
        }
        self.layout.items[item].whole.max.y = self.y - GAP;
    }

    fn branches(&mut self, index: usize, left: f32, outer_right: f32) {
        let node = &self.nodes[index];
        let count = node.branches.len();
        // By branch, and last for the node itself. A utility node's arrows only carry its scores.
        let mut exits = vec![Vec::new(); count + 1];
        let mut spans: Vec<Option<[usize; 2]>> = vec![None; count];
        for (at, arrow) in node.arrows.iter().enumerate().filter(|_| node.kind != "utility") {
            if arrow.to < count && arrow.from.is_none_or(|from| from < count) {
                exits[arrow.from.unwrap_or(count)].push(at);
                let from = arrow.from.map_or(0, |from| from + 1);
                let [top, bottom] = spans[arrow.to].get_or_insert([arrow.to + 1; 2]);
                (*top, *bottom) = (from.min(*top), from.max(*bottom));
            }
        }
        let lanes = lanes(&spans);
        let widest = lanes.iter().flatten().max();
        let right = outer_right - widest.map_or(0.0, |last| SHOULDER + LANE * *last as f32 + 2.0);
        let mut bodies = vec![Vec::new(); count];
        for (child, branch) in &node.children {
            branch.and_then(|at| bodies.get_mut(at)).into_iter().for_each(|body| body.push(*child));
        }

        let mut rows = Vec::new();
        let mut leave = |pen: &mut Self, from: usize| {
            rows.extend(exits[from].iter().map(|at| (*at, pen.row(left, right, EXIT_HEIGHT))));
            pen.y += if exits[from].is_empty() { 0.0 } else { GAP };
        };
        leave(self, count);
        let mut tips = Vec::new();
        for (branch, body) in bodies.iter().enumerate() {
            let row = self.row(left, right, HEADER_HEIGHT);
            let node_ref = NodeRef { node: index, branch: Some(branch) };
            let (item, is_open) = self.open(node_ref, row, !body.is_empty(), None);
            tips.push(row.right_center());
            if is_open {
                self.y += GAP + 1.0;
                body.iter().for_each(|at| self.node(*at, left + PADDING, right - PADDING, None));
                self.y += 1.0;
            }
            leave(self, branch);
            self.layout.items[item].whole.max.y = self.y;
            self.y += if widest.is_some() { 2.0 * GAP } else { GAP };
        }
        self.layout.wires.extend(rows.into_iter().map(|(arrow, row)| {
            let to = node.arrows[arrow].to;
            let lane = right + SHOULDER + LANE * lanes[to].unwrap_or(0) as f32;
            Wire { node: index, arrow, row, lane, tip: tips[to] }
        }));
    }
}

/// All arrows to one branch share a lane. The shortest spans go nearest, so that few lines cross.
fn lanes(spans: &[Option<[usize; 2]>]) -> Vec<Option<usize>> {
    let given = spans.iter().enumerate().filter_map(|(branch, span)| Some((branch, (*span)?)));
    let mut order: Vec<_> = given.collect();
    order.sort_by_key(|(_, [top, bottom])| bottom - top);
    let (mut taken, mut lanes) = (Vec::<Vec<[usize; 2]>>::new(), vec![None; spans.len()]);
    for (branch, [top, bottom]) in order {
        let is_free = |lane: &Vec<[usize; 2]>| lane.iter().all(|at| at[1] < top || bottom < at[0]);
        let lane = taken.iter().position(is_free).unwrap_or(taken.len());
        taken.resize_with(taken.len().max(lane + 1), Vec::new);
        taken[lane].push([top, bottom]);
        lanes[branch] = Some(lane);
    }
    lanes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_sample_brain_has_rows_that_overlap_or_arrows_that_mingle() {
        let scenarios = wits_games::GAMES.iter().map(wits_sandbox::Scenario::of_game);
        for brain in scenarios.flat_map(|scenario| scenario.unwrap().brains().to_vec()) {
            let (blueprint, name) = (Blueprint::of(&brain), brain.name());
            let Layout { items, wires, size } = Layout::new(&blueprint, 470.0, &|_| true);
            assert_eq!(size.x, 470.0, "{name} fits a side panel with all unfolded");
            let nodes = &blueprint.nodes;
            assert_eq!(
                items.len(),
                nodes.iter().map(|node| 1 + node.branches.len()).sum::<usize>()
            );
            let rows = items.iter().map(|item| item.row).chain(wires.iter().map(|wire| wire.row));
            let mut rows: Vec<_> = rows.collect();
            rows.sort_by(|one, other| one.top().total_cmp(&other.top()));
            assert!(rows.windows(2).all(|pair| pair[0].bottom() <= pair[1].top()), "{name}");
            let run = |wire: &Wire| Rect::from_two_pos(wire.row.center(), wire.tip).y_range();
            for one in &wires {
                let mingles = |other: &Wire| {
                    one.tip != other.tip
                        && one.lane == other.lane
                        && run(one).intersects(run(other))
                };
                assert!(!wires.iter().any(mingles), "{name}");
                let mut crossed = rows.iter().filter(|row| row.y_range().intersects(run(one)));
                assert!(crossed.all(|row| row.right() < one.lane), "{name}");
            }
        }
    }
}
