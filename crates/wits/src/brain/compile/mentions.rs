//! Records where a brain uses each name, and checks names against a key's `values`.

use std::collections::BTreeMap;

use super::Compiler;
use crate::base::Name;
use crate::brain::expr::{BodyField, Op};
use crate::brain::lint::{KeyRead, NameKind};
use crate::brain::{Expr, Place, Problems, Spec, Type, ValueList, ValueOwner};

/// Where names stand in the file.
#[derive(Default)]
pub(super) struct Spellings {
    /// Where each name in an expression last stood. An argument is used far from there.
    latest: BTreeMap<Name, Place>,
    /// Where each name is first written to a key.
    pub written: BTreeMap<Name, Place>,
    /// Events that are used and not declared, in the order of their first use.
    pub events: Vec<Spec>,
    /// The keys under `others`.
    pub others: BTreeMap<String, Place>,
    /// The expression is handed on or compared, so its names are not yet given to anything.
    pub is_passing: bool,
}

/// The names that an expression gives as they stand.
pub(super) fn constants(op: &Op) -> Vec<Name> {
    let (mut names, mut unread) = (Vec::new(), vec![op]);
    while let Some(op) = unread.pop() {
        match op {
            Op::Constant(value) => names.extend(value.name()),
            Op::If(_, then, otherwise) => unread.extend([&**otherwise, &**then]),
            _ => {}
        }
    }
    names
}

impl Compiler<'_> {
    /// A name that is written in an expression.
    pub(super) fn spelled(&mut self, word: &str, place: Place, ty: Type) -> Expr {
        let name = self.program.words.add(word);
        self.spellings.latest.insert(name, place);
        Expr::constant(name, ty)
    }

    /// Notes a word that only a world can confirm.
    pub(crate) fn mention(&mut self, name_kind: NameKind, word: &Spec) {
        self.program.mentions.add(name_kind, word.word(), word.place.clone());
    }

    /// The same for the names that an expression gives, or starts with.
    pub(crate) fn mention_names(&mut self, name_kind: NameKind, expr: &Expr) {
        let start = match expr.op {
            _ if name_kind == NameKind::Value || expr.info.is_broken => None,
            Op::Param(index) | Op::BaseParam(index) => self.program.params[index].start.name(),
            Op::Slot(key) => {
                key.read(&self.program.block, Default::default(), Default::default()).name()
            }
            _ => None,
        };
        for name in constants(&expr.op).into_iter().chain(start) {
            let word = self.program.words.get(name);
            if let Some((word, place)) = word.zip(self.spellings.latest.get(&name)) {
                self.program.mentions.add(name_kind, word, place.clone());
            }
        }
    }

    /// Notes that the names of a whole expression may end up in a key or an argument.
    pub(super) fn note_given(&mut self, expr: &Expr) {
        if expr.ty == Type::Name && !self.spellings.is_passing {
            self.program.mentions.given.extend(constants(&expr.op));
        }
    }

    /// Notes that `names` is compared with `subject`.
    pub(super) fn note_comparison(&mut self, subject: &Expr, names: &Expr) {
        let name_kind = match subject.op {
            _ if subject.ty != Type::Name || self.check_listed(subject, names) => return,
            Op::Body(_, BodyField::Kind) => NameKind::Kind,
            Op::Body(_, BodyField::Faction) => NameKind::Faction,
            Op::Constant(_) => return,
            _ => NameKind::Value,
        };
        self.mention_names(name_kind, names);
    }

    /// Compiles an expression that `subject` is compared with.
    pub(crate) fn compared_with(&mut self, subject: &Expr, spec: &Spec) -> Expr {
        let expr = self.passing(|compiler| compiler.expression(spec, subject.ty));
        self.note_comparison(subject, &expr);
        expr
    }

    /// Compiles an expression that is written to `subject`.
    pub(crate) fn written_to(&mut self, subject: &Expr, spec: &Spec) -> Expr {
        let expr = self.expression(spec, subject.ty);
        if subject.ty == Type::Name && !self.check_listed(subject, &expr) {
            for name in constants(&expr.op) {
                let place = self.spellings.latest.get(&name).unwrap_or(&spec.place).clone();
                self.spellings.written.entry(name).or_insert(place);
            }
        }
        expr
    }

    /// Compiles expressions whose names count only where they are then used.
    pub(super) fn passing<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.spellings.is_passing, true);
        let built = build(self);
        self.spellings.is_passing = outer;
        built
    }

    /// Reads the `values` of a param, a stat or a memory key, and checks its start against them.
    pub(super) fn list_values(&mut self, name: &Spec, spec: &Spec, subject: &Expr) {
        let (Some(values), Some(owner)) = (spec["values"].given(), ValueOwner::of(&subject.op))
        else {
            return;
        };
        if subject.ty != Type::Name {
            let (message, help) =
                (format!("{} cannot have `values`", subject.ty), "write `type: name`");
            return self.problems.add_with_help(values, message, help);
        }
        if values.items().is_empty() {
            let help = "write `values: [ calm, angry ]`";
            return self.problems.add_with_help(values, "this lists no names", help);
        }
        let names = values.items().iter().map(|value| self.name(value.word())).collect();
        self.program.value_lists.insert(owner, ValueList { key: name.word().into(), names });
        if let Some(start) = self.optional(&spec["start"], Type::Name) {
            self.check_listed(subject, &start);
        }
    }

    /// Reports each of `names` that `subject` does not list, and says whether it has a list.
    fn check_listed(&mut self, subject: &Expr, names: &Expr) -> bool {
        let owner = ValueOwner::of(&subject.op);
        let Some(list) = owner.and_then(|owner| self.program.value_lists.get(&owner)) else {
            return false;
        };
        let words = &self.program.words;
        for name in constants(&names.op).into_iter().filter(|name| !list.names.contains(name)) {
            if let Some((word, place)) = words.get(name).zip(self.spellings.latest.get(&name))
                && self.problems.has_room_at(place)
            {
                let message = format!("`{word}` is not among the `values` of `{}`", list.key);
                self.problems.add_at(
                    place.clone(),
                    message,
                    Problems::suggest(word, list.words(words)),
                );
            }
        }
        true
    }

    /// Notes that some other entity should show a key.
    pub(super) fn note_shown(&mut self, key: &str, place: &Place) {
        let declared = self.spellings.others.get(key).unwrap_or(place).clone();
        self.program.mentions.add(NameKind::Key, key, declared);
    }

    /// Notes a read of another entity's key, and gives its id.
    pub(super) fn note_read(&mut self, owner: &Expr, key: &str, ty: Type, place: Place) -> Name {
        let is_of_each = matches!(owner.op, Op::It(_));
        let id = Name::new(&format!("{} {key} {ty} {is_of_each}", self.program.name));
        self.program.mentions.reads.entry(id).or_insert_with(|| KeyRead {
            key: key.into(),
            ty,
            place,
            is_of_each,
        });
        id
    }
}
