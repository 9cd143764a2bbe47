//! `wits level`: lists what a level file holds, and draws it.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use wits_levels::{LayerKind, Listing, Options};
use wits_sandbox::picture;

use crate::failure::{Outcome, bail, failure};
use crate::inputs::Inputs;
use crate::output::{self, Output};

#[derive(clap::Args)]
pub struct Arguments {
    /// A text, Moving AI, Tiled or LDtk file.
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
}

#[derive(serde::Serialize)]
struct Report<'a> {
    layers: Vec<Layer<'a>>,
}

#[derive(serde::Serialize)]
struct Layer<'a> {
    name: &'a str,
    count: usize,
}

pub fn run(arguments: Arguments) -> Outcome {
    let picture_takes_stdout = arguments.png.as_deref().is_some_and(output::is_stdout);
    if picture_takes_stdout && arguments.json {
        bail!("`--json` and `--png -` both need standard output; give the picture a file name");
    }
    let mut options = Options::default();
    options.name = arguments.name;
    let inputs = Inputs::default();
    let listing = wits_levels::list_from(&arguments.file, &options, |it| inputs.files().read(it))?;
    inputs.protect_from(&[("--png", &arguments.png)])?;
    if let Some(path) = &arguments.png {
        write_png(path, &arguments.file, &listing)?;
    }
    let mut out = Output::stdout();
    if arguments.json {
        let layers = (listing.layers.iter())
            .map(|layer| Layer { name: &layer.name, count: layer.count })
            .collect();
        out.line(serde_json::to_string(&Report { layers }).map_err(|why| failure!("{why}"))?)?;
    } else if !picture_takes_stdout {
        for line in describe(&listing) {
            out.line(wits::format::printable(&line))?;
        }
    }
    out.finish()?;
    if let Some(refusal) = &listing.refusal {
        eprintln!("warning: {refusal}");
    }
    Ok(ExitCode::SUCCESS)
}

fn write_png(path: &Path, file: &Path, listing: &Listing) -> Outcome<()> {
    const LONGEST_SIDE: u32 = 1024;
    let mut drawing = picture::level_file(listing);
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let caveat = if listing.refusal.is_some() { "; cannot be navigated" } else { "" };
    drawing.caption(format!("{name}: {}{caveat}", headline(listing)));
    let view = picture::View::of_level(&listing.preview.level, LONGEST_SIDE);
    let bytes = picture::png(&drawing, &view).map_err(|why| failure!("cannot draw: {why}"))?;
    let mut out = Output::create(path)?;
    out.bytes(&bytes)?;
    out.finish()
}

fn headline(listing: &Listing) -> String {
    let level = &listing.preview.level;
    let title = format!("{} level {}", listing.format, listing.name);
    format!("{}, {} x {} cells", title.trim_end(), level.width(), level.depth())
}

fn describe(listing: &Listing) -> Vec<String> {
    const MOST_OBJECTS: usize = 100;
    let map = &listing.preview;
    let mut lines = vec![headline(listing)];
    if listing.levels.len() > 1 {
        lines.push(format!("levels, for --name: {}", listing.levels.join(", ")));
    }
    if map.origin != wits::Vec2::ZERO {
        lines.push(format!("cell 0, 0 is tile {}, {} in the editor", map.origin.x, map.origin.y));
    }
    let mut section = |title: &str, rows: Vec<String>| {
        if !rows.is_empty() {
            lines.push(format!("{title}:"));
            lines.extend(rows);
        }
    };
    let layers = listing.layers.iter().map(|layer| {
        let unit = if layer.kind == LayerKind::Objects { "objects" } else { "cells" };
        format!("{:>9} {unit:<7}  {}", layer.count, layer.name)
    });
    section("layers", layers.collect());
    let materials = (map.level.materials().iter().zip(listing.cells_by_material()))
        .filter(|&(_, count)| count > 0)
        .map(|(material, count)| format!("{count:>9} cells    {}", material.name));
    section("materials", materials.collect());
    let objects = map.objects.iter().take(MOST_OBJECTS).map(|object| {
        let place = format!("{:.2}, {:.2}", object.position.x, object.position.y);
        let keys: Vec<&str> = object.properties.iter().map(|(key, _)| key.as_str()).collect();
        let keys = if keys.is_empty() { String::new() } else { format!("({})", keys.join(", ")) };
        let parts = [&object.class, &object.name, &keys].map(String::as_str);
        let parts: Vec<&str> = parts.into_iter().filter(|part| !part.is_empty()).collect();
        format!("{place:>17}  {}", parts.join(" ")).trim_end().to_owned()
    });
    let more = map.objects.len().saturating_sub(MOST_OBJECTS);
    section("objects", objects.chain((more > 0).then(|| format!("  and {more} more"))).collect());
    lines
}
