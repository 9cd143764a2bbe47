//! Other people's Tiled and LDtk files, against counts made with other readers.

use std::fs;
use std::path::PathBuf;

use wits_levels::{Options, list};

#[test]
#[ignore = "needs WITS_CORPUS"]
fn corpus_layers_have_their_expected_counts() {
    let folder =
        PathBuf::from(std::env::var_os("WITS_CORPUS").expect("WITS_CORPUS")).join("levels");
    let table = fs::read_to_string(folder.join("expected.tsv")).unwrap();
    assert!(table.lines().count() > 1);
    for row in table.lines().skip(1) {
        let [file, level, layer, count] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("not four columns: {row}");
        };
        let mut options = Options::default();
        options.name = (level != "-").then(|| level.into());
        let listing = list(folder.join(file), &options).unwrap_or_else(|error| panic!("{error}"));
        let found = listing.layers.iter().find(|found| found.name == layer);
        assert_eq!(found.map(|found| found.count), Some(count.parse().unwrap()), "{row}");
    }
}
