//! `wits run`: runs a game or a scenario without a window.

mod listen;
mod pictures;
mod record;
mod saves;
mod timeline;
mod timings;

use std::path::PathBuf;
use std::process::ExitCode;

use pictures::FrameRecorder;
use record::Recorder;
use timeline::Timeline;
use timings::Timings;
use wits_sandbox::{Options, Run, trace};

use crate::failure::{Outcome, bail};
use crate::floor::FloorOption;
use crate::inputs::{Inputs, Named};
use crate::output::{self, Output};
use crate::progress::Progress;
use crate::target::Target;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    target: Target,
    /// Fixes every random choice; 0 without it.
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Threads for the step; all cores without it. It never changes the result.
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    threads: usize,
    /// Thinks for every agent on every tick. The trace stays the same.
    #[arg(long)]
    always_awake: bool,
    /// Writes the trace as JSON Lines.
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Draws the last moment.
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Draws the whole run, sped up if it is long.
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
    #[command(flatten)]
    floor: FloorOption,
    /// Saves the run at its end.
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Goes on from a save, with the brains as they are now. `--seconds` counts from there.
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
    /// Records the run, for `wits why` and `wits replay`.
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Adds the time and the work of each phase of the step. Times differ from run to run.
    #[arg(long)]
    profile: bool,
    /// Runs in real time, and lets `wits inspect PORT` attach; 0 picks a free port.
    #[arg(long, value_name = "PORT")]
    listen: Option<u16>,
    /// Prints one JSON object in place of the timeline and the summary.
    #[arg(long)]
    json: bool,
}

impl Arguments {
    /// `--save` comes last.
    fn outputs(&self) -> [Named<'_>; 5] {
        [
            ("--trace", &self.trace),
            ("--png", &self.png),
            ("--gif", &self.gif),
            ("--record", &self.record),
            ("--save", &self.save),
        ]
    }

    /// Whether a file goes to standard output, which must then hold nothing else.
    fn file_takes_stdout(&self) -> Outcome<bool> {
        let is_piped = |(_, file): &Named| file.as_deref().is_some_and(output::is_stdout);
        let piped = self.outputs().into_iter().filter(is_piped).count();
        if piped + usize::from(self.json) > 1 {
            bail!("only one of `--json` and the files named `-` can have standard output");
        }
        Ok(piped > 0)
    }

    fn protect(&self, inputs: &Inputs) -> Outcome<()> {
        inputs.protect_from(&self.outputs())?;
        let Some(save) = &self.load else { return Ok(()) };
        inputs.add(if save == "-" { "/dev/stdin".as_ref() } else { save });
        // A save may replace the one that it goes on from.
        let [others @ .., _] = self.outputs();
        inputs.protect_from(&others)
    }
}

pub fn run(arguments: Arguments) -> Outcome {
    let is_quiet = arguments.file_takes_stdout()?;
    let inputs = Inputs::default();
    let scenario = arguments.target.scenario(inputs.files())?;
    arguments.protect(&inputs)?;
    let Arguments { seed, threads, always_awake, .. } = arguments;
    let mut run = Run::new(
        &scenario,
        &Options { seed, threads, always_awake, ..arguments.target.options() },
    )?;
    warn(&run);
    if let Some(path) = &arguments.load {
        saves::load(&mut run, path)?;
        if seed.is_some() || arguments.target.shapes_the_start() {
            eprintln!("note: the seed, the level and the population come from the save");
        }
    }
    let is_drawn = arguments.png.is_some() || arguments.gif.is_some();
    let floor = arguments.floor.of(run.stage.world.navmesh(), is_drawn)?;
    let save_file = arguments.save.as_deref().map(Output::create).transpose()?;
    let mut pacer = arguments.listen.map(|port| listen::start(&mut run, port)).transpose()?;
    let rate = run.stage.world.tick_rate();
    let ticks = rate.ticks(arguments.target.seconds(&scenario));
    let mut trace_file = arguments.trace.as_deref().map(Output::create).transpose()?;
    let png_file = arguments.png.as_deref().map(Output::create).transpose()?;
    let mut film = arguments
        .gif
        .as_deref()
        .map(|path| FrameRecorder::new(path, &run, ticks, floor))
        .transpose()?;
    let mut timeline = (!is_quiet && !arguments.json).then(|| Timeline::new(&run));
    let recorder = arguments.record.as_ref().map(|to| Recorder::start(&mut run, to)).transpose()?;

    let mut timings = arguments.profile.then(Timings::default);
    run.stage.world.set_profiling(arguments.profile);
    // The candidates of a pick are kept only while explaining is on.
    let is_drawn = arguments.png.is_some() || arguments.gif.is_some();
    if is_drawn
        && run.overlays().picks
        && run.stage.world.agents().count() <= wits::debug::Frame::MAX_OVERLAYS
    {
        run.stage.world.set_explaining(true);
    }

    let (progress, mut faults) = (Progress::new(ticks, "ticks"), Faults::default());
    for _ in 0..ticks {
        run.set_tracing(
            trace_file.is_some() || timeline.as_ref().is_some_and(Timeline::is_listening),
        );
        run.step()?;
        recorder.iter().try_for_each(|recorder| recorder.check(&mut run))?;
        faults.note(&run);
        timings.iter_mut().for_each(|timings| timings.note(run.stage.world.profile()));
        for entry in run.stage.world.output().trace() {
            timeline.iter_mut().for_each(|timeline| timeline.note(entry));
            trace_file.iter_mut().try_for_each(|file| file.line(entry.json_line(rate)))?;
        }
        film.iter_mut().try_for_each(|film| film.shoot(&run))?;
        progress.advance();
        pacer.iter_mut().for_each(listen::Pacer::wait);
    }
    drop(progress);
    faults.report();
    recorder.map(|recorder| recorder.finish(&mut run)).transpose()?;
    save_file.map(|file| saves::save(&run, file)).transpose()?;
    trace_file.map(Output::finish).transpose()?;
    film.map(FrameRecorder::finish).transpose()?;
    png_file.map(|file| pictures::write_png(&run, floor, file)).transpose()?;

    let mut out = Output::stdout();
    if let Some(timeline) = timeline {
        timeline.print(scenario.name(), &run, &mut out)?;
        timings.iter().try_for_each(|timings| out.line(timings.table()))?;
    } else if arguments.json {
        let mut summary = summary(&run);
        timings.iter().for_each(|timings| summary["profile"] = timings.json());
        out.line(summary)?;
    } else if let Some(timings) = timings {
        eprintln!("{}", timings.table());
    }
    out.finish()?;
    let world = &run.stage.world;
    let is_cut_short = world.tick().0 < world.tick_rate().ticks(scenario.seconds());
    let mut unmet = run.expectations();
    unmet.retain(|expectation| !(expectation.is_met() || is_cut_short && expectation.is_open()));
    unmet
        .iter()
        .for_each(|expectation| eprintln!("FAILED {expectation}{}", expectation.details("  ")));
    Ok(ExitCode::from(u8::from(!unmet.is_empty())))
}

pub fn warn(run: &Run) {
    run.warnings().iter().for_each(|warning| eprintln!("warning: {}", trace::printable(warning)));
}

fn summary(run: &Run) -> serde_json::Value {
    let world = &run.stage.world;
    let number = |value: f64| {
        if value == value as i64 as f64 { serde_json::json!(value as i64) } else { value.into() }
    };
    let metrics: serde_json::Map<_, _> =
        run.metrics().into_iter().map(|(name, value)| (name.into(), number(value))).collect();
    let mut summary = serde_json::json!({
        "ticks": world.tick().0,
        "agents": world.agents().count(),
        "thinks": world.thinks(),
        "state_hash": format!("{:016x}", run.state_hash()),
        "metrics": metrics,
    });
    if let all @ [_, ..] = &run.expectations()[..] {
        summary["expectations"] = all.iter().map(wits_sandbox::Verdict::json).collect();
    }
    summary
}

/// The runtime warnings of a run: each message once, with the first agent to have it and a count.
#[derive(Default)]
pub struct Faults(Vec<(String, String, u64)>);

impl Faults {
    pub fn note(&mut self, run: &Run) {
        let world = &run.stage.world;
        for warning in world.output().warnings() {
            match self.0.iter_mut().find(|(message, ..)| *message == warning.message) {
                Some((.., count)) => *count += 1,
                None => {
                    let who = world
                        .label(warning.agent)
                        .map_or_else(|| warning.agent.to_string(), trace::printable);
                    let time = world.tick_rate().seconds(world.tick().0 - 1);
                    self.0.push((warning.message.to_string(), format!("{who} at {time:.2}s"), 1));
                }
            }
        }
    }

    pub fn report(&self) {
        for (message, first, count) in &self.0 {
            eprintln!("warning: {message} ({count} in all, first for {first})");
        }
    }
}
