//! A person plays `arena`.

use std::collections::BTreeSet;

use super::*;

fn dragon(run: &Run) -> (EntityId, Vec2) {
    let id = run.stage.world.find("dragon").unwrap();
    (id, run.stage.position(id).unwrap())
}

/// Closes in, with the strike held.
fn press_on(run: &Run) -> Input {
    let (id, at) = dragon(run);
    let is_near = run.stage.distance(player(run).0, id) < 2.5;
    holding(&[Key::Space], if is_near { Vec2::ZERO } else { way_to(run, at) })
}

#[test]
fn a_fighter_who_dodges_slays_the_dragon_and_sees_all_its_attacks() {
    for seed in 0..3 {
        let (mut run, mut attacks) = (start("arena", seed, &[]), BTreeSet::new());
        let outcome = play_out(&mut run, 120.0, |run| {
            let (id, at) = dragon(run);
            attacks.extend(run.stage.world.mind(id).unwrap().states().map(String::from));
            let lands_soon = |blow: &wits_sandbox::Action| run.stage.until(blow.due) < 0.1;
            match run.stage.actions().any(|blow| blow.agent() == id && lands_soon(blow)) {
                true => Input { movement: (at - player(run).1).perp(), ..pressing(Key::Shift) },
                false => press_on(run),
            }
        });
        assert_eq!(outcome, Some(true));
        assert!(attacks.iter().eq(["bite", "fireball", "sweep", "watch"]), "{attacks:?}");
    }
}

#[test]
fn a_fighter_who_never_dodges_dies_and_the_script_goes_on() {
    let mut run = start("arena", 0, &[]);
    assert_eq!(play_out(&mut run, 120.0, press_on), Some(false));
    assert!(bar(&run, "Health") == 0.0 && bar(&run, "Boss") < 1.0);
    run.step().unwrap();
    assert_eq!((run.hud().outcome, bar(&run, "Health")), (None, 1.0));
}

#[test]
fn a_dodge_is_a_leap_that_needs_a_rest_and_the_dragon_is_solid() {
    let mut run = start("arena", 0, &[]);
    let leap = |run: &mut Run| {
        let from = player(run).1;
        play(run, &Input { movement: Vec2::X, ..pressing(Key::Shift) });
        keep_up(run, &Input::default(), 0.4);
        player(run).1.x - from.x
    };
    assert!(leap(&mut run) > 2.5);
    assert!(leap(&mut run) < 0.1);
    let ((id, _), (_, lair)) = (player(&run), dragon(&run));
    put(&mut run, id, lair - Vec2::X * 2.0);
    keep_up(&mut run, &holding(&[], Vec2::X), 0.3);
    assert!(player(&run).1.distance(lair) > 1.49);
    play(&mut run, &right_click(lair));
    assert!(bar(&run, "Boss") < 1.0);
}
