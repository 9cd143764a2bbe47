//! Random lives of groups: one hash however they are run, and memberships against a plain model.

use wits::{Brain, EntityId, Rng, Settings, Spawn, World};

use crate::host::{at, brain};

const MEMBER: &str = "
    memory: { pal: entity, mood: 0 }
    shows: [ mood ]
    shared: { count: { type: int, max: 50 }, foe: entity, met: list, alarm: false }
    senses: { sphere: { range: 6 }, hearing: { range: 9 }, share: 0.1s, forget: 0.5s, every: 0.05s }
    behavior:
      parallel:
        - machine:
            states:
              idle:
                on_exit: { set: { group.count: group.count - 1 } }
                transitions:
                  - { event: told_hostile, to: idle, set: { group.foe: event.who, group.met: group.met + event.who } }
                  - { event: member_joined, to: idle, set: { pal: event.who, group.count: group.count + 3 } }
                  - { event: member_left, to: idle, set: { leader.mood: leader.mood + 1 } }
                  - { event: order, to: idle, set: { mood: mood + count(group.met) } }
        - repeat:
            do:
              selector:
                - sequence: [ { condition: group.count > 9 }, { set: { group.alarm: true } } ]
                - set: { group.alarm: false }
        - repeat:
            do:
              sequence:
                - wait: random(0.05, 0.4)
                - selector:
                    - sequence: [ { condition: chance(0.1) }, { leave: {} } ]
                    - sequence: [ { condition: chance(0.1) }, { join: \"if(chance(0.5), 'pack', 'herd')\" } ]
                    - sequence: [ { condition: chance(0.1) }, { join: pal } ]
                    - take_role: { role: scout, limit: 2, do: { wait: 0.2s } }
                    - wait: 0.1s
";

const CHIEF: &str = "
    memory: { count: { type: int, max: 40 }, met: list, nerve: { rate: 0.5, max: 1 } }
    senses: { share: 0.05s }
    behavior:
      sequence:
        - condition: count(known.all) > 0 and nerve > 0.1
        - give_role: { to: 'best(members, it.mood)', role: leader, limit: 1 }
        - send: { event: order, to: members }
        - set: { count: count - 5, met: [], nerve: 0 }
    others: { mood: number }
";

fn world(brains: &[Brain; 2], change: impl FnOnce(&mut Settings)) -> World {
    let mut settings = Settings::default();
    change(&mut settings);
    let mut world = World::new(settings);
    brains.iter().for_each(|brain| _ = world.add_brain(brain).unwrap());
    world
}

/// One random call from the game. It may be refused, in every world alike.
fn disturb(world: &mut World, [member, chief]: &[Brain; 2], rng: &mut Rng) {
    let mut any =
        |all: Vec<EntityId>| all.get(rng.below(all.len().max(1))).copied().unwrap_or_default();
    let bodies = || world.bodies().filter(|body| !body.is_object).map(|body| body.id).collect();
    let (one, group, other) =
        (any(bodies()), any(world.groups().collect()), any(world.groups().collect()));
    let place = at(rng.unit() * 40.0, rng.unit() * 10.0);
    let faction = ["red", "blue"][rng.below(2)];
    _ = match rng.below(16) {
        0..=2 => {
            world.spawn(Spawn::agent(member).at(place).faction(faction).member_of(group)).map(drop)
        }
        3 => world.spawn(Spawn::group_with_brain("", chief)).map(drop),
        4 => world.despawn(if rng.chance(0.3) { group } else { one }),
        5 => world.join(one, group),
        6 => world.join(other, group),
        7 => world.leave(one).map(drop),
        8 => world.stun(one, 0.1),
        9 => world.noise(one, place, 1.0),
        10 => world.set(group, "count", 0),
        // Spreads the agents over pages, which threads then share.
        11 => {
            (0..20).try_for_each(|_| world.spawn(Spawn::object("rock").at(at(0.0, 99.0))).map(drop))
        }
        _ => world.teleport(one, place),
    };
}

fn check_memberships(world: &World) {
    let everyone: Vec<_> = world.bodies().map(|body| body.id).chain(world.groups()).collect();
    for group in world.groups() {
        let mut members = everyone.clone();
        members.retain(|id| world.group_of(*id) == Some(group));
        members.sort();
        assert_eq!(world.members(group), members);
        let with = |role: &str| {
            members.iter().filter(|id| world.role(**id) == Some(role.into())).collect::<Vec<_>>()
        };
        assert!(with("scout").len() <= 2 && with("leader").len() <= 1);
        let leader = world.leader(group);
        assert_eq!(leader.is_some_and(|id| members.contains(&id)), !members.is_empty());
        assert!(with("leader").iter().all(|id| Some(**id) == leader));
        assert!(
            world.label(group).is_none() || !members.is_empty(),
            "a founded group is never empty"
        );
    }
}

fn run(seed: u64) {
    let brains = [brain("member", MEMBER), brain("chief", CHIEF)];
    let mut worlds = [
        world(&brains, |_| {}),
        world(&brains, |it| it.always_awake = true),
        world(&brains, |it| it.threads = 3),
        world(&brains, |_| {}),
    ];
    worlds.iter_mut().for_each(|world| world.set_tracing(true));
    let mut events = std::collections::BTreeSet::new();
    for tick in 0..240 {
        for world in &mut worlds {
            disturb(world, &brains, &mut Rng::new(seed << 16 | tick));
        }
        if tick % 7 == 0 {
            let save = worlds[3].save(b"").unwrap();
            worlds[3].load(&save).unwrap();
        } else if tick % 7 == 3 {
            let snapshot = worlds[3].snapshot();
            worlds[3].step();
            worlds[3].restore(&snapshot);
        }
        for world in &mut worlds {
            world.advance(if seed.is_multiple_of(2) { 1.0 / 60.0 } else { 0.04 }).unwrap();
        }
        let hashes = worlds.each_ref().map(World::state_hash);
        assert_eq!(hashes, [hashes[0]; 4], "seed {seed}, tick {tick}");
        check_memberships(&worlds[0]);
        events.extend(worlds[0].output().trace().iter().map(|entry| entry.event));
    }
    assert!(
        ["join", "leave", "role", "told"].iter().all(|event| events.contains(event)),
        "{events:?}"
    );
}

#[test]
fn groups_give_one_hash_asleep_awake_on_threads_and_through_saves() {
    (0..2).for_each(run);
}

#[test]
#[ignore = "long"]
fn so_they_do_on_many_seeds() {
    (2..24).for_each(run);
}
