//! Lists, vectors and the clock in expressions.

mod lists;
mod vectors;
