//! The nodes that need a world. They use only what the context offers to every node.

mod claim;
mod face;
mod moves;
mod send;
mod steer;

use crate::brain::Registry;

pub(crate) fn register(registry: &mut Registry) {
    claim::register(registry);
    face::register(registry);
    moves::register(registry);
    send::register(registry);
    steer::register(registry);
}
