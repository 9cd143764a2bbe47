//! A small world in the middle of everything: all five techniques, a path search, a plan, a queue.

use wits::navigate::{LinkId, NavMesh};
use wits::{Brain, Effect, EntityId, Settings, Spawn, World};

use crate::host::{at, brain, level, move_bodies};

/// The fixtures were saved with these brains, so they must stay as they are.
const BRAINS: [(&str, &str); 5] = [
    ("tree", "
        actions: { knock: { times: int } }
        behavior:
          parallel:
            - cooldown: { for: 1s, do: { action: { name: knock, with: { times: 2 } } } }
            - sequence: [ { move_to: [10.5, 3.5] }, { wait: 9s } ]"),
    ("machine", "
        params: { patience: 2s }
        memory: { hunger: { start: 0, rate: 0.1, min: 0, max: 1 } }
        shows: [ hunger ]
        senses: { sight: { range: 9 } }
        behavior:
          machine:
            states:
              rest: { transitions: [ { after: 0.1s, to: watch } ] }
              watch:
                params: { patience: 1s }
                do: { wait: patience }
                transitions: [ { done: any, to: rest }, { event: poke, to: rest } ]"),
    ("utility", "
        actions: { eat: {} }
        behavior:
          utility:
            options:
              sulk: { score: 0.9, do: { condition: false } }
              eat: { each: visible.objects, score: 0.5, do: { claim: { target: it, do: { action: eat } } } }"),
    ("planner", "
        memory: { coin: false, food: false }
        actions: { work: {}, buy: {} }
        behavior:
          planner:
            goals: { fed: { want: { food: true } } }
            actions:
              work: { gives: { coin: true }, do: { action: work } }
              buy: { needs: { coin: true }, gives: { food: true }, at: [1.5, 3.5], do: { action: buy } }"),
    ("jobs", "
        events: { order: { size: number } }
        actions: { chop: { size: number } }
        behavior:
          jobs:
            reactions: [ { event: order, job: chop, with: { size: event.size } } ]
            kinds: { chop: { takes: { size: number }, do: { action: { name: chop, with: { size: size } } } } }"),
];

pub fn brains() -> Vec<Brain> {
    BRAINS.iter().map(|(name, body)| brain(name, body)).collect()
}

/// Each agent has its brain's name as its label.
pub fn world(on_mesh: bool) -> World {
    let mut settings = Settings::default();
    (settings.threads, settings.path_budget) = (1, 1);
    (settings.quick_work, settings.work_budget) = (0, 1);
    let mut world = World::new(settings);
    world.set_level(level(&["............", "..*..#..#...", ".....#..#...", ".....#..#..."]));
    world.add_link(LinkId(1), "climb", [at(4.5, 3.5), at(6.5, 3.5)], 1.0).unwrap();
    if on_mesh {
        let corners = [(0., 0.), (6., 0.), (6., 4.), (0., 4.), (12., 0.), (12., 4.)];
        let mesh = NavMesh::new(&corners.map(|(x, z)| at(x, z)), [[0, 1, 2, 3], [1, 4, 5, 2]]);
        world.set_navmesh(mesh.unwrap(), 0.3).unwrap();
    }
    world.set_route("round", &[at(1.0, 1.0), at(2.0, 2.0)]).unwrap();
    world.spawn(Spawn::object("apple").at(at(3.5, 0.5)).set("worth", 2)).unwrap();
    let ghost = world.spawn(Spawn::character("ghost").label("ghost")).unwrap();
    let spawn = |(brain, z): (&Brain, u8)| {
        let spawn = Spawn::agent(brain).label(brain.name()).at(at(0.5, 0.5 + 0.7 * f32::from(z)));
        world.spawn(spawn).unwrap()
    };
    let ids: Vec<EntityId> = brains().iter().zip(0..).map(spawn).collect();
    world.despawn(ghost).unwrap();
    world.set_param("machine", "patience", 3).unwrap();
    (1..4).for_each(|size| world.send(ids[4], "order", &[("size", size.into())]).unwrap());
    run(&mut world, 12);
    world.teleport(ids[0], at(0.5, 3.5)).unwrap();
    run(&mut world, 2);
    world.send(ids[4], "order", &[("size", 9.into())]).unwrap();
    world.add_effect(ids[1], Effect::new("poison", 2.0).damage(1.0)).unwrap();
    world.knock_back(ids[2], at(1.0, 0.0), 0.2).unwrap();
    world.noise(ids[0], at(1.0, 1.0), 1.0).unwrap();
    world.set_cell(1, 0, wits::MaterialId::BUSH).unwrap();
    world
}

/// Answers every request twice a second, and gives the actions in the order of their answers.
pub fn run(world: &mut World, ticks: u32) -> Vec<String> {
    let mut answered = Vec::new();
    for _ in 0..ticks {
        world.step();
        // A forged body may ask for more than a game can give.
        if world.steering().all(|wish| (wish.velocity + wish.facing).length() < 1e9) {
            move_bodies(world);
        }
        if world.tick().0.is_multiple_of(30) {
            let open: Vec<_> =
                world.open_requests().map(|open| (open.ticket, open.action)).collect();
            for (ticket, action) in open {
                world.complete(ticket, true);
                answered.extend(world.word(action).map(String::from));
            }
        }
    }
    answered
}
