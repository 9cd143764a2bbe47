//! The `detour/door` workload: shutting one door of `rooms`, until a path goes round it.
//!
//! Wits is timed from `set_cell` to the end of the step in which a walker has its new path. Detour is
//! timed from adding an obstacle to having the new path, with whichever size of tile is fastest.

use wits::{Brain, MaterialId, Registry, Settings, Spawn, Vec3, World};

use crate::detour::Detour;
use crate::harness::{Row, Workload, timed};
use crate::rooms::{Door, RADIUS, Rooms, SIDE, SPEED};

/// The doors that are shut in one round.
const DOORS: usize = 60;
const ROUNDS: usize = 5;
/// The other sizes of level at which the time is reported.
const OTHER_SIDES: [i32; 2] = [65, 2049];
/// The sizes of Detour's tiles that are tried, in voxels.
const TILE_SIDES: [i32; 5] = [8, 16, 32, 48, 64];
/// A path through a door is 4 long, and any other leads through three more rooms.
const ROUND_LENGTH: f32 = 6.0;

pub fn workload() -> Workload {
    Workload::new("detour/door", 0.2, || Ok(run()))
}

fn run() -> Row {
    for side in OTHER_SIDES {
        let rooms = Rooms::new(side);
        let mut world = world(&rooms);
        let times = (0..ROUNDS).map(|_| mean(&rooms, |door| shut_in_wits(&mut world, door)));
        eprintln!("detour/door: {:.0} µs at {side} × {side}", times.fold(f64::INFINITY, f64::min));
    }
    let rooms = Rooms::new(SIDE);
    let mut world = world(&rooms);
    let mut peers = TILE_SIDES.map(|side| Detour::new(&rooms.level, side));
    let baseline = || {
        let times = peers.iter_mut().map(|peer| mean(&rooms, |door| shut_in_detour(peer, door)));
        times.fold(f64::INFINITY, f64::min)
    };
    Row::best_of(ROUNDS, "µs", || mean(&rooms, |door| shut_in_wits(&mut world, door)), baseline)
}

/// The mean of the seconds that `shut` gives for doors all over the level, in microseconds.
fn mean(rooms: &Rooms, shut: impl FnMut(&Door) -> f64) -> f64 {
    let doors = rooms.doors.iter().step_by(rooms.doors.len().div_ceil(DOORS));
    let count = doors.len() as f64;
    doors.map(shut).sum::<f64>() * 1e6 / count
}

fn world(rooms: &Rooms) -> (World, Brain) {
    let mut settings = Settings::default();
    settings.threads = 1;
    let mut world = World::new(settings);
    world.set_level(rooms.level.clone());
    world.build_navmesh(RADIUS).unwrap();
    let walker = format!(
        "{{ wits: 1, brain: walker, body: {{ radius: {RADIUS}, speed: {SPEED} }},
            memory: {{ goal: position }}, behavior: {{ move_to: goal }} }}"
    );
    (world, Brain::parse("walker.yaml", &walker, &Registry::new()).unwrap())
}

fn length(from: Vec3, corners: impl Iterator<Item = Vec3>, to: Vec3) -> Option<f32> {
    let (end, length) =
        corners.fold((from, 0.0), |(at, sum), next| (next, sum + at.distance(next)));
    (wits::ground(end - to).length() < 0.5).then_some(length)
}

fn shut_in_wits((world, brain): &mut (World, Brain), door: &Door) -> f64 {
    let Door { cell: (x, z), sides: [from, to] } = *door;
    let walker = world.spawn(Spawn::agent(brain).at(from)).unwrap();
    world.set(walker, "goal", to).unwrap();
    // The length of the walker's path, once it has one and the mesh is whole.
    let step = |world: &mut World| {
        let lengths = (0..60).map(|_| {
            world.step();
            world.navmesh().and(length(from, world.path(walker).iter().map(|it| it.position), to))
        });
        lengths.flatten().next().expect("the walker has no path")
    };
    assert!(step(world) < ROUND_LENGTH, "the open door at {x}, {z} was not used");
    let (length, seconds) = timed(|| {
        world.set_cell(x, z, MaterialId::WALL).unwrap();
        step(world)
    });
    let is_shut = world.navmesh().is_some_and(|mesh| !mesh.is_clear(from, to));
    assert!(is_shut && length > ROUND_LENGTH, "a path does not go round the door at {x}, {z}");
    world.despawn(walker).unwrap();
    world.set_cell(x, z, MaterialId::GROUND).unwrap();
    world.step();
    seconds
}

fn shut_in_detour(detour: &mut Detour, door: &Door) -> f64 {
    let Door { cell, sides: [from, to] } = *door;
    let find = |detour: &mut Detour| {
        length(from, detour.path(from, to).iter().copied(), to).expect("Detour found no path")
    };
    assert!(find(detour) < ROUND_LENGTH, "Detour did not use the open door at {cell:?}");
    let ((obstacle, length), seconds) = timed(|| (detour.block(cell), find(detour)));
    assert!(length > ROUND_LENGTH, "Detour's path does not go round the door at {cell:?}");
    detour.unblock(obstacle);
    seconds
}
