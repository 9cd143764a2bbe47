//! Compiles a condition as the list of the parts that `and` joins.

use super::Compiler;
use super::operators::Expected;
use crate::brain::expr::{Binary, Syntax, Term, parse};
use crate::brain::{Expr, Spec, Type};

impl Compiler<'_> {
    /// The parts that must all hold, as they were written. None for a key that was left out.
    pub(crate) fn conditions(&mut self, spec: &Spec) -> Vec<Expr> {
        let Some(Ok(syntax)) = spec.text().map(|_| parse(spec)) else {
            return self.optional(spec, Type::Bool).into_iter().collect();
        };
        let (mut unread, mut conditions): (Vec<&Syntax>, _) = (vec![&syntax], Vec::new());
        while let Some(part) = unread.pop() {
            if let Term::Binary(Binary::And, left, right) = &part.term {
                unread.extend([&**right, &**left]);
                continue;
            }
            let first = self.named_parts.len();
            let checked = self.check(part, Expected::Type(Type::Bool));
            let parts = self.take_parts(first);
            conditions.push(match self.afford(checked.info.size as usize, spec) {
                true => Expr { text: part.text().into(), parts, ..checked },
                false => Expr::broken(Type::Bool),
            });
        }
        conditions
    }
}
