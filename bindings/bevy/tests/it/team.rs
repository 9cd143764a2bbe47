//! Groups, the clock, lists, claims, influence and smart objects.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::components::Transform;
use wits::Stamp;
use wits_bevy::*;

use crate::scene::{Scene, logged};

const SCOUT: &str = include_str!("../../../c/tests/team/scout.yaml");
const CAPTAIN: &str = include_str!("../../../c/tests/team/captain.yaml");
const GUEST: &str = include_str!("../../../c/tests/team/guest.yaml");
const KINDS: &str = include_str!("../../../c/tests/team/kinds.yaml");

fn scouts() -> (Scene, Agent) {
    let mut scene = Scene::new(WitsPlugin::default());
    let scout = Agent::new(scene.brain("scout.yaml", SCOUT));
    (scene, scout)
}

/// A group with a request open, and its one member.
fn alarmed() -> (Scene, Entity, Entity) {
    let (mut scene, scout) = scouts();
    let captain = Group::with_brain(scene.brain("captain.yaml", CAPTAIN));
    let squad = scene.spawn((Name::new("squad"), captain));
    let ann = scene.spawn((Name::new("ann"), scout, StartsIn::new(squad)));
    scene.run(1);
    let id = scene.id(squad);
    scene.wits().send(id, "alarm", &[("at", Vec3::X.into())]).unwrap();
    let signal = scene.request("signal");
    assert_eq!((signal.entity, signal.arg("to")), (squad, scene.id(ann).into()));
    scene.news();
    (scene, squad, ann)
}

#[test]
fn entities_start_in_a_group_share_its_keys_and_leave_with_it() {
    let (mut scene, scout) = scouts();
    let ann = scene.spawn(scout);
    let pack = scene.spawn((Name::new("pack"), Group::default().set("ammo", 7)));
    scene.ecs().entity_mut(ann).insert(StartsIn::new(pack));
    let bo = scene.spawn((Stimulus::character("player"), StartsIn::new(pack).role("leader")));
    scene.run(3);
    scene.ecs().entity_mut(pack).insert(Faction::new("wolves"));
    scene.run(1);
    let ([ann, bo, id], mut wits) = ([ann, bo, pack].map(|it| scene.id(it)), scene.wits());
    assert_eq!((wits.find_group("pack"), wits.members(id)), (Some(id), &[ann, bo][..]));
    assert_eq!((wits.leader(id), wits.shared_list(id, "met")), (Some(bo), &[ann][..]));
    assert_eq!(wits.get(id, "ammo"), Ok(7.into()));
    assert_eq!(wits.body(id).unwrap().faction, "wolves".into());

    assert_eq!(wits.leave(bo), Ok(true));
    scene.run(1);
    assert_eq!(scene.wits().members(id), [ann]);
    scene.ecs().despawn(pack);
    assert_eq!(scene.wits().group_of(ann), None);
    let late = scene.spawn((Name::new("stray"), Stimulus::character("dog"), StartsIn::new(pack)));
    scene.run(2);
    let late = scene.id(late);
    assert_eq!((scene.wits().group_of(late), logged("is no group to start in")), (None, 1));
}

#[test]
fn a_member_waits_for_its_groups_brain() {
    let (mut scene, scout) = scouts();
    let captain = Group::with_brain(scene.brain("captain.yaml", "wits: ["));
    let squad = scene.spawn(captain);
    let ann = scene.spawn((scout, StartsIn::new(squad)));
    scene.run(3);
    assert!(scene.ecs().get::<WitsId>(ann).is_none());
    scene.edit("captain.yaml", CAPTAIN);
    scene.until(|scene| scene.ecs().get::<WitsId>(ann).is_some());
    let (ann, squad) = (scene.id(ann), scene.id(squad));
    assert_eq!(scene.wits().group_of(ann), Some(squad));
}

#[test]
fn a_group_takes_its_saved_self_in_the_same_app_or_a_new_one() {
    let (mut before, squad, _) = alarmed();
    let save = before.wits().save(b"").unwrap();
    before.wits().load(&save).unwrap();
    before.wits().despawn_unclaimed();
    assert_eq!(before.request("signal").entity, squad);
    assert_eq!(before.news(), ["cancel signal", "request signal"]);
    before.ecs().despawn(squad);
    assert_eq!(before.news(), ["cancel signal"]);

    let (mut scene, scout) = scouts();
    let captain = Group::with_brain(scene.brain("captain.yaml", CAPTAIN));
    scene.run(1);
    scene.wits().load(&save).unwrap();
    let ann = scene.spawn((Name::new("ann"), scout));
    let squad = scene.spawn((Name::new("squad"), captain));
    assert_eq!(scene.request("signal").entity, squad);
    let (ann, squad) = (scene.id(ann), scene.id(squad));
    assert_eq!(scene.wits().members(squad), [ann]);
}

#[test]
fn of_the_groups_with_no_entity_only_one_that_a_brain_founded_outlasts_a_load() {
    let (mut scene, squad, _) = alarmed();
    let wolf =
        "{ wits: 1, brain: wolf, behavior: { sequence: [ { join: pack }, { wait: 60s } ] } }";
    let wolf = Agent::new(scene.brain("wolf.yaml", wolf));
    let (wolf, empty) = (scene.spawn(wolf), scene.spawn(Group::default()));
    scene.run(3);
    let save = scene.wits().save(b"").unwrap();
    scene.ecs().despawn(squad);
    scene.ecs().despawn(empty);
    scene.wits().load(&save).unwrap();
    assert_eq!(scene.wits().groups().count(), 3);
    scene.wits().despawn_unclaimed();
    scene.run(1);
    let (wolf, wits) = (scene.id(wolf), scene.wits());
    assert_eq!(Vec::from_iter(wits.groups()), [wits.group_of(wolf).unwrap()]);
}

#[test]
fn an_agent_reads_a_list_and_then_the_clock() {
    let (mut scene, scout) = scouts();
    let pair = [scene.spawn(scout), scene.spawn(Stimulus::character("player"))];
    scene.run(1);
    let ids = pair.map(|it| scene.id(it));
    scene.wits().set_list(ids[0], "friends", &ids).unwrap();
    scene.request("wave");
    scene.wits().set_clock(21.0, 24.0).unwrap();
    scene.request("sleep");
    assert!((22.0..22.1).contains(&scene.wits().clock()));
}

#[test]
fn a_line_forms_for_a_named_slot() {
    let (mut scene, scout) = scouts();
    let stall = scene.spawn(Stimulus::object("stall").named_slots("tap", 2));
    scene.run(1);
    let stall = scene.id(stall);
    let scouts = [(); 3].map(|()| scene.spawn(scout.clone().set("stall", stall)));
    scene.run(3);
    let (ids, wits) = (scouts.map(|it| scene.id(it)), scene.wits());
    assert_eq!(Vec::from_iter(wits.holders(stall)), ids[..2]);
    assert_eq!(wits.line(stall), ids[2..]);
}

#[test]
fn a_steady_stamp_follows_its_entitys_transform() {
    let (mut scene, scout) = scouts();
    scene.spawn(scout);
    let fire = scene.spawn((Stimulus::object("fire"), Transform::from_xyz(20.0, 0.0, 0.0)));
    scene.run(1);
    let id = scene.id(fire);
    scene.wits().set_stamps(id, &[Stamp::new("danger", 1.0, 4.0)]).unwrap();
    scene.run(20);
    assert_eq!((scene.news().len(), scene.wits().influence("danger", Vec3::X * 20.0)), (0, 1.0));
    scene.transform(fire).translation.x = 1.0;
    scene.request("flee");
    scene.wits().stamp(Vec3::X * 20.0, Stamp::new("danger", 3.0, 1.0)).unwrap();
    assert!((scene.wits().influence("danger", Vec3::X * 20.0) - 3.0).abs() < 0.01);
}

#[test]
fn a_file_of_kinds_is_an_asset_and_reloads() {
    let mut plugin = WitsPlugin::default();
    plugin.registry.kinds_file("things/kinds.yaml");
    let mut scene = Scene::new(plugin);
    scene.write("things/kinds.yaml", KINDS);
    let guest = Agent::new(scene.brain("ai/guest.yaml", GUEST));
    scene.spawn((guest, Kinematic));
    scene.spawn((Stimulus::object("piano"), Transform::from_xyz(2.0, 0.0, 0.0)));
    scene.request("play");
    scene.edit("things/kinds.yaml", &KINDS.replace("play", "tune"));
    scene.request("tune");
}
