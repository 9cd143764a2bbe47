//! The brains that people copy first turn to a second enemy who is already in sight.

use wits::{Brain, Level, MaterialId, Registry, Settings, Spawn, Vec3, World};

fn first_example(page: &str) -> &str {
    page.split("```yaml").nth(1).unwrap().split("```").next().unwrap()
}

#[test]
fn a_guard_turns_to_the_second_enemy_when_the_first_is_gone() {
    let guards = [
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

#[test]
fn the_first_guards_attack_the_second_enemy_when_the_first_is_gone_or_out_of_reach() {
    let readme = first_example(include_str!("../../../../README.md"));
    let guards = [readme, include_str!("../../src/templates/starter/guard.yaml")];
    for (text, fate) in
        guards.into_iter().flat_map(|it| ["dies", "flees", "hides"].map(|fate| (it, fate)))
    {
        let brain = Brain::parse("guard.yaml", text, &Registry::new()).unwrap();
        let (mut world, mut level) = (World::new(Settings::default()), Level::new(12, 8).unwrap());
        let mut fence = wits::Material::new("fence");
        fence.solid = true;
        let fence = if fate == "hides" { level.define(fence).unwrap() } else { MaterialId::GROUND };
        (0..12).for_each(|x| level.set(x, 1, fence).unwrap());
        world.set_level(level);
        world.spawn(Spawn::agent(&brain).at(Vec3::new(2.0, 0.0, 3.0)).faction("watch")).unwrap();
        let [first, second] = [Vec3::new(5.0, 0.0, 0.5), Vec3::new(8.0, 0.0, 2.5)]
            .map(|at| world.spawn(Spawn::character("thief").at(at).faction("thieves")).unwrap());
        let (mut requests, mut target) = (0, None);
        for tick in 1..=300 {
            world.step();
            world.move_bodies(world.tick_rate().step()).unwrap();
            match (tick, fate) {
                (10, "dies") => world.despawn(first).unwrap(),
                (10, "flees") => world.teleport(first, Vec3::X * 100.0).unwrap(),
                _ => {}
            }
            for request in world.output().clone().requests() {
                (requests, target) = (requests + 1, request.args.get("target").entity().or(target));
                world.complete(request.ticket, true);
            }
        }
        assert_eq!(target, Some(second), "{fate}: {text}");
        assert!(requests < 10, "{fate}: {requests} requests");
    }
}
