//! Reads Tiled maps, as TMX or JSON.

mod assets;
mod cells;
mod grid;
mod objects;
mod properties;
mod tileset;

use std::rc::Rc;

use wits::Vec2;

use self::assets::Assets;
use self::grid::{Grid, transform};
use self::objects::ObjectDef;
use self::tileset::MapTiles;
use crate::Error;
use crate::document::Node;
use crate::files::Fetch;
use crate::layout::{Chunk, Content, Layer, Layout, MaterialHints};

pub(crate) fn recognizes(root: Node) -> bool {
    match root.is_xml() {
        true => root.key() == "map",
        false => root.text("type") == "map" || root.get("layers").and(root.get("width")).is_some(),
    }
}

pub(crate) fn read(root: Node, fetch: Fetch) -> Result<Layout, Error> {
    let infinite = root.flag("infinite");
    let side =
        |key| if infinite { Ok(root.uint(key)?.unwrap_or(0).max(1)) } else { root.size(key) };
    let size = [side("width")?, side("height")?];
    let mut layout = Layout::new("Tiled", Vec2::from(size.map(|side| side as f32)));
    layout.infinite = infinite;
    let (grid, refusal) = Grid::read(root)?;
    let mut assets = Assets::new(fetch);
    let tiles = Rc::new(MapTiles { tilesets: assets.tilesets(root.each("tileset"))?, grid });
    let mut reader = Reader { layout, size, assets, tiles };
    reader.group(root, Vec2::ZERO, &[])?;

    let Reader { mut layout, assets, .. } = reader;
    layout.refusal = refusal.or(assets.missing);
    layout.classes = assets.classes;
    Ok(layout)
}

struct Reader<'a> {
    layout: Layout,
    /// In cells, for a layer that does not state its own.
    size: [u32; 2],
    assets: Assets<'a>,
    tiles: Rc<MapTiles>,
}

impl Reader<'_> {
    /// Reads the layers of the map or of a group, which lies at `offset` within the `outer` groups.
    fn group(
        &mut self,
        group: Node,
        offset: Vec2,
        outer: &[Rc<MaterialHints>],
    ) -> Result<(), Error> {
        let list = if group.is_xml() { Some(group) } else { group.get("layers") };
        for node in list.into_iter().flat_map(Node::children).filter(|node| node.is_container()) {
            let kind = if node.is_xml() { node.key().into() } else { node.text("type") };
            if !["group", "layer", "tilelayer", "objectgroup"].contains(&&*kind) {
                continue;
            }
            let name = node.text("name").into_owned();
            let names = [node.text("class").into_owned(), name.clone()];
            let own = Rc::new(MaterialHints::new(names, &properties::of(node)?));
            let hints: Vec<_> = [own].into_iter().chain(outer.iter().cloned()).collect();
            let pixels = pair(node, "offsetx", "offsety")?;
            let offset = offset + transform(self.tiles.grid.screen_to_cells(), pixels);
            let content = match &*kind {
                "group" => {
                    self.group(node, offset, &hints)?;
                    continue;
                }
                "objectgroup" => self.objects(node, offset)?,
                _ => self.tiles(node, offset)?,
            };
            self.layout.add_layer(node, Layer { name, hints, decorative: false, content })?;
        }
        Ok(())
    }

    fn tiles(&mut self, layer: Node, offset: Vec2) -> Result<Content, Error> {
        // TMX keeps the encoding and the chunks in `<data>`; JSON keeps them in the layer.
        let holder = layer.get("data").filter(|data| data.is_xml()).unwrap_or(layer);
        let encoding = cells::Encoding::read(holder)?;
        let (infinite, mut chunks) = (self.layout.infinite, Vec::new());
        let mut add = |sized: Node, data: Node, corner: Vec2| -> Result<(), Error> {
            let width = sized.uint("width")?.unwrap_or(self.size[0]);
            let height = sized.uint("height")?.unwrap_or(self.size[1]);
            let count = self.layout.reserve(sized, width, height)?;
            let values = encoding.decode(data, count)?;
            if count > 0 {
                let width = width as usize;
                chunks.push(Chunk { corner, step: 1.0, width, values, stacked: Vec::new() });
            }
            Ok(())
        };
        for chunk in holder.each("chunk") {
            add(chunk, chunk.get("data").unwrap_or(chunk), offset + pair(chunk, "x", "y")?)?;
        }
        if let Some(data) = layer.get("data").filter(|_| holder.each("chunk").next().is_none()) {
            // An empty layer of an infinite map has data without chunks.
            if !(infinite && data.get("tile").is_none() && data.value().trim().is_empty()) {
                add(layer, data, offset)?;
            }
        }
        Ok(Content::Cells { chunks, table: self.tiles.clone() })
    }

    fn objects(&mut self, layer: Node, offset: Vec2) -> Result<Content, Error> {
        let first = self.layout.object_count();
        for node in layer.each("object") {
            let template = self.assets.template(node, true)?;
            let definition = ObjectDef::read(node, template.as_deref(), &self.tiles.tilesets)?;
            let (object, shapes) =
                definition.place(&self.tiles.grid, pair(node, "x", "y")?, offset);
            // Files from before objects had ids cannot refer to any; 0 means no object.
            let id = node.uint("id")?.filter(|&id| id != 0).map_or(usize::MAX, |id| id as usize);
            self.layout.add_object(node, id, object, shapes)?;
        }
        Ok(Content::Objects(first..self.layout.object_count()))
    }
}

/// Two numbers of a node, each 0 when absent.
fn pair(node: Node, x: &str, y: &str) -> Result<Vec2, Error> {
    Ok(Vec2::new(node.number(x)?.unwrap_or(0.0), node.number(y)?.unwrap_or(0.0)))
}
