//! Lists, vectors and the clock in expressions.

mod clock;
mod lists;
mod vectors;
