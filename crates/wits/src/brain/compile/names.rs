//! Resolves the words, fields and calls of an expression.

use super::Compiler;
use super::operators::{Expected, part};
use crate::brain::expr::{BodyField, MOST_NESTED_LISTS, Op, Syntax, Term};
use crate::brain::lint::Topic;
use crate::brain::{Expr, Role, SenseRules, Spec, Type, Value};

const LISTS: [&str; 5] = ["hostile", "friendly", "neutral", "objects", "all"];

impl Compiler<'_> {
    pub(super) fn is_declared(&self, word: &str) -> bool {
        self.bound(word).is_some()
            || self.program.slots.contains_key(word)
            || self.derived.contains_key(word)
            || self.param(word).is_some()
            || matches!(word, "self" | "true" | "false")
    }

    fn param(&self, word: &str) -> Option<(usize, Type)> {
        self.params.get(word).map(|&index| (index, self.program.params[index].key.ty))
    }

    pub(super) fn word(
        &mut self,
        spec: &Spec,
        syntax: &Syntax,
        word: &str,
        want: Expected,
    ) -> Expr {
        let found = if let Some(bound) = self.bound(word).cloned() {
            self.read_names.insert(word.into());
            Some(bound)
        } else if let Some(slot) = self.program.slots.get(word) {
            let mut expr = Expr::key(slot.key);
            expr.traits.varies = slot.role != Role::Stat;
            Some(expr)
        } else if let Some((index, ty)) = self.param(word) {
            Some(Expr::new(Op::Param(index), ty, []))
        } else {
            self.derived.contains_key(word).then(|| self.derived_value(spec, syntax, word, &[]))
        };
        // Where a name is wanted, a word that holds no name stands for itself: `is(it, food)`.
        let is_name = |ty: Type| matches!(ty, Type::Name | Type::Route);
        let wants_name = matches!(want, Expected::Type(ty) | Expected::Like(ty) if is_name(ty));
        match (found, word) {
            (Some(expr), _) if !wants_name || is_name(expr.ty) || expr.traits.is_broken => expr,
            (_, "true" | "True" | "TRUE") => Expr::constant(true, Type::Bool),
            (_, "false" | "False" | "FALSE") => Expr::constant(false, Type::Bool),
            (_, "self") => Expr::new(Op::Me, Type::Entity, []).varying(),
            (_, "none") => {
                let can_be_none = want.ty().blank() == Value::None;
                Expr::constant(Value::None, if can_be_none { want.ty() } else { Type::Entity })
            }
            _ if wants_name => self.spelled(word, spec.place_of(syntax.range.clone()), want.ty()),
            _ => self.unknown_word(spec, syntax, word),
        }
    }

    fn unknown_word(&mut self, spec: &Spec, syntax: &Syntax, word: &str) -> Expr {
        let place = spec.place_of(syntax.range.clone());
        let help = match word {
            "it" => "`it` exists only where a list gives it, such as in `where(list, ..)`".into(),
            "visible" | "known" => format!("write `{word}.` and one of {}", LISTS.join(", ")),
            "yes" | "on" => "write `true`".into(),
            "no" | "off" => "write `false`".into(),
            "memory" | "params" | "stats" | "derived" | "blackboard" => {
                format!("leave out `{word}.`, and write the name alone")
            }
            "player" => "keep the player in a memory key of type `entity`, or write \
                         `nearest(visible.hostile)`"
                .into(),
            _ if self.program.events.contains_key(word) => {
                format!("it is an event: write `event: {word}` in a transition or a reaction")
            }
            _ if self.registry.functions.contains_key(word) => {
                format!("it is a function: write `{word}(..)`")
            }
            _ => {
                let slots = self
                    .program
                    .slots
                    .iter()
                    .filter(|(_, slot)| slot.role != Role::Local)
                    .map(|(name, _)| name);
                let params = self.program.params.iter().map(|param| &param.name);
                let bound =
                    self.scope.bindings.iter().filter_map(|(name, all)| all.last().map(|_| name));
                let known = slots
                    .chain(params)
                    .chain(bound)
                    .map(String::as_str)
                    .chain(self.derived.keys().copied());
                self.problems.unknown_or(
                    place,
                    word,
                    "name",
                    known.chain(["self", "none", "true", "false"]),
                    "to add it, declare it under `memory`",
                );
                return Expr::broken(Type::Number);
            }
        };
        self.fail(place, format!("unknown name `{word}`"), Some(&help))
    }

    pub(super) fn field(
        &mut self,
        spec: &Spec,
        syntax: &Syntax,
        owner: &Syntax,
        field: &str,
    ) -> Expr {
        let place = spec.place_of(syntax.range.end - field.len()..syntax.range.end);
        let group = match owner.term {
            Term::Word(word) if !self.is_declared(word) => word,
            _ => "",
        };
        let known: Vec<String> = match group {
            "visible" | "known" => {
                self.uses_senses = true;
                if LISTS.contains(&field) {
                    let op = Op::Sensed {
                        only_visible: group == "visible",
                        relation: SenseRules::relation(field),
                    };
                    return Expr::new(op, Type::List, []).varying();
                }
                LISTS.map(Into::into).into()
            }
            "base" => match self.param(field) {
                Some((index, ty)) => return Expr::new(Op::BaseParam(index), ty, []),
                None => {
                    let known = self.params.keys().map(String::as_str);
                    self.problems.unknown_at(place, field, "`base` field", known);
                    return Expr::broken(Type::Number);
                }
            },
            "event" => {
                let Some(event) = &self.scope.event else {
                    let help = "only a transition or a reaction with an `event` can read it; `set` a memory key there";
                    return self.fail(
                        spec.place_of(owner.range.clone()),
                        "there is no event here".into(),
                        Some(help),
                    );
                };
                let Some(takes) = self.program.events.get(event) else {
                    return Expr::broken(Type::Number);
                };
                match takes.iter().find(|(name, _)| name == field) {
                    Some((_, ty)) => {
                        return Expr::new(Op::EventField(field.into(), *ty), *ty, []).varying();
                    }
                    None if takes.is_empty() => {
                        let message = format!("the event `{event}` has no arguments");
                        let help =
                            format!("declare it: `events: {{ {event}: {{ {field}: number }} }}`");
                        return self.fail(place, message, Some(&help));
                    }
                    None => takes.iter().map(|(name, _)| name.clone()).collect(),
                }
            }
            _ => {
                let written = spec.word().get(owner.range.clone()).unwrap_or_default();
                let is_list = written.starts_with("visible.") || written.starts_with("known.");
                let function =
                    if is_list && matches!(field, "size" | "length") { "count" } else { field };
                if self.is_called_not_read(field, function) {
                    let help = format!("write `{function}({written})`");
                    return self.fail(place, format!("unknown field `{field}`"), Some(&help));
                }
                let owner = self.check(spec, owner, Expected::Target);
                return self.field_of(place, &owner, field);
            }
        };
        self.problems.unknown_at(
            place,
            field,
            &format!("`{group}` field"),
            known.iter().map(String::as_str),
        );
        Expr::broken(Type::Number)
    }

    /// Whether `x.field` can only have been meant as `function(x)`.
    fn is_called_not_read(&self, field: &str, function: &str) -> bool {
        let is_field = self.others.contains_key(field)
            || self.is_declared(field)
            || BodyField::ALL.iter().any(|(name, ..)| *name == field);
        let mut overloads = self.registry.functions.get(function).into_iter().flatten();
        !is_field && overloads.any(|it| it.takes.len() == 1 && !it.is_math)
    }

    fn field_of(&mut self, place: crate::brain::Place, owner: &Expr, field: &str) -> Expr {
        const AXES: [&str; 3] = ["x", "y", "z"];
        let (op, ty) = if owner.traits.is_broken {
            return Expr::broken(Type::Number);
        } else if owner.ty == Type::Position {
            let Some(axis) = AXES.iter().position(|axis| *axis == field) else {
                self.problems.unknown_at(place, field, "axis", AXES);
                return Expr::broken(Type::Number);
            };
            return Expr::new(Op::Axis(part(owner), axis), Type::Number, [owner]);
        } else if let Some(&ty) = self.others.get(field) {
            let read = self.note_read(owner, field, ty, place);
            (Op::Shown(part(owner), field.into(), ty, read), ty)
        } else if let Some((_, field, ty)) =
            BodyField::ALL.into_iter().find(|(name, ..)| *name == field)
        {
            (Op::Body(part(owner), field), ty)
        } else if !self.problems.has_room_at(&place) {
            return Expr::broken(Type::Number);
        } else if AXES.contains(&field) && !self.is_declared(field) {
            let help = format!("write `.position.{field}`");
            return self.fail(place, format!("unknown field `{field}`"), Some(&help));
        } else if self.is_declared(field) && matches!(owner.op, Op::Me) {
            let help = format!("write `{field}` alone for the agent's own");
            return self.fail(place, format!("unknown field `{field}`"), Some(&help));
        } else if self.is_declared(field) {
            let help = format!("list `{field}` under `shows`, or give its type under `others`");
            return self.fail(
                place,
                format!("`{field}` is not a key that others show"),
                Some(&help),
            );
        } else {
            let known = self.others.keys().copied().chain(BodyField::ALL.map(|(name, ..)| name));
            let help = crate::brain::Problems::meant(field, &known.collect::<Vec<_>>());
            let help = help.unwrap_or_else(|| {
                format!("to read it from others, declare `others: {{ {field}: number }}`")
            });
            return self.fail(place, format!("unknown field `{field}`"), Some(&help));
        };
        Expr::new(op, ty, [owner]).varying()
    }

    pub(super) fn call(
        &mut self,
        spec: &Spec,
        syntax: &Syntax,
        name: &str,
        args: &[Syntax],
        want: Expected,
    ) -> Expr {
        let place = || spec.place_of(syntax.range.start..syntax.range.start + name.len());
        if self.derived.get(name).is_some_and(|derived| derived.is_map()) {
            return self.derived_value(spec, syntax, name, args);
        }
        let overloads = self.registry.functions.get(name).map_or(&[][..], Vec::as_slice);
        let Some(function) = overloads.iter().find(|function| function.takes.len() == args.len())
        else {
            let usage = match (name, args) {
                ("if", [condition, then, otherwise]) => {
                    let condition = self.check(spec, condition, Expected::Type(Type::Bool));
                    let [then, otherwise] = self.alike(spec, then, otherwise, want);
                    let ty = if then.ty == otherwise.ty { then.ty } else { Type::Number };
                    let op = Op::If(part(&condition), part(&then), part(&otherwise));
                    return Expr::new(op, ty, [&condition, &then, &otherwise]);
                }
                ("where", [list, condition]) => {
                    let list = self.check(spec, list, Expected::Type(Type::List));
                    let condition = self.for_each_one(spec, condition, Type::Bool);
                    let op = Op::Where(part(&list), part(&condition), self.scope.lists);
                    return Expr::new(op, Type::List, [&list, &condition]);
                }
                ("if", _) => "if(condition, then, otherwise)".into(),
                ("where", _) => "where(list, condition)".into(),
                _ if overloads.is_empty() => {
                    let derived = self
                        .derived
                        .iter()
                        .filter(|(_, spec)| spec.is_map())
                        .map(|(name, _)| *name);
                    let known = self
                        .registry
                        .functions
                        .keys()
                        .map(String::as_str)
                        .chain(derived)
                        .chain(["if", "where"]);
                    self.problems.unknown_at(place(), name, "function", known);
                    return Expr::broken(Type::Number);
                }
                _ => overloads
                    .iter()
                    .map(|function| format!("{function:?}"))
                    .collect::<Vec<_>>()
                    .join("` or `"),
            };
            return self.fail(
                place(),
                format!("`{name}` does not take {} arguments", args.len()),
                Some(&format!("write `{usage}`")),
            );
        };
        let checked = |(index, (arg, ty)): (usize, (&Syntax, &Type))| match index {
            1.. if function.binds_it => self.for_each_one(spec, arg, *ty),
            _ => self.check(spec, arg, Expected::Type(*ty)),
        };
        let args: Vec<_> = args.iter().zip(&function.takes).enumerate().map(checked).collect();
        match (name, args.last()) {
            ("is", Some(kind)) => self.mention_names(Topic::Kind, kind),
            ("has_effect", Some(effect)) => self.mention_names(Topic::Effect, effect),
            _ => {}
        }
        let is_int = function.keeps_int && args.iter().all(|arg| arg.ty == Type::Int);
        let depth = self.scope.lists.min(MOST_NESTED_LISTS - 1);
        let op = Op::Call(function.clone(), args.iter().map(|arg| arg.op.clone()).collect(), depth);
        let mut expr = Expr::new(op, if is_int { Type::Int } else { function.gives }, &args);
        expr.traits.varies |= !function.is_math;
        expr.traits.is_random |= function.is_random;
        self.uses_senses |= function.needs_senses;
        self.program.origin.own.extend(self.registry.own.get(name).cloned());
        expr
    }

    /// Checks an argument that is evaluated for each entity of a list.
    fn for_each_one(&mut self, spec: &Spec, syntax: &Syntax, ty: Type) -> Expr {
        if self.scope.lists >= MOST_NESTED_LISTS {
            let message =
                format!("functions over lists nest deeper than the limit of {MOST_NESTED_LISTS}");
            return self.fail(spec.place_of(syntax.range.clone()), message, None);
        }
        self.with_it(|compiler| compiler.check(spec, syntax, Expected::Type(ty)))
    }
}
