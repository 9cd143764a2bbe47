//! The cheapest way to one goal from everywhere, for many walkers to share.

use glam::Vec2;

use super::clearance::Footprint;
use super::frontier::{BY_LINK, BY_START, Frontier, Node};
use super::links::Link;
use super::terrain::{step_length, turn};
use super::{Grid, Stamp};
use crate::base::{MinMax, ground};
use crate::navigate::{LinkId, PathError};

/// Points the way to one goal from every cell, at the costs that a [`GridSearch`](super::GridSearch)
/// finds. It grows outward from the goal, and answers for a cell as soon as it has reached it.
///
/// ```
/// use wits::navigate::{FlowField, Grid};
/// use wits::{Level, Vec2};
///
/// let grid = Grid::new(&Level::new(20, 20)?);
/// let mut field = FlowField::default();
/// field.start(&grid, Vec2::new(10.5, 3.5), 0.3);
/// while field.advance(&grid, &mut 100).is_none() {}
/// let walker = Vec2::new(2.5, 3.5);
/// assert_eq!(field.direction(&grid, walker), Some(Vec2::X));
/// assert_eq!(field.cost(&grid, walker), Some(8.0));
/// # Ok::<(), wits::LevelError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct FlowField {
    goal: Vec2,
    radius: f32,
    stamp: Stamp,
    /// `None` while there is no open goal.
    footprint: Option<Footprint>,
    /// The links that this walker can use, sorted by exit.
    links: Vec<Link>,
    /// A node's parent is the next one on the way to the goal.
    frontier: Frontier,
    complete: bool,
    work: u64,
}

impl FlowField {
    /// Begins a field toward `goal` for walkers of this radius, dropping any earlier one.
    pub fn start(&mut self, grid: &Grid, goal: Vec2, radius: f32) {
        (self.goal, self.radius, self.stamp) = (goal, radius, grid.stamp());
        (self.footprint, self.complete, self.work) = (None, false, 0);
        self.frontier.clear();
        let Some(footprint) = Footprint::new(radius) else { return };
        let Some(cell) = grid.standing_cell(goal, footprint) else { return };
        self.footprint = Some(footprint);
        self.links.clear();
        self.links.extend_from_slice(grid.usable_links(footprint));
        self.links.sort_unstable_by_key(|link| (link.exit, link.id));
        self.frontier.index(grid.terrain.len());
        self.frontier.offer(cell, 0.0, 0, BY_START, || 0.0);
    }

    /// Builds on, and subtracts one unit from `budget` for each cell. `None` means that the budget
    /// ran out. If the grid has changed, the field begins again, even a complete one. A field whose
    /// goal is not open, or that was never started, answers [`PathError::GoalBlocked`].
    pub fn advance(&mut self, grid: &Grid, budget: &mut u32) -> Option<Result<(), PathError>> {
        if self.stamp != grid.stamp() && self.stamp != Stamp::default() {
            self.start(grid, self.goal, self.radius);
        }
        let Some(footprint) = self.footprint else { return Some(Err(PathError::GoalBlocked)) };
        while !self.complete {
            *budget = budget.checked_sub(1)?;
            self.work += 1;
            match self.frontier.close_next() {
                Some(number) => self.expand(grid, footprint, number),
                None => self.complete = true,
            }
        }
        Some(Ok(()))
    }

    /// The work spent since the field began.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// The cost from the cell at `point` to the goal's. `None` in a wall, where there is no way or
    /// none is known yet, and after the grid has changed.
    pub fn cost(&self, grid: &Grid, point: Vec2) -> Option<f64> {
        self.node_at(grid, point).map(|node| node.cost)
    }

    /// The way to walk from `point`, of length 1; zero on the goal and on the entrance of a link to
    /// take. `None` wherever [`cost`](Self::cost) is.
    pub fn direction(&self, grid: &Grid, point: Vec2) -> Option<Vec2> {
        let (node, footprint) = (self.node_at(grid, point)?, self.footprint?);
        let place = |node: &Node| footprint.position(grid.terrain.coordinates(node.cell));
        let next = match node.by {
            BY_START => self.goal,
            BY_LINK => ground(self.link_from(node)?.from),
            _ => place(&self.frontier.nodes[node.parent as usize]),
        };
        // The last step is always direct: a goal may be nearer to a wall than the walker can come.
        if node.by >= BY_START || grid.is_clear(point, next, footprint.radius) {
            return Some((next - point).normalize_or_zero());
        }
        // To pass a corner, get back onto the line between the cells. Aiming a little ahead on it
        // keeps a walker from swinging across it for ever.
        const LEAD: f32 = 0.25;
        let (here, along) = (place(node), (next - place(node)).normalize());
        let aim = here + along * ((point - here).dot(along).at_least(0.0) + LEAD);
        Some((aim - point).normalize_or_zero())
    }

    /// The places that the way on from `point` runs through, up to the goal or a link.
    pub(crate) fn trail(&self, grid: &Grid, point: Vec2) -> impl Iterator<Item = Vec2> {
        let next =
            |node: &Node| (node.by < BY_START).then(|| &self.frontier.nodes[node.parent as usize]);
        let nodes = std::iter::successors(self.node_at(grid, point), move |node| next(node));
        nodes
            .skip(1)
            .filter_map(|it| Some(self.footprint?.position(grid.terrain.coordinates(it.cell))))
    }

    /// The link to take from the cell at `point`, if the way on is not walked.
    pub fn link(&self, grid: &Grid, point: Vec2) -> Option<LinkId> {
        let node = self.node_at(grid, point).filter(|node| node.by == BY_LINK)?;
        self.link_from(node).map(|link| link.id)
    }

    fn node_at(&self, grid: &Grid, point: Vec2) -> Option<&Node> {
        let footprint = self.footprint.filter(|_| self.stamp == grid.stamp())?;
        self.frontier.closed_node(grid.standing_cell(point, footprint)?)
    }

    fn link_from(&self, node: &Node) -> Option<&Link> {
        let arriving = arriving(&self.links, &self.frontier.nodes[node.parent as usize]);
        arriving.filter(|link| link.entrance == node.cell).min_by(|a, b| a.cost.total_cmp(&b.cost))
    }

    fn expand(&mut self, grid: &Grid, footprint: Footprint, number: u32) {
        let (terrain, node) = (&grid.terrain, self.frontier.nodes[number as usize]);
        for link in arriving(&self.links, &node) {
            self.frontier.offer(link.entrance, node.cost + link.cost, number, BY_LINK, || 0.0);
        }
        for direction in footprint.steps(terrain, node.cell) {
            let cost = node.cost + step_length(direction) * terrain.cost(node.cell);
            let (from, back) = (terrain.step(node.cell, direction, 1), turn(direction, 4));
            self.frontier.offer(from, cost, number, back as u8, || 0.0);
        }
    }
}

fn arriving<'a>(links: &'a [Link], node: &Node) -> impl Iterator<Item = &'a Link> + use<'a> {
    let cell = node.cell;
    let first = links.partition_point(|link| link.exit < cell);
    links[first..].iter().take_while(move |link| link.exit == cell)
}
