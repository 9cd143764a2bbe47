//! A guard patrols, sees the player, shouts, gives chase and attacks, with no window.
//! Run it with `cargo run --example guard`.

use std::time::Duration;

use bevy_app::prelude::*;
use bevy_app::{ScheduleRunnerPlugin, TaskPoolPlugin};
use bevy_asset::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::prelude::*;
// The manual shows from here...
use wits_bevy::{Agent, Cancel, Faction, Kinematic, Request, Stimulus, Wits, WitsPlugin};

/// Add this after `DefaultPlugins`.
pub fn guard_plugin(app: &mut App) {
    app.add_plugins(WitsPlugin::default()).add_systems(Startup, spawn);
    app.add_observer(act).add_observer(|cancel: On<Cancel>| println!("stops: {}", cancel.action));
}

fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
    let guard = Agent::new(assets.load("guard.yaml"));
    commands.spawn((Name::new("guard"), guard, Faction::new("watch"), Kinematic));
    let (player, place) = (Stimulus::character("player"), Transform::from_xyz(12.0, 0.0, 0.0));
    commands.spawn((Name::new("player"), player, Faction::new("thieves"), place));
}

fn act(request: On<Request>, mut wits: ResMut<Wits>, mut commands: Commands) {
    println!("starts: {}", request.action);
    match request.action.as_str() {
        "shout" => _ = wits.complete(request.ticket, true), // Now, or when the animation ends.
        "attack" => {
            let target = request.arg("target").entity().and_then(|id| wits.entity(id));
            target.inspect(|player| commands.entity(*player).despawn());
        }
        _ => _ = wits.complete(request.ticket, false),
    }
}
// ...to here.

/// An app with no window, whose every update is one fixed step.
pub fn headless() -> App {
    let assets = concat!(env!("CARGO_MANIFEST_DIR"), "/..").into();
    let assets = AssetPlugin { file_path: assets, ..AssetPlugin::default() };
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin, assets));
    app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    app
}

/// Runs until the attack is over.
pub fn main() -> AppExit {
    let mut app = headless();
    app.add_plugins((ScheduleRunnerPlugin::run_loop(Duration::ZERO), guard_plugin));
    app.add_observer(|_: On<Cancel>, mut exit: MessageWriter<AppExit>| {
        exit.write(AppExit::Success);
    });
    app.run()
}
