//! Moves with no place to go: fleeing, steering and strolling.

use super::arrival::outcome;
use wits::{Level, Spawn};

use super::{depth_in_walls, on_grid_and_mesh, once, send};
use crate::host::{at, brain, level};

#[test]
fn whoever_flees_finds_the_way_out_of_a_corner_or_is_stuck_at_the_far_end() {
    let rows = ["....#.........", "....#.........", "....#.........", ".............."];
    for (range, why) in [(8, None), (20, Some("stuck"))] {
        for mut host in on_grid_and_mesh(&level(&rows), 0.3) {
            let coward =
                once("rat", "", &format!("flee: {{ from: goal, range: {range}, reason: why }}"));
            let rat = send(&mut host, &coward, at(3.0, 0.5), at(1.0, 1.5));
            let (reason, end) = outcome(&mut host, rat, 20);
            assert_eq!(reason.as_deref(), why);
            assert!(end.distance(at(1.0, 1.5)) >= (range as f32).min(12.5), "{end}");
        }
    }
}

#[test]
fn steering_runs_along_a_wall_and_not_into_it() {
    let mut host = on_grid_and_mesh(&Level::new(6, 40).unwrap(), 0.3).remove(0);
    let rat = send(
        &mut host,
        &once("rat", "", "steer: [ { away: goal } ]"),
        at(4.0, 20.0),
        at(1.0, 20.0),
    );
    host.run(180);
    assert!(host.position(rat).distance(at(1.0, 20.0)) > 7.0 && depth_in_walls(&host.world) < 2e-3);
}

#[test]
fn strolls_stay_where_the_body_has_a_way() {
    let rows = [
        ".....#.........",
        ".....#.........",
        "...............",
        ".....#.........",
        ".....#.........",
    ];
    for leaf in ["move_to: 'random_point([7, 2], 30)'", "wander: { around: [7, 2], radius: 8 }"] {
        for mut host in on_grid_and_mesh(&level(&rows), 0.7) {
            let ogre = brain("ogre", &format!("body: {{ radius: 0.7 }}\nbehavior: {{ {leaf} }}"));
            let agent = host.spawn(Spawn::agent(&ogre).at(at(2.0, 2.0)));
            host.spawn(Spawn::prop("rock").at(at(0.5, 0.5)));
            let mut walked = 0.0;
            for _ in 0..3600 {
                let before = host.position(agent);
                host.run(1);
                walked += before.distance(host.position(agent));
            }
            assert!(walked > 60.0 && host.names("move_failed").is_empty(), "{leaf}: {walked}");
        }
    }
}
