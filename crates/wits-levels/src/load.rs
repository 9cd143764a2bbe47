//! Detects a level file's format and calls the reader for it.

use std::io;
use std::path::Path;

use wits::Vec2;
use wits::format::read_bytes;

use crate::document::Document;
use crate::files::{self, Fetch};
use crate::layout::Layout;
use crate::{Error, Listing, Map, Options, ldtk, moving_ai, text_map, tiled};

/// Reads a text, Moving AI, Tiled or LDtk level. The content decides the format.
pub fn load(path: impl AsRef<Path>) -> Result<Map, Error> {
    load_with(path, &Options::default())
}

/// Reads a level file as `options` say.
pub fn load_with(path: impl AsRef<Path>, options: &Options) -> Result<Map, Error> {
    load_from(path, options, read_bytes)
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
    let listing = read(path.as_ref(), options, &fetch)?;
    listing.refusal.map_or(Ok(listing.preview), Err)
}

/// Lists what a level file holds, even one that cannot be navigated.
pub fn list(path: impl AsRef<Path>, options: &Options) -> Result<Listing, Error> {
    list_from(path, options, read_bytes)
}

/// Lists a level whose files come from `fetch`, as for [`load_from`].
pub fn list_from(
    path: impl AsRef<Path>,
    options: &Options,
    fetch: impl Fn(&Path) -> io::Result<Vec<u8>>,
) -> Result<Listing, Error> {
    read(path.as_ref(), options, &fetch)
}

fn read(path: &Path, options: &Options, fetch: Fetch) -> Result<Listing, Error> {
    if crate::is_model(path) {
        return Err(Error::new(path, "a 3D model is not a level of tiles"));
    }
    let text = files::text(path, fetch)?;
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_editor_file =
        ["tmx", "tmj", "xml", "json", "ldtk", "ldtkl"].contains(&extension.as_str());
    if moving_ai::recognizes(&text) {
        let mut level = moving_ai::read(path, &text)?;
        for material in &options.materials {
            level.define(material.clone()).map_err(|error| Error::new(path, error))?;
        }
        Ok(Listing::of_cells("Moving AI", Map { level, objects: Vec::new(), origin: Vec2::ZERO }))
    } else if is_editor_file || Document::recognizes(&text) {
        read_layout(Document::parse(path, &text)?, options, fetch)?.into_listing(path, options)
    } else if ["mesh", "scen"].contains(&extension.as_str()) {
        Err(Error::new(path, format!("a `.{extension}` file is not a level of tiles")))
    } else {
        Ok(Listing::of_cells("text", text_map::read(path, &text, options)?))
    }
}

fn read_layout(document: Document, options: &Options, fetch: Fetch) -> Result<Layout, Error> {
    let root = document.root();
    if ldtk::recognizes(root) {
        ldtk::read(root, options.name.as_deref(), fetch)
    } else if tiled::recognizes(root) {
        tiled::read(root, fetch)
    } else {
        Err(root.error(
            "this is neither a Tiled map nor an LDtk project; for a tileset, template or world, give a map that belongs to it",
        ))
    }
}
