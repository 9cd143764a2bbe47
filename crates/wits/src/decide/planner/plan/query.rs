//! The inputs of one search.

use super::{Need, State};

/// Where a search starts from. Both directions find a cheapest plan.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Direction {
    /// From the state toward the goal.
    #[default]
    Forward,
    /// From the goal toward the state. It cannot use actions that add to a fact.
    Backward,
}

/// How a search runs, and when it gives up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Settings {
    /// Forward by default.
    pub direction: Direction,
    /// The work, over all slices, after which the search is out of budget. One unit is about one state of a small
    /// domain expanded. The default is 10,000,000.
    pub max_work: u64,
    /// The bytes of stored states after which the search is out of budget. The default is 64 MiB.
    pub max_bytes: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self { direction: Direction::Forward, max_work: 10_000_000, max_bytes: 64 << 20 }
    }
}

/// What to search for. With the domain, it alone decides the result and the work.
#[derive(Clone, Copy, Debug)]
pub struct Query<'a> {
    pub(super) state: &'a State,
    pub(super) goal: &'a [Need],
    pub(super) costs: Option<&'a [f64]>,
    pub(super) settings: Settings,
}

impl<'a> Query<'a> {
    /// Asks for the cheapest way from `state` to one that meets all of `goal`.
    pub fn new(state: &'a State, goal: &'a [Need]) -> Self {
        Self { state, goal, costs: None, settings: Settings::default() }
    }

    /// Replaces the declared costs: one for each action, by index. `f64::INFINITY` switches an action off.
    pub fn costs(self, costs: &'a [f64]) -> Self {
        Self { costs: Some(costs), ..self }
    }

    /// Replaces the default settings.
    pub fn settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }
}
