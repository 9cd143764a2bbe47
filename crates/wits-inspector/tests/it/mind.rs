//! The panel of one mind, worked through its accessibility tree and the pointer.

use std::sync::Arc;

use egui::{Role, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use wits::debug::{AgentView, Arrow, Blueprint, NodeInfo, agent_view};
use wits::{EntityId, Value, World};
use wits_inspector::mind::{Abilities, BreakpointSite, MindAction, MindPanel};
use wits_inspector::source::agent_view_of_why;
use wits_sandbox::{Options, Run, Scenario};

use crate::agent_views::{CAT, cats};

const TABS: [&str; 5] = ["Memory", "Senses", "Tune", "Why", "Decisions"];

/// A panel and what its owner keeps.
#[derive(Default)]
struct Fixture {
    panel: MindPanel,
    agent_view: AgentView,
    is_view_only: bool,
    breakpoint_sites: Vec<BreakpointSite>,
    actions: Vec<MindAction>,
    width: f32,
}

type Window = Harness<'static, Fixture>;

fn open(agent_view: AgentView) -> Window {
    let show = |ui: &mut egui::Ui, fixture: &mut Fixture| {
        let can = !fixture.is_view_only;
        let breakpoint_sites = &fixture.breakpoint_sites;
        let abilities = Abilities {
            can_tune: can,
            can_write_back: can,
            can_break: can,
            breakpoint_sites,
            ..Abilities::default()
        };
        fixture.actions.extend(fixture.panel.show(ui, &fixture.agent_view, abilities));
        fixture.width = ui.min_rect().width();
    };
    let fixture = Fixture { agent_view, ..Fixture::default() };
    Harness::builder().with_size(vec2(520.0, 1000.0)).build_ui_state(show, fixture)
}

fn click(window: &mut Window, label: &str) {
    window.get_by_label(label).click();
    window.run_steps(3);
}

/// Applies the edits that were asked for, steps, and shows the agent anew.
fn step(window: &mut Window, world: &mut World, agent: EntityId) {
    for action in std::mem::take(&mut window.state_mut().actions) {
        let MindAction::Tune(edit) = action else { panic!("{action:?}") };
        edit.apply(world).unwrap();
    }
    world.step();
    window.state_mut().agent_view = agent_view(world, agent).unwrap();
    window.run_steps(3);
}

fn slide(window: &mut Window, name: &str, value: f64) {
    window.get_by_role_and_label(Role::Slider, name).set_value_accesskit(value);
    window.run_steps(2);
}

#[test]
fn the_graph_lights_what_runs_and_marks_endings_and_the_transition_that_fired() {
    let (mut world, [tom, _]) = cats();
    let mut window = open(agent_view(&world, tom).unwrap());
    for label in ["calm, running", "eat, running", "chew: wait 9s, running", "flee", "nap"] {
        window.get_by_role_and_label(Role::TreeItem, label);
    }
    window.get_by_label("condition scared, failed");
    window.get_by_label("eat: hunger is 0.5, which scores 0.5");
    assert!(window.query_by_label("wait 7s").is_none(), "a state that does not run is folded");

    click(&mut window, "Memory");
    window.get_by_role_and_label(Role::CheckBox, "scared").click();
    window.run_steps(2);
    step(&mut window, &mut world, tom);
    window.get_by_label("wait 7s, running");
    window.get_by_label("when scared: to flee, last taken");
    window.get_by_label("when hunger > 5: to flee");
}

#[test]
fn a_click_folds_and_zoom_scales() {
    let (world, [tom, _]) = cats();
    let mut window = open(agent_view(&world, tom).unwrap());
    click(&mut window, "flee");
    window.get_by_label("wait 7s");
    click(&mut window, "calm, running");
    assert!(window.query_by_label("eat, running").is_none());
    click(&mut window, "Unfold all");
    let height = window.get_by_label("wait 5s").rect().height();
    click(&mut window, "Zoom the brain in");
    assert!(window.get_by_label("wait 5s").rect().height() > 1.1 * height);
    window.get_by_label("wait 5s").hover();
    window.event(egui::Event::Zoom(0.5));
    window.run_steps(3);
    assert!(window.get_by_label("wait 5s").rect().height() < 0.7 * height);
}

#[test]
fn breakpoints_and_links_are_asked_for() {
    let (world, [tom, kit]) = cats();
    let mut window = open(agent_view(&world, tom).unwrap());
    for label in ["Break on flee", "Break on condition scared", "Memory", "kit"] {
        click(&mut window, label);
    }
    let point = |path: &str, branch: Option<&str>| BreakpointSite {
        brain: "cat".into(),
        path: path.into(),
        branch: branch.map(Into::into),
    };
    let state = point("machine", Some("flee"));
    let node = point("machine/calm/utility/eat/selector/condition", None);
    let [first, second] = [state.clone(), node].map(MindAction::ToggleBreakpoint);
    assert_eq!(window.state().actions, [first, second, MindAction::Select(kit)]);
    window.state_mut().breakpoint_sites.push(state);
    window.run_steps(2);
    let dot = window.get_by_label("Break on flee");
    assert_eq!(dot.accesskit_node().toggled(), Some(true.into()));
}

#[test]
fn a_task_network_lights_its_decomposition_and_says_what_a_passed_method_lacked() {
    let file = "wits: 1
brain: cook
memory: { has_flour: false }
behavior:
  htn:
    root: dine
    tasks:
      dine: { methods: [ { name: bake, needs: { has_flour: true } }, { name: buy, do: [ shop, eat ] } ] }
      shop: { do: { wait: 9s } }
      eat: {}";
    let brain = wits::Brain::parse("cook.yaml", file, &wits::Registry::new()).unwrap();
    let mut world = World::new(wits::Settings::default());
    world.set_explaining(true);
    let cook = world.spawn(wits::Spawn::agent(&brain)).unwrap();
    world.step();
    let mut window = open(agent_view(&world, cook).unwrap());
    for label in ["dine, running", "dine.buy, running", "shop, running", "dine.bake", "eat"] {
        window.get_by_role_and_label(Role::TreeItem, label);
    }
    window.get_by_label("status passed over, unmet has_flour");
    for name in ["dine", "shop"] {
        click(&mut window, &format!("Break on {name}"));
        let Some(MindAction::ToggleBreakpoint(site)) = window.state_mut().actions.pop() else {
            panic!()
        };
        let mut starts = wits::debug::starts(&world);
        assert!(
            starts.any(|it| it.path == site.path && it.branch == site.branch.as_deref()),
            "{site:?}"
        );
    }
}

#[test]
fn a_breakpoint_on_any_box_is_one_that_the_run_reports() {
    let file = "wits: 1
brain: cook
memory: { fed: false }
behavior:
  parallel:
    - planner:
        goals: { meal: { want: { fed: true } } }
        actions: { eat: { gives: { fed: true }, do: { wait: 9s } } }
    - jobs: { start: wash, kinds: { wash: { do: { wait: 0.1s } } }, idle: { wait: 9s } }
    - machine: { states: { hum: {} } }
    - utility: { options: { nod: { score: 1, do: { wait: 9s } } } }";
    let brain = wits::Brain::parse("cook.yaml", file, &wits::Registry::new()).unwrap();
    let mut world = World::new(wits::Settings::default());
    world.set_explaining(true);
    let cook = world.spawn(wits::Spawn::agent(&brain)).unwrap();
    let mut reported = Vec::new();
    for _ in 0..20 {
        world.step();
        reported.extend(wits::debug::starts(&world).map(|start| {
            let (brain, path) = (start.brain.into(), start.path.into());
            MindAction::ToggleBreakpoint(BreakpointSite {
                brain,
                path,
                branch: start.branch.map(Into::into),
            })
        }));
    }
    let mut window = open(agent_view(&world, cook).unwrap());
    for name in ["meal", "eat", "wash", "idle", "hum", "nod"] {
        click(&mut window, &format!("Break on {name}"));
        let asked = window.state_mut().actions.pop().unwrap();
        assert!(reported.contains(&asked), "{asked:?}");
    }
}

#[test]
fn sliders_act_at_once_and_only_what_they_moved_is_written_back() {
    let (mut world, [tom, kit]) = cats();
    world.set(tom, "lean", 12).unwrap();
    let mut window = open(agent_view(&world, tom).unwrap());
    click(&mut window, "Tune");
    assert_eq!(window.state().actions, [], "showing a slider changes nothing");
    for (name, value) in [("reach", 25.0), ("pace", 4.0), ("nerve", 7.0), ("luck", 3.0)] {
        slide(&mut window, name, value);
    }
    step(&mut window, &mut world, tom);
    assert_eq!(world.brain("cat").unwrap().param("reach").unwrap(), 25.into());
    assert_eq!([tom, kit].map(|id| world.get(id, "nerve").unwrap()), [1.0, 0.5].map(Value::from));
    window.get_by_label_contains("luck is not written: each agent draws it from 1 to 2");

    click(&mut window, "Reset pace");
    click(&mut window, "of every cat");
    slide(&mut window, "nerve", 0.25);
    step(&mut window, &mut world, tom);
    assert_eq!(world.get(kit, "nerve").unwrap(), 0.25.into());

    click(&mut window, "Write back");
    let [MindAction::WriteBack(write)] = &window.state().actions[..] else { panic!() };
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("cat.yaml"), CAT).unwrap();
    let written = write.apply(folder.path()).unwrap();
    let expected = CAT.replace("reach: 8", "reach: 25").replace("start: 0.5", "start: 0.25");
    assert_eq!(std::fs::read_to_string(&written[0]).unwrap(), expected);
}

#[test]
fn a_view_that_can_only_look_offers_no_change() {
    let (world, [tom, _]) = cats();
    let mut window = open(agent_view(&world, tom).unwrap());
    window.state_mut().is_view_only = true;
    click(&mut window, "Tune");
    window.get_by_role_and_label(Role::Slider, "reach").click();
    window.run_steps(2);
    assert_eq!(window.state().actions, []);
    assert!(window.query_by_label("Write back").is_none());
    assert!(window.query_by_label("Break on flee").is_none());
}

#[test]
fn the_why_text_is_copied() {
    let (world, [tom, _]) = cats();
    let mut window = open(agent_view(&world, tom).unwrap());
    click(&mut window, "Why");
    window.get_by_label("Copy").click();
    window.step();
    let copy = egui::OutputCommand::CopyText(world.why(tom).unwrap().to_string());
    assert_eq!(window.output().platform_output.commands, [copy]);
}

#[test]
fn every_sample_brain_shows_its_working_node_and_every_tab_within_the_panel() {
    for game in wits_games::GAMES {
        let scenario = Scenario::of_game(game).unwrap();
        let agents = (game.name == "town").then_some(60);
        let mut run = Run::new(&scenario, &Options { agents, ..Options::default() }).unwrap();
        run.stage.world.set_explaining(true);
        run.run_for(2.0).unwrap();
        let world = &run.stage.world;
        let mut agent_views: Vec<_> =
            world.agents().map(|id| agent_view(world, id).unwrap()).collect();
        agent_views.sort_by_key(|seen| (seen.blueprint.id, usize::MAX - seen.why.active.len()));
        agent_views.dedup_by_key(|seen| seen.blueprint.id);
        assert!(!agent_views.is_empty());
        let recorded = agent_view_of_why(agent_views[0].why.clone(), None);
        for seen in agent_views.into_iter().chain([recorded]) {
            let (brain, last) = (seen.why.brain.clone(), seen.why.active.last().cloned());
            let mut window = open(seen);
            window.set_size(vec2(520.0, 700.0));
            for tab in TABS {
                window.run_steps(3);
                click(&mut window, tab);
                assert!(window.state().width <= 520.0, "{brain}: {tab}");
            }
            if let Some(last) = last {
                let rows = window.query_all_by_role(Role::TreeItem);
                let mut labels = rows.filter_map(|row| row.accesskit_node().label());
                let is_it =
                    |label: String| label.contains(&last.kind) && label.ends_with("running");
                assert!(labels.any(is_it), "{brain}: {} is out of view", last.title);
            }
            assert_eq!(window.state().actions, [], "{brain}");
        }
    }
}

#[test]
fn a_garbled_blueprint_and_a_tiny_panel_are_drawn_as_far_as_they_go() {
    let arrow = |from, to| Arrow { from, to, label: "x".into() };
    let root = NodeInfo {
        kind: "machine".into(),
        children: vec![(0, None), (0, Some(0)), (9, Some(1)), (0, Some(9))],
        branches: vec!["one".into(), "two".into()],
        arrows: vec![arrow(Some(2), 0), arrow(None, 9), arrow(Some(0), 1)],
        ..NodeInfo::default()
    };
    let blueprint = Arc::new(Blueprint { id: 1, nodes: vec![root], ..Blueprint::default() });
    let mut window = open(AgentView::default());
    window.state_mut().agent_view.blueprint = blueprint;
    click(&mut window, "Unfold all");
    window.get_by_label("x: to two");

    let (world, [tom, _]) = cats();
    for tab in TABS {
        let mut window = open(agent_view(&world, tom).unwrap());
        click(&mut window, tab);
        window.set_size(vec2(20.0, 30.0));
        window.run_steps(3);
        assert_eq!(window.state().actions, []);
    }
}
