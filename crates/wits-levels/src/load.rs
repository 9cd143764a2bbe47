//! Tells the formats apart, and hands a file to its reader.

use std::io;
use std::path::Path;

use crate::{Error, Map, Options, files, moving_ai, text_map};

/// Reads a level file. Its content, not its name, tells the format.
pub fn load(path: impl AsRef<Path>) -> Result<Map, Error> {
    load_with(path, &Options::default())
}

/// Reads a level file as `options` say.
pub fn load_with(path: impl AsRef<Path>, options: &Options) -> Result<Map, Error> {
    load_from(path, options, files::from_disk)
}

/// Reads a level whose files come from `fetch` rather than from disk. `fetch` is asked for `path`,
/// then for each file that it refers to.
///
/// ```
/// use wits_levels::{Options, load_from};
///
/// let text = "#####\n#P.*#\n#####\nlegend:\nP = object player";
/// let map = load_from("yard.txt", &Options::default(), |_| Ok(text.into()))?;
/// assert_eq!(map.level.material(3, 1).name, "bush");
/// assert_eq!(map.objects[0].position, wits::Vec2::new(1.5, 1.5));
/// # Ok::<(), wits_levels::Error>(())
/// ```
pub fn load_from(
    path: impl AsRef<Path>,
    options: &Options,
    fetch: impl Fn(&Path) -> io::Result<Vec<u8>>,
) -> Result<Map, Error> {
    let path = path.as_ref();
    let text = files::text(path, &fetch)?;
    if !moving_ai::recognizes(&text) {
        return text_map::read(path, &text, options);
    }
    let mut level = moving_ai::read(path, &text)?;
    for material in &options.materials {
        level.define(material.clone()).map_err(|error| Error::new(path, error))?;
    }
    Ok(Map { level, objects: Vec::new() })
}
