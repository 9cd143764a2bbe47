//! The brains and scenarios of the project.

use std::path::{Path, PathBuf};

fn files(folder: &Path, found: &mut Vec<PathBuf>) {
    let mut paths: Vec<_> =
        std::fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    for path in paths {
        let name = path.file_name().unwrap().to_string_lossy();
        if !path.is_dir() {
            found.push(path);
        } else if !name.starts_with('.') && !["target", "node_modules", "fuzz"].contains(&&*name) {
            files(&path, found);
        }
    }
}

fn with_ending(endings: &[&str]) -> impl Iterator<Item = (PathBuf, String)> {
    let mut found = Vec::new();
    files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize().unwrap(), &mut found);
    found.retain(|path| {
        path.extension().is_some_and(|it| endings.iter().any(|ending| it == *ending))
    });
    found.into_iter().filter_map(|path| Some((path.clone(), std::fs::read_to_string(path).ok()?)))
}

fn is_ours(text: &str) -> bool {
    wits::format::parse_yaml("", text).is_ok_and(|file| file["wits"].is_given())
}

pub fn on_disk() -> Vec<(PathBuf, String)> {
    with_ending(&["yaml", "yml", "json"])
        .filter(|(_, text)| text.contains("wits") && is_ours(text))
        .collect()
}

/// Those on the disk, and those in the manual.
pub fn all() -> Vec<(PathBuf, String)> {
    let mut all = on_disk();
    for (page, text) in with_ending(&["md"]) {
        let blocks = text.split("```yaml\n").skip(1).filter_map(|it| it.split("```").next());
        all.extend(blocks.filter(|it| is_ours(it)).map(|block| (page.clone(), block.into())));
    }
    all
}
