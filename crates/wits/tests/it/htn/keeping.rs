//! Searches under the work budget, and plans through saves, snapshots and edits.

use wits::{Brain, Settings, Spawn, World};

use super::choosing::ARCHER;
use super::{Stage, file, parse, stage};

impl Stage {
    /// Saves the first world and loads it into a new one, which must then keep up with the second.
    pub(super) fn load_first(&mut self, brain: &Brain) {
        let mut world = World::new(Settings::default());
        world.reload(brain);
        world.set_tracing(true);
        world.load(&self.worlds[0].save(&[]).unwrap()).unwrap();
        self.worlds[0] = world;
    }

    fn edit(&mut self, text: &str) -> &mut Self {
        let brain = parse(text);
        self.worlds[1].reload(&brain);
        self.load_first(&brain);
        self
    }
}

/// Its one plan counts to 255 in binary, and is the last of 256 that the search tries.
fn lock() -> Brain {
    let pin = |at: u32| {
        format!(
            "pin{at}: {{ methods: [ {{}}, {{ do: lift{at} }} ] }}, lift{at}: {{ gives: {{ n: {{ add: {} }} }} }}, ",
            1 << at
        )
    };
    let tasks = (0..8).map(pin).collect::<String>()
        + "top: { methods: [ { needs: { alarm: true }, do: run }, { do: [ pin0, pin1, pin2, pin3, pin4, pin5, pin6, pin7, turn ] } ] },
           turn: { needs: { n: 255, noise: { at_least: 0 } }, do: { action: a } }, run: { do: { action: b } }";
    parse(&file("n: int, alarm: false, noise: 0", &tasks))
}

const OPENING: &str = "lift0 lift1 lift2 lift3 lift4 lift5 lift6 lift7 turn";

fn tight() -> Settings {
    let mut settings = Settings::default();
    (settings.quick_work, settings.work_budget) = (4, 20);
    settings
}

#[test]
fn a_long_search_spreads_over_ticks_and_goes_through_a_save_at_each() {
    let mut whole = Stage::with(&lock(), Settings::default());
    let mut sliced = Stage::with(&lock(), tight());
    for _ in 0..30 {
        sliced.run(1).load_first(&lock());
    }
    assert_eq!(
        (whole.run(5).steps(), sliced.steps()),
        (vec![OPENING.into()], vec![OPENING.into()])
    );
    assert!(sliced.ticks("plan")[0] >= 256 * 4 / 4 / 20, "{:?}", sliced.ticks("plan"));
}

#[test]
fn what_changes_during_a_long_search_neither_starves_it_nor_is_missed() {
    let mut stage = Stage::with(&lock(), tight());
    stage.run(2).set("alarm", true);
    for tick in 0..40 {
        stage.set("noise", tick).run(1);
    }
    assert_eq!(stage.names("request"), ["b"]);
}

#[test]
fn a_crowd_shares_the_budget_alike_on_any_number_of_threads_and_after_a_restore() {
    let hashes = [1, 3].map(|threads| {
        let mut settings = Settings::default();
        settings.threads = threads;
        let (mut world, brain) = (World::new(settings), lock());
        let agents: Vec<_> = (0..200).map(|_| world.spawn(Spawn::agent(&brain)).unwrap()).collect();
        let opened = |world: &World| {
            agents.iter().filter(|it| world.get(**it, "n").unwrap() == 255.into()).count()
        };
        (0..3).for_each(|_| world.step());
        let snapshot = world.snapshot();
        (0..9).for_each(|_| world.step());
        assert!((1..150).contains(&opened(&world)), "{}", opened(&world));
        let hash = world.state_hash();
        world.restore(&snapshot);
        (0..9).for_each(|_| world.step());
        assert_eq!(world.state_hash(), hash);
        (0..20).for_each(|_| world.step());
        assert_eq!(opened(&world), 200);
        world.state_hash()
    });
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn an_edit_keeps_the_running_step_and_as_much_of_the_plan_as_still_stands() {
    let memory = "has_bow: true, arrows: 2";
    for (old, new, plans, requests) in [
        ("top: {", "spare: { methods: [ {} ] }, top: {", &[][..], &["a", "b"][..]),
        ("{ action: b }", "{ action: c }", &[], &["a", "c"]),
        ("[ load, shoot ]", "[ load, strike ]", &["load strike"], &["a", "c"]),
        ("name: ranged", "name: afar", &["load shoot"], &["a", "b"]),
        ("{ name: ranged", "{ name: rash, do: strike }, { name: ranged", &["strike"], &["a", "c"]),
        ("load", "nock", &["nock shoot"], &["a", "a", "b"]),
    ] {
        let mut stage = stage(memory, ARCHER);
        stage.run(20).edit(&file(memory, &ARCHER.replace(old, new))).run(200);
        assert_eq!(stage.steps()[1..], *plans, "{new}");
        assert_eq!(stage.names("request"), requests, "{new}");
    }
}

#[test]
fn an_edit_does_not_repeat_the_steps_that_are_done() {
    let (memory, edited) = ("has_bow: true, arrows: 2", format!("spare: {{}}, {ARCHER}"));
    let mut stage = stage(memory, ARCHER);
    stage.run(80).edit(&file(memory, &edited)).run(200);
    assert_eq!((stage.names("request"), stage.get("arrows")), (vec!["a", "b"], 1.into()));
}

#[test]
fn an_edit_during_a_search_starts_it_again() {
    let mut stage = Stage::with(&lock(), tight());
    let edited = file("n: int, alarm: false, noise: 0", "top: { do: { action: c } }");
    assert_eq!(stage.run(3).edit(&edited).run(3).names("request"), ["c"]);
}
