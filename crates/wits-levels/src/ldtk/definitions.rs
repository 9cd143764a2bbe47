//! Reads the names that an LDtk project gives to IntGrid values and tiles.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::Error;
use crate::document::Node;
use crate::layout::MaterialHints;
use crate::limits::Budget;

type Names = BTreeMap<u32, MaterialHints>;

pub(super) struct Definitions {
    /// In pixels, for a level without layers.
    pub grid_size: u32,
    /// The names of all values, groups of values, tags and entities.
    pub classes: Vec<String>,
    /// By the id of a layer's definition.
    values: BTreeMap<Option<u32>, Rc<Names>>,
    /// By the id of a tileset; the keys inside are one more than a tile's id.
    tags: BTreeMap<Option<u32>, Rc<Names>>,
    budget: Budget,
}

impl Definitions {
    pub fn read(project: Node) -> Result<Self, Error> {
        let grid_size = project.uint("defaultGridSize")?.unwrap_or(16).max(1);
        let (classes, values, tags) = Default::default();
        let mut definitions = Self { grid_size, classes, values, tags, budget: Budget::objects() };
        let Some(defs) = project.get("defs") else { return Ok(definitions) };
        for layer in defs.items("layers") {
            definitions.read_values(layer)?;
        }
        for tileset in defs.items("tilesets") {
            definitions.read_tags(tileset)?;
        }
        let entities = defs.items("entities").map(|entity| entity.text("identifier").into_owned());
        definitions.classes.extend(entities);
        Ok(definitions)
    }

    /// The names of an IntGrid layer's values.
    pub fn values(&self, layer: Node) -> Result<Rc<Names>, Error> {
        Ok(self.values.get(&layer.uint("layerDefUid")?).cloned().unwrap_or_default())
    }

    /// The tags of a layer's tiles.
    pub fn tags(&self, layer: Node) -> Result<Rc<Names>, Error> {
        Ok(self.tags.get(&layer.uint("__tilesetDefUid")?).cloned().unwrap_or_default())
    }

    fn read_values(&mut self, layer: Node) -> Result<(), Error> {
        let mut groups = BTreeMap::new();
        for group in layer.items("intGridValuesGroups") {
            groups.insert(group.uint("uid")?, group.text("identifier"));
        }
        let mut names = Names::new();
        for (position, node) in (1..).zip(layer.items("intGridValues")) {
            let (value, own) = (node.uint("value")?.unwrap_or(position), node.text("identifier"));
            for name in [Some(&own), groups.get(&node.uint("groupUid")?)].into_iter().flatten() {
                self.add_name(node, &mut names, value, name)?;
            }
            self.classes.push(own.into_owned());
        }
        self.classes.extend(groups.into_values().map(String::from));
        self.values.insert(layer.uint("uid")?, Rc::new(names));
        Ok(())
    }

    fn read_tags(&mut self, tileset: Node) -> Result<(), Error> {
        let mut names = Names::new();
        for tag in tileset.items("enumTags") {
            let (name, ids) = (tag.text("enumValueId"), tag.text("tileIds"));
            for id in ids.split(',').filter(|id| !id.trim().is_empty()) {
                self.add_name(tag, &mut names, tag.parse_uint(id)?.saturating_add(1), &name)?;
            }
            self.classes.push(name.into_owned());
        }
        self.tags.insert(tileset.uint("uid")?, Rc::new(names));
        Ok(())
    }

    fn add_name(
        &mut self,
        node: Node,
        names: &mut Names,
        value: u32,
        name: &str,
    ) -> Result<(), Error> {
        /// About how many bytes a name takes besides its text.
        const OVERHEAD: u64 = 200;
        if !name.is_empty() {
            self.budget.spend(OVERHEAD + name.len() as u64).map_err(|why| node.error(why))?;
            names.entry(value).or_default().names.push(name.into());
        }
        Ok(())
    }
}
