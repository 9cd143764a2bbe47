//! A world's navmesh while its level is edited.

use wits::navigate::{LinkId, NavMesh};
use wits::{Brain, EntityId, Level, MaterialId, Rng, Settings, Spawn, Vec3, World};

use crate::host::{Host, at, brain, move_bodies};

const SIDE: i32 = 100;

fn walker() -> Brain {
    let text = "
        memory: { goal: position }
        body: { radius: 0.4, speed: 10 }
        behavior: { sequence: [ { move_to: goal }, { cue: arrived }, { wait: 999s } ] }";
    brain("walker", text)
}

fn send(world: &mut World, brain: &Brain, from: Vec3, to: Vec3) -> EntityId {
    world.spawn(Spawn::agent(brain).at(from).set("goal", to)).unwrap()
}

/// A wall down the middle, with doors at z 16 and 90.
fn halls() -> Host {
    let mut level = Level::new(SIDE as u32, SIDE as u32).unwrap();
    let wall = (0..SIDE).filter(|z| ![16, 90].contains(z));
    wall.for_each(|z| level.set(48, z, MaterialId::WALL).unwrap());
    let mut host = Host::new();
    host.world.set_level(level);
    host.world.build_navmesh(0.4).unwrap();
    host
}

/// Changes posts all over the level, but none near the wall.
fn scatter(world: &mut World, count: usize, rng: &mut Rng) {
    for _ in 0..count {
        let [x, z] = [0; 2].map(|_| 3 * rng.below(SIDE as usize / 3) as i32 + 1);
        let material = [MaterialId::WALL, MaterialId::BUSH, MaterialId::GROUND][rng.below(3)];
        if !(44..53).contains(&x) {
            world.set_cell(x, z, material).unwrap();
        }
    }
}

#[test]
fn a_door_where_four_tiles_meet_is_in_the_mesh_after_one_step() {
    let mut host = halls();
    let (from, to) = (at(45.5, 16.5), at(51.5, 16.5));
    let walker = send(&mut host.world, &walker(), from, to);
    host.run(2);
    assert_eq!(host.world.path(walker).len(), 1);
    host.world.set_cell(48, 16, MaterialId::WALL).unwrap();
    host.run(1);
    assert!(!host.world.navmesh().unwrap().is_clear(from, to));
    assert!(host.world.path(walker).iter().any(|next| next.position.z > 89.0));
}

#[test]
fn a_large_edit_is_spread_over_steps_in_which_the_grid_finds_paths() {
    let mut host = halls();
    host.run(1);
    scatter(&mut host.world, 900, &mut Rng::new(1));
    let walker = send(&mut host.world, &walker(), at(2.5, 50.5), at(95.5, 50.5));
    host.run(3);
    assert!(host.world.navmesh().is_none() && !host.world.path(walker).is_empty());
    host.run(30);
    let fresh = NavMesh::from_level(host.world.level().unwrap(), 0.4 - 0.005).unwrap();
    assert!(host.world.navmesh().unwrap().polygons().flatten().eq(fresh.polygons().flatten()));
    host.run(1200);
    assert_eq!(host.ticks("cue", "arrived").len(), 1);
}

#[test]
fn a_save_or_a_snapshot_from_the_middle_of_edits_goes_on_bit_for_bit() {
    let brain = walker();
    let edit = |world: &mut World, tick: u64| {
        let rng = &mut Rng::new(tick);
        scatter(world, [1, 0, 2, 0, 0, 1, 3, 0, 1, 0, 0, 120][tick as usize % 12], rng);
        if tick % 5 == 4 {
            world.remove_link(LinkId(tick as u32));
        }
    };
    let mut world = halls().world;
    // Links end beside posts, so that edits move their ends.
    for id in 0..300 {
        let from = at(3.0 * (id % 30) as f32 + 2.1, 9.0 * (id / 30) as f32 + 1.5);
        world.add_link(LinkId(id), "jump", [from, from + Vec3::new(-0.6, 0.0, 3.0)], 50.0).unwrap();
    }
    let (mut copies, mut hidden) = (Vec::<World>::new(), 0);
    for tick in 0..48 {
        for world in [&mut world].into_iter().chain(&mut copies) {
            edit(world, tick);
            let z = 3.0 * (tick % 30) as f32 + 2.5;
            send(world, &brain, at(2.5, z), at(98.5, 95.0 - z));
        }
        if tick % 5 == 2 {
            let mut copy = World::new(Settings::default());
            copy.add_brain(&brain).unwrap();
            match tick % 15 {
                7 => copy.restore(&world.snapshot()),
                _ => drop(copy.load(&world.save(&[]).unwrap()).unwrap()),
            }
            copies.push(copy);
        }
        for world in [&mut world].into_iter().chain(&mut copies) {
            world.step();
            move_bodies(world);
        }
        hidden += usize::from(world.navmesh().is_none());
        let links = |world: &World| world.navmesh().map(|mesh| Vec::from_iter(mesh.links()));
        for copy in &copies {
            assert_eq!(copy.state_hash(), world.state_hash(), "tick {tick}");
            assert_eq!(links(copy), links(&world), "tick {tick}");
        }
    }
    assert!((5..40).contains(&hidden), "{hidden} steps had no mesh");
}
