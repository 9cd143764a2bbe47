//! Tile levels: from a file or from cells, and under a world.

use std::ffi::c_char;

use wits::{Error, Level, Material, MaterialId};

use crate::defaults::{amount, replace};
use crate::level_objects::Objects;
use crate::pointers::{Out, array, blank, borrow, borrow_mut, create, free, text};
use crate::sized::{self, SizeTagged};
use crate::status::{Outcome, Refusal, WITS_ERROR_UNKNOWN, WitsStatus, guarded};
use crate::values::WitsBool;
use crate::world::{WitsWorld, change, read};

/// One of a level's materials: a WITS_MATERIAL_ constant, or one that was defined or loaded.
pub type WitsMaterialId = u32;

/// Open, and damps nothing.
#[allow(dead_code, reason = "only C names it")]
pub const WITS_MATERIAL_GROUND: WitsMaterialId = 0;
/// Solid, stops sight and damps sound.
#[allow(dead_code, reason = "only C names it")]
pub const WITS_MATERIAL_WALL: WitsMaterialId = 1;
/// Open, damps sight and leaves sound alone.
#[allow(dead_code, reason = "only C names it")]
pub const WITS_MATERIAL_BUSH: WitsMaterialId = 2;

/// A grid of cells on the ground plane, with the objects of its file. Cell (x, z) is one unit wide
/// and centered on (x + 0.5, z + 0.5). Everything outside the grid is wall.
pub struct WitsLevel {
    pub(crate) level: Level,
    pub(crate) objects: Objects,
}

/// What a cell is made of. A field left 0 takes the default that it names.
#[repr(C)]
pub struct WitsMaterial {
    /// sizeof(WitsMaterial).
    pub size: u32,
    /// Whether it stops movement.
    pub is_solid: WitsBool,
    /// The cost of one unit of distance through it; 1, as for open ground.
    pub cost: f32,
    /// The share of sight range left after one unit through it; 1, which is clear. WITS_ZERO blocks.
    pub sight: f32,
    /// The same for hearing.
    pub sound: f32,
    /// 0.
    pub reserved: u32,
    /// What brain files call it.
    pub name: *const c_char,
    /// How high it stands if it is solid, for flyers; flat for water, pit and lava, and else too high
    /// for any. WITS_ZERO is flat.
    pub height: f32,
    /// 0.
    pub reserved_2: u32,
}

unsafe impl SizeTagged for WitsMaterial {
    const LAST_REQUIRED: usize = std::mem::offset_of!(Self, name);
}

impl WitsMaterial {
    pub(crate) unsafe fn read(self) -> Outcome<Material> {
        sized::reserved(self.reserved | self.reserved_2)?;
        let mut material = Material::new(text(self.name, "name")?);
        material.solid = self.is_solid != 0;
        replace(&mut material.cost, amount(self.cost));
        replace(&mut material.sight, amount(self.sight));
        replace(&mut material.sound, amount(self.sound));
        material.height = amount(self.height);
        Ok(material)
    }
}

/// Every id of a level, by its number.
fn ids(level: &Level) -> impl Iterator<Item = MaterialId> {
    level.materials().iter().filter_map(|material| level.find(&material.name))
}

fn no_material(id: WitsMaterialId) -> Refusal {
    Refusal::argument(format!("the level has no material {id}"))
}

fn id_in(level: &Level, id: WitsMaterialId) -> Outcome<MaterialId> {
    ids(level).nth(id as usize).ok_or_else(|| no_material(id))
}

/// Open ground, `width` cells along x and `depth` along z.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_level_new(
    width: u32,
    depth: u32,
    level: *mut *mut WitsLevel,
) -> WitsStatus {
    let new = || Ok(WitsLevel { level: Level::new(width, depth)?, objects: Objects::new(&[]) });
    guarded(|| create(level, "level", new))
}

/// Frees a level and its objects. A world keeps its own copy of the cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_level_free(level: *mut WitsLevel) {
    free(level);
}

/// Its cells along x and along z.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_level_size(
    level: *const WitsLevel,
    width: *mut u32,
    depth: *mut u32,
) -> WitsStatus {
    guarded(|| {
        let (width, depth) = (Out::new(width, "width")?, Out::new(depth, "depth")?);
        let level = &borrow(level, "level")?.level;
        width.give(level.width())?;
        depth.give(level.depth())
    })
}

/// Adds a material, or replaces the one with the same name. `id` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_level_define(
    level: *mut WitsLevel,
    material: *const WitsMaterial,
    id: *mut WitsMaterialId,
) -> WitsStatus {
    guarded(|| {
        let material = sized::read(material, "material")?.read()?;
        let level = &mut borrow_mut(level, "level")?.level;
        Out::optional(id, "id")?.give(level.define(material)?.index() as u32)
    })
}

/// The material with this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_level_find(
    level: *const WitsLevel,
    name: *const c_char,
    id: *mut WitsMaterialId,
) -> WitsStatus {
    guarded(|| {
        let (level, name) = (&borrow(level, "level")?.level, text(name, "name")?);
        let unknown = || Refusal::new(WITS_ERROR_UNKNOWN, format!("unknown material `{name}`"));
        Out::new(id, "id")?.give(level.find(name).ok_or_else(unknown)?.index() as u32)
    })
}

/// The material of one cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_level_get(
    level: *const WitsLevel,
    x: i32,
    z: i32,
    id: *mut WitsMaterialId,
) -> WitsStatus {
    guarded(|| Out::new(id, "id")?.give(borrow(level, "level")?.level.get(x, z).index() as u32))
}

/// Sets the material of one cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_level_set(
    level: *mut WitsLevel,
    x: i32,
    z: i32,
    id: WitsMaterialId,
) -> WitsStatus {
    guarded(|| {
        let level = &mut borrow_mut(level, "level")?.level;
        Ok(level.set(x, z, id_in(level, id)?)?)
    })
}

/// Sets every cell. The material of (x, z) is `cells[z * width + x]`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_level_set_cells(
    level: *mut WitsLevel,
    cells: *const u8,
    count: usize,
) -> WitsStatus {
    guarded(|| {
        let level = &mut borrow_mut(level, "level")?.level;
        let (width, depth) = (level.width() as usize, level.depth() as usize);
        if count != width * depth {
            let text = format!("`count` is {count}, but the level has {width} x {depth} cells");
            return Err(Refusal::argument(text));
        }
        let (cells, ids) = (array(cells, count, "cells")?, Vec::from_iter(ids(level)));
        if let Some(at) = cells.iter().position(|cell| usize::from(*cell) >= ids.len()) {
            return Err(no_material(cells[at].into()).about(&format!("cells[{at}]")));
        }
        for (at, cell) in cells.iter().enumerate() {
            level.set((at % width) as i32, (at / width) as i32, ids[usize::from(*cell)])?;
        }
        Ok(())
    })
}

/// Puts the world on a copy of a level, for sight, hearing and paths.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_set_level(
    world: *mut WitsWorld,
    level: *const WitsLevel,
) -> WitsStatus {
    change(world, |world| {
        world.set_level(borrow(level, "level")?.level.clone());
        Ok(())
    })
}

/// A copy of the world's level as it is now, with no objects.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_level(
    world: *const WitsWorld,
    level: *mut *mut WitsLevel,
) -> WitsStatus {
    blank(level);
    read(world, |world| {
        let cells = world.level().ok_or(Error::NoLevel)?;
        create(level, "level", || {
            Ok(WitsLevel { level: cells.clone(), objects: Objects::new(&[]) })
        })
    })
}

/// Changes one cell, as when a door shuts. Agents whose paths it touches find new ones.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_set_cell(
    world: *mut WitsWorld,
    x: i32,
    z: i32,
    id: WitsMaterialId,
) -> WitsStatus {
    change(world, |world| {
        let id = id_in(world.level().ok_or(Error::NoLevel)?, id)?;
        Ok(world.set_cell(x, z, id)?)
    })
}
