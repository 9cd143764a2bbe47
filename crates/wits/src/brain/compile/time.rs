//! Compiles the words of the clock, and `since`.

use std::sync::Arc;

use super::Compiler;
use super::operators::Expected;
use crate::brain::expr::{Op, Syntax, since};
use crate::brain::program::Slot;
use crate::brain::{Expr, Key, Role, Type};

impl Compiler<'_> {
    /// `now`, `hour` and `day` need no brackets.
    pub(super) fn clock_word(&mut self, syntax: &Syntax, word: &str) -> Option<Expr> {
        matches!(word, "now" | "hour" | "day").then(|| self.call(syntax, word, &[], Expected::Any))
    }

    /// The time since a key was written. That moment is kept in a key of its own.
    pub(super) fn since(&mut self, argument: &Syntax) -> Expr {
        let read = self.check(argument, Expected::Any);
        let is_it = |(_, slot): &(&str, &Slot)| Some(slot.key) == read.as_key();
        let Some((name, key)) = self.program.keys().find(is_it).map(|(name, it)| (name, it.key))
        else {
            if read.is_broken() {
                return read;
            }
            let help = "for the time since an entity was sensed, write `age(..)`";
            return self.fail(argument.place(), "expected a memory key or a stat", Some(help));
        };
        if self.world.is_some() && self.program.write_time_of(&key).is_none() {
            let message =
                format!("the brain never reads `since({name})`, so it keeps no such time");
            return self.fail(argument.place(), &message, None);
        }
        let name = format!("{name}.written_at");
        let written_at = self.program.write_time_of(&key).copied().unwrap_or_else(|| {
            let written_at = Key::new(Type::Duration).placed(&mut self.program, (-1.0).into());
            self.program
                .slots
                .insert(name, Slot { key: written_at, role: Role::Memory, random: None });
            self.program.write_times.push((key.offset, written_at));
            written_at
        });
        let op = Op::Call(Arc::new(since()), [Op::read(written_at)].into(), 0);
        let mut expr = Expr::new(op, Type::Duration, []).varying();
        expr.info.is_timed = true;
        expr
    }
}
