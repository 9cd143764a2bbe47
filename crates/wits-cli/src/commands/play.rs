//! `wits play`: a sample game or a scenario in the window.

use std::path::PathBuf;

use crate::failure::Outcome;
use crate::target::Setup;
use crate::window;

#[derive(clap::Args)]
pub struct Arguments {
    /// A sample game's name, a scenario file, or a folder with a scenario.yaml; a menu without it.
    #[arg(value_name = "GAME_OR_SCENARIO")]
    name: Option<PathBuf>,
    #[command(flatten)]
    setup: Setup,
    /// Fixes every random choice; 0 without it.
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Threads for the step; all cores without it. It never changes the result.
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    threads: usize,
}

#[cfg(feature = "window")]
pub fn run(Arguments { name, setup, seed, threads }: Arguments) -> Outcome {
    use wits_games::GAMES;
    use wits_inspector::{App, source::Played};
    use wits_sandbox::{Files, Options};

    let options = Options { seed, threads, ..setup.options() };
    let Some(name) = name else { return window::open(App::choosing(GAMES, options)) };
    let played = Played::new(setup.scenario(&name, Files::Disk)?, &options)?;
    // The rest was said of this scenario, and would not suit another.
    let for_others = Options { seed, threads, ..Options::default() };
    window::open(App::showing(Box::new(played)).with_games(GAMES, for_others))
}

#[cfg(not(feature = "window"))]
pub fn run(_: Arguments) -> Outcome {
    window::missing()
}
