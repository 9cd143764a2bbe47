//! A person plays `dungeon`.

use super::*;

#[test]
fn a_hunter_who_eats_lives_and_one_who_stands_starves() {
    for seed in 0..2 {
        let mut run = start("dungeon", seed, &[]);
        let outcome = play_out(&mut run, 91.0, |run| {
            let (id, at) = player(run);
            let nearest = |is_food: bool| {
                let bodies =
                    run.stage.world.bodies().filter(|body| body.id != id && !body.is_prop());
                let places = bodies.filter(|body| body.is_object == is_food);
                let ways = places.map(|body| wits::ground(body.position) - at);
                ways.min_by(|one, other| one.length().total_cmp(&other.length()))
            };
            match nearest(true).filter(|way| way.length() < 8.0) {
                _ if run.stage.actions().any(|blow| blow.entity("target") == id) => {
                    holding(&[Key::Space], Vec2::ZERO)
                }
                _ if bar(run, "Stamina").min(bar(run, "Health")) > 0.6 => Input::default(),
                Some(way) => holding(&[Key::E], way),
                None => holding(&[Key::Space], nearest(false).unwrap()),
            }
        });
        assert_eq!(outcome, Some(true));
    }
    let mut run = start("dungeon", 0, &[]);
    assert_eq!(play_out(&mut run, 91.0, |_| Input::default()), Some(false));
    run.step().unwrap();
    assert!(run.hud().outcome.is_none() && bar(&run, "Health") > 0.99);
}

#[test]
fn a_click_picks_the_victim_and_a_dodge_spoils_a_blow() {
    let mut run = start("dungeon", 0, &["game.population=0"]);
    let (id, at) = player(&run);
    let (game, stage) = run.game::<wits_games::dungeon::Dungeon>().unwrap();
    let [near, far] =
        [-0.9, 1.5].map(|x| game.spawn("large_beast", "wolf", at + Vec2::X * x, stage).unwrap());
    play(&mut run, &right_click(at + Vec2::X * 3.0));
    assert!(run.stage.number(near, "health") == 1.0 && run.stage.number(far, "health") < 1.0);
    let stamina = bar(&run, "Stamina");
    play(&mut run, &pressing(Key::Shift));
    assert!(bar(&run, "Stamina") < stamina - 0.03);
    let (game, stage) = run.game::<wits_games::dungeon::Dungeon>().unwrap();
    assert!(stage.distance(near, id) < 1.5 && !game.strike(near, id, stage).unwrap());
}
