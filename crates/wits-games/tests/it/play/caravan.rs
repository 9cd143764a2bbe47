//! A person plays `caravan`.

use super::*;

fn unit(run: &Run, label: &str) -> (EntityId, Vec2) {
    let id = run.stage.world.find(label).unwrap();
    (id, run.stage.position(id).unwrap())
}

/// The thing of a kind that is nearest to a point and has room for another worker.
fn free(run: &Run, kind: &str, to: Vec2) -> Option<Vec2> {
    let world = &run.stage.world;
    let has_room = |body: &&wits::Body| world.holders(body.id).count() < body.slots.into();
    let things = world.bodies().filter(|body| body.kind == kind.into()).filter(has_room);
    let places = things.map(|body| wits::ground(body.position));
    places.min_by(|one, other| one.distance(to).total_cmp(&other.distance(to)))
}

fn click(at: Vec2) -> Input {
    Input { click: Some(at), ..Input::default() }
}

fn shifted(input: Input) -> Input {
    Input { held: [Key::Shift].into_iter().collect(), ..input }
}

#[test]
fn only_the_selected_obey_and_shift_adds_and_queues() {
    let mut run = start("caravan", 0, &[]);
    let home = free(&run, "caravan", Vec2::ZERO).unwrap();
    let [one, two, other] = ["worker1", "worker2", "worker6"].map(|label| unit(&run, label).0);
    for (id, x) in [(one, -1.5), (two, 1.5)] {
        put(&mut run, id, home + Vec2::new(x, 5.0));
    }
    play(
        &mut run,
        &Input {
            dragged: Some((home + Vec2::new(-1.0, 5.5), home + Vec2::new(-2.0, 4.6))),
            ..Input::default()
        },
    );
    play(&mut run, &shifted(click(home + Vec2::new(1.5, 5.0))));
    let stops = [home + Vec2::new(-5.0, 0.0), home + Vec2::new(0.0, -5.0)];
    play(&mut run, &right_click(stops[0]));
    play(&mut run, &shifted(right_click(stops[1])));
    for stop in stops {
        let arrive = (0..600).any(|_| {
            play(&mut run, &Input::default());
            assert!(!is_in(&run, other, "walk"));
            [one, two].iter().all(|id| run.stage.position(*id).unwrap().distance(stop) < 2.0)
        });
        assert!(arrive);
    }
}

#[test]
fn the_cadet_cries_on_command_and_a_recalled_worker_unloads() {
    let mut run = start("caravan", 0, &[]);
    let (cadet, at) = unit(&run, "cadet3");
    play(&mut run, &Input { click: Some(at), ..right_click(at + Vec2::X * 2.5) });
    keep_up(&mut run, &Input::default(), 0.2);
    assert!(is_in(&run, cadet, "walk") || is_in(&run, cadet, "go"));
    for _ in 0..2 {
        play(&mut run, &pressing(Key::Q));
        keep_up(&mut run, &Input::default(), 1.0);
        assert_eq!(run.metric("war_cries"), Some(1.0));
    }
    run.stage.world.set(unit(&run, "worker1").0, "cargo_wood", 1).unwrap();
    play(&mut run, &pressing(Key::Space));
    play(&mut run, &pressing(Key::E));
    keep_up(&mut run, &Input::default(), 5.0);
    assert_eq!(counter(&run, "Wood"), 1);
}

#[test]
fn nobody_works_unbidden_until_the_captain_takes_over() {
    let mut run = start("caravan", 0, &[]);
    assert_eq!(play_out(&mut run, 121.0, |_| Input::default()), Some(false));
    assert_eq!((counter(&run, "Food"), counter(&run, "Idle")), (0, 7));
    run.run_for(30.0).unwrap();
    assert!(run.hud().outcome.is_none() && run.metric("food_delivered") > Some(0.0));
}

#[test]
fn a_leader_who_raids_and_then_keeps_everyone_busy_wins() {
    for seed in 0..3 {
        let mut run = start("caravan", seed, &[]);
        let camp = free(&run, "campfire", Vec2::ZERO).unwrap();
        let all = Some((Vec2::ZERO, Vec2::splat(99.0)));
        play(&mut run, &Input { dragged: all, ..right_click(camp) });
        let mut orders = 0;
        let outcome = play_out(&mut run, 121.0, |run| {
            let world = &run.stage.world;
            let mut idle = world.activities().filter(|doing| {
                doing.name == Some("idle")
                    && world.label(doing.agent).unwrap().starts_with("worker")
            });
            let Some(worker) = idle.next().filter(|_| run.stage.every(1.0)) else {
                return Input::default();
            };
            let (at, home) =
                (run.stage.position(worker.agent), free(run, "caravan", camp).unwrap());
            orders += 1;
            let wood = free(run, "log", home).or(free(run, "tree", home));
            let source = if orders % 2 == 0 { wood } else { free(run, "berries", home) };
            Input { click: at, right_click: source, ..Input::default() }
        });
        assert_eq!(outcome, Some(true));
    }
}
