//! Reads maps typed as rows of characters, with an optional legend below them.

mod legend;

use std::path::Path;

use wits::{Level, Vec2};

use self::legend::{Legend, Marker};
use crate::limits::{Budget, MAX_OBJECTS};
use crate::{Error, Map, Object, Options};

pub(crate) fn read(path: &Path, text: &str, options: &Options) -> Result<Map, Error> {
    let lines = (1..)
        .zip(text.lines().map(str::trim_end))
        .filter(|(_, line)| !line.trim_start().starts_with("//"))
        .skip_while(|(_, line)| line.is_empty());
    let rows = lines.clone().take_while(|(_, line)| !is_legend_header(line));
    let (mut width, mut depth) = (0, 0);
    for (count, (_, row)) in (1..).zip(rows.clone()).filter(|(_, (_, row))| !row.is_empty()) {
        width = width.max(row.chars().count() as u32);
        depth = count;
    }
    if depth == 0 {
        return Err(Error::new(path, "the map has no rows; draw it with `#` and `.`"));
    }
    let mut level = Level::new(width, depth).map_err(|error| Error::new(path, error))?;
    let entries = lines.skip_while(|(_, line)| !is_legend_header(line)).skip(1);
    let mut legend = Legend::read(path, entries, &mut level, options)?;

    let (mut objects, mut budget) = (Vec::new(), Budget::objects());
    let mut stops: Vec<Vec<Option<Vec2>>> =
        legend.routes.iter().map(|route| vec![None; route.characters.len()]).collect();
    for (z, (number, row)) in (0..).zip(rows) {
        for (x, character) in (0..).zip(row.chars()) {
            let fail = |why: &str| {
                Error::at(path, number, format!("`{character}` in column {} {why}", x + 1))
            };
            let symbol =
                legend.symbol(character, &mut level).ok_or_else(|| fail(unknown(character)))?;
            level.set(x, z, symbol.material).map_err(|error| Error::at(path, number, error))?;
            let position = Level::center(x, z);
            match symbol.marker {
                Marker::None => {}
                Marker::Object(_) if objects.len() == MAX_OBJECTS => {
                    return Err(fail(&format!("is past the limit of {MAX_OBJECTS} objects")));
                }
                Marker::Object(at) => {
                    let size = legend.objects[at].memory_size();
                    budget.spend(size).map_err(|why| Error::at(path, number, why))?;
                    objects.push(Object { position, ..legend.objects[at].clone() });
                }
                Marker::Stop { route, stop } => {
                    if stops[route][stop].replace(position).is_some() {
                        return Err(fail("is a point of a route, and is on the map twice"));
                    }
                }
            }
        }
    }
    for (route, stops) in legend.routes.into_iter().zip(stops) {
        if let Some(missing) = stops.iter().position(Option::is_none) {
            let (character, name) = (route.characters[missing], &route.object.name);
            let message = format!("point `{character}` of route `{name}` is not on the map");
            return Err(Error::at(path, route.line, message));
        }
        let points: Vec<Vec2> = stops.into_iter().flatten().collect();
        objects.push(Object { position: points[0], points, ..route.object });
    }
    Ok(Map { level, objects, origin: Vec2::ZERO })
}

fn is_legend_header(line: &str) -> bool {
    line.trim_start().trim_end_matches(':').eq_ignore_ascii_case("legend")
}

fn unknown(character: char) -> &'static str {
    match character {
        '\t' => "is a tab, which has no fixed width; use spaces or `.`",
        _ => {
            "is not a cell: use `#` wall, `.` ground, `*` bush, `,` mud, `~` water, `H` ladder or `-` platform, or give it a meaning under a line `legend:`"
        }
    }
}
