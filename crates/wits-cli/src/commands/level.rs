//! `wits level`: lists what a level file holds, and draws it.

mod model;

use std::path::PathBuf;
use std::process::ExitCode;

use wits_levels::{LayerKind, Listing, Object, Options};
use wits_sandbox::picture::{self, Drawing, View};

use crate::failure::{Outcome, bail, failure};
use crate::floor::FloorOption;
use crate::inputs::Inputs;
use crate::output::{self, Output};

#[derive(clap::Args)]
pub struct Arguments {
    /// A text, Moving AI, Tiled, LDtk, glTF or OBJ file.
    file: PathBuf,
    /// Which level of an LDtk project; the first without it.
    #[arg(long, value_name = "LEVEL")]
    name: Option<String>,
    /// Prints each layer's name and count as JSON.
    #[arg(long)]
    json: bool,
    /// Draws the level.
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    #[command(flatten)]
    floor: FloorOption,
}

/// That of a scenario's navmesh, unless it gives one.
pub const USUAL_RADIUS: f32 = 0.3;
/// In pixels.
const PICTURE_SIDE: u32 = 1024;

#[derive(serde::Serialize)]
struct Layer {
    name: String,
    count: usize,
}

/// All that the command says of a file.
struct Shown {
    headline: String,
    lines: Vec<String>,
    layers: Vec<Layer>,
    picture: Option<(Drawing, View)>,
    refusal: Option<wits_levels::Error>,
}

pub fn run(arguments: Arguments) -> Outcome {
    let picture_takes_stdout = arguments.png.as_deref().is_some_and(output::is_stdout);
    if picture_takes_stdout && arguments.json {
        bail!("`--json` and `--png -` both need standard output; give the picture a file name");
    }
    let inputs = Inputs::default();
    let show = if wits_levels::is_model(&arguments.file) { model::show } else { show_tiles };
    let Shown { headline, lines, layers, picture, refusal } = show(&arguments, &inputs)?;
    inputs.protect_from(&[("--png", &arguments.png)])?;
    if let Some((path, (mut drawing, view))) = arguments.png.as_ref().zip(picture) {
        let name = arguments.file.file_name().unwrap_or_default().to_string_lossy();
        let caveat = if refusal.is_some() { "; cannot be navigated" } else { "" };
        drawing.caption(format!("{name}: {headline}{caveat}"));
        let bytes = picture::png(&drawing, &view).map_err(|why| failure!("cannot draw: {why}"))?;
        let mut out = Output::create(path)?;
        out.bytes(&bytes)?;
        out.finish()?;
    }
    let mut out = Output::stdout();
    if arguments.json {
        let layers = serde_json::to_string(&layers).map_err(|why| failure!("{why}"))?;
        out.line(format_args!(r#"{{"layers":{layers}}}"#))?;
    } else if !picture_takes_stdout {
        for line in [headline].into_iter().chain(lines) {
            out.line(wits::format::printable(&line))?;
        }
    }
    out.finish()?;
    if let Some(refusal) = refusal {
        eprintln!("warning: {refusal}");
    }
    Ok(ExitCode::SUCCESS)
}

fn show_tiles(arguments: &Arguments, inputs: &Inputs) -> Outcome<Shown> {
    let mut options = Options::default();
    options.name.clone_from(&arguments.name);
    let listing = wits_levels::list_from(&arguments.file, &options, |it| inputs.files().read(it))?;
    arguments.floor.of(None, arguments.png.is_some())?;
    let (level, layers) = (&listing.preview.level, listing.layers.iter());
    let title = format!("{} level {}", listing.format, listing.name);
    let draw = |_| (picture::level_file(&listing), View::of_level(level, PICTURE_SIDE));
    Ok(Shown {
        headline: format!("{}, {} x {} cells", title.trim_end(), level.width(), level.depth()),
        lines: describe(&listing),
        layers: layers.map(|it| Layer { name: it.name.clone(), count: it.count }).collect(),
        picture: arguments.png.as_ref().map(draw),
        refusal: listing.refusal,
    })
}

fn describe(listing: &Listing) -> Vec<String> {
    let (map, mut lines) = (&listing.preview, Vec::new());
    if listing.levels.len() > 1 {
        lines.push(format!("levels, for --name: {}", listing.levels.join(", ")));
    }
    if map.origin != wits::Vec2::ZERO {
        lines.push(format!("cell 0, 0 is tile {}, {} in the editor", map.origin.x, map.origin.y));
    }
    let layers = listing.layers.iter().map(|layer| {
        let unit = if layer.kind == LayerKind::Objects { "objects" } else { "cells" };
        format!("{:>9} {unit:<7}  {}", layer.count, layer.name)
    });
    section("layers", layers, &mut lines);
    let materials = (map.level.materials().iter().zip(listing.cells_by_material()))
        .filter(|&(_, count)| count > 0)
        .map(|(material, count)| format!("{count:>9} cells    {}", material.name));
    section("materials", materials, &mut lines);
    let objects = map.objects.iter().map(|object| {
        let place = format!("{:.2}, {:.2}", object.position.x, object.position.y);
        object_line(&format!("{place:>17}"), object)
    });
    section("objects", objects, &mut lines);
    lines
}

/// Adds a title and the first of its rows, if there are any.
fn section(title: &str, rows: impl Iterator<Item = String>, lines: &mut Vec<String>) {
    const MOST_ROWS: usize = 100;
    let mut rows = rows.peekable();
    lines.extend(rows.peek().map(|_| format!("{title}:")));
    lines.extend(rows.by_ref().take(MOST_ROWS));
    let more = rows.count();
    lines.extend((more > 0).then(|| format!("  and {more} more")));
}

fn object_line(place: &str, object: &Object) -> String {
    let keys: Vec<&str> = object.properties.iter().map(|(key, _)| key.as_str()).collect();
    let keys = if keys.is_empty() { String::new() } else { format!("({})", keys.join(", ")) };
    let parts = [&object.class, &object.name, &keys].map(String::as_str);
    let parts: Vec<&str> = parts.into_iter().filter(|part| !part.is_empty()).collect();
    format!("{place}  {}", parts.join(" ")).trim_end().to_owned()
}
