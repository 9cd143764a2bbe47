//! Lets a brain ask where to stand: the node `pick`, and the functions that ask about the ground.

mod choice;
mod functions;
mod pick;
mod query;
mod report;

use crate::brain::Registry;

pub(super) fn register(registry: &mut Registry) {
    functions::register(registry);
    pick::register(registry);
}
