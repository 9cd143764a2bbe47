//! Reads the grid maps of the Moving AI benchmarks.

use std::path::Path;

use wits::{Level, MaterialId};

use crate::{Error, materials};

const HEADER_WORDS: [&str; 3] = ["type", "height", "width"];

/// Whether the text starts with a Moving AI header.
pub(crate) fn recognizes(text: &str) -> bool {
    let mut words = text.lines().filter(|line| !is_comment(line)).flat_map(str::split_whitespace);
    words.next().is_some_and(|word| HEADER_WORDS.iter().any(|key| word.eq_ignore_ascii_case(key)))
}

/// No cell is written `#` or `/`, so neither can start a row.
fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    line.is_empty() || line.starts_with('#') || line.starts_with("//")
}

pub(crate) fn read(path: &Path, text: &str) -> Result<Level, Error> {
    let mut lines =
        (1..).zip(text.lines()).filter(|(_, line)| !is_comment(line)).map(|(n, l)| (n, l.trim()));
    let (mut last, mut level) = read_header(path, &mut lines)?;
    let (width, depth) = (level.width() as usize, level.depth());
    for z in 0..depth {
        let Some((number, row)) = lines.next() else {
            let message = format!("the map ends after {z} rows, but its height is {depth}");
            return Err(Error::at(path, last, message));
        };
        last = number;
        let count = row.chars().count();
        if count != width {
            let message = format!("this row has {count} cells, but the map's width is {width}");
            return Err(Error::at(path, number, message));
        }
        for (x, character) in (0..).zip(row.chars()) {
            let material = match character {
                '.' | 'G' | 'S' => continue,
                '@' | 'O' | 'T' => Some(MaterialId::WALL),
                'W' => materials::find(&mut level, "water").ok().flatten(),
                _ => None,
            };
            let material = material.ok_or_else(|| {
                let column = x + 1;
                let message = format!(
                    "`{character}` in column {column} is not a cell: `.`, `G` and `S` are open; `@`, `O`, `T` and `W` are not"
                );
                Error::at(path, number, message)
            })?;
            level.set(x, z as i32, material).map_err(|error| Error::at(path, number, error))?;
        }
    }
    match lines.next() {
        Some((number, _)) => {
            Err(Error::at(path, number, format!("the map has more rows than its height, {depth}")))
        }
        None => Ok(level),
    }
}

/// Reads up to the line `map`, and returns that line's number and an empty level of the stated size.
fn read_header<'a>(
    path: &Path,
    lines: &mut impl Iterator<Item = (usize, &'a str)>,
) -> Result<(usize, Level), Error> {
    let (mut width, mut height) = (None, None);
    for (number, line) in lines {
        let fail = |message: String| Error::at(path, number, message);
        let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let side = match key.to_ascii_lowercase().as_str() {
            "type" => continue,
            "width" => &mut width,
            "height" => &mut height,
            "map" => {
                let (Some(width), Some(height)) = (width, height) else {
                    return Err(fail("`height` and `width` must come before `map`".into()));
                };
                let level = Level::new(width, height).map_err(|error| fail(error.to_string()))?;
                return Ok((number, level));
            }
            _ => {
                return Err(fail(format!(
                    "expected `type`, `height`, `width` or `map`, not `{key}`"
                )));
            }
        };
        let value = value.trim();
        let cells = value.parse().map_err(|_| {
            let most = Level::MAX_SIDE;
            fail(format!("`{key}` must be a whole number from 1 to {most}, not `{value}`"))
        })?;
        if side.replace(cells).is_some() {
            return Err(fail(format!("`{key}` is given twice")));
        }
    }
    Err(Error::new(path, "the header has no line `map`"))
}
