//! The overlays, in the games and without them.

use wits_sandbox::picture::{self, Drawing, Look, Overlays, Scope};

use super::*;

fn drawn(run: &Run, look: &Look) -> Drawing {
    let mut drawing = Drawing::new();
    run.draw_with(look, &mut drawing);
    drawing
}

/// The drawing's size as it would be sent.
fn bytes(run: &Run, look: &Look) -> usize {
    serde_json::to_vec(&drawn(run, look)).unwrap().len()
}

#[test]
fn each_switch_draws_something_in_a_game_and_in_its_bare_world() {
    let games = [
        "stealth", "stealth", "stealth", "stealth", "town", "stealth", "dungeon", "arena",
        "caravan", "squad", "squad", "outpost",
    ];
    for (index, name) in games.into_iter().enumerate() {
        let (mut run, mut on) = (start(name, 0, &[]), Look::new(Overlays::NONE));
        *on.overlays.switches()[index].1 = true;
        let shows = (0..600).any(|_| {
            run.run_for(0.1).unwrap();
            let looks = [on, Look::new(Overlays::NONE)];
            let bare = looks.map(|look| {
                let mut drawing = Drawing::new();
                picture::world(&run.stage.world, &look, &mut drawing);
                drawing
            });
            bare[0] != bare[1] && drawn(&run, &looks[0]) != drawn(&run, &looks[1])
        });
        assert!(shows, "{}", on.overlays.switches()[index].0);
    }
}

#[test]
fn with_only_the_selected_nobody_else_has_overlays() {
    for kind in GAMES {
        let mut run = start(kind.name, 0, &[]);
        run.run_for(8.0).unwrap();
        let mut overlays = Overlays { scope: Scope::Selected, ..Overlays::NONE };
        overlays.switches().into_iter().for_each(|(_, is_on)| *is_on = true);
        (overlays.noises, overlays.navmesh) = (false, false);
        let [on, off] = [overlays, Overlays::NONE].map(Look::new);
        assert_eq!(drawn(&run, &on), drawn(&run, &off), "{}", kind.name);
        let selected = run.stage.world.agents().nth(1);
        assert!(bytes(&run, &Look { selected, ..on }) > bytes(&run, &Look { selected, ..off }));
    }
}

#[test]
fn a_large_town_draws_only_what_is_in_view_and_keeps_its_level() {
    let town = |agents| {
        let options = Options { agents: Some(agents), threads: 1, ..Options::default() };
        Run::new(&Scenario::of_game(&wits_games::town::KIND).unwrap(), &options).unwrap()
    };
    let (village, city) = (town(100), town(10_000));
    let all = Look::new(Overlays::default());
    let ward = Look { area: Some((Vec2::ZERO, Vec2::splat(43.0))), ..all };
    assert!(bytes(&city, &ward) < 2 * bytes(&village, &ward));
    assert_eq!(drawn(&city, &all), drawn(&city, &Look::new(Overlays::NONE)));

    let mut drawing = drawn(&city, &all);
    let level = drawing.shared_level().unwrap().clone();
    city.draw_with(&ward, &mut drawing);
    assert!(std::sync::Arc::ptr_eq(&level, drawing.shared_level().unwrap()));
    let mut sent: Drawing = serde_json::from_slice(&serde_json::to_vec(&drawing).unwrap()).unwrap();
    assert!(sent.shared_level().is_none());
    sent.share_level(Some(level));
    assert_eq!(sent, drawing);
}
