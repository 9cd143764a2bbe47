//! Influence maps: layers, and the stamps that mark them.

use std::ffi::c_char;

use wits::{Combine, Layer, Stamp};

use crate::defaults::{amount, replace};
use crate::pointers::{Out, text};
use crate::sized::{self, SizeTagged};
use crate::status::{Outcome, Refusal, WitsStatus};
use crate::values::{WitsBool, WitsEntityId, WitsVec3};
use crate::world::{WitsWorld, change, read};

/// What a cell holds where stamps overlap: a WITS_COMBINE_ constant.
pub type WitsCombine = u32;

/// Their sum. A steady stamp moves with its entity, and leaves nothing behind.
pub const WITS_COMBINE_ADD: WitsCombine = 0;
/// The one that is farthest from 0. A steady stamp leaves a trail that fades.
pub const WITS_COMBINE_MAX: WitsCombine = 1;

/// How a layer of influence behaves. A field left 0 takes the default that it names.
#[repr(C)]
pub struct WitsLayer {
    /// sizeof(WitsLayer).
    pub size: u32,
    /// Stamps add up.
    pub combine: WitsCombine,
    /// The seconds in which a value halves, or INFINITY if nothing fades; 5.
    pub half_life: f32,
    /// The width of a cell, unless the ground is a tile level; 1.
    pub cell: f32,
}

unsafe impl SizeTagged for WitsLayer {
    const LAST_REQUIRED: usize = std::mem::offset_of!(Self, cell);
}

impl WitsLayer {
    fn read(self) -> Outcome<Layer> {
        let mut layer = Layer::default();
        layer.combine = match self.combine {
            WITS_COMBINE_ADD => Combine::Add,
            WITS_COMBINE_MAX => Combine::Max,
            other => return Err(Refusal::constant(other, "WITS_COMBINE_")),
        };
        layer.half_life = amount(self.half_life).or(layer.half_life);
        layer.half_life.take_if(|seconds| *seconds == f32::INFINITY);
        replace(&mut layer.cell, amount(self.cell));
        Ok(layer)
    }
}

/// A mark on a layer, which spreads round walls. A field left 0 takes the default that it names.
#[repr(C)]
pub struct WitsStamp {
    /// sizeof(WitsStamp).
    pub size: u32,
    /// How far it spreads. 0 is one cell.
    pub radius: f32,
    /// The layer's name.
    pub layer: *const c_char,
    /// The value at the center, which may be negative; 1.
    pub strength: f32,
    /// The share of the strength that is lost at the rim; 1.
    pub falloff: f32,
    /// Makes it cover only what can be seen from its center.
    pub in_sight: WitsBool,
    /// For a steady stamp with `in_sight`, the degrees around its entity's facing; 360.
    pub cone: f32,
}

unsafe impl SizeTagged for WitsStamp {
    const LAST_REQUIRED: usize = std::mem::offset_of!(Self, cone);
}

impl WitsStamp {
    unsafe fn read(&self) -> Outcome<Stamp<'_>> {
        let strength = amount(self.strength).unwrap_or(1.0);
        let stamp = Stamp::new(text(self.layer, "layer")?, strength, self.radius);
        let stamp = amount(self.falloff).map_or(stamp, |falloff| stamp.falloff(falloff));
        let cone = amount(self.cone).unwrap_or(360.0);
        Ok(if self.in_sight != 0 { stamp.in_sight(cone) } else { stamp })
    }
}

/// Says how a layer fades and combines, whatever any brain declares. A layer that nobody declares has
/// the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_define_layer(
    world: *mut WitsWorld,
    name: *const c_char,
    layer: *const WitsLayer,
) -> WitsStatus {
    change(world, |world| {
        Ok(world.define_layer(text(name, "name")?, sized::read(layer, "layer")?.read()?)?)
    })
}

/// Stamps a layer once, at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_stamp(
    world: *mut WitsWorld,
    position: WitsVec3,
    stamp: *const WitsStamp,
) -> WitsStatus {
    change(world, |world| Ok(world.stamp(position.into(), sized::read(stamp, "stamp")?.read()?)?))
}

/// Gives an entity up to 16 steady stamps, which move with it, in place of those from an earlier
/// call. Its brain's own go on beside them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_set_stamps(
    world: *mut WitsWorld,
    id: WitsEntityId,
    stamps: *const WitsStamp,
    stamp_count: usize,
) -> WitsStatus {
    change(world, |world| {
        let stamps = sized::read_all(stamps, stamp_count, "stamps")?;
        let stamps = stamps.iter().map(|stamp| stamp.read()).collect::<Outcome<Vec<_>>>()?;
        Ok(world.set_stamps(id.into(), &stamps)?)
    })
}

/// Empties a layer of all but its steady stamps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_clear_layer(
    world: *mut WitsWorld,
    layer: *const c_char,
) -> WitsStatus {
    change(world, |world| text(layer, "layer").map(|layer| world.clear_layer(layer)))
}

/// The value of a layer at a position. It is 0 where nothing was stamped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_influence(
    world: *const WitsWorld,
    layer: *const c_char,
    position: WitsVec3,
    value: *mut f32,
) -> WitsStatus {
    read(world, |world| {
        Out::new(value, "value")?.give(world.influence(text(layer, "layer")?, position.into()))
    })
}
