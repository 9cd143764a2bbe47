//! The subcommands, one file each. An `Err` is bad input and exits with status 2.

mod check;
mod completions;
mod edit;
mod graph;
mod inspect;
mod level;
mod lsp;
mod new;
mod path;
mod plan;
mod play;
mod replay;
mod run;
mod schema;
mod sweep;
mod test;
mod why;

use crate::failure::Outcome;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Opens a window in which to play a sample game or a scenario, and to watch every mind.
    Play(play::Arguments),
    /// Opens a window in which to edit a brain or a scenario while it runs.
    Edit(edit::Arguments),
    /// Opens a window on a recording, or on a running game that listens.
    Inspect(inspect::Arguments),
    /// Runs a sample game or a scenario without a window.
    Run(run::Arguments),
    /// Validates brains, scenarios and levels.
    Check(check::Arguments),
    /// Runs scenarios and reports their expectations.
    Test(test::Arguments),
    /// Runs a game or a scenario over many seeds and values, and sums up its metrics.
    Sweep(sweep::Arguments),
    /// Writes a template's or a sample game's files, ready to run.
    New(new::Arguments),
    /// Draws a brain as Mermaid or DOT text.
    Graph(graph::Arguments),
    /// Prints the JSON Schema of brain or scenario files, for editors.
    Schema(schema::Arguments),
    /// Serves an editor over the Language Server Protocol, on standard input and output.
    Lsp(lsp::Arguments),
    /// Explains what an agent of a recording was doing, and why.
    Why(why::Arguments),
    /// Runs a recording again without its game, and checks that it goes the same.
    Replay(replay::Arguments),
    /// Lists what a level file holds, and draws it.
    Level(level::Arguments),
    /// Finds paths on a level.
    Path(path::Arguments),
    /// Finds the cheapest plan for a PDDL problem.
    Plan(plan::Arguments),
    /// Prints the script that lets a shell complete this command's words.
    Completions(completions::Arguments),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Self::Play(arguments) => play::run(arguments),
            Self::Edit(arguments) => edit::run(arguments),
            Self::Inspect(arguments) => inspect::run(arguments),
            Self::Run(arguments) => run::run(arguments),
            Self::Check(arguments) => check::run(arguments),
            Self::Test(arguments) => test::run(arguments),
            Self::Sweep(arguments) => sweep::run(arguments),
            Self::New(arguments) => new::run(arguments),
            Self::Graph(arguments) => graph::run(arguments),
            Self::Schema(arguments) => schema::run(arguments),
            Self::Lsp(arguments) => lsp::run(arguments),
            Self::Why(arguments) => why::run(arguments),
            Self::Replay(arguments) => replay::run(arguments),
            Self::Level(arguments) => level::run(arguments),
            Self::Path(arguments) => path::run(arguments),
            Self::Plan(arguments) => plan::run(arguments),
            Self::Completions(arguments) => completions::run(arguments),
        }
    }
}
