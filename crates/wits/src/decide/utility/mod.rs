//! Scores options by response curves and picks among them.
//!
//! ```
//! use wits::utility::{Combine, Consideration, Curve, Scorer, best};
//!
//! let hungry = Consideration::new(Curve::power(2.0)?);
//! let near = Consideration::default().with_range(20.0, 0.0)?;
//! let eat = Scorer::new(Combine::Product, [hungry, near]);
//!
//! let (hunger, distance, idle) = (0.8, 5.0, 0.2);
//! let scores = [eat.score(|at| [hunger, distance][at]), idle];
//! assert_eq!(best(scores), Some(0));
//! # Ok::<(), wits::utility::ScoringError>(())
//! ```

mod node;
mod pick;

pub use super::scoring::{Combine, Consideration, Contribution, Curve, Scorer, ScoringError};
pub(crate) use node::register;
pub use pick::{Picker, best, best_scorer};
