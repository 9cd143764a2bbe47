//! The materials that level files know without being told.

use wits::{Level, LevelError, Material, MaterialId};

/// The id of a material, which is added to the level first if it is built in. Adding on first use
/// keeps a level of only walls and floor uniform in cost.
pub(crate) fn find(level: &mut Level, name: &str) -> Result<Option<MaterialId>, LevelError> {
    if let Some(id) = level.find(name) {
        return Ok(Some(id));
    }
    let mut material = Material::new(name);
    match name {
        "mud" => material.cost = 3.0,
        "water" => material.solid = true,
        _ => return Ok(None),
    }
    level.define(material).map(Some)
}
