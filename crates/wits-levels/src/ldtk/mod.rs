//! Reads one level of an LDtk project.

mod definitions;
mod entities;

use std::rc::Rc;

use wits::Vec2;

use self::definitions::Definitions;
use self::entities::Entities;
use crate::Error;
use crate::document::{Document, Node};
use crate::files::{self, Fetch};
use crate::layout::{Chunk, Content, Layer, Layout, MaterialHints};

/// Whether this is a project, or the separate file of one of its levels.
pub(crate) fn recognizes(root: Node) -> bool {
    !root.is_xml() && ["levels", "worlds", "layerInstances"].iter().any(|k| root.get(k).is_some())
}

pub(crate) fn read(project: Node, wanted: Option<&str>, fetch: Fetch) -> Result<Layout, Error> {
    let (names, levels): (Vec<String>, Vec<Node>) = levels(project).unzip();
    let chosen = choose(&names, wanted).map_err(|why| Error::new(project.path(), why))?;
    let definitions = Definitions::read(project)?;
    let level = levels[chosen];
    let mut layout = match level.get("externalRelPath") {
        Some(reference) if level.get("layerInstances").is_none() => {
            let path = wits::format::beside(project.path(), reference.value().trim());
            let text = files::text(&path, fetch)?;
            read_level(Document::parse(&path, &text)?.root(), &definitions)?
        }
        _ => read_level(level, &definitions)?,
    };
    layout.name = names[chosen].clone();
    layout.levels = names;
    layout.classes = definitions.classes;
    Ok(layout)
}

/// Every level with its name, which in a project of several worlds is `World/Level`.
fn levels(project: Node<'_>) -> impl Iterator<Item = (String, Node<'_>)> {
    let has_worlds = project.items("worlds").nth(1).is_some();
    let in_worlds = project.items("worlds").flat_map(move |world| {
        // Cut short because every level repeats it.
        let name: String = world.text("identifier").chars().take(100).collect();
        let prefix = if has_worlds { name + "/" } else { String::new() };
        world.items("levels").map(move |level| (prefix.clone(), level))
    });
    let alone = project.get("layerInstances").map(|_| project);
    let direct = project.items("levels").chain(alone).map(|level| (String::new(), level));
    direct.chain(in_worlds).map(|(prefix, level)| (prefix + &level.text("identifier"), level))
}

fn choose(names: &[String], wanted: Option<&str>) -> Result<usize, String> {
    if names.is_empty() {
        return Err("the project holds no level".into());
    }
    let Some(wanted) = wanted else { return Ok(0) };
    if let Some(exact) = names.iter().position(|name| name == wanted) {
        return Ok(exact);
    }
    let is_close = |name: &String| {
        let own = name.rsplit_once('/').map_or(name.as_str(), |(_, own)| own);
        name.eq_ignore_ascii_case(wanted) || own.eq_ignore_ascii_case(wanted)
    };
    match (names.iter().position(is_close), names.iter().rposition(is_close)) {
        (Some(first), Some(last)) if first == last => Ok(first),
        (Some(first), Some(last)) => {
            Err(format!("`{wanted}` could be `{}` or `{}`", names[first], names[last]))
        }
        _ => Err(format!("the project has no level `{wanted}`; it has: {}", names.join(", "))),
    }
}

fn read_level(level: Node, definitions: &Definitions) -> Result<Layout, Error> {
    let unit = unit(level)?.unwrap_or(definitions.grid_size) as f32;
    let pixels = Vec2::new(level.size("pxWid")? as f32, level.size("pxHei")? as f32);
    let mut layout = Layout::new("LDtk", pixels / unit);
    layout.top_first = true;
    let mut entities = Entities::default();
    for node in level.items("layerInstances") {
        let offset = |key| Ok::<_, Error>(node.number(key)?.unwrap_or(0.0));
        let transform = LayerTransform {
            corner: Vec2::new(offset("__pxTotalOffsetX")?, offset("__pxTotalOffsetY")?) / unit,
            grid_size: node.size("__gridSize")? as f32,
            unit,
        };
        let kind = node.text("__type");
        let content = if kind == "Entities" {
            entities.read(node, &transform, &mut layout)?
        } else {
            let (width, height) = (node.size("__cWid")?, node.size("__cHei")?);
            let (count, width) = (layout.reserve(node, width, height)?, width as usize);
            let (corner, step) = (transform.corner, transform.grid_size / unit);
            let mut chunk = Chunk { corner, step, width, values: Vec::new(), stacked: Vec::new() };
            let table = if kind == "IntGrid" {
                chunk.values = int_grid(node, count)?;
                definitions.values(node)?
            } else {
                read_tiles(node, &transform, count, &mut chunk)?;
                definitions.tags(node)?
            };
            Content::Cells { chunks: vec![chunk], table }
        };
        let name = node.text("__identifier").into_owned();
        let hints = vec![Rc::new(MaterialHints::new([name.clone()], &[]))];
        layout.add_layer(node, Layer { name, hints, decorative: kind == "AutoLayer", content })?;
    }
    Ok(layout)
}

/// Converts a layer's pixels to cells of the level.
struct LayerTransform {
    /// In cells of the level.
    corner: Vec2,
    /// Pixels per cell of the layer.
    grid_size: f32,
    /// Pixels per cell of the level.
    unit: f32,
}

/// Pixels per cell: those of the finest IntGrid layer, or without one, of the finest layer.
fn unit(level: Node) -> Result<Option<u32>, Error> {
    let grids = level.items("layerInstances").map(|layer| {
        let is_art = layer.text("__type") != "IntGrid";
        Ok((is_art, layer.size("__gridSize")?))
    });
    let grids: Vec<_> = grids.collect::<Result<_, Error>>()?;
    Ok(grids.into_iter().min().map(|(_, size)| size))
}

fn int_grid(layer: Node, count: usize) -> Result<Vec<u32>, Error> {
    if let Some(list) = layer.get("intGridCsv") {
        return list.cells(count);
    }
    // Before LDtk 0.8 only the filled cells were listed, and values counted from 0.
    let mut values = vec![0; count];
    for cell in layer.items("intGrid") {
        let slot = cell.uint("coordId")?.and_then(|at| values.get_mut(at as usize));
        let slot = slot.ok_or_else(|| cell.error("`coordId` must name a cell of the layer"))?;
        *slot = cell.uint("v")?.unwrap_or(0).saturating_add(1);
    }
    Ok(values)
}

/// Stores one more than the id of each tile. The file lists the tiles of a cell bottom first, and
/// auto-layer rules may push tiles off the level.
fn read_tiles(
    layer: Node,
    transform: &LayerTransform,
    count: usize,
    chunk: &mut Chunk,
) -> Result<(), Error> {
    let width = chunk.width;
    chunk.values = vec![0; count];
    for tile in layer.items("autoLayerTiles").chain(layer.items("gridTiles")) {
        let cell = (point(tile, "px")? / transform.grid_size).round();
        let (x, z) = (cell.x as usize, cell.y as usize);
        if cell.min_element() >= 0.0 && x < width && z < count / width {
            let (at, value) = (z * width + x, tile.uint("t")?.unwrap_or(0).saturating_add(1));
            match chunk.values[at] {
                0 => chunk.values[at] = value,
                _ => chunk.stacked.push((at, value)),
            }
        }
    }
    Ok(())
}

/// The child `key`, written `[x, y]`; zero without it.
fn point(owner: Node, key: &str) -> Result<Vec2, Error> {
    let Some(node) = owner.get(key) else { return Ok(Vec2::ZERO) };
    let text = node.value();
    let (x, y) = text.split_once(',').ok_or_else(|| node.error(format!("`{key}` is `[x, y]`")))?;
    Ok(Vec2::new(node.coordinate(x)?, node.coordinate(y)?))
}
