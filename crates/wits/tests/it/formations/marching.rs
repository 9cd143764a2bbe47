//! A group that marches to a point.

use wits::{Level, MaterialId, Spawn, Vec2};

use super::*;
use crate::influence::{assert_one_course, mesh_of};

#[test]
fn every_shape_holds_in_the_open_with_no_stop_and_go() {
    let heading = Vec2::new(0.6, 0.8);
    for body in ["", "avoid: true, acceleration: 8"] {
        for (shape, slots) in SHAPES {
            let mut host = Host::new();
            let squad = squad(
                &mut host,
                &soldier(body, &format!("{shape}, to: goal")),
                5,
                Vec3::ZERO,
                at(21., 28.),
            );
            host.world.set(squad[2], "pace", 2.5).unwrap();
            host.run(400);
            let (mut worst, mut slowest, mut fastest) = (0f32, 9f32, 0f32);
            for _ in 0..240 {
                host.run(1);
                worst = worst.max(error(&host, &squad, heading, &slots));
                squad
                    .iter()
                    .map(|id| speed(&host, *id))
                    .for_each(|it| (slowest, fastest) = (slowest.min(it), fastest.max(it)));
            }
            println!("{shape} {body}: off by {worst}, speeds {slowest} to {fastest}");
            assert!(worst < 0.05 && slowest > 2.45 && fastest < 2.55, "{shape} {body}");
            host.run(420);
            assert_eq!(host.names("cue"), ["arrived"; 5], "{shape} {body}");
            assert!(error(&host, &squad, heading, &slots) < 0.15, "{shape} {body}");
        }
    }
}

/// Two rooms, and a door of one cell at `z`.
fn rooms(door: i32) -> Level {
    let mut level = Level::new(40, 17).unwrap();
    (0..17).filter(|z| *z != door).for_each(|z| level.set(20, z, MaterialId::WALL).unwrap());
    level
}

fn host_on(ground: &str, level: &Level) -> Host {
    let mut host = Host::new();
    host.world.set_level(level.clone());
    #[cfg(feature = "navmesh")]
    if ground != "grid" {
        host.world.build_navmesh(0.3).unwrap();
    }
    if ground == "game's mesh" {
        let mesh = host.world.navmesh().cloned().unwrap_or_else(|| mesh_of(level));
        host.world.set_navmesh(mesh, 0.3).unwrap();
    }
    host
}

fn pass_door(ground: &str, body: &str, door: i32, (shape, slots): (&str, [[f32; 2]; 4])) {
    let (mut host, goal) = (host_on(ground, &rooms(door)), at(35.5, door as f32 + 0.5));
    let squad =
        squad(&mut host, &soldier(body, &format!("{shape}, to: goal")), 5, at(7.5, 8.5), goal);
    let (mut gap, mut stops) = (f32::MAX, 0);
    while host.names("cue").is_empty() && host.world.tick().0 < 1200 {
        host.run(1);
        if (13.0..35.0).contains(&host.position(squad[0]).x) {
            gap = gap.min(least_gap(&host, &squad));
            stops += u32::from(speed(&host, squad[0]) < 0.3);
        }
    }
    let (ticks, error) = (host.world.tick().0, error(&host, &squad, Vec2::X, &slots));
    let case = format!(
        "{ground}, {body}, door {door}, {shape}: {ticks} ticks, gap {gap}, off by {error}, {stops} stops"
    );
    println!("{case}");
    assert_eq!(host.names("cue"), ["arrived"; 5], "{case}");
    assert!(ticks < 900 && gap > 0.55 && error < 0.2 && stops == 0, "{case}");
}

#[test]
fn a_formation_files_through_a_door_and_opens_out_again() {
    for (number, shape) in SHAPES.into_iter().enumerate() {
        for (other, ground) in ["grid", "mesh", "game's mesh"].into_iter().enumerate() {
            pass_door(ground, ["", "avoid: true"][(number + other) % 2], [8, 4][number % 2], shape);
        }
    }
}

#[test]
#[ignore = "long"]
fn every_shape_passes_every_door() {
    let mut failures = 0;
    for (shape, ground) in
        SHAPES.into_iter().flat_map(|it| ["grid", "mesh", "game's mesh"].map(|ground| (it, ground)))
    {
        for (body, door) in ["", "avoid: true"].into_iter().flat_map(|it| [(it, 8), (it, 4)]) {
            failures += u32::from(
                std::panic::catch_unwind(|| pass_door(ground, body, door, shape)).is_err(),
            );
        }
    }
    assert_eq!(failures, 0);
}

#[test]
fn ranks_close_after_a_loss_even_of_the_leader() {
    let mut host = Host::new();
    let mut squad = squad(&mut host, &soldier("", "to: goal"), 7, Vec3::ZERO, at(60., 0.));
    host.run(300);
    let inner =
        (1..7).max_by(|a, b| host.position(squad[*a]).x.total_cmp(&host.position(squad[*b]).x));
    host.world.despawn(squad.remove(inner.unwrap())).unwrap();
    host.run(120);
    assert!(error(&host, &squad, Vec2::X, &WEDGE) < 0.05);
    host.world.despawn(squad.remove(0)).unwrap();
    host.run(360);
    let heading = ground(at(60., 0.) - host.position(squad[0])).normalize();
    assert!(error(&host, &squad, heading, &WEDGE) < 0.05);
    host.run(700);
    assert_eq!(host.names("cue"), ["arrived"; 5]);
}

#[test]
fn nobody_crosses_another_to_reach_a_slot() {
    let (mut host, brain) = (Host::new(), soldier("", "shape: line, to: [30, 0]"));
    let group = host.spawn(Spawn::group("squad"));
    let sides = [0.0, -4.0, 2.5, -1.0, 1.0, 5.0, -2.0];
    let squad =
        sides.map(|z: f32| host.spawn(Spawn::agent(&brain).at(at(-z.abs(), z)).member_of(group)));
    host.run(400);
    assert_eq!(
        squad.map(|id| (host.position(id).z / 1.5).round()),
        [0., -3., 2., -1., 1., 3., -2.]
    );
}

#[test]
fn the_leader_slows_for_one_who_must_find_a_way_round_and_leaves_one_who_has_none() {
    for has_way in [true, false] {
        let mut level = rooms(0);
        level.set(20, 0, if has_way { MaterialId::GROUND } else { MaterialId::WALL }).unwrap();
        let mut host = host_on("grid", &level);
        let squad = squad(&mut host, &soldier("", "to: goal"), 3, at(23.5, 12.5), at(37.5, 12.5));
        host.world.teleport(squad[2], at(19.5, 12.5)).unwrap();
        host.run(120);
        assert!((0.5..0.7).contains(&speed(&host, squad[0])), "{}", speed(&host, squad[0]));
        host.run(720);
        let last = if has_way { "arrived" } else { "failed" };
        assert_eq!(host.names("cue"), ["arrived", "arrived", last]);
        assert_eq!(error(&host, &squad, Vec2::X, &WEDGE[..2]) < 0.15, has_way);
    }
}

#[test]
fn sleep_threads_saves_and_replays_change_no_bit() {
    let brain = soldier("avoid: true", "shape: form, to: goal");
    let set_up = |host: &mut Host| {
        host.world.set_level(rooms(8));
        // So that the members are on two pages, and so on two threads.
        (0..125).for_each(|_| _ = host.spawn(Spawn::object("stone")));
        squad(host, &brain, 5, at(18.5, 8.5), at(25.5, 8.5));
    };
    assert_one_course(330, set_up, |world| {
        let members = world.members(world.find_group("squad").unwrap()).to_vec();
        match world.tick().0 {
            52 => world.despawn(members[0]).unwrap(),
            100 => world.stun(members[1], 0.5).unwrap(),
            150 => world.set(members[0], "form", wits::Name::new("line")).unwrap(),
            _ => {}
        }
    });
}
