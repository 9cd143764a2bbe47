//! Traces a goal that cannot be met back to its root cause.

use super::Need;
use super::lists::{contains, refill};
use super::relaxed::Relaxed;

#[derive(Clone, Debug, Default)]
pub(super) struct Blame {
    /// From one of the goal's needs down to the cause.
    pub chain: Vec<Need>,
    /// The missing needs found so far, each with the place in this list of the one that it was wanted for.
    missing: Vec<(usize, Option<usize>)>,
    listed: Vec<bool>,
    ever_set: Vec<u64>,
    ever_clear: Vec<u64>,
}

impl Blame {
    /// Follows missing needs back from the goal to the nearest one that waits on no other, or to the end of a circle
    /// of them. Returns false if none of the goal's needs is missing.
    pub fn trace(&mut self, graph: &Relaxed, mut reached: impl FnMut(usize) -> bool) -> bool {
        self.chain.clear();
        self.missing.clear();
        let Some(goal) = (0..graph.goals).find(|&need| !reached(need)) else { return false };
        refill(&mut self.listed, graph.needs.len(), false);
        self.listed[goal] = true;
        self.missing.push((goal, None));
        let mut place = 0;
        loop {
            let (need, mut waits) = (self.missing[place].0, false);
            for &operator in &graph.met_by[need] {
                for other in graph.requires[operator as usize].iter().map(|&other| other as usize) {
                    if other != need && (self.listed[other] || !reached(other)) {
                        waits = true;
                        if !std::mem::replace(&mut self.listed[other], true) {
                            self.missing.push((other, Some(place)));
                        }
                    }
                }
            }
            if !waits || place + 1 == self.missing.len() {
                break;
            }
            place += 1;
        }
        let places = std::iter::successors(Some(place), |&place| self.missing[place].1);
        self.chain.extend(places.map(|place| graph.needs[self.missing[place].0]));
        self.chain.reverse();
        true
    }

    /// As `trace`, where a need is missing if it holds in none of `states`, which are `words` long.
    pub fn trace_unseen(&mut self, graph: &Relaxed, states: &[u64], words: usize) -> bool {
        let (mut set, mut clear) =
            (std::mem::take(&mut self.ever_set), std::mem::take(&mut self.ever_clear));
        refill(&mut set, words, 0);
        refill(&mut clear, words, 0);
        for state in states.chunks(words) {
            for (index, word) in state.iter().enumerate() {
                set[index] |= word;
                clear[index] |= !word;
            }
        }
        let found = self.trace(graph, |index| {
            let need = graph.needs[index];
            match need.bit() {
                Some(wanted) => {
                    contains(if wanted { &set } else { &clear }, need.fact.offset as usize)
                }
                None => states.chunks(words).any(|state| need.holds(state)),
            }
        });
        (self.ever_set, self.ever_clear) = (set, clear);
        found
    }
}
