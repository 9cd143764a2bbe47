//! The manual stays true: its examples load, its links lead somewhere, and its reference is fresh.

use std::path::{Path, PathBuf};

use crate::folder::Folder;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn pages() -> Vec<(PathBuf, String)> {
    let folders =
        ["docs", "docs/games"].map(|folder| std::fs::read_dir(root().join(folder)).unwrap());
    let files = folders
        .into_iter()
        .flatten()
        .map(|entry| entry.unwrap().path())
        .chain([root().join("README.md")]);
    let pages = files.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages
        .map(|path| (path.clone(), std::fs::read_to_string(path).unwrap().replace("\r\n", "\n")))
        .collect()
}

#[test]
fn the_reference_of_nodes_and_functions_is_fresh() {
    let head = "# Nodes and functions\n\nGenerated from the registry: `WITS_BLESS=1 cargo test --workspace reference` writes it again.\n\n";
    let (path, fresh) = (
        root().join("docs/nodes.md"),
        format!("{head}{}", wits::format::reference(&wits::Registry::new())),
    );
    if std::env::var_os("WITS_BLESS").is_some() {
        std::fs::write(&path, &fresh).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap().replace("\r\n", "\n") == fresh,
        "docs/nodes.md is stale; see its first line"
    );
}

/// A whole file starts with `wits: 1`, and is named after its brain so that later examples can use it.
#[test]
fn every_whole_yaml_example_is_valid_and_every_other_parses() {
    let mut whole = 0;
    for (page, text) in pages() {
        let folder = Folder::with(&[]);
        for block in text.split("```yaml\n").skip(1).map(|rest| rest.split("```").next().unwrap()) {
            let spec = wits::format::parse_yaml(&page.display().to_string(), block).unwrap();
            if spec["wits"].is_given() {
                let name = format!("{}.yaml", spec["brain"].text().unwrap_or("example"));
                folder.write(&name, block);
                let ran = folder.run(&format!(
                    "{} {name}",
                    if spec["scenario"].is_given() { "test" } else { "check" }
                ));
                assert_eq!(ran.status, 0, "{}: {}{}", page.display(), ran.out, ran.errors);
                whole += 1;
            }
        }
    }
    assert!(whole >= 5);
}

#[test]
fn every_link_leads_to_a_file_and_the_readme_lists_every_page() {
    let readme = std::fs::read_to_string(root().join("README.md")).unwrap();
    for (page, text) in pages() {
        let prose: String = text.split('`').step_by(2).collect();
        for link in prose
            .split("](")
            .skip(1)
            .map(|rest| rest.split([')', '#']).next().unwrap())
            .filter(|link| !link.contains("://"))
        {
            assert!(
                page.parent().unwrap().join(link).exists(),
                "{} links to {link}",
                page.display()
            );
        }
        let name = page.file_name().unwrap().to_string_lossy();
        assert!(
            name == "README.md" || readme.contains(&format!("/{name})")),
            "the README does not list {name}"
        );
    }
}
