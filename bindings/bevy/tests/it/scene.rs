//! An app whose assets are in memory, and which notes what its observers and its log are told.

use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};

use bevy_app::{App, TaskPoolPlugin};
use bevy_asset::io::memory::{Dir, MemoryAssetReader};
use bevy_asset::io::{AssetSourceBuilder, AssetSourceEvent, AssetSourceId, AssetWatcher};
use bevy_asset::{AssetApp, AssetLoadFailedEvent, AssetPlugin, AssetServer, Handle};
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::components::Transform;
use wits::EntityId;
use wits_bevy::*;

pub const GUARD: &str = include_str!("../../../guard.yaml");

#[derive(Resource, Default)]
pub struct Told {
    pub lines: Vec<String>,
    pub requests: Vec<Request>,
    pub failures: Vec<String>,
}

/// While it is there the game is paused, as with a state.
#[derive(Resource)]
struct Menu;

struct Log(Mutex<String>);

static LOG: Log = Log(Mutex::new(String::new()));

impl log::Log for Log {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        *self.0.lock().unwrap() += &format!("{}\n", record.args());
    }

    fn flush(&self) {}
}

/// How often any test has logged this text.
pub fn logged(text: &str) -> usize {
    LOG.0.lock().unwrap().matches(text).count()
}

struct Watcher;

impl AssetWatcher for Watcher {}

type Notify = Box<dyn Fn(AssetSourceEvent) + Send + Sync>;

pub struct Scene {
    pub app: App,
    files: Dir,
    notify: Arc<OnceLock<Notify>>,
}

impl Scene {
    pub fn new(plugin: WitsPlugin) -> Self {
        _ = log::set_logger(&LOG);
        log::set_max_level(log::LevelFilter::Info);
        let (files, notify) = (Dir::default(), Arc::new(OnceLock::<Notify>::new()));
        let (root, slot) = (files.clone(), notify.clone());
        let source =
            AssetSourceBuilder::new(move || Box::new(MemoryAssetReader { root: root.clone() }));
        let source = source.with_watcher(move |sender| {
            _ = slot.set(Box::new(move |event| sender.try_send(event).unwrap()));
            Some(Box::new(Watcher))
        });
        let assets = AssetPlugin { watch_for_changes_override: Some(true), ..Default::default() };
        let mut app = App::new();
        app.register_asset_source(AssetSourceId::Default, source)
            .add_plugins((TaskPoolPlugin::default(), TimePlugin, assets, plugin))
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
            .init_resource::<Told>()
            .add_observer(|request: On<Request>, mut told: ResMut<Told>| {
                told.lines.push(format!("request {}", request.action));
                told.requests.push(request.event().clone());
            })
            .add_observer(|cancel: On<Cancel>, mut told: ResMut<Told>| {
                told.lines.push(format!("cancel {}", cancel.action));
            })
            .add_observer(|cue: On<Cue>, mut told: ResMut<Told>| {
                told.lines.push(format!("cue {}", cue.name));
            })
            .configure_sets(bevy_app::FixedUpdate, WitsSystems.run_if(not(resource_exists::<Menu>)))
            .add_systems(bevy_app::Update, note_failures);
        app.update();
        Self { app, files, notify }
    }

    /// Writes a file, and tells Bevy as its file watcher would.
    pub fn edit(&self, path: &str, text: &str) {
        self.write(path, text);
        self.notify.get().unwrap()(AssetSourceEvent::ModifiedAsset(path.into()));
    }

    pub fn write(&self, path: &str, text: &str) {
        self.files.insert_asset_text(Path::new(path), text);
    }

    /// Writes a file, and waits until it has loaded or failed to.
    pub fn brain(&mut self, path: &str, text: &str) -> Handle<BrainAsset> {
        self.write(path, text);
        let server = self.ecs().resource::<AssetServer>().clone();
        let handle = server.load(path.to_string());
        self.until(|_| !server.load_state(&handle).is_loading());
        handle
    }

    pub fn ecs(&mut self) -> &mut World {
        self.app.world_mut()
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.ecs().spawn(bundle).id()
    }

    pub fn wits(&mut self) -> Mut<'_, Wits> {
        self.ecs().resource_mut()
    }

    pub fn told(&self) -> &Told {
        self.app.world().resource()
    }

    /// What observers have been told since the last call.
    pub fn news(&mut self) -> Vec<String> {
        std::mem::take(&mut self.ecs().resource_mut::<Told>().lines)
    }

    pub fn id(&self, entity: Entity) -> EntityId {
        self.app.world().get::<WitsId>(entity).expect("it has joined").get()
    }

    pub fn transform(&mut self, entity: Entity) -> Mut<'_, Transform> {
        self.ecs().get_mut(entity).unwrap()
    }

    pub fn position(&mut self, entity: Entity) -> Vec3 {
        self.transform(entity).translation
    }

    pub fn state(&mut self, entity: Entity) -> String {
        let id = self.id(entity);
        self.wits().mind(id).unwrap().states().collect()
    }

    pub fn open_menu(&mut self) {
        self.ecs().insert_resource(Menu);
    }

    pub fn close_menu(&mut self) {
        self.ecs().remove_resource::<Menu>();
    }

    pub fn run(&mut self, steps: u32) {
        (0..steps).for_each(|_| self.app.update());
    }

    #[track_caller]
    pub fn until(&mut self, mut is_done: impl FnMut(&mut Self) -> bool) {
        let is_reached = (0..2000).any(|_| {
            self.app.update();
            is_done(self)
        });
        assert!(is_reached, "never reached; told {:?}", self.told().lines);
    }

    /// Runs until a new request for this action is made.
    #[track_caller]
    pub fn request(&mut self, action: &str) -> Request {
        let before = self.told().requests.len();
        self.until(|scene| scene.told().requests[before..].iter().any(|new| new.action == action));
        self.told().requests.iter().rfind(|request| request.action == action).unwrap().clone()
    }
}

fn note_failures(
    mut failed: MessageReader<AssetLoadFailedEvent<BrainAsset>>,
    mut told: ResMut<Told>,
) {
    told.failures.extend(failed.read().map(|failure| failure.error.to_string()));
}
