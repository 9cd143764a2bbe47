//! The nodes that move and turn an agent. They use only what the context offers to every node.

mod face;
mod moves;
mod steer;

pub(crate) fn register(registry: &mut crate::brain::Registry) {
    face::register(registry);
    moves::register(registry);
    steer::register(registry);
}
