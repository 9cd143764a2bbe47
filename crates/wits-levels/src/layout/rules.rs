//! Decides the material of a tile or object, from the options and then from names in the file.

use std::collections::BTreeSet;

use wits::Level;

use super::{Layer, Layout, MaterialHints};
use crate::{Options, materials};

pub(super) struct Rules<'a> {
    options: &'a Options,
}

/// The material rules for everything in one layer.
#[derive(Clone, Copy, Default)]
pub(super) struct LayerRule<'a> {
    /// From the option `layers`.
    chosen: Option<&'a str>,
    /// From the names and properties of the layer and its groups.
    suggested: Option<&'a str>,
    /// From the same, for tiles that would otherwise be ground.
    ladder_or_platform: Option<&'a str>,
    /// Whether the option `values` applies.
    takes_values: bool,
}

impl<'a> Rules<'a> {
    /// Refuses options that name a layer, class or material that does not exist: a misspelling
    /// would otherwise silently leave walls open.
    pub fn new(options: &'a Options, layout: &Layout) -> Result<Self, String> {
        let layers = layout.layers.iter().flat_map(|layer| &layer.hints);
        check("layer", &options.layers, layers.flat_map(|hints| &hints.names))?;
        let classes = layout.objects.iter().map(|object| &object.class).chain(&layout.classes);
        check("class", &options.classes, classes)?;

        let mut scratch = Level::new(1, 1).map_err(|error| error.to_string())?;
        for material in &options.materials {
            scratch.define(material.clone()).map_err(|error| error.to_string())?;
        }
        let by_name = options.layers.iter().chain(&options.classes).map(|(_, material)| material);
        for material in by_name.chain(options.values.iter().map(|(_, material)| material)) {
            materials::require(&mut scratch, material)?;
        }
        Ok(Self { options })
    }

    pub fn layer(&self, layer: &Layer) -> LayerRule<'a> {
        let chosen = layer.hints.iter().find_map(|hints| chosen(&self.options.layers, hints));
        let solid = layer.hints.iter().find_map(|hints| hints.solid);
        let named = layer.hints.iter().find_map(|hints| self.named(hints));
        let open = layer.hints.iter().find_map(|hints| ladder_or_platform(hints, true));
        LayerRule {
            chosen,
            ladder_or_platform: open.filter(|_| !layer.decorative),
            suggested: self.with_solidity(named, solid).filter(|_| !layer.decorative),
            takes_values: chosen.is_some() || (self.options.layers.is_empty() && !layer.decorative),
        }
    }

    /// The material that the options give to a cell's value.
    pub fn value(&self, layer: LayerRule, value: u32) -> Option<&'a str> {
        let rule = self.options.values.iter().find(|(known, _)| *known == value);
        rule.filter(|_| layer.takes_values).map(|(_, material)| material.as_str())
    }

    /// The materials of a tile's own area and of its collision shapes. `by_value` is the result of
    /// [`Rules::value`].
    pub fn tile(
        &self,
        layer: LayerRule<'a>,
        by_value: Option<&'a str>,
        hints: &MaterialHints,
    ) -> [Option<&'a str>; 2] {
        let chosen = by_value.or_else(|| chosen(&self.options.classes, hints)).or(layer.chosen);
        let has_shapes = hints.has_collision_shapes && hints.solid != Some(false);
        if chosen.is_some() {
            return [chosen, chosen.filter(|_| has_shapes)];
        }
        let named = self.named(hints);
        if has_shapes {
            // The shapes say where the tile blocks, so the rest of it is open.
            let rest = self.with_solidity(named.or(layer.suggested), Some(false));
            return [rest, self.with_solidity(named, Some(true))];
        }
        let inherited = layer.suggested.filter(|_| hints.solid != Some(true));
        let material = self.with_solidity(named.or(inherited), hints.solid);
        // These come last, so that a ladder drawn on a wall leaves the wall solid.
        let open = ladder_or_platform(hints, false).or(layer.ladder_or_platform);
        [material.filter(|&name| name != "ground").or(open).or(material), None]
    }

    /// As [`Rules::tile`], but an object with a class of its own, such as a guard, is no wall just
    /// because of its layer's name.
    pub fn object(
        &self,
        layer: LayerRule<'a>,
        class: &str,
        hints: &MaterialHints,
    ) -> [Option<&'a str>; 2] {
        if self.options.agent_classes.iter().any(|agent| same_name(agent, class)) {
            return [chosen(&self.options.classes, hints).or(layer.chosen), None];
        }
        let unnamed = LayerRule { suggested: None, ladder_or_platform: None, ..layer };
        self.tile(if hints.names.is_empty() { layer } else { unnamed }, None, hints)
    }

    /// The material that one of the names suggests.
    fn named(&self, hints: &MaterialHints) -> Option<&'a str> {
        hints.names.iter().find_map(|name| {
            let own =
                self.options.materials.iter().find(|material| same_name(&material.name, name));
            own.map(|material| material.name.as_str()).or_else(|| materials::suggested_by(name))
        })
    }

    /// Corrects a guess from a name by what the file states.
    fn with_solidity(&self, guess: Option<&'a str>, solid: Option<bool>) -> Option<&'a str> {
        let is_solid = |name: &str| {
            let own = self.options.materials.iter().rfind(|material| material.name == name);
            own.map_or_else(|| materials::built_in(name).solid, |material| material.solid)
        };
        match solid {
            // A bridge is marked solid for its rails, or to be stood on, and stays open.
            Some(true) => guess.filter(|&name| name == "bridge" || is_solid(name)).or(Some("wall")),
            Some(false) => guess.filter(|&name| !is_solid(name)),
            None => guess,
        }
    }
}

fn ladder_or_platform(hints: &MaterialHints, is_layer: bool) -> Option<&'static str> {
    let named = hints.names.iter().find_map(|name| materials::ladder_or_platform(name, is_layer));
    named.or(hints.is_one_way.then_some("platform"))
}

fn chosen<'a>(rules: &'a [(String, String)], hints: &MaterialHints) -> Option<&'a str> {
    let rule = |name: &String| rules.iter().find(|(known, _)| same_name(known, name));
    hints.names.iter().find_map(rule).map(|(_, material)| material.as_str())
}

fn same_name(left: &str, right: &str) -> bool {
    let [left, right] = [left, right].map(|name| name.trim().chars().flat_map(char::to_lowercase));
    left.eq(right)
}

fn check<'a>(
    what: &str,
    rules: &[(String, String)],
    known: impl Iterator<Item = &'a String> + Clone,
) -> Result<(), String> {
    let is_missing =
        |(name, _): &&(String, String)| !known.clone().any(|other| same_name(name, other));
    let Some((missing, _)) = rules.iter().find(is_missing) else { return Ok(()) };
    let known: BTreeSet<&str> = known.map(String::as_str).filter(|name| !name.is_empty()).collect();
    let names = known.into_iter().take(40).collect::<Vec<_>>().join(", ");
    let names = if names.is_empty() { "none" } else { &names };
    Err(format!("the level has no {what} `{missing}`; it has: {names}"))
}
