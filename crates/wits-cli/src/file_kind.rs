//! Tells what kind of file a path holds.

use std::path::Path;

use wits::format::{load_yaml, read_bytes};

use crate::failure::Outcome;

#[derive(Clone, Copy, PartialEq)]
pub enum FileKind {
    Brain,
    /// Declarations, behaviors and kinds for brains to `import`, with no root of its own.
    Library,
    Scenario,
    Level,
    Mesh,
    Model,
    Queries,
}

/// By extension, and for YAML and JSON by the keys at the top. YAML that does not parse is an error.
pub fn of(path: &Path) -> Outcome<FileKind> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_yaml = matches!(extension.as_str(), "yaml" | "yml");
    match extension.as_str() {
        "mesh" => return Ok(FileKind::Mesh),
        _ if wits_levels::is_model(path) => return Ok(FileKind::Model),
        "scen" => return Ok(FileKind::Queries),
        "tmx" | "tmj" | "ldtk" | "map" => return Ok(FileKind::Level),
        _ => {}
    }
    let text = wits::format::read_text(path).unwrap_or_default();
    if !is_yaml && !text.contains("wits:") && !text.contains("\"wits\"") {
        return Ok(FileKind::Level);
    }
    // A large file is not parsed twice if a line says what it is.
    for (key, kind) in [("\nscenario:", FileKind::Scenario), ("\nbrain:", FileKind::Brain)] {
        if text.len() > 1 << 20 && text.contains(key) {
            return Ok(kind);
        }
    }
    Ok(match wits_text::FileKind::of(&load_yaml(path, &"".into(), &read_bytes)?) {
        wits_text::FileKind::Brain => FileKind::Brain,
        wits_text::FileKind::Library => FileKind::Library,
        wits_text::FileKind::Scenario => FileKind::Scenario,
    })
}
