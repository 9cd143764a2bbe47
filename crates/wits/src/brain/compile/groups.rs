//! Compiles the words, the keys and the events of groups, and writes to the keys of others.

use std::sync::Arc;

use super::Compiler;
use super::operators::part;
use crate::base::Name;
use crate::brain::expr::{GroupField, Op, Syntax, is_identifier};
use crate::brain::lint::{NameKind, nearest_typo};
use crate::brain::{
    Assignment, Expr, GroupEvent, Key, Place, Problem, SharedAssignment, Spec, Type, Value,
};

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

    /// Compiles a role that is taken or given.
    pub(crate) fn role(&mut self, spec: &Spec) -> Expr {
        self.written_to(&Expr::constant(Value::None, Type::Name), spec)
    }

    /// Compiles a group's name, or an entity. A bare word that the brain does not know is a name.
    pub(crate) fn group(&mut self, spec: &Spec) -> Expr {
        let word = spec.word();
        let is_name =
            is_identifier(word) && !self.is_declared(word) && Self::group_word(word).is_none();
        let keys = self.program.keys().filter(|(_, slot)| slot.key.ty == Type::Entity);
        if let Some(near) = nearest_typo(word, keys.map(|(key, _)| key)).filter(|_| is_name) {
            let message = format!("`{word}` is taken as the name of a group");
            let help = format!("did you mean `{near}`? If not, write `\"'{word}'\"`");
            self.program.mentions.warnings.push(Problem::warning(&spec.place, message, help));
        }
        let expr =
            if is_name { self.expression(spec, Type::Name) } else { self.any_expression(spec) };
        match expr.ty {
            Type::Name => self.mention_names(NameKind::Group, &expr),
            ty if ty == Type::Entity || expr.is_broken() => {}
            ty => self.problems.add(spec, format!("expected a name or an entity, found {ty}")),
        }
        expr
    }

    /// One of the keys under `shared`.
    pub(super) fn declare_shared(&mut self, name: &Spec, spec: &Spec, key: Key, start: Value) {
        self.check_name(name);
        self.mention(NameKind::Shared, name);
        let word = self.program.words.add(name.word());
        self.program.shared.push((word, key, start));
        let group = Self::group_word("group");
        if let Some(read) = group.and_then(|it| self.shared_field(&name.place, &it, name.word())) {
            self.list_values(&format!("group.{name}").into(), spec, &read);
        }
    }

    pub(super) fn shared_key(&self, name: Name) -> Option<Key> {
        self.program.shared.iter().find(|(known, ..)| *known == name).map(|(_, key, _)| *key)
    }

    /// `owner.field`, if that is among the keys under `shared`.
    pub(super) fn shared_field(
        &mut self,
        place: &Place,
        owner: &Expr,
        field: &str,
    ) -> Option<Expr> {
        let ty = self.shared_key(field.into())?.ty;
        let read = self.note_read(owner, field, ty, place.clone());
        Some(Expr::new(Op::Shown(part(owner), field.into(), ty, read), ty, [owner]).varying())
    }

    /// Whether this is `owner.key`, or an argument that stands for that.
    pub(super) fn is_key_of_another(&self, written: &str) -> bool {
        self.bound(written).map_or(written.contains('.'), |it| matches!(it.op, Op::Shown(..)))
    }

    pub(super) fn shared_assignment(&mut self, target: &Spec, value: &Spec) -> Option<Assignment> {
        let read = self.any_expression(target);
        let Op::Shown(owner, name, ty, _) = &read.op else {
            if !read.is_broken() {
                let help = "a brain can write its memory, and the keys under `shared`, `others` and `shows`";
                self.problems.add_with_help(target, format!("`{target}` cannot be written"), help);
            }
            return None;
        };
        let is_shown = self.others.keys().any(|word| Name::new(word) == *name);
        let declared = self.shared_key(*name).filter(|_| owner.is_group() || !is_shown);
        Some(Assignment::Shared(Arc::new(SharedAssignment {
            owner: (**owner).clone(),
            name: *name,
            key: declared.unwrap_or(Key::new(*ty)),
            value: self.written_to(&read, value),
            is_declared: declared.is_some(),
        })))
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
