//! Influence maps: how stamps spread, what brains do with them, and how they are kept.

mod brains;
mod keeping;
mod spreading;

pub use keeping::assert_one_course;
pub use spreading::mesh_of;
