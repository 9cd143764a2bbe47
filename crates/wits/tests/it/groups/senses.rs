use wits::sense::Contact;
use wits::{EntityId, Spawn, Tick};

use super::thinks_in;
use crate::host::{Host, at, brain};

const LOOKOUT: &str = "
    memory: { by: entity, tellings: int }
    senses: { sight: { range: 5 }, hearing: { range: 5 }, share: 0.5s, forget: 2s }
    behavior:
      machine:
        states:
          idle:
            transitions:
              - { event: told_hostile, to: idle, set: { by: event.by, tellings: tellings + 1 } }
";

/// Ann and Bo are far apart in a group with a brain, and only Ann can see the thief.
fn watch() -> (Host, [EntityId; 4]) {
    let (mut host, lookout) = (Host::new(), brain("lookout", LOOKOUT));
    let red = host.spawn(Spawn::group_with_brain("red", &lookout));
    let [ann, bo] = [("ann", 0.0), ("bo", 100.0)].map(|(name, x)| {
        let spawn = Spawn::agent(&lookout).label(name).faction("guards");
        host.spawn(spawn.at(at(x, 0.0)).member_of(red))
    });
    let thief = host.spawn(Spawn::character("thief").faction("thieves").at(at(3.0, 0.0)));
    (host, [red, ann, bo, thief])
}

fn contact(host: &Host, agent: EntityId, other: EntityId) -> Option<Contact> {
    host.world.perception(agent).unwrap().contact(other).copied()
}

#[test]
fn the_group_learns_after_the_delay_what_was_sensed_then() {
    let (mut host, [red, ann, bo, thief]) = watch();
    host.run(1);
    host.world.teleport(thief, at(50.0, 0.0)).unwrap();
    host.run(29);
    assert_eq!([red, bo].map(|id| contact(&host, id, thief)), [None, None]);
    host.run(1);
    for id in [red, bo] {
        let told = contact(&host, id, thief).unwrap();
        assert_eq!((told.position, told.sensed_at), (at(3.0, 0.0), Tick(0)));
        assert_eq!((told.is_visible, told.told_by()), (false, Some(ann)));
        assert_eq!(host.world.get(id, "by").unwrap(), ann.into());
    }
    assert_eq!(contact(&host, ann, thief).unwrap().told_by(), None);
    let why = host.world.why(bo).unwrap().to_string();
    assert!(why.contains("told by ann") && why.contains("in group red: leader ann"), "{why}");

    host.run(91);
    assert_eq!([red, ann, bo].map(|id| contact(&host, id, thief)), [None; 3], "forgotten on time");
    assert_eq!(thinks_in(&mut host, 200), 0);
    assert_eq!([ann, bo].map(|id| host.number(id, "tellings")), [0.0, 1.0]);
}

#[test]
fn a_target_in_view_is_followed_late_and_its_last_place_is_exact() {
    let (mut host, [_, ann, bo, thief]) = watch();
    let place = |tick: u64| at(1.0 + tick as f32 / 25.0, 0.5);
    for tick in 0..160 {
        host.world.set_pose(thief, place(tick), at(0.0, 0.0)).unwrap();
        host.run(1);
        if let Some(told) = contact(&host, bo, thief) {
            assert_eq!(told.position, place(told.sensed_at.0));
            assert!(tick - told.sensed_at.0 >= 30);
            assert!(tick - told.sensed_at.0 <= 45 || tick > 130);
        }
    }
    let [own, told] = [ann, bo].map(|id| contact(&host, id, thief).unwrap());
    assert_eq!((told.position, told.sensed_at), (own.position, own.sensed_at));
    assert_eq!(host.number(bo, "tellings"), 1.0);
}

#[test]
fn one_who_dies_or_leaves_before_the_delay_is_up_tells_nobody() {
    for dies in [true, false] {
        let (mut host, [red, ann, bo, thief]) = watch();
        host.run(29);
        match dies {
            true => host.world.despawn(ann).unwrap(),
            false => assert!(host.world.leave(ann).unwrap()),
        }
        host.run(60);
        assert_eq!([red, bo].map(|id| contact(&host, id, thief)), [None, None]);
    }
}

#[test]
fn a_noise_is_shared_too() {
    let (mut host, [_, _, bo, thief]) = watch();
    host.world.set_visibility(thief, 0.0).unwrap();
    host.world.noise(thief, at(2.0, 1.0), 1.0).unwrap();
    host.run(31);
    assert_eq!(contact(&host, bo, thief).unwrap().position, at(2.0, 1.0));
}

#[test]
fn news_goes_up_through_a_group_brain_and_down_to_other_groups_once() {
    let (mut host, [red, ann, bo, thief]) = watch();
    let army = host.spawn(Spawn::group("army"));
    let blue = host.spawn(Spawn::group("blue").member_of(army));
    host.world.join(red, army).unwrap();
    let lookout = host.world.brain("lookout").unwrap().clone();
    let cy =
        host.spawn(Spawn::agent(&lookout).faction("guards").at(at(200.0, 0.0)).member_of(blue));
    host.run(1);
    host.world.teleport(thief, at(50.0, 0.0)).unwrap();
    host.run(59);
    assert_eq!(contact(&host, cy, thief), None);
    host.run(1);
    assert_eq!(contact(&host, cy, thief).unwrap().sensed_at, Tick(0));
    host.run(300);
    assert_eq!([ann, bo, cy].map(|id| host.number(id, "tellings")), [0.0, 1.0, 1.0]);
}

#[test]
fn a_contact_is_no_larger_for_naming_its_teller() {
    assert!(size_of::<Contact>() <= 40);
}
