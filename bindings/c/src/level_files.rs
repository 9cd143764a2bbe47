//! Reads levels from text, Moving AI, Tiled and LDtk files.

use std::ffi::c_char;

use wits_levels::{Map, Options};

use crate::files::{Files, WitsFile, tidy};
use crate::level::{WitsLevel, WitsMaterial};
use crate::level_objects::Objects;
use crate::pointers::{array, create, optional_text, text};
use crate::sized::{self, SizeTagged};
use crate::status::{Outcome, WitsStatus, guarded};

/// Gives a material to a part of a Tiled or LDtk file.
#[repr(C)]
pub struct WitsMaterialRule {
    /// The name of the layer or of the class.
    pub name: *const c_char,
    /// "wall", "bush", "ground", or one that the file or the options define.
    pub material: *const c_char,
}

/// Gives a material to the cells with one number.
#[repr(C)]
pub struct WitsValueRule {
    /// An LDtk IntGrid value, or a Tiled tile's global id.
    pub value: u32,
    /// 0.
    pub reserved: u32,
    /// As in a WitsMaterialRule.
    pub material: *const c_char,
}

/// How to read a level file. A cell takes its material from `values`, else `classes`, else `layers`,
/// else the names in the file.
#[repr(C)]
pub struct WitsLevelOptions {
    /// sizeof(WitsLevelOptions).
    pub size: u32,
    /// 0.
    pub reserved: u32,
    /// Which level of an LDtk project; null for the first.
    pub name: *const c_char,
    /// Materials to add. Each replaces a built-in one, or the file's own, of the same name.
    pub materials: *const WitsMaterial,
    pub material_count: usize,
    /// By the name of a layer or of a group of them.
    pub layers: *const WitsMaterialRule,
    pub layer_count: usize,
    /// By the class of a Tiled tile or object, or the name of an LDtk IntGrid value, tag or entity.
    pub classes: *const WitsMaterialRule,
    pub class_count: usize,
    /// By number. Where `layers` names any layer, these hold only in those.
    pub values: *const WitsValueRule,
    pub value_count: usize,
}

unsafe impl SizeTagged for WitsLevelOptions {
    const LAST_REQUIRED: usize = std::mem::offset_of!(Self, value_count);
}

unsafe fn read_options(options: *const WitsLevelOptions) -> Outcome<Options> {
    let rule = |rule: &WitsMaterialRule| {
        Ok((text(rule.name, "name")?.into(), text(rule.material, "material")?.into()))
    };
    let rules =
        |first, count, name| array(first, count, name)?.iter().map(rule).collect::<Outcome<_>>();
    let (given, mut options) = (sized::read_optional(options, "options")?, Options::default());
    sized::reserved(given.reserved)?;
    options.name = optional_text(given.name, "name")?.map(Into::into);
    options.layers = rules(given.layers, given.layer_count, "layers")?;
    options.classes = rules(given.classes, given.class_count, "classes")?;
    for material in sized::read_all(given.materials, given.material_count, "materials")? {
        options.materials.push(material.read()?);
    }
    for rule in array(given.values, given.value_count, "values")? {
        sized::reserved(rule.reserved)?;
        options.values.push((rule.value, text(rule.material, "material")?.into()));
    }
    Ok(options)
}

impl From<Map> for WitsLevel {
    fn from(map: Map) -> Self {
        Self { objects: Objects::new(&map.objects), level: map.level }
    }
}

/// Reads a text, Moving AI, Tiled or LDtk level. `options` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_level_load(
    path: *const c_char,
    options: *const WitsLevelOptions,
    level: *mut *mut WitsLevel,
) -> WitsStatus {
    let load = || Ok(wits_levels::load_with(text(path, "path")?, &read_options(options)?)?.into());
    guarded(|| create(level, "level", load))
}

/// The same from memory: `path`, and each file that it names, is looked up among `files`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_level_load_from(
    path: *const c_char,
    options: *const WitsLevelOptions,
    files: *const WitsFile,
    file_count: usize,
    level: *mut *mut WitsLevel,
) -> WitsStatus {
    let load = || {
        let (path, files) = (tidy(text(path, "path")?), Files::new(files, file_count)?);
        Ok(wits_levels::load_from(path, &read_options(options)?, |path| files.fetch(path))?.into())
    };
    guarded(|| create(level, "level", load))
}
