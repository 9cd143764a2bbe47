//! The model that both Tiled and LDtk files are read into: layers of numbered cells, and objects.

mod outline;
mod paint;
mod rules;

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use wits::{Level, Vec2};

pub(crate) use self::outline::{Outline, corners};
use self::paint::Painter;
use self::rules::Rules;
use crate::document::Node;
use crate::limits::{Budget, MAX_LAYERS, MAX_OBJECTS};
use crate::{Error, LayerKind, Listing, Map, Object, Options, Property};

/// A level as its editor describes it. All lengths are in cells of the resulting level.
pub(crate) struct Layout {
    pub format: &'static str,
    pub levels: Vec<String>,
    pub name: String,
    pub size: Vec2,
    /// Whether the level grows to hold what lies outside `size`.
    pub infinite: bool,
    /// Whether the file lists its top layer first.
    pub top_first: bool,
    /// Every class that the file defines, used or not.
    pub classes: Vec<String>,
    pub refusal: Option<Error>,
    layers: Vec<Layer>,
    objects: Vec<Object>,
    /// For each object, the collision shapes of its tile, placed on the level.
    collision_shapes: Vec<Vec<Outline>>,
    /// The index of each object, by its id in the file. A [`Property::Object`] holds such an id
    /// until all objects are read.
    ids: BTreeMap<usize, usize>,
    cell_budget: Budget,
    object_budget: Budget,
}

/// What a file says about a layer, tile or object that affects its material.
#[derive(Clone, Default)]
pub(crate) struct MaterialHints {
    /// Its classes or names, the most specific first.
    pub names: Vec<String>,
    /// Whether it stops movement, if a property says so either way.
    pub solid: Option<bool>,
    pub has_collision_shapes: bool,
    /// Whether a property says that it is a one-way platform.
    pub is_one_way: bool,
}

/// What the values in a layer's cells stand for.
pub(crate) trait TileTable {
    /// The id of a value's tile, without the bits that flip it.
    fn id(&self, value: u32) -> u32 {
        value
    }

    fn hints(&self, id: u32) -> Option<&MaterialHints>;

    /// The collision shapes of a value's tile, relative to the corner of its cell.
    fn collision_shapes(&self, _value: u32) -> Vec<Outline> {
        Vec::new()
    }
}

impl TileTable for BTreeMap<u32, MaterialHints> {
    fn hints(&self, value: u32) -> Option<&MaterialHints> {
        self.get(&value)
    }
}

pub(crate) struct Layer {
    pub name: String,
    /// Its own hints, then those of its groups from the inside out.
    pub hints: Vec<Rc<MaterialHints>>,
    /// Whether it is art made from another layer, so that its name suggests no material.
    pub decorative: bool,
    pub content: Content,
}

pub(crate) enum Content {
    Cells {
        chunks: Vec<Chunk>,
        table: Rc<dyn TileTable>,
    },
    /// Indices into the layout's objects.
    Objects(std::ops::Range<usize>),
}

/// A rectangle of cells, row by row; 0 is an empty one.
pub(crate) struct Chunk {
    pub corner: Vec2,
    /// The side of one of its cells.
    pub step: f32,
    /// Above 0.
    pub width: usize,
    pub values: Vec<u32>,
    /// Tiles on top of those in `values`, bottom first: the index of a cell, and a value.
    pub stacked: Vec<(usize, u32)>,
}

impl MaterialHints {
    pub fn new(names: impl IntoIterator<Item = String>, properties: &[(String, Property)]) -> Self {
        const SOLID: [&str; 5] = ["collides", "collision", "collidable", "solid", "blocked"];
        let named = properties.iter().find_map(|(key, value)| match value {
            Property::Text(name) if key.eq_ignore_ascii_case("material") => Some(name.clone()),
            _ => None,
        });
        let is_solid_key =
            |key: &str| SOLID.iter().any(|word| key.trim().eq_ignore_ascii_case(word));
        let flags = properties.iter().filter(|(key, _)| is_solid_key(key));
        let solid = flags.filter_map(|(_, value)| value.flag()).max();
        let is_one_way = properties.iter().any(|(key, value)| {
            let is_key = |word: &&str| key.trim().eq_ignore_ascii_case(word);
            ["one_way", "oneway", "one-way"].iter().any(is_key) && value.flag() == Some(true)
        });
        // Games also use `material` for footsteps and the like, so it is only one more name.
        let names = named.into_iter().chain(names).filter(|name| !name.is_empty()).collect();
        Self { names, solid, has_collision_shapes: false, is_one_way }
    }
}

impl Layout {
    pub fn new(format: &'static str, size: Vec2) -> Self {
        Self {
            format,
            levels: Vec::new(),
            name: String::new(),
            size,
            infinite: false,
            top_first: false,
            classes: Vec::new(),
            refusal: None,
            layers: Vec::new(),
            objects: Vec::new(),
            collision_shapes: Vec::new(),
            ids: BTreeMap::new(),
            cell_budget: Budget::cells(),
            object_budget: Budget::objects(),
        }
    }

    /// Charges a chunk to the budget before it is decoded, and returns its number of cells.
    pub fn reserve(&mut self, node: Node, width: u32, height: u32) -> Result<usize, Error> {
        /// Even a tiny chunk takes time to set up.
        const SMALLEST: u64 = 256;
        let count = u64::from(width) * u64::from(height);
        if count > Level::MAX_CELLS {
            let most = Level::MAX_CELLS;
            let message = format!("{width} x {height} cells are past the limit of {most}");
            return Err(node.error(message));
        }
        self.cell_budget.spend(count.max(SMALLEST)).map_err(|why| node.error(why))?;
        Ok(count as usize)
    }

    pub fn add_layer(&mut self, node: Node, layer: Layer) -> Result<(), Error> {
        if self.layers.len() == MAX_LAYERS {
            return Err(node.error(format!("the level is past the limit of {MAX_LAYERS} layers")));
        }
        self.layers.push(layer);
        Ok(())
    }

    pub fn add_object(
        &mut self,
        node: Node,
        id: usize,
        object: Object,
        collision_shapes: Vec<Outline>,
    ) -> Result<(), Error> {
        if self.objects.len() == MAX_OBJECTS {
            return Err(node.error(format!("the level is past the limit of {MAX_OBJECTS} objects")));
        }
        let shapes: u64 = collision_shapes.iter().map(Outline::memory_size).sum();
        self.object_budget.spend(object.memory_size() + shapes).map_err(|why| node.error(why))?;
        self.ids.entry(id).or_insert(self.objects.len());
        self.objects.push(object);
        self.collision_shapes.push(collision_shapes);
        Ok(())
    }

    pub fn object_count(&self) -> usize {
        self.objects.len()
    }

    /// Paints the layers onto a level, bottom first.
    pub fn into_listing(mut self, path: &Path, options: &Options) -> Result<Listing, Error> {
        let fail = |why: String| Error::new(path, why);
        let (origin, end) = self.bounds();
        let size = end - origin;
        let mut level =
            Level::new(size.x as u32, size.y as u32).map_err(|e| fail(e.to_string()))?;
        for material in &options.materials {
            level.define(material.clone()).map_err(|error| fail(error.to_string()))?;
        }
        for object in &mut self.objects {
            object.position -= origin;
            object.points.iter_mut().for_each(|point| *point -= origin);
            object.properties.retain_mut(|(_, value)| resolve_ids(value, &self.ids));
        }
        let mut painter = Painter::new(level, origin, Rules::new(options, &self).map_err(fail)?);
        let mut order: Vec<_> = self.layers.iter().enumerate().collect();
        if self.top_first {
            order.reverse();
        }
        for (index, layer) in order {
            let painted = painter.layer(index, layer, &self);
            painted.map_err(|why| fail(format!("in layer `{}`: {why}", layer.name)))?;
        }
        Ok(Listing {
            format: self.format,
            levels: self.levels,
            name: self.name,
            layers: self.layers.into_iter().map(Layer::summary).collect(),
            preview: Map { level: painter.level, objects: self.objects, origin },
            refusal: self.refusal,
            top_layers: painter.top_layers,
        })
    }

    fn bounds(&self) -> (Vec2, Vec2) {
        let (mut min, mut max) = (Vec2::ZERO, self.size.ceil());
        let mut include = |point: Vec2| {
            (min, max) = (min.min(point.floor()), max.max(point.floor() + 1.0));
        };
        if self.infinite {
            self.objects.iter().for_each(|object| include(object.position));
            for layer in &self.layers {
                let Content::Cells { chunks, .. } = &layer.content else { continue };
                chunks.iter().flat_map(Chunk::filled_centers).for_each(&mut include);
            }
        }
        (min, max)
    }
}

impl Layer {
    fn summary(self) -> crate::Layer {
        let (kind, count) = match self.content {
            Content::Objects(indices) => (LayerKind::Objects, indices.len()),
            Content::Cells { chunks, .. } => {
                let values = chunks.iter().flat_map(|chunk| &chunk.values);
                (LayerKind::Cells, values.filter(|&&value| value != 0).count())
            }
        };
        crate::Layer { name: self.name, kind, count }
    }
}

impl Chunk {
    /// Every tile with its column and row. A cell's tiles come bottom first.
    fn tiles(&self) -> impl Iterator<Item = (Vec2, u32)> {
        let bottom = self.values.iter().copied().enumerate().filter(|&(_, value)| value != 0);
        bottom.chain(self.stacked.iter().copied()).map(|(at, value)| {
            (Vec2::new((at % self.width) as f32, (at / self.width) as f32), value)
        })
    }

    fn filled_centers(&self) -> impl Iterator<Item = Vec2> {
        self.tiles().map(|(cell, _)| self.corner + (cell + 0.5) * self.step)
    }
}

/// Turns object ids into indices. Returns false if the object is not on this level.
fn resolve_ids(value: &mut Property, ids: &BTreeMap<usize, usize>) -> bool {
    match value {
        Property::Object(id) => ids.get(id).map(|&index| *id = index).is_some(),
        Property::List(items) => {
            items.retain_mut(|item| resolve_ids(item, ids));
            true
        }
        _ => true,
    }
}
