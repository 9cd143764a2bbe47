//! A scenario's navmesh and links.

use wits::navigate::{LinkId, NavMesh};
use wits::node::{Field, Problems, Shape, Spec};
use wits::{World, ground};

use super::{Scenario, level};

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
        Field::optional(
            "areas",
            Shape::list(area_shape()),
            "Shapes to mark on the mesh of a file.",
        ),
    ]))
}

fn area_shape() -> Shape {
    let own = [
        Field::required("material", Shape::Text, "Its name. The keys below change what it is."),
        Field::required("outline", Shape::list(Shape::Position), "Its corners, seen from above."),
        Field::optional(
            "heights",
            Shape::list(Shape::Number),
            "The least and the greatest height of the floors to mark; all unless given.",
        ),
    ];
    Shape::fields(own.into_iter().chain(super::shape::material_fields()))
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
        Field::optional(
            "capacity",
            Shape::Count,
            "How many may cross at once; any number unless given.",
        ),
        Field::optional(
            "locked",
            Shape::Flag,
            "Only a brain that allows its action under `links` takes it.",
        ),
    ])
}

pub(super) fn radius(navmesh: &Spec) -> f32 {
    navmesh["radius"].number().unwrap_or(USUAL_RADIUS) as f32
}

/// Gives the world the scenario's navmesh and links. Links are numbered in order, from 0.
pub(super) fn add(scenario: &Scenario, world: &mut World, problems: &mut Problems) {
    let navmesh = &scenario.spec["navmesh"];
    let meshed = match &scenario.mesh {
        Some(mesh) => {
            let mut mesh = mesh.clone();
            for area in navmesh["areas"].items() {
                mark(&mut mesh, area, &scenario.spec["level"]["materials"])
                    .unwrap_or_else(|why| problems.add(area, why));
            }
            world.set_navmesh(mesh, radius(navmesh))
        }
        None if navmesh["areas"].is_given() => {
            return problems.add(
                &navmesh["areas"],
                "areas need a mesh from a `file`; on a level of tiles, paint the cells",
            );
        }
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
            world.set_link_capacity(
                id,
                link["capacity"].count().map_or(0, |it| it.try_into().unwrap_or(u16::MAX)),
            );
            world.set_link_locked(id, link["locked"].flag() == Some(true));
        }
        if link["capacity"].count() == Some(0) {
            problems.add(&link["capacity"], "a capacity is at least 1; leave it out for no limit");
        }
    }
}

/// `materials` are the scenario's, as written.
fn mark(mesh: &mut NavMesh, area: &Spec, materials: &Spec) -> Result<(), String> {
    let name = area["material"].word();
    let known = mesh.find(name).map(|id| mesh.materials()[id.index()].clone());
    let mut material = known.unwrap_or_else(|| level::material(name, &materials[name]));
    level::restate(&mut material, area);
    let heights = match Vec::from_iter(area["heights"].items().iter().filter_map(Spec::number))[..]
    {
        [least, most] if least <= most => least as f32..=most as f32,
        _ if area["heights"].is_given() => {
            return Err("`heights` takes the least and then the greatest".into());
        }
        _ => f32::MIN..=f32::MAX,
    };
    let outline =
        Vec::from_iter(area["outline"].items().iter().filter_map(Spec::position).map(ground));
    let id = mesh.define(material).map_err(|why| why.to_string())?;
    mesh.mark(&outline, heights, id).map_err(|why| why.to_string())?;
    let is_marked = mesh.polygon_materials().any(|it| it == id);
    is_marked
        .then_some(())
        .ok_or("this area covers no ground: check its `outline` and `heights`".into())
}
