//! Formations where the going is hard.

use wits::navigate::LinkId;

use super::*;
use crate::host::level;

/// A wall at an x of 20, with a gate at a z of 6 if asked for.
fn two_rooms(has_gate: bool) -> Host {
    let (mut host, side) = (Host::new(), ".".repeat(20));
    let (wall, gate) = (format!("{side}#{side}"), format!("{side}.{side}"));
    let row = |z| if has_gate && z == 6 { gate.as_str() } else { wall.as_str() };
    host.world.set_level(level(&Vec::from_iter((0..13).map(row))));
    host
}

#[test]
fn all_cross_a_slow_link_once_and_form_up_beyond_it() {
    for goal in [27.5, 22.5] {
        let (mut host, ends) = (two_rooms(false), [at(19.5, 6.5), at(21.5, 6.5)]);
        host.world.add_link(LinkId(0), "climb", ends, 2.0).unwrap();
        host.world.set_link_capacity(LinkId(0), 1);
        let brain = soldier("avoid: true", "to: goal");
        let squad = squad(&mut host, &brain, 5, at(15.5, 6.5), at(goal, 6.5));
        let mut climbs: Vec<(wits::Ticket, u64)> = Vec::new();
        while host.names("cue").len() < 5 && host.world.tick().0 < 2400 {
            host.run(1);
            let now = host.world.tick().0;
            climbs.extend(host.world.output().requests().map(|it| (it.ticket, now + 120)));
            for (ticket, _) in climbs.extract_if(.., |it| it.1 <= now) {
                host.world.set_pose(ticket.agent(), ends[1], Vec3::ZERO).unwrap();
                host.world.complete(ticket, true);
            }
        }
        assert_eq!(host.names("cue"), ["arrived"; 5], "{goal}");
        assert_eq!([host.names("request").len(), host.names("cancel").len()], [5, 0], "{goal}");
        assert!(squad.iter().all(|id| host.position(*id).x > 21.0), "{goal}");
    }
}

#[test]
fn a_march_ends_where_there_is_no_room_for_every_slot() {
    let rows = [
        "############",
        "#.......#..#",
        "#..........#",
        "#.......#..#",
        "#.......####",
        "############",
    ];
    let starts =
        [[4.5, 2.5], [3.5, 1.5], [3.5, 3.5], [2.5, 2.5], [1.5, 1.5], [1.5, 3.5], [2.5, 4.5]];
    for (shape, goal) in [("wedge", at(4.5, 2.5)), ("ring", at(10.5, 2.5))] {
        let mut host = Host::new();
        host.world.set_level(level(&rows));
        let brain = soldier("avoid: true", &format!("shape: {shape}, to: goal"));
        let group = host.spawn(Spawn::group("squad"));
        for [x, z] in starts {
            host.spawn(Spawn::agent(&brain).at(at(x, z)).set("goal", goal).member_of(group));
        }
        host.run(1200);
        assert_eq!(host.names("cue"), ["arrived"; 7], "{shape}");
    }
}

#[test]
fn a_formation_passes_a_gate_at_a_low_level_of_detail() {
    for think_every in [0.0, 1.0] {
        let (mut host, brain) = (two_rooms(true), soldier("avoid: true", "to: goal"));
        for id in squad(&mut host, &brain, 5, at(5.5, 6.5), at(39.5, 6.5)) {
            host.world.set_lod(id, Some(wits::Lod::new(think_every, 0.0, 1.0))).unwrap();
        }
        host.run(1800);
        assert_eq!(host.names("cue"), ["arrived"; 5], "{think_every}");
    }
}
