//! Reads a brain's params, stats, memory, actions, events and shown keys.

use std::collections::BTreeSet;

use super::{Compiler, MOST_ARGUMENTS, MOST_EVENTS};
use crate::base::StateHasher;
use crate::brain::expr::{Op, is_identifier, literal};
use crate::brain::program::{Param, Signature, Slot};
use crate::brain::{Expr, Form, Key, Role, Scene, SenseEvent, Spec, Type, Value};

const RESERVED: [&str; 7] = ["and", "or", "not", "true", "false", "none", "self"];

impl<'a> Compiler<'a> {
    pub(super) fn declare(&mut self, file: &'a Spec) {
        self.check_names(file);
        for (name, spec) in file["params"].entries() {
            let (key, start) = self.declared(spec);
            let param = Expr::new(Op::Param(self.add_param(name.word(), key, start)), key.ty, []);
            self.list_values(name, spec, &param);
        }
        for (section, role) in [("stats", Role::Stat), ("memory", Role::Memory)] {
            for (name, spec) in file[section].entries() {
                let (key, start) = match role {
                    Role::Memory if is_list(spec) => (Key::new(Type::List), Value::None),
                    _ => self.declared(spec),
                };
                let random = spec["random"].given().map(|range| self.random_range(range, key.ty));
                let key = key.placed(&mut self.program, start);
                self.program.slots.insert(name.word().into(), Slot { key, role, random });
                self.list_values(name, spec, &Expr::key(key));
            }
            if role == Role::Stat {
                self.stats_end = self.program.memory_bytes;
            }
        }
        let mut hasher = StateHasher::new();
        self.program.slots.iter().for_each(|(name, slot)| {
            hasher.add(&(name, slot.key.offset, slot.key.ty, slot.key.drifts))
        });
        self.program.layout = hasher.finish() as u32;

        let events =
            self.at_most(file["events"].entries(), MOST_EVENTS, "events", |(name, _)| name);
        self.program.events = SenseEvent::signatures().chain(self.signatures(events)).collect();
        self.program.actions = self.signatures(file["actions"].entries()).into_iter().collect();
        let shared = file["shared"].entries();
        for (name, spec) in self.at_most(shared, Scene::MOST_SHOWN, "shared keys", |(name, _)| name)
        {
            let list = is_list(spec).then(|| (Key::new(Type::List), Value::None));
            let (key, start) = list.unwrap_or_else(|| self.declared(spec));
            self.declare_shared(name, spec, key, start);
        }
        for (name, _) in ["params", "stats", "memory"].iter().flat_map(|it| file[it].entries()) {
            self.resolved_name(name, super::Meaning::Value);
        }
        self.declare_shown(file);
        for (name, spec) in
            file["memory"].entries().iter().filter(|(_, spec)| spec["rate"].is_given())
        {
            let rate = self.steady(&spec["rate"], Type::Number);
            self.program.rates.push((self.program.slots[name.word()].key, rate));
        }
    }

    pub(super) fn add_param(&mut self, name: &str, key: Key, start: Value) -> usize {
        self.params.insert(name.into(), self.program.params.len());
        self.program.params.push(Param { name: name.into(), key, start, overrides: Vec::new() });
        self.program.params.len() - 1
    }

    /// The items within a limit. The first one past it is reported.
    fn at_most<'s, T>(
        &mut self,
        items: &'s [T],
        most: usize,
        what: &str,
        name: fn(&T) -> &Spec,
    ) -> &'s [T] {
        if let Some(extra) = items.get(most) {
            let message = format!("this is past the limit of {most} {what}");
            self.problems.add_limit(name(extra).place.clone(), message);
        }
        &items[..most.min(items.len())]
    }

    fn check_names(&mut self, file: &Spec) {
        let mut taken = BTreeSet::new();
        for section in ["params", "stats", "memory", "derived"] {
            let names: Vec<_> = file[section].entries().iter().map(|(name, _)| name).collect();
            for name in &names {
                self.check_name(name);
                if taken.contains(name.word()) {
                    let help = "params, stats, memory and derived values share one set of names";
                    self.problems.add_with_help(name, format!("`{name}` is declared twice"), help);
                }
            }
            taken.extend(names.into_iter().map(Spec::word));
        }
    }

    /// Reports a name that is being declared, if expressions could not use it.
    pub fn check_name(&mut self, name: &Spec) {
        self.resolved(name, super::Meaning::Declaration);
        if RESERVED.contains(&name.word()) {
            self.problems.add(
                name,
                format!("`{name}` has a meaning in expressions, so it cannot be a name"),
            );
        } else if !is_identifier(name.word()) {
            let help = "use letters, digits and `_`, and start with a letter";
            self.problems.add_with_help(
                name,
                format!("an expression could not name `{name}`"),
                help,
            );
        }
    }

    /// The names and types under a `takes`, or under an action or an event.
    pub fn signature(&mut self, takes: &Spec) -> Vec<(String, Type)> {
        let takes = self.at_most(takes.entries(), MOST_ARGUMENTS, "arguments", |(name, _)| name);
        let typed = |(name, ty): &(Spec, Spec)| {
            self.check_name(name);
            self.program.words.add(name.word());
            (name.word().to_string(), Type::from_word(ty.word()).unwrap_or(Type::Number))
        };
        takes.iter().map(typed).collect()
    }

    fn signatures(&mut self, section: &[(Spec, Spec)]) -> Vec<(String, Signature)> {
        let named = |(name, takes): &(Spec, Spec)| {
            self.program.words.add(name.word());
            (name.word().to_string(), self.signature(takes))
        };
        section.iter().map(named).collect()
    }

    fn declare_shown(&mut self, file: &'a Spec) {
        for (name, ty) in file["others"].entries() {
            self.others.insert(name.word(), Type::from_word(ty.word()).unwrap_or(Type::Number));
            self.spellings.others.insert(name.word().into(), name.place.clone());
        }
        let shows =
            self.at_most(file["shows"].items(), Scene::MOST_SHOWN, "shown keys", |name| name);
        for name in shows.iter().filter(|name| name.text().is_some()) {
            if !is_identifier(name.word()) {
                self.problems.add(
                    name,
                    "expected the name of a param, a stat, a memory key or a derived value",
                );
                continue;
            }
            let expr = self.any_expression(name);
            self.refuse_random(name, &expr);
            if expr.ty == Type::List {
                self.problems.add(name, "a list cannot be shown");
            }
            self.others.entry(name.word()).or_insert(expr.ty);
            let name = self.program.words.add(name.word());
            self.program.shows.push((name, expr));
        }
    }

    /// The type, bounds and first value of a param, a stat or a memory key.
    fn declared(&mut self, spec: &Spec) -> (Key, Value) {
        if let Some(ty) = Type::from_word(spec.word()) {
            return (Key::new(ty), ty.blank());
        }
        if is_list(spec) {
            self.problems.add_with_help(spec, "only memory holds lists", "move it under `memory`");
            return (Key::new(Type::List), Value::None);
        }
        let start = spec.short_for("start");
        let is_word = |item: &Spec| is_identifier(item.word()) && !self.is_declared(item.word());
        if !start.items().is_empty() && start.items().iter().all(is_word) {
            let help = format!("for a choice of names, write `{{ values: {start} }}`");
            self.problems.add_with_help(start, "a key cannot hold a list of names", help);
            return (Key::new(Type::Name), Value::None);
        }
        let hint = [start, spec["random"].items().first().unwrap_or(start)]
            .into_iter()
            .find_map(guess_type);
        let hint = hint.or(spec["values"].given().map(|_| Type::Name));
        let ty = Type::from_word(spec["type"].word()).or(hint).unwrap_or_else(|| {
            if start.text().is_some_and(is_identifier) {
                let help = match crate::brain::Problems::meant(start.word(), Type::WORDS) {
                    Some(near) => near,
                    None => format!("a bare word is a type; for a name, write `{{ type: name, start: {start} }}`"),
                };
                self.problems.add_with_help(start, format!("unknown type `{start}`"), help);
            }
            Type::Number
        });
        let mut key = Key { drifts: spec["rate"].is_given(), ..Key::new(ty) };
        for word in ["min", "max", "random", "rate"] {
            if !ty.is_numeric() || (word == "rate" && ty == Type::Int) {
                self.problems.add(&spec[word], format!("{ty} cannot have a `{word}`"));
            }
        }
        let mut bound = |word, default| {
            self.constant(&spec[word], ty).and_then(Value::number).unwrap_or(default)
        };
        let (min, max) = (bound("min", key.min), bound("max", key.max));
        if min <= max {
            (key.min, key.max) = (min, max);
        } else {
            self.problems.add(&spec["max"], "`max` is below `min`");
        }
        let value = self.constant(start, ty).unwrap_or(ty.blank());
        if value.number().is_some_and(|number| !(key.min..=key.max).contains(&number)) {
            self.problems.add(start, "the start lies outside `min` and `max`");
        }
        (key, value.number().map_or(value, |number| number.clamp(key.min, key.max).into()))
    }

    fn constant(&mut self, spec: &Spec, ty: Type) -> Option<Value> {
        let expr = self.expression(spec.given()?, ty);
        let value = expr.as_constant().filter(|value| value.is_finite());
        if value.is_none() {
            self.problems.add_with_help(
                spec,
                "expected a fixed, finite value",
                "an expression belongs under `derived`",
            );
        }
        value
    }

    fn random_range(&mut self, range: &Spec, ty: Type) -> [f64; 2] {
        let ends: Vec<_> =
            range.items().iter().filter_map(|end| self.constant(end, ty)?.number()).collect();
        match ends[..] {
            [low, high] if low <= high => [low, high],
            _ => {
                self.problems
                    .add(range, "expected the lowest and the highest value, such as `[0.3, 0.8]`");
                [0.0; 2]
            }
        }
    }
}

fn is_list(spec: &Spec) -> bool {
    spec.short_for("type").word() == "list"
        || matches!(&spec.form, Form::List(items) if items.is_empty())
}

/// The type that a first value suggests. A whole number is a real number unless declared int.
pub(super) fn guess_type(spec: &Spec) -> Option<Type> {
    let numeric = |(_, ty)| if ty == Type::Int { Type::Number } else { ty };
    let is_point = !spec.items().is_empty() || spec.word().starts_with('[');
    (spec.flag().map(|_| Type::Bool))
        .or(literal(spec).map(numeric))
        .or(is_point.then_some(Type::Position))
        .or(spec.word().starts_with(['\'', '"']).then_some(Type::Name))
}
