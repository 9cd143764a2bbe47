//! Snapshots reuse their memory.

use wits::{MaterialId, Snapshot, Spawn};

use super::scene;
use crate::host::at;

#[test]
fn warm_snapshots_and_restores_do_not_allocate_across_spawns_despawns_and_edits() {
    let mut world = scene::world(false);
    let brains =
        scene::brains().into_iter().map(|brain| world.brain(brain.name()).unwrap().clone());
    let brains: Vec<_> = brains.collect();
    let (mut early, mut late, hash) = (world.snapshot(), Snapshot::default(), world.state_hash());
    let mut counts = Vec::new();
    for round in 0..60 {
        let agents: Vec<_> = world.agents().collect();
        agents[round % 3..].iter().for_each(|id| world.despawn(*id).unwrap());
        for brain in brains.iter().cycle().skip(round % 2).take(2 + round % 3 * 4) {
            world.spawn(Spawn::agent(brain).at(at(2.5, 2.5))).unwrap();
        }
        world.set_cell(3, 1, MaterialId::WALL).unwrap();
        scene::run(&mut world, 3);
        let used = allocation_counter::measure(|| {
            world.snapshot_into(&mut late);
            world.restore(&early);
            world.restore(&late);
            world.restore(&early);
            world.snapshot_into(&mut early);
        });
        assert_eq!(world.state_hash(), hash);
        counts.push(used.count_total);
    }
    assert_eq!(counts[48..], [0; 12], "{counts:?}");
}
