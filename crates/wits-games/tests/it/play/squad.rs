//! A person plays `squad`.

use super::*;

/// The health that a soldier, held at a place, loses to a person who fires from another.
fn harm(from: Vec2, to: Vec2) -> f64 {
    let mut run = start("squad", 0, &["intruder.damage=1", "soldier.damage=0", "game.accuracy=1"]);
    let (id, ann) = (player(&run).0, run.stage.world.find("ann").unwrap());
    for soldier in ["ann", "bo", "cy", "dan"].map(|name| run.stage.world.find(name).unwrap()) {
        run.stage.world.stun(soldier, 60.0).unwrap();
    }
    put(&mut run, id, from);
    put(&mut run, ann, to);
    keep_up(&mut run, &right_click(to), 12.0);
    100.0 - run.stage.number(ann, "health")
}

#[test]
fn sandbags_stop_most_shots_from_the_front_and_walls_stop_all() {
    let behind_sandbags = Vec2::new(16.6, 11.5);
    assert_eq!(harm(Vec2::new(16.6, 7.5), behind_sandbags), 30.0);
    assert!((1.0..12.0).contains(&harm(Vec2::new(22.0, 11.5), behind_sandbags)));
    assert_eq!(harm(Vec2::new(16.6, 3.5), behind_sandbags), 0.0);
}

#[test]
fn one_who_stands_in_the_open_loses_and_the_script_starts_a_new_round() {
    let mut run = start("squad", 0, &[]);
    let walk_in = |run: &Run| holding(&[], way_to(run, Vec2::new(21.5, 11.5)));
    assert_eq!(play_out(&mut run, 40.0, walk_in), Some(false));
    run.step().unwrap();
    assert_eq!((run.hud().outcome, bar(&run, "Health")), (None, 1.0));
}

#[test]
fn one_who_fights_from_cover_and_hides_to_heal_wins() {
    let (post, thicket) = (Vec2::new(26.4, 11.5), Vec2::new(34.5, 2.5));
    let (mut run, mut is_healing) = (start("squad", 0, &[]), false);
    let outcome = play_out(&mut run, 180.0, |run| {
        is_healing = bar(run, "Health") < if is_healing { 1.0 } else { 0.5 };
        match counter(run, "Soldiers") {
            _ if is_healing => holding(&[Key::Shift], way_to(run, thicket)),
            3.. => holding(&[Key::Space], way_to(run, post)),
            _ => holding(&[Key::Space], way_to(run, Vec2::new(14.4, 9.5))),
        }
    });
    assert_eq!(outcome, Some(true));
    run.run_for(1.0).unwrap();
    assert_eq!(counter(&run, "Soldiers"), 4);
    assert_eq!(run.stage.world.members(run.stage.world.find_group("squad").unwrap()).len(), 4);
}
