//! A scenario's navmesh and links.

use wits::World;
use wits::navigate::LinkId;
use wits::node::{Field, Problems, Shape, Spec};

use super::Scenario;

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
            "A glTF, GLB, OBJ or `.mesh` file; built from the level without it.",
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

pub(super) fn radius(navmesh: &Spec) -> f32 {
    navmesh["radius"].number().unwrap_or(USUAL_RADIUS) as f32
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
    for link in scenario.spec["links"].items().iter().chain(&scenario.model.links) {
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
