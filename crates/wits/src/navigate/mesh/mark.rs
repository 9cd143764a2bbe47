//! Gives a material to the ground inside an outline.

use std::ops::RangeInclusive;

use glam::{DVec2, Vec2};

use super::clean::check_coordinates;
use super::faces::Faces;
use super::plane::{pairs, side};
use super::{MeshError, NavMesh};
use crate::base::{MaterialId, lift};

impl NavMesh {
    /// The most corners of an outline that is [marked](Self::mark).
    pub const MAX_MARK_CORNERS: usize = 1024;

    /// Gives a material to the ground that is inside `outline` seen from above, and whose height is
    /// within `heights`. The outline may be concave and wind either way.
    ///
    /// Polygons are cut along the outline. A later mark covers an earlier one, and links stay. After
    /// an error the mesh is unchanged.
    ///
    /// ```
    /// use wits::{Material, Vec2, Vec3, navigate::NavMesh};
    ///
    /// let floor = [[0., 0., 0.], [9., 0., 0.], [9., 0., 9.], [0., 0., 9.]].map(Vec3::from);
    /// let mut mesh = NavMesh::new(&floor, [[0, 1, 2, 3]])?;
    /// let mut mud = Material::new("mud");
    /// mud.cost = 4.0;
    /// let mud = mesh.define(mud)?;
    /// mesh.mark(&[[2., 2.], [7., 2.], [4., 6.]].map(Vec2::from), -1.0..=1.0, mud)?;
    /// assert_eq!(mesh.material_at(Vec3::new(4.0, 0.0, 3.0)), Some(mud));
    /// # Ok::<(), wits::navigate::MeshError>(())
    /// ```
    pub fn mark(
        &mut self,
        outline: &[Vec2],
        heights: RangeInclusive<f32>,
        material: MaterialId,
    ) -> Result<(), MeshError> {
        self.check_material(material)?;
        check_coordinates(outline.iter().map(|&point| lift(point, 0.0)))?;
        if !(3..=Self::MAX_MARK_CORNERS).contains(&outline.len()) {
            return Err(MeshError::Setting { name: "outline", range: "from 3 to 1,024 corners" });
        }
        if heights.is_empty() {
            return Err(MeshError::Setting { name: "heights", range: "a range from low to high" });
        }
        let outline = Vec::from_iter(outline.iter().map(|point| point.as_dvec2()));
        let min = outline.iter().copied().fold(DVec2::MAX, DVec2::min);
        let max = outline.iter().copied().fold(DVec2::MIN, DVec2::max);
        let whole = self.in_one_tile();
        let mut near =
            Vec::from_iter(whole.tree.near(min.midpoint(max), (max - min).max_element() / 2.0));
        near.retain(|&polygon| whole.polygon(polygon).material != material);
        near.sort_unstable();

        let mut faces = Faces::of(&whole);
        // Heights are rounded too, so a floor at the very end of the range must still count.
        let [low, high] = [heights.start(), heights.end()].map(|&end| f64::from(end));
        let slack = |end: f64| 2.0 * faces.tolerance + end.abs() * 1e-6;
        let (low, high) = (low - slack(low), high + slack(high));
        for polygon in near {
            let height = |point| f64::from(whole.ground_height(polygon, point));
            let mut pieces = vec![polygon];
            pairs(&outline).try_for_each(|(from, to)| faces.cut_along(&mut pieces, from, to))?;
            for mut face in pieces {
                faces.spend(outline.len())?;
                if !surrounds(&outline, faces.center(face)) {
                    continue;
                }
                faces.cut(face, |point| height(point) - high);
                face = faces.cut(face, |point| height(point) - low).unwrap_or(face);
                if (low..=high).contains(&height(faces.center(face))) {
                    faces.faces[face as usize].material = Some(material);
                }
            }
        }
        *self = faces.into_mesh()?.with_links_of(self)?;
        Ok(())
    }
}

/// Whether the outline winds around a point an odd number of times.
fn surrounds(outline: &[DVec2], point: DVec2) -> bool {
    let crosses = |&(from, to): &(DVec2, DVec2)| {
        (from.y > point.y) != (to.y > point.y) && (side(from, to, point) > 0.0) == (to.y > from.y)
    };
    pairs(outline).filter(crosses).count() % 2 == 1
}
