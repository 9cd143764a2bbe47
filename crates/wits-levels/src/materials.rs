//! The built-in materials, and the layer and class names that suggest them.

use wits::{Level, LevelError, Material, MaterialId};

const ADDED_ON_USE: [&str; 5] = ["mud", "water", "bridge", "ladder", "platform"];

/// The id of a material, which is added to the level first if it is built in. Adding on first use
/// keeps a level of only walls and floor uniform in cost.
pub(crate) fn find(level: &mut Level, name: &str) -> Result<Option<MaterialId>, LevelError> {
    if let Some(id) = level.find(name) {
        return Ok(Some(id));
    }
    if !ADDED_ON_USE.contains(&name) {
        return Ok(None);
    }
    level.define(built_in(name)).map(Some)
}

/// The built-in material of this name, or else a new one that is like open ground.
#[doc(hidden)]
pub fn built_in(name: &str) -> Material {
    let of_every_level = Level::new(1, 1)
        .ok()
        .and_then(|level| Some(level.materials()[level.find(name)?.index()].clone()));
    let mut material = of_every_level.unwrap_or_else(|| Material::new(name));
    match name {
        "mud" => material.cost = 3.0,
        "water" => material.solid = true,
        _ => {}
    }
    material
}

/// As [`find`], for a name that a user gave, with a message for one that is unknown.
pub(crate) fn require(level: &mut Level, name: &str) -> Result<MaterialId, String> {
    find(level, name).map_err(|error| error.to_string())?.ok_or_else(|| {
        let own = level.materials().iter().map(|material| material.name.as_str());
        let mut known: Vec<&str> = own.chain(ADDED_ON_USE).collect();
        known.sort_unstable();
        known.dedup();
        format!("there is no material `{name}`; there are: {}", known.join(", "))
    })
}

/// The built-in material that the name of a layer or class suggests. The last word that is not
/// a filler decides, so `StoneWalls 2` is a wall and `wall_torch` is not.
pub(crate) fn suggested_by(name: &str) -> Option<&'static str> {
    let words = Words::of(name);
    if words.is_negated() {
        return words.has(&["walk", "walkable", "passable"]).then_some("wall");
    }
    Some(match words.subject()? {
        "wall" | "collision" | "collider" | "solid" | "obstacle" | "blocked" | "blocker"
        | "blocking" | "impassable" | "unwalkable" => "wall",
        "bush" | "bushe" | "shrub" | "hedge" | "thicket" | "foliage" => "bush",
        "mud" | "swamp" | "marsh" | "marshe" | "bog" | "slow" | "rough" => "mud",
        "water" | "river" | "lake" | "lava" | "pit" | "fence" => "water",
        "bridge" => "bridge",
        "ground" | "floor" | "walkable" => "ground",
        _ => return None,
    })
}

/// The ladder or one-way platform that a name suggests. A layer named just `Platforms` suggests
/// nothing, since such layers often hold solid ground.
pub(crate) fn ladder_or_platform(name: &str, is_layer: bool) -> Option<&'static str> {
    let words = Words::of(name);
    let joined = words.all().collect::<String>();
    let is_one_way = ["oneway", "jumpthrough"].iter().any(|it| joined.contains(it));
    match words.subject().filter(|_| !words.is_negated())? {
        "ladder" => Some("ladder"),
        "platform" if !is_layer => Some("platform"),
        "platform" | "way" | "oneway" | "through" | "jumpthrough" if is_one_way => Some("platform"),
        _ => None,
    }
}

/// A name in lowercase, with its words apart.
pub(crate) struct Words(String);

impl Words {
    pub fn of(name: &str) -> Self {
        let mut spaced = String::new();
        let mut after_lowercase = false;
        for character in name.chars().take(200) {
            if after_lowercase && character.is_uppercase() {
                spaced.push(' ');
            }
            after_lowercase = character.is_lowercase();
            spaced.push(character.to_ascii_lowercase());
        }
        Self(spaced)
    }

    pub fn all(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.0.split(|character: char| !character.is_alphabetic())
    }

    fn has(&self, any: &[&str]) -> bool {
        self.all().any(|word| any.contains(&word))
    }

    fn is_negated(&self) -> bool {
        self.has(&["no", "non", "not"])
    }

    /// The last word that is not a filler, in the singular.
    fn subject(&self) -> Option<&str> {
        const FILLERS: [&str; 13] = [
            "", "layer", "tile", "map", "int", "grid", "object", "area", "zone", "mask", "upper",
            "lower", "shape",
        ];
        // Such a layer is art that is drawn before or after the one that it names.
        if self.has(&["above", "below", "behind", "over", "under"]) {
            return None;
        }
        let mut singular = self.all().map(|word| word.strip_suffix('s').unwrap_or(word));
        singular.rfind(|word| !FILLERS.contains(word))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn negations_and_art_layers_are_not_taken_at_their_last_word() {
        let names = ["Not walkable", "Unwalkable", "No collision", "Above Water", "Behind walls"];
        assert_eq!(names.map(suggested_by), [Some("wall"), Some("wall"), None, None, None]);
    }
}
