//! The game `caravan`.

use wits::{EntityId, Level, MaterialId, Rng, Spawn, TraceEntry, Vec3, World};
use wits_games::caravan::{Caravan, KIND, Order};
use wits_sandbox::{Options, Run, Scenario};

fn start(seed: u64, change: impl FnOnce(&mut Options)) -> Run {
    let mut options = Options { seed: Some(seed), threads: 1, ..Options::default() };
    change(&mut options);
    Run::new(&Scenario::of_game(&KIND).unwrap(), &options).unwrap()
}

fn traced(run: &mut Run, seconds: u32) -> Vec<TraceEntry> {
    run.set_tracing(true);
    let step = |_| {
        run.step().unwrap();
        run.stage.world.output().trace().to_vec()
    };
    (0..seconds * 60).flat_map(step).collect()
}

fn names<'a>(trace: &'a [TraceEntry], agent: EntityId, event: &str) -> Vec<&'a str> {
    let entries = trace.iter().filter(|entry| entry.agent == agent && entry.event == event);
    entries.map(|entry| entry.name.as_str()).collect()
}

fn at(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

/// Open ground with only a caravan, at (2.5, 2.5). Nothing grows back.
struct Field {
    run: Run,
    caravan: EntityId,
}

impl Field {
    fn new() -> Self {
        let mut run = start(0, |options| {
            (options.agents, options.set) = (Some(0), vec!["game.regrow=1000".into()]);
        });
        let caravan = run.stage.spawn(Spawn::object("caravan").at(at(2.5, 2.5))).unwrap();
        Self { run, caravan }
    }

    fn unit(&mut self, position: Vec3, change: impl FnOnce(Spawn) -> Spawn) -> EntityId {
        let unit = Spawn::agent(&self.run.stage.brain("unit").unwrap()).at(position);
        self.run.stage.spawn(change(unit.faction("settlers").set("home", self.caravan))).unwrap()
    }

    fn bandit(&mut self, position: Vec3) -> EntityId {
        let fire = self.run.stage.spawn(Spawn::object("campfire").at(position + Vec3::X)).unwrap();
        self.unit(position, |unit| unit.faction("bandits").set("is_bandit", true).set("home", fire))
    }

    fn source(&mut self, kind: &str, position: Vec3, stock: u32) -> EntityId {
        self.run.stage.spawn(Spawn::object(kind).at(position).set("stock", stock)).unwrap()
    }

    fn order(&mut self, unit: EntityId, order: Order) {
        assert!(Caravan::order(&mut self.run.stage, unit, order).unwrap());
    }
}

#[test]
fn every_seed_delivers_both_resources_and_raises_a_war_cry_while_hardly_thinking() {
    for seed in 0..8 {
        let mut run = start(seed, |_| {});
        run.run_for(300.0).unwrap();
        for metric in ["food_delivered", "wood_delivered", "war_cries", "deaths"] {
            assert!(run.metric(metric).unwrap() > 0.0, "seed {seed}: {:?}", run.metrics());
        }
        let world = &run.stage.world;
        let ticks = world.agents().count() as u64 * world.tick().0;
        assert!(world.thinks() * 20 < ticks, "seed {seed}: {} of {ticks}", world.thinks());
    }
}

#[test]
fn sleep_and_threads_change_nothing() {
    let [usual, awake, threaded] =
        [(false, 1), (true, 1), (false, 2)].map(|(is_awake, threads)| {
            let mut run = start(3, |options| {
                (options.always_awake, options.threads, options.agents) =
                    (is_awake, threads, Some(72));
            });
            (traced(&mut run, 45), run.state_hash())
        });
    assert!(usual.0.iter().any(|entry| entry.name == "war_cry"));
    assert!(usual == awake && usual == threaded);
}

#[test]
fn a_thousand_idle_units_think_zero_times_in_a_minute() {
    let mut field = Field::new();
    for n in 0..1000 {
        field.unit(at((n % 32) as f32 * 5.0, (n / 32) as f32 * 5.0), |unit| unit);
    }
    field.run.run_for(1.0).unwrap();
    let thinks = field.run.stage.world.thinks();
    field.run.run_for(60.0).unwrap();
    assert_eq!(field.run.stage.world.thinks(), thinks);
}

#[test]
fn food_is_fetched_until_none_is_in_view_and_again_when_some_appears() {
    let mut field = Field::new();
    let worker = field.unit(at(5.0, 2.5), |unit| unit);
    let first = field.source("berries", at(14.0, 2.5), 4);
    field.source("berries", at(19.0, 2.5), 1);
    field.source("berries", at(40.0, 2.5), 9);
    field.order(worker, Order::Target(first));
    let trace = traced(&mut field.run, 60);
    assert_eq!(names(&trace, worker, "request"), ["harvest", "unload"].repeat(3));
    assert_eq!(field.run.metric("food_delivered"), Some(5.0));
    assert_eq!(field.run.stage.world.activity(worker).unwrap().name, Some("idle"));
    field.source("berries", at(19.0, 5.0), 2);
    field.run.run_for(20.0).unwrap();
    assert_eq!(field.run.metric("food_delivered"), Some(7.0));
}

#[test]
fn a_tree_is_felled_and_its_logs_fetched_before_the_next_nearest_tree() {
    let mut field = Field::new();
    let worker = field.unit(at(5.0, 2.5), |unit| unit);
    let [first, far, near] =
        [(10.0, 2), (15.0, 1), (13.0, 1)].map(|(x, logs)| field.source("tree", at(x, 2.5), logs));
    field.order(worker, Order::Target(first));
    let mut felled = Vec::new();
    let mut trace = Vec::new();
    for _ in 0..70 {
        trace.extend(traced(&mut field.run, 1));
        let is_new =
            |tree: &_| field.run.stage.world.body(*tree).is_none() && !felled.contains(tree);
        felled.extend([first, far, near].into_iter().find(is_new));
    }
    assert_eq!(felled, [first, near, far]);
    let jobs = names(&trace, worker, "job").into_iter().filter(|job| !["go", "look"].contains(job));
    let trip = ["pick_up", "deliver", "go_back"];
    let expected = [&["obey", "chop", "watch_it_fall"][..], &trip, &trip, &["chop"]].concat();
    assert_eq!(jobs.take(expected.len()).collect::<Vec<_>>(), expected);
    assert_eq!(field.run.metric("wood_delivered"), Some(4.0));
}

#[test]
fn two_workers_sent_for_one_log_take_one_each() {
    let mut field = Field::new();
    let workers = [2.0, 4.0].map(|z| field.unit(at(6.0, z), |unit| unit));
    let logs = [10.0, 12.0].map(|x| field.source("log", at(x, 3.0), 1));
    field.run.run_for(1.0).unwrap();
    workers.into_iter().for_each(|worker| field.order(worker, Order::Target(logs[0])));
    let trace = traced(&mut field.run, 15);
    assert_eq!(workers.map(|worker| names(&trace, worker, "request")), [["pick_up", "unload"]; 2]);
}

#[test]
fn a_walled_off_delivery_fails_once_and_succeeds_when_the_way_opens() {
    let mut field = Field::new();
    field.run.stage.world.set_level(Level::new(24, 5).unwrap());
    let worker = field.unit(at(19.0, 2.5), |unit| unit);
    let log = field.source("log", at(20.0, 2.5), 1);
    field.order(worker, Order::Target(log));
    field.run.run_for(2.0).unwrap();
    let mut build = |material| {
        (0..5).for_each(|z| field.run.stage.world.set_cell(8, z, material).unwrap());
        (traced(&mut field.run, 9), field.run.metric("wood_delivered").unwrap())
    };
    let (trace, delivered) = build(MaterialId::WALL);
    assert_eq!((names(&trace, worker, "job_failed"), delivered), (vec!["deliver"], 0.0));
    assert_eq!(build(MaterialId::GROUND).1, 1.0);
}

#[test]
fn the_same_move_order_on_every_tick_arrives_as_soon_as_one() {
    let arrival = |orders| {
        let mut field = Field::new();
        let worker = field.unit(at(5.0, 5.0), |unit| unit);
        (0..900).find(|tick| {
            if *tick < orders {
                field.order(worker, Order::Move(at(15.0, 9.0)));
            }
            field.run.step().unwrap();
            field.run.stage.world.body(worker).unwrap().position.distance(at(15.0, 9.0)) < 0.6
        })
    };
    assert_eq!(arrival(900).unwrap(), arrival(1).unwrap());
}

/// A worker, and behind it a cadet, within sight of some bandits. Gives the field after 4 s.
fn ambush(bandits: usize, until_cry: f32) -> (Field, EntityId, Vec<EntityId>) {
    let mut field = Field::new();
    field.unit(at(8.0, 10.0), |unit| unit.set("health", 500));
    let cadet = field.unit(at(4.0, 10.0), |unit| {
        unit.set("is_cadet", true).set("health", 500).set("until_cry", until_cry)
    });
    (0..bandits).for_each(|n| _ = field.bandit(at(11.0, 9.0 + 2.0 * n as f32)));
    field.run.run_for(4.0).unwrap();
    let stage = &field.run.stage;
    let bandits = stage
        .actions()
        .filter(|action| stage.world.body(action.agent()).unwrap().faction == "bandits".into());
    let victims = bandits.map(|action| action.entity("target")).collect();
    (field, cadet, victims)
}

#[test]
fn a_war_cry_needs_two_enemies_and_a_ready_skill_and_draws_them_off_the_worker() {
    let (field, cadet, victims) = ambush(2, 0.0);
    assert_eq!((field.run.metric("war_cries"), victims), (Some(1.0), vec![cadet; 2]));
    assert_eq!(field.run.stage.world.effects(cadet).next().unwrap().0, "bleeding".into());
    for (bandits, until_cry) in [(1, 0.0), (2, 10.0)] {
        let (field, cadet, victims) = ambush(bandits, until_cry);
        assert_eq!(field.run.metric("war_cries"), Some(0.0));
        assert!(victims.iter().any(|victim| *victim != cadet));
    }
}

#[test]
fn a_war_cry_that_an_order_delays_is_dropped_once_the_enemies_are_out_of_view() {
    let mut field = Field::new();
    let cadet = field.unit(at(0.0, 0.0), |unit| unit.set("is_cadet", true));
    for z in [3.0, 4.0] {
        let statue = Spawn::character("statue").at(at(12.0, z)).faction("bandits");
        field.run.stage.spawn(statue).unwrap();
    }
    field.order(cadet, Order::Move(at(30.0, 0.0)));
    let trace = traced(&mut field.run, 15);
    assert!(names(&trace, cadet, "job_failed").contains(&"war_cry"));
    assert_eq!(field.run.metric("war_cries"), Some(0.0));
}

#[test]
fn a_bandit_sits_at_its_fire_until_combat_and_goes_back_afterwards() {
    let mut field = Field::new();
    let bandit = field.bandit(at(30.0, 0.0));
    assert_eq!(names(&traced(&mut field.run, 10), bandit, "request"), ["sit"]);
    field.unit(at(23.0, 0.0), |unit| unit.set("health", 1));
    let trace = traced(&mut field.run, 10);
    assert_eq!(names(&trace, bandit, "request"), ["strike", "sit"]);
    assert!(field.run.stage.world.body(bandit).unwrap().position.x > 28.5);
}

/// The food and the wood that lie about or are carried.
fn goods(world: &World) -> [f64; 2] {
    let read = |id, key| world.get(id, key).map_or(0.0, |value| value.number().unwrap());
    [("cargo_food", &["berries"][..]), ("cargo_wood", &["tree", "log"])].map(|(cargo, kinds)| {
        let held = world.bodies().map(|body| {
            let is_source = kinds.contains(&world.word(body.kind).unwrap());
            read(body.id, if is_source { "stock" } else { cargo })
        });
        held.sum()
    })
}

#[test]
fn resources_are_conserved_through_any_interrupts_deaths_and_orders() {
    let mut laden_deaths = 0;
    for seed in 0..10 {
        let settings = ["game.regrow=1000", "game.respawn=2"];
        let mut run = start(seed, |options| options.set = settings.map(String::from).into());
        let (total, mut rng) = (goods(&run.stage.world), Rng::new(seed));
        for _ in 0..1200 {
            let (game, stage) = run.game::<Caravan>().unwrap();
            let everyone: Vec<_> = stage.world.bodies().copied().collect();
            let units: Vec<_> = stage.world.agents().collect();
            let (unit, other) =
                (units[rng.below(units.len())], everyone[rng.below(everyone.len())]);
            let is_laden = ["cargo_food", "cargo_wood"].iter().any(|cargo| {
                stage.world.get(unit, cargo).is_ok_and(|value| value.number() > Some(0.0))
            });
            match rng.below(60) {
                0..3 => _ = Caravan::order(stage, unit, Order::Target(other.id)).unwrap(),
                3 => _ = Caravan::order(stage, unit, Order::Move(other.position)).unwrap(),
                4 | 5 => stage.world.send(unit, "taunted", &[("by", other.id.into())]).unwrap(),
                6 => stage.world.stun(unit, rng.between(0.0, 2.0)).unwrap(),
                7 => stage.world.teleport(unit, other.position).unwrap(),
                8 | 9 => {
                    laden_deaths += u32::from(is_laden);
                    game.hurt(unit, 1000.0, stage).unwrap();
                }
                _ => {}
            }
            (0..1 + rng.below(10)).for_each(|_| run.step().unwrap());
            let [food, wood] = goods(&run.stage.world);
            let delivered = |metric| run.metric(metric).unwrap();
            let now = [food + delivered("food_delivered"), wood + delivered("wood_delivered")];
            assert_eq!(now, total, "seed {seed}");
        }
        assert!(goods(&run.stage.world) < total, "seed {seed}");
    }
    assert!(laden_deaths > 20, "{laden_deaths}");
}
