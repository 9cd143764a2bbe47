//! A value for every fact, packed into bits.

use super::{Fact, Need};
use crate::base::reusable;

reusable! {
    /// A value for every fact of one domain, from [`Domain::state`](super::Domain::state).
    #[derive(Debug, Default, PartialEq, Eq, Hash)]
    pub struct State {
        pub(super) words: Vec<u64>,
    }
}

impl State {
    /// The fact's value; 0 or 1 for a boolean.
    pub fn get(&self, fact: Fact) -> i32 {
        fact.read(&self.words)
    }

    /// Sets a fact to a `bool` or an `i32`. A value outside the fact's range becomes the nearest one inside.
    pub fn set(&mut self, fact: Fact, value: impl Into<i32>) {
        fact.write(&mut self.words, value.into());
    }

    /// Whether all of `needs` hold.
    pub fn meets(&self, needs: &[Need]) -> bool {
        needs.iter().all(|need| need.holds(&self.words))
    }
}
