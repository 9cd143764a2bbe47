//! A brain before it is compiled: the tree that files and the Rust builder both produce, the
//! shapes that it must have, and the problems found in it.

mod builder;
mod problem;
mod shape;
mod spec;
mod synonyms;

pub use builder::{BrainBuilder, MachineBuilder, Node, StateBuilder, TransitionBuilder};
pub use problem::{FileError, Problem, Problems};
pub use shape::{Field, Shape};
pub(crate) use shape::{check_repeats, fields};
pub use spec::Spec;
pub(crate) use spec::{Form, Place, Source};
