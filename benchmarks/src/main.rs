//! Runs each workload on Wits and on a peer, in one process, and prints the ratio.

mod asleep;
mod crowd;
mod detour;
mod door;
mod grid;
mod harness;
mod heap;
mod htn;
mod mesh;
mod pick;
mod plan;
mod plot;
mod rooms;
mod town;
mod tree;
mod utility;

use std::process::ExitCode;

use harness::{Row, Workload};

fn workloads() -> Vec<Workload> {
    let mut all = Vec::new();
    all.extend(tree::workloads());
    all.extend(plan::workloads());
    all.push(htn::workload());
    all.extend(grid::workloads());
    all.push(mesh::workload());
    all.push(door::workload());
    all.extend(utility::workloads());
    all.extend(pick::workloads());
    all.extend(crowd::workloads());
    all.extend(town::workloads());
    all.push(asleep::workload());
    all
}

const USAGE: &str = "usage: [--json] [NAME...]\n       [--json] --plot FILE.svg [AGENTS...]";

fn main() -> ExitCode {
    let (json, words): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|word| word == "--json");
    let outcome = match words.split_first() {
        Some((flag, rest)) if flag == "--plot" => plot(rest, !json.is_empty()),
        _ => table(&words, !json.is_empty()),
    };
    outcome.map_or_else(
        |message| {
            eprintln!("{message}\n{USAGE}");
            ExitCode::from(2)
        },
        |()| ExitCode::SUCCESS,
    )
}

fn plot(words: &[String], is_json: bool) -> Result<(), String> {
    let named = words.split_first().filter(|(file, _)| file.ends_with(".svg"));
    let (file, counts) = named.ok_or("`--plot` needs the name of an SVG file")?;
    let count = |word: &String| {
        let count = word.parse().ok().filter(|count| (100..=1_000_000).contains(count));
        count.ok_or(format!("`{word}` is not a number of agents from 100 to 1000000"))
    };
    let counts: Vec<_> = counts.iter().map(count).collect::<Result<_, _>>()?;
    let populations = if counts.is_empty() { &plot::POPULATIONS[..] } else { &counts };
    plot::run(file.as_ref(), populations, is_json).map_err(|error| error.to_string())
}

/// Runs the workloads whose names start with one of `names`, or all if there is none.
fn table(names: &[String], is_json: bool) -> Result<(), String> {
    let all = workloads();
    let unknown = |name: &&String| !all.iter().any(|workload| workload.name.starts_with(*name));
    if let Some(word) = names.iter().find(unknown) {
        let known: Vec<_> = all.iter().map(|workload| workload.name.as_str()).collect();
        return Err(format!("unknown argument `{word}`\nnames: {}", known.join(" ")));
    }
    if !is_json {
        println!(
            "{:<18}{:>14}{:>14}  {:<6}{:>9}{:>9}",
            "name", "wits", "baseline", "unit", "ratio", "target"
        );
    }
    for Workload { name, target, run } in &all {
        if !names.is_empty() && !names.iter().any(|prefix| name.starts_with(prefix)) {
            continue;
        }
        match run() {
            Err(reason) => eprintln!("{name}: not run: {reason}"),
            Ok(Row { unit, wits, baseline }) => {
                let ratio = baseline / wits;
                if is_json {
                    let figures =
                        format!(r#""wits":{wits:?},"baseline":{baseline:?},"ratio":{ratio:?}"#);
                    println!(r#"{{"name":"{name}","unit":"{unit}",{figures}}}"#);
                } else {
                    println!(
                        "{name:<18}{wits:>14.2}{baseline:>14.2}  {unit:<6}{ratio:>9.2}{target:>9}"
                    );
                }
            }
        }
    }
    Ok(())
}
