//! Gathers the named parts of each expression, whose values an explanation shows.

use std::sync::Arc;

use super::Compiler;
use crate::brain::expr::{Op, Subexpression, Syntax, Term};
use crate::brain::{Expr, Type};

/// More would not be read at a glance.
const MOST_PARTS: usize = 8;
const MOST_BYTES: usize = 80;

impl Compiler<'_> {
    /// Puts a term before its own parts, which start at `first`.
    pub(super) fn note_part(&mut self, first: usize, syntax: &Syntax, expr: &Expr) {
        let is_named = matches!(syntax.term, Term::Word(_) | Term::Field(..) | Term::Call(..));
        // What is random would not give the same value again.
        let is_telling = !matches!(expr.op, Op::Constant(_) | Op::Me)
            && expr.ty != Type::List
            && !expr.info.is_random;
        if is_named && is_telling && syntax.range.len() <= MOST_BYTES {
            let (text, op) = (syntax.text().into(), expr.op.clone());
            self.named_parts.insert(first, Subexpression { text, op, lists: self.scope.lists });
        }
    }

    /// The parts from `first` on, but for those that have a value for each entity of a list. An
    /// expression that uses this one, as a derived value, keeps them too.
    pub(super) fn take_parts(&mut self, first: usize) -> Arc<[Subexpression]> {
        let mut parts: Vec<Subexpression> = Vec::new();
        for part in self.named_parts.drain(first..).filter(|part| part.lists <= self.scope.lists) {
            if parts.len() < MOST_PARTS && parts.iter().all(|known| known.text != part.text) {
                parts.push(part);
            }
        }
        if self.expression_depth > 0 {
            self.named_parts.extend_from_slice(&parts);
        }
        parts.into()
    }
}
