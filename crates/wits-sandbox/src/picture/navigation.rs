//! Draws navmeshes, and the walls of 3D levels.

use wits::navigate::NavMesh;
use wits::sense::Geometry;
use wits::{Material, MaterialId, Vec3, ground, lift};

use super::{Color, Drawing, Floor, Pen, palette};

/// Walls are drawn as they are this far above a floor: over furniture, and under lintels.
const CUT_HEIGHT: f32 = 1.2;

/// The least and the greatest corner of the box around a mesh.
pub fn mesh_bounds(mesh: &NavMesh) -> (Vec3, Vec3) {
    let corners = || mesh.polygons().flatten();
    (
        corners().reduce(Vec3::min).unwrap_or(Vec3::ZERO),
        corners().reduce(Vec3::max).unwrap_or(Vec3::ONE),
    )
}

/// Draws a mesh's rim and its polygons, colored by their material or else by their height. With a
/// `floor`, it draws only those that reach that floor.
pub fn navmesh(mesh: &NavMesh, floor: Option<Floor>, drawing: &mut Drawing) {
    let (min, max) = mesh_bounds(mesh);
    let is_shown = |corners: &[Vec3]| floor.is_none_or(|floor| floor.touches(corners));
    drawing.legend("navmesh", palette::CYAN);
    // A tile level under the mesh shows the materials already.
    let has_cells = drawing.shared_level().is_some();
    for (polygon, material) in mesh.polygons().zip(mesh.polygon_materials()) {
        let corners: Vec<_> = polygon.collect();
        if !is_shown(&corners) {
            continue;
        }
        let height = corners.iter().map(|corner| corner.y).sum::<f32>() / corners.len() as f32;
        let (rise, name) = match floor {
            Some(floor) => ((height - floor.height).abs(), "stairs and ramps"),
            None => ((height - min.y) / (max.y - min.y).max(1.0), "higher ground"),
        };
        let color = palette::CYAN.mix(palette::PURPLE, rise.min(1.0));
        if rise >= 0.5 && max.y - min.y >= 1.0 {
            drawing.legend(name, palette::PURPLE);
        }
        let outline = corners.iter().copied().map(ground);
        if material == MaterialId::GROUND || has_cells {
            drawing.polygon(outline.clone(), color.alpha(0.14));
        } else {
            let material = &mesh.materials()[material.index()];
            drawing.polygon(outline.clone(), area_color(material));
            drawing.legend(&material.name, area_color(material));
        }
        drawing.outline(outline, Pen::solid(color.alpha(0.16), 1.0));
    }
    for [from, to] in mesh.walls().filter(|ends| is_shown(ends)) {
        drawing.line(ground(from), ground(to), Pen::solid(palette::GRAY.alpha(0.8), 1.0));
    }
}

/// As the material's cells would be, but bright enough to stand out from the mesh. What is solid, and
/// neither wall nor water, is likely a door.
fn area_color(material: &Material) -> Color {
    // Any floor of a model stops sight, which does not make it a bush.
    let mut as_cells = material.clone();
    as_cells.sight = if material.sight == 0.0 { 1.0 } else { material.sight };
    match palette::material(&as_cells) {
        _ if material.name == "wall" => palette::WALL,
        _ if material.solid && material.name != "water" => palette::RED.mix(palette::GROUND, 0.3),
        palette::GROUND => palette::ROAD.mix(palette::TEXT, 0.2),
        color => color.mix(palette::TEXT, 0.12),
    }
}

/// Draws the walls of one floor, or those of every floor more faintly.
pub fn walls(
    geometry: &Geometry,
    mesh: Option<&NavMesh>,
    floor: Option<Floor>,
    drawing: &mut Drawing,
) {
    let floors = floor.map(|floor| vec![floor]).or_else(|| mesh.map(Floor::all_of));
    let heights = floors.map_or(vec![0.0], |floors| floors.iter().map(|it| it.height).collect());
    let opacity = if heights.len() > 1 { 0.4 } else { 1.0 };
    for cut in heights.into_iter().map(|height| height + CUT_HEIGHT) {
        geometry.section(cut, |[from, to], material| {
            // Stairs and ramps are cut too, and must not look shut.
            let under = mesh.and_then(|mesh| mesh.height_at(lift(from.midpoint(to), cut)));
            if under.is_none_or(|height| (height - cut).abs() > 0.5) {
                let color = if material.sight > 0.0 { palette::BLUE } else { palette::GRAY };
                drawing.line(from, to, Pen::solid(color.alpha(opacity), 2.5));
                if material.sight > 0.0 {
                    drawing.legend(&material.name, color);
                }
            }
        });
    }
}
