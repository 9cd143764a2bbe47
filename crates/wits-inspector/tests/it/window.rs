//! A window with no display, and a small scenario on disk to show in it.

use std::path::PathBuf;
use std::time::Duration;

use egui::{Event, PointerButton, Pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;
use wits::{EntityId, World, ground};
use wits_inspector::App;
use wits_inspector::source::Played;
use wits_sandbox::{Files, Options, Scenario};

/// Rests, and then walks to its post and back. `laps` changes in a node that ends at once.
pub const WALKER: &str = "\
wits: 1
brain: walker
params:
  pause: 1.0 # seconds at home
memory: { laps: 0, nap: 0.0, post: [4, 0] }
behavior:
  machine:
    states:
      rest:
        do: { sequence: [ { wait: pause }, { wait: nap } ] }
        transitions: [ { done: any, to: walk } ]
      walk:
        do:
          sequence:
            - move_to: post
            - set: { laps: laps + 1 }
        transitions: [ { done: any, to: rest } ]
";

const SCENARIO: &str = "\
wits: 1
scenario: yard
brains: [ walker.yaml ]
agents:
  - { name: ann, brain: walker, at: [0, 0] }
  - { name: bo, brain: walker, at: [0, 5], memory: { nap: 1.0, post: [4, 5] } }
";

pub struct Window {
    pub harness: Harness<'static, App>,
    pub folder: TempDir,
}

impl Window {
    /// Frames take a tenth of a second.
    pub fn of(app: App) -> Self {
        let builder = Harness::builder().with_size([1440.0, 900.0]).with_step_dt(0.1);
        let harness = builder.build_ui_state(|ui, app: &mut App| app.show(ui), app);
        Self { harness, folder: TempDir::new().unwrap() }
    }

    /// Paused at its first tick.
    pub fn playing(scenario: Scenario, options: &Options) -> Self {
        let played = Played::new(scenario, &Options { threads: 1, ..options.clone() }).unwrap();
        let mut window = Self::of(App::showing(Box::new(played)));
        window.click("Pause");
        window.played().restart();
        window.harness.step();
        window
    }

    pub fn game(name: &str, options: &Options) -> Self {
        let game = wits_games::GAMES.iter().find(|game| game.name == name).unwrap();
        Self::playing(Scenario::of_game(game).unwrap(), options)
    }

    /// Ann and Bo, two walkers.
    pub fn yard() -> Self {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("scenario.yaml");
        std::fs::write(&path, SCENARIO).unwrap();
        std::fs::write(folder.path().join("walker.yaml"), WALKER).unwrap();
        let scenario = Scenario::load(&path, Files::Disk, &[]).unwrap();
        Self { folder, ..Self::playing(scenario, &Options::default()) }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn played(&mut self) -> &mut Played {
        self.harness.state_mut().source().unwrap().played().unwrap()
    }

    pub fn world(&mut self) -> &World {
        &self.played().run().stage.world
    }

    pub fn tick(&mut self) -> u64 {
        self.world().tick().0
    }

    pub fn hash(&mut self) -> u64 {
        self.played().run().state_hash()
    }

    pub fn id(&mut self, name: &str) -> EntityId {
        self.world().find(name).unwrap()
    }

    pub fn selected(&self) -> Option<EntityId> {
        self.harness.state().selected()
    }

    /// Where an entity is in the window.
    pub fn place_of(&mut self, id: EntityId) -> Pos2 {
        let position = ground(self.world().body(id).unwrap().position);
        self.harness.state().place_of(position).unwrap()
    }

    pub fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    pub fn click(&mut self, label: &str) {
        self.harness.get_by_label(label).click();
        self.harness.run_steps(3);
    }

    pub fn press(&mut self, key: egui::Key) {
        self.harness.key_press(key);
        self.settle();
    }

    pub fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) {
        self.harness.hover_at(pos);
        self.harness.event(Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Default::default(),
        });
        self.harness.step();
    }

    /// A click, where both places are the same.
    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.button(from, PointerButton::Primary, true);
        self.button(to, PointerButton::Primary, false);
        self.settle();
    }

    /// Drags the playhead to a tick of the first 20 seconds, which the timeline then spans.
    pub fn scrub(&mut self, tick: u64) {
        let rect = self.harness.get_by_label("Timeline").rect();
        self.drag(
            rect.right_center() - egui::vec2(2.0, 0.0),
            rect.lerp_inside([tick as f32 / 1200.0, 0.5]),
        );
        assert_eq!(self.tick(), tick);
    }

    /// Lets a seek arrive.
    pub fn settle(&mut self) {
        self.harness.run_steps(3);
        self.until("the seek arrives", |window| window.source().seeking().is_none());
        self.harness.step();
    }

    /// Plays at least to a tick, and pauses.
    pub fn play_past(&mut self, tick: u64) {
        self.click("Play");
        self.until("the tick comes", |window| window.tick() >= tick);
        self.click("Pause");
    }

    /// Runs frames until something holds. The limit only keeps a failure from hanging.
    pub fn until(&mut self, what: &str, holds: impl Fn(&mut Self) -> bool) {
        for _ in 0..3000 {
            if holds(self) {
                return;
            }
            self.harness.step();
            std::thread::sleep(Duration::from_millis(1));
        }
        panic!("waited in vain until {what}");
    }
}
