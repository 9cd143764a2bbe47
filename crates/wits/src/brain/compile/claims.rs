//! Compiles the settings of a claim, which the `claim` node and jobs share, and what asks about one.

use std::sync::Arc;

use super::Compiler;
use super::operators::Expected;
use crate::brain::expr::Syntax;
use crate::brain::lint::NameKind;
use crate::brain::{ClaimCall, Expr, Field, Function, Shape, Spec, Type, fields};

/// The most slots that one claim chooses among.
const MOST_SLOTS: usize = 64;
/// The text of a name that a built-in node gives, by which it is told from a brain's own.
const BUILT_IN: &str = "(built in)";

impl ClaimCall {
    /// A target alone, or a map with the options and `more`.
    pub fn shape(more: impl IntoIterator<Item = Field>) -> Shape {
        let options = fields![
            /// The entity to take a slot of, or the position of a spot.
            required "target": Shape::Expr,
            /// Whether to wait in line, and not fail, if it is not free.
            optional "wait": Shape::Flag,
            /// A named slot of the entity, or a list of which it takes the first to be free.
            optional "slot": Shape::Expr,
            /// How many may hold a named slot, unless the entity says; 1 unless given.
            optional "limit": Shape::Expr,
            /// How far others' spots must keep from this one. The two bodies always get room.
            optional "radius": Shape::Expr,
        ];
        Shape::Expr.or(Shape::fields(options.into_iter().chain(more)))
    }
}

impl Compiler<'_> {
    pub(crate) fn claim(&mut self, spec: &Spec) -> ClaimCall {
        let (target, slots) = (self.target(spec.short_for("target")), &spec["slot"]);
        let is_spot = target.ty == Type::Position;
        let is_listed = (1..=MOST_SLOTS).contains(&slots.one_or_more().len());
        for (key, is_wrong, message) in [
            ("slot", is_spot, "a position has no slots".to_string()),
            ("slot", !is_listed, format!("list from 1 to {MOST_SLOTS} slots")),
            ("limit", !slots.is_given(), "`limit` needs a `slot`, such as `slot: attack`".into()),
            ("radius", !is_spot, "`radius` is for a position, and this is an entity".into()),
        ] {
            if spec[key].is_given() && is_wrong && !target.is_broken() {
                self.problems.add(&spec[key], message);
            }
        }
        if spec["limit"].number().is_some_and(|limit| limit < 1.0) {
            self.problems.add(&spec["limit"], "`limit` must be at least 1");
        }
        let slots = slots.one_or_more().iter().take(MOST_SLOTS);
        ClaimCall {
            target,
            slots: slots.map(|slot| self.introduce(NameKind::Slot, slot)).collect(),
            limit: self.optional(&spec["limit"], Type::Int),
            radius: self.optional(&spec["radius"], Type::Number),
            waits: spec["wait"].flag().unwrap_or(false),
        }
    }

    /// Compiles the name of an activity for two.
    pub(crate) fn activity(&mut self, spec: &Spec) -> Expr {
        self.introduce(NameKind::Activity, spec)
    }

    /// Compiles a name that the world has from then on, unless it looks like a slip for another.
    fn introduce(&mut self, name_kind: NameKind, spec: &Spec) -> Expr {
        let name = self.expression(spec, Type::Name);
        self.mention_names(name_kind, &name);
        let names = super::mentions::constants(&name.op);
        self.program.mentions.introduced.extend(names.into_iter().map(|name| (name_kind, name)));
        name
    }

    /// The function that takes these arguments. Where one takes an entity and another a position,
    /// the first argument decides, and is given back compiled.
    pub(super) fn overload<'f>(
        &mut self,
        overloads: &'f [Arc<Function>],
        args: &[Syntax],
    ) -> Option<(&'f Arc<Function>, Option<Expr>)> {
        let mut fitting = overloads.iter().filter(|function| function.takes.len() == args.len());
        let (one, other) = (fitting.next()?, fitting.next());
        let Some(other) = other else { return Some((one, None)) };
        let first = self.check(&args[0], Expected::Target);
        Some((if other.takes[0] == first.ty { other } else { one }, Some(first)))
    }

    /// Notes the slot, the activity or the place in line that a call asks about.
    pub(super) fn note_claims_call(&mut self, function: &str, args: &[Expr]) {
        match (function, args) {
            ("is_free" | "line_length", [_, slot, ..]) => self.mention_names(NameKind::Slot, slot),
            ("asking", [activity]) => self.mention_names(NameKind::Activity, activity),
            ("place_in_line", _) => _ = self.read_names.insert("place".into()),
            _ => {}
        }
    }

    /// Names an agent's place in line within `build`, and says whether anything there reads it.
    pub(crate) fn with_place<T>(
        &mut self,
        place: Expr,
        build: impl FnOnce(&mut Self) -> T,
    ) -> (T, bool) {
        let was_read = self.read_names.take("place");
        let built = self.with_built_in_names([("place", place)], build);
        let is_read = self.read_names.contains("place");
        self.read_names.extend(was_read);
        (built, is_read)
    }

    /// As [`Self::with_names`], except that a brain's own names keep their meaning.
    pub(crate) fn with_built_in_names<T>(
        &mut self,
        names: impl IntoIterator<Item = (&'static str, Expr)>,
        build: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let is_free = |(name, _): &(&str, Expr)| {
            self.bound(name).map_or(!self.is_declared(name), |outer| outer.text() == BUILT_IN)
        };
        let marked =
            |(name, expr): (&str, _)| (name.into(), Expr { text: BUILT_IN.into(), ..expr });
        self.with_names(names.into_iter().filter(is_free).map(marked).collect(), build)
    }
}
