//! The brain files that a world has read, and reading them again when they have been edited.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use wits::save::Report;
use wits::{Brain, Registry, World};

use crate::fault::Fallible;
use crate::files::{canonical, split};

#[derive(Default)]
pub struct Brains {
    /// By their canonical paths in Godot.
    files: BTreeMap<String, File>,
    /// The paths of the files of smart objects' kinds.
    pub kinds: Vec<String>,
}

#[derive(Default)]
struct File {
    /// What the world calls the last version that compiled.
    name: Option<String>,
    /// Of the last attempt. Godot's times of change are in whole seconds, so bytes are compared.
    sources: Vec<(PathBuf, Option<Vec<u8>>)>,
}

impl Brains {
    /// The world's brain from this file, which is read unless it has been with success.
    pub fn get(&mut self, path: &str, world: &mut World) -> Fallible<Brain> {
        let path = &canonical(path);
        if self.name(path).is_none() {
            self.read(path, world)?;
        }
        let brain = self.name(path).and_then(|name| world.brain(name));
        Ok(brain.ok_or_else(|| format!("the world has lost the brain of {path}"))?.clone())
    }

    /// Whether the file has been read, and has never compiled.
    pub fn is_broken(&self, path: &str) -> bool {
        self.files.get(&canonical(path)).is_some_and(|file| file.name.is_none())
    }

    fn name(&self, path: &str) -> Option<&str> {
        self.files.get(path)?.name.as_deref()
    }

    /// The paths of the brains that have a file which is not as it was last read.
    pub fn edited(&self) -> Vec<String> {
        let is_edited = |(path, file): &(&String, &File)| {
            let (scheme, _) = split(path);
            file.sources.iter().any(|(source, bytes)| scheme.read(source).ok() != *bytes)
        };
        self.files.iter().filter(is_edited).map(|(path, _)| path.clone()).collect()
    }

    /// Compiles a brain and gives it to the world. After an error its former version runs on.
    pub fn read(&mut self, path: &str, world: &mut World) -> Fallible<Report> {
        let ((scheme, own), sources) = (split(path), RefCell::new(Vec::new()));
        let mut registry = Registry::new();
        self.kinds.iter().for_each(|path| _ = registry.kinds_file(canonical(path)));
        let brain = Brain::load_from(own, &registry, &|source: &Path| {
            let bytes = scheme.read(source);
            sources.borrow_mut().push((source.into(), bytes.as_ref().ok().cloned()));
            bytes
        });
        self.files.entry(path.into()).or_default().sources = sources.into_inner();
        let (brain, former) = (brain?, self.name(path));
        let name = brain.name();
        if former != Some(name) && world.brain(name).is_some() {
            return Err(format!("{path}: {}", wits::Error::BrainNameTaken(name.into())).into());
        }
        if let Some(former) = former.filter(|former| *former != name) {
            return Err(format!("{path}: the running brain `{former}` cannot be renamed").into());
        }
        self.files.entry(path.into()).or_default().name = Some(name.into());
        Ok(world.reload(&brain))
    }
}
