//! The built-in nodes and functions, gathered from every row of the crate.

use crate::{Registry, brain, decide, sim};

impl Registry {
    /// The built-in nodes and functions.
    pub fn new() -> Self {
        let mut registry = Self::empty();
        brain::register_functions(&mut registry);
        decide::tree::register(&mut registry);
        decide::machine::register(&mut registry);
        decide::jobs::register(&mut registry);
        decide::utility::register(&mut registry);
        decide::planner::register(&mut registry);
        decide::htn::register(&mut registry);
        sim::register(&mut registry);
        registry.own.clear();
        registry
    }
}

impl Default for Registry {
    fn default() -> Self {
        Self::new()
    }
}
