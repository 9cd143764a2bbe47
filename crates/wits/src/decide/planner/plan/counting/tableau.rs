//! A linear program that takes new constraints as it goes, solved by the dual simplex method.

use super::super::lists::refill;
use crate::base::{MinMax, reusable};

/// A value this near to a bound or to a whole number counts as on it.
pub(super) const TOLERANCE: f64 = 1e-6;
/// A smaller coefficient is rounding noise.
const NOISE: f64 = 1e-9;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Row {
    Cost,
    Variable,
    Constraint,
    /// The only kind whose value need not be whole.
    Cut,
}

pub(super) enum Pivot {
    Made,
    Solved,
    Infeasible,
}

reusable! {
    /// Each row is a quantity that must not be negative: its present value, and then how it changes with each of the
    /// quantities that are now held at 0. The first row is the cost.
    #[derive(Debug, Default)]
    pub(super) struct Tableau {
        width: usize,
        cells: Vec<f64>,
        rows: Vec<Row>,
        /// The row of each variable.
        variables: Vec<u32>,
        /// For each column, whether its quantity is a whole number.
        is_whole: Vec<bool>,
    }
}

impl Tableau {
    /// Starts with a variable for each cost. No cost is negative, so all zeros is the cheapest point.
    pub fn restart(&mut self, costs: impl ExactSizeIterator<Item = f64>) {
        self.width = 1;
        refill(&mut self.cells, 1, 0.0);
        refill(&mut self.rows, 1, Row::Cost);
        refill(&mut self.is_whole, 1, true);
        self.variables.clear();
        self.add_variables(costs.len());
        self.cells[1..].iter_mut().zip(costs).for_each(|(cell, cost)| *cell = cost);
    }

    pub fn size(&self) -> usize {
        self.cells.len()
    }

    pub fn cost(&self) -> f64 {
        self.cells[0]
    }

    pub fn variables(&self) -> usize {
        self.variables.len()
    }

    pub fn value(&self, variable: usize) -> f64 {
        self.cells[self.variables[variable] as usize * self.width]
    }

    /// Adds variables that cost nothing.
    pub fn add_variables(&mut self, count: usize) {
        let (old, new) = (self.width, self.width + count);
        self.cells.resize((self.rows.len() + count) * new, 0.0);
        for row in (0..self.rows.len()).rev() {
            self.cells.copy_within(row * old..(row + 1) * old, row * new);
            self.cells[row * new + old..(row + 1) * new].fill(0.0);
        }
        for column in old..new {
            self.cells[self.rows.len() * new + column] = 1.0;
            self.variables.push(self.rows.len() as u32);
            self.rows.push(Row::Variable);
        }
        self.is_whole.resize(new, true);
        self.width = new;
    }

    /// Requires that `constant` plus the weighted variables is 0 or more. All the numbers are whole.
    pub fn require(
        &mut self,
        constant: f64,
        terms: impl IntoIterator<Item = (usize, f64)>,
        looked: &mut usize,
    ) {
        let (end, width) = (self.cells.len(), self.width);
        self.cells.resize(end + width, 0.0);
        self.rows.push(Row::Constraint);
        let (old, new) = self.cells.split_at_mut(end);
        new[0] = constant;
        for (variable, weight) in terms.into_iter().filter(|term| term.1 != 0.0) {
            add_scaled(new, &old[self.variables[variable] as usize * width..][..width], weight);
            *looked += 2 + width / 4;
        }
        *looked += width;
    }

    /// Mends the row that is most negative, at the least rise in cost.
    pub fn pivot(&mut self, spare: &mut Vec<f64>, looked: &mut usize) -> Pivot {
        let width = self.width;
        *looked += self.rows.len() / 2;
        let (mut worst, mut lowest) = (0, -TOLERANCE);
        for (row, cells) in self.cells.chunks_exact(width).enumerate().skip(1) {
            if cells[0] < lowest {
                (worst, lowest) = (row, cells[0]);
            }
        }
        if worst == 0 {
            return Pivot::Solved;
        }
        spare.clear();
        spare.extend_from_slice(&self.cells[worst * width..][..width]);
        let (mut column, mut cheapest) = (0, f64::INFINITY);
        for (index, &slope) in spare.iter().enumerate().skip(1).filter(|it| *it.1 > 100.0 * NOISE) {
            let price = self.cells[index].at_least(0.0) / slope;
            if price < cheapest - NOISE || price <= cheapest + NOISE && slope > spare[column] {
                (column, cheapest) = (index, price);
            }
        }
        *looked += width + self.rows.len() / 2;
        if column == 0 {
            return Pivot::Infeasible;
        }
        let scale = -1.0 / spare[column];
        spare.iter_mut().for_each(|cell| *cell *= scale);
        spare[column] = -scale;
        for cells in self.cells.chunks_exact_mut(width) {
            let weight = std::mem::take(&mut cells[column]);
            if weight.abs() > NOISE / 100.0 {
                add_scaled(cells, spare, weight);
                *looked += 2 + width / 4;
            }
        }
        self.is_whole[column] = self.rows[worst] != Row::Cut;
        Pivot::Made
    }

    /// Adds Gomory's mixed-integer cut for a fractional variable. It removes this point and no whole one.
    pub fn cut(&mut self, variable: usize, looked: &mut usize) {
        let first = self.variables[variable] as usize * self.width;
        let part = self.cells[first] - self.cells[first].floor();
        self.cells.push(-1.0);
        for column in 1..self.width {
            let mut fall = -self.cells[first + column];
            if self.is_whole[column] && fall != 0.0 {
                fall -= fall.floor();
                fall -= f64::from(fall > part);
            }
            self.cells.push(if fall > 0.0 { fall / part } else { -fall / (1.0 - part) });
        }
        self.rows.push(Row::Cut);
        *looked += 2 * self.width;
    }

    /// Forgets the cuts that no longer bind.
    pub fn drop_slack_cuts(&mut self, looked: &mut usize) {
        let (width, mut kept) = (self.width, 0);
        self.variables.clear();
        for row in 0..self.rows.len() {
            let kind = self.rows[row];
            if kind == Row::Cut && self.cells[row * width] > TOLERANCE {
                continue;
            }
            if kind == Row::Variable {
                self.variables.push(kept as u32);
            }
            if kept < row {
                self.cells.copy_within(row * width..(row + 1) * width, kept * width);
                *looked += 2 + width / 16;
            }
            self.rows[kept] = kind;
            kept += 1;
        }
        *looked += self.rows.len();
        self.rows.truncate(kept);
        self.cells.truncate(kept * width);
    }
}

#[inline]
fn add_scaled(sum: &mut [f64], row: &[f64], weight: f64) {
    sum.iter_mut().zip(row).for_each(|(sum, cell)| *sum += weight * cell);
}
