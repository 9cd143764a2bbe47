//! The tile level that built-in sight, hearing, paths and steering share.

use glam::{IVec2, Vec2};

/// What a cell is made of.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// The name that brain and scenario files use.
    pub name: String,
    /// Whether it stops movement.
    pub solid: bool,
    /// The cost of one unit of distance into this cell. Above 0; open ground is 1.
    pub cost: f32,
    /// The share of sight range left after one unit of distance through it, from 0 to 1.
    pub sight: f32,
    /// The share of hearing range left after one unit of distance through it, from 0 to 1.
    pub sound: f32,
}

impl Material {
    /// Open ground under the given name.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), solid: false, cost: 1.0, sight: 1.0, sound: 1.0 }
    }
}

/// One of a level's materials.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MaterialId(u8);

impl MaterialId {
    /// `ground`: open, and damps nothing.
    pub const GROUND: Self = Self(0);
    /// `wall`: solid, stops sight and damps sound.
    pub const WALL: Self = Self(1);
    /// `bush`: open, damps sight and leaves sound alone.
    pub const BUSH: Self = Self(2);

    /// Its place in [`Level::materials`].
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// Why a level could not be made or edited.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum LevelError {
    #[error(
        "a level of {width} x {depth} cells is not possible: each side must be from 1 to {}, with at most {} cells in all",
        Level::MAX_SIDE,
        Level::MAX_CELLS
    )]
    Size { width: u32, depth: u32 },
    #[error("cell ({x}, {z}) is outside the level")]
    Outside { x: i32, z: i32 },
    #[error("a level holds at most 256 materials")]
    TooManyMaterials,
    #[error("that material belongs to another level")]
    ForeignMaterial,
    #[error("material `{0}` needs a finite cost above 0, and sight and sound from 0 to 1")]
    Material(String),
}

/// A grid of cells on the ground plane. Cell `(x, z)` is one unit wide and centered on
/// `(x + 0.5, z + 0.5)`. Everything outside the grid is wall.
///
/// ```
/// use wits::{Level, MaterialId, Settings, World};
///
/// let mut level = Level::new(20, 10)?;
/// level.set(5, 3, MaterialId::WALL)?;
/// assert!(level.is_solid(5, 3) && level.is_solid(-1, 0) && !level.is_solid(0, 0));
/// World::new(Settings::default()).set_level(level);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    width: u32,
    depth: u32,
    cells: Vec<MaterialId>,
    materials: Vec<Material>,
}

impl Level {
    /// The most cells along one side.
    pub const MAX_SIDE: u32 = 16_384;
    /// The most cells in all.
    pub const MAX_CELLS: u64 = 4096 * 4096;

    /// Open ground, `width` cells along x and `depth` along z.
    pub fn new(width: u32, depth: u32) -> Result<Self, LevelError> {
        let sides = 1..=Self::MAX_SIDE;
        let count = u64::from(width) * u64::from(depth);
        if !sides.contains(&width) || !sides.contains(&depth) || count > Self::MAX_CELLS {
            return Err(LevelError::Size { width, depth });
        }
        let materials = vec![
            Material::new("ground"),
            Material { solid: true, sight: 0.0, sound: 0.4, ..Material::new("wall") },
            Material { sight: 0.3, ..Material::new("bush") },
        ];
        Ok(Self { width, depth, cells: vec![MaterialId::GROUND; count as usize], materials })
    }

    /// Cells along x.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// Cells along z.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// Adds a material, or replaces the one with the same name.
    pub fn define(&mut self, material: Material) -> Result<MaterialId, LevelError> {
        let share = 0.0..=1.0;
        let cost_is_valid = material.cost.is_finite() && material.cost > 0.0;
        if !cost_is_valid || !share.contains(&material.sight) || !share.contains(&material.sound) {
            return Err(LevelError::Material(material.name));
        }
        if let Some(id) = self.find(&material.name) {
            self.materials[id.index()] = material;
            return Ok(id);
        }
        let id = u8::try_from(self.materials.len()).map_err(|_| LevelError::TooManyMaterials)?;
        self.materials.push(material);
        Ok(MaterialId(id))
    }

    /// The material with this name.
    pub fn find(&self, name: &str) -> Option<MaterialId> {
        self.materials
            .iter()
            .position(|material| material.name == name)
            .map(|at| MaterialId(at as u8))
    }

    /// The material with this [index](MaterialId::index).
    pub(crate) fn material_at(&self, index: usize) -> Option<MaterialId> {
        (index < self.materials.len()).then_some(MaterialId(index as u8))
    }

    /// Every material, in the order of their ids.
    pub fn materials(&self) -> &[Material] {
        &self.materials
    }

    /// Sets the material of one cell.
    pub fn set(&mut self, x: i32, z: i32, material: MaterialId) -> Result<(), LevelError> {
        if material.index() >= self.materials.len() {
            return Err(LevelError::ForeignMaterial);
        }
        let at = self.index(x, z).ok_or(LevelError::Outside { x, z })?;
        self.cells[at] = material;
        Ok(())
    }

    /// The id of a cell's material.
    #[inline]
    pub fn get(&self, x: i32, z: i32) -> MaterialId {
        self.index(x, z).map_or(MaterialId::WALL, |at| self.cells[at])
    }

    /// A cell's material.
    #[inline]
    pub fn material(&self, x: i32, z: i32) -> &Material {
        &self.materials[self.get(x, z).index()]
    }

    /// Whether a cell stops movement.
    #[inline]
    pub fn is_solid(&self, x: i32, z: i32) -> bool {
        self.index(x, z).is_none_or(|at| self.materials[self.cells[at].index()].solid)
    }

    /// Whether no cell from `low` to `high`, both included, stops movement. `low` must not exceed `high`.
    #[inline]
    pub(crate) fn is_open_between(&self, low: IVec2, high: IVec2) -> bool {
        let (Some(mut row), Some(last)) = (self.index(low.x, low.y), self.index(high.x, high.y))
        else {
            return false;
        };
        let across = (high.x - low.x) as usize + 1;
        if across <= 2 && high.y - low.y < 2 {
            // A walker mostly covers one cell, two or four, and which is a coin toss.
            let is_solid = |at: usize| self.materials[self.cells[at].index()].solid;
            let (right, left) = (row + across - 1, last + 1 - across);
            return !(is_solid(row) | is_solid(right) | is_solid(left) | is_solid(last));
        }
        while row <= last {
            for cell in &self.cells[row..row + across] {
                if self.materials[cell.index()].solid {
                    return false;
                }
            }
            row += self.width as usize;
        }
        true
    }

    /// The cell that holds a point of the ground plane.
    #[inline]
    pub fn cell_at(point: Vec2) -> (i32, i32) {
        // `floor` is a call on most targets.
        let floor = |at: f32| (at as i32).saturating_sub(i32::from((at as i32) as f32 > at));
        (floor(point.x), floor(point.y))
    }

    /// The center of a cell.
    #[inline]
    pub fn center(x: i32, z: i32) -> Vec2 {
        Vec2::new(x as f32 + 0.5, z as f32 + 0.5)
    }

    #[inline]
    fn index(&self, x: i32, z: i32) -> Option<usize> {
        let (x, z) = (x as u32, z as u32);
        (x < self.width && z < self.depth).then(|| z as usize * self.width as usize + x as usize)
    }
}
