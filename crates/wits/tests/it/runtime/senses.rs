//! Sight, hearing, memory of targets, and rays.

use wits::{Answerer, EntityId, Material, Spawn, Value};

use crate::host::{Host, at, brain, level};

const IDLE: &str = "behavior: { wait: 999s }";

fn watcher(host: &mut Host, senses: &str) -> EntityId {
    let brain = brain("watcher", &format!("senses: {senses}\n{IDLE}"));
    host.spawn(Spawn::agent(&brain).at(at(0.5, 0.5)).faction("guards"))
}

fn thief(x: f32, z: f32) -> Spawn {
    Spawn::character("thief").at(at(x, z)).faction("thieves").label("thief")
}

fn sees(host: &Host, observer: EntityId, target: EntityId) -> bool {
    host.world
        .perception(observer)
        .unwrap()
        .contact(target)
        .is_some_and(|contact| contact.is_visible)
}

#[test]
fn a_despawned_enemy_is_lost_once_and_its_id_does_not_name_the_newcomer() {
    let mut host = Host::new();
    let guard = watcher(&mut host, "{ sight: { range: 20 } }");
    let old = host.spawn(thief(5.0, 0.0));
    assert_eq!(host.run(3), "0 seen thief");
    host.world.despawn(old).unwrap();
    let new = host.spawn(thief(5.0, 0.0).label("newcomer"));
    assert_eq!(new.index(), old.index());
    assert_eq!(host.run(30), "3 lost thief, 3 seen newcomer");
    assert!(host.world.body(old).is_none() && !sees(&host, guard, old));
}

#[test]
fn a_guard_searches_where_it_last_sensed_its_target_and_forgets_once() {
    let guard = brain(
        "guard",
        "
        memory: { foe: entity }
        senses: { sight: { range: 20 }, forget: 4s }
        behavior:
          machine:
            transitions: [ { event: forgot_hostile, to: give_up } ]
            states:
              watch: { transitions: [ { event: lost_hostile, to: search, set: { foe: event.who } } ] }
              search: { do: { sequence: [ { wait: 500ms }, { move_to: last_sensed(foe) } ] } }
              give_up: {}",
    );
    let mut host = Host::new();
    host.world.set_level(level(&["........", "########", "........"]));
    let guard = host.spawn(Spawn::agent(&guard).at(at(0.5, 0.5)).faction("guards"));
    let target = host.spawn(thief(5.5, 0.5));
    host.run(5);
    host.world.teleport(target, at(5.5, 2.5)).unwrap();
    host.run(5);
    host.world.teleport(target, at(1.5, 2.5)).unwrap();
    host.run(600);
    assert!(host.position(guard).distance(at(5.5, 0.5)) < 0.1);
    assert_eq!(host.ticks("enter", "give_up"), [244]);
}

#[test]
fn visibility_scales_the_range() {
    for (distance, visibility, is_seen) in
        [(12.0, 0.5, false), (8.0, 0.5, true), (35.0, 2.0, true), (0.1, 0.0, false)]
    {
        let mut host = Host::new();
        let guard = watcher(&mut host, "{ sight: { range: 20 } }");
        let target = host.spawn(thief(0.5 + distance, 0.5).visibility(visibility));
        host.run(1);
        assert_eq!(sees(&host, guard, target), is_seen, "{visibility} at {distance}");
    }
}

#[test]
fn the_cone_is_measured_from_edge_to_edge() {
    let mut host = Host::new();
    let guard = watcher(&mut host, "{ sight: { range: 20, cone: 90 } }");
    let targets =
        [(5.5, 5.3), (5.5, 5.7), (5.5, -4.3), (-3.0, 0.5)].map(|(x, z)| host.spawn(thief(x, z)));
    host.run(1);
    assert_eq!(targets.map(|target| sees(&host, guard, target)), [true, false, true, false]);
}

#[test]
fn the_meter_fills_in_view_and_drains_out_of_it() {
    let mut host = Host::new();
    let guard = watcher(&mut host, "{ sight: { range: 20 }, meter: { fill: 0.5, drain: 0.1 } }");
    let target = host.spawn(thief(5.0, 0.0));
    let meter = |host: &Host| host.world.perception(guard).unwrap().contact(target).unwrap().meter;
    host.run(61);
    assert!((meter(&host) - 0.5).abs() < 1e-3);
    host.world.set_visibility(target, 0.0).unwrap();
    host.run(120);
    assert!((meter(&host) - 0.3).abs() < 1e-3);
}

#[test]
fn five_hundred_observers_are_served_in_ten_ticks_of_fifty_rays() {
    let mut host = Host::with(|settings| settings.ray_budget = Some(50));
    let watcher = brain(
        "watcher",
        &format!("senses: {{ sight: {{ range: 90 }}, notices: [ hostile ] }}\n{IDLE}"),
    );
    for index in 0..500 {
        let place = at((index % 25) as f32, (index / 25) as f32);
        host.spawn(Spawn::agent(&watcher).at(place).faction("guards"));
    }
    host.spawn(thief(30.0, 30.0));
    host.run(12);
    let expected: Vec<u64> = (0..500).map(|index| index / 50).collect();
    assert_eq!(host.ticks("seen", "thief"), expected);
}

#[test]
fn the_game_can_answer_rays() {
    let mut host = Host::with(|settings| settings.rays = Answerer::Game);
    let guard = watcher(&mut host, "{ sight: { range: 20 } }");
    let target = host.spawn(thief(10.5, 0.5));
    host.run(1);
    for (clarity, is_seen) in
        [(Some(0.0), false), (Some(0.6), true), (None, true), (Some(0.4), false)]
    {
        let [ray] = host.world.rays() else { panic!("expected one ray") };
        assert_eq!((ray.observer, ray.target, ray.to), (guard, target, at(10.5, 0.5)));
        clarity.into_iter().for_each(|clarity| host.world.answer_ray(0, clarity).unwrap());
        host.run(1);
        assert_eq!(sees(&host, guard, target), is_seen, "{clarity:?}");
    }
    assert!(host.world.answer_ray(1, 1.0).is_err() && host.world.answer_ray(0, f32::NAN).is_err());
}

/// Whether a guard with ranges of 20 sees and hears a thief 10 away, with `between` in the way.
fn senses_through(between: char, loudness: f32, through: &str) -> (bool, bool) {
    let mut host = Host::new();
    let mut level = level(&[&format!(".....{between}.....")]);
    if between == 'g' {
        let mut glass = Material::new("glass");
        glass.sound = 0.1;
        let glass = level.define(glass).unwrap();
        level.set(5, 0, glass).unwrap();
    }
    host.world.set_level(level);
    let reach = format!("{{ range: 20, through: {{ {through} }} }}");
    let guard = watcher(&mut host, &format!("{{ sight: {reach}, hearing: {reach} }}"));
    let target = host.spawn(thief(10.5, 0.5));
    host.world.noise(target, at(10.5, 0.5), loudness).unwrap();
    host.run(2);
    (sees(&host, guard, target), host.ticks("heard", "thief") == [0])
}

#[test]
fn materials_damp_each_sense_on_their_own() {
    assert_eq!(senses_through('.', 0.6, ""), (true, true));
    assert_eq!(senses_through('.', 0.4, ""), (true, false));
    assert_eq!(senses_through('#', 1.0, ""), (false, false));
    assert_eq!(senses_through('#', 1.5, ""), (false, true));
    assert_eq!(senses_through('#', 1.0, "wall: 0.6"), (true, true));
    assert_eq!(senses_through('*', 0.6, ""), (false, true));
    assert_eq!(senses_through('*', 1.0, "bush: 0.6"), (true, true));
    assert_eq!(senses_through('g', 1.0, ""), (true, false));
}

#[test]
fn a_noise_tells_where_it_was_and_fades_with_distance() {
    let (mut host, guard) = Host::solo(
        "
        memory: { place: position, strength: 0 }
        senses: { hearing: { range: 10 } }
        behavior:
          machine:
            states:
              listen:
                transitions:
                  - { event: heard, to: listen, set: { place: event.at, strength: event.strength } }",
    );
    for (x, strength) in [(2.5, 0.75), (7.5, 0.25)] {
        host.world.noise(EntityId::NONE, at(x, 0.0), 1.0).unwrap();
        host.run(2);
        assert_eq!(host.world.get(guard, "place"), Ok(Value::from(at(x, 0.0))));
        assert_eq!(host.number(guard, "strength"), strength);
    }
}
