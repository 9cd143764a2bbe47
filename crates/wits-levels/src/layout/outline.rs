//! Finds the cells that a polygon or a polyline covers.

use std::ops::Range;

use wits::glam::IVec2;
use wits::{Level, Vec2};

use crate::limits::Budget;

/// What a run costs of the budget beside its cells. This also bounds the memory that runs take.
const RUN_COST: u64 = 8;
/// How far a thin shape may reach into a cell without covering it. Shapes that are drawn freehand
/// overshoot by a pixel or two.
const OVERSHOOT: f32 = 0.125;

/// A polygon or a polyline.
#[derive(Clone, Default)]
pub(crate) struct Outline {
    pub points: Vec<Vec2>,
    pub closed: bool,
}

/// Cells side by side in one row.
#[derive(PartialEq)]
pub(super) struct Run {
    pub columns: Range<i32>,
    pub row: i32,
}

impl Outline {
    /// About how many bytes it takes.
    pub fn memory_size(&self) -> u64 {
        (size_of::<Self>() + size_of_val(&self.points[..])) as u64
    }
}

/// Collects the cells that outlines cover.
pub(super) struct Rasterizer<'a> {
    /// Cells outside this box may be left out. Its end is exclusive.
    pub bounds: Range<IVec2>,
    pub budget: &'a mut Budget,
    pub runs: Vec<Run>,
}

impl Rasterizer<'_> {
    /// Adds the cells whose centers are inside an outline that is moved by `shift`. A line, or a
    /// shape under one cell thick, adds the cells that it runs through.
    pub fn add(&mut self, outline: &Outline, shift: Vec2) -> Result<(), &'static str> {
        self.budget.spend(RUN_COST + outline.points.len() as u64)?;
        let mut points: Vec<Vec2> = outline.points.iter().map(|&point| point + shift).collect();
        let Some(&first) = points.first() else { return Ok(()) };
        if !outline.closed {
            return self.trace(&points);
        }
        points.push(first);
        let min = points.iter().copied().fold(first, Vec2::min);
        let max = points.iter().copied().fold(first, Vec2::max);
        self.fill(&points, min..max, 0)?;
        self.fill(&points, min..max, 1)?;
        // Not quite 1, so that rounding cannot make a shape of exactly one cell thin.
        if (max - min).min_element() < 0.99 {
            let center = (min + max) / 2.0;
            for point in &mut points {
                *point += (center - *point).clamp(Vec2::splat(-OVERSHOOT), Vec2::splat(OVERSHOOT));
            }
            self.trace(&points)?;
        }
        Ok(())
    }

    /// The covered cells, each once.
    pub fn into_runs(mut self) -> Vec<Run> {
        self.runs.sort_unstable_by_key(|run| (run.row, run.columns.start));
        self.runs.dedup_by(|next, run| {
            let joins = next.row == run.row && next.columns.start <= run.columns.end;
            if joins {
                run.columns.end = run.columns.end.max(next.columns.end);
            }
            joins
        });
        self.runs
    }

    fn trace(&mut self, points: &[Vec2]) -> Result<(), &'static str> {
        for (&from, &to) in points.iter().zip(&points[1..]) {
            let steps = (from.distance(to) * 4.0).ceil().max(1.0);
            self.budget.spend(steps as u64)?;
            for step in 0..=steps as u32 {
                let (x, row) = Level::cell_at(from + (to - from) * (step as f32 / steps));
                self.push(x..x.saturating_add(1), row)?;
            }
        }
        Ok(())
    }

    /// Scans a polygon along each line of cell centers that runs in the direction of axis `along`.
    /// Where the polygon passes between two centers, the nearer cell is covered, so that no thin
    /// part of it leaves a gap.
    fn fill(
        &mut self,
        points: &[Vec2],
        extent: Range<Vec2>,
        along: usize,
    ) -> Result<(), &'static str> {
        let across = 1 - along;
        let [lines, cells] =
            [across, along].map(|axis| self.bounds.start[axis]..self.bounds.end[axis]);
        let mut crossings = Vec::new();
        for line in centers_within(extent.start[across], extent.end[across], lines) {
            self.budget.spend(points.len() as u64)?;
            let at = line as f32 + 0.5;
            let edges = points.iter().zip(&points[1..]);
            let crossing = edges.filter(|(a, b)| (a[across] <= at) != (b[across] <= at));
            crossings.clear();
            crossings.extend(crossing.map(|(a, b)| {
                a[along] + (b[along] - a[along]) * (at - a[across]) / (b[across] - a[across])
            }));
            crossings.sort_unstable_by(f32::total_cmp);
            // A corner that only touches the line does not cross it.
            for &[from, to] in crossings.as_chunks().0.iter().filter(|[from, to]| from < to) {
                let nearest = ((from + to) / 2.0).floor() as i32;
                match (centers_within(from, to, cells.clone()), along) {
                    (inside, 0) if !inside.is_empty() => self.push(inside, line)?,
                    (_, 0) => self.push(nearest..nearest.saturating_add(1), line)?,
                    (inside, _) if inside.is_empty() => self.push(line..line + 1, nearest)?,
                    // The scan along x has covered these centers.
                    _ => {}
                }
            }
        }
        Ok(())
    }

    fn push(&mut self, columns: Range<i32>, row: i32) -> Result<(), &'static str> {
        let Range { start, end } = self.bounds;
        let is_inside =
            (start.x..end.x).contains(&columns.start) && (start.y..end.y).contains(&row);
        let run = Run { columns, row };
        if is_inside && self.runs.last() != Some(&run) {
            self.budget.spend(RUN_COST)?;
            self.runs.push(run);
        }
        Ok(())
    }
}

/// The part of `cells`, along one axis, whose centers lie between `from` and `to`.
pub(super) fn centers_within(from: f32, to: f32, cells: Range<i32>) -> Range<i32> {
    let [first, end] =
        [from, to].map(|edge| ((edge - 0.5).ceil() as i32).clamp(cells.start, cells.end));
    first..end
}

/// The corners of a rectangle, in order around it.
pub(crate) fn corners(min: Vec2, size: Vec2) -> Vec<Vec2> {
    [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|corner| min + corner * size).into()
}
