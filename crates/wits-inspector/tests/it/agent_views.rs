//! Agent views and edits, on a small world.

use std::sync::Arc;

use wits::debug::{ActivitySummary, AgentView, Edit, agent_view};
use wits::{Brain, EntityId, Registry, Settings, Spawn, Value, World};
use wits_inspector::mind::slider_range;
use wits_inspector::source::{agent_view_of_why, doing_of_why};

pub const CAT: &str = "wits: 1
brain: cat
params: { pace: 3, reach: 8 }
stats: { nerve: { start: 0.5, min: 0, max: 1 }, lean: -30, luck: { random: [1, 2] } }
memory: { hunger: 0.5, scared: false, friend: entity }
behavior:
  machine:
    states:
      calm:
        params: { pace: 1 }
        do:
          utility:
            options:
              eat:
                score: [ { of: hunger, curve: { power: 2 }, weight: 2 }, { of: 2, from: 0, to: reach } ]
                do: { selector: [ { condition: scared }, { name: chew, wait: 9s } ] }
              nap: { score: 0.01, do: { wait: 5s } }
        transitions: [ { when: hunger > 5, to: flee }, { when: scared, to: flee } ]
      flee: { do: { wait: 7s } }
";

/// Tom and Kit, a step after Tom has made friends.
pub fn cats() -> (World, [EntityId; 2]) {
    let brain = Brain::parse("cat.yaml", CAT, &Registry::new()).unwrap();
    let mut world = World::new(Settings::default());
    world.set_explaining(true);
    let cats = ["tom", "kit"].map(|name| world.spawn(Spawn::agent(&brain).label(name)).unwrap());
    world.set(cats[0], "friend", cats[1]).unwrap();
    world.step();
    (world, cats)
}

#[test]
fn an_agent_view_has_endings_overrides_and_acquaintances_and_survives_json() {
    let (world, [tom, kit]) = cats();
    let seen = agent_view(&world, tom).unwrap();
    let [ending] = &seen.endings[..] else { panic!("{:?}", seen.endings) };
    assert_eq!((&*seen.blueprint.nodes[ending.node].kind, ending.succeeded), ("condition", false));
    let overridden = seen.params.iter().filter(|param| param.is_overridden);
    assert_eq!(Vec::from_iter(overridden.map(|param| &param.name)), ["pace"]);
    assert_eq!(seen.acquaintances, [("kit".into(), kit)]);
    let json = serde_json::to_string(&seen).unwrap();
    assert_eq!(serde_json::from_str::<AgentView>(&json).unwrap(), seen);
}

#[test]
fn curves_are_sampled_with_their_weight_and_moving_ends_give_the_place() {
    let (world, [tom, _]) = cats();
    let seen = agent_view(&world, tom).unwrap();
    let utility = seen.blueprint.nodes.iter().find(|node| node.kind == "utility").unwrap();
    let [fixed, moving] = &utility.responses[..] else { panic!() };
    assert_eq!(fixed.range, Some([0.0, 1.0]));
    assert_eq!(fixed.scores[fixed.scores.len() / 2], 2.0 * 0.5 * 0.5);
    assert_eq!((moving.range, &*moving.ends[1]), (None, "reach"));
    let row = &seen.why.active[1].reasons.rows[0].rows[1];
    assert_eq!(row.fact("along"), Some(&Value::from(2.0 / 8.0).into()));
}

#[test]
fn a_slider_spans_the_bounds_or_else_round_numbers_about_the_start() {
    let (world, [tom, _]) = cats();
    let blueprint = agent_view(&world, tom).unwrap().blueprint;
    let range = |name| {
        slider_range(blueprint.tunables.iter().find(|tunable| tunable.name == name).unwrap())
    };
    let ranges = ["nerve", "pace", "lean", "luck"].map(range);
    assert_eq!(ranges, [[0.0, 1.0], [0.0, 10.0], [-100.0, 100.0], [0.0, 5.0]]);
}

#[test]
fn edits_reach_whom_they_name_and_the_blueprint_stays() {
    let (mut world, [tom, kit]) = cats();
    let before = agent_view(&world, tom).unwrap();
    let all = |brain: &str, name: &str| Edit::KeyOfAll {
        brain: brain.into(),
        name: name.into(),
        value: 0.25.into(),
    };
    let edits = [
        all("cat", "nerve"),
        Edit::Key { agent: tom, name: "nerve".into(), value: 0.75.into() },
        Edit::Param { brain: "cat".into(), name: "reach".into(), value: 4.into() },
    ];
    edits.iter().for_each(|edit| edit.apply(&mut world).unwrap());
    assert_eq!([tom, kit].map(|id| world.get(id, "nerve").unwrap()), [0.75.into(), 0.25.into()]);
    let after = agent_view(&world, kit).unwrap();
    assert_eq!(after.params[1].value, 4.into());
    assert!(Arc::ptr_eq(&before.blueprint, &after.blueprint));
    for wrong in [all("dog", "nerve"), all("cat", "verve"), all("cat", "scared")] {
        assert!(wrong.apply(&mut world).is_err(), "{wrong:?}");
    }
}

#[test]
fn a_recorded_why_gives_the_whole_brain_if_it_fits_and_else_what_ran() {
    let (world, [tom, _]) = cats();
    let live = agent_view(&world, tom).unwrap();
    let of = |text: &str| {
        let brain = Brain::parse("cat.yaml", text, &Registry::new()).unwrap();
        agent_view_of_why(live.why.clone(), Some(&brain)).blueprint
    };
    assert_eq!(of(CAT).id, live.blueprint.id);
    let traced = of(&CAT.replace("eat:", "dine:"));
    assert!(traced.is_partial);
    assert_eq!(traced, agent_view_of_why(live.why.clone(), None).blueprint);
    let nodes = traced.nodes.iter().map(|node| (&*node.kind, &node.children[..]));
    let expected: [(_, &[_]); 4] = [
        ("wait", &[]),
        ("selector", &[(0, None)]),
        ("utility", &[(1, Some(0))]),
        ("machine", &[(2, Some(0))]),
    ];
    assert_eq!(Vec::from_iter(nodes), expected);
    assert_eq!((traced.nodes[0].name.as_deref(), &*traced.nodes[0].summary), (Some("chew"), "9s"));
}

#[test]
fn a_recorded_why_tells_the_same_states_node_and_action_as_the_mind() {
    let text = "wits: 1\nbrain: a\nactions: { chat: {} }\nbehavior:
  parallel:
    - machine: { states: { walk: { do: { machine: { states: { stride: {} } } } } } }
    - machine: { states: { talk: { do: { race: [ { action: chat }, { wait: 9s } ] } } } }";
    let brain = Brain::parse("a.yaml", text, &Registry::new()).unwrap();
    let mut world = World::new(Settings::default());
    let ann = world.spawn(Spawn::agent(&brain)).unwrap();
    world.step();
    let doing = doing_of_why(&world.why(ann).unwrap());
    assert_eq!(doing.action, "chat");
    assert_eq!(doing, ActivitySummary::of(world.mind(ann).unwrap()));
}
