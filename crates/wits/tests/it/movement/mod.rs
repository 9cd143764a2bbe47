//! Movement through a world: ground of every kind, crowds, steering, hunting and knockback.

mod arrival;
mod crowds;
mod doors;
mod fast;
mod filters;
mod flight;
mod grounds;
mod hunting;
mod knockback;
mod links;
mod platformer;
mod props;
mod random_ground;
mod random_levels;
mod replay;
mod roaming;
mod rush;
mod steering;

use wits::navigate::NavMesh;
use wits::{Body, Brain, EntityId, Level, Material, Spawn, Vec2, Vec3, World, ground};

use crate::host::{Host, brain};

/// A brain that makes one move, raises the cue `arrived` or `failed`, and then stands.
fn once(name: &str, body: &str, leaf: &str) -> Brain {
    let text = format!(
        "
        memory: {{ goal: position, prey: entity, why: name }}
        body: {{ {body} }}
        behavior:
          sequence:
            - selector: [ {{ sequence: [ {{ {leaf} }}, {{ cue: arrived }} ] }}, {{ cue: failed }} ]
            - wait: 9999s"
    );
    brain(name, &text)
}

fn send(host: &mut Host, brain: &Brain, from: Vec3, to: Vec3) -> EntityId {
    host.spawn(Spawn::agent(brain).at(from).set("goal", to))
}

/// Why the move of a brain from [`once`] failed.
fn reason(host: &Host, agent: EntityId) -> Option<&str> {
    host.world.word(host.world.get(agent, "why").unwrap().name()?)
}

/// A level with more materials than walls.
fn painted(rows: &[&str]) -> Level {
    let mut level = crate::host::level(rows);
    let materials = [
        (',', "mud", false, 3.0, None),
        ('~', "water", true, 1.0, None),
        ('D', "door", true, 1.0, Some(9.0)),
        ('o', "hole", true, 1.0, Some(9.0)),
        ('=', "parapet", true, 1.0, Some(1.0)),
        ('H', "ladder", false, 1.0, None),
        ('-', "platform", false, 1.0, None),
    ];
    for (symbol, name, solid, cost, height) in materials {
        let mut material = Material::new(name);
        (material.solid, material.cost, material.height) = (solid, cost, height);
        let id = level.define(material).unwrap();
        for (z, row) in (0..).zip(rows) {
            row.match_indices(symbol).for_each(|(x, _)| level.set(x as i32, z, id).unwrap());
        }
    }
    level
}

/// A floor, a ramp up from its far end, and a gallery that runs back above it.
fn two_floors() -> NavMesh {
    let vertices = [
        [[0., 0., 0.], [10., 0., 0.], [10., 0., 4.], [0., 0., 4.]],
        [[12., 0., 0.], [12., 0., 4.], [12., 3., 10.], [10., 3., 10.]],
        [[12., 3., 12.], [10., 3., 12.], [0., 3., 12.], [0., 3., 10.]],
        [[4., 3., 10.], [4., 3., 0.], [0., 3., 0.], [4., 3., 12.]],
    ];
    let vertices: Vec<_> = vertices.as_flattened().iter().map(|point| Vec3::from(*point)).collect();
    let polygons = [
        [0, 1, 2, 3],
        [1, 4, 5, 2],
        [2, 5, 6, 7],
        [7, 6, 8, 9],
        [7, 9, 15, 12],
        [12, 15, 10, 11],
        [12, 11, 14, 13],
    ];
    NavMesh::new(&vertices, polygons).unwrap()
}

/// One host for each way to find paths on a tile level.
fn on_grid_and_mesh(level: &Level, radius: f32) -> Vec<Host> {
    let on_level = || {
        let mut host = Host::new();
        host.world.set_level(level.clone());
        host
    };
    #[cfg(feature = "navmesh")]
    return [false, true]
        .map(|is_mesh| {
            let mut host = on_level();
            if is_mesh {
                host.world.build_navmesh(radius).unwrap();
            }
            host
        })
        .into();
    #[cfg(not(feature = "navmesh"))]
    (radius >= 0.0).then(on_level).into_iter().collect()
}

/// How deep any body is in a wall, by measuring to every cell around it.
fn depth_in_walls(world: &World) -> f32 {
    let Some(level) = world.level() else { return 0.0 };
    let depth = |body: &Body| {
        let here = ground(body.position);
        let (x, z) = Level::cell_at(here);
        let cells = (-2..=2).flat_map(|dz| (-2..=2).map(move |dx| (x + dx, z + dz)));
        let corners = cells.filter(|&(x, z)| level.is_solid(x, z));
        corners
            .map(|(x, z)| Vec2::new(x as f32, z as f32))
            .map(|low| body.radius - here.distance(here.clamp(low, low + 1.0)))
            .fold(0.0, f32::max)
    };
    world.bodies().filter(|body| !body.is_object).map(depth).fold(0.0, f32::max)
}

/// How deep any two solid bodies are in each other.
fn overlap(world: &World) -> f32 {
    let bodies: Vec<_> = world.bodies().filter(|body| body.is_solid).collect();
    let mut deepest = 0.0_f32;
    for (index, one) in bodies.iter().enumerate() {
        for other in bodies[..index].iter().filter(|other| !(one.is_prop() && other.is_prop())) {
            deepest =
                deepest.max(one.radius + other.radius - one.position.distance(other.position));
        }
    }
    deepest
}

/// Runs until so many cues have been raised or the seconds are up, with nobody in a wall. Gives the
/// deepest overlap on the way.
fn run_until(host: &mut Host, cues: usize, seconds: u32) -> f32 {
    let mut deepest = 0.0_f32;
    for _ in 0..host.world.tick_rate().ticks(seconds.into()) {
        host.run(1);
        deepest = deepest.max(overlap(&host.world));
        let depth = depth_in_walls(&host.world);
        assert!(depth < 2e-3, "{depth} deep in a wall on tick {}", host.world.tick().0);
        if host.names("cue").len() >= cues {
            break;
        }
    }
    deepest
}

fn arrivals(host: &Host) -> usize {
    host.ticks("cue", "arrived").len()
}
