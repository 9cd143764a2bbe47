//! Gives everyone a name of their own, for the trace, the script and `--set`.

use std::collections::{BTreeMap, BTreeSet};

pub(super) struct Labels {
    /// The labels written in the files. A generated label avoids them.
    written: BTreeSet<String>,
    given: BTreeSet<String>,
    /// The last number used after each stem.
    counts: BTreeMap<String, usize>,
}

impl Labels {
    pub fn new<'a>(written: impl Iterator<Item = &'a str>) -> Self {
        let written = written.map(Into::into).collect();
        Self { written, given: BTreeSet::new(), counts: BTreeMap::new() }
    }

    pub fn is_given(&self, name: &str) -> bool {
        self.given.contains(name)
    }

    /// `name`, or `name#2` when it comes again, or with no name `guard1` for the kind `guard`.
    pub fn give(&mut self, name: &str, kind: &str) -> String {
        let (stem, first) = match (name, kind) {
            ("", "") => ("object".into(), 1),
            ("", _) => (kind.to_lowercase(), 1),
            _ if self.given.insert(name.into()) => return name.into(),
            _ => (format!("{name}#"), 2),
        };
        let count = self.counts.entry(stem.clone()).or_insert(first - 1);
        loop {
            *count += 1;
            let label = format!("{stem}{count}");
            if !self.written.contains(&label) && self.given.insert(label.clone()) {
                return label;
            }
        }
    }
}
