//! What nodes keep for an agent takes memory only while it is in use.

use wits::{Mind, Output, Tick};

use crate::host::brain;

/// The heap bytes of a mind that has gone through this many planners and job queues in turn.
fn bytes_after(nodes: usize) -> i64 {
    let pair = "{ jobs: { start: rest, kinds: { rest: { do: { wait: 20ms } } } } },
        { planner: { goals: { g: { want: { done: true }, reset: { done: false } } },
        actions: { a: { gives: { done: true }, do: { wait: 20ms } } } } }, ";
    let sequence = pair.replace('\n', " ").repeat(nodes);
    let body = format!("memory: {{ done: false }}\nbehavior: {{ sequence: [ {sequence} ] }}");
    let (brain, mut output, mut kept) = (brain("test", &body), Output::default(), None);
    let mut live = || {
        let mut mind = Mind::new(&brain, 0);
        let mut statuses = (0..1000).filter_map(|tick| mind.think(Tick(tick), &mut output));
        assert!(statuses.any(|status| status == wits::Status::Success));
        mind
    };
    live();
    allocation_counter::measure(|| kept = Some(live())).bytes_current
}

#[test]
fn nodes_that_take_turns_share_their_memory() {
    // Each node still has its running bit.
    assert!(bytes_after(50) <= bytes_after(1) + 32, "{} and {}", bytes_after(50), bytes_after(1));
}
