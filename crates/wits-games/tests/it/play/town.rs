//! A person plays `town`.

use super::*;

fn count_in(run: &Run, state: &str) -> usize {
    run.stage.world.agents().filter(|id| is_in(run, *id, state)).count()
}

/// A town in which the player has just robbed someone.
fn after_a_theft() -> Run {
    let mut run = start("town", 0, &[]);
    let mark = run.stage.world.find("villager2").unwrap();
    run.stage.world.set(mark, "coins", 3).unwrap();
    let (id, at) = (player(&run).0, run.stage.position(mark).unwrap());
    put(&mut run, id, at);
    play(&mut run, &pressing(Key::E));
    assert_eq!((counter(&run, "Coins carried"), run.stage.number(mark, "coins")), (3, 0.0));
    run
}

#[test]
fn a_shout_draws_guards_and_a_call_draws_villagers() {
    let mut run = start("town", 0, &[]);
    let (id, guard) = (player(&run).0, run.stage.world.find("guard1").unwrap());
    let beside_guard = run.stage.position(guard).unwrap();
    put(&mut run, id, beside_guard);
    while run.stage.distance(id, guard) < 5.0 {
        play(&mut run, &Input::default());
    }
    for (input, state) in [
        (pressing(Key::Space), "investigate"),
        (pressing(Key::Q), "journey"),
        (right_click(Vec2::splat(1.5)), "journey"),
    ] {
        let before = count_in(&run, state);
        play(&mut run, &input);
        keep_up(&mut run, &Input::default(), 0.3);
        assert!(count_in(&run, state) > before, "{state}");
        keep_up(&mut run, &Input::default(), 6.0);
    }
}

#[test]
fn a_pickpocket_is_arrested_unless_the_coins_reach_the_woods() {
    let mut run = after_a_theft();
    let (id, guard) = (player(&run).0, run.stage.world.find("guard1").unwrap());
    let guard = *run.stage.world.body(guard).unwrap();
    put(&mut run, id, wits::ground(guard.position + guard.facing));
    assert_eq!(play_out(&mut run, 5.0, |_| Input::default()), None);
    assert_eq!((counter(&run, "Arrests"), counter(&run, "Coins carried")), (1, 0));

    let mut run = after_a_theft();
    let id = player(&run).0;
    let woods = run.stage.world.get(id, "woods").unwrap().position().unwrap();
    put(&mut run, id, wits::ground(woods));
    keep_up(&mut run, &Input::default(), 20.0);
    assert_eq!((counter(&run, "Coins stashed"), counter(&run, "Arrests")), (3, 0));
}
