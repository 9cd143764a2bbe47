//! `wits path` on a navmesh: read from a file, or built from tiles or a 3D model.

use wits::navigate::{
    LinkId, MeshError, MeshLink, MeshSearch, MeshSettings, NavMesh, Path, PathError, PathQuery,
};
use wits::sense::Geometry;
use wits::{Level, Vec2, ground};
use wits_levels::Link;
use wits_sandbox::picture::{self, Drawing, Floor, View};

use super::{Arguments, Finder, PICTURE_SIDE, load_tiles};

use crate::failure::{Failure, Outcome, failure};
use crate::inputs::Inputs;

pub struct MeshFinder {
    mesh: NavMesh,
    /// The tiles that the mesh was built from, if it was.
    level: Option<Level>,
    /// The walls to draw.
    geometry: Option<Geometry>,
    search: MeshSearch,
}

fn has_extension(file: &std::path::Path, wanted: &str) -> bool {
    file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// `None` when the arguments ask for a grid.
pub fn open(arguments: &Arguments, inputs: &Inputs) -> Outcome<Option<MeshFinder>> {
    let (file, radius) = (&arguments.level, arguments.radius);
    let (mut geometry, mut links) = (None, Vec::new());
    let (mesh, level) = if has_extension(file, "mesh") {
        if radius > 0.0 {
            return Err(failure!("a `.mesh` file is made for one radius: leave out `--radius`"));
        }
        (Ok(wits_levels::load_mesh(file)?), None)
    } else if wits_levels::is_model(file) {
        let model =
            wits_levels::load_model_from(file, &Default::default(), |it| inputs.files().read(it))?;
        if arguments.png.is_some() {
            geometry = model.geometry().map_err(Failure::new)?;
        }
        links = model.links.clone();
        (model.navmesh(&MeshSettings::new(radius)), None)
    } else if arguments.mesh {
        let level = load_tiles(file, inputs)?;
        (NavMesh::from_level(&level, radius).map(|it| it.in_one_tile().into_owned()), Some(level))
    } else {
        return Ok(None);
    };
    let mut mesh =
        mesh.map_err(|error| failure!("cannot build a navmesh from {file:?}: {error}"))?;
    add_links(&links, radius, &mut mesh).map_err(Failure::new)?;
    Ok(Some(MeshFinder { mesh, level, geometry, search: MeshSearch::default() }))
}

/// A link that is locked, or has an end that is not near the mesh, is left out.
fn add_links(links: &[Link], radius: f32, mesh: &mut NavMesh) -> Result<(), MeshError> {
    let ways = links.iter().filter(|link| !link.locked).flat_map(|link| {
        let cost = link.cost.unwrap_or(link.from.distance(link.to));
        [(link.from, link.to, cost), (link.to, link.from, cost)]
            .into_iter()
            .take(1 + usize::from(link.both_ways))
    });
    let onto_mesh = |end| mesh.nearest_point(end, 0.5 + 2.0 * radius);
    let usable = ways.zip(0..).filter_map(|((from, to, cost), id)| {
        Some(MeshLink::new(LinkId(id), onto_mesh(from)?, onto_mesh(to)?, cost))
    });
    mesh.set_links(&Vec::from_iter(usable))
}

impl Finder for MeshFinder {
    fn find(&mut self, query: PathQuery, path: &mut Path) -> Result<(), PathError> {
        self.search.find(&self.mesh, query, path)
    }

    fn locate(&self, written: Vec2) -> Vec2 {
        if self.level.is_some() { written.floor() + 0.5 } else { written }
    }

    fn mesh(&self) -> Option<&NavMesh> {
        Some(&self.mesh)
    }

    fn draw(&self, floor: Option<Floor>, drawing: &mut Drawing) -> View {
        self.level.iter().for_each(|level| drawing.level(level));
        picture::navmesh(&self.mesh, floor, drawing);
        self.geometry.iter().for_each(|it| picture::walls(it, Some(&self.mesh), floor, drawing));
        let Some(level) = &self.level else {
            let (min, max) = picture::mesh_bounds(&self.mesh);
            let margin = if self.geometry.is_some() { 1.0 } else { 0.0 };
            return View::framed(ground(min) - margin, ground(max) + margin, PICTURE_SIDE);
        };
        View::of_level(level, PICTURE_SIDE)
    }
}
