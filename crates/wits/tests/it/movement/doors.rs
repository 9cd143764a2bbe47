//! Agents take turns where there is room for one.

use wits::{EntityId, Level, MaterialId, Rng, Settings, Spawn, Vec3, World};

use super::{arrivals, depth_in_walls, on_grid_and_mesh, once, overlap, run_until, send};
use crate::host::{Host, at, level, move_bodies};

const SIDE: i32 = 24;
const MOVE: &str = "move_to: { to: goal, range: 1 }";

/// Two square rooms, joined in the middle by a passage so many cells long and wide.
fn rooms(length: i32, width: i32) -> Level {
    let mut level = Level::new((2 * SIDE + length) as u32, SIDE as u32 + 1).unwrap();
    for z in (0..=SIDE).filter(|z| !(SIDE / 2..SIDE / 2 + width).contains(z)) {
        (SIDE..SIDE + length).for_each(|x| level.set(x, z, MaterialId::WALL).unwrap());
    }
    level
}

/// Sends blocks of agents to their mirror images in the other room: so many east, and so many west.
fn send_across(host: &mut Host, body: &str, leaf: &str, counts: [usize; 2]) -> Vec<EntityId> {
    let (walker, width) = (once("walker", body, leaf), host.world.level().unwrap().width() as f32);
    let mirror = |place: Vec3| place.with_x(width - place.x);
    let mut agents = Vec::new();
    for (side, count) in counts.into_iter().enumerate() {
        for index in 0..count {
            let start = at(19.5 - (index / 10) as f32, 7.5 + (index % 10) as f32);
            let goal = match leaf.contains("flow") {
                true => mirror(at(8.5, 12.5)),
                false => {
                    mirror(at(14.0 - (index / 10) as f32 * 0.6, 3.5 + (index % 10) as f32 * 2.0))
                }
            };
            let [from, to] = [start, goal].map(|it| if side == 0 { it } else { mirror(it) });
            agents.push(send(host, &walker, from, to));
        }
    }
    agents
}

struct Crossing {
    /// When each passed the middle, in seconds and in order, and whether it went east.
    passed: Vec<(f32, bool)>,
    /// How often, in a second, the average agent reversed its velocity from one tick to the next.
    reversals: f32,
}

impl Crossing {
    fn per_second(&self) -> f32 {
        (self.passed.len() - 1) as f32 / (self.passed[self.passed.len() - 1].0 - self.passed[0].0)
    }
}

/// Runs until all have arrived, and checks that they do.
fn cross(host: &mut Host, agents: &[EntityId], case: &str) -> Crossing {
    let (middle, rate) = (host.world.level().unwrap().width() as f32 / 2.0, host.world.tick_rate());
    let mut waiting = Vec::from_iter(agents.iter().map(|id| (*id, host.position(*id).x < middle)));
    let (mut passed, mut deepest_overlap, mut reversals) = (Vec::new(), 0.0_f32, 0);
    let mut velocities = vec![Vec3::ZERO; agents.len()];
    while host.names("cue").len() < agents.len() && host.world.tick().0 < rate.ticks(400.0) {
        host.run(1);
        let now = rate.seconds(host.world.tick().0) as f32;
        let through =
            waiting.extract_if(.., |(id, goes_east)| (host.position(*id).x > middle) == *goes_east);
        passed.extend(through.map(|(_, goes_east)| (now, goes_east)));
        deepest_overlap = deepest_overlap.max(overlap(&host.world));
        let allowed = if case.contains("game's") { 0.03 } else { 2e-3 };
        assert!(depth_in_walls(&host.world) < allowed, "{case}: {}", depth_in_walls(&host.world));
        for (id, before) in agents.iter().zip(&mut velocities) {
            let velocity = host.world.steering_of(*id).unwrap().velocity;
            reversals += u32::from(std::mem::replace(before, velocity).dot(velocity) < -0.25);
        }
    }
    let seconds = rate.seconds(host.world.tick().0) as f32;
    let crossing = Crossing { passed, reversals: reversals as f32 / agents.len() as f32 / seconds };
    println!(
        "{case}: {} of {} in {seconds:.0} s, {:.2} a second, overlap {:.3}, {:.3} reversals {:?}",
        arrivals(host),
        agents.len(),
        crossing.per_second(),
        deepest_overlap,
        crossing.reversals,
        host.names("move_failed").first()
    );
    assert_eq!(arrivals(host), agents.len(), "{case}: {:?}", host.names("move_failed"));
    assert!(
        deepest_overlap <= 0.1 * host.world.body(agents[0]).unwrap().radius,
        "{case}: {deepest_overlap}"
    );
    crossing
}

/// One crossing on each kind of ground.
fn crossings(level: &Level, body: &str, leaf: &str, counts: [usize; 2]) -> Vec<Crossing> {
    let mut hosts = on_grid_and_mesh(level, 0.3);
    // The same polygons as a game's own mesh, whose rim is the only wall.
    if let Some(mesh) = hosts.last().and_then(|host| host.world.navmesh()).cloned() {
        hosts.extend(on_grid_and_mesh(level, 0.3).into_iter().take(1));
        hosts[2].world.set_navmesh(mesh, 0.3).unwrap();
    }
    let hosts = hosts
        .into_iter()
        .zip(["grid", "mesh", "game's mesh"])
        .take(if body.contains("radius") { 2 } else { 3 });
    let run = |(mut host, ground): (Host, _)| {
        let agents = send_across(&mut host, body, leaf, counts);
        cross(
            &mut host,
            &agents,
            &format!("{counts:?} on a {ground} {} wide, {body}, {leaf}", level.width()),
        )
    };
    hosts.map(run).collect()
}

fn check_door(count: usize) {
    let [one_way, both_ways] = [[count, 0], [count / 2; 2]]
        .map(|counts| crossings(&rooms(1, 1), "avoid: true", MOVE, counts));
    for (one_way, both_ways) in one_way.iter().zip(&both_ways) {
        assert!(one_way.per_second() > 2.0, "{}", one_way.per_second());
        assert!(both_ways.per_second() >= 0.8 * one_way.per_second());
        assert!(both_ways.reversals < 0.1, "{}", both_ways.reversals);
        // Nobody waits for the last turn to end.
        let turns = both_ways.passed.chunk_by(|a, b| a.1 == b.1).rev().skip(1);
        let longest = turns.map(|turn| turn[turn.len() - 1].0 - turn[0].0).fold(0.0, f32::max);
        assert!(longest < 15.0, "one side waited {longest} s");
    }
}

#[test]
fn fifty_pass_a_door_both_ways_nearly_as_fast_as_one_way() {
    check_door(50);
}

#[test]
fn two_hundred_pass_a_door_both_ways_nearly_as_fast_as_one_way() {
    check_door(200);
}

/// Rooms of any size, a door anywhere in the wall, and agents and goals scattered at random.
fn check_scattered(seed: u64) {
    let mut rng = Rng::new(seed);
    let (side, length) = (12 + rng.below(10) as i32, [1, 1, 2, 8][rng.below(4)]);
    let (door, count) = (rng.below(side as usize) as i32, [100, 50, 50, 100][rng.below(4)]);
    let leaf = [MOVE, "move_to: goal"][rng.below(2)];
    let mut level = Level::new((2 * side + length) as u32, side as u32).unwrap();
    for z in (0..side).filter(|z| *z != door) {
        (side..side + length).for_each(|x| level.set(x, z, MaterialId::WALL).unwrap());
    }
    for is_one_way in [true, false] {
        let mut host = on_grid_and_mesh(&level, 0.3)
            .into_iter()
            .take(1 + seed as usize % 2)
            .next_back()
            .unwrap();
        let (walker, mut agents) = (once("walker", "avoid: true", leaf), Vec::new());
        let mut taken = Vec::<Vec3>::new();
        for index in 0..count {
            let mut spot = |is_east: bool, from_wall: f32| loop {
                let x = rng.between(0.5, side as f32 - from_wall);
                let spot = at(
                    if is_east { level.width() as f32 - x } else { x },
                    rng.between(0.5, side as f32 - 0.5),
                );
                if taken.iter().all(|other| other.distance(spot) > 0.65) {
                    taken.push(spot);
                    break spot;
                }
            };
            let is_east = !is_one_way && index % 2 == 1;
            agents.push(send(&mut host, &walker, spot(is_east, 0.5), spot(!is_east, 3.0)));
        }
        cross(&mut host, &agents, &format!("seed {seed}"));
    }
}

#[test]
fn all_arrive_wherever_they_start_and_wherever_the_door_is() {
    (0..12).for_each(check_scattered);
}

#[test]
fn fifty_pass_a_long_passage_both_ways() {
    crossings(&rooms(8, 1), "avoid: true", MOVE, [25, 25]);
}

#[test]
fn two_crowds_take_turns_where_a_few_can_pass_abreast() {
    for (length, width) in [(1, 2), (8, 2), (1, 3), (4, 5)] {
        crossings(&rooms(length, width), "avoid: true", MOVE, [60, 60]);
    }
}

#[test]
fn bodies_of_every_kind_take_turns() {
    let bodies = [
        "avoid: { every: 100ms }",
        "avoid: true, acceleration: 4",
        "avoid: true, speed: 1",
        "avoid: true, speed: 8",
        "avoid: true, radius: 0.45",
        "avoid: true, radius: 0.15",
    ];
    for body in bodies {
        crossings(&rooms(3, 1), body, MOVE, [20, 20]);
    }
    crossings(&rooms(3, 1), "avoid: true", "move_to: { to: goal, flow: true }", [20, 20]);
}

#[test]
fn one_gets_through_against_a_stream() {
    for crossing in crossings(&rooms(4, 1), "avoid: true", MOVE, [90, 1]) {
        let (when, _) = crossing.passed.iter().find(|(_, goes_east)| !goes_east).unwrap();
        assert!(*when < 20.0, "{when}");
    }
}

#[test]
fn those_who_start_in_a_passage_face_to_face_back_out_of_it() {
    let cases = [
        (5, "true"),
        (1, "true"),
        (9, "true"),
        (3, "{ every: 100ms }"),
        (5, "true, radius: 0.45"),
        (4, "true, acceleration: 5"),
    ];
    let hosts =
        |case| on_grid_and_mesh(&rooms(12, 1), 0.3).into_iter().map(move |host| (host, case));
    for (mut host, (eastbound, avoid)) in cases.into_iter().flat_map(hosts) {
        let walker = once("walker", &format!("avoid: {avoid}"), MOVE);
        let agents = Vec::from_iter((0..10).map(|index| {
            let goal = at(if index < eastbound { 45.0 } else { 15.0 }, 4.0 + 2.0 * index as f32);
            send(&mut host, &walker, at(25.5 + index as f32, 12.5), goal)
        }));
        cross(&mut host, &agents, &format!("{eastbound} face the rest, {avoid}"));
    }
}

#[test]
fn agents_take_turns_between_two_props() {
    for mut host in on_grid_and_mesh(&rooms(1, 3), 0.3) {
        for z in [12.3, 14.7] {
            host.spawn(Spawn::prop("barrel").radius(0.75).at(at(24.5, z)));
        }
        let agents = send_across(&mut host, "avoid: true", MOVE, [20, 20]);
        cross(&mut host, &agents, "props");
    }
}

#[test]
fn all_in_a_line_are_stuck_when_the_door_is_blocked_for_good() {
    let mut host = on_grid_and_mesh(&rooms(1, 1), 0.3).remove(0);
    host.spawn(Spawn::character("player").radius(0.45).at(at(24.5, 12.5)));
    send_across(&mut host, "avoid: true", MOVE, [30, 0]);
    // Whoever moves up to the door as others give up begins to wait afresh.
    host.run(2 * 40 * 60);
    assert_eq!(host.names("move_failed"), ["stuck"; 30]);
}

#[test]
fn a_jam_has_one_hash_on_any_threads_asleep_or_awake_and_through_a_save() {
    let jam = |change: fn(&mut Settings)| {
        let mut host = Host::with(change);
        host.world.set_level(rooms(2, 1));
        host.spawn(Spawn::prop("barrel").at(at(22.0, 12.0)));
        send_across(&mut host, "avoid: true", MOVE, [100, 100]);
        host.world
    };
    let hashes = |world: &mut World, count| {
        let stretch = |_| {
            for _ in 0..97 {
                world.step();
                move_bodies(world);
            }
            world.state_hash()
        };
        Vec::from_iter((0..count).map(stretch))
    };
    let expected = hashes(&mut jam(|it| it.threads = 1), 8);
    assert_eq!(hashes(&mut jam(|it| it.threads = 3), 8), expected);
    assert_eq!(hashes(&mut jam(|it| it.always_awake = true), 8), expected);
    let (mut world, walker) = (jam(|_| {}), once("walker", "avoid: true", MOVE));
    for hash in expected {
        let save = world.save(&[]).unwrap();
        world = World::new(Settings::default());
        world.reload(&walker);
        world.load(&save).unwrap();
        assert_eq!(hashes(&mut world, 1), [hash]);
    }
}

#[test]
fn all_visit_a_blind_passage_or_a_tiny_shop_and_come_back() {
    // The rows at the height of the door and above it. The counter is in the last open cell.
    for (ways, count) in [(["########", "........"], 6), (["#..#####", "...#####"], 20)] {
        let mut rows = vec![format!("{}########", ".".repeat(12)); 13];
        (rows[5], rows[6]) = ways.map(|way| ".".repeat(12) + way).into();
        let counter = rows[6].rfind('.').unwrap();
        let errand = format!(
            "sequence: [ {{ move_to: {{ to: [{counter}.5, 6.5], range: 1 }} }}, {{ wait: 1s }}, {{ move_to: {{ to: goal, range: 0.5 }} }} ]"
        );
        let shop = level(&Vec::from_iter(rows.iter().map(String::as_str)));
        for mut host in on_grid_and_mesh(&shop, 0.3) {
            let walker = once("walker", "avoid: true", &errand);
            for index in 0..count {
                let home = at(2.0 + (index / 11) as f32, 1.0 + (index % 11) as f32);
                send(&mut host, &walker, home, home);
            }
            run_until(&mut host, count, 180);
            assert_eq!(arrivals(&host), count, "{:?}", host.names("move_failed"));
        }
    }
}

#[test]
fn nobody_settles_for_a_bare_point_with_a_wall_in_between() {
    for mut host in on_grid_and_mesh(&rooms(1, 1), 0.3) {
        let sees_it = "self.position.x > 24 or abs(self.position.z - 12.5) < 0.5";
        let errand = format!("sequence: [ {{ move_to: goal }}, {{ condition: {sees_it} }} ]");
        let walker = once("walker", "avoid: true", &errand);
        for index in 0..40 {
            let start = at(14.0 + (index / 10) as f32, 8.0 + (index % 10) as f32);
            send(&mut host, &walker, start, at(28.0, 12.5));
        }
        run_until(&mut host, 40, 90);
        assert_eq!(arrivals(&host), 40, "{:?}", host.names("move_failed"));
    }
}

#[test]
fn why_tells_who_waits_at_a_door() {
    let mut host = on_grid_and_mesh(&rooms(1, 1), 0.3).remove(0);
    let agents = send_across(&mut host, "avoid: true", MOVE, [20, 20]);
    let waiting = |host: &Host| {
        let why = |id: &EntityId| host.world.why(*id).unwrap().to_string();
        agents.iter().filter(|id| why(id).contains("waits its turn at a passage")).count()
    };
    host.run(240);
    assert!(waiting(&host) >= 15, "{}", waiting(&host));
    run_until(&mut host, 40, 60);
    assert_eq!(waiting(&host), 0);
}
