//! The PDDL reader's integration tests, in one binary because linking is slow.

mod corpus;
mod reading;
mod refusals;
mod validator;
