//! `in_sight`, `reachable` and `path_length`, against real moves and known answers.

use wits::navigate::{LinkId, NavMesh};
use wits::{Answerer, EntityId, MaterialId, Rng, Spawn, Value, Vec3, ground};

use super::{Ground, SIDE, open_point, spawn};
use crate::host::{Host, at, level};

/// The value of an expression on each tick, in `value`.
fn reader(host: &mut Host, place: Vec3, more: &str, expression: &str) -> EntityId {
    let file = format!(
        "
        {more}
        memory: {{ value: 0, p: position, e: entity }}
        behavior: {{ set: {{ value: '{expression}' }} }}
        "
    );
    spawn(host, &file, place)
}

fn read(host: &mut Host, agent: EntityId) -> f64 {
    host.world.step();
    Some(host.number(agent, "value")).filter(|it| *it < f64::MAX).unwrap_or(f64::INFINITY)
}

/// Checks both functions against the path of a real `move_to`, and says whether it had one.
fn matches_a_move(host: &mut Host, from: Vec3, to: Value, body: &str) -> bool {
    let ty = if to.entity().is_some() { "entity" } else { "position" };
    let file = format!(
        "
        {body}
        memory: {{ goal: {ty}, can: false, length: 0, why: name }}
        behavior:
          sequence:
            - set: {{ can: reachable(goal), length: path_length(goal) }}
            - selector: [ move_to: {{ to: goal, reason: why }}, wait: 9s ]
            - wait: 9s
        "
    );
    let agent = spawn(host, &file, from);
    host.world.set(agent, "goal", to).unwrap();
    let has_failed = |host: &Host| host.world.get(agent, "why").unwrap() != Value::None;
    let mut ticks = 0..30;
    while host.world.path(agent).is_empty() && !has_failed(host) && ticks.next().is_some() {
        host.world.step();
    }
    let (can, length) = (host.world.get(agent, "can").unwrap(), host.number(agent, "length"));
    assert_eq!(can, (!has_failed(host)).into(), "from {from} to {to:?}");
    assert_eq!(length == f64::MAX, has_failed(host), "from {from} to {to:?}");
    let (mut here, mut walked) = (from, 0.0);
    for waypoint in host.world.path(agent) {
        let leg = waypoint.position - std::mem::replace(&mut here, waypoint.position);
        walked += if waypoint.link.is_some() { leg.length() } else { ground(leg).length() };
    }
    let has_path = !host.world.path(agent).is_empty();
    assert!(
        !has_path || (f64::from(walked) - length).abs() < 0.02,
        "{walked} and {length}, from {from} to {to:?}"
    );
    host.world.despawn(agent).unwrap();
    has_path
}

#[test]
fn they_agree_with_moves_on_random_levels() {
    let mut counts = [0; 2];
    for seed in 0..24 {
        let (ground, rng) = (Ground::numbered(seed), &mut Rng::new(seed));
        let mut host = ground.host(rng);
        let own = ["", ", flight: { altitude: 2 }", ", links: { leap: false }"][seed as usize % 3];
        let body = format!("body: {{ radius: {}{own} }}", ground.radius);
        for trip in 0..10 {
            let from = open_point(&host, rng);
            let point = at(rng.between(0.0, SIDE as f32), rng.between(0.0, SIDE as f32));
            let to: Value = match trip % 3 {
                0 => {
                    host.spawn(Spawn::object("chest").at(point).radius(0.5).solid(trip == 9)).into()
                }
                _ => point.into(),
            };
            counts[usize::from(matches_a_move(&mut host, from, to, &body))] += 1;
        }
    }
    assert!(counts[0] > 30 && counts[1] > 100, "{counts:?}");
}

#[test]
fn on_floors_they_heed_one_way_and_locked_links() {
    let floor =
        |y| [[0.0, y, 0.0], [10.0, y, 0.0], [10.0, y, 10.0], [0.0, y, 10.0]].map(Vec3::from);
    let mesh = NavMesh::new(&[floor(0.0), floor(4.0)].concat(), [[0, 1, 2, 3], [4, 5, 6, 7]]);
    let mut host = Host::new();
    host.world.set_navmesh(mesh.unwrap(), 0.3).unwrap();
    let (top, bottom) = (Vec3::new(1.0, 4.0, 1.0), at(1.0, 1.0));
    host.world.add_link(LinkId(1), "drop", [top.with_x(9.0), bottom.with_x(9.0)], 1.0).unwrap();
    assert!(matches_a_move(&mut host, top, bottom.into(), ""));
    assert!(!matches_a_move(&mut host, bottom, top.into(), ""));
    let agent = reader(
        &mut host,
        top,
        "",
        "path_length([1, 0, 1]) + if(in_sight(self, [2, 0, 2]), 100, 0)",
    );
    assert_eq!(read(&mut host, agent), 8.0 + 4.0 + 8.0);
    host.world.set_link_locked(LinkId(1), true);
    assert_eq!(read(&mut host, agent), f64::INFINITY);
}

#[test]
fn a_platformer_reaches_only_the_ledges_that_it_can_jump_to() {
    let mut host = Host::new();
    let rows = [
        "..........",
        "........##",
        "..........",
        "..........",
        "..........",
        "..........",
        "...##.....",
        "##########",
    ];
    host.world.set_level(level(&rows));
    let body = "body: { platformer: { jump_height: 1.5, gravity: 20 } }";
    assert!(matches_a_move(&mut host, at(0.5, 6.7), at(6.5, 6.5).into(), body));
    assert!(!matches_a_move(&mut host, at(0.5, 6.7), at(8.5, 0.5).into(), body));
}

#[test]
fn a_remembered_length_follows_every_change() {
    let mut host = Host::new();
    host.world.set_level(level(&["..#..", ".....", "..#..", "..#..", "....."]));
    let agent = reader(&mut host, at(0.5, 1.5), "", "path_length([4.5, 1.5])");
    assert_eq!([read(&mut host, agent), read(&mut host, agent)], [4.0; 2]);
    let before = host.world.snapshot();
    let plug = host.spawn(Spawn::object("crate").at(at(2.5, 1.5)).radius(0.5).solid(true));
    assert!(read(&mut host, agent) > 6.0);
    host.world.despawn(plug).unwrap();
    assert_eq!(read(&mut host, agent), 4.0);
    host.world.set_cell(2, 1, MaterialId::WALL).unwrap();
    assert!((6.0..9.0).contains(&read(&mut host, agent)));
    host.world.set_cell(2, 4, MaterialId::WALL).unwrap();
    assert_eq!(read(&mut host, agent), f64::INFINITY);
    host.world.restore(&before);
    assert_eq!(read(&mut host, agent), 4.0);
}

#[test]
fn walls_block_sight_and_none_is_never_seen_or_reached() {
    let cases = [
        ("in_sight(self, [4.5, 0.5])", 0.0),
        ("in_sight([0.5, 1.5], [4.5, 1.5])", 1.0),
        ("in_sight(self, e) or in_sight(p, self) or reachable(p) or reachable(e)", 0.0),
        ("path_length(p) > 1e30 and path_length(e) > 1e30", 1.0),
    ];
    for (condition, expected) in cases {
        let mut host = Host::new();
        host.world.set_level(level(&["..#..", "..*.."]));
        let agent = reader(&mut host, at(0.5, 0.5), "", &format!("if({condition}, 1, 0)"));
        assert_eq!(read(&mut host, agent), expected, "{condition}");
    }
}

#[test]
fn with_no_level_of_its_own_the_ground_is_open() {
    let mut host = Host::with(|it| (it.paths, it.rays) = (Answerer::Game, Answerer::Game));
    let agent =
        reader(&mut host, at(0.0, 0.0), "", "if(in_sight(self, [3, 4]), path_length([3, 4]), 0)");
    assert_eq!(read(&mut host, agent), 5.0);
}
