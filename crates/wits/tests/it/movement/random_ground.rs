//! Agents with random filters on random ground with costs, links and floors, checked against
//! Dijkstra's search of the cells.

use std::ops::Range;

use wits::navigate::{LinkId, NavMesh};
use wits::{EntityId, Level, MaterialId, Rng, Vec3, ground};

use super::links::Ferry;
use super::{on_grid_and_mesh, once, painted, reason, send};
use crate::host::Host;

const SIDE: usize = 12;
const STORY: f32 = 3.0;
const ACTIONS: [&str; 2] = ["ladder", "hatch"];
const MATERIALS: [&str; 3] = ["mud", "water", "door"];

/// A floor, an x and a z.
type Cell = [usize; 3];

fn center([floor, x, z]: Cell) -> Vec3 {
    Vec3::new(x as f32 + 0.5, floor as f32 * STORY, z as f32 + 0.5)
}

struct Link {
    ends: [Cell; 2],
    action: usize,
    cost: f32,
    capacity: u16,
    is_locked: bool,
    is_refused: bool,
}

struct Trip {
    ends: [Cell; 2],
    /// For each of the materials: its own cost, 0 to keep out, or none.
    costs: [Option<f32>; 3],
    links: [Option<bool>; 2],
}

struct Scene {
    floors: Vec<Level>,
    links: Vec<Link>,
    trips: Vec<Trip>,
}

/// The two cells that a ramp joins. It runs along the east side, outside the floors.
const RAMP: [Cell; 2] = [[0, SIDE - 1, 0], [1, SIDE - 1, SIDE - 1]];

impl Scene {
    fn new(seed: u64, floors: usize) -> Self {
        let mut rng = Rng::new(seed);
        let mut floor = || {
            let mut rows = vec![vec!['.'; SIDE]; SIDE];
            for _ in 0..6 + rng.below(24) {
                let (x, z, symbol) =
                    (rng.below(SIDE), rng.below(SIDE), ['#', '#', ',', '~', 'D'][rng.below(5)]);
                let (width, depth) = [(rng.below(7), 0), (0, rng.below(7)), (1, 1)][rng.below(3)];
                for row in &mut rows[z..=(z + depth).min(SIDE - 1)] {
                    row[x..=(x + width).min(SIDE - 1)].fill(symbol);
                }
            }
            let rows = Vec::from_iter(rows.iter().map(String::from_iter));
            painted(&Vec::from_iter(rows.iter().map(String::as_str)))
        };
        let floors = Vec::from_iter((0..floors).map(|_| floor()));
        let cells = (0..floors.len() * SIDE * SIDE)
            .map(|at| [at / SIDE / SIDE, at / SIDE % SIDE, at % SIDE]);
        let mut open = Vec::from_iter(cells.filter(|[floor, x, z]| {
            floors[*floor].get(*x as i32, *z as i32) == MaterialId::GROUND
        }));
        let (links, trips) = (rng.below(6), 1 + rng.below(10));
        let mut ends = |rng: &mut Rng| [(); 2].map(|()| open.swap_remove(rng.below(open.len())));
        let links = Vec::from_iter((0..links).map(|_| Link {
            ends: ends(&mut rng),
            action: rng.below(2),
            cost: rng.between(0.0, 8.0),
            capacity: rng.below(3) as u16,
            is_locked: rng.chance(0.3),
            is_refused: rng.chance(0.2),
        }));
        let trips = Vec::from_iter((0..trips).map(|_| Trip {
            ends: ends(&mut rng),
            costs:
                [(); 3].map(|()| {
                    [None, None, Some(0.0), Some(0.5), Some(1.0), Some(6.0)][rng.below(6)]
                }),
            links: [(); 2].map(|()| [None, Some(true), Some(false)][rng.below(3)]),
        }));
        Self { floors, links, trips }
    }

    /// None where the trip may not go.
    fn cost(&self, trip: &Trip, [floor, x, z]: Cell) -> Option<f32> {
        let material = self.floors[floor].material(x as i32, z as i32);
        let own =
            MATERIALS.iter().position(|it| *it == material.name).and_then(|at| trip.costs[at]);
        own.or((!material.solid).then_some(material.cost)).filter(|cost| *cost > 0.0)
    }

    /// The least cost by steps in eight directions.
    fn least_cost(&self, trip: &Trip) -> Option<f32> {
        let (mut open, mut done) = (vec![(0.0_f32, trip.ends[0])], Vec::new());
        while let Some(best) = (0..open.len()).min_by(|a, b| open[*a].0.total_cmp(&open[*b].0)) {
            let (so_far, here @ [floor, x, z]) = open.swap_remove(best);
            if here == trip.ends[1] {
                return Some(so_far);
            } else if done.contains(&here) || self.cost(trip, here).is_none() {
                continue;
            }
            done.push(here);
            for (dx, dz) in (0..9).map(|at| (at % 3 - 1, at / 3 - 1)) {
                let (x2, z2) = (x.wrapping_add_signed(dx), z.wrapping_add_signed(dz));
                let [next, beside, across] =
                    [[x2, z2], [x, z2], [x2, z]].map(|[x, z]| self.cost(trip, [floor, x, z]));
                let step = beside
                    .and(across)
                    .and(next)
                    .map(|cost| cost * ((dx * dx + dz * dz) as f32).sqrt());
                open.extend(step.map(|step| (so_far + step, [floor, x2, z2])));
            }
            let links = self
                .links
                .iter()
                .filter(|it| it.ends[0] == here && !it.is_refused && trip.may_take(it));
            open.extend(links.map(|link| (so_far + link.cost, link.ends[1])));
            if let Some(end) =
                RAMP.iter().position(|it| *it == here).filter(|_| self.floors.len() > 1)
            {
                open.extend(
                    self.cost(trip, RAMP[1 - end])
                        .map(|cost| (so_far + SIDE as f32 + 3.0 + cost, RAMP[1 - end])),
                );
            }
        }
        None
    }

    /// The floors as the game's own mesh, which is made for walkers with no width.
    fn mesh(&self) -> NavMesh {
        let square = |low: Vec3, depth: f32, rise: f32| {
            [Vec3::ZERO, Vec3::X, Vec3::new(1.0, rise, depth), Vec3::new(0.0, rise, depth)]
                .map(|it| low + it)
        };
        let corner = |cell| center(cell) - Vec3::new(0.5, 0.0, 0.5);
        let mut squares = vec![
            square(corner([0, SIDE, 0]), 1.0, 0.0),
            square(corner([0, SIDE, 1]), SIDE as f32 - 2.0, STORY),
            square(corner([1, SIDE, SIDE - 1]), 1.0, 0.0),
        ];
        let mut marks = Vec::new();
        for (floor, level) in self.floors.iter().enumerate() {
            for (x, z) in (0..SIDE * SIDE).map(|at| (at % SIDE, at / SIDE)) {
                let (material, square) =
                    (level.material(x as i32, z as i32), square(corner([floor, x, z]), 1.0, 0.0));
                squares.extend((material.name != "wall").then_some(square));
                marks.extend(MATERIALS.contains(&&*material.name).then_some((material, square)));
            }
        }
        let polygons = (0..squares.len() as u32).map(|at| [0, 1, 2, 3].map(|it| 4 * at + it));
        let mut mesh = NavMesh::new(squares.as_flattened(), polygons).unwrap();
        for (material, square) in marks {
            let id = mesh.define(material.clone()).unwrap();
            mesh.mark(&square.map(ground), square[0].y - 0.5..=square[0].y + 0.5, id).unwrap();
        }
        mesh
    }

    fn spawn(&self, host: &mut Host, avoids: bool) -> Vec<(EntityId, &Trip, f32)> {
        for (link, id) in self.links.iter().zip((0..).map(LinkId)) {
            host.world
                .add_link(id, ACTIONS[link.action], link.ends.map(center), link.cost)
                .unwrap();
            host.world.set_link_capacity(id, link.capacity);
            host.world.set_link_locked(id, link.is_locked);
        }
        Vec::from_iter(self.trips.iter().enumerate().map(|(number, trip)| {
            let cost = |cost: f32| if cost > 0.0 { cost.to_string() } else { "false".into() };
            let costs = MATERIALS
                .iter()
                .zip(trip.costs)
                .filter_map(|(name, it)| Some(format!("{name}: {}", cost(it?))));
            let links = ACTIONS
                .iter()
                .zip(trip.links)
                .filter_map(|(name, it)| Some(format!("{name}: {}", it?)));
            let (costs, links) =
                (Vec::from_iter(costs).join(", "), Vec::from_iter(links).join(", "));
            let body = format!("avoid: {avoids}, costs: {{ {costs} }}, links: {{ {links} }}");
            let walker = once(
                &format!("walker{number}"),
                &body,
                "move_to: { to: goal, range: 0.2, reason: why }",
            );
            (send(host, &walker, center(trip.ends[0]), center(trip.ends[1])), trip, 0.0)
        }))
    }

    /// Each agent leaves when its move ends. Gives what went wrong.
    fn walk(&self, mut host: Host, avoids: bool) -> Vec<String> {
        let (mut walking, mut ferry, mut faults) =
            (self.spawn(&mut host, avoids), Ferry::default(), Vec::new());
        let is_surprising = self.links.iter().any(|link| link.is_refused);
        while !walking.is_empty() && host.world.tick().0 < 120 * 60 {
            host.world.step();
            let ended = Vec::from_iter(host.world.output().cues().iter().map(|cue| cue.agent));
            for (id, trip, spent) in &mut walking {
                let (here, velocity) =
                    (host.position(*id), host.world.steering_of(*id).unwrap().velocity);
                let (x, z) = Level::cell_at(ground(here));
                let cell = [(here.y / STORY).round() as usize, x as usize, z as usize];
                let is_on_ramp = cell[1] == SIDE;
                let floor = if is_on_ramp {
                    (here.z - 1.0).clamp(0.0, SIDE as f32 - 2.0) / (SIDE as f32 - 2.0)
                } else {
                    cell[0] as f32
                };
                let may_be_here = is_on_ramp || self.cost(trip, cell).is_some();
                if !may_be_here || (here.y - floor * STORY).abs() > 0.02 {
                    return vec![format!("{id} is at {here}, where it may not be")];
                }
                // A path may run along the very border of dear ground.
                let beside = [-0.03, 0.03].into_iter().flat_map(|dx| {
                    [-0.03, 0.03]
                        .map(|dz| [cell[0], (here.x + dx) as usize, (here.z + dz) as usize])
                });
                let cost = beside.filter_map(|cell| self.cost(trip, cell)).reduce(f32::min);
                *spent +=
                    cost.filter(|_| !is_on_ramp).unwrap_or(1.0) * ground(velocity).length() / 60.0;
                for request in host.world.output().requests().filter(|it| it.ticket.agent() == *id)
                {
                    let link = &self.links[request.args.get("link").number().unwrap() as usize];
                    faults.extend(
                        (!trip.may_take(link)).then(|| format!("{id} took a link that it may not")),
                    );
                    *spent += link.cost;
                }
            }
            for (id, trip, spent) in walking.extract_if(.., |(id, ..)| ended.contains(id)) {
                let (least, why) = (self.least_cost(trip), reason(&host, id));
                let is_right = match (least, why) {
                    (Some(least), None) => {
                        host.position(id).distance(center(trip.ends[1])) <= 0.2
                            && (avoids || is_surprising || spent <= 1.05 * least + 1.5)
                    }
                    (None, Some("unreachable")) => true,
                    (None, Some("refused")) => is_surprising,
                    _ => false,
                };
                faults.extend((!is_right).then(|| {
                    format!("{id} at {}: {why:?}, spent {spent} for {least:?}", host.position(id))
                }));
                host.world.despawn(id).unwrap();
            }
            crate::host::move_bodies(&mut host.world);
            ferry.run(&mut host.world, 40, |link| !self.links[link as usize].is_refused);
            let is_overfull = |(id, link): (u32, &Link)| {
                link.capacity > 0
                    && ferry.crossing.iter().filter(|it| it.1 == id).count() > link.capacity.into()
            };
            faults.extend(
                (0..).zip(&self.links).any(is_overfull).then(|| "a link is overfull".into()),
            );
        }
        faults.extend(
            walking
                .iter()
                .map(|(id, ..)| format!("{id} never ended its move, at {}", host.position(*id))),
        );
        faults
    }
}

impl Trip {
    fn may_take(&self, link: &Link) -> bool {
        self.links[link.action].unwrap_or(!link.is_locked)
    }
}

fn check(seeds: Range<u64>) {
    let (mut faults, mut counts) = (Vec::new(), [0; 2]);
    for seed in seeds {
        let (flat, house, mut own) = (Scene::new(seed, 1), Scene::new(seed, 2), Host::new());
        own.world.set_navmesh(house.mesh(), 0.0).unwrap();
        let on_level = on_grid_and_mesh(&flat.floors[0], 0.3).into_iter().map(|host| (&flat, host));
        for ((scene, host), ground) in
            [(&house, own)].into_iter().chain(on_level).zip(["floors", "grid", "mesh"])
        {
            scene
                .trips
                .iter()
                .for_each(|trip| counts[usize::from(scene.least_cost(trip).is_some())] += 1);
            faults.extend(
                scene
                    .walk(host, seed % 2 == 1)
                    .iter()
                    .map(|it| format!("seed {seed} on {ground}: {it}")),
            );
        }
    }
    println!("{} trips have a way, and {} have none", counts[1], counts[0]);
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
    assert!(counts.iter().all(|count| *count > 0));
}

#[test]
fn all_who_have_a_way_take_a_cheap_one_that_they_may_and_the_rest_say_so() {
    check(0..60);
}

#[test]
#[ignore = "takes minutes"]
fn the_same_holds_on_much_more_ground() {
    check(60..1000);
}
