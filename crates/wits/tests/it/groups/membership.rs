use wits::{Error, Spawn, Value};

use super::{squad, thinks_in};
use crate::host::{Host, at, brain};

const READER: &str = "
    memory: { mine: entity, boss: entity, size: int, job: name, medics: int }
    behavior:
      set:
        mine: group
        boss: leader
        size: count(members)
        job: self.role
        medics: count(where(members, it.role == medic and it.group == group))
";

#[test]
fn members_read_their_group_and_sleep_until_it_changes() {
    let (mut host, red, all) = squad(READER, 9);
    host.run(3);
    assert_eq!(thinks_in(&mut host, 20), 0);
    let read = |host: &Host, key| host.world.get(all[1], key).unwrap();
    assert_eq!([read(&host, "mine"), read(&host, "boss")], [red.into(), all[0].into()]);

    host.world.set_role(all[1], "medic").unwrap();
    host.world.set_role(all[8], "medic").unwrap();
    host.world.set_role(all[5], "leader").unwrap();
    host.world.despawn(all[3]).unwrap();
    host.run(1);
    let found = ["boss", "size", "medics", "job"].map(|key| read(&host, key));
    assert_eq!(found, [all[5].into(), 8.into(), 2.into(), Value::Name("medic".into())]);

    host.world.despawn(red).unwrap();
    host.run(1);
    let found = ["mine", "boss", "job", "size"].map(|key| read(&host, key));
    assert_eq!(found, [Value::None, Value::None, Value::None, 0.into()]);
}

#[test]
fn a_founded_group_goes_with_its_last_member() {
    let wolf = brain(
        "wolf",
        "
        params: { stay: 0.1s }
        behavior: { sequence: [ { join: pack }, { wait: stay }, { leave: {} }, { wait: 9s } ] }
        ",
    );
    let mut host = Host::new();
    let wolves = [(); 2].map(|()| host.spawn(Spawn::agent(&wolf)));
    assert_eq!(host.run(2), "0 join pack, 0 join pack");
    let pack = host.world.find_group("pack").unwrap();
    assert_eq!(host.world.members(pack), wolves);
    assert_eq!(host.run(10), "7 leave pack, 7 leave pack");
    assert_eq!((host.world.groups().count(), host.world.body(pack)), (0, None));
}

#[test]
fn a_join_by_name_works_within_a_long_frame() {
    let (mut host, wolf) = Host::solo(
        "behavior: { sequence: [ { join: pack }, { take_role: alpha }, { wait: 9s } ] }",
    );
    (0..2).for_each(|_| assert!(host.world.advance(0.06).unwrap() > 1));
    assert_eq!(host.world.role(wolf), Some("alpha".into()));
}

#[test]
fn an_agent_joins_the_group_of_another_once_there_is_one() {
    let (mut host, ann) = Host::solo("memory: { pal: entity }\nbehavior: { join: pal }");
    let (red, bo) = (host.spawn(Spawn::group("red")), host.spawn(Spawn::character("player")));
    host.world.set(ann, "pal", bo).unwrap();
    host.run(2);
    assert_eq!((thinks_in(&mut host, 9), host.world.group_of(ann)), (0, None));
    host.world.join(bo, red).unwrap();
    host.run(4);
    assert_eq!((thinks_in(&mut host, 9), host.world.group_of(ann)), (0, Some(red)));
}

#[test]
fn a_limited_role_goes_to_the_first_and_passes_on_when_its_work_ends() {
    let (mut host, _, all) = squad(
        "
        memory: { done: false }
        behavior:
          sequence:
            - condition: not done
            - take_role: { role: flanker, limit: 2, do: { wait: 0.2s } }
            - set: { done: true }
        ",
        5,
    );
    let mut turns = Vec::new();
    for _ in 0..60 {
        host.run(1);
        let flankers = (0..5).filter(|at| host.world.role(all[*at]).is_some());
        turns.push(flankers.collect::<Vec<_>>());
    }
    turns.retain(|turn| !turn.is_empty());
    turns.dedup();
    assert_eq!(turns, [vec![0, 1], vec![2, 3], vec![4]]);
    assert_eq!(thinks_in(&mut host, 9), 0);
}

#[test]
fn a_group_brain_gives_orders_from_where_its_leader_stands() {
    let sergeant = brain(
        "sergeant",
        "
        memory: { lost: entity, why: name }
        behavior:
          machine:
            states:
              start:
                do:
                  sequence:
                    - give_role: { to: 'best(members, distance(it))', role: scout }
                    - send: { event: go, to: members }
                    - move_to: { to: [9, 9], reason: why }
                transitions: [ { done: failure, to: idle } ]
              idle: { transitions: [ { event: member_left, to: idle, set: { lost: event.who } } ] }
        ",
    );
    let private = brain(
        "private",
        "
        behavior:
          machine:
            states:
              idle: { transitions: [ { event: go, when: role == scout, to: out } ] }
              out: { do: { condition: count(visible.all) == 1 } }
        ",
    );
    let mut host = Host::new();
    let red = host.spawn(Spawn::group_with_brain("red", &sergeant));
    let [ann, bo] =
        [3.0, 7.0].map(|x| host.spawn(Spawn::agent(&private).at(at(x, 0.0)).member_of(red)));
    host.run(5);
    assert_eq!(
        [ann, bo].map(|id| host.world.mind(id).unwrap().states().next()),
        [Some("idle"), Some("out")]
    );
    assert_eq!(host.world.get(red, "why").unwrap(), Value::Name("no_body".into()));
    assert_eq!(host.world.perception(ann).unwrap().contacts().len(), 1, "nobody senses a group");
    assert_eq!((host.world.bodies().count(), host.world.steering().count()), (2, 2));
    assert_eq!(host.position(red), at(3.0, 0.0));

    host.world.despawn(ann).unwrap();
    host.run(1);
    assert_eq!(host.world.get(red, "lost").unwrap(), ann.into());
    let body = host.world.body(red).unwrap();
    assert_eq!((body.position, body.velocity), (at(7.0, 0.0), at(0.0, 0.0)));
}

#[test]
fn calls_that_make_no_sense_are_refused_and_change_nothing() {
    let (mut host, red, all) = squad("behavior: { wait: 9s }", 1);
    let army = host.spawn(Spawn::group("army"));
    host.world.join(red, army).unwrap();
    let hash = host.world.state_hash();
    let world = &mut host.world;
    assert_eq!(world.join(army, red), Err(Error::JoinsItself(army)));
    assert_eq!(world.join(red, all[0]), Err(Error::NotAGroup(all[0])));
    assert_eq!(world.set_role(army, "chief"), Err(Error::NoGroup(army)));
    assert_eq!(world.spawn(Spawn::group("red")), Err(Error::GroupNameTaken("red".into())));
    assert!(world.spawn(Spawn::character("cat").member_of(all[0])).is_err());
    assert!(world.spawn(Spawn::character("cat").role("chief")).is_err());
    assert_eq!(world.state_hash(), hash);
}

#[test]
fn a_brain_keeps_its_own_meaning_for_the_words_of_groups() {
    let (mut host, agent) = Host::solo(
        "
        memory: { leader: 3, a: name, b: name, sum: 0 }
        others: { members: number }
        behavior:
          parallel:
            - machine: { states: { idle: { transitions: [ { event: told, to: idle } ] } } }
            - send: { event: told, to: self }
            - set: { a: group, b: role, sum: leader + self.members }
        ",
    );
    host.run(1);
    let found = ["a", "b", "sum"].map(|key| host.world.get(agent, key).unwrap());
    assert_eq!(found, [Value::Name("group".into()), Value::Name("role".into()), 3.into()]);
    let warnings = host.world.mind(agent).unwrap().brain().warnings();
    assert!(warnings[0].summary().contains("self.role"), "{warnings:?}");
}

#[test]
fn groups_nest_only_so_deep_from_either_end() {
    let mut host = Host::new();
    let chain: Vec<_> = (0..17).map(|_| host.spawn(Spawn::group(""))).collect();
    chain[..16].windows(2).for_each(|pair| host.world.join(pair[0], pair[1]).unwrap());
    let too_deep = Err(Error::Limit { what: "layers of groups", limit: 16 });
    assert_eq!(host.world.join(chain[15], chain[16]), too_deep);
    assert_eq!(host.world.join(chain[16], chain[0]), too_deep);
    assert_eq!(host.world.spawn(Spawn::group("").member_of(chain[0])).map(drop), too_deep);
    host.spawn(Spawn::character("cat").at(at(4.0, 0.0)).member_of(chain[0]));
    host.run(1);
    assert_eq!(host.position(chain[15]), at(4.0, 0.0));
}
