//! Finds the walkable ground among 3D triangles, by way of voxels.

mod areas;

use glam::{UVec3, Vec3};
use rerecast::{
    Aabb3d, AreaType, BuildContoursFlags, CompactHeightfield, HeightfieldBuilder, TriMesh,
};

use self::areas::{Floor, paint};
use super::check_radius;
use super::patches::assemble;
use crate::base::{Material, MaterialId, Materials, MinMax};
use crate::navigate::mesh::clean::check_coordinates;
use crate::navigate::mesh::plane::flat;
use crate::navigate::mesh::{MeshError, NavMesh};

const MAX_COLUMNS: u64 = 4_000_000;
/// Along any axis. Voxel coordinates have 16 bits.
const MAX_SIDE: u64 = 30_000;
/// The most columns that the triangles cover, counting overlaps.
const MAX_COVERED: u64 = 20_000_000;

/// The walker that [`NavMesh::from_triangles`] builds for, and how finely. The defaults suit a
/// person in a level measured in meters.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MeshSettings {
    /// The distance kept from walls and drops: 0 or more, rounded up to from 1 to 100 cells.
    pub radius: f32,
    /// The headroom needed: above 0, and 1.8 by default.
    pub height: f32,
    /// The highest step: from 0 to below `height`, and 0.4 by default.
    pub climb: f32,
    /// The steepest ramp in degrees: above 0, below 90, and 45 by default.
    pub slope: f32,
    /// The width of a voxel; its height is half that. By default it is half the radius, but from
    /// 0.1 to 0.2, and up to `climb` if the level would need over two million columns.
    pub cell: Option<f32>,
}

impl MeshSettings {
    /// The default settings for a walker of this radius.
    pub fn new(radius: f32) -> Self {
        Self { radius, height: 1.8, climb: 0.4, slope: 45.0, cell: None }
    }

    /// Checks the settings and returns the width of a voxel for a level of this size.
    fn cell_for(&self, size: Vec3) -> Result<f32, MeshError> {
        let require = |holds: bool, name, range| {
            if holds { Ok(()) } else { Err(MeshError::Setting { name, range }) }
        };
        check_radius(self.radius)?;
        require(self.height.is_finite() && self.height > 0.0, "height", "finite and above 0")?;
        require((0.0..self.height).contains(&self.climb), "climb", "from 0 to below the height")?;
        require(self.slope > 0.0 && self.slope < 90.0, "slope", "between 0 and 90 degrees")?;
        // Cells wider than a step would lose stairs and ramps without a word.
        let fitting = (size.x * size.z / 2e6).sqrt().at_most(self.climb);
        let cell = self.cell.unwrap_or((self.radius / 2.0).clamp(0.1, 0.2).at_least(fitting));
        require(cell.is_finite() && cell >= 1e-3, "cell", "finite, and 0.001 or more")?;
        require(self.radius <= cell * 100.0, "radius", "at most 100 cells")?;
        Ok(cell)
    }
}

impl NavMesh {
    /// The ground that a walker can stand on among 3D triangles, with y up.
    ///
    /// Floors run counterclockwise seen from above. Heights are right to about a cell, and the
    /// ground ends a cell or two short of a drop even at radius 0.
    pub fn from_triangles(
        vertices: &[Vec3],
        triangles: &[[u32; 3]],
        settings: &MeshSettings,
    ) -> Result<Self, MeshError> {
        Self::from_triangles_with_materials(vertices, triangles, settings, |_| None)
    }

    /// As [`from_triangles`](Self::from_triangles), but the floor on the triangle at each index has
    /// the material that `material_of` gives, or `ground`.
    ///
    /// The materials are [defined](Self::define) in the order in which they first appear. Where two
    /// floors lie over each other the upper one counts, and of two that are flush, the higher id.
    pub fn from_triangles_with_materials<'a>(
        vertices: &[Vec3],
        triangles: &[[u32; 3]],
        settings: &MeshSettings,
        material_of: impl Fn(usize) -> Option<&'a Material>,
    ) -> Result<Self, MeshError> {
        check_coordinates(vertices.iter().copied())?;
        let mut solids = Vec::with_capacity(triangles.len());
        for (polygon, corners) in triangles.iter().enumerate() {
            if let Some(&vertex) = corners.iter().find(|&&vertex| vertex as usize >= vertices.len())
            {
                return Err(MeshError::MissingVertex { polygon, vertex });
            }
            solids.push(corners.map(|vertex| vertices[vertex as usize]));
        }
        let corners = || solids.iter().flatten().copied();
        let min = corners().reduce(Vec3::min).ok_or(MeshError::NoFloor)?;
        let size = corners().fold(min, Vec3::max) - min;
        let cell = settings.cell_for(size)?;
        check_size(&solids, size, cell)?;

        let least_rise = libm::cosf(settings.slope.to_radians()) - 1e-5;
        let (mut materials, mut floors, mut area_types) =
            (Materials::default(), Vec::new(), Vec::new());
        for (triangle, &corners @ [a, b, c]) in solids.iter().enumerate() {
            let material = material_of(triangle).map(|it| materials.define(it.clone()));
            let material = material.transpose()?.unwrap_or_default();
            let is_floor = (b - a).cross(c - a).normalize_or_zero().y >= least_rise;
            floors.extend(is_floor.then_some(Floor { corners, material }));
            area_types.push(if is_floor {
                AreaType::DEFAULT_WALKABLE
            } else {
                AreaType::NOT_WALKABLE
            });
        }
        // Voxels are counted from the level's own corner, where `f32` is finest.
        let soup = TriMesh {
            vertices: vertices.iter().map(|&vertex| (vertex - min).into()).collect(),
            indices: triangles.iter().copied().map(UVec3::from).collect(),
            area_types,
        };
        if floors.is_empty() {
            return Err(MeshError::NoFloor);
        }
        let ground = voxelize(&soup, size, cell, settings)
            .map_err(|error| MeshError::Build(error.to_string()))?;
        // Walls may stray by one cell, and be of any length.
        let outlines = ground.build_contours(1.0, 0, BuildContoursFlags::empty());
        let mesh = assemble(&ground, outlines.contours, min)?.with_materials(materials);
        if floors.iter().all(|floor| floor.material == MaterialId::GROUND) {
            return Ok(mesh);
        }
        paint(&mesh, &floors, settings.climb.at_least(cell) + cell)
    }
}

fn check_size(solids: &[[Vec3; 3]], size: Vec3, cell: f32) -> Result<(), MeshError> {
    let covered = solids.iter().map(|&[a, b, c]| {
        let [ab, ac] = [b - a, c - a].map(|edge| flat(edge) / f64::from(cell));
        ab.perp_dot(ac).abs() / 2.0 + ab.length() + ac.length() + 1.0
    });
    let cells = (size / Vec3::new(cell, cell / 2.0, cell)).as_dvec3() + 1.0;
    let limits = [
        (cells.max_element(), MAX_SIDE, "voxels along one axis"),
        (cells.x * cells.z, MAX_COLUMNS, "voxel columns: check its units, or widen the cells"),
        (covered.sum(), MAX_COVERED, "voxel columns under all triangles together"),
    ];
    match limits.into_iter().find(|&(count, limit, _)| count > limit as f64) {
        Some((_, limit, what)) => Err(MeshError::TooLarge { what, limit }),
        None => Ok(()),
    }
}

/// The walkable voxels, divided into patches.
fn voxelize(
    soup: &TriMesh,
    size: Vec3,
    cell: f32,
    settings: &MeshSettings,
) -> Result<CompactHeightfield, Box<dyn std::error::Error>> {
    let cell_height = cell / 2.0;
    // The small terms keep a length of exactly so many cells from rounding to one more or less.
    let height = (settings.height / cell_height - 1e-3).ceil().clamp(1.0, 255.0) as u16;
    let climb = ((settings.climb / cell_height + 1e-3) as u16).min(height);
    // With no margin, simplifying the outlines would erase thin walls.
    let radius = (settings.radius / cell - 1e-3).ceil().at_least(1.0) as u16;
    let aabb = Aabb3d { min: Vec3::ZERO, max: size + cell };

    let mut field = HeightfieldBuilder { aabb, cell_size: cell, cell_height }.build()?;
    field.rasterize_triangles(soup, climb)?;
    field.filter_low_hanging_walkable_obstacles(climb);
    field.filter_ledge_spans(height, climb);
    field.filter_walkable_low_height_spans(height);
    let mut open = field.into_compact(height, climb)?;
    open.erode_walkable_area(radius);
    open.build_distance_field();
    // No border; drop islands of under 8 columns; merge regions of under 400.
    open.build_regions(0, 8, 400)?;
    Ok(open)
}
