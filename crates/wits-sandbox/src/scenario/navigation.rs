//! A scenario's navmesh and links.

use std::path::Path;

use wits::format::{beside, decode_text_lossy};
use wits::navigate::{LinkId, MeshSettings, NavMesh};
use wits::node::{Field, Problems, Shape, Spec};
use wits::{FileError, World};

use super::Scenario;
use crate::Files;

const USUAL_RADIUS: f64 = 0.3;

pub(super) fn mesh_shape() -> Shape {
    Shape::Flag.or(Shape::fields([
        Field::optional(
            "radius",
            Shape::Number,
            "Of the walkers that it is for; 0.3 unless given.",
        ),
        Field::optional(
            "file",
            Shape::Text,
            "An OBJ or `.mesh` file; built from the level without it.",
        ),
    ]))
}

pub(super) fn link_shape() -> Shape {
    Shape::fields([
        Field::required("action", Shape::Text, "What an agent requests to cross it."),
        Field::required("from", Shape::Position, "Where it starts."),
        Field::required("to", Shape::Position, "Where it ends."),
        Field::optional(
            "cost",
            Shape::Number,
            "The distance that it is worth; its length unless given.",
        ),
        Field::optional("both_ways", Shape::Flag, "Whether it also leads back."),
    ])
}

fn radius(navmesh: &Spec) -> f32 {
    navmesh["radius"].number().unwrap_or(USUAL_RADIUS) as f32
}

/// Reads the file that `navmesh` names, if it names one.
pub(super) fn load(
    navmesh: &Spec,
    scenario: &Path,
    files: Files,
) -> Result<Option<NavMesh>, FileError> {
    let Some(name) = navmesh["file"].text() else { return Ok(None) };
    let path = beside(scenario, name);
    let fail = |cause: String| FileError::at(&navmesh["file"], cause);
    let bytes = files
        .read(&path)
        .map_err(|error| fail(format!("cannot read {}: {error}", path.display())))?;
    let text =
        decode_text_lossy(&bytes).map_err(|error| fail(format!("{}: {error}", path.display())))?;
    let mesh = if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("obj")) {
        let model =
            wits_levels::parse_obj(&path, &text).map_err(|error| fail(error.to_string()))?;
        NavMesh::from_triangles(
            &model.vertices,
            &model.triangles,
            &MeshSettings::new(radius(navmesh)),
        )
        .map_err(|error| error.to_string())
    } else {
        wits_levels::parse_mesh(&path, &text).map_err(|error| error.to_string())
    };
    mesh.map(Some).map_err(fail)
}

/// Gives the world the scenario's navmesh and links. Links are numbered in order, from 0.
pub(super) fn add(scenario: &Scenario, world: &mut World, problems: &mut Problems) {
    let navmesh = &scenario.spec["navmesh"];
    let meshed = match &scenario.mesh {
        Some(mesh) => world.set_navmesh(mesh.clone(), radius(navmesh)),
        None if navmesh.flag().unwrap_or(navmesh.is_map()) => world.build_navmesh(radius(navmesh)),
        None => Ok(()),
    };
    if let Err(error) = meshed {
        problems.add(navmesh, format!("cannot make a navmesh: {error}"));
    }
    let mut ids = (0..).map(LinkId);
    for link in scenario.spec["links"].items() {
        let [from, to] = ["from", "to"].map(|end| link[end].position().unwrap_or_default());
        let cost = link["cost"].number().map_or(from.distance(to), |cost| cost as f32);
        let ways = if link["both_ways"].flag() == Some(true) { 2 } else { 1 };
        for (ends, id) in [[from, to], [to, from]].into_iter().take(ways).zip(&mut ids) {
            if let Err(error) = world.add_link(id, link["action"].word(), ends, cost) {
                problems.add(link, error.to_string());
            }
        }
    }
}
