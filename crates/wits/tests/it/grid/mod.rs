//! Grid paths: named cases, and random levels checked against a plain Dijkstra search.

mod cases;
mod flow;
mod optimal;
mod oracle;
mod random;
mod waiting;
mod work;

use wits::navigate::{Grid, GridSearch, Path, PathError, PathQuery};
use wits::{Level, Material, MaterialId, Vec3, lift};

/// `#` is wall, `-` costs 0.25, `~` costs 5, and anything else is ground.
fn level(rows: &[&str]) -> Level {
    let mut level = Level::new(rows[0].len() as u32, rows.len() as u32).unwrap();
    let (road, mud) = (costing(&mut level, 0.25), costing(&mut level, 5.0));
    for (z, row) in (0..).zip(rows) {
        for (x, letter) in (0..).zip(row.chars()) {
            let material = match letter {
                '#' => MaterialId::WALL,
                '-' => road,
                '~' => mud,
                _ => MaterialId::GROUND,
            };
            level.set(x, z, material).unwrap();
        }
    }
    level
}

fn costing(level: &mut Level, cost: f32) -> MaterialId {
    let mut material = Material::new(format!("costs {cost}"));
    material.cost = cost;
    level.define(material).unwrap()
}

fn center((x, z): (i32, i32)) -> Vec3 {
    lift(Level::center(x, z), 0.0)
}

fn between(from: (i32, i32), to: (i32, i32)) -> PathQuery {
    PathQuery::new(center(from), center(to))
}

fn find(grid: &Grid, query: PathQuery) -> Result<Path, PathError> {
    let mut path = Path::default();
    GridSearch::default().find(grid, query, &mut path).map(|()| path)
}

const UNIFORM: &[f32] = &[1.0];
const WEIGHTED: &[f32] = &[0.3, 1.0, 1.0, 1.0, 2.5, 9.0];

/// Everything that a search tells.
#[derive(Debug, PartialEq)]
struct Answer {
    outcome: Result<(), PathError>,
    work: u64,
    raw: Path,
    smooth: Path,
}

fn finish(search: &mut GridSearch, grid: &Grid) -> Answer {
    let outcome = search.advance(grid, &mut { u32::MAX }).unwrap();
    let (mut raw, mut smooth) = Default::default();
    search.raw_path(&mut raw);
    search.smooth_path(grid, &mut smooth);
    Answer { outcome, work: search.work(), raw, smooth }
}

fn answer(search: &mut GridSearch, grid: &Grid, query: PathQuery) -> Answer {
    search.start(grid, query);
    finish(search, grid)
}
