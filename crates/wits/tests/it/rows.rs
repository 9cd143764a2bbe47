//! Holds the crate's folders to their rows: a folder may use only those on lower rows.

use std::path::{Path, PathBuf};

/// Lowest first.
const ROWS: [&[&str]; 10] = [
    &["base"],
    &["sense", "navigate", "steer"],
    &["scene"],
    &["brain"],
    &["decide"],
    &["format"],
    &["sim"],
    &["save"],
    &["world"],
    &["record", "debug"],
];
const TECHNIQUES: [&str; 6] = ["tree", "machine", "utility", "planner", "htn", "jobs"];

/// Every source file under a folder, with its code but not its comments.
fn sources(folder: &Path) -> Vec<(PathBuf, String)> {
    let read = |path: PathBuf| {
        if path.is_dir() {
            return sources(&path);
        }
        let text = std::fs::read_to_string(&path).unwrap();
        vec![(path, text.lines().filter(|line| !line.trim_start().starts_with("//")).collect())]
    };
    std::fs::read_dir(folder).unwrap().flat_map(|entry| read(entry.unwrap().path())).collect()
}

#[test]
fn a_folder_uses_only_lower_rows() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for (row, folder) in ROWS
        .iter()
        .enumerate()
        .flat_map(|(row, folders)| folders.iter().map(move |folder| (row, folder)))
    {
        for (path, code) in sources(&source.join(folder)) {
            // Going through the crate's root would hide which row a name comes from.
            for used in code
                .split("crate::")
                .skip(1)
                .map(|rest| rest.split(|letter: char| !letter.is_alphanumeric()).next().unwrap())
            {
                let is_lower = ROWS[..row].iter().any(|lower| lower.contains(&used));
                assert!(is_lower || used == *folder, "{} uses crate::{used}", path.display());
            }
        }
    }
}

#[test]
fn no_technique_knows_another() {
    let decide = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/decide");
    for technique in TECHNIQUES {
        for (path, code) in sources(&decide.join(technique)) {
            let depth = path.strip_prefix(&decide).unwrap().components().count();
            let up_to_decide = "super::".repeat(depth - usize::from(path.ends_with("mod.rs")));
            for other in TECHNIQUES.into_iter().filter(|other| *other != technique) {
                let names_it = ["decide::", &up_to_decide]
                    .iter()
                    .any(|up| code.contains(&format!("{up}{other}")));
                assert!(!names_it, "{} uses {other}", path.display());
            }
        }
    }
}

#[test]
fn the_simulation_does_not_name_the_world() {
    for (path, code) in sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/sim")) {
        let mut words = code.split(|letter: char| !letter.is_alphanumeric());
        assert!(words.all(|word| word != "World"), "{} names World", path.display());
    }
}

#[test]
fn every_folder_has_a_row() {
    for entry in std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).unwrap() {
        let path = entry.unwrap().path();
        let has_row = ROWS.iter().any(|row| row.iter().any(|folder| path.ends_with(folder)));
        assert!(has_row || path.is_file(), "{}", path.display());
    }
}
