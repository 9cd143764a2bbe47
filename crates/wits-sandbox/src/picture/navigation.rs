//! Draws navmeshes.

use wits::navigate::NavMesh;
use wits::{Vec3, ground};

use super::{Drawing, Pen, palette};

/// The least and the greatest corner of the box around a mesh.
pub fn mesh_bounds(mesh: &NavMesh) -> (Vec3, Vec3) {
    let corners = || mesh.polygons().flatten();
    (
        corners().reduce(Vec3::min).unwrap_or(Vec3::ZERO),
        corners().reduce(Vec3::max).unwrap_or(Vec3::ONE),
    )
}

/// Draws a mesh's polygons, colored by their height, and its rim.
pub fn navmesh(mesh: &NavMesh, drawing: &mut Drawing) {
    let (min, max) = mesh_bounds(mesh);
    for polygon in mesh.polygons() {
        let corners: Vec<_> = polygon.collect();
        let height = corners.iter().map(|corner| corner.y).sum::<f32>() / corners.len() as f32;
        let color = palette::CYAN.mix(palette::ORANGE, (height - min.y) / (max.y - min.y).max(1.0));
        let outline = corners.iter().copied().map(ground);
        drawing.polygon(outline.clone(), color.alpha(0.14));
        drawing.outline(outline, Pen::solid(color.alpha(0.16), 1.0));
    }
    for [from, to] in mesh.walls() {
        drawing.line(ground(from), ground(to), Pen::solid(palette::GRAY.alpha(0.8), 1.0));
    }
    drawing.legend("navmesh", palette::CYAN);
    if max.y - min.y >= 1.0 {
        drawing.legend("higher ground", palette::ORANGE);
    }
}
