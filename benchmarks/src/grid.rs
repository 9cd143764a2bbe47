//! Optimal paths on Moving AI maps, beside the A* of the `pathfinding` crate.

use wits::navigate::{Grid, GridSearch, Path, PathQuery};
use wits::{Level, lift};
use wits_levels::Query;

use crate::harness::{Row, Workload, corpus, timed};

pub fn workloads() -> impl Iterator<Item = Workload> {
    let maps = ["den520d", "brc202d", "Aftershock", "Aurora"];
    maps.into_iter().map(|map| Workload::new(format!("grid/{map}"), 100.0, move || run(map)))
}

fn run(map: &str) -> Result<Row, String> {
    let level = wits_levels::load(corpus(&format!("movingai/{map}.map"))?)
        .map_err(|error| error.to_string())?
        .level;
    let queries = wits_levels::load_queries(corpus(&format!("movingai/{map}.map.scen"))?);
    let queries: Vec<_> =
        queries.map_err(|error| error.to_string())?.into_iter().step_by(10).collect();

    let (grid, seconds) = timed(|| {
        let mut grid = Grid::new(&level);
        grid.add_landmarks();
        grid
    });
    if seconds > 1.0 {
        return Err(format!("preparing the map took {seconds:.2} s, and may take at most 1 s"));
    }
    let peer = Peer::new(&level);
    let (mut search, mut path) = (GridSearch::default(), Path::default());
    let mut wits = |query: &Query| {
        search.start(&grid, ends(query));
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
    let plain = as_in_a_world(&level, &queries);
    eprintln!("grid/{map}: as in a World, {plain:.1} µs, a ratio of {:.0}", row.baseline / plain);
    Ok(row)
}

fn ends(query: &Query) -> PathQuery {
    PathQuery::new(lift(query.start + 0.5, 0.0), lift(query.goal + 0.5, 0.0))
}

/// Microseconds a query with no landmarks, and with the path smoothed, which the peer does not do.
fn as_in_a_world(level: &Level, queries: &[Query]) -> f64 {
    let (grid, mut search, mut path) = (Grid::new(level), GridSearch::default(), Path::default());
    let mut length = |query: &Query| {
        search.find(&grid, ends(query), &mut path).unwrap();
        search.raw_path(&mut path);
        path.cost
    };
    (0..3).map(|_| mean_time(queries, &mut length)).fold(f64::INFINITY, f64::min)
}

/// Microseconds a query. Every length must be the published one.
pub fn mean_time(queries: &[Query], length: impl FnMut(&Query) -> f64) -> f64 {
    let (lengths, seconds) = timed(|| queries.iter().map(length).collect::<Vec<_>>());
    for (query, length) in queries.iter().zip(lengths) {
        assert!((length - query.length).abs() <= 0.011, "{length} for {query:?}");
    }
    seconds * 1e6 / queries.len() as f64
}

/// The peer at its best: small nodes, whole-number costs, and each cell's moves worked out ahead.
struct Peer {
    width: usize,
    moves: Vec<u8>,
}

const STEPS: [(i16, i16); 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
const STRAIGHT: u32 = 470_832;
const DIAGONAL: u32 = 665_857;

impl Peer {
    fn new(level: &Level) -> Self {
        let cells =
            (0..level.depth() as i32).flat_map(|z| (0..level.width() as i32).map(move |x| (x, z)));
        let moves = cells.map(|(x, z)| {
            let open = |dx: i16, dz: i16| !level.is_solid(x + i32::from(dx), z + i32::from(dz));
            let allowed = STEPS.map(|(dx, dz)| open(dx, dz) && open(dx, 0) && open(0, dz));
            (0..8).map(|bit| u8::from(allowed[bit]) << bit).sum()
        });
        Self { width: level.width() as usize, moves: moves.collect() }
    }

    fn length(&self, query: &Query) -> f64 {
        let [start, goal] = [query.start, query.goal].map(|end| (end.x as i16, end.y as i16));
        let successors = |&(x, z): &(i16, i16)| {
            let moves = self.moves[z as usize * self.width + x as usize];
            (0..8).filter(move |bit| moves >> bit & 1 == 1).map(move |bit| {
                ((x + STEPS[bit].0, z + STEPS[bit].1), if bit < 4 { STRAIGHT } else { DIAGONAL })
            })
        };
        let octile = |&(x, z): &(i16, i16)| {
            let (dx, dz) = (u32::from(x.abs_diff(goal.0)), u32::from(z.abs_diff(goal.1)));
            STRAIGHT * dx.max(dz) + (DIAGONAL - STRAIGHT) * dx.min(dz)
        };
        let found =
            pathfinding::directed::astar::astar(&start, successors, octile, |at| *at == goal);
        found.map_or(f64::INFINITY, |(_, cost)| f64::from(cost) / f64::from(STRAIGHT))
    }
}
