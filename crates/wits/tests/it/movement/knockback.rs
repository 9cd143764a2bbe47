//! Knockback, for agents and for a player with no brain.

use wits::{Error, Level, Spawn, Vec3};

use super::{once, overlap, send};
use crate::host::{Host, at};

fn both() -> [Spawn; 2] {
    [Spawn::character("player"), Spawn::agent(&once("idler", "avoid: true", "wait: 99s"))]
}

#[test]
fn knockback_moves_and_stuns_a_player_and_an_agent_alike() {
    for spawn in both() {
        let mut host = Host::new();
        let id = host.spawn(spawn);
        host.world.knock_back(id, at(6.0, 0.0), 0.5).unwrap();
        for _ in 0..30 {
            assert!(host.world.is_stunned(id));
            host.run(1);
            assert_eq!(host.world.steering_of(id).unwrap().velocity, at(6.0, 0.0));
            assert_eq!(host.world.knockback_of(id), Some(at(6.0, 0.0)));
        }
        assert!(!host.world.is_stunned(id));
        host.run(30);
        assert_eq!(host.world.knockback_of(id), None);
        assert!(host.position(id).distance(at(3.0, 0.0)) < 1e-4);
    }
}

#[test]
fn knockback_stops_at_walls_and_props() {
    for spawn in both() {
        let mut host = Host::new();
        host.world.set_level(Level::new(9, 3).unwrap());
        host.spawn(Spawn::prop("rock").radius(1.4).at(at(2.0, 1.5)));
        let id = host.spawn(spawn.at(at(5.0, 1.5)));
        host.world.knock_back(id, at(500.0, 0.0), 0.2).unwrap();
        host.run(20);
        assert!(host.position(id).distance(at(8.7, 1.5)) < 1e-3);
        host.world.knock_back(id, at(-50.0, 0.0), 0.5).unwrap();
        for _ in 0..40 {
            host.run(1);
            assert!(overlap(&host.world) < 2e-3 && host.position(id).x > 2.0);
        }
    }
}

#[test]
fn a_move_and_its_timers_go_on_after_a_knockback() {
    let mut host = Host::new();
    let walker = once("walker", "stuck_after: 1s", "timeout: { after: 4s, do: { move_to: goal } }");
    let agent = send(&mut host, &walker, Vec3::ZERO, at(6.0, 0.0));
    host.run(30);
    host.world.knock_back(agent, at(-1.0, 1.0), 3.0).unwrap();
    let thinks = host.world.thinks();
    host.run(180);
    assert_eq!(host.world.thinks(), thinks);
    host.run(200);
    assert_eq!(host.names("cue"), ["arrived"]);
}

#[test]
fn a_bad_knockback_is_refused_and_one_ends_with_its_entity() {
    let mut host = Host::new();
    let id = host.spawn(Spawn::character("player"));
    assert_eq!(host.world.knock_back(id, Vec3::NAN, 1.0), Err(Error::NotFinite("a velocity")));
    assert!(host.world.knock_back(id, Vec3::X, -1.0).is_err());
    host.world.knock_back(id, Vec3::X, 9.0).unwrap();
    host.world.despawn(id).unwrap();
    assert_eq!(host.world.knock_back(id, Vec3::X, 1.0), Err(Error::Dead(id)));
    let newcomer = host.spawn(Spawn::character("player"));
    host.run(5);
    assert_eq!(host.position(newcomer), Vec3::ZERO);
}
