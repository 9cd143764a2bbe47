//! Brains and the world that runs them.

mod boundary;
mod corpus;
mod cost;
mod drift;
mod errors;
mod extension;
mod files;
mod generator;
mod growth;
mod labels;
mod lifecycle;
mod limits;
mod lod;
mod machines;
mod newcomers;
mod paths;
pub mod probe;
mod profile;
pub mod random;
mod schema;
mod senses;
mod sharing;
mod storage;
mod stun;
mod typing;
mod waiting;
mod warnings;
