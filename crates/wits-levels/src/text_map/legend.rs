//! Reads a text map's legend: what each character stands for.

use std::collections::BTreeMap;
use std::path::Path;

use wits::{Level, MaterialId};

use crate::{Error, Object, Options, Property, materials};

/// The longest line of a legend, in bytes. Each marker on the map copies its entry.
const MAX_ENTRY_BYTES: usize = 400;
const MAX_ENTRIES: usize = 10_000;

/// What a character puts in its cell.
#[derive(Clone, Copy)]
pub(super) struct Symbol {
    pub material: MaterialId,
    pub marker: Marker,
}

/// What stands on a cell, as indices into [`Legend::objects`] and [`Legend::routes`].
#[derive(Clone, Copy)]
pub(super) enum Marker {
    None,
    Object(usize),
    Stop { route: usize, stop: usize },
}

/// A route whose points are yet to be found on the map.
pub(super) struct Route {
    pub object: Object,
    pub characters: Vec<char>,
    pub line: usize,
}

#[derive(Default)]
pub(super) struct Legend {
    symbols: BTreeMap<char, Symbol>,
    pub objects: Vec<Object>,
    pub routes: Vec<Route>,
}

/// A line `CHARACTERS = KIND NAME KEY=VALUE ...`.
struct Entry {
    line: usize,
    characters: Vec<char>,
    kind: String,
    name: String,
    settings: Vec<(String, String)>,
}

impl Legend {
    /// Reads the legend's lines, and defines its materials and those of `options` in `level`.
    pub fn read<'a>(
        path: &Path,
        lines: impl Iterator<Item = (usize, &'a str)>,
        level: &mut Level,
        options: &Options,
    ) -> Result<Self, Error> {
        let mut entries = Vec::new();
        for (line, text) in lines.filter(|(_, text)| !text.is_empty()) {
            if text.len() > MAX_ENTRY_BYTES || entries.len() == MAX_ENTRIES {
                let message = format!(
                    "a legend is limited to {MAX_ENTRIES} lines of {MAX_ENTRY_BYTES} bytes each"
                );
                return Err(Error::at(path, line, message));
            }
            entries.push(Entry::parse(line, text).map_err(|why| Error::at(path, line, why))?);
        }
        for entry in entries.iter().filter(|entry| entry.kind == "material") {
            entry.define(level).map_err(|why| Error::at(path, entry.line, why))?;
        }
        for material in &options.materials {
            level.define(material.clone()).map_err(|error| Error::new(path, error))?;
        }
        let mut legend = Self::default();
        for entry in entries {
            let line = entry.line;
            legend.add(entry, level).map_err(|why| Error::at(path, line, why))?;
        }
        Ok(legend)
    }

    /// What a character means: its legend entry, or else its built-in meaning.
    pub fn symbol(&mut self, character: char, level: &mut Level) -> Option<Symbol> {
        if let Some(&symbol) = self.symbols.get(&character) {
            return Some(symbol);
        }
        let name = match character {
            '.' | ' ' | '\u{a0}' => "ground",
            '#' => "wall",
            '*' => "bush",
            ',' => "mud",
            '~' => "water",
            'H' => "ladder",
            '-' => "platform",
            _ => return None,
        };
        let symbol =
            Symbol { material: materials::require(level, name).ok()?, marker: Marker::None };
        self.symbols.insert(character, symbol);
        Some(symbol)
    }

    fn add(&mut self, entry: Entry, level: &mut Level) -> Result<(), String> {
        let under = match entry.kind.as_str() {
            "material" => &entry.name,
            _ => entry.setting("on").unwrap_or("ground"),
        };
        let material = materials::require(level, under)?;
        for (stop, &character) in entry.characters.iter().enumerate() {
            let marker = match entry.kind.as_str() {
                "object" => Marker::Object(self.objects.len()),
                "route" => Marker::Stop { route: self.routes.len(), stop },
                _ => Marker::None,
            };
            if self.symbols.insert(character, Symbol { material, marker }).is_some() {
                return Err(format!("`{character}` is in the legend twice"));
            }
        }
        if entry.kind == "object" {
            let name = entry.setting("name").unwrap_or_default();
            self.objects.push(entry.object(name, &entry.name)?);
        } else if entry.kind == "route" {
            let object = entry.object(&entry.name, "route")?;
            self.routes.push(Route { object, characters: entry.characters, line: entry.line });
        }
        Ok(())
    }
}

impl Entry {
    fn parse(line: usize, text: &str) -> Result<Self, String> {
        const FORM: &str = "write `m = material NAME`, `P = object CLASS` or `123 = route NAME`";
        let text = text.trim_start();
        // The first character is always a symbol, so that `=` can be one.
        let equals =
            text.char_indices().skip(1).find(|&(_, character)| character == '=').ok_or(FORM)?.0;
        let characters =
            text[..equals].chars().filter(|character| !character.is_whitespace()).collect();
        let mut words = words(&text[equals + 1..])?.into_iter();
        let (kind, name) = words.next().zip(words.next()).ok_or(FORM)?;
        if !["material", "object", "route"].contains(&kind.as_str()) || name.contains('=') {
            return Err(FORM.into());
        }
        let mut entry = Self { line, characters, kind, name, settings: Vec::new() };
        for word in words {
            let (key, value) = word.split_once('=').unwrap_or((&word, "true"));
            if key.is_empty() || value.is_empty() {
                return Err("write a setting as `key=value`, with no spaces around `=`".into());
            }
            if entry.setting(key).is_some() {
                return Err(format!("`{key}` is given twice"));
            }
            entry.settings.push((key.into(), value.into()));
        }
        Ok(entry)
    }

    fn setting(&self, name: &str) -> Option<&str> {
        self.settings.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    fn define(&self, level: &mut Level) -> Result<(), String> {
        let mut material = match level.find(&self.name) {
            Some(id) => level.materials()[id.index()].clone(),
            None => materials::built_in(&self.name),
        };
        for (key, value) in &self.settings {
            match (key.as_str(), property(value)?) {
                ("solid", Property::Bool(solid)) => material.solid = solid,
                ("cost", Property::Number(cost)) => material.cost = cost as f32,
                ("sight", Property::Number(share)) => material.sight = share as f32,
                ("sound", Property::Number(share)) => material.sound = share as f32,
                ("height", Property::Number(height)) => material.height = Some(height as f32),
                _ => {
                    return Err(format!(
                        "a material takes `solid`, and numbers for `cost`, `sight`, `sound` and `height`, not `{key}={value}`"
                    ));
                }
            }
        }
        level.define(material).map(drop).map_err(|error| error.to_string())
    }

    fn object(&self, name: &str, class: &str) -> Result<Object, String> {
        let properties = (self.settings.iter())
            .filter(|(key, _)| key != "name" && key != "on")
            .map(|(key, value)| Ok((key.clone(), property(value)?)))
            .collect::<Result<_, String>>()?;
        Ok(Object { name: name.into(), class: class.into(), properties, ..Object::default() })
    }
}

/// Splits at spaces outside double quotes, and stops at a `//` comment.
fn words(text: &str) -> Result<Vec<String>, String> {
    let mut words = vec![String::new()];
    let mut quoted = false;
    for (at, character) in text.char_indices() {
        let last = words.len() - 1;
        match character {
            '"' => quoted = !quoted,
            '/' if !quoted && words[last].is_empty() && text[at..].starts_with("//") => break,
            _ if !quoted && character.is_whitespace() => words.push(String::new()),
            _ => words[last].push(character),
        }
    }
    words.retain(|word| !word.is_empty());
    if quoted { Err("a quote is not closed".into()) } else { Ok(words) }
}

fn property(value: &str) -> Result<Property, String> {
    let number = |text: &str| text.parse().ok().filter(|number: &f64| number.is_finite());
    if let Ok(flag) = value.parse() {
        Ok(Property::Bool(flag))
    } else if let Some(number) = number(value) {
        Ok(Property::Number(number))
    } else if number(&value.replace(',', ".")).is_some() {
        Err(format!("`{value}` is ambiguous; write decimals with a point, and no other comma"))
    } else {
        Ok(Property::Text(value.into()))
    }
}
