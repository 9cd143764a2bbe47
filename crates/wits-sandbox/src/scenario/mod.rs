//! Scenario files: brains, a level, agents, a script and expectations.

pub(crate) mod cast;
pub(crate) mod clock;
mod effect;
mod expect;
mod groups;
mod influence;
mod labels;
mod level;
mod lod;
mod model;
mod navigation;
mod object_settings;
mod placed;
pub(crate) mod placement;
mod populate;
mod script;
mod shape;
pub(crate) mod spelling;

use std::path::{Path, PathBuf};

pub(crate) use effect::Effects;
pub(crate) use lod::add_bands;
pub(crate) use populate::{multiply, populate};
pub(crate) use script::Script;
pub use shape::{scenario_schema, shape as scenario_shape};
use wits::format::{beside, load_yaml};
use wits::navigate::NavMesh;
use wits::node::{Problems, Spec};
use wits::{Brain, Registry, TickRate};
use wits_levels::{Map, Options};

use crate::{Error, Files, GameKind};

const MOST_BRAINS: usize = 1000;

/// A loaded scenario, from which any number of runs can start.
#[derive(Clone)]
pub struct Scenario {
    pub(crate) spec: Spec,
    pub(crate) brains: Vec<Brain>,
    brains_are_embedded: bool,
    /// The files of the sample game that its brains come from.
    embedded_files: &'static [(&'static str, &'static [u8])],
    kinds_files: Vec<PathBuf>,
    pub(crate) map: Option<Map>,
    /// From a file of its own, and not built from the level.
    mesh: Option<NavMesh>,
    pub(crate) model: model::Contents,
    pub(crate) game: Option<GameKind>,
    pub(crate) rate: TickRate,
    /// Layers of the game's settings, of which the last wins.
    pub(crate) settings: Vec<Spec>,
    path: PathBuf,
}

impl Scenario {
    /// The longest run, in seconds of game time.
    pub const LONGEST: f64 = 1e7;

    /// A sample game's own scenario.
    pub fn of_game(game: &GameKind) -> Result<Self, Error> {
        let (path, files) = (Path::new("scenario.yaml"), Files::Embedded(game.files));
        Ok(Self { embedded_files: game.files, ..Self::load(path, files, &[*game])? })
    }

    /// Reads a scenario with its brains and its level. `games` are those that it may name.
    pub fn load(path: &Path, files: Files, games: &[GameKind]) -> Result<Self, Error> {
        Self::load_with(path, files, games, &Registry::new())
    }

    /// The same, with the nodes and functions of `registry`.
    pub fn load_with(
        path: &Path,
        files: Files,
        games: &[GameKind],
        registry: &Registry,
    ) -> Result<Self, Error> {
        let fetch = |path: &Path| files.read(path);
        let spec = load_yaml(path, &"".into(), &fetch)?;
        if spec["brain"].is_given() && !spec["scenario"].is_given() {
            let cause = "this is a brain, and only a scenario can run; `wits new DIR` writes one to start from";
            return Err(wits::FileError::at(&spec["brain"], cause).into());
        }
        let mut problems = Problems::default();
        shape::shape().check(&spec, &mut problems);
        if spec["wits"].count().is_some_and(|version| version != 1) {
            problems.add(
                &spec["wits"],
                format!("this file is in format {}, and this release reads format 1", spec["wits"]),
            );
        }
        let game = games.iter().find(|game| game.name == spec["game"].word()).copied();
        if game.is_none() {
            problems.unknown(&spec["game"], "game", games.iter().map(|game| game.name));
        }
        if !spec["game"].is_given() {
            problems.add(
                &spec["settings"],
                "`settings` belong to a `game`, and this scenario names none",
            );
        } else if game.is_some_and(|game| game.start.is_none()) {
            problems.add(&spec["settings"], "this game has no rules in Rust, and so no settings");
        }
        let rate = spec["tick_rate"]
            .count()
            .map_or(Some(TickRate::default()), |rate| TickRate::new(rate.try_into().ok()?));
        if rate.is_none() {
            problems.add(&spec["tick_rate"], "a tick rate must be from 1 to 65535");
        }
        if spec["seconds"].seconds().is_some_and(|seconds| seconds > Self::LONGEST) {
            let message = format!("this is past the limit of {} seconds", Self::LONGEST);
            problems.add(&spec["seconds"], message);
        }
        let kinds_files = kinds_files(&spec, path, files, &mut problems);
        let brains =
            load_brains(&spec["brains"], path, (registry, &kinds_files), files, &mut problems);
        expect::check(&spec["expect"], &brains, &mut problems);
        let settings = spec["settings"]
            .given()
            .filter(|settings| settings.is_map())
            .cloned()
            .into_iter()
            .collect();
        let mut scenario = Self {
            spec,
            settings,
            brains,
            brains_are_embedded: matches!(files, Files::Embedded(_)),
            embedded_files: &[],
            kinds_files,
            map: None,
            mesh: None,
            model: Default::default(),
            game: game.filter(|game| game.start.is_some()),
            rate: rate.unwrap_or_default(),
            path: path.into(),
        };
        let game =
            game.filter(|_| !scenario.brains_are_embedded && !scenario.spec["brains"].is_given());
        let of_game = game.map(|game| Self::of_game(&game)).transpose()?;
        let brains = &of_game.as_ref().unwrap_or(&scenario).brains;
        let options = level::options(&scenario.spec["level"], brains, &mut problems);
        let named = [&scenario.spec["navmesh"]["file"], scenario.spec["level"].short_for("file")];
        for (file, load) in named.map(Spec::clone).iter().zip([Self::load_mesh, Self::load_level]) {
            let Some(name) = file.text() else { continue };
            if let Err(cause) = load(&mut scenario, &beside(path, name), files, &options) {
                problems.add(file, cause);
            }
        }
        let scenario = problems.finish(scenario)?;
        Ok(match of_game {
            Some(own) => scenario.completed_by(own),
            None => scenario,
        })
    }

    fn load_mesh(&mut self, path: &Path, files: Files, options: &Options) -> Result<(), String> {
        let radius = self.mesh.is_none().then(|| navigation::radius(&self.spec["navmesh"]));
        let materials = (options, &self.spec["level"]["materials"]);
        let (mesh, contents) = model::load(path, files, materials, radius)?;
        (self.mesh, self.model) = (self.mesh.take().or(mesh), contents);
        Ok(())
    }

    /// A model gives the navmesh too, unless a file of its own has.
    fn load_level(&mut self, path: &Path, files: Files, options: &Options) -> Result<(), String> {
        self.map = None;
        if !wits_levels::is_model(path) {
            let map = wits_levels::load_from(path, options, |path| files.read(path));
            self.map = Some(map.map_err(|error| error.to_string())?);
            Ok(())
        } else if self.game.is_some() {
            Err(format!("{}: a sample game needs a level of tiles", path.display()))
        } else {
            self.load_mesh(path, files, options)
        }
    }

    /// A scenario that names a game and no brains takes the game's own, and all else that it leaves out.
    fn completed_by(mut self, own: Self) -> Self {
        if !self.spec["tick_rate"].is_given() {
            self.rate = own.rate;
        }
        for (key, value) in
            own.spec.entries().iter().filter(|(key, _)| !["expect", "script"].contains(&key.word()))
        {
            if !self.spec[key.word()].is_given() {
                self.spec = self.spec.with(key.clone(), value.clone());
            }
        }
        self.settings.splice(..0, own.settings);
        let Self { brains, embedded_files, kinds_files, .. } = own;
        let map = self.map.or(own.map);
        Self { brains, brains_are_embedded: true, embedded_files, kinds_files, map, ..self }
    }

    /// The same scenario on another level file.
    pub fn with_level(mut self, path: &Path, files: Files) -> Result<Self, Error> {
        let mut problems = Problems::default();
        let materials = Spec::map().with("materials", self.spec["level"]["materials"].clone());
        let options = level::options(&materials, &self.brains, &mut problems);
        if !self.spec["navmesh"]["file"].is_given() {
            (self.mesh, self.model) = Default::default();
        }
        self.load_level(path, files, &options).map_err(Error::Other)?;
        Ok(problems.finish(self)?)
    }

    /// The same scenario with later versions of its brains.
    pub fn with_brains(self, brains: Vec<Brain>) -> Self {
        Self { brains, ..self }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        self.spec["scenario"].word()
    }

    /// The file that it came from.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The game time that it runs for, unless told otherwise.
    pub fn seconds(&self) -> f64 {
        self.spec["seconds"].seconds().unwrap_or(10.0)
    }

    /// The seed that it runs with, unless told otherwise.
    pub fn seed(&self) -> u64 {
        self.spec["seed"].count().unwrap_or(0).into()
    }

    /// The sample game whose rules it runs under.
    pub fn game(&self) -> Option<&GameKind> {
        self.game.as_ref()
    }

    /// Whether its brains are built into the program, and not read from the disk.
    pub fn brains_are_embedded(&self) -> bool {
        self.brains_are_embedded
    }

    /// The names and the contents of those files, if its brains are built in.
    pub fn embedded_files(&self) -> &'static [(&'static str, &'static [u8])] {
        self.embedded_files
    }

    /// The files that it lists under `kinds`.
    pub fn kinds_files(&self) -> &[PathBuf] {
        &self.kinds_files
    }

    /// Its brains.
    pub fn brains(&self) -> &[Brain] {
        &self.brains
    }
}

fn kinds_files(
    spec: &Spec,
    scenario: &Path,
    files: Files,
    problems: &mut Problems,
) -> Vec<PathBuf> {
    if !spec["brains"].is_given() {
        problems.add(&spec["kinds"], "`kinds` are for the scenario's `brains`, and it lists none");
    }
    let names = spec["kinds"].one_or_more().iter().filter(|name| name.text().is_some());
    let readable = |name: &Spec| {
        let path = beside(scenario, name.word());
        let cause = |error| problems.add(name, format!("cannot read {}: {error}", path.display()));
        files.read(&path).map_err(cause).is_ok().then_some(path)
    };
    names.take(MOST_BRAINS).filter_map(readable).collect()
}

fn load_brains(
    list: &Spec,
    scenario: &Path,
    (registry, kinds): (&Registry, &[PathBuf]),
    files: Files,
    problems: &mut Problems,
) -> Vec<Brain> {
    let (mut registry, mut brains) = (registry.clone(), Vec::<Brain>::new());
    kinds.iter().for_each(|path| _ = registry.kinds_file(path));
    if let Some(extra) = list.items().get(MOST_BRAINS) {
        problems.add(extra, format!("this is past the limit of {MOST_BRAINS} brains"));
        return brains;
    }
    let mut paths = std::collections::BTreeSet::new();
    for name in list.one_or_more().iter().filter(|name| name.text().is_some()) {
        let path = beside(scenario, name.word());
        if !paths.insert(path.clone()) {
            problems.add(name, "this file is listed twice");
            continue;
        }
        if let Err(error) = files.read(&path) {
            problems.add(name, format!("cannot read {}: {error}", path.display()));
            continue;
        }
        match Brain::load_from(&path, &registry, &|path| files.read(path)) {
            Ok(brain) if brains.iter().any(|known| known.name() == brain.name()) => {
                problems
                    .add(name, format!("two of these files hold a brain named `{}`", brain.name()));
            }
            Ok(brain) => brains.push(brain),
            Err(error) => problems.merge(error),
        }
    }
    brains
}
