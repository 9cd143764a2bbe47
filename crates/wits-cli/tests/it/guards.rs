//! The brains that people copy first turn to a second enemy who is already in sight.

use wits::{Brain, Registry, Settings, Spawn, Vec3, World};

fn first_example(page: &str) -> &str {
    page.split("```yaml").nth(1).unwrap().split("```").next().unwrap()
}

#[test]
fn a_guard_turns_to_the_second_enemy_when_the_first_is_gone() {
    let guards = [
        (first_example(include_str!("../../../../README.md")), "enemy"),
        (include_str!("../../src/starter/guard.yaml"), "enemy"),
        (include_str!("../../../../bindings/guard.yaml"), "enemy"),
        (first_example(include_str!("../../../../docs/machines.md")), "foe"),
    ];
    for ((text, key), is_killed) in guards.into_iter().flat_map(|it| [(it, true), (it, false)]) {
        let brain = Brain::parse("guard.yaml", text, &Registry::new()).unwrap();
        let mut world = World::new(Settings::default());
        let post = Vec3::new(2.0, 0.0, 3.0);
        let guard = world.spawn(Spawn::agent(&brain).at(post).faction("watch")).unwrap();
        let ahead = world.body(guard).unwrap().facing;
        let [first, second] = [0.9, 3.0].map(|distance| {
            world
                .spawn(Spawn::character("thief").at(post + ahead * distance).faction("thieves"))
                .unwrap()
        });
        // The guard stands still, and each action takes half a second.
        let run = |world: &mut World, seconds| {
            for _ in 0..2 * seconds {
                (0..30).for_each(|_| world.step());
                let open = Vec::from_iter(world.open_requests().map(|request| request.ticket));
                open.into_iter().for_each(|ticket| _ = world.complete(ticket, true));
            }
        };
        run(&mut world, 2);
        assert_eq!(world.get(guard, key), Ok(first.into()), "{text}");
        match is_killed {
            true => world.despawn(first).unwrap(),
            false => world.teleport(first, post + ahead * 100.0).unwrap(),
        }
        run(&mut world, 15);
        assert_eq!(world.get(guard, key), Ok(second.into()), "{text}");
    }
}
