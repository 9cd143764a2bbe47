//! The `dungeon` game: single creatures in staged scenes, and the whole ecosystem.

use std::path::Path;

use wits::{EntityId, Vec2, Vec3, ground};
use wits_games::dungeon::{Diet, Dungeon, Food, KIND};
use wits_sandbox::{Error, Files, Options, Run, Scenario, Stage};

fn start(seed: u64, set: &[&str]) -> Result<Run, Error> {
    let set = set.iter().map(|setting| setting.to_string()).collect();
    let options = Options { seed: Some(seed), threads: 1, set, ..Options::default() };
    Run::new(&Scenario::of_game(&KIND)?, &options)
}

fn parts(run: &mut Run) -> (&mut Dungeon, &mut Stage) {
    run.game::<Dungeon>().unwrap()
}

/// An empty hall whose player stands unseen in a corner. No prop stands near the line z = 8.
struct Scene(Run);

impl Scene {
    fn new() -> Self {
        let set = [
            "game.population=0",
            "game.meal=0.5",
            "game.starvation=0.05",
            "adventurer.speed=0",
            "adventurer.sense_range=0",
        ];
        let mut run = start(0, &set).unwrap();
        let (game, stage) = parts(&mut run);
        stage.world.teleport(game.player(), Vec3::new(21.5, 0.0, 21.5)).unwrap();
        Self(run)
    }

    /// A creature whose drives stay where they are put, as far as its own rates go.
    fn creature(&mut self, species: &str, x: f32, hunger: f32, aggression: f32) -> EntityId {
        let (game, stage) = parts(&mut self.0);
        let id = game.spawn("small_beast", species, Vec2::new(x, 8.0), stage).unwrap();
        let drives = [("hunger", hunger), ("aggression", aggression)];
        for (key, value) in
            drives.into_iter().chain([("hunger_rate", 0.0), ("aggression_rate", 0.0)])
        {
            stage.world.set(id, key, value).unwrap();
        }
        id
    }

    fn sitting(&mut self, species: &str, x: f32) -> EntityId {
        let id = self.creature(species, x, 0.0, 0.0);
        self.0.stage.world.set(id, "speed", 0).unwrap();
        id
    }

    fn food(&mut self, food: Food, x: f32) -> EntityId {
        let (game, stage) = parts(&mut self.0);
        game.drop_food(food, Vec2::new(x, 8.0), stage).unwrap()
    }

    fn after(&mut self, seconds: f64) -> &mut Self {
        self.0.run_for(seconds).unwrap();
        self
    }

    fn doing(&self, id: EntityId) -> String {
        self.0.stage.world.mind(id).unwrap().states().collect::<Vec<_>>().join(" ")
    }

    fn read(&self, id: EntityId, key: &str) -> f64 {
        self.0.stage.world.get(id, key).unwrap().number().unwrap()
    }

    fn exists(&self, id: EntityId) -> bool {
        self.0.stage.world.body(id).is_some()
    }
}

#[test]
fn a_hungry_creature_eats_the_nearest_food_that_suits_it() {
    for (species, left) in [
        ("wolf", [true, false, true]),
        ("beetle", [false, true, true]),
        ("goblin", [false, true, true]),
    ] {
        let mut scene = Scene::new();
        let eater = scene.creature(species, 11.0, 0.8, 0.0);
        let food = [(Food::Plants, 13.0), (Food::Meat, 7.0), (Food::Meat, 17.0)];
        let food = food.map(|(food, x)| scene.food(food, x));
        scene.after(6.0);
        assert_eq!(food.map(|id| scene.exists(id)), left, "{species}");
        assert!((scene.read(eater, "hunger") - 0.3).abs() < 1e-6);
    }
}

#[test]
fn when_both_drives_are_high_hunger_must_lead_by_the_margin() {
    for (hunger, aggression, doing) in [
        (0.4, 0.5, "idle"),
        (0.55, 0.5, "eat feed"),
        (0.7, 0.65, "hunt stalk"),
        (0.8, 0.65, "eat feed"),
    ] {
        let mut scene = Scene::new();
        scene.food(Food::Meat, 5.0);
        scene.sitting("beetle", 17.0);
        let wolf = scene.creature("wolf", 11.0, hunger, aggression);
        assert_eq!(scene.after(0.8).doing(wolf), doing, "{hunger} and {aggression}");
    }
}

#[test]
fn with_no_food_aggression_rises_until_the_living_count_as_food() {
    let mut scene = Scene::new();
    let wolf = scene.creature("wolf", 11.0, 0.95, 0.65);
    scene.0.stage.world.set(wolf, "speed", 0).unwrap();
    scene.sitting("beetle", 14.0);
    assert_eq!(scene.after(2.0).doing(wolf), "eat forage");
    assert_eq!(scene.after(2.0).doing(wolf), "eat prey_on");
}

#[test]
fn a_starving_creature_dies_and_leaves_no_food() {
    let mut scene = Scene::new();
    let wolf = scene.creature("wolf", 11.0, 1.0, 0.0);
    assert!((scene.after(10.0).read(wolf, "health") - 0.5).abs() < 0.02);
    assert!(!scene.after(11.0).exists(wolf));
    assert_eq!(scene.0.metric("starved"), Some(1.0));
    assert!(scene.0.stage.world.bodies().all(|body| body.is_solid));
}

#[test]
fn a_hunter_goes_for_the_weakest_and_spares_allies_and_what_it_cannot_eat() {
    for side in [-1.0, 1.0] {
        let mut scene = Scene::new();
        let [weak, strong] = [4.0, -4.0].map(|x| scene.sitting("beetle", 11.0 + side * x));
        let spared =
            [scene.sitting("wolf", 11.0 - side), scene.sitting("myconid", 11.0 - 2.0 * side)];
        let (game, stage) = parts(&mut scene.0);
        assert!(game.strike(weak, weak, stage).is_ok_and(|landed| !landed));
        stage.world.set(weak, "health", 0.4).unwrap();
        scene.creature("wolf", 11.0, 0.0, 0.9);
        assert!(!scene.after(6.0).exists(weak));
        assert_eq!([strong, spared[0], spared[1]].map(|id| scene.read(id, "health")), [1.0; 3]);
        assert_eq!(scene.0.metric("pack_attacks"), Some(0.0));
    }
}

#[test]
fn two_equal_pulls_from_opposite_sides_do_not_freeze_a_hunter() {
    let mut scene = Scene::new();
    let prey = [7.0, 15.0].map(|x| scene.sitting("beetle", x));
    scene.creature("wolf", 11.0, 0.0, 0.9);
    scene.after(6.0);
    assert_eq!(prey.iter().filter(|id| scene.exists(**id)).count(), 1);
}

#[test]
fn two_hunters_on_one_victim_are_one_pack_attack() {
    let mut scene = Scene::new();
    let victim = scene.sitting("beetle", 11.0);
    let wolves = [8.0, 14.0].map(|x| scene.creature("wolf", x, 0.0, 0.9));
    assert!(!scene.after(4.0).exists(victim));
    assert_eq!(["kills", "pack_attacks"].map(|name| scene.0.metric(name)), [Some(1.0); 2]);
    assert_eq!(wolves.map(|wolf| scene.doing(wolf)), ["idle"; 2]);
}

#[test]
fn an_idle_creature_wanders_in_a_small_circle() {
    let mut scene = Scene::new();
    let (beetle, home) = (scene.creature("beetle", 8.0, 0.0, 0.0), Vec2::splat(8.0));
    let strays = (0..60).map(|_| scene.after(0.5).0.stage.position(beetle).unwrap().distance(home));
    let farthest = strays.fold(0.0, f32::max);
    assert!((1.0..2.8).contains(&farthest), "{farthest}");
}

#[test]
fn the_player_drains_and_refills_only_by_eating() {
    let mut scene = Scene::new();
    let player = parts(&mut scene.0).0.player();
    let levels = |scene: &Scene| ["health", "stamina"].map(|key| scene.read(player, key));
    let [health, stamina] = levels(scene.after(40.0));
    assert!((health - 0.8).abs() < 0.01 && (stamina - 0.4).abs() < 0.01, "{health} {stamina}");

    let far = scene.food(Food::Meat, 3.0);
    let (game, stage) = parts(&mut scene.0);
    let near = game.drop_food(Food::Plants, Vec2::splat(21.0), stage).unwrap();
    assert_eq!(
        [far, near, near].map(|food| game.eat(player, food, stage).unwrap()),
        [false, true, false]
    );
    let fed = levels(&scene);
    assert!(fed[0] == 1.0 && (fed[1] - stamina - 0.5).abs() < 1e-6);
}

#[test]
fn a_new_creature_needs_only_data() {
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("dungeon_with_newts.yaml");
    let text = "
wits: 1
scenario: newts
game: dungeon
settings:
  taxonomies: { newt: { diet: carnivore, meat: 1, plants: 0 } }
  archetypes:
    tiny: { health: 9, attack: 2, hunger_rate: 0.1, aggression_rate: 0, speed: 4, radius: 0.2, portions: 1, spawns_as: [ newt ] }
";
    std::fs::write(&file, text).unwrap();
    let scenario = Scenario::load(&file, Files::Disk, &[KIND]).unwrap();
    let mut run = Run::new(&scenario, &Options::default()).unwrap();
    run.run_for(6.0).unwrap();
    let world = &run.stage.world;
    let newt = world.bodies().find(|body| body.kind == "newt".into()).unwrap();
    assert_eq!(world.why(newt.id).unwrap().states().next(), Some("eat"));
}

#[test]
fn a_bad_setting_is_named() {
    for (setting, cause) in [
        ("game.plant_drops=-1", "`plant_drops` must be"),
        ("game.taxonomies.wolf.diet=stones", "taxonomies.wolf.diet"),
        ("game.archetypes.small_beast.health=0", "`archetypes.small_beast.health`"),
        ("game.archetypes.small_beast.spawns_as=[wulf]", "did you mean `wolf`"),
    ] {
        let error = start(0, &[setting]).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn sleep_and_threads_change_nothing() {
    let hashes = [(false, 1), (true, 2)].map(|(always_awake, threads)| {
        let options = Options { always_awake, threads, agents: Some(150), ..Options::default() };
        let mut run = Run::new(&Scenario::of_game(&KIND).unwrap(), &options).unwrap();
        run.run_for(12.0).unwrap();
        assert!(run.metric("kills") > Some(0.0));
        run.state_hash()
    });
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn nobody_finds_a_path_or_clips_a_prop() {
    let mut run = start(1, &[]).unwrap();
    let props: Vec<_> = run.stage.world.bodies().filter(|body| body.is_object).copied().collect();
    let mut least_gap = f32::INFINITY;
    for _ in 0..60 * 60 {
        run.step().unwrap();
        let world = &run.stage.world;
        for body in world.bodies().filter(|body| !body.is_object) {
            assert!(world.path(body.id).is_empty());
            for prop in &props {
                let distance = ground(body.position).distance(ground(prop.position));
                least_gap = least_gap.min(distance - body.radius - prop.radius);
            }
        }
    }
    assert!((-0.01..0.3).contains(&least_gap), "{least_gap}");
}

fn living(run: &Run) -> [f64; 3] {
    ["carnivores", "herbivores", "omnivores"].map(|name| run.metric(name).unwrap())
}

#[test]
#[ignore = "200 minutes of game time"]
fn long_runs_keep_every_diet_fed_and_the_population_bounded() {
    for seed in 0..20 {
        // With room for 360, it is the deaths that bound the population.
        let mut run = start(seed, &["game.crowding=10"]).unwrap();
        for _ in 0..120 {
            run.run_for(5.0).unwrap();
            let population: f64 = living(&run).iter().sum();
            assert!((10.0..90.0).contains(&population), "seed {seed}: {population}");
        }
        assert!(run.metric("pack_attacks") > Some(0.0), "seed {seed}");
        for diet in Diet::ALL {
            let tally = parts(&mut run).0.tally(diet);
            assert!(tally.meals > 0 && tally.kills > 0, "seed {seed}: {diet:?} {tally:?}");
        }
    }
}

#[test]
#[ignore = "60 minutes of game time"]
fn long_runs_with_fewer_plant_drops_starve_the_herbivores() {
    let [plenty, scarce] = ["game.plant_drops=1", "game.plant_drops=0.25"].map(|setting| {
        let (mut herbivores, mut all, mut starved) = (0.0, 0.0, 0);
        for seed in 0..6 {
            let mut run = start(seed, &[setting]).unwrap();
            run.run_for(120.0).unwrap();
            for _ in 0..18 {
                run.run_for(10.0).unwrap();
                herbivores += living(&run)[1];
                all += living(&run).iter().sum::<f64>();
            }
            starved += parts(&mut run).0.tally(Diet::Herbivore).starved;
        }
        (herbivores / all, starved)
    });
    assert!(scarce.0 < plenty.0 * 0.9 && scarce.1 > plenty.1 * 3 / 2, "{scarce:?} {plenty:?}");
}

#[test]
fn a_changed_population_is_refused_together_with_agents() {
    let set = vec!["game.population=10".to_string()];
    let options = Options { agents: Some(20), set, ..Options::default() };
    let error = Run::new(&Scenario::of_game(&KIND).unwrap(), &options).err().unwrap();
    assert!(error.to_string().contains("give only one"), "{error}");
}
