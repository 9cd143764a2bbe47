//! Reads levels from text, Moving AI, Tiled and LDtk files.

use std::ffi::c_char;

use wits_levels::{Map, Options};

use crate::files::{Files, WitsFile, tidy};
use crate::level::WitsLevel;
use crate::level_objects::Objects;
use crate::pointers::{array, create, optional_text, text};
use crate::sized::{self, SizeTagged};
use crate::status::{Outcome, WitsStatus, guarded};

/// Gives a material to a part of a Tiled or LDtk file.
#[repr(C)]
pub struct WitsMaterialRule {
    /// The name of the layer or of the class.
    pub name: *const c_char,
    /// "wall", "bush", "ground", or one that the file defines.
    pub material: *const c_char,
}

/// How to read a level file. A cell takes its material from `classes`, else `layers`, else the names
/// in the file.
#[repr(C)]
pub struct WitsLevelOptions {
    /// sizeof(WitsLevelOptions).
    pub size: u32,
    /// 0.
    pub reserved: u32,
    /// Which level of an LDtk project; null for the first.
    pub name: *const c_char,
    /// By the name of a layer or of a group of them.
    pub layers: *const WitsMaterialRule,
    pub layer_count: usize,
    /// By the class of a Tiled tile or object, or the name of an LDtk IntGrid value, tag or entity.
    pub classes: *const WitsMaterialRule,
    pub class_count: usize,
}

unsafe impl SizeTagged for WitsLevelOptions {}

unsafe fn read_options(options: *const WitsLevelOptions) -> Outcome<Options> {
    let rule = |rule: &WitsMaterialRule| {
        Ok((text(rule.name, "name")?.into(), text(rule.material, "material")?.into()))
    };
    let rules =
        |first, count, name| array(first, count, name)?.iter().map(rule).collect::<Outcome<_>>();
    let (given, mut options) = (sized::read_optional(options, "options")?, Options::default());
    options.name = optional_text(given.name, "name")?.map(Into::into);
    options.layers = rules(given.layers, given.layer_count, "layers")?;
    options.classes = rules(given.classes, given.class_count, "classes")?;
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
