//! Entities come and go, and faulty ones are reported.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use wits_bevy::*;

use crate::scene::{Scene, logged};

pub const DOG: &str = "{ wits: 1, brain: dog, memory: { bones: int }, actions: { bark: {} },
    behavior: { action: bark } }";

fn barking() -> (Scene, Entity) {
    let mut scene = Scene::new(WitsPlugin::default());
    let dog = Agent::new(scene.brain("dog.yaml", DOG));
    let dog = scene.spawn(dog);
    scene.request("bark");
    scene.news();
    (scene, dog)
}

#[test]
fn a_despawn_cancels_once_and_frees_the_body() {
    let (mut scene, dog) = barking();
    scene.ecs().despawn(dog);
    scene.run(3);
    assert_eq!(scene.news(), ["cancel bark"]);
    assert_eq!(scene.wits().bodies().count(), 0);
}

#[test]
fn removing_the_agent_ends_it_and_replacing_it_starts_afresh() {
    let (mut scene, dog) = barking();
    let (first, agent) = (scene.id(dog), scene.ecs().get::<Agent>(dog).unwrap().clone());
    scene.ecs().entity_mut(dog).insert(agent.set("bones", 2));
    scene.run(2);
    let second = scene.id(dog);
    assert_ne!(first, second);
    assert_eq!(scene.wits().get(second, "bones"), Ok(2.into()));
    assert_eq!(scene.news(), ["cancel bark", "request bark"]);

    scene.ecs().entity_mut(dog).remove::<Agent>();
    scene.run(2);
    assert_eq!(scene.news(), ["cancel bark"]);
    assert_eq!(scene.wits().bodies().count(), 0);
    assert!(scene.ecs().get::<WitsId>(dog).is_none());
}

#[test]
fn a_clone_is_an_agent_of_its_own() {
    let (mut scene, dog) = barking();
    let twin = scene.ecs().entity_mut(dog).clone_and_spawn();
    assert_eq!(scene.request("bark").entity, twin);
    assert_ne!(scene.id(dog), scene.id(twin));
}

#[test]
fn an_agent_that_an_observer_despawns_makes_no_request_later_in_that_step() {
    let mut scene = Scene::new(WitsPlugin::default());
    let dog = Agent::new(scene.brain("dog.yaml", DOG));
    let dogs = [scene.spawn(dog.clone()), scene.spawn(dog)];
    scene.app.add_observer(move |_: On<Request>, mut commands: Commands| {
        dogs.iter().for_each(|dog| commands.entity(*dog).despawn());
    });
    scene.run(3);
    assert_eq!(scene.told().requests.len(), 1);
    assert_eq!(scene.wits().bodies().count(), 0);
}

#[test]
fn a_bad_value_or_pose_is_logged_once_and_the_rest_go_on() {
    let (mut scene, dog) = barking();
    let agent = scene.ecs().get::<Agent>(dog).unwrap().clone();
    scene.spawn((Name::new("rex"), agent.clone().set("bone", 1)));
    scene.ecs().entity_mut(dog).insert(Name::new("fido"));
    scene.transform(dog).translation = Vec3::NAN;
    let sound = scene.spawn(agent);
    assert_eq!(scene.request("bark").entity, sound);
    scene.run(5);
    assert_eq!(logged("rex: unknown stat or memory key `bone`"), 1);
    assert_eq!(logged("fido: a position must be finite"), 1);
}

#[test]
fn a_stimulus_can_become_an_agent_and_go_back() {
    let mut scene = Scene::new(WitsPlugin::default());
    let (agent, toy) =
        (Agent::new(scene.brain("dog.yaml", DOG)), scene.spawn(Stimulus::prop("toy")));
    scene.run(2);
    scene.ecs().entity_mut(toy).insert(agent);
    scene.request("bark");
    scene.ecs().entity_mut(toy).remove::<Agent>();
    scene.run(2);
    let kinds: Vec<_> = scene.wits().bodies().map(|body| body.kind).collect();
    assert_eq!(kinds, ["toy".into()]);
}

#[test]
fn an_agent_far_from_every_point_of_interest_thinks_less() {
    let mut scene = Scene::new(WitsPlugin::xy(10.0));
    let dog = Agent::new(scene.brain("dog.yaml", DOG));
    scene.spawn(dog);
    scene.app.add_observer(|bark: On<Request>, mut wits: ResMut<Wits>| {
        wits.complete(bark.ticket, true);
    });
    scene.wits().set_lod_bands(&[(20.0, wits::Lod::every(1.0))]).unwrap();
    let barks_in_a_second = |scene: &mut Scene| {
        scene.run(32);
        scene.news();
        scene.run(64);
        scene.news().len()
    };
    let camera = scene.spawn(PointOfInterest);
    scene.transform(camera).translation.y = 250.0;
    assert!(barks_in_a_second(&mut scene) <= 2);
    scene.transform(camera).translation.y = 150.0;
    assert!(barks_in_a_second(&mut scene) >= 20);
    scene.ecs().despawn(camera);
    assert!(barks_in_a_second(&mut scene) <= 2);
}

#[test]
fn a_disabled_entity_leaves_the_world_until_it_is_enabled() {
    let (mut scene, dog) = barking();
    scene.ecs().entity_mut(dog).insert(Disabled);
    scene.run(3);
    assert_eq!(scene.news(), ["cancel bark"]);
    assert_eq!(scene.wits().bodies().count(), 0);
    scene.ecs().entity_mut(dog).remove::<Disabled>();
    assert_eq!(scene.request("bark").entity, dog);
}

#[test]
fn a_faction_that_is_removed_while_the_systems_do_not_run_is_not_missed() {
    let (mut scene, dog) = barking();
    scene.ecs().entity_mut(dog).insert(Faction::new("strays"));
    scene.run(2);
    scene.open_menu();
    scene.ecs().entity_mut(dog).remove::<Faction>();
    scene.run(10);
    scene.close_menu();
    scene.run(2);
    let id = scene.id(dog);
    assert_eq!(scene.wits().body(id).unwrap().faction, wits::Name::NONE);
}
