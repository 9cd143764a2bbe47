//! Reads the tilesets and templates that a map refers to, each file once.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use wits::Vec2;

use super::objects::ObjectDef;
use super::pair;
use super::properties::{self, Properties};
use super::tileset::{Tile, Tileset, Tilesets};
use crate::document::{Document, Node};
use crate::files::Fetch;
use crate::layout::{MaterialHints, Outline};
use crate::limits::{Budget, MAX_TILESETS, MIN_FILE_COST};
use crate::{Error, Property};

pub(super) struct Assets<'a> {
    fetch: Fetch<'a>,
    file_budget: Budget,
    /// For the tiles and templates that stay in memory.
    memory_budget: Budget,
    tilesets: BTreeMap<PathBuf, Rc<Tileset>>,
    /// By path, and by whether the template's tileset was read too.
    templates: BTreeMap<(PathBuf, bool), Option<Rc<ObjectDef>>>,
    /// The classes of all tiles.
    pub classes: Vec<String>,
    /// The first file that could not be fetched. The map can be listed without it, but it may
    /// have said which tiles are walls.
    pub missing: Option<Error>,
}

impl<'a> Assets<'a> {
    pub fn new(fetch: Fetch<'a>) -> Self {
        let (tilesets, templates, classes) = Default::default();
        let (file_budget, memory_budget) = (Budget::files(), Budget::objects());
        Self { fetch, file_budget, memory_budget, tilesets, templates, classes, missing: None }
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
            tilesets.push((node.uint("firstgid")?.unwrap_or(1), self.tileset(node)?));
        }
        tilesets.sort_by_key(|&(first, _)| first);
        Ok(Tilesets(tilesets))
    }

    /// The template that an object names, if any. A collision shape has no use for a tile, and
    /// leaving out its template's tileset keeps files from naming each other in a cycle.
    pub fn template(
        &mut self,
        object: Node,
        with_tileset: bool,
    ) -> Result<Option<Rc<ObjectDef>>, Error> {
        let Some(reference) = object.get("template") else { return Ok(None) };
        let path = wits::format::beside(object.path(), reference.value().trim());
        if let Some(known) = self.templates.get(&(path.clone(), with_tileset)) {
            return Ok(known.clone());
        }
        let mut definition = None;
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
            let tilesets =
                self.tilesets(root.get("tileset").filter(|_| with_tileset).into_iter())?;
            let read = ObjectDef::read(object, None, &tilesets)?;
            self.charge_memory(object, &read.properties)?;
            definition = Some(Rc::new(read));
        }
        self.templates.insert((path, with_tileset), definition.clone());
        Ok(definition)
    }

    fn tileset(&mut self, node: Node) -> Result<Rc<Tileset>, Error> {
        let Some(reference) = node.get("source") else { return self.read_tileset(node) };
        let path = wits::format::beside(node.path(), reference.value().trim());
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
        self.file_budget.spend(MIN_FILE_COST).map_err(|why| reference.error(why))?;
        match (self.fetch)(path) {
            Ok(bytes) => {
                let rest = (bytes.len() as u64).saturating_sub(MIN_FILE_COST);
                self.file_budget.spend(rest).map_err(|why| reference.error(why))?;
                wits::format::decode_text(&bytes).map(Some).map_err(|why| Error::new(path, why))
            }
            Err(why) => {
                self.missing.get_or_insert_with(|| {
                    reference.error(format!("cannot read the {what} {}: {why}", path.display()))
                });
                Ok(None)
            }
        }
    }

    fn charge_memory(&mut self, owner: Node, properties: &Properties) -> Result<(), Error> {
        /// About how many bytes a tile takes besides its properties.
        const OVERHEAD: u64 = 400;
        self.memory_budget
            .spend(OVERHEAD + Property::memory_size_of(properties))
            .map_err(|why| owner.error(why))
    }

    fn read_tileset(&mut self, node: Node) -> Result<Rc<Tileset>, Error> {
        let mut tileset = Tileset::read(node)?;
        // Before Tiled 1.2, JSON had maps from a tile's id to the tile, and to its properties.
        let mut legacy_properties = BTreeMap::new();
        for list in node.items("tileproperties") {
            let properties = properties::listed_in(list)?;
            self.charge_memory(list, &properties)?;
            legacy_properties.insert(list.parse_uint(list.key())?, properties);
        }
        for tile in node.each("tile") {
            let id = tile.uint("id")?.map_or_else(|| tile.parse_uint(tile.key()), Ok)?;
            let properties =
                legacy_properties.remove(&id).map_or_else(|| properties::of(tile), Ok)?;
            self.charge_memory(tile, &properties)?;
            let mut read = new_tile(class(tile), properties);
            read.size = image_size(tile)?;
            read.collision_shapes = self.collision_shapes(tile, &read, &tileset)?;
            read.hints.has_collision_shapes = !read.collision_shapes.is_empty();
            tileset.tiles.insert(id, read);
        }
        for (id, properties) in legacy_properties {
            tileset.tiles.insert(id, new_tile(String::new(), properties));
        }
        let tiles = tileset.tiles.values();
        self.classes.extend(tiles.flat_map(|tile| tile.hints.names.iter().cloned()));
        Ok(Rc::new(tileset))
    }

    /// The shapes that block: not points or text, nor a shape with `collides: false`.
    fn collision_shapes(
        &mut self,
        node: Node,
        tile: &Tile,
        tileset: &Tileset,
    ) -> Result<Vec<Outline>, Error> {
        let (grid, origin) = tileset.collision_grid(tile);
        let mut shapes = Vec::new();
        for node in node.get("objectgroup").into_iter().flat_map(|group| group.each("object")) {
            let template = self.template(node, false)?;
            let definition = ObjectDef::read(node, template.as_deref(), &Tilesets::default())?;
            let shape = definition.screen_outline(&grid, pair(node, "x", "y")?, origin);
            let size = shape.memory_size() + Property::memory_size_of(&definition.properties);
            self.memory_budget.spend(size).map_err(|why| node.error(why))?;
            if !shape.points.is_empty()
                && MaterialHints::new([], &definition.properties).solid != Some(false)
            {
                shapes.push(shape);
            }
        }
        Ok(shapes)
    }
}

fn new_tile(class: String, properties: Properties) -> Tile {
    let hints = MaterialHints::new([class.clone()], &properties);
    Tile { class, properties, hints, ..Tile::default() }
}

/// The size of a tile in a collection of images: the part of its image that it uses, or all of it.
fn image_size(tile: Node) -> Result<Option<Vec2>, Error> {
    let whole = match tile.get("image").filter(|image| image.is_xml()) {
        Some(image) => pair(image, "width", "height")?,
        None => pair(tile, "imagewidth", "imageheight")?,
    };
    Ok([pair(tile, "width", "height")?, whole].into_iter().find(|size| size.min_element() > 0.0))
}

/// Tiled 1.9 calls it `class`; releases before and since call it `type`.
pub(super) fn class(node: Node) -> String {
    let class = node.text("class");
    if class.is_empty() { node.text("type") } else { class }.into_owned()
}
