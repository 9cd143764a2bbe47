//! Runs each workload on Wits and on a peer, in one process, and prints the ratio.

mod asleep;
mod crowd;
mod grid;
mod harness;
mod heap;
mod mesh;
mod plan;
mod town;
mod tree;
mod utility;

use std::process::ExitCode;

use harness::{Row, Workload};

fn workloads() -> Vec<Workload> {
    let mut all = Vec::new();
    all.extend(tree::workloads());
    all.extend(plan::workloads());
    all.extend(grid::workloads());
    all.push(mesh::workload());
    all.extend(utility::workloads());
    all.extend(crowd::workloads());
    all.extend(town::workloads());
    all.push(asleep::workload());
    all
}

fn main() -> ExitCode {
    let (flags, names): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|word| word.starts_with('-'));
    let all = workloads();
    let unknown = |name: &&String| !all.iter().any(|workload| workload.name.starts_with(*name));
    if let Some(word) = flags.iter().find(|flag| *flag != "--json").or(names.iter().find(unknown)) {
        let known: Vec<_> = all.iter().map(|workload| workload.name.as_str()).collect();
        eprintln!(
            "unknown argument `{word}`\nusage: [--json] [NAME...]\nnames: {}",
            known.join(" ")
        );
        return ExitCode::from(2);
    }
    let json = !flags.is_empty();
    if !json {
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
                if json {
                    let row = serde_json::json!({
                        "name": name, "unit": unit, "wits": wits, "baseline": baseline, "ratio": ratio
                    });
                    println!("{row}");
                } else {
                    println!(
                        "{name:<18}{wits:>14.2}{baseline:>14.2}  {unit:<6}{ratio:>9.2}{target:>9}"
                    );
                }
            }
        }
    }
    ExitCode::SUCCESS
}
