//! Groups: membership, roles, shared memory and shared senses.

mod membership;
mod memory;
mod random;
mod senses;

use wits::{EntityId, Spawn};

use crate::host::{Host, brain};

/// A world with the group `red`, and so many members on one brain.
fn squad(body: &str, count: usize) -> (Host, EntityId, Vec<EntityId>) {
    let (mut host, brain) = (Host::new(), brain("member", body));
    let red = host.spawn(Spawn::group("red"));
    let members = (0..count).map(|_| host.spawn(Spawn::agent(&brain).member_of(red))).collect();
    (host, red, members)
}

/// How many thinks so many more ticks take.
fn thinks_in(host: &mut Host, ticks: u32) -> u64 {
    let before = host.world.thinks();
    host.run(ticks);
    host.world.thinks() - before
}
