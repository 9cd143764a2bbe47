//! Paths lead round props, and a body that starts against one gets away.

use super::arrival::{go, on_every_ground};
use wits::navigate::{LinkId, NavMesh};
use wits::{Level, Rng, Spawn, Vec3};

use super::{arrivals, on_grid_and_mesh, once, send};
use crate::host::{Host, at, level};

#[test]
fn one_walker_finds_its_way_through_seventy_props() {
    for seed in 0..40 {
        for (mut host, body) in
            on_every_ground(30).into_iter().zip(["", "avoid: true", "acceleration: 6"])
        {
            let mut rng = Rng::new(seed);
            for _ in 0..70 {
                let place = at(rng.between(4.0, 26.0), rng.between(8.0, 22.0));
                host.spawn(Spawn::prop("rock").radius(rng.between(0.3, 1.0)).at(place));
            }
            let (why, end) = go(&mut host, body, "", [at(1.0, 15.0), at(29.0, 15.0)]);
            assert!(
                why.is_none() && end.distance(at(29.0, 15.0)) < 0.06,
                "{seed}: {why:?} at {end}"
            );
            assert!(host.world.tick().0 < 20 * 60, "{seed}");
        }
    }
}

#[test]
fn a_prop_in_a_door_sends_the_walker_to_another_door_or_a_link() {
    let rows =
        ["....#....", ".........", "....#....", "....#....", "....#....", "....#....", "........."];
    for (plugs, has_link, why) in
        [(1, false, None), (2, true, None), (2, false, Some("unreachable"))]
    {
        for mut host in on_grid_and_mesh(&level(&rows), 0.3) {
            for z in [1.5, 6.5].into_iter().take(plugs) {
                host.spawn(Spawn::prop("barrel").at(at(4.5, z)));
            }
            if has_link {
                host.world.add_link(LinkId(1), "climb", [at(3.5, 4.5), at(5.5, 4.5)], 9.0).unwrap();
            }
            send(&mut host, &once("walker", "", "move_to: goal"), at(0.5, 1.5), at(8.5, 1.5));
            host.run(600);
            assert_eq!(host.names("move_failed").first().copied(), why);
            assert_eq!(
                (host.names("request").len(), arrivals(&host)),
                (has_link.into(), 2 - plugs)
            );
        }
    }
}

#[test]
fn props_are_part_of_the_games_own_mesh() {
    let corners =
        [at(0.0, 0.0), at(12.0, 0.0), at(12.0, 4.0).with_y(1.0), at(0.0, 4.0).with_y(1.0)];
    for (count, why) in [(3, None), (4, Some("unreachable"))] {
        let mut host = Host::new();
        host.world.set_navmesh(NavMesh::new(&corners, [[0, 1, 2, 3]]).unwrap(), 0.3).unwrap();
        for index in 0..count {
            host.spawn(Spawn::prop("crate").radius(0.5).at(at(6.0, 0.4 + 1.1 * index as f32)));
        }
        assert_eq!(go(&mut host, "", "", [at(1.0, 1.0), at(11.0, 1.0)]).0.as_deref(), why);
    }
}

#[test]
fn a_prop_that_is_put_down_on_the_way_or_that_moves_is_passed() {
    for is_moving in [false, true] {
        let mut host = Host::new();
        send(&mut host, &once("walker", "", "move_to: goal"), Vec3::ZERO, at(12.0, 0.0));
        host.run(30);
        let crates =
            [-0.6, 0.6].map(|z| host.spawn(Spawn::prop("crate").radius(0.5).at(at(6.0, z))));
        for _ in 0..420 {
            for id in crates.into_iter().filter(|_| is_moving) {
                host.world.set_pose(id, host.position(id) + at(0.0, 0.01), Vec3::ZERO).unwrap();
            }
            host.run(1);
        }
        assert_eq!(host.names("cue"), ["arrived"], "{is_moving}");
    }
}

#[test]
fn one_that_starts_between_a_wall_and_a_prop_walks_out() {
    for mut host in on_grid_and_mesh(&Level::new(20, 10).unwrap(), 0.3) {
        host.spawn(Spawn::prop("crate").radius(0.5).at(at(1.1, 5.0)));
        assert_eq!(go(&mut host, "avoid: true", "", [at(0.3, 5.0), at(15.0, 5.0)]).0, None);
    }
}
