//! `pick`, cover, and the functions that ask about the ground.

mod brute_force;
mod cover;
mod functions;
mod picking;

use wits::navigate::LinkId;
use wits::{EntityId, Level, Material, MaterialId, Rng, Spawn, Value, Vec3};

use crate::host::{Host, at, brain};

const SIDE: i32 = 24;

/// What a random level has besides walls.
#[derive(Clone, Copy, Debug)]
struct Ground {
    /// The radius that the level's navmesh is built for.
    mesh: Option<f32>,
    mud: bool,
    links: bool,
    props: bool,
    radius: f32,
}

impl Ground {
    /// Half of them have nothing but walls, since only there are lengths bounded from above.
    fn numbered(seed: u64) -> Self {
        let rng = &mut Rng::new(seed ^ 0x5eed);
        let radius = [0.3, 0.3, 0.1, 0.45, 0.7][rng.below(5)];
        let mesh = (seed % 2 == 1).then(|| if rng.chance(0.2) { radius + 0.15 } else { radius });
        let [mud, links, props] = [(); 3].map(|()| seed % 4 >= 2 && rng.chance(0.6));
        Self { mesh, mud, links, props, radius }
    }

    fn host(self, rng: &mut Rng) -> Host {
        self.host_with(rng, |_| {})
    }

    fn host_with(self, rng: &mut Rng, change: fn(&mut wits::Settings)) -> Host {
        let (mut host, mut level) =
            (Host::with(change), Level::new(SIDE as u32, SIDE as u32).unwrap());
        let mut mud = Material::new("mud");
        mud.cost = 4.0;
        let mud = level.define(mud).unwrap();
        for stroke in 0..34 {
            let material = if self.mud && stroke % 3 == 0 { mud } else { MaterialId::WALL };
            let [x, z] = [(); 2].map(|()| rng.below(SIDE as usize) as i32);
            let (along_x, along_z) = if rng.chance(0.5) { (1, 0) } else { (0, 1) };
            for step in 0..1 + rng.below(8) as i32 {
                _ = level.set(x + along_x * step, z + along_z * step, material);
            }
        }
        host.world.set_level(level);
        self.mesh.into_iter().for_each(|radius| host.world.build_navmesh(radius).unwrap());
        for id in (0..5).filter(|_| self.links).map(LinkId) {
            let [from, to] = [(); 2].map(|()| open_point(&host, rng));
            host.world.add_link(id, "leap", [from, to], rng.between(0.5, 6.0)).unwrap();
            host.world.set_link_locked(id, id.0 == 0);
        }
        for _ in (0..10).filter(|_| self.props) {
            let place = open_point(&host, rng);
            host.spawn(Spawn::object("crate").at(place).radius(rng.between(0.3, 0.8)).solid(true));
        }
        host
    }
}

fn open_point(host: &Host, rng: &mut Rng) -> Vec3 {
    let mut points =
        std::iter::repeat_with(|| at(rng.between(0.0, SIDE as f32), rng.between(0.0, SIDE as f32)));
    points.find(|point| !is_wall(host, *point)).unwrap()
}

fn is_wall(host: &Host, point: Vec3) -> bool {
    let (x, z) = Level::cell_at(wits::ground(point));
    host.world.level().unwrap().is_solid(x, z)
}

/// An agent that picks once into `spot` or `thing`, and then sets `result` to 1, or to -1 if it failed.
fn picker(host: &mut Host, place: Vec3, more: &str, settings: &str) -> EntityId {
    let file = format!(
        "
        memory: {{ spot: position, thing: entity, foe: entity, beat: route, size: 0, result: 0 }}
        {more}
        behavior:
          sequence:
            - selector: [ sequence: [ pick: {{ {settings} }}, set: {{ result: 1 }} ], set: {{ result: -1 }} ]
            - wait: 999s
        "
    );
    spawn(host, &file, place)
}

/// Spawns an agent on a brain of its own.
fn spawn(host: &mut Host, file: &str, place: Vec3) -> EntityId {
    let name = (0..).map(|number| format!("b{number}")).find(|it| host.world.brain(it).is_none());
    host.spawn(Spawn::agent(&brain(&name.unwrap(), file)).at(place))
}

/// Steps until a [`picker`] is done, and gives its choice.
fn outcome(host: &mut Host, agent: EntityId, key: &str) -> Value {
    for _ in 0..600 {
        host.world.step();
        match host.number(agent, "result") {
            1.0 => return host.world.get(agent, key).unwrap(),
            -1.0 => return Value::None,
            _ => {}
        }
    }
    panic!("the pick never ended");
}
