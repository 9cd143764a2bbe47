//! What a scenario makes of its level, and scenarios that are damaged or very large.

use std::path::Path;

use wits::{Rng, Value, Vec3, World};
use wits_sandbox::{Error, Files, Options, Run, Scenario};

const GUARD: &str = "
wits: 1
brain: guard
stats: { vision: 0.5 }
memory: { route: route, patrol: route, guards: entity, post: position }
behavior: { wait: 1s }
";
const KEEP: &str = include_str!("../../../wits-levels/tests/it/samples/keep.tmx");
const CAMP: &str = include_str!("../../../wits-levels/tests/it/samples/camp.ldtk");

fn start(body: &str, level: &str) -> Result<Run, Error> {
    let scenario = format!("wits: 1\nscenario: s\nbrains: guard.yaml\n{body}");
    let files = [("s.yaml", &*scenario), ("guard.yaml", GUARD), ("level", level)];
    let files = files.map(|(name, text)| (name, text.as_bytes()));
    let options = Options { threads: 1, ..Options::default() };
    Run::new(&Scenario::load(Path::new("s.yaml"), Files::Embedded(&files), &[])?, &options)
}

fn world(body: &str, level: &str) -> World {
    start(body, level).unwrap().stage.world
}

fn labels(world: &World) -> Vec<&str> {
    world.bodies().map(|body| world.label(body.id).unwrap()).collect()
}

fn get(world: &World, label: &str, key: &str) -> Value {
    world.get(world.find(label).unwrap(), key).unwrap()
}

fn stops(world: &World, label: &str, key: &str) -> Vec<[f32; 2]> {
    let Value::Name(name) = get(world, label, key) else { panic!("{label} has no {key}") };
    world.route(world.word(name).unwrap()).iter().map(|stop| [stop.x, stop.z]).collect()
}

fn material(world: &World, x: i32, z: i32) -> &str {
    &world.level().unwrap().material(x, z).name
}

#[test]
fn a_tiled_map_gives_agents_with_stats_and_routes_and_obstacles() {
    let level = "level: { file: level, materials: { tar: { cost: 9 } }, classes: { reeds: tar } }";
    let world = world(level, KEEP);
    assert_eq!(labels(&world), ["ann"]);
    assert_eq!(get(&world, "ann", "vision"), Value::Number(0.9));
    assert_eq!(stops(&world, "ann", "route"), [[0.5, 3.5], [2.5, 3.5], [2.5, 2.5]]);
    assert_eq!([material(&world, 2, 2), material(&world, 4, 2)], ["tar", "water"]);
    assert_eq!(world.level().unwrap().material(2, 2).cost, 9.0);
}

#[test]
fn ldtk_fields_fill_keys_in_any_letter_case() {
    let camp = CAMP.replace("\"vision\"", "\"Vision\"");
    let world = world("level: { file: level, values: { 3: mud } }", &camp);
    assert_eq!(labels(&world), ["bo", "chest1"]);
    assert_eq!(get(&world, "bo", "vision"), Value::Number(0.4));
    assert_eq!(get(&world, "bo", "guards"), world.find("chest1").into());
    assert_eq!(stops(&world, "bo", "patrol"), [[1.0, 1.0], [3.0, 1.0]]);
    assert_eq!(material(&world, 0, 2), "mud");
}

#[test]
fn a_layer_takes_the_material_that_the_scenario_names() {
    let world = world("level: { file: level, layers: { floor: mud } }", KEEP);
    assert_eq!(material(&world, 0, 3), "mud");
    let error = start("level: { file: level, layers: { Flor: mud } }", KEEP).err().unwrap();
    assert!(error.to_string().contains("Flor"), "{error}");
}

#[test]
fn everyone_gets_a_name_of_their_own() {
    let level = "GGAA\nlegend:\nG = object Guard\nA = object guard name=ann";
    let cast = "level: level\nagents: [ { brain: guard }, { brain: guard, name: guard2 } ]";
    assert_eq!(
        labels(&world(cast, level)),
        ["guard1", "guard3", "ann", "ann#2", "guard4", "guard2"]
    );
    let error = start("level: level\nagents: [ { name: ann } ]", level).err().unwrap();
    assert!(error.to_string().contains("already one named `ann`"), "{error}");
}

#[test]
fn objects_become_props_and_places_to_start() {
    let level = "pbas\nlegend:\np = object prop\nb = object barrel solid\na = object apple\n\
        s = object start name=gate";
    let world = world("level: level\nagents: [ { name: ann, at: gate } ]", level);
    let solid: Vec<_> = world.bodies().map(|body| body.is_solid).collect();
    assert_eq!(solid, [true, true, false, false, true]);
    assert_eq!(world.body(world.find("ann").unwrap()).unwrap().position, Vec3::new(3.5, 0.0, 0.5));
    let error = start("level: level\nagents: [ { at: gaet } ]", level).err().unwrap();
    assert!(error.to_string().contains("did you mean `gate`"), "{error}");
}

#[test]
fn a_levels_objects_take_the_settings_that_a_scenarios_do() {
    let level = "bG\nlegend:\n\
        b = object seat name=bench kind=bench Slots=3 radius=0.8 visibility=0.5 solid=yes facing=north\n\
        G = object guard name=ann faction=red radius=0.4 solid=false facing=[0,1] lod=2s";
    let listed = "objects: [ { name: bench, at: [0.5, 0.5], slots: 3, radius: 0.8, visibility: 0.5, \
        solid: true, facing: [0, -1] } ]\n\
        agents: [ { name: ann, brain: guard, at: [1.5, 0.5], faction: red, radius: 0.4, \
        solid: false, facing: [0, 1], lod: 2s } ]";
    let [placed, listed] = [world("level: level", level), world(listed, "")];
    for name in ["bench", "ann"] {
        let [placed, listed] = [&placed, &listed].map(|world| {
            let id = world.find(name).unwrap();
            let body = world.body(id).unwrap();
            let shape = (body.position, body.facing, body.radius, body.is_solid);
            (shape, body.kind, body.faction, body.slots, body.visibility, world.lod(id).ok())
        });
        assert_eq!(placed, listed, "{name}");
    }
    assert_eq!(get(&placed, "bench", "radius"), Value::Number(0.8));
    for slip in ["slots=1.5", "slots=many", "radius=-1", "facing=sideways", "solid=ture", "lod=far"]
    {
        let run = start("level: level", &format!("G\nlegend:\nG = object guard {slip}")).unwrap();
        let (shown, (key, value)) = (run.warnings().concat(), slip.split_once('=').unwrap());
        assert!(shown.contains(&format!("`{key}`: expected")) && shown.contains(value), "{shown}");
    }
}

#[test]
fn an_agents_hitbox_is_no_wall_and_a_trees_is() {
    let level = "<map width='2' height='1' tilewidth='8' tileheight='8'><tileset><tile id='0'>
        <objectgroup><object width='8' height='8'/></objectgroup></tile></tileset><objectgroup>
        <object gid='1' type='Guard' y='8'/><object gid='1' type='tree' x='8' y='8'/>
        </objectgroup></map>";
    let world = world("level: level", level);
    assert_eq!([material(&world, 0, 0), material(&world, 1, 0)], ["ground", "wall"]);
}

#[test]
fn a_changed_material_keeps_what_the_scenario_leaves_out() {
    let changes =
        "level: { file: level, materials: { water: { sight: 0.5 }, mud: { sound: 0.5 } } }";
    let world = world(changes, "~,");
    let level = world.level().unwrap();
    assert!(level.is_solid(0, 0) && level.material(1, 0).cost == 3.0);
}

#[test]
fn a_property_of_the_wrong_type_names_its_object() {
    let error = start("level: level", "G\nlegend:\nG = object guard vision=keen").err().unwrap();
    let shown = error.to_string();
    assert!(shown.contains("`guard` at 0.5, 0.5") && shown.contains("found `keen`"), "{shown}");
}

#[test]
fn scenarios_past_a_limit_are_refused() {
    let lines = "- { at: 0, agent: nobody, stun: 1 }\n".repeat(5000);
    for (body, cause) in [("seconds: 1e30", "limit"), (&format!("script:\n{lines}"), "after 100")] {
        assert!(start(body, "").err().unwrap().to_string().contains(cause));
    }
}

#[test]
fn a_damaged_scenario_runs_or_is_refused() {
    const BODY: &str = "level: { file: level, materials: { mud: { cost: 2 } } }
tick_rate: 30
routes: { r: [ [1, 1], [2, 3] ] }
agents: [ { name: bo, brain: guard, at: [1, 3], facing: [0, 1], radius: 0.3, memory: { route: r } } ]
objects: [ { name: log, at: beat, slots: 2, visibility: 1, stats: { weight: 3 } } ]
script:
- { at: 0, agent: bo, set: { guards: log, post: [1, 2] }, teleport: [2, 3], stun: 1, noise: 4 }
- { at: 0.1, cell: [1, 1], material: wall, agent: log, despawn: true }
expect: [ { agent: bo, event: stun, by: 2, count: 1 } ]";
    const WORDS: [&str; 10] =
        ["", "0", "-1", "1e38", "1e999", "4294967296", "none", "[]", "é", "log"];
    let (mut rng, mut ran) = (Rng::new(1), 0);
    for _ in 0..1500 {
        let is_break = |letter: char| !letter.is_alphanumeric();
        let mut words: Vec<_> = BODY.split_inclusive(is_break).map(String::from).collect();
        let at = rng.below(words.len());
        let end = words[at].trim_start_matches(char::is_alphanumeric).to_string();
        words[at] = WORDS[rng.below(WORDS.len())].to_string() + &end;
        match start(&words.concat(), KEEP).and_then(|mut run| run.run_for(0.2)) {
            Ok(()) => ran += 1,
            Err(error) => assert!(error.to_string().starts_with("error: "), "{error}"),
        }
    }
    assert!((50..1400).contains(&ran), "{ran} ran");
}
