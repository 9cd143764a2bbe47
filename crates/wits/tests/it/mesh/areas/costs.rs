//! Paths across grounds of different cost, against Dijkstra's search on a fine graph.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use wits::glam::DVec2;
use wits::navigate::{Filter, LinkId, MeshLink, MeshSearch, NavMesh, Path, PathError, PathQuery};
use wits::{MaterialId, Rng, Vec2, Vec3, ground, lift};

use crate::mesh::shapes::{SEEDS, define, field, on_spiral, outline_in, point_in, room, spiral};
use crate::mesh::{at, find, mesh_of, square};

/// The open polygons of a flat mesh, each with its cost.
struct Ground(Vec<(Vec<DVec2>, f64)>);

fn flat(point: Vec3) -> DVec2 {
    ground(point).as_dvec2()
}

fn edges(ring: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

impl Ground {
    fn of(mesh: &NavMesh, filter: &Filter) -> Self {
        let polygons = mesh.polygons().zip(mesh.polygon_materials());
        let open = polygons.filter(|(_, id)| !mesh.materials()[id.index()].solid);
        let cost = |id: MaterialId| filter.cost(id).unwrap_or(mesh.materials()[id.index()].cost);
        Self(open.map(|(ring, id)| (ring.map(flat).collect(), cost(id).into())).collect())
    }

    /// Clips the line to each polygon, and pays the least cost on each stretch.
    fn line_cost(&self, from: DVec2, to: DVec2) -> f64 {
        let mut spans = Vec::new();
        for (ring, cost) in &self.0 {
            let (mut first, mut last) = (0f64, 1f64);
            for (a, b) in edges(ring) {
                let [start, end] =
                    [from, to].map(|it| (b - a).normalize().perp_dot(it - a) + 1e-11);
                first = if start < 0.0 { first.max(start / (start - end.max(0.0))) } else { first };
                last = if end < 0.0 {
                    last.min(start.max(0.0) / (start.max(0.0) - end))
                } else {
                    last
                };
            }
            spans.extend((first < last).then_some((first, last, *cost)));
        }
        let mut stops = Vec::from_iter(spans.iter().flat_map(|it| [it.0, it.1]).chain([0.0, 1.0]));
        stops.sort_by(f64::total_cmp);
        let stretches = stops.windows(2).filter(|it| it[0] < it[1]).map(|it| {
            let over = spans.iter().filter(|span| span.0 <= it[0] && span.1 >= it[1]);
            (it[1] - it[0]) * over.map(|span| span.2).fold(f64::INFINITY, f64::min)
        });
        stretches.sum::<f64>() * from.distance(to)
    }

    /// Joins all points of each polygon: one every `step` along its edges, ends, and ends of links.
    /// There are none at vertices, so no way passes where polygons only touch.
    fn cheapest(&self, ends: [Vec3; 2], links: &[MeshLink], step: f64) -> Option<f64> {
        let ends = ends.into_iter().chain(links.iter().flat_map(|link| [link.from, link.to]));
        let mut points = Vec::from_iter(ends.map(flat));
        let (given, mut firsts, mut members) = (points.len(), BTreeMap::new(), Vec::new());
        for (ring, _) in &self.0 {
            let is_inside =
                |&at: &usize| edges(ring).all(|(a, b)| (b - a).perp_dot(points[at] - a) >= 0.0);
            let mut own = Vec::from_iter((0..given).filter(is_inside));
            for (a, b) in edges(ring) {
                let [a_bits, b_bits] = [a, b].map(|it| it.to_array().map(f64::to_bits));
                let count = (a.distance(b) / step).ceil() as usize + 1;
                let first =
                    *firsts.entry((a_bits.min(b_bits), a_bits.max(b_bits))).or_insert_with(|| {
                        let share = |at| (at as f64 / (count - 1) as f64).clamp(1e-7, 1.0 - 1e-7);
                        points.extend((0..count).map(|at| a.lerp(b, share(at))));
                        points.len() - count
                    });
                own.extend(first..first + count);
            }
            members.push(own);
        }
        let mut homes = vec![Vec::new(); points.len()];
        for (polygon, own) in members.iter().enumerate() {
            own.iter().for_each(|&at| homes[at].push(polygon));
        }
        let mut costs = vec![f64::INFINITY; points.len()];
        let mut open = BinaryHeap::from([Reverse((0, 0))]);
        costs[0] = 0.0;
        while let Some(Reverse((bits, here))) = open.pop() {
            if here == 1 {
                return Some(costs[1]);
            }
            let walks = homes[here].iter().flat_map(|&polygon| {
                let (points, weight) = (&points, self.0[polygon].1);
                members[polygon]
                    .iter()
                    .map(move |&it| (it, weight * points[here].distance(points[it])))
            });
            let link = links.get((here / 2).wrapping_sub(1)).filter(|_| here % 2 == 0);
            if bits == costs[here].to_bits() {
                for (there, step) in walks.chain(link.map(|link| (here + 1, link.cost.into()))) {
                    if costs[here] + step < costs[there] {
                        costs[there] = costs[here] + step;
                        open.push(Reverse((costs[there].to_bits(), there)));
                    }
                }
            }
        }
        None
    }
}

/// Checks paths between pairs of points, and returns their costs as shares of the fine graph's.
fn compare(
    mesh: &mut NavMesh,
    rng: &mut Rng,
    mut point: impl FnMut(&mut Rng) -> Vec3,
    seed: u64,
) -> Vec<f64> {
    let open = mesh.for_walker(|it| it == MaterialId::WALL, 0.0).unwrap();
    let is_open = |&point: &Vec3| open.height_at(point).is_some() && room(&open, point) > 1e-3;
    let points = Vec::from_iter(
        (0..14).map(|_| point(rng) + lift(rng.in_disc() * 0.01, 0.0)).filter(is_open),
    );
    let (mut filter, mut links) = (Filter::default(), Vec::new());
    if rng.chance(0.3) {
        filter.set_cost(MaterialId::GROUND, rng.between(0.5, 6.0));
    }
    for (ends, id) in points.rchunks_exact(2).take(2 * rng.below(2)).zip(0..) {
        links.push(MeshLink::new(LinkId(id), ends[0], ends[1], rng.between(0.0, 15.0)));
    }
    mesh.set_links(&links).unwrap();
    if links.len() == 2 && rng.chance(0.5) {
        filter.close_link(links.pop().unwrap().id);
    }
    let (ground, mut shares) = (Ground::of(mesh, &filter), Vec::new());
    let (mut search, mut path) = (MeshSearch::default(), Path::default());
    search.set_filter(&filter);
    for ends in points.chunks_exact(2).take(3) {
        let case = format!("seed {seed}, {} to {}", ends[0], ends[1]);
        let query = PathQuery::new(ends[0], ends[1]);
        let outcome = search.find(mesh, query, &mut path);
        let Some(least) = ground.cheapest([ends[0], ends[1]], &links, 0.08) else {
            assert_eq!(outcome, Err(PathError::Unreachable), "{case}");
            continue;
        };
        assert!(outcome.is_ok() && path.cost < least * 1.05 + 1e-6, "{case}: {path:?}, {least}");
        let mut spent = 0.0;
        for leg in path.waypoints.windows(2) {
            let (from, to) = (leg[0].position, leg[1].position);
            spent += leg[1].link.map_or_else(
                || {
                    let cost = ground.line_cost(flat(from), flat(to));
                    let told = mesh.line_cost(from, to, &filter).expect(&case);
                    assert!((told - cost).abs() < 1e-3, "{case}: {told}, {cost}");
                    cost
                },
                |id| links[id.0 as usize].cost.into(),
            );
        }
        assert!((spent - path.cost).abs() <= 1e-3 * path.cost, "{case}: {path:?}, {spent}");
        shares.extend((least > 0.0).then(|| path.cost / least));

        let (work, mut sliced) = (search.work(), Path::default());
        search.start(mesh, query);
        while search.advance(mesh, &mut 3).is_none() {}
        search.write_path(&mut sliced);
        assert_eq!((&sliced, search.work()), (&path, work), "{case}");
    }
    shares
}

fn materials(mesh: &mut NavMesh, rng: &mut Rng) -> [MaterialId; 4] {
    let mud = define(mesh, "mud", [1.2, 2.0, 4.0, 10.0, 100.0][rng.below(5)]);
    let road = define(mesh, "road", [0.2, 0.5, 1.0, 3.0][rng.below(4)]);
    [mud, mud, road, MaterialId::WALL]
}

fn assert_close_on_average(mut shares: Vec<f64>) {
    shares.sort_by(f64::total_cmp);
    let (count, mean) = (shares.len(), shares.iter().sum::<f64>() / shares.len() as f64);
    println!(
        "{count} paths: mean {mean}, 99% {}, worst {}",
        shares[count * 99 / 100],
        shares[count - 1]
    );
    assert!(count as u64 > SEEDS / 2 && mean < 1.005);
}

#[test]
fn paths_over_marked_shapes_cost_little_more_than_the_least() {
    let mut shares = Vec::new();
    for seed in 0..SEEDS / 2 {
        let rng = &mut Rng::new(seed);
        let (mut mesh, moved) = field(rng);
        let materials = materials(&mut mesh, rng);
        for _ in 0..1 + rng.below(4) {
            mesh.mark(&outline_in(moved, rng), 0.0..=0.0, materials[rng.below(4)]).unwrap();
        }
        shares.extend(compare(&mut mesh, rng, |rng| point_in(moved, rng), seed));
    }
    assert_close_on_average(shares);
}

#[test]
fn paths_over_random_cells_cost_little_more_than_the_least() {
    let mut shares = Vec::new();
    for seed in 0..SEEDS / 3 {
        let rng = &mut Rng::new(seed);
        let (side, share) = (4 + rng.below(20) as i32, rng.between(0.05, 0.8));
        let mut mesh =
            mesh_of(&Vec::from_iter((0..side * side).map(|at| square(at % side, at / side))));
        let materials = materials(&mut mesh, rng);
        let cell = |_| if rng.chance(share) { materials[rng.below(4)] } else { MaterialId::GROUND };
        let cells = Vec::from_iter((0..side * side).map(cell));
        mesh.set_materials(|at| cells[at]).unwrap();
        let point = |rng: &mut Rng| at(rng.unit(), rng.unit()) * side as f32;
        shares.extend(compare(&mut mesh, rng, point, seed));
    }
    assert_close_on_average(shares);
}

/// A square of ground 2,000 wide.
fn plain() -> NavMesh {
    mesh_of(&[square(0, 0).map(|corner| corner * 2000.0 - at(1000.0, 1000.0))])
}

fn mark_box(mesh: &mut NavMesh, [min, max]: [[f32; 2]; 2], material: MaterialId) {
    let outline =
        square(0, 0).map(|it| Vec2::from(min) + ground(it) * (Vec2::from(max) - Vec2::from(min)));
    mesh.mark(&outline, 0.0..=0.0, material).unwrap();
}

#[test]
fn a_long_river_is_crossed_as_light_would_cross_it() {
    let mut mesh = plain();
    let water = define(&mut mesh, "water", 5.0);
    mark_box(&mut mesh, [[-900.0, 0.0], [900.0, 1.0]], water);
    let rng = &mut Rng::new(1);
    for _ in 0..SEEDS / 3 {
        let (x, sine) = (rng.between(-500.0, 500.0), rng.between(-0.99, 0.99));
        let [near, far] = [0; 2].map(|_| 0.1 * 500f32.powf(rng.unit()));
        // Snell's law gives the cheapest path with this angle on land.
        let [land, wet] = [sine, sine / 5.0].map(f32::asin);
        let shift = (near + far) * land.tan() + wet.tan();
        let least = f64::from((near + far) / land.cos() + 5.0 / wet.cos());
        let cost = find(&mesh, at(x, -near), at(x + shift, 1.0 + far)).unwrap().cost;
        assert!(
            (0.9999..1.02).contains(&(cost / least)),
            "{x}, {sine}, {near}, {far}: {cost}, {least}"
        );
    }
}

#[test]
fn a_long_road_is_joined_and_left_at_the_critical_angle() {
    let mut mesh = plain();
    let road = define(&mut mesh, "road", 0.5);
    mark_box(&mut mesh, [[-900.0, -2.0], [900.0, 0.0]], road);
    for (x, length, away) in [(3.0, 10.0, 1.0), (-700.0, 1500.0, 30.0), (77.0, 40.0, 0.1)] {
        let least = f64::from(0.5 * length + 2.0 * away * 0.75f32.sqrt());
        let cost = find(&mesh, at(x, away), at(x + length, away)).unwrap().cost;
        assert!((0.9999..1.02).contains(&(cost / least)), "{x}: {cost}, {least}");
    }
}

#[test]
fn mud_on_one_floor_costs_nothing_on_another() {
    let mut stair = spiral(1.0, 4.0, 3);
    let mud = define(&mut stair, "mud", 3.0);
    let cost = |mesh: &NavMesh, turns| {
        find(mesh, on_spiral(turns, 2.0), on_spiral(turns + 0.4, 2.0)).unwrap().cost
    };
    let dry = cost(&stair, 0.3);
    stair.mark(&square(0, 0).map(|corner| ground(corner) * 20.0 - 10.0), 3.0..=6.0, mud).unwrap();
    for (turns, times) in [(0.3, 1.0), (1.3, 3.0), (2.3, 1.0)] {
        assert!((cost(&stair, turns) - times * dry).abs() < 1e-3, "{turns}");
    }
}

#[test]
fn solid_ground_blocks_ends_and_lines_until_it_is_redefined() {
    let mut mesh = mesh_of(&[square(0, 0), square(1, 0), square(0, 1), square(1, 1)]);
    mesh.set_materials(|at| if at % 3 == 0 { MaterialId::GROUND } else { MaterialId::WALL })
        .unwrap();
    let (from, to, solid) = (at(0.5, 0.5), at(1.5, 1.5), at(1.5, 0.5));
    assert_eq!(find(&mesh, solid, to), Err(PathError::StartBlocked));
    assert_eq!(find(&mesh, from, solid), Err(PathError::GoalBlocked));
    assert!(!mesh.is_clear(from, to) && mesh.is_clear(at(1.0, 0.0), at(1.0, 1.0)));
    let mut search = MeshSearch::default();
    search.start(&mesh, PathQuery::new(from, to));
    assert_eq!(search.advance(&mesh, &mut 99), Some(Err(PathError::Unreachable)));
    define(&mut mesh, "wall", 2.0);
    assert_eq!(search.advance(&mesh, &mut 99), Some(Ok(())));
}
