//! Reads the tilesets and templates that a map refers to, each file once.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use wits::Vec2;

use super::objects::Sketch;
use super::properties::{self, Properties};
use crate::document::{Document, Node};
use crate::files::Fetch;
use crate::layout::{Palette, Traits};
use crate::limits::{Budget, MAX_TILESETS};
use crate::{Error, Property};

/// What any file costs of the budget, which so also bounds their number.
const SMALLEST_FILE: u64 = 32 << 10;

#[derive(Default)]
pub(super) struct Tileset {
    /// Only the tiles that say something about themselves.
    pub tiles: BTreeMap<u32, Tile>,
    /// In pixels.
    pub tile_size: Vec2,
    /// The point of a tile object that its position names, from (0, 0) at its top left to (1, 1).
    pub anchor: Option<Vec2>,
}

pub(super) struct Tile {
    pub class: String,
    pub properties: Properties,
    traits: Traits,
}

/// Tilesets by their first global id, in ascending order. Each reaches up to the next, so none
/// needs to state its number of tiles.
pub(super) struct Tilesets(Vec<(u32, Rc<Tileset>)>);

impl Tilesets {
    /// The tileset of a global id, and the tile's id within it.
    pub fn find(&self, id: u32) -> Option<(&Rc<Tileset>, u32)> {
        let after = self.0.partition_point(|&(first, _)| first <= id);
        self.0[..after].last().map(|(first, tileset)| (tileset, id - first))
    }
}

impl Palette for Tilesets {
    fn traits(&self, value: u32) -> Option<&Traits> {
        let (tileset, id) = self.find(value)?;
        tileset.tiles.get(&id).map(|tile| &tile.traits)
    }
}

pub(super) struct Library<'a> {
    fetch: Fetch<'a>,
    budget: Budget,
    /// For what is kept of the files.
    kept: Budget,
    tilesets: BTreeMap<PathBuf, Rc<Tileset>>,
    templates: BTreeMap<PathBuf, Option<Rc<Sketch>>>,
    /// The classes of all tiles.
    pub classes: Vec<String>,
    /// The first file that could not be fetched. The map can be listed without it, but it may
    /// have said which tiles are walls.
    pub missing: Option<Error>,
}

impl<'a> Library<'a> {
    pub fn new(fetch: Fetch<'a>) -> Self {
        let (tilesets, templates, classes) = Default::default();
        let (budget, kept) = (Budget::files(), Budget::objects());
        Self { fetch, budget, kept, tilesets, templates, classes, missing: None }
    }

    pub fn tilesets<'n>(
        &mut self,
        uses: impl Iterator<Item = Node<'n>>,
    ) -> Result<Tilesets, Error> {
        let mut tilesets = Vec::new();
        for node in uses {
            if tilesets.len() == MAX_TILESETS {
                return Err(
                    node.error(format!("this is past the limit of {MAX_TILESETS} tilesets"))
                );
            }
            tilesets.push((node.whole("firstgid")?.unwrap_or(1), self.tileset(node)?));
        }
        tilesets.sort_by_key(|&(first, _)| first);
        Ok(Tilesets(tilesets))
    }

    /// The template that an object names, if any.
    pub fn template(&mut self, object: Node) -> Result<Option<Rc<Sketch>>, Error> {
        let Some(reference) = object.get("template") else { return Ok(None) };
        let path = wits::internal::beside(object.path(), reference.value().trim());
        if let Some(known) = self.templates.get(&path) {
            return Ok(known.clone());
        }
        let mut sketch = None;
        if let Some(text) = self.text(reference, &path, "template")? {
            let document = Document::parse(&path, &text)?;
            let root = document.root();
            let object = (root.get("object"))
                .ok_or_else(|| root.error("this is not a template: it holds no `object`"))?;
            if let Some(inner) = object.get("template") {
                let (outer, inner_path) = (path.display(), inner.value());
                let message = format!("a template cannot use a template: {outer} -> {inner_path}");
                return Err(inner.error(message));
            }
            let tilesets = self.tilesets(root.get("tileset").into_iter())?;
            let read = Sketch::read(object, None, &tilesets)?;
            self.keep(object, &read.properties)?;
            sketch = Some(Rc::new(read));
        }
        self.templates.insert(path, sketch.clone());
        Ok(sketch)
    }

    fn tileset(&mut self, node: Node) -> Result<Rc<Tileset>, Error> {
        let Some(reference) = node.get("source") else { return self.read_tileset(node) };
        let path = wits::internal::beside(node.path(), reference.value().trim());
        if let Some(known) = self.tilesets.get(&path) {
            return Ok(known.clone());
        }
        // Tiled's own tilesets, such as that for automapping rules, are inside the editor.
        let is_built_in = reference.value().starts_with(":/");
        let text = if is_built_in { None } else { self.text(reference, &path, "tileset")? };
        let tileset = match text {
            Some(text) => self.read_tileset(Document::parse(&path, &text)?.root())?,
            None => Rc::default(),
        };
        self.tilesets.insert(path, tileset.clone());
        Ok(tileset)
    }

    fn text(&mut self, reference: Node, path: &Path, what: &str) -> Result<Option<String>, Error> {
        self.budget.spend(SMALLEST_FILE).map_err(|why| reference.error(why))?;
        match (self.fetch)(path) {
            Ok(bytes) => {
                let rest = (bytes.len() as u64).saturating_sub(SMALLEST_FILE);
                self.budget.spend(rest).map_err(|why| reference.error(why))?;
                wits::internal::decode_text(&bytes).map(Some).map_err(|why| Error::new(path, why))
            }
            Err(why) => {
                self.missing.get_or_insert_with(|| {
                    reference.error(format!("cannot read the {what} {}: {why}", path.display()))
                });
                Ok(None)
            }
        }
    }

    fn keep(&mut self, owner: Node, properties: &Properties) -> Result<(), Error> {
        /// About what a tile takes beside its properties, in bytes.
        const OVERHEAD: u64 = 400;
        self.kept.spend(OVERHEAD + Property::weight_of(properties)).map_err(|why| owner.error(why))
    }

    fn read_tileset(&mut self, node: Node) -> Result<Rc<Tileset>, Error> {
        let mut tiles = BTreeMap::new();
        // Before Tiled 1.2, JSON had maps from a tile's id to the tile, and to its properties.
        let mut older = BTreeMap::new();
        for list in node.items("tileproperties") {
            let properties = properties::listed_in(list)?;
            self.keep(list, &properties)?;
            older.insert(list.whole_in(list.key())?, properties);
        }
        for tile in node.each("tile") {
            let id = tile.whole("id")?.map_or_else(|| tile.whole_in(tile.key()), Ok)?;
            let properties = older.remove(&id).map_or_else(|| properties::of(tile), Ok)?;
            self.keep(tile, &properties)?;
            let shapes = tile.get("objectgroup").and_then(|group| group.each("object").next());
            tiles.insert(id, Tile::new(class(tile), properties, shapes.is_some()));
        }
        for (id, properties) in older {
            tiles.insert(id, Tile::new(String::new(), properties, false));
        }
        self.classes.extend(tiles.values().flat_map(|tile| tile.traits.names.iter().cloned()));
        let tile_size = super::pair(node, "tilewidth", "tileheight")?;
        Ok(Rc::new(Tileset { tiles, tile_size, anchor: anchor(&node.text("objectalignment")) }))
    }
}

impl Tile {
    fn new(class: String, properties: Properties, has_collision_shapes: bool) -> Self {
        let mut traits = Traits::new([class.clone()], &properties);
        traits.solid |= has_collision_shapes;
        Self { class, properties, traits }
    }
}

/// Tiled 1.9 calls it `class`; releases before and since call it `type`.
pub(super) fn class(node: Node) -> String {
    let class = node.text("class");
    if class.is_empty() { node.text("type") } else { class }.into_owned()
}

fn anchor(alignment: &str) -> Option<Vec2> {
    let share = |low, high| match (alignment.contains(low), alignment.contains(high)) {
        (true, _) => 0.0,
        (_, true) => 1.0,
        _ => 0.5,
    };
    let is_stated = !matches!(alignment, "" | "unspecified");
    is_stated.then(|| Vec2::new(share("left", "right"), share("top", "bottom")))
}
