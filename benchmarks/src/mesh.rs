//! Optimal any-angle paths on a navmesh, beside the `polyanya` crate.

use wits::lift;
use wits::navigate::{MeshSearch, Path, PathQuery};
use wits_levels::Query;

use crate::grid::mean_time;
use crate::harness::{Row, Workload, corpus};

pub fn workload() -> Workload {
    Workload::new("mesh/aurora", 1.5, || run().map_err(|error| error.to_string()))
}

fn run() -> Result<Row, Box<dyn std::error::Error>> {
    let file = corpus("mesh/aurora-merged.mesh")?;
    let mesh = wits_levels::load_mesh(&file)?;
    let queries = wits_levels::load_queries(corpus("mesh/aurora.anyangle.scen")?)?;
    let queries: Vec<_> = queries.into_iter().step_by(10).collect();
    let mut peer =
        polyanya::Mesh::try_from(polyanya::PolyanyaFile::from_bytes(&std::fs::read(file)?))?;
    peer.bake();

    let (mut search, mut path) = (MeshSearch::default(), Path::default());
    let mut wits = |query: &Query| {
        let query = PathQuery::new(lift(query.start, 0.0), lift(query.goal, 0.0));
        search.find(&mesh, query, &mut path).map_or(f64::INFINITY, |()| path.cost)
    };
    let baseline = |query: &Query| {
        peer.path(query.start, query.goal).map_or(f64::INFINITY, |path| path.length.into())
    };
    Ok(Row::best_of(5, "µs", || mean_time(&queries, &mut wits), || mean_time(&queries, baseline)))
}
