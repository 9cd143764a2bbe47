//! The cheap sense: a sphere that says only what is visible.

use wits::sense::Relation;
use wits::{EntityId, Spawn, Vec3};

use crate::host::{Host, at, brain, level};

/// A red watcher whose jobs are named after the events that it gets.
fn watcher(sphere: &str) -> (Host, EntityId) {
    let events = ["seen_friendly", "seen_neutral", "seen_hostile", "seen_object", "lost"];
    let reactions = events.map(|event| format!("{{ event: {event}, job: {event} }}")).join(", ");
    let kinds = events.map(|event| format!("{event}: {{}}")).join(", ");
    let body = format!(
        "senses: {{ {sphere} }}\nbehavior: {{ jobs: {{ reactions: [{reactions}], kinds: {{ {kinds} }} }} }}"
    );
    let mut host = Host::new();
    let watcher = host.spawn(Spawn::agent(&brain("watcher", &body)).faction("red"));
    (host, watcher)
}

fn lists(host: &Host, watcher: EntityId) -> [Vec<EntityId>; 4] {
    let perception = host.world.perception(watcher).unwrap();
    [Relation::Friendly, Relation::Neutral, Relation::Hostile, Relation::Object]
        .map(|relation| perception.visible(relation).map(|contact| contact.id).collect())
}

fn person(faction: &str, position: Vec3) -> Spawn {
    Spawn::character("person").faction(faction).at(position)
}

#[test]
fn what_is_in_range_at_spawn_fills_the_four_lists_on_the_first_tick() {
    let (mut host, watcher) = watcher("sphere: { range: 10 }, every: 2s");
    host.world.set_level(level(&[".#......", "########"]));
    let behind_walls_or_the_back = [
        person("red", at(5.5, 0.5)),
        person("", at(-9.0, 0.0)),
        person("blue", at(0.0, 10.0)),
        Spawn::object("log").at(Vec3::new(0.0, 9.0, 0.0)),
    ];
    let near = behind_walls_or_the_back.map(|spawn| vec![host.spawn(spawn)]);
    host.spawn(person("blue", at(10.5, 0.0)));
    host.spawn(person("blue", Vec3::new(8.0, 8.0, 0.0)));
    host.run(1);
    assert_eq!(lists(&host, watcher), near);
    assert_eq!(host.names("job"), ["seen_friendly", "seen_neutral", "seen_hostile", "seen_object"]);
}

#[test]
fn nothing_flickers_at_either_edge() {
    for (sphere, outer) in [("range: 10", 11.0), ("range: 10, margin: 3", 13.0)] {
        let (mut host, _) = watcher(&format!("sphere: {{ {sphere} }}"));
        let enemy = host.spawn(person("blue", at(20.0, 0.0)));
        for (edge, events) in [(outer, 0), (10.0, 1), (outer - 0.3, 1), (outer, 2)] {
            for tick in 0..50 {
                let jitter = if tick % 2 == 0 { 0.2 } else { -0.2 };
                host.world.teleport(enemy, at(edge + jitter, 0.0)).unwrap();
                host.run(1);
            }
            assert_eq!(host.names("job"), ["seen_hostile", "lost"][..events], "{sphere} at {edge}");
        }
    }
}

#[test]
fn a_change_of_faction_in_range_is_reported_once_and_moves_it_between_lists() {
    let (mut host, watcher) = watcher("sphere: { range: 10 }");
    let other = host.spawn(person("red", at(3.0, 0.0)));
    host.run(5);
    host.world.set_faction(other, "blue").unwrap();
    host.run(5);
    assert_eq!(lists(&host, watcher), [vec![], vec![], vec![other], vec![]]);
    host.world.set_faction(watcher, "blue").unwrap();
    host.run(5);
    assert_eq!(lists(&host, watcher), [vec![other], vec![], vec![], vec![]]);
    assert_eq!(host.names("job"), ["seen_friendly", "seen_hostile", "seen_friendly"]);
}

#[test]
fn a_newcomer_is_seen_and_the_despawned_lost_while_those_who_only_move_wake_no_one() {
    let (mut host, watcher) = watcher("sphere: { range: 10 }");
    host.run(5);
    let enemy = host.spawn(person("blue", at(3.0, 0.0)));
    for tick in 0..100 {
        host.world.set_pose(enemy, at(3.0, tick as f32 / 20.0), Vec3::X).unwrap();
        host.run(1);
    }
    host.world.despawn(enemy).unwrap();
    host.run(5);
    assert_eq!((host.names("job"), host.world.thinks()), (vec!["seen_hostile", "lost"], 3));
    assert!(lists(&host, watcher).iter().all(Vec::is_empty));
}
