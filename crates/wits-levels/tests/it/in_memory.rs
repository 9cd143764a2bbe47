//! Loads levels from text in memory, and shows their cells as rows of characters.

use std::io;
use std::path::Path;

use wits_levels::{Error, Map, Options, load_from};

pub const YARD: &str = include_str!("samples/yard.txt");
pub const KEEP_TMX: &str = include_str!("samples/keep.tmx");
pub const KEEP_JSON: &str = include_str!("samples/keep.tmj");
pub const CAMP: &str = include_str!("samples/camp.ldtk");
pub const ROOM: &str = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nTOW.\n";

/// Loads a file whose name says nothing of its format.
pub fn read(bytes: impl AsRef<[u8]>) -> Result<Map, Error> {
    load_from("level", &Options::default(), |_| Ok(bytes.as_ref().into()))
}

/// Loads the first of several files.
pub fn read_files(files: &[(&str, &str)], options: &Options) -> Result<Map, Error> {
    load_from(files[0].0, options, |path| {
        let file = files.iter().find(|(name, _)| Path::new(name) == path);
        file.map(|&(_, text)| text.into()).ok_or(io::ErrorKind::NotFound.into())
    })
}

pub fn rows(map: &Map) -> Vec<String> {
    let letter = |x: u32, z: u32| match map.level.material(x as i32, z as i32).name.as_str() {
        "ground" => '.',
        "wall" => '#',
        "bush" => '*',
        "mud" => ',',
        "water" => '~',
        other => other.chars().next().unwrap(),
    };
    (0..map.level.depth()).map(|z| (0..map.level.width()).map(|x| letter(x, z)).collect()).collect()
}

/// Asserts that the file is refused on `line`, with a message that holds `cause`.
#[track_caller]
pub fn assert_refused(text: &str, line: impl Into<Option<usize>>, cause: &str) {
    let error = read(text).unwrap_err();
    assert!(error.message().contains(cause) && error.line() == line.into(), "{error}");
}
