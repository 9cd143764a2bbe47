//! Finds the pairs of needs that can hold together in some reachable state (h² reachability).

use super::lists::{Lists, contains, insert, is_subset, ones, refill, remove};
use super::relaxed::Relaxed;

/// May wrongly allow a pair but never wrongly forbids one, so pruning loses no plan.
#[derive(Clone, Debug, Default)]
pub(super) struct Pairs {
    words: usize,
    /// For each need, the set of those that can hold with it.
    rows: Vec<u64>,
    /// The needs that can hold at all.
    pub reached: Vec<u64>,
    together: Vec<u64>,
    next_operator: usize,
    /// Operators tried since a pair was last found.
    quiet: usize,
}

impl Pairs {
    pub fn bytes(needs: usize) -> u64 {
        needs as u64 * needs.div_ceil(64) as u64 * 8
    }

    /// Starts from the set of needs that hold now.
    pub fn restart(&mut self, needs: usize, holding: &[u64]) {
        self.words = holding.len();
        self.rows.clear();
        for need in 0..needs {
            self.rows
                .extend(holding.iter().map(|&word| if contains(holding, need) { word } else { 0 }));
        }
        refill(&mut self.reached, self.words, 0);
        self.reached.copy_from_slice(holding);
        (self.next_operator, self.quiet) = (0, 0);
    }

    /// Tries one more operator and returns the work, or `None` once no pair is left to find.
    pub fn grow(&mut self, graph: &Relaxed, breaks: &Lists) -> Option<u64> {
        if self.quiet >= graph.actions.len() {
            return None;
        }
        let (operator, words) = (self.next_operator, self.words);
        self.next_operator = (operator + 1) % graph.actions.len();
        self.quiet += 1;
        let (requires, meets) = (&graph.requires[operator], &graph.meets[operator]);
        let mut looked = (1 + requires.len() + meets.len()) * words;
        self.together.clone_from(&self.reached);
        for &need in requires {
            let row = &self.rows[need as usize * words..];
            self.together.iter_mut().zip(row).for_each(|(word, row)| *word &= row);
        }
        if requires.iter().all(|&need| contains(&self.together, need as usize)) {
            breaks[operator].iter().for_each(|&need| remove(&mut self.together, need as usize));
            meets.iter().for_each(|&need| insert(&mut self.together, need as usize));
            for need in meets.iter().map(|&need| need as usize) {
                insert(&mut self.reached, need);
                for (index, word) in self.together.iter().enumerate() {
                    for other in
                        ones(word & !self.rows[need * words + index]).map(|bit| index * 64 + bit)
                    {
                        insert(&mut self.rows[need * words..], other);
                        insert(&mut self.rows[other * words..], need);
                        self.quiet = 0;
                        looked += 4;
                    }
                }
            }
        }
        Some(1 + looked as u64 / 64)
    }

    pub fn allows(&self, need: usize, other: usize) -> bool {
        contains(&self.rows[need * self.words..], other)
    }

    /// Whether `need` can hold with each member of `set`.
    pub fn fits(&self, need: usize, set: &[u64]) -> bool {
        is_subset(set, &self.rows[need * self.words..])
    }
}
