//! Properties that hold for any brains, on a busy world with a game that acts at random.

use std::collections::BTreeSet;
use std::ops::Range;

use wits::{
    Answerer, Brain, EntityId, Level, MaterialId, Registry, Rng, Settings, Spawn, TickRate,
};
use wits::{TraceEntry, Vec3, World};

use super::generator::random_brain;
use super::probe::{self, Open};
use crate::host::{at, move_bodies, thinking_every};

const SIDE: u32 = 64;
/// Three pages of agents, so that threads share them out.
const AGENTS: usize = 300;
pub const TICKS: u32 = 80;

/// `WITS_SEEDS=500` makes a longer search.
pub fn seeds() -> Range<u64> {
    0..std::env::var("WITS_SEEDS").map_or(4, |count| count.parse().unwrap())
}

/// What the game does on a tick depends only on the seed, the tick and the world's state.
pub struct Game {
    seed: u64,
    pub brains: Vec<Brain>,
}

impl Game {
    pub fn new(seed: u64, registry: &Registry) -> Self {
        let mut rng = Rng::new(seed);
        let brain = |index| {
            let text = random_brain(&format!("brain{index}"), &mut rng);
            Brain::parse("random.yaml", &text, registry).unwrap()
        };
        Self { seed, brains: (0..30).map(brain).collect() }
    }

    pub fn world(&self, change: impl FnOnce(&mut Settings)) -> World {
        let mut settings = Settings::default();
        (settings.seed, settings.threads, settings.path_budget) = (self.seed, 1, 600);
        (settings.quick_work, settings.work_budget) = (self.seed as u32 % 2 * 128, 400);
        settings.tick_rate = TickRate::new(20).unwrap();
        settings.ray_budget = (self.seed % 4 == 1).then_some(300);
        settings.rays = if self.seed % 4 == 2 { Answerer::Game } else { Answerer::Wits };
        change(&mut settings);
        let (mut world, mut rng) = (World::new(settings), Rng::stream(self.seed, 1));
        world.set_tracing(true);
        world.set_level(Level::new(SIDE, SIDE).unwrap());
        (0..200).for_each(|_| edit(&mut world, &mut rng));
        self.brains.iter().for_each(|brain| _ = world.add_brain(brain).unwrap());
        (0..AGENTS).for_each(|_| self.spawn(&mut world, &mut rng));
        world
    }

    fn spawn(&self, world: &mut World, rng: &mut Rng) {
        let (place, faction) = (point(rng), ["red", "blue"][rng.below(2)]);
        if world.bodies().count() < 2 || rng.chance(0.2) {
            world
                .spawn(Spawn::object("tool").at(point(rng)).slots(1 + rng.below(2) as u16))
                .unwrap();
        }
        let tools: Vec<_> = world.bodies().filter(|body| body.is_object).collect();
        let tool = tools.get(rng.below(tools.len())).map(|body| body.id);
        let nearest = world
            .agents()
            .min_by_key(|id| world.body(*id).unwrap().position.distance(place) as u32);
        let spawn =
            Spawn::agent(&self.brains[rng.below(self.brains.len())]).at(place).faction(faction);
        let spawn = spawn.set("tool", tool).set("mate", nearest).set("place", point(rng));
        let agent = world.spawn(spawn).unwrap();
        world.set_lod(agent, thinking_every([1, 1, 1, 2, 5][rng.below(5)])).unwrap();
    }

    fn meddle(&self, world: &mut World, rng: &mut Rng, agent: EntityId, other: EntityId) {
        let result = match rng.below(21) {
            20 => world.add_effect(agent, wits::Effect::new("poison", rng.unit()).damage(1.0)),
            0..3 => world.set(agent, "alarm", rng.chance(0.5)),
            3 => world.set(agent, "count", rng.below(4) as u32),
            4 => world.set(agent, "hunger", rng.unit()),
            5 => world.set(agent, "nerve", rng.unit()),
            6 => world.set(agent, "mate", other),
            7..10 => world.send(agent, "poke", &[]),
            10 => world.send(agent, "ping", &[("size", rng.unit().into())]),
            11 | 12 => world.stun(agent, rng.between(0.0, 0.6)),
            13 => world.noise(other, point(rng), 1.5),
            14 => world.teleport(other, point(rng)),
            15 => world.set_faction(other, ["red", "blue", ""][rng.below(3)]),
            16 if world.mind(other).is_err() => world.set(other, "worth", rng.between(0.0, 2.0)),
            16 => world.set_visibility(other, rng.between(0.0, 1.5)),
            17 => world.despawn(other).map(|()| self.spawn(world, rng)),
            18 if rng.chance(0.1) => world.set_param(
                self.brains[rng.below(self.brains.len())].name(),
                "patience",
                rng.unit(),
            ),
            _ => {
                edit(world, rng);
                Ok(())
            }
        };
        result.unwrap();
    }

    /// Gives the world its input for one tick.
    pub fn act(&self, world: &mut World) {
        let mut rng = Rng::stream(self.seed, 2 + world.tick().0);
        move_bodies(world);
        let open: Vec<_> = world.open_requests().map(|request| request.ticket).collect();
        for ticket in open {
            if rng.chance(0.1) {
                assert!(world.complete(ticket, rng.chance(0.7)));
            }
        }
        for ray in 0..world.rays().len() {
            world.answer_ray(ray, if rng.chance(0.97) { 1.0 } else { 0.0 }).unwrap();
        }
        for _ in 0..20 {
            let agent = world.agents().nth(rng.below(world.agents().count())).unwrap();
            let other = world.bodies().nth(rng.below(world.bodies().count())).unwrap().id;
            self.meddle(world, &mut rng, agent, other);
        }
    }

    /// Runs one tick, and gives all that came of it.
    pub fn tick(&self, world: &mut World) -> (Vec<TraceEntry>, u64) {
        self.act(world);
        step(world)
    }
}

pub fn step(world: &mut World) -> (Vec<TraceEntry>, u64) {
    world.step();
    (world.output().trace().into(), world.state_hash())
}

fn point(rng: &mut Rng) -> Vec3 {
    at(rng.between(1.0, SIDE as f32 - 1.0), rng.between(1.0, SIDE as f32 - 1.0))
}

fn edit(world: &mut World, rng: &mut Rng) {
    let (cell, material) = (point(rng), [MaterialId::WALL, MaterialId::BUSH][rng.below(2)]);
    world.set_cell(cell.x as i32, cell.z as i32, material).unwrap();
}

#[track_caller]
pub fn assert_same(
    left: &(Vec<TraceEntry>, u64),
    right: &(Vec<TraceEntry>, u64),
    seed: u64,
    tick: u32,
) {
    for index in 0..left.0.len().max(right.0.len()) {
        assert_eq!(left.0.get(index), right.0.get(index), "seed {seed}, tick {tick}");
    }
    assert_eq!(left.1, right.1, "the hashes differ: seed {seed}, tick {tick}");
}

#[test]
fn starts_balance_finishes_and_cancels_child_first() {
    for seed in seeds() {
        let open = Open::default();
        let game = Game::new(seed, &probe::registry(Some(open.clone())));
        let mut world = game.world(|_| {});
        let (mut requests, mut counts) = (BTreeSet::new(), std::collections::BTreeMap::new());
        for tick in 0..=TICKS {
            let unanswered: Vec<_> = world.open_requests().map(|request| request.ticket).collect();
            if tick < TICKS {
                game.act(&mut world);
            } else {
                world
                    .agents()
                    .collect::<Vec<_>>()
                    .into_iter()
                    .for_each(|id| world.despawn(id).unwrap());
            }
            assert_eq!(requests, unanswered.into_iter().collect(), "seed {seed}, tick {tick}");
            let still_open: BTreeSet<_> =
                world.open_requests().map(|request| request.ticket).collect();
            world.step();
            for cancel in world.output().cancels() {
                assert!(requests.remove(&cancel.ticket), "a cancel with no request: seed {seed}");
            }
            requests.retain(|ticket| still_open.contains(ticket));
            assert!(world.output().requests().all(|request| requests.insert(request.ticket)));
            world
                .output()
                .trace()
                .iter()
                .for_each(|entry| *counts.entry(entry.event).or_insert(0) += 1);
            for body in world.bodies() {
                let holders: Vec<_> = world.holders(body.id).collect();
                assert!(holders.len() <= body.slots.into(), "seed {seed}");
                assert!(holders.iter().all(|holder| world.body(*holder).is_some()), "seed {seed}");
            }
        }
        assert!(open.lock().unwrap().values().all(|probes| probes.is_empty()), "seed {seed}");
        assert_eq!(counts["enter"], counts["exit"], "seed {seed}");
        assert_eq!(counts["request"], counts["done"] + counts["cancel"], "seed {seed}");
    }
}

#[test]
fn one_two_and_eight_threads_give_one_run() {
    for seed in seeds() {
        let game = Game::new(seed, &probe::registry(None));
        let mut worlds = [1, 2, 8].map(|threads| game.world(|settings| settings.threads = threads));
        for tick in 0..TICKS {
            let [one, two, eight] = worlds.each_mut().map(|world| game.tick(world));
            assert_same(&one, &two, seed, tick);
            assert_same(&one, &eight, seed, tick);
        }
    }
}

#[test]
fn sleep_changes_nothing_but_the_count_of_thinks() {
    for seed in seeds() {
        let game = Game::new(seed, &probe::registry(None));
        let [mut asleep, mut awake] =
            [false, true].map(|always| game.world(|settings| settings.always_awake = always));
        for tick in 0..TICKS {
            assert_same(&game.tick(&mut asleep), &game.tick(&mut awake), seed, tick);
        }
        assert!(asleep.thinks() < awake.thinks() * 9 / 10, "seed {seed}: hardly anyone slept");
    }
}

#[test]
fn a_snapshot_restored_at_any_tick_continues_identically() {
    for seed in seeds() {
        let game = Game::new(seed, &probe::registry(None));
        let mut world = game.world(|_| {});
        let (mut snapshots, mut run) = (Vec::new(), Vec::new());
        for tick in 0..TICKS as usize {
            // Odd snapshots are taken after the game's input, and even ones before it.
            let before = (tick % 2 == 0).then(|| world.snapshot());
            game.act(&mut world);
            snapshots.push(before.unwrap_or_else(|| world.snapshot()));
            run.push(step(&mut world));
        }
        let mut fresh = World::new(Settings::default());
        fresh.set_tracing(true);
        for start in (0..TICKS).rev() {
            let world = if start % 3 == 0 { &mut fresh } else { &mut world };
            world.restore(&snapshots[start as usize]);
            for tick in start..TICKS.min(start + if start < 2 { TICKS } else { 2 }) {
                let has_input = tick == start && start % 2 == 1;
                let result = if has_input { step(world) } else { game.tick(world) };
                assert_same(&result, &run[tick as usize], seed, tick);
            }
        }
    }
}

/// A load works out every page's summary and cache afresh, so a world that is loaded on each tick
/// shows what skipping must not change.
#[test]
fn skipping_idle_pages_changes_nothing() {
    for seed in seeds() {
        let game = Game::new(seed, &probe::registry(None));
        let (mut world, mut rng) = (World::new(Settings::default()), Rng::new(seed));
        world.set_tracing(true);
        for _ in 0..12 {
            game.spawn(&mut world, &mut rng);
            let agent = world.agents().last().unwrap();
            world.teleport(agent, point(&mut rng) / 16.0).unwrap();
            // These leave each agent a page of its own.
            let dust = Spawn::character("dust").at(Vec3::splat(900.0)).visibility(0.0);
            (0..127).for_each(|_| _ = world.spawn(dust.clone()).unwrap());
        }
        let mut reloaded = World::new(Settings::default());
        reloaded.set_tracing(true);
        reloaded.restore(&world.snapshot());
        for tick in 0..TICKS {
            reloaded.load(&reloaded.save(&[]).unwrap()).unwrap();
            assert_same(&step(&mut world), &step(&mut reloaded), seed, tick);
            [&mut world, &mut reloaded].into_iter().for_each(move_bodies);
        }
    }
}
