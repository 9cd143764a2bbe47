//! Keeps the problems of the open files, and of the files that those take in, up to date.

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use wits_text::Diagnostic;

use crate::files::{Files, Lines};

#[derive(Default)]
pub(crate) struct Diagnostics {
    /// What the check of each open file of Wits' found.
    found: BTreeMap<PathBuf, Vec<Diagnostic>>,
    /// The files that have changed since.
    changed: BTreeSet<PathBuf>,
    /// The URI under which the client was last told of each file.
    told: BTreeMap<PathBuf, String>,
}

impl Diagnostics {
    pub fn doubt(&mut self, path: PathBuf) {
        self.changed.insert(path);
    }

    pub fn doubt_all(&mut self, files: &Files) {
        self.changed.extend(files.open.keys().cloned());
    }

    /// The problems in one file, whichever check found them.
    pub fn of(&self, path: &Path) -> Vec<&Diagnostic> {
        let mut all = Vec::new();
        for found in self.found.values().flatten().filter(|it| it.at.file == path) {
            if !all.iter().any(|it: &&Diagnostic| {
                it.at.range.start == found.at.range.start && it.message == found.message
            }) {
                all.push(found);
            }
        }
        all
    }

    /// Checks again what the changes bear on, and gives the parameters of each notification to send.
    pub fn refresh(&mut self, files: &Files) -> Vec<Value> {
        let (changed, project) = (std::mem::take(&mut self.changed), &files.project);
        if changed.is_empty() {
            return Vec::new();
        }
        // A library's problems depend on the brains that take it in, too.
        let below: BTreeSet<_> = changed
            .iter()
            .filter(|it| project.kind(it).is_some())
            .flat_map(|it| project.files(it))
            .collect();
        let is_manifest = |it: &PathBuf| {
            it.ends_with(wits::format::MANIFEST_NAME) || project.manifest.as_ref() == Some(it)
        };
        let is_stale = |path: &&PathBuf| {
            below.contains(*path)
                || changed.iter().any(is_manifest)
                || self.found.contains_key(*path)
                    && project.files(path).iter().any(|it| changed.contains(it))
        };
        let stale: BTreeSet<_> = files.open.keys().filter(is_stale).chain(&changed).collect();
        let mut touched = BTreeSet::new();
        for path in stale {
            let is_ours = files.open.contains_key(path) && project.kind(path).is_some();
            let new = is_ours.then(|| {
                catch_unwind(AssertUnwindSafe(|| project.problems(path))).unwrap_or_default()
            });
            for found in self.found.remove(path).iter().chain(&new) {
                touched.extend(found.iter().map(|it| it.at.file.clone()).chain([path.clone()]));
            }
            self.found.extend(new.map(|new| (path.clone(), new)));
        }
        touched.into_iter().map(|path| self.notification(path, files)).collect()
    }

    fn notification(&mut self, path: PathBuf, files: &Files) -> Value {
        let (open, lines) = (files.open.get(&path), files.lines(&path));
        let known = self.told.get(&path).filter(|_| open.is_none()).cloned();
        let uri = known.unwrap_or_else(|| files.uri(&path));
        let all: Vec<_> = self.of(&path).into_iter().map(|it| to_protocol(it, &lines)).collect();
        let mut params = json!({ "uri": uri, "diagnostics": all });
        open.and_then(|open| open.version).inspect(|version| params["version"] = json!(version));
        self.told.insert(path, uri);
        params
    }
}

pub(crate) fn to_protocol(
    Diagnostic { at, message, help, is_warning, .. }: &Diagnostic,
    lines: &Lines,
) -> Value {
    let message = help.as_ref().map_or(message.clone(), |help| format!("{message}; {help}"));
    let severity = if *is_warning { 2 } else { 1 };
    json!({ "range": lines.span(&at.range), "severity": severity, "source": "wits", "message": message })
}
