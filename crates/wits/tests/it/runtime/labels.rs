//! Finding entities by their labels.

use wits::{Rng, Settings, Spawn, World};

#[test]
fn find_agrees_with_a_scan_through_spawns_despawns_restores_and_loads() {
    const LABELS: [&str; 4] = ["ann", "bo", "cy", ""];
    let (mut world, mut rng) = (World::new(Settings::default()), Rng::new(3));
    let mut snapshot = world.snapshot();
    for _ in 0..1000 {
        let living: Vec<_> = world.bodies().map(|body| body.id).collect();
        match rng.below(12) {
            0 => snapshot = world.snapshot(),
            1 => world.restore(&snapshot),
            2 => _ = world.load(&world.save(&[]).unwrap()).unwrap(),
            3..=7 if !living.is_empty() => world.despawn(living[rng.below(living.len())]).unwrap(),
            _ => _ = world.spawn(Spawn::object("box").label(LABELS[rng.below(4)])).unwrap(),
        }
        for label in LABELS {
            let mut ids = world.bodies().map(|body| body.id);
            assert_eq!(world.find(label), ids.find(|id| world.label(*id) == Some(label)));
        }
    }
}
