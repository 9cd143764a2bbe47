//! Entities find their bodies again after a load.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use wits::Value;
use wits_bevy::*;

use crate::guard::{guard, player};
use crate::lifecycle::DOG;
use crate::scene::{GUARD, Scene};

/// A guard with an attack open, and the player.
fn fight() -> (Scene, Entity, Entity) {
    let mut scene = Scene::new(WitsPlugin::default());
    let (guard, player) = (guard(&mut scene, Name::new("ann")), player(&mut scene, Vec3::X * 7.0));
    let shout = scene.request("shout");
    scene.wits().complete(shout.ticket, true);
    scene.request("attack");
    scene.news();
    (scene, guard, player)
}

#[test]
fn in_a_new_app_entities_take_their_saved_bodies_and_open_requests() {
    let (mut before, guard, _) = fight();
    let save = before.wits().save(b"").unwrap();

    let mut scene = Scene::new(WitsPlugin::default());
    let agent = Agent::new(scene.brain("guard.yaml", GUARD));
    let player = scene.spawn(Stimulus::character("player"));
    let other = scene.spawn((Name::new("bob"), agent.clone()));
    scene.run(2);
    scene.wits().load(&save).unwrap();
    scene.run(2);
    let ann = scene.spawn((Name::new("ann"), agent));
    let attack = scene.request("attack");
    assert_eq!(attack.entity, ann);
    assert_eq!(scene.wits().entity(attack.arg("target").entity().unwrap()), Some(player));
    assert!(scene.position(ann).distance(before.position(guard)) < 0.1);
    assert_eq!(scene.position(player), Vec3::X * 7.0);
    assert_eq!(scene.ecs().get(player), Some(&Faction::new("thieves")));
    assert_eq!((scene.state(other), scene.wits().bodies().count()), ("patrol".into(), 3));
    assert!(scene.wits().complete(attack.ticket, true));
}

#[test]
fn a_load_cancels_what_was_open_and_a_bad_one_changes_nothing() {
    let (mut scene, guard, player) = fight();
    let save = scene.wits().save(b"").unwrap();
    assert!(scene.wits().load(&save[..20]).is_err());
    scene.run(2);
    assert!(scene.news().is_empty());

    scene.transform(player).translation.z = 1.0;
    scene.run(2);
    scene.wits().load(&save).unwrap();
    scene.run(2);
    assert_eq!(scene.news(), ["cancel attack", "request attack"]);
    assert_eq!((scene.state(guard), scene.position(player)), ("fight".into(), Vec3::X * 7.0));
}

#[test]
fn nameless_entities_keep_their_own_bodies_through_a_rollback() {
    let mut scene = Scene::new(WitsPlugin::default());
    let agent = Agent::new(scene.brain("dog.yaml", DOG));
    let dogs = [0, 1, 2].map(|bones| scene.spawn(agent.clone().set("bones", bones)));
    scene.run(2);
    let snapshot = scene.wits().snapshot();
    scene.ecs().despawn(dogs[0]);
    scene.run(2);
    scene.wits().restore(&snapshot);
    let again = scene.spawn(agent);
    scene.run(2);
    for (bones, dog) in [(0, again), (1, dogs[1]), (2, dogs[2])] {
        let id = scene.id(dog);
        assert_eq!(scene.wits().get(id, "bones"), Ok(Value::from(bones)));
    }
    assert_eq!(scene.wits().bodies().count(), 3);
}

#[test]
fn loads_from_a_pause_menu_show_at_once_and_request_once() {
    let (mut scene, _, player) = fight();
    let save = scene.wits().save(b"").unwrap();
    scene.open_menu();
    for _ in 0..2 {
        scene.transform(player).translation.z = 1.0;
        scene.wits().load(&save).unwrap();
        scene.run(1);
        let id = scene.id(player);
        assert_eq!(scene.wits().entity(id), Some(player));
        assert_eq!(scene.position(player), Vec3::X * 7.0);
    }
    scene.close_menu();
    scene.run(2);
    assert_eq!(scene.news(), ["cancel attack", "request attack"]);
}

#[test]
fn only_the_bodies_that_no_entity_takes_are_despawned() {
    let (mut scene, guard, player) = fight();
    let save = scene.wits().save(b"").unwrap();
    scene.ecs().despawn(player);
    scene.wits().load(&save).unwrap();
    scene.run(2);
    assert_eq!(scene.wits().bodies().count(), 2);

    scene.wits().load(&save).unwrap();
    scene.wits().despawn_unclaimed();
    scene.run(2);
    let id = scene.id(guard);
    assert_eq!(scene.wits().bodies().map(|body| body.id).collect::<Vec<_>>(), [id]);
    assert_eq!(scene.wits().get(id, "shouts"), Ok(1.into()));
}

#[test]
fn a_path_that_a_save_waits_for_is_asked_for_again() {
    let mut plugin = WitsPlugin::default();
    plugin.settings.paths = wits::Answerer::Game;
    let mut scene = Scene::new(plugin);
    let guard = guard(&mut scene, ());
    scene.run(5);
    let save = scene.wits().save(b"").unwrap();
    scene.wits().load(&save).unwrap();
    scene.run(1);
    let &[asked] = scene.wits().path_requests() else { panic!("one path is wanted") };
    scene.wits().answer_path(asked.ticket, Ok(&[asked.query.from, asked.query.to])).unwrap();
    scene.until(|scene| scene.position(guard).x > 5.0);
    assert!(scene.wits().path_requests().is_empty());
}
