//! What a designer says of a node, a mesh or a material, in its name and its extras.

use gltf::json::Extras;
use serde_json::{Map, Value};

use crate::Property;
use crate::materials::Words;

/// Godot's import suffixes, which may follow `-`, `_` or `$`.
const GODOT: [&str; 9] =
    ["noimp", "navmesh", "col", "convcol", "colonly", "convcolonly", "occ", "occonly", "rigid"];
/// These must follow `-` or `$`, so that a floor named `Dining_Area` stays a floor.
const OWN: [&str; 4] = ["area", "link", "route", "spawn"];

#[derive(Default)]
pub(super) struct Tags<'a> {
    pub name: &'a str,
    /// The name without its suffixes, and without the number that an editor gives a copy.
    pub stem: &'a str,
    suffixes: Vec<&'static str>,
    pub extras: Map<String, Value>,
}

/// Blender numbers copies as `Wall.001`, and Godot as `Wall2` or `Wall_001`.
fn without_number(name: &str) -> &str {
    name.trim_end_matches(|it: char| it.is_ascii_digit() || "._- ".contains(it))
}

fn strip_suffix<'a>(name: &'a str, word: &str) -> Option<&'a str> {
    let (rest, end) = name.split_at_checked(name.len().checked_sub(word.len())?)?;
    end.eq_ignore_ascii_case(word).then_some(rest)
}

impl<'a> Tags<'a> {
    pub fn new(name: &'a Option<String>, extras: &Extras) -> Self {
        let name = name.as_deref().unwrap_or_default().trim();
        let extras = extras.as_ref().and_then(|json| serde_json::from_str(json.get()).ok());
        let (mut stem, mut suffixes) = (without_number(name), Vec::new());
        let godot = GODOT.map(|word| (word, &['-', '$', '_'][..]));
        let all = || godot.into_iter().chain(OWN.map(|word| (word, &['-', '$'][..])));
        while let Some((word, rest)) = all()
            .filter(|(word, _)| !suffixes.contains(word))
            .find_map(|(word, marks)| Some((word, strip_suffix(stem, word)?.strip_suffix(marks)?)))
        {
            suffixes.push(word);
            stem = without_number(rest);
        }
        Self { name, stem, suffixes, extras: extras.unwrap_or_default() }
    }

    /// Takes `word` as a suffix also where it is the first or the last word, as in `Spawn_guard` or
    /// `PlayerSpawn`.
    pub fn take_word(&mut self, word: &'static str) {
        let (stem, is_gap) = (self.stem, |it: char| !it.is_alphabetic());
        let starts_word = |at: usize| {
            let (before, after) = (stem[..at].chars().next_back(), stem[at..].chars().next());
            before.zip(after).is_none_or(|(before, after)| {
                is_gap(before) || is_gap(after) || before.is_lowercase() && after.is_uppercase()
            })
        };
        let before = strip_suffix(stem, word).filter(|rest| starts_word(rest.len()));
        let after = stem
            .split_at_checked(word.len())
            .filter(|(start, _)| start.eq_ignore_ascii_case(word) && starts_word(word.len()));
        if let Some(rest) = before.or(after.map(|(_, rest)| rest)) {
            self.stem = rest.trim_matches(['.', '_', '-', ' ']);
            self.suffixes.push(word);
        }
    }

    pub fn has_suffix(&self, word: &str) -> bool {
        self.suffixes.contains(&word)
    }

    /// Whether a suffix or an extra marks it as `word`.
    pub fn is(&self, word: &str) -> bool {
        self.has_suffix(word) || self.flag(word).unwrap_or(self.text(word).is_some())
    }

    /// The text of the extra `word`, or else the stem.
    pub fn value_of(&self, word: &str) -> &str {
        self.text(word).filter(|_| self.flag(word).is_none()).unwrap_or(self.stem)
    }

    /// An extra, in any letter case. Editors write one that was never filled in as empty text.
    pub fn get(&self, key: &str) -> Option<&Value> {
        let found = self.extras.iter().find(|(known, _)| known.eq_ignore_ascii_case(key));
        found.map(|(_, value)| value).filter(|value| !value.is_null() && *value != "")
    }

    /// Blender writes a reference to another object as its `name` and `type`.
    pub fn text(&self, key: &str) -> Option<&str> {
        let value = self.get(key)?;
        value.as_str().or(value["name"].as_str()).map(str::trim)
    }

    pub fn flag(&self, key: &str) -> Option<bool> {
        property(self.get(key)?)?.flag()
    }

    pub fn number(&self, key: &str) -> Result<Option<f32>, String> {
        let Some(value) = self.get(key) else { return Ok(None) };
        let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
        let number = number.map(|it| it as f32).filter(|it| (0.0..=f32::MAX).contains(it));
        number.map(Some).ok_or_else(|| format!("its `{key}` must be a number from 0, not {value}"))
    }

    /// The last word of the stem that is not a filler, in lower case and singular.
    pub fn last_word(&self) -> Option<String> {
        const FILLERS: [&str; 12] = [
            "area", "floor", "ground", "mat", "material", "mesh", "pane", "patch", "plane", "pool",
            "surface", "zone",
        ];
        let words = Words::of(self.stem);
        let singular = words.all().filter(|word| !word.is_empty()).map(|word| match word {
            "bushes" | "marshes" => &word[..word.len() - 2],
            _ if word.ends_with("ss") => word,
            _ => word.strip_suffix('s').unwrap_or(word),
        });
        singular.rev().find(|word| !FILLERS.contains(word)).map(String::from)
    }
}

pub(super) fn property(value: &Value) -> Option<Property> {
    Some(match value {
        Value::Null => return None,
        Value::Bool(flag) => Property::Bool(*flag),
        Value::Number(number) => Property::Number(number.as_f64()?),
        Value::String(text) => Property::Text(text.clone()),
        Value::Array(items) => Property::List(items.iter().filter_map(property).collect()),
        Value::Object(_) => Property::Text(value["name"].as_str()?.into()),
    })
}
