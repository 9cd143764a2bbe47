//! `wits plan`: solves a PDDL problem at the lowest cost.

use std::path::PathBuf;
use std::process::ExitCode;

use serde::Serialize;
use serde_json::Number;
use wits::plan::{self, Query, Search, Settings, Status};

use crate::failure::{Outcome, failure};
use crate::output::Output;

/// The memory that the search may fill with states.
const MAX_BYTES: u64 = 768 << 20;

#[derive(clap::Args)]
pub struct Arguments {
    /// The PDDL domain: predicates and actions.
    domain: PathBuf,
    /// The PDDL problem: objects, the start and the goal.
    problem: PathBuf,
    /// Search from the start or from the goal. Both find a cheapest plan.
    #[arg(long, value_enum, default_value = "forward")]
    direction: Direction,
    /// Give up after this much work. A unit is about one state of a small problem.
    #[arg(long, value_name = "N", default_value_t = 1_000_000_000)]
    budget: u64,
    /// Print one JSON object.
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Direction {
    Forward,
    Backward,
}

#[derive(Serialize)]
#[serde(tag = "status", rename_all = "snake_case")]
enum Answer {
    Found { cost: Number, steps: Vec<String> },
    Impossible { blame: Option<String>, chain: Vec<String> },
    OutOfBudget { work: u64 },
}

pub fn run(arguments: Arguments) -> Outcome {
    let answer = solve(&arguments)?;
    let mut output = Output::stdout();
    if arguments.json {
        output.line(serde_json::to_string(&answer).map_err(|error| failure!("{error}"))?)?;
    } else {
        describe(&answer, arguments.budget, &mut output)?;
    }
    output.finish()?;
    Ok(ExitCode::SUCCESS)
}

fn solve(arguments: &Arguments) -> Outcome<Answer> {
    let impossible =
        |chain: Vec<String>| Answer::Impossible { blame: chain.last().cloned(), chain };
    let task = wits_pddl::read(&arguments.domain, &arguments.problem)
        .map_err(|error| failure!("{error}"))?;
    if !task.obstacle.is_empty() {
        return Ok(impossible(task.obstacle));
    }
    let refused = |error| failure!("{}: {error}", arguments.domain.display());
    let (domain, state, goal) = task.pruned().compile().map_err(refused)?;
    let mut settings = Settings::default();
    (settings.max_work, settings.max_bytes) = (arguments.budget, MAX_BYTES);
    settings.direction = match arguments.direction {
        Direction::Forward => plan::Direction::Forward,
        Direction::Backward => plan::Direction::Backward,
    };
    let mut search = Search::new();
    search.start(&domain, Query::new(&state, &goal).settings(settings)).map_err(refused)?;
    Ok(match search.finish() {
        Status::Found => Answer::Found {
            cost: tidy(search.cost()),
            steps: search.steps().iter().map(|&step| domain.action_name(step).to_owned()).collect(),
        },
        Status::Impossible => {
            impossible(search.blame_chain().iter().map(|&need| domain.describe(need)).collect())
        }
        _ => Answer::OutOfBudget { work: search.work() },
    })
}

/// Writes a whole cost with no point, and drops the binary noise from sums such as 0.1 + 0.2.
fn tidy(cost: f64) -> Number {
    let rounded: f64 = format!("{cost:.13e}").parse().unwrap_or(cost);
    match Number::from_f64(rounded) {
        Some(number) if rounded.fract() != 0.0 || cost >= u64::MAX as f64 => number,
        _ => Number::from(cost.round() as u64),
    }
}

fn describe(answer: &Answer, budget: u64, output: &mut Output) -> Outcome<()> {
    match answer {
        Answer::Found { steps, .. } if steps.is_empty() => {
            output.line("found: the goal already holds, cost 0")
        }
        Answer::Found { cost, steps } => {
            output.line(format_args!(
                "found: {} step{}, cost {cost}",
                steps.len(),
                if steps.len() == 1 { "" } else { "s" }
            ))?;
            (1..)
                .zip(steps)
                .try_for_each(|(number, step)| output.line(format_args!("{number:>4}. {step}")))
        }
        Answer::Impossible { blame: None, .. } => {
            output.line("impossible: no plan meets all of the goal at once")
        }
        Answer::Impossible { blame: Some(blame), chain } => {
            output.line(format_args!("impossible: `{blame}` cannot be had"))?;
            chain.windows(2).try_for_each(|pair| {
                output.line(format_args!("  `{}` needs `{}`", pair[0], pair[1]))
            })
        }
        Answer::OutOfBudget { work } if *work < budget => output.line(format_args!(
            "out of budget: the search reached its limit of {} MiB",
            MAX_BYTES >> 20
        )),
        Answer::OutOfBudget { work } => {
            output.line(format_args!("out of budget: no answer after {work} work; raise --budget"))
        }
    }
}
