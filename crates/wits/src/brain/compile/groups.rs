//! Compiles the words and the events of groups.

use super::Compiler;
use super::operators::part;
use crate::brain::expr::{GroupField, Op, Syntax, is_identifier};
use crate::brain::lint::Topic;
use crate::brain::{Expr, GroupEvent, Problem, Spec, Type};

impl Compiler<'_> {
    /// `owner.group`, `.role`, `.leader` or `.members`.
    pub(super) fn group_field(owner: &Expr, field: &str) -> Option<Expr> {
        let (_, field, ty) = GroupField::ALL.into_iter().find(|(name, ..)| *name == field)?;
        Some(Expr::new(Op::Group(part(owner), field), ty, [owner]).varying())
    }

    /// The same word alone, for the agent's own.
    pub(super) fn group_word(word: &str) -> Option<Expr> {
        Self::group_field(&Expr::new(Op::Me, Type::Entity, []), word)
    }

    /// Where a name is wanted, `role` stands for itself like any other word. That is seldom meant.
    pub(super) fn bare_role(&mut self, syntax: &Syntax, ty: Type) -> Expr {
        let message = "a name is wanted here, so this is the word `role`".into();
        let help = "write `self.role` for the agent's role, or `'role'` for the word".into();
        self.program.mentions.warnings.push(Problem::warning(&syntax.place(), message, help));
        self.spelled("role", syntax.place(), ty)
    }

    /// Compiles a group's name, or an entity. A bare word that the brain does not know is a name.
    pub(crate) fn group(&mut self, spec: &Spec) -> Expr {
        let word = spec.word();
        let is_name =
            is_identifier(word) && !self.is_declared(word) && Self::group_word(word).is_none();
        let expr =
            if is_name { self.expression(spec, Type::Name) } else { self.any_expression(spec) };
        match expr.ty {
            Type::Name => self.mention_names(Topic::Group, &expr),
            ty if ty == Type::Entity || expr.is_broken() => {}
            ty => self.problems.add(spec, format!("expected a name or an entity, found {ty}")),
        }
        expr
    }

    /// Gives a built-in event its arguments, unless the brain has an event of that name.
    pub(super) fn learn_group_event(&mut self, name: &Spec) {
        let (word, event) = (name.word(), name.word().into());
        self.uses_senses |= GroupEvent::TOLD.contains(&event) && !self.has_own_event(word);
        if let Some(takes) = GroupEvent::signature(event).filter(|_| !self.has_own_event(word)) {
            self.program.events.insert(word.into(), takes);
            self.implied_events.insert(word.into());
        }
    }

    fn has_own_event(&self, word: &str) -> bool {
        self.program.events.contains_key(word) && !self.implied_events.contains(word)
    }

    /// Whether this is a built-in event, whose arguments a `send` may leave out.
    pub(super) fn is_group_event(&self, word: &str) -> bool {
        !self.has_own_event(word) && GroupEvent::signature(word.into()).is_some()
    }
}
