//! Gives a model's surfaces and areas their materials.

use wits::Material;

use super::tags::Tags;
use crate::Options;
use crate::materials::built_in;

/// The materials that a file has named so far. The first is that of plain surfaces.
pub(super) struct Materials<'a> {
    stated: Vec<Stated>,
    options: &'a Options,
}

/// What the file says of one material, on all the nodes that use it.
#[derive(Default)]
struct Stated {
    name: String,
    solid: Option<bool>,
    /// As in [`NUMBERS`].
    numbers: [Option<f32>; 3],
}

const NUMBERS: [&str; 3] = ["cost", "sight", "sound"];

impl<'a> Materials<'a> {
    pub fn new(options: &'a Options) -> Self {
        Self { stated: vec![Stated { name: "ground".into(), ..Stated::default() }], options }
    }

    /// The material that extras give. With a cost or the like and no name, the stem names it.
    pub fn of_extras(&mut self, tags: &Tags) -> Result<Option<u8>, String> {
        let has_values = NUMBERS.iter().any(|key| tags.get(key).is_some());
        let own_name = Some(tags.stem).filter(|_| has_values);
        tags.text("material").or(own_name).map(|name| self.state(name, tags)).transpose()
    }

    /// The material that a name suggests.
    pub fn of_name(&mut self, tags: &Tags) -> Result<Option<u8>, String> {
        let word = tags.last_word().unwrap_or_default();
        let given = self.options.materials.iter().map(|material| material.name.as_str());
        let is_meant =
            |name: &&str| [tags.stem, &word].iter().any(|it| it.eq_ignore_ascii_case(name));
        let suggested = match word.as_str() {
            "mud" | "swamp" | "marsh" | "bog" => Some("mud"),
            "water" | "river" | "lake" | "lava" => Some("water"),
            "bush" | "shrub" | "hedge" => Some("bush"),
            "glass" => Some("glass"),
            "grate" | "grating" => Some("grate"),
            _ => None,
        };
        let name = given.into_iter().find(is_meant).or(suggested);
        name.map(|name| self.state(name, &Tags::default())).transpose()
    }

    /// Notes what extras say of the material of this name.
    pub fn state(&mut self, name: &str, tags: &Tags) -> Result<u8, String> {
        let name = name.to_lowercase();
        if !(1..=200).contains(&name.len()) {
            return Err("its material needs a name of up to 200 bytes".into());
        }
        let index = self.stated.iter().position(|it| it.name == name).unwrap_or_else(|| {
            self.stated.push(Stated { name: name.clone(), ..Stated::default() });
            self.stated.len() - 1
        });
        let stated = &mut self.stated[index];
        let differs = |key| format!("material `{name}` has another `{key}` elsewhere in the file");
        if tags.get("solid").is_some() {
            let solid = tags.flag("solid").ok_or("its `solid` must be true or false")?;
            if *stated.solid.get_or_insert(solid) != solid {
                return Err(differs("solid"));
            }
        }
        for (key, slot) in NUMBERS.into_iter().zip(&mut stated.numbers) {
            let Some(number) = tags.number(key)? else { continue };
            match key {
                "cost" if number == 0.0 => return Err("its `cost` must be above 0".into()),
                "sight" | "sound" if number > 1.0 => {
                    return Err(format!("its `{key}` must be from 0 to 1"));
                }
                _ if *slot.get_or_insert(number) != number => return Err(differs(key)),
                _ => {}
            }
        }
        // A navmesh has two more built in, and holds 256.
        u8::try_from(index).ok().filter(|it| *it < 254).ok_or("it has over 254 materials".into())
    }

    /// Every material as a surface has it: like a wall to the senses, unless it says otherwise.
    pub fn of_surfaces(&self) -> Vec<Material> {
        let surface = |stated: &Stated| {
            let (mut material, wall) = (built_in(&stated.name), Material::wall());
            (material.sight, material.sound) = match stated.name.as_str() {
                "bush" => (material.sight, material.sound),
                "glass" => (1.0, wall.sound),
                "grate" => (0.8, 1.0),
                _ => (wall.sight, wall.sound),
            };
            self.complete(stated, material)
        };
        self.stated.iter().map(surface).collect()
    }

    /// A material as an area has it: as in a tile level.
    pub fn of_area(&self, index: u8) -> Material {
        let stated = &self.stated[usize::from(index)];
        self.complete(stated, built_in(&stated.name))
    }

    fn complete(&self, stated: &Stated, mut material: Material) -> Material {
        material.solid = stated.solid.unwrap_or(material.solid);
        let Material { cost, sight, sound, .. } = &mut material;
        for (value, stated) in [cost, sight, sound].into_iter().zip(stated.numbers) {
            *value = stated.unwrap_or(*value);
        }
        let mut given = self.options.materials.iter();
        let Some(given) = given.rfind(|it| it.name.to_lowercase() == stated.name) else {
            return material;
        };
        // A share of 1 is what `Material::new` starts with, and must not turn a floor into glass.
        let share = |given: f32, own| if given < 1.0 { given } else { own };
        let mut given = given.clone();
        (given.sight, given.sound) =
            (share(given.sight, material.sight), share(given.sound, material.sound));
        given
    }
}
