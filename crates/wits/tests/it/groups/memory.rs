use wits::{Brain, Registry, Spawn, Value};

use super::{squad, thinks_in};
use crate::host::{Host, brain, file};

const ONCE: &str = "behavior: { sequence: [ { use: act }, { wait: 99s } ] }";

fn once(declarations: &str, node: &str) -> String {
    format!("{declarations}\nbehaviors: {{ act: {{ do: {node} }} }}\n{ONCE}")
}

fn warnings(host: &mut Host) -> String {
    host.run(1);
    host.world.output().warnings().iter().map(|it| format!("{}\n", it.message)).collect()
}

#[test]
fn writes_on_one_tick_come_out_as_if_made_in_turn() {
    let declarations = "
stats: { own: 0 }
memory: { was: 0, back: 0 }
shared: { sum: 1, most: 0, mixed: 1, first: entity, last: entity, all: list, few: { max: 3 } }";
    let set = "{ set: {
        was: own, group.sum: group.sum + was, back: group.sum,
        group.most: 'max(group.most, own)', group.mixed: group.mixed * 2 + own,
        group.first: 'if(group.first == none, self, group.first)', group.last: self,
        group.all: group.all + self, group.few: group.few + 1 } }";
    // `was` changes after the write that reads it.
    let set = format!("{{ sequence: [ {set}, {{ set: {{ was: 100 }} }} ] }}");
    let (mut host, red, all) = squad(&once(declarations, &set.replace('\n', " ")), 5);
    let owns = [3.0, 9.0, 1.0, 4.0, 2.0];
    all.iter().zip(owns).for_each(|(id, own)| host.world.set(*id, "own", own).unwrap());
    host.run(1);
    let mixed = owns.iter().fold(1.0, |mixed, own| mixed * 2.0 + own);
    let found = ["sum", "most", "mixed", "few"].map(|key| host.number(red, key));
    assert_eq!(found, [20.0, 9.0, mixed, 3.0]);
    let found = ["first", "last"].map(|key| host.world.get(red, key).unwrap());
    assert_eq!(found, [all[0].into(), all[4].into()]);
    assert_eq!(host.world.shared_list(red, "all"), all);
    assert_eq!(host.number(all[1], "back"), 10.0, "a writer reads its own write back");

    host.world.despawn(all[2]).unwrap();
    assert_eq!(host.world.shared_list(red, "all").len(), 4);
    let why = host.world.why(all[0]).unwrap().to_string();
    assert!(why.contains("sum = 20") && why.contains("all = [#1, #2, #4, #5]"), "{why}");
}

#[test]
fn a_list_that_the_writer_then_empties_still_reaches_the_group() {
    let set = "{ set: { mine: [self], group.pool: group.pool + mine } }, { set: { mine: [] } }";
    let body = once(
        "memory: { mine: list }\nshared: { pool: list }",
        &format!("{{ sequence: [ {set} ] }}"),
    );
    let (mut host, red, all) = squad(&body, 3);
    host.run(1);
    assert_eq!(host.world.shared_list(red, "pool"), all);
}

#[test]
fn a_group_brain_and_its_members_write_one_memory() {
    let declared = "{ count: { type: int, start: 10, max: 14 }, found: list }";
    let chief =
        once(&format!("memory: {declared}"), "{ set: { count: count + 1, found: [self] } }");
    let set = "{ set: { group.count: group.count + 2, group.found: group.found + self, group.own: true } }";
    let member = brain("member", &once("shared: { count: int, found: list, own: false }", set));
    let mut host = Host::new();
    let red = host.spawn(Spawn::group_with_brain("red", &brain("chief", &chief)));
    let ann = host.spawn(Spawn::agent(&member).member_of(red));
    assert_eq!(warnings(&mut host), "");
    assert_eq!(host.number(red, "count"), 13.0);
    let mind = host.world.mind(red).unwrap();
    assert_eq!(mind.list(&mind.brain().key("found").unwrap()).unwrap(), [red, ann]);
    assert_eq!(host.world.get(red, "own").unwrap(), true.into());
    host.spawn(Spawn::agent(&member).member_of(red));
    host.run(1);
    assert_eq!(host.number(red, "count"), 14.0, "the group's own bounds hold");
}

#[test]
fn agents_that_keep_writing_the_same_value_sleep_until_it_changes() {
    let body = "
        memory: { copy: 0 }
        shared: { alarm: false, level: 0, crew: list }
        behavior: { set: { group.alarm: true, group.crew: members, copy: group.level } }
    ";
    let (mut host, red, all) = squad(body, 8);
    host.world.set_explaining(true);
    host.run(3);
    assert_eq!(thinks_in(&mut host, 20), 0);
    host.world.set(red, "alarm", false).unwrap();
    host.world.set(red, "level", 4).unwrap();
    host.run(1);
    assert_eq!(
        (host.world.get(red, "alarm").unwrap(), host.number(all[7], "copy")),
        (true.into(), 4.0)
    );
    let why = host.world.why(all[7]).unwrap().to_string();
    assert!(why.contains("changed red, key alarm, now false"), "{why}");
}

#[test]
fn eaters_take_from_an_object_and_a_healer_writes_a_shown_key() {
    let eater = once(
        "memory: { pot: entity, health: { start: 5, max: 9 } }\nshows: [ health ]\nothers: { food: int }",
        "{ set: { pot.food: pot.food - 1, leader.health: leader.health + 3 } }",
    );
    let (mut host, _, all) = squad(&eater, 2);
    let pot = host.spawn(Spawn::object("pot").set("food", 5));
    all.iter().for_each(|id| host.world.set(*id, "pot", pot).unwrap());
    host.run(1);
    assert_eq!([host.number(pot, "food"), host.number(all[0], "health")], [3.0, 9.0]);
}

#[test]
fn what_a_member_writes_as_it_dies_reaches_the_group() {
    let body = "
        shared: { fallen: int }
        behavior:
          machine: { states: { alive: { on_exit: { set: { group.fallen: group.fallen + 1 } } } } }
    ";
    let (mut host, red, all) = squad(body, 3);
    host.run(1);
    all[..2].iter().for_each(|id| host.world.despawn(*id).unwrap());
    assert_eq!(host.number(red, "fallen"), 2.0);
}

#[test]
fn a_write_that_does_not_fit_is_left_out_with_a_warning() {
    let writer = once(
        "memory: { pal: entity, pot: entity, mood: { type: name, start: sad } }
others: { secret: number, food: number }\nshared: { plan: { values: [ hide, fight ], start: hide } }",
        "{ set: { pal.secret: 1, pot.food: 1, group.plan: mood } }",
    );
    let (mut host, red, all) = squad(&writer, 1);
    let pal =
        host.spawn(Spawn::agent(&brain("pal", "memory: { secret: 0 }\nbehavior: { wait: 9s }")));
    let pot = host.spawn(Spawn::object("pot").set("food", true));
    [("pal", pal), ("pot", pot)]
        .into_iter()
        .for_each(|(key, id)| host.world.set(all[0], key, id).unwrap());
    let text = warnings(&mut host);
    for part in ["add `shows: [ secret ]`", "it is true, which is not a number", "under `values`"] {
        assert!(text.contains(part), "{text}");
    }
    assert_eq!(host.world.get(red, "plan").unwrap(), Value::Name("hide".into()));
    assert_eq!(
        (host.number(pal, "secret"), host.world.get(pot, "food").unwrap()),
        (0.0, true.into())
    );
}

#[test]
fn slips_in_a_file_are_errors_that_say_what_to_write() {
    for (node, hint) in [
        ("set: { group.traget: self }", "did you mean `target`"),
        ("condition: group.ammo > 1", "shared: { ammo: number }"),
        ("set: { group.plan: fihgt }", "did you mean `fight`"),
        ("condition: group.plan == hdie", "did you mean `hide`"),
        ("set: { group.target: 3 }", "expected an entity"),
        ("set: { leader.position: self }", "cannot be written"),
        ("join: 3", "expected a name or an entity"),
    ] {
        let body = format!(
            "shared: {{ target: entity, plan: {{ values: [ hide, fight ] }} }}\nbehavior: {{ {node} }}"
        );
        let error = Brain::parse("a.yaml", &file("a", &body), &Registry::new()).unwrap_err();
        assert!(error.to_string().contains(hint), "{error}");
    }
}

#[test]
fn misspelled_keys_groups_and_roles_are_warned_of() {
    let chief = brain("chief", "memory: { target: entity }\nbehavior: { wait: 9s }");
    let member = "
        memory: { friend: entity }
        shared: { traget: entity, ammo: 0 }
        behavior: { sequence: [ { condition: role == snpier }, { join: rangres }, { join: freind } ] }
    ";
    let mut host = Host::new();
    let group = host.spawn(Spawn::group_with_brain("rangers", &chief));
    host.spawn(Spawn::agent(&brain("member", member)).member_of(group).role("sniper"));
    let text = warnings(&mut host);
    for meant in ["target", "rangers", "sniper", "friend"] {
        assert!(text.contains(&format!("did you mean `{meant}`")), "{text}");
    }
    assert_eq!(text.lines().count(), 4, "{text}");
}

#[test]
fn a_reload_keeps_what_is_shared_and_adds_new_keys() {
    let (mut host, red, all) =
        squad(&once("shared: { count: 0 }", "{ set: { group.count: group.count + 1 } }"), 2);
    host.world.set_role(all[1], "medic").unwrap();
    host.run(2);
    let edited = once("shared: { count: 0, ammo: 7 }", "{ set: { group.count: group.count + 1 } }");
    _ = host.world.reload(&brain("member", &edited));
    host.run(2);
    assert_eq!([host.number(red, "count"), host.number(red, "ammo")], [2.0, 7.0]);
    assert_eq!(host.world.role(all[1]), Some("medic".into()));
}

#[test]
fn a_shared_key_takes_the_type_that_an_edit_gives_it() {
    let writer = |ty, value| {
        format!("shared: {{ goal: {ty} }}\nbehavior: {{ set: {{ group.goal: {value} }} }}")
    };
    let (mut host, red, all) = squad(&writer("entity", "self"), 1);
    host.run(2);
    _ = host.world.reload(&brain("member", &writer("list", "members")));
    host.run(2);
    assert_eq!(
        (host.world.shared_list(red, "goal"), host.world.get(red, "goal").ok()),
        (&all[..], None)
    );
    _ = host.world.reload(&brain("member", &writer("number", "7")));
    host.run(2);
    assert_eq!((host.world.shared_list(red, "goal"), host.number(red, "goal")), (&[][..], 7.0));
}
