//! Brains and the world that runs them.

mod boundary;
mod corpus;
mod drift;
mod files;
mod lifecycle;
mod machines;
mod paths;
mod senses;
mod sharing;
mod stun;
