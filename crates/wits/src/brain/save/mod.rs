//! A mind's portable form, and how it is carried into a brain that may since have been edited.
//!
//! A brain is described once, by names and paths. Each of its minds refers to that description by
//! position, and never to the brain's own layout. The fields of these types are the save format.

mod description;
mod edit;
mod mapping;
mod matching;
mod mind;
mod output;
mod report;
mod restore;
mod resume;

pub(crate) use description::SavedBrain;
pub use edit::Edit;
pub(crate) use mapping::Mapping;
pub(crate) use mind::SavedMind;
pub(crate) use output::SavedOutput;
pub use report::{Change, ChangeKind, Report};
