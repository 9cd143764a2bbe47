//! Goals that cannot be reached do not hold up the line for paths.

use wits::{Brain, EntityId, Level, MaterialId, Name, Settings, Spawn, Value, Vec3, World};

use crate::host::{at, brain};

const SIDE: i32 = 120;
const TRAVELERS: usize = 300;
const ASKERS: usize = 30;

/// What keeps the askers from the middle of the level.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Barrier {
    Wall,
    NarrowDoor,
    Props,
}

fn walker(name: &str, partial: bool) -> Brain {
    let behavior = format!("{{ move_to: {{ to: goal, partial: {partial}, reason: failure }} }}");
    brain(name, &format!("memory: {{ goal: position, failure: name }}\nbehavior: {behavior}"))
}

/// Streets round a yard, whose one door is barred.
fn town(barrier: Barrier, threads: usize) -> World {
    let mut level = Level::new(SIDE as u32, SIDE as u32).unwrap();
    for (x, z) in (0..SIDE).flat_map(|z| (0..SIDE).map(move |x| (x, z))) {
        let ring = (x - 60).abs().max((z - 60).abs());
        let is_door = x == 60 && z < 60 && barrier != Barrier::Wall;
        if if ring < 9 { ring == 5 && !is_door } else { x % 6 >= 4 && z % 6 >= 4 } {
            level.set(x, z, MaterialId::WALL).unwrap();
        }
    }
    let mut settings = Settings::default();
    (settings.threads, settings.path_budget) = (threads, 10_000);
    let mut world = World::new(settings);
    world.set_level(level);
    if barrier == Barrier::Props {
        world.spawn(Spawn::prop("barrel").at(at(60.5, 55.5)).radius(0.5)).unwrap();
    }
    world
}

fn send(world: &mut World, brain: &Brain, [from, to]: [Vec3; 2], radius: f32) -> EntityId {
    world.spawn(Spawn::agent(brain).at(from).radius(radius).set("goal", to)).unwrap()
}

fn send_askers(world: &mut World, barrier: Barrier, partial: bool) -> Vec<EntityId> {
    let (brain, radius) =
        (walker("asker", partial), if barrier == Barrier::NarrowDoor { 0.7 } else { 0.3 });
    let trip = |number: usize| [at(2.0 + 3.0 * number as f32, 44.0), at(60.5, 60.5)];
    (0..ASKERS).map(|number| send(world, &brain, trip(number), radius)).collect()
}

fn send_travelers(world: &mut World) -> Vec<EntityId> {
    let brain = walker("traveler", false);
    let trip = |number: usize| {
        let (x, z) = (1.5 + (number % 100) as f32, 1.5 + (number / 100 * 6) as f32);
        [at(x, z), at(x + 12.0, 116.0 - z + 1.0)]
    };
    (0..TRAVELERS).map(|number| send(world, &brain, trip(number), 0.3)).collect()
}

/// The steps until each agent has had a path or has been told that there is none.
fn steps_until_answered(world: &mut World, mut agents: Vec<EntityId>) -> u32 {
    let unreachable = Value::from(Name::new("unreachable"));
    for step in 1..5000 {
        world.step();
        agents.retain(|&id| {
            world.path(id).is_empty() && world.get(id, "failure").unwrap() != unreachable
        });
        if agents.is_empty() {
            return step;
        }
    }
    panic!("{} agents got no answer", agents.len());
}

#[test]
fn those_who_ask_in_vain_delay_the_rest_but_little_and_get_their_answers() {
    for barrier in [Barrier::Wall, Barrier::NarrowDoor, Barrier::Props] {
        let mut world = town(barrier, 1);
        let travelers = send_travelers(&mut world);
        let alone = steps_until_answered(&mut world, travelers);
        for partial in [false, true] {
            let mut world = town(barrier, 1);
            let mut askers = send_askers(&mut world, barrier, partial);
            let travelers = send_travelers(&mut world);
            let behind = steps_until_answered(&mut world, travelers);
            assert!(
                behind <= alone * 5 / 4 + 4,
                "{barrier:?}, {partial}: {behind} steps for {alone}"
            );
            askers.drain(2..).for_each(|id| _ = world.despawn(id));
            steps_until_answered(&mut world, askers);
        }
    }
}

#[test]
fn searches_that_have_stepped_back_are_saved_and_do_not_depend_on_threads() {
    let [mut plain, mut saved] = [1, 3].map(|threads| {
        let mut world = town(Barrier::Props, threads);
        send_askers(&mut world, Barrier::Props, true);
        send_travelers(&mut world);
        world
    });
    for step in 0..60 {
        for world in [&mut plain, &mut saved] {
            if step == 30 {
                world.set_cell(1, 100, MaterialId::WALL).unwrap();
            }
            world.step();
        }
        assert_eq!(saved.state_hash(), plain.state_hash(), "step {step}");
        match step % 7 {
            2 => saved.restore(&saved.snapshot()),
            5 => _ = saved.load(&saved.save(&[]).unwrap()).unwrap(),
            _ => {}
        }
    }
}
