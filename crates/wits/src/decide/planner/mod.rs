//! Choosing by search: goal-oriented action planning.

pub mod plan;
