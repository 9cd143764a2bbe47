//! Draws all that a level file holds: its materials, its other tiles and its objects.

use std::collections::BTreeMap;

use wits::navigate::NavMesh;
use wits::sense::Geometry;
use wits::{MaterialId, Vec2};
use wits_levels::{Listing, Model, Object, Property};

use super::frame::link;
use super::{Color, Drawing, Floor, Pen, navmesh, palette, walls};

/// A drawing of a level file, with a legend. Tiles that are only art tint the ground by layer.
pub fn level_file(listing: &Listing) -> Drawing {
    let map = &listing.preview;
    let mut drawing = Drawing::new();
    drawing.level(&map.level);
    let counts = listing.cells_by_material();
    for (material, &count) in map.level.materials().iter().zip(&counts) {
        if count > 0 {
            drawing.legend(&material.name, palette::material(material));
        }
    }
    // Beside real materials the tints stay faint, or they would pass for water and bushes.
    let is_all_ground = counts[1..].iter().all(|&count| count == 0);
    art(listing, if is_all_ground { 0.25 } else { 0.06 }, &mut drawing);
    objects(&map.objects, None, &mut drawing);
    drawing
}

/// A drawing of a 3D model, with the navmesh and the geometry that it gives.
pub fn model_file(
    model: &Model,
    mesh: &NavMesh,
    geometry: Option<&Geometry>,
    floor: Option<Floor>,
) -> Drawing {
    let mut drawing = Drawing::new();
    navmesh(mesh, floor, &mut drawing);
    geometry.into_iter().for_each(|geometry| walls(geometry, Some(mesh), floor, &mut drawing));
    model.links.iter().for_each(|it| link([it.from, it.to], floor, &mut drawing));
    objects(&model.objects, floor, &mut drawing);
    drawing
}

fn objects(objects: &[Object], floor: Option<Floor>, drawing: &mut Drawing) {
    let mut classes = BTreeMap::new();
    for object in objects {
        let next = palette::series(classes.len());
        let color = *classes.entry(&object.class).or_insert(next);
        let places = Vec::from_iter(object.places().chain([object.place()]));
        if floor.is_some_and(|floor| !floor.touches(&places)) {
            continue;
        }
        outline(object, color, drawing);
        let text = if object.name.is_empty() { &object.class } else { &object.name };
        let rise = (object.size.y / 2.0).max(0.25);
        drawing.label(object.position - Vec2::Y * rise, text, color);
    }
}

/// A huge level is sampled, since a picture has too few pixels to show each of its cells.
fn art(listing: &Listing, tint: f32, drawing: &mut Drawing) {
    const MOST_SAMPLES: u32 = 512;
    let level = &listing.preview.level;
    let extent = Vec2::new(level.width() as f32, level.depth() as f32);
    let step = level.width().max(level.depth()).div_ceil(MOST_SAMPLES) as usize;
    for z in (0..level.depth()).step_by(step) {
        let is_ground = |x: u32| level.get(x as i32, z as i32) == MaterialId::GROUND;
        let samples = (0..level.width()).step_by(step);
        let row: Vec<_> =
            samples.map(|x| listing.top_layer(x, z).filter(|_| is_ground(x))).collect();
        let mut min = Vec2::new(0.0, z as f32);
        for run in row.chunk_by(|left, right| left == right) {
            let max = (min + Vec2::new(run.len() as f32, 1.0) * step as f32).min(extent);
            if let Some(layer) = run[0] {
                let color = palette::series(layer + 3);
                drawing.rectangle(min, max, color.alpha(tint));
                drawing.legend(&listing.layers[layer].name, palette::GROUND.mix(color, tint));
            }
            min.x = max.x;
        }
    }
}

fn outline(object: &Object, color: Color, drawing: &mut Drawing) {
    let points = object.points.iter().copied();
    if object.closed {
        drawing.outline(points, Pen::solid(color, 1.5));
    } else {
        route(points, color, drawing);
    }
    for (_, value) in &object.properties {
        let items = match value {
            Property::List(items) => items,
            single => std::slice::from_ref(single),
        };
        let stops = items.iter().filter_map(|item| match item {
            Property::Point(point) => Some(*point),
            _ => None,
        });
        route([object.position].into_iter().chain(stops), color, drawing);
    }
    drawing.circle(object.position, if object.points.is_empty() { 0.25 } else { 0.1 }, color);
}

fn route(points: impl Iterator<Item = Vec2> + Clone, color: Color, drawing: &mut Drawing) {
    if points.clone().nth(1).is_some() {
        drawing.polyline(points.clone(), Pen::dashed(color, 1.5));
        points.skip(1).for_each(|point| drawing.circle(point, 0.1, color));
    }
}
