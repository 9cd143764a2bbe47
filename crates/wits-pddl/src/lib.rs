//! Reads STRIPS PDDL into problems for [`wits::plan`]. Its Rust API is internal to the `wits`
//! command and the benchmarks.
//!
//! ```
//! use wits::plan::{Query, Search};
//!
//! let task = wits_pddl::parse(
//!     "(define (domain lamps) (:predicates (lit ?lamp)) (:action light :parameters (?lamp) :effect (lit ?lamp)))",
//!     "(define (problem dusk) (:domain lamps) (:objects porch hall) (:init) (:goal (lit hall)))",
//! )?;
//! let (domain, state, goal) = task.pruned().compile()?;
//! let mut search = Search::new();
//! search.start(&domain, Query::new(&state, &goal))?;
//! search.finish();
//! assert_eq!(domain.action_name(search.steps()[0]), "light hall");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![doc(hidden)]

mod atoms;
mod error;
mod formula;
mod ground;
mod lifted;
mod reachability;
mod sections;
mod syntax;
mod task;
mod unreachable;

use std::path::Path;

pub use error::Error;
pub use task::{GroundAction, Task};

/// Reads a domain file and a problem file, and grounds the actions that can be reached.
pub fn read(domain: &Path, problem: &Path) -> Result<Task, Error> {
    let names = [domain, problem].map(|path| path.display().to_string());
    let text = |path, name| {
        wits::format::read_text(path).map_err(|error| Error::in_file(name, error.to_string()))
    };
    load(&names[0], &text(domain, &names[0])?, &names[1], &text(problem, &names[1])?)
}

/// As [`read`], from text. Errors call the files `domain` and `problem`.
pub fn parse(domain: &str, problem: &str) -> Result<Task, Error> {
    load("domain", domain, "problem", problem)
}

fn load(domain_file: &str, domain: &str, problem_file: &str, problem: &str) -> Result<Task, Error> {
    let (domain, problem) = (domain.to_lowercase(), problem.to_lowercase());
    let lifted = sections::read(
        &syntax::parse(domain_file, &domain)?,
        &syntax::parse(problem_file, &problem)?,
    )?;
    ground::ground(&lifted).map_err(|message| Error::in_file(problem_file, message))
}
