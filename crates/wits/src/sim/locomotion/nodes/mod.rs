//! The nodes that move and turn an agent.

mod face;
mod moves;
mod steer;

pub(crate) fn register(registry: &mut crate::brain::Registry) {
    face::register(registry);
    moves::register(registry);
    steer::register(registry);
}
