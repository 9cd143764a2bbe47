//! Groups in scenarios and levels.

use crate::folder::Folder;

const GUARD: &str = "
wits: 1
brain: guard
shared: { ammo: 30, present: int, met: list }
behavior: { sequence: [ { set: { group.present: group.present + 1, group.met: group.met + self } }, { wait: 9s } ] }
";

const LEVEL: &str = r#"<map version="1.10" orientation="orthogonal" width="8" height="8" tilewidth="16" tileheight="16">
 <objectgroup name="things">
  <object id="1" name="dee" type="guard" x="40" y="40"><properties>
   <property name="group" value="red"/><property name="role" value="medic"/>
  </properties><point/></object>
 </objectgroup>
</map>"#;

fn folder(rest: &str) -> Folder {
    let scenario = format!("wits: 1\nscenario: s\nseconds: 1\nbrains: guard.yaml\n{rest}");
    Folder::with(&[("s.yaml", &scenario), ("guard.yaml", GUARD), ("yard.tmx", LEVEL)])
}

#[test]
fn a_scenario_and_its_level_say_who_is_in_which_group() {
    let folder = folder(
        "level: yard.tmx
groups: [ { name: red, memory: { ammo: 5 }, group: army } ]
agents:
  - { name: ann, brain: guard, at: [1, 1], group: red, role: leader }
  - { name: bo, brain: guard, at: [4, 1], group: blue }
script:
  - { at: 0.5s, agent: bo, group: red, role: scout }
  - { at: 0.6s, agent: ann, group: none }
  - { at: 0.7s, spawn: { name: cy, brain: guard, at: [6, 6], group: green } }
expect:
  - { agent: dee, always: role == medic and group == red and group.ammo == 5 }
  - { agent: dee, always: leader == ann and group.present == 2 and count(group.met) == 2, by: 0.4s }
  - { agent: bo, always: group.ammo == 30, by: 0.4s }
  - { agent: bo, at_end: role == scout and leader == dee and count(members) == 2 }
  - { agent: bo, at_end: red.group == army and cy.group == green and green.present == 1 }
  - { agent: ann, event: leave, name: red, count: 1 }",
    );
    let ran = folder.run("test s.yaml");
    assert_eq!((ran.status, &*ran.errors), (0, ""), "{}", ran.out);
}

#[test]
fn slips_in_a_scenarios_groups_are_pointed_out() {
    for (rest, cause) in [
        ("agents: [ { name: ann, brain: guard, role: medic } ]", "`role` needs `group`"),
        ("agents: [ { name: ann, brain: guard, group: ann } ]", "already one named `ann`"),
        ("groups: [ { name: red, brain: gaurd } ]", "did you mean `guard`"),
        ("groups: [ { name: red, group: red } ]", "cannot join itself"),
    ] {
        folder(rest).refuses("run s.yaml", &[cause]);
    }
    let rest = "groups: [ { name: rangers } ]\nagents: [ { brain: guard, group: rangres } ]";
    let ran = folder(rest).run("run s.yaml");
    assert!(ran.status == 0 && ran.errors.contains("did you mean `rangers`"), "{}", ran.errors);
}
