//! Brains and the world that runs them.

mod boundary;
mod corpus;
mod drift;
mod files;
mod generator;
mod lifecycle;
mod machines;
mod paths;
mod probe;
mod random;
mod senses;
mod sharing;
mod stun;
