//! `wits why`: explains what an agent of a recording was doing, and why.

use std::path::PathBuf;
use std::process::ExitCode;

use wits::node::Problems;
use wits::record::{Ending, Figure, Frame, RecordError, Recording};
use wits::{EntityId, Registry, Tick, Why};

use crate::failure::{Outcome, bail, failure};
use crate::output::Output;

/// Entities times ticks. A longer run would keep the user waiting, so its recorded answer serves.
const MOST_REPLAYED: u64 = 2_000_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// A file from `wits run --record`, or from `World::record` in a game.
    recording: PathBuf,
    /// The agent, as the trace names it.
    #[arg(long, value_name = "NAME")]
    agent: String,
    /// The moment, such as 12.5, 800ms or 2min; the end without it.
    #[arg(long, value_name = "TIME", value_parser = crate::target::seconds, allow_hyphen_values = true)]
    at: Option<f64>,
    /// Prints one JSON object in place of the text.
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Outcome {
    let recording = super::replay::open(&arguments.recording)?;
    let name = arguments.recording.display();
    if let Ending::Damaged(at) = recording.ending() {
        eprintln!("warning: the recording is damaged from byte {at} on");
    }
    let tick = tick_at(&recording, arguments.at)?;
    let frame = recording.frame(tick).map_err(|error| failure!("{name}: {error}"))?;
    let agent = find(&frame, &arguments.agent, recording.tick_rate().seconds(tick.0))?;
    let why = match recording.why(agent, tick) {
        Ok(why) if why.tick >= tick => why,
        recorded => match replayed(&recording, &frame, agent) {
            Ok(Some(why)) => why,
            failed => {
                let why = recorded.map_err(|error| failure!("{name}: {error}"))?;
                let cause = failed.err().map_or(String::new(), |error| format!("; {error}"));
                eprintln!("note: this is the last explanation recorded by tick {}{cause}", tick.0);
                why
            }
        },
    };
    let mut out = Output::stdout();
    match arguments.json {
        true => out.line(serde_json::to_string(&why).map_err(|error| failure!("{error}"))?)?,
        false => out.bytes(why.to_string().as_bytes())?,
    }
    out.finish().map(|()| ExitCode::SUCCESS)
}

/// The nearest tick, as times are printed rounded. The very end counts as the last tick.
fn tick_at(recording: &Recording, seconds: Option<f64>) -> Outcome<Tick> {
    let (ticks, rate) = (recording.ticks(), recording.tick_rate());
    if ticks.is_empty() {
        bail!("the recording holds no whole tick");
    }
    let nearest = |seconds: f64| Tick((seconds * f64::from(rate.per_second())).round() as u64);
    let tick = seconds.map_or(ticks.end, nearest);
    if tick < ticks.start || tick > ticks.end {
        let [first, last] = [ticks.start, ticks.end].map(|tick| rate.seconds(tick.0));
        bail!("the recording runs from {first:.2}s to {last:.2}s");
    }
    Ok(tick.min(Tick(ticks.end.0 - 1)))
}

fn find(frame: &Frame, name: &str, seconds: f64) -> Outcome<EntityId> {
    let agents = || frame.figures.iter().filter(|figure| figure.brain.is_some());
    let is_meant = |figure: &&Figure| figure.name == name || figure.id.to_string() == name;
    if let Some(agent) = agents().find(is_meant) {
        return Ok(agent.id);
    }
    if frame.find(name).is_some() {
        bail!("`{name}` has no brain");
    }
    let hint = Problems::suggest(name, agents().map(|figure| figure.name.as_str()));
    let hint = hint.map_or(String::new(), |hint| format!("; {hint}"));
    bail!("there is no agent named `{name}` at {seconds:.2}s{hint}")
}

/// The explanation at the very tick. A replay from a later save would not know what came before it.
fn replayed(
    recording: &Recording,
    frame: &Frame,
    agent: EntityId,
) -> Result<Option<Why>, RecordError> {
    let work = frame.figures.len() as u64 * frame.tick.since(recording.ticks().start);
    if recording.has_jumps() || work > MOST_REPLAYED {
        return Ok(None);
    }
    let registry = Registry::new();
    let mut replay = recording.replay(&registry);
    while replay.world().tick() <= frame.tick && replay.step()? {}
    Ok(replay.world().why(agent).ok())
}
