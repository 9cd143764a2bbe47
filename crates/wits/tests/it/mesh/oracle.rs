//! Shortest paths among wall cells by brute force: a visibility graph in whole numbers.

use wits::glam::IVec2;
use wits::{Level, MaterialId, Rng, Vec3};

/// Points are counted in quarters of a cell.
const FINE: i32 = 4;

pub fn random_level(rng: &mut Rng) -> Level {
    let mut level = Level::new(3 + rng.below(9) as u32, 3 + rng.below(9) as u32).unwrap();
    let walls = rng.between(0.05, 0.4);
    for (x, z) in cells(&level) {
        if rng.chance(walls) && (x, z) != (0, 0) {
            level.set(x, z, MaterialId::WALL).unwrap();
        }
    }
    level
}

pub fn cells(level: &Level) -> Vec<(i32, i32)> {
    let width = level.width() as i32;
    (0..level.depth() as i32).flat_map(|z| (0..width).map(move |x| (x, z))).collect()
}

/// A point of an open cell, often on its rim.
pub fn random_point(level: &Level, rng: &mut Rng) -> Vec3 {
    let open: Vec<_> = cells(level).into_iter().filter(|&(x, z)| !level.is_solid(x, z)).collect();
    let (x, z) = open[rng.below(open.len())];
    let mut within = || [0.0, 0.0, 0.25, 0.5, 0.75, 1.0][rng.below(6)];
    super::at(x as f32 + within(), z as f32 + within())
}

fn fine(point: Vec3) -> IVec2 {
    (wits::ground(point) * FINE as f32).as_ivec2()
}

/// Which of the four cells around a grid point are walls, in order around it.
fn walls_around(level: &Level, x: i32, z: i32) -> [bool; 4] {
    [(-1, -1), (0, -1), (0, 0), (-1, 0)].map(|(dx, dz)| level.is_solid(x + dx, z + dz))
}

pub fn sees(level: &Level, from: Vec3, to: Vec3) -> bool {
    let (from, along) = (fine(from), fine(to) - fine(from));
    // With this many steps, every crossing of a grid line falls on an even one.
    let steps = 2 * along.x.abs().max(1) * along.y.abs().max(1);
    let cell = FINE * steps;
    along == IVec2::ZERO
        || (1..steps).all(|step| {
            let point = from * steps + along * step;
            let (high, low) =
                (point.div_euclid(IVec2::splat(cell)), (point - 1).div_euclid(IVec2::splat(cell)));
            let around = [(low.x, low.y), (high.x, low.y), (high.x, high.y), (low.x, high.y)];
            let [a, b, c, d] = around.map(|(x, z)| level.is_solid(x, z));
            !(a && c || b && d)
        })
}

/// The least cost, where each link is a start, an end and a cost.
pub fn shortest(level: &Level, from: Vec3, to: Vec3, links: &[(Vec3, Vec3, f32)]) -> Option<f64> {
    let mut points = vec![from, to];
    points.extend(links.iter().flat_map(|link| [link.0, link.1]));
    for (x, z) in cells(level) {
        if walls_around(level, x, z).iter().filter(|&&wall| wall).count() == 1 {
            points.push(super::at(x as f32, z as f32));
        }
    }
    let mut costs = vec![f64::INFINITY; points.len()];
    costs[0] = 0.0;
    let mut waiting: Vec<_> = (0..points.len()).collect();
    loop {
        waiting.sort_by(|&a, &b| costs[b].total_cmp(&costs[a]));
        let here = waiting.pop().filter(|&here| costs[here].is_finite())?;
        if here == 1 {
            return Some(costs[1]);
        }
        for &there in &waiting {
            let cost = costs[here] + points[here].as_dvec3().distance(points[there].as_dvec3());
            if cost < costs[there] && sees(level, points[here], points[there]) {
                costs[there] = cost;
            }
        }
        if let Some(link) = links.get((here / 2).wrapping_sub(1)).filter(|_| here % 2 == 0) {
            costs[here + 1] = costs[here + 1].min(costs[here] + f64::from(link.2));
        }
    }
}

/// Whether two walls touch here by their corners alone.
pub fn is_pinch(level: &Level, point: Vec3) -> bool {
    let [a, b, c, d] = walls_around(level, point.x as i32, point.z as i32);
    point == point.floor() && (a && c || b && d)
}
