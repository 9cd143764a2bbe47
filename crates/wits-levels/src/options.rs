//! Options for reading a level file.

use wits::Material;

/// How to read a level file. A cell takes its material from `values`, else `classes`, else
/// `layers`, else the names in the file. These three do not apply to text and Moving AI maps.
///
/// ```
/// let mut options = wits_levels::Options::default();
/// options.layers.push(("Hedges".into(), "wall".into()));
/// options.classes.push(("reeds".into(), "bush".into()));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// Which level of an LDtk project; the first without it. Other files hold only one.
    pub name: Option<String>,
    /// Materials to add. Each replaces a built-in one, or the file's own, of the same name.
    pub materials: Vec<Material>,
    /// Pairs of a Tiled or LDtk layer's or group's name, and the material of what it holds.
    pub layers: Vec<(String, String)>,
    /// Pairs of a class and its material. A class is that of a Tiled tile or object, or in LDtk the
    /// name of an IntGrid value, a group of them, a tile's tag or an entity.
    pub classes: Vec<(String, String)>,
    /// Pairs of an IntGrid value, or a Tiled tile's global id, and its material. Where `layers`
    /// names any layer, these apply only in those layers.
    pub values: Vec<(u32, String)>,
    /// The classes of objects that become agents. Nothing in the file turns them into cells, so a
    /// guard's hitbox is no wall.
    #[doc(hidden)]
    pub agent_classes: Vec<String>,
}
