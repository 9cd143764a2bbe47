//! Links that are refused, locked, or take few at a time.

use wits::navigate::LinkId;
use wits::{EntityId, Ticket, Vec3, World};

use super::{arrivals, on_grid_and_mesh, once, overlap, reason, send};
use crate::host::{Host, at, level};

const MOVE: &str = "move_to: { to: goal, range: 0.5, reason: why }";

/// The game's side of links: it puts an agent at the far end some ticks after it asks.
#[derive(Default)]
pub struct Ferry {
    pub crossing: Vec<(Ticket, u32, Vec3, u64)>,
}

impl Ferry {
    /// Call it after each step.
    pub fn run(&mut self, world: &mut World, ticks: u64, succeeds: impl Fn(u32) -> bool) {
        let now = world.tick().0;
        self.crossing.extend(world.output().requests().map(|request| {
            let (link, to) = (request.args.get("link").number(), request.args.get("to").position());
            (request.ticket, link.unwrap() as u32, to.unwrap(), now + ticks)
        }));
        for (ticket, link, to, _) in self.crossing.extract_if(.., |it| it.3 <= now) {
            if succeeds(link) {
                world.set_pose(ticket.agent(), to, Vec3::ZERO).unwrap();
            }
            world.complete(ticket, succeeds(link));
        }
    }
}

/// Two rooms, with a hatch between them at the top, and a door far below.
fn with_hatch() -> Vec<Host> {
    let mut rows = ["....#...."; 12];
    rows[11] = ".........";
    let mut hosts = on_grid_and_mesh(&level(&rows), 0.3);
    for host in &mut hosts {
        host.world.add_link(LinkId(1), "hatch", [at(3.5, 0.5), at(5.5, 0.5)], 2.0).unwrap();
    }
    hosts
}

#[test]
fn a_refused_link_is_left_out_for_a_while() {
    let there_and_back =
        "repeat: { do: { sequence: [ { move_to: [8.5, 0.5] }, { move_to: [0.5, 0.5] } ] } }";
    for mut host in with_hatch() {
        let agent =
            send(&mut host, &once("walker", "speed: 20", there_and_back), at(0.5, 0.5), Vec3::ZERO);
        let mut ferry = Ferry::default();
        for tick in 0..100 * 60 {
            host.run(1);
            ferry.run(&mut host.world, 1, |_| false);
            if tick == 30 {
                let why = host.world.why(agent).unwrap().to_string();
                assert!(why.contains("leaves out link 1 (hatch)"), "{why}");
            }
        }
        let seconds = Vec::from_iter(host.ticks("request", "hatch").iter().map(|tick| tick / 60));
        assert!(matches!(seconds[..], [0, 30..34, 60..68, 90..100]), "{seconds:?}");
        assert!(host.names("move_failed").is_empty());
    }
}

#[test]
fn a_link_is_taken_only_by_those_who_may() {
    let bodies = [
        ("", [true, false]),
        ("links: { hatch: true }", [true, true]),
        ("links: [ hatch ]", [true, false]),
        ("links: { hatch: false }", [false, false]),
        ("links: [ rope ]", [false, false]),
    ];
    for (body, takes) in bodies {
        for leaf in ["move_to: goal", "move_to: { to: goal, flow: true }"] {
            for (is_locked, takes) in [false, true].into_iter().zip(takes) {
                for mut host in with_hatch() {
                    assert!(host.world.set_link_locked(LinkId(1), is_locked));
                    send(&mut host, &once("walker", body, leaf), at(0.5, 0.5), at(8.5, 0.5));
                    host.run(540);
                    let outcome = (host.names("request").len(), arrivals(&host));
                    assert_eq!(outcome, if takes { (1, 0) } else { (0, 1) }, "{body} {is_locked}");
                }
            }
        }
    }
}

#[test]
fn locking_a_link_turns_away_those_on_their_way_to_it() {
    for mut host in with_hatch() {
        send(&mut host, &once("walker", "", MOVE), at(0.5, 0.5), at(8.5, 0.5));
        host.run(30);
        assert!(host.world.set_link_locked(LinkId(1), true));
        assert!(!host.world.set_link_locked(LinkId(2), true));
        host.run(540);
        assert_eq!((host.names("request").len(), arrivals(&host)), (0, 1));
    }
}

#[test]
fn random_points_lie_behind_no_link_that_the_agent_may_not_take() {
    for mut host in on_grid_and_mesh(&level(&["....#...."; 4]), 0.3) {
        host.world.add_link(LinkId(1), "hatch", [at(3.5, 0.5), at(5.5, 0.5)], 2.0).unwrap();
        host.world.set_link_locked(LinkId(1), true);
        let stroll = "repeat: { times: 20, do: { move_to: 'random_point([4.5, 2], 4)' } }";
        send(&mut host, &once("walker", "speed: 30", stroll), at(0.5, 0.5), Vec3::ZERO);
        host.run(300);
        assert_eq!((arrivals(&host), host.names("move_failed").len()), (1, 0));
    }
}

#[test]
fn a_move_ends_when_every_way_is_refused_however_far_apart_they_are() {
    for mut host in on_grid_and_mesh(&level(&["....#...."; 12]), 0.3) {
        for (id, z) in [(0, 0.5), (1, 11.5)] {
            host.world.add_link(LinkId(id), "door", [at(3.5, z), at(5.5, z)], 2.0).unwrap();
        }
        let agent =
            send(&mut host, &once("walker", "retry_links: 1s", MOVE), at(0.5, 0.5), at(8.5, 0.5));
        let mut ferry = Ferry::default();
        for _ in 0..600 {
            host.run(1);
            ferry.run(&mut host.world, 1, |_| false);
        }
        assert_eq!((host.names("request").len(), reason(&host, agent)), (2, Some("refused")));
    }
}

#[test]
fn neither_a_wall_nor_a_body_that_cannot_move_keeps_an_agent_from_a_link() {
    let cases = [
        (3.9, 0.3, None),
        (3.5, 0.7, None),
        (3.5, 0.3, Some(3.5)),
        (3.5, 0.3, Some(2.7)),
        (3.5, 0.3, Some(5.5)),
    ];
    for (start, radius, statue) in cases {
        for mut host in on_grid_and_mesh(&level(&["....#...."; 7]), 0.3) {
            host.world
                .add_link(LinkId(0), "climb", [at(start, 3.5), at(9.0 - start, 3.5)], 2.0)
                .unwrap();
            let rooted = once("statue", "avoid: true, speed: 0", MOVE);
            statue.into_iter().for_each(|x| _ = send(&mut host, &rooted, at(x, 3.5), at(8.0, 6.0)));
            let walker = once("walker", &format!("avoid: true, radius: {radius}"), MOVE);
            send(&mut host, &walker, at(1.0, 1.0), at(8.0, 1.0));
            let mut ferry = Ferry::default();
            for _ in 0..420 {
                host.run(1);
                ferry.run(&mut host.world, 1, |_| true);
            }
            assert_eq!(arrivals(&host), 1, "{start} {radius} {statue:?}");
        }
    }
}

/// Sends 30 over a ladder that takes `ticks`, every `back`-th of them the other way. Gives the most
/// that were on it at once, and the seconds that it took.
fn climb(mut host: Host, body: &str, capacity: u16, ticks: u64, back: usize) -> (usize, u64) {
    let ends = [at(9.5, 4.5), at(11.5, 4.5)];
    for (id, ends) in [(LinkId(0), ends), (LinkId(1), [ends[1], ends[0]])] {
        host.world.add_link(id, "climb", ends, 4.0).unwrap();
        assert!(host.world.set_link_capacity(id, capacity));
    }
    let walker = once("walker", body, MOVE);
    let agents: Vec<EntityId> = Vec::from_iter((0..30).map(|number| {
        let left = at(0.5 + (number % 5) as f32, 1.5 + (number / 5) as f32);
        let right = at(21.0 - left.x, left.z);
        let (from, to) = if (number + 1) % back == 0 { (right, left) } else { (left, right) };
        send(&mut host, &walker, from, to)
    }));
    let (mut ferry, mut most) = (Ferry::default(), 0);
    while host.names("cue").len() < 30 && host.world.tick().0 < 40 * ticks + 6000 {
        host.run(1);
        ferry.run(&mut host.world, ticks, |_| true);
        most = most.max(ferry.crossing.len());
        assert!(capacity == 0 || ferry.crossing.iter().all(|it| it.1 == ferry.crossing[0].1));
        let is_due = body.contains("avoid") && host.world.tick().0.is_multiple_of(8);
        assert!(
            !is_due || overlap(&host.world) < 0.1,
            "{body} {capacity} {ticks} {back}: overlap on {:?}",
            host.world.tick()
        );
    }
    let reasons = Vec::from_iter(agents.iter().filter_map(|agent| reason(&host, *agent)));
    assert_eq!(arrivals(&host), 30, "{body} {capacity} {ticks} {back}: {reasons:?}");
    (most, host.world.tick().0 / 60)
}

#[test]
fn thirty_agents_queue_for_one_ladder_and_all_get_over() {
    let (open, mut narrow) = (["..........#.........."; 9], [".......#######......."; 9]);
    narrow[4] = open[4];
    let cases = [
        ("avoid: true", 0, 120, 99),
        ("avoid: true", 1, 480, 99),
        ("avoid: true, acceleration: 6", 1, 60, 2),
        ("avoid: { every: 100ms }", 0, 1, 3),
        ("", 3, 120, 99),
        ("", 3, 120, 2),
        ("", 0, 120, 2),
    ];
    for (body, capacity, ticks, back) in cases {
        for host in [open, narrow].iter().flat_map(|rows| on_grid_and_mesh(&level(rows), 0.3)) {
            let (most, seconds) = climb(host, body, capacity, ticks, back);
            println!(
                "{body}, capacity {capacity}, {ticks} ticks, {back}: {most} at once, {seconds} s"
            );
            match (body, capacity) {
                ("", 0) => assert!(most > 10),
                ("", _) if back > 30 => assert_eq!(most, usize::from(capacity)),
                // Whoever comes the other way waits until the ladder is empty, and so do those behind.
                ("", _) => assert!(most <= capacity.into()),
                _ => assert_eq!(most, 1),
            }
        }
    }
}
