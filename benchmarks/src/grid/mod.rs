//! Optimal paths on Moving AI maps, beside the A* of the `pathfinding` crate.

mod peer;
mod wait;

use wits::navigate::{Grid, GridSearch, Path, PathQuery};
use wits::{Level, Material, Rng, lift};
use wits_levels::Query;

use crate::harness::{Row, Workload, corpus, timed};
use peer::Peer;

pub fn workloads() -> impl Iterator<Item = Workload> {
    let maps = ["den520d", "brc202d", "Aftershock", "Aurora"];
    maps.into_iter().map(|map| Workload::new(format!("grid/{map}"), 100.0, move || run(map))).chain(
        [
            Workload::new("grid/Aurora/mud", 20.0, mud),
            Workload::new("grid/Aurora/wide", 100.0, wide),
            Workload::new("grid/wait", 1.0, wait::run),
        ],
    )
}

/// A map and all of its queries.
fn load(map: &str) -> Result<(Level, Vec<Query>), String> {
    let file = wits_levels::load(corpus(&format!("movingai/{map}.map"))?);
    let queries = wits_levels::load_queries(corpus(&format!("movingai/{map}.map.scen"))?);
    Ok((
        file.map_err(|error| error.to_string())?.level,
        queries.map_err(|error| error.to_string())?,
    ))
}

fn run(map: &str) -> Result<Row, String> {
    let (level, queries) = load(map)?;
    let queries: Vec<_> = queries.into_iter().step_by(10).collect();
    let (grid, seconds) = timed(|| {
        let mut grid = Grid::new(&level);
        grid.add_landmarks();
        grid
    });
    if seconds > 1.0 {
        return Err(format!("preparing the map took {seconds:.2} s, and may take at most 1 s"));
    }
    let peer = Peer::new(&level, 1);
    let (mut search, mut path) = (GridSearch::default(), Path::default());
    let mut wits = |query: &Query| {
        search.start(&grid, ends(query, 0.0));
        search.advance(&grid, &mut { u32::MAX });
        search.raw_path(&mut path);
        path.cost
    };
    let row = Row::best_of(
        3,
        "µs",
        || mean_time(&queries, &mut wits),
        || mean_time(&queries, |query| peer.length(query)),
    );
    let grid = Grid::new(&level);
    let plain = (0..3).map(|_| as_in_a_world(&grid, &queries, 0.0)).fold(f64::INFINITY, f64::min);
    eprintln!("grid/{map}: as in a World, {plain:.1} µs, a ratio of {:.0}", row.baseline / plain);
    Ok(row)
}

/// Aurora with 50 round patches that cost 3.
fn mud() -> Result<Row, String> {
    const RADIUS: i32 = 10;
    let (mut level, queries) = load("Aurora")?;
    let mut mud = Material::new("mud");
    mud.cost = 3.0;
    let mud = level.define(mud).map_err(|error| error.to_string())?;
    let (open, mut rng) = (open_cells(&level), Rng::new(1));
    let centers: Vec<_> = (0..50).map(|_| open[rng.below(open.len())]).collect();
    for (x, z) in open {
        if centers
            .iter()
            .any(|center| (x - center.0).pow(2) + (z - center.1).pow(2) <= RADIUS.pow(2))
        {
            level.set(x, z, mud).map_err(|error| error.to_string())?;
        }
    }
    Ok(beside(&Peer::new(&level, 1), &level, queries, 0.0))
}

fn wide() -> Result<Row, String> {
    let (level, queries) = load("Aurora")?;
    Ok(beside(&Peer::new(&level, 2), &level, queries, 0.6))
}

fn open_cells(level: &Level) -> Vec<(i32, i32)> {
    let cells =
        (0..level.depth() as i32).flat_map(|z| (0..level.width() as i32).map(move |x| (x, z)));
    cells.filter(|&(x, z)| !level.is_solid(x, z)).collect()
}

/// Times every tenth query for which the peer finds a path. Wits must find the same costs.
fn beside(peer: &Peer, level: &Level, queries: Vec<Query>, radius: f32) -> Row {
    let mut queries: Vec<_> = queries.into_iter().step_by(10).collect();
    queries.iter_mut().for_each(|query| query.length = peer.length(query));
    queries.retain(|query| query.length.is_finite());
    let grid = Grid::new(level);
    let wits = || as_in_a_world(&grid, &queries, radius);
    Row::best_of(3, "µs", wits, || mean_time(&queries, |query| peer.length(query)))
}

/// A walker that takes up two cells by two stands on a cell's highest corner.
fn ends(query: &Query, radius: f32) -> PathQuery {
    let offset = if radius > 0.5 { 1.0 } else { 0.5 };
    PathQuery::new(lift(query.start + offset, 0.0), lift(query.goal + offset, 0.0))
        .with_radius(radius)
}

/// Microseconds a query, with the path smoothed, which the peer does not do.
fn as_in_a_world(grid: &Grid, queries: &[Query], radius: f32) -> f64 {
    let (mut search, mut path) = (GridSearch::default(), Path::default());
    mean_time(queries, |query| {
        search.find(grid, ends(query, radius), &mut path).unwrap();
        path.cost
    })
}

/// Microseconds a query. Every length must be the query's own.
pub fn mean_time(queries: &[Query], length: impl FnMut(&Query) -> f64) -> f64 {
    let (lengths, seconds) = timed(|| queries.iter().map(length).collect::<Vec<_>>());
    for (query, length) in queries.iter().zip(lengths) {
        assert!((length - query.length).abs() <= 0.011, "{length} for {query:?}");
    }
    seconds * 1e6 / queries.len() as f64
}
