//! Finds the cheapest sequence of actions that reaches a goal. It works alone, with no brain and no world.
//!
//! A [`Domain`] lists facts and actions, and all agents share it. A [`Search`] takes a [`State`], a goal and the
//! actions' present costs, and runs in slices of any size.
//!
//! ```
//! use wits::plan::{Domain, Query, Search, Status};
//!
//! let mut builder = Domain::builder();
//! let (coin, food) = (builder.bool("coin"), builder.bool("food"));
//! let work = builder.action("work", 10.0, [], [coin.becomes(true)]);
//! let buy = builder.action("buy", 2.0, [coin.is(true)], [coin.becomes(false), food.becomes(true)]);
//! let domain = builder.build()?;
//!
//! let mut search = Search::new();
//! search.start(&domain, Query::new(&domain.state(), &[coin.is(true), food.is(true)]))?;
//! assert_eq!(search.finish(), Status::Found);
//! assert_eq!((search.steps(), search.cost()), (&[work, buy, work][..], 22.0));
//! # Ok::<(), wits::plan::PlanError>(())
//! ```

mod applicable;
mod backward;
mod blame;
mod builder;
mod counting;
mod domain;
mod engine;
mod error;
mod fact;
mod forward;
mod landmarks;
mod lists;
mod pairs;
mod query;
mod queue;
mod relaxed;
mod search;
mod small;
mod state;
mod tree;

pub use builder::DomainBuilder;
pub use domain::{Action, Domain};
pub use error::{MAX_COST, PlanError};
pub use fact::{Change, Fact, Need};
pub use query::{Direction, Query, Settings};
pub use search::{Search, Status};
pub use state::State;
