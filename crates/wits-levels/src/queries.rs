//! Reads path queries from Moving AI `.scen` files.

use std::path::Path;

use wits::Vec2;

use crate::{Error, files};

/// One row of a `.scen` file. Its points are as written: on a grid they name cells, so the middle
/// of the start cell is `start.floor() + 0.5`; on a navmesh they are exact.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Query {
    /// Where the path starts.
    pub start: Vec2,
    /// Where it ends.
    pub goal: Vec2,
    /// The published length of the shortest path.
    pub length: f64,
    /// The row's line in the file, counted from 1.
    pub line: usize,
}

/// Reads a `.scen` file.
pub fn load_queries(path: impl AsRef<Path>) -> Result<Vec<Query>, Error> {
    let path = path.as_ref();
    parse_queries(path, &files::lossy_text(path)?)
}

/// Reads the text of a `.scen` file; `path` names it in errors.
pub fn parse_queries(path: impl AsRef<Path>, text: &str) -> Result<Vec<Query>, Error> {
    let mut queries = Vec::new();
    for (line, row) in (1..).zip(text.lines()) {
        let row = row.trim();
        let is_version = row.get(..7).is_some_and(|word| word.eq_ignore_ascii_case("version"));
        if !(row.is_empty() || is_version || row.starts_with('#') || row.starts_with("//")) {
            queries.push(parse_row(row, line).map_err(|why| Error::at(path.as_ref(), line, why))?);
        }
    }
    Ok(queries)
}

/// The map's name may hold spaces, so the numbers are counted from the row's end.
fn parse_row(row: &str, line: usize) -> Result<Query, String> {
    const COLUMNS: &str = "bucket, map, width, height, start x, start z, goal x, goal z, length";
    let row = row.split_once(" #").or_else(|| row.split_once("\t#")).map_or(row, |(row, _)| row);
    let count = row.split_whitespace().count();
    // An extra column must not pass for a part of the map's name, or every number would shift.
    let tabbed = row.split('\t').filter(|field| !field.trim().is_empty()).count();
    let name_ends_in_number =
        row.split_whitespace().nth_back(7).is_some_and(|word| word.parse::<f64>().is_ok());
    if count < 9 || (count > 9 && tabbed != 9 && name_ends_in_number) {
        return Err(format!(
            "this row has {count} columns, but needs 9, parted by tabs or spaces: {COLUMNS}"
        ));
    }
    let mut numbers = [0.0; 7];
    let fields = row.split_whitespace().rev().zip(COLUMNS.rsplit(", "));
    for (number, (field, column)) in numbers.iter_mut().rev().zip(fields) {
        *number =
            field.parse().ok().filter(|&n: &f64| (n as f32).is_finite()).ok_or_else(|| {
                let hint = if field.contains(',') { "; write decimals with a point" } else { "" };
                format!("the {column} must be a finite number, not `{field}`{hint}")
            })?;
    }
    let [_, _, start_x, start_z, goal_x, goal_z, length] = numbers;
    let point = |x: f64, z: f64| Vec2::new(x as f32, z as f32);
    Ok(Query { start: point(start_x, start_z), goal: point(goal_x, goal_z), length, line })
}
