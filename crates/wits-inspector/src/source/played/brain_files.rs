//! A run's brain files on disk, watched for edits.

use std::path::PathBuf;

use wits::format::Watcher;
use wits::{Brain, Registry};
use wits_sandbox::Error;

pub struct BrainFiles {
    watcher: Watcher,
    files: Vec<File>,
}

struct File {
    path: PathBuf,
    /// The last version that loaded.
    brain: Brain,
    problem: Option<String>,
}

impl BrainFiles {
    /// Watches each file, which is to hold the brain beside it.
    pub fn new(
        registry: &Registry,
        files: impl Iterator<Item = (PathBuf, Brain)>,
    ) -> Result<Self, Error> {
        let watcher = Watcher::new(registry);
        let watcher =
            watcher.map_err(|why| Error::Other(format!("cannot watch the brain files: {why}")))?;
        let files = files.map(|(path, brain)| File { path, brain, problem: None }).collect();
        Ok(Self { watcher, files })
    }

    /// The brains that have been edited since they were last given. It does not wait.
    pub fn poll(&mut self) -> Vec<Brain> {
        if self.watcher.poll().is_empty() { Vec::new() } else { self.read() }
    }

    /// The same, from reading every file now. The watcher does not tell which one a problem is from.
    pub fn read(&mut self) -> Vec<Brain> {
        let mut edited = Vec::new();
        for file in &mut self.files {
            let name = file.brain.name().to_owned();
            file.problem = match self.watcher.load(&file.path) {
                Ok(brain) if brain.name() != name => {
                    let (path, new) = (file.path.display(), brain.name());
                    let cause =
                        format!("{path} now holds the brain `{new}`, and the run needs `{name}`");
                    Some(Error::Other(cause).to_string())
                }
                Ok(brain) => {
                    if !texts(&brain).eq(texts(&file.brain)) {
                        edited.push(brain.clone());
                    }
                    file.brain = brain;
                    None
                }
                Err(problems) => Some(problems.to_string()),
            };
        }
        edited
    }

    /// A mistake in a file that several brains share is told once.
    pub fn problems(&self) -> Vec<String> {
        let mut problems: Vec<_> =
            self.files.iter().filter_map(|file| file.problem.clone()).collect();
        problems.sort();
        problems.dedup();
        problems
    }

    /// The last version of each that loaded.
    pub fn brains(&self) -> Vec<Brain> {
        self.files.iter().map(|file| file.brain.clone()).collect()
    }

    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.iter().map(|file| &file.path)
    }
}

pub fn texts(brain: &Brain) -> impl Iterator<Item = &str> {
    brain.sources().map(|(_, text)| text)
}
