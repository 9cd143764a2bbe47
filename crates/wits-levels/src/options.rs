//! The choices that a scenario makes about a level file.

use wits::Material;

/// How to read a level file.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// Which level of an LDtk project; the first without it.
    pub name: Option<String>,
    /// Materials to add. Each replaces a built-in one, or the file's own, of the same name.
    pub materials: Vec<Material>,
}
