//! A person plays `stealth`.

use wits::debug::{Focus, Frame, Noise};

use super::*;

const LOOT: [Vec2; 3] = [Vec2::new(6.5, 6.5), Vec2::new(28.5, 9.5), Vec2::new(33.5, 17.5)];

fn last_noise(run: &Run) -> Noise {
    Frame::of(&run.stage.world, Focus::default(), |_| false).noises.pop().unwrap()
}

#[test]
fn a_faster_pace_is_louder_and_running_takes_breath() {
    let move_kind = |keys: &[Key]| {
        let mut run = start("stealth", 0, &[]);
        let from = player(&run).1;
        keep_up(&mut run, &holding(keys, Vec2::X), 1.2);
        let loudness = last_noise(&run).loudness;
        (player(&run).1.x - from.x, loudness, bar(&run, "Breath"))
    };
    let [sneak, walk, dash] = [move_kind(&[Key::C]), move_kind(&[]), move_kind(&[Key::Shift])];
    assert!(0.0 < sneak.0 && sneak.0 < walk.0 && walk.0 < dash.0);
    assert!(0.0 < sneak.1 && sneak.1 < walk.1 && walk.1 < dash.1);
    assert!(walk.2 == 1.0 && dash.2 < 0.8);
}

#[test]
fn a_stone_draws_a_guard_to_where_it_falls() {
    let mut run = start("stealth", 0, &[]);
    let (id, guard) = (player(&run).0, run.stage.world.find("ann").unwrap());
    let spot = run.stage.position(guard).unwrap() - Vec2::X * 2.0;
    put(&mut run, id, spot - Vec2::X * 7.0);
    play(&mut run, &right_click(spot));
    keep_up(&mut run, &Input::default(), 0.1);
    assert!(is_in(&run, guard, "investigate"));
    assert_eq!(run.stage.world.get(guard, "spot").unwrap(), wits::lift(spot, 0.0).into());
    assert!(bar(&run, "Stone") < 0.1);
}

#[test]
fn a_stone_flies_over_a_wall_and_never_lands_in_one() {
    for (aim, lands) in [(16.5, 16.5), (18.5, 19.0)] {
        let mut run = start("stealth", 0, &[]);
        let id = player(&run).0;
        put(&mut run, id, Vec2::new(7.5, 20.5));
        play(&mut run, &right_click(Vec2::new(7.5, aim)));
        play(&mut run, &Input::default());
        let at = last_noise(&run).position;
        assert!((at.y - lands).abs() < 0.1, "{at}");
    }
}

#[test]
fn walking_up_to_a_guard_loses_and_the_script_starts_a_new_round() {
    let mut run = start("stealth", 0, &[]);
    let guard = run.stage.world.find("cy").unwrap();
    let to_guard = |run: &Run| holding(&[], way_to(run, run.stage.position(guard).unwrap()));
    assert_eq!(play_out(&mut run, 60.0, to_guard), Some(false));
    let caught_at = player(&run).1;
    keep_up(&mut run, &holding(&[], Vec2::X), 1.0);
    assert_eq!(player(&run).1, caught_at);
    run.step().unwrap();
    assert!(run.hud().outcome.is_none() && player(&run).1 != caught_at);
}

/// Goes for the loot and then the exit, in short stretches. Whenever a guard grows sure of it, it
/// rewinds and tries to sneak, wait or back off instead. Says whether it got out.
fn steal_unnoticed(run: &mut Run, exit: Vec2, tries_left: &mut u32) -> bool {
    let before = run.snapshot();
    for (keys, pace) in [(&[][..], 1.0), (&[Key::C], 1.0), (&[Key::C], 0.0), (&[], -1.0)] {
        if *tries_left == 0 {
            return false;
        }
        *tries_left -= 1;
        run.restore(&before);
        let outcome = play_out(run, 1.5, |run| {
            let goal = LOOT.get(counter(run, "Loot") as usize).unwrap_or(&exit);
            let is_there = player(run).1.distance(*goal) < 0.6;
            holding(keys, if is_there { Vec2::ZERO } else { way_to(run, *goal) * pace })
        });
        let is_unnoticed = outcome.is_none() && run.metric("detections") == Some(0.0);
        if outcome == Some(true) || (is_unnoticed && steal_unnoticed(run, exit, tries_left)) {
            return true;
        }
    }
    false
}

#[test]
fn a_careful_thief_gets_out_with_all_the_loot() {
    for seed in 0..2 {
        let mut run = start("stealth", seed, &[]);
        let exit = player(&run).1;
        assert!(steal_unnoticed(&mut run, exit, &mut 600));
        assert_eq!(counter(&run, "Loot"), 3);
    }
}

#[test]
fn a_caught_script_does_not_come_back_beside_a_guard() {
    let mut run = start(
        "stealth",
        0,
        &["sneak.top_speed=0", "sneak.creep.top_speed=0", "sneak.run.top_speed=0"],
    );
    let ((id, entrance), guard) = (player(&run), run.stage.world.find("dee").unwrap());
    put(&mut run, guard, entrance + Vec2::X * 2.0);
    run.stage.world.noise(id, wits::lift(entrance, 0.0), 1.0).unwrap();
    while run.metric("catches") == Some(0.0) {
        run.step().unwrap();
        assert!(run.stage.time() < 20.0);
    }
    assert!(run.stage.distance(id, guard) > 10.0);
}
