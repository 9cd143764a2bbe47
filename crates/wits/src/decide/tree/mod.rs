//! Behavior trees: nodes that choose among their children by order.

mod in_order;
mod leaves;
mod loops;
mod outcome;
mod parallel;
mod random;
mod timed;
mod wait_for;

use crate::brain::Registry;

pub(crate) fn register(registry: &mut Registry) {
    in_order::register(registry);
    leaves::register(registry);
    loops::register(registry);
    outcome::register(registry);
    parallel::register(registry);
    random::register(registry);
    timed::register(registry);
    wait_for::register(registry);
}
