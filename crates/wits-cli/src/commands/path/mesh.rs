//! `wits path` on a navmesh: read from a file, or built from tiles or a 3D model.

use wits::navigate::{MeshSearch, MeshSettings, NavMesh, Path, PathError, PathQuery};
use wits::{Level, Vec2, ground};
use wits_sandbox::picture::{self, Drawing, View};

use super::{Arguments, Finder, PICTURE_SIDE, load_tiles};

use crate::failure::{Outcome, failure};
use crate::inputs::Inputs;

pub struct MeshFinder {
    mesh: NavMesh,
    /// The tiles that the mesh was built from, if it was.
    level: Option<Level>,
    search: MeshSearch,
}

pub fn is_model(file: &std::path::Path) -> bool {
    has_extension(file, "obj")
}

fn has_extension(file: &std::path::Path, wanted: &str) -> bool {
    file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// `None` when the arguments ask for a grid.
pub fn open(arguments: &Arguments, inputs: &Inputs) -> Outcome<Option<MeshFinder>> {
    let (file, radius) = (&arguments.level, arguments.radius);
    let (mesh, level) = if has_extension(file, "mesh") {
        if radius > 0.0 {
            return Err(failure!("a `.mesh` file is made for one radius: leave out `--radius`"));
        }
        (Ok(wits_levels::load_mesh(file)?), None)
    } else if is_model(file) {
        let model = wits_levels::load_obj(file)?;
        let settings = MeshSettings::new(radius);
        (NavMesh::from_triangles(&model.vertices, &model.triangles, &settings), None)
    } else if arguments.mesh {
        let level = load_tiles(file, inputs)?;
        (NavMesh::from_level(&level, radius), Some(level))
    } else {
        return Ok(None);
    };
    let mesh = mesh.map_err(|error| failure!("cannot build a navmesh from {file:?}: {error}"))?;
    Ok(Some(MeshFinder { mesh, level, search: MeshSearch::default() }))
}

impl Finder for MeshFinder {
    fn find(&mut self, query: PathQuery, path: &mut Path) -> Result<(), PathError> {
        self.search.find(&self.mesh, query, path)
    }

    fn locate(&self, written: Vec2) -> Vec2 {
        if self.level.is_some() { written.floor() + 0.5 } else { written }
    }

    fn draw(&self, drawing: &mut Drawing) -> View {
        picture::navmesh(&self.mesh, drawing);
        let Some(level) = &self.level else {
            let (min, max) = picture::mesh_bounds(&self.mesh);
            return View::framed(ground(min), ground(max), PICTURE_SIDE);
        };
        drawing.level(level);
        View::of_level(level, PICTURE_SIDE)
    }
}
