//! A person plays `outpost`.

use super::*;

fn nearest_defender(run: &Run) -> Option<(EntityId, f32)> {
    let (stage, id) = (&run.stage, player(run).0);
    let standing =
        stage.world.agents().filter(|one| *one != id && stage.number(*one, "health") > 0.0);
    standing
        .map(|one| (one, stage.distance(id, one)))
        .min_by(|one, other| one.1.total_cmp(&other.1))
}

#[test]
fn each_weapon_deals_its_damage_and_is_seen_coming() {
    let weapons = [(Key::Space, 10.0), (Key::Q, 28.0), (Key::E, 8.0)];
    for (key, damage) in weapons {
        let mut run = start("outpost", 0, &["game.defender=sentry"]);
        let (id, (foe, _)) = (player(&run).0, nearest_defender(&run).unwrap());
        let mut was_aiming = false;
        while run.stage.number(foe, "health") == 100.0 {
            let beside = run.stage.position(foe).unwrap() + Vec2::X * 0.1;
            put(&mut run, id, beside);
            play(&mut run, &holding(&[key], Vec2::ZERO));
            was_aiming |= run.stage.world.get(id, "aiming_at").unwrap() == foe.into();
            assert!(run.stage.time() < 6.0);
        }
        assert!(was_aiming && run.stage.number(foe, "health") == 100.0 - damage);
    }
}

#[test]
fn a_dodge_costs_energy_which_comes_back() {
    let mut run = start("outpost", 0, &[]);
    play(&mut run, &pressing(Key::Shift));
    assert!((bar(&run, "Energy") - 0.6).abs() < 0.01);
    keep_up(&mut run, &Input::default(), 2.0);
    assert!((bar(&run, "Energy") - 0.8).abs() < 0.01, "{}", bar(&run, "Energy"));
}

#[test]
fn a_raider_who_falls_back_to_heal_wins_and_one_who_never_strikes_loses() {
    let close_in = |run: &Run, keys: &[Key]| match nearest_defender(run) {
        Some((_, gap)) if gap < 1.0 => holding(keys, Vec2::ZERO),
        Some((foe, _)) => holding(keys, way_to(run, run.stage.position(foe).unwrap())),
        None => Input::default(),
    };
    let outcomes = [0, 1, 2].map(|seed| {
        let mut run = start("outpost", seed, &[]);
        let (camp, mut is_healing) = (player(&run).1, false);
        play_out(&mut run, 240.0, |run| {
            is_healing = bar(run, "Health") < if is_healing { 1.0 } else { 0.4 };
            match (is_healing, bar(run, "Energy") > 0.4) {
                (true, _) => holding(&[], way_to(run, camp)),
                (false, true) => close_in(run, &[Key::Q]),
                (false, false) => close_in(run, &[Key::Space]),
            }
        })
    });
    assert_eq!(outcomes, [Some(true); 3]);
    let mut run = start("outpost", 0, &[]);
    assert_eq!(play_out(&mut run, 120.0, |run| close_in(run, &[])), Some(false));
    run.step().unwrap();
    assert_eq!((run.hud().outcome, bar(&run, "Health")), (None, 1.0));
}
