//! Expands named behaviors and derived values where they are used.

use super::operators::Expected;
use super::{Compiler, Meaning, Scope};
use crate::brain::expr::Syntax;
use crate::brain::{Assignment, Assignments, Child, Expr, Place, Spec, Type};

impl<'a> Compiler<'a> {
    /// Compiles the named behavior as a child. Each argument stands for its expression, so it stays
    /// current, and one that is a memory key can be written. A random one is drawn only once, by
    /// the assignments, which the caller makes before it starts the child.
    pub fn reuse(&mut self, name: &Spec, with: &Spec) -> (Assignments, Child) {
        let mut draws = Assignments::default();
        let child = self.named_behavior(name, with, &mut draws);
        (draws, child)
    }

    fn named_behavior(&mut self, name: &Spec, with: &Spec, draws: &mut Assignments) -> Child {
        self.resolved(name, Meaning::Behavior);
        let Some((&known, &behavior)) = self.behaviors.get_key_value(name.word()) else {
            if name.text().is_some() {
                self.problems.unknown(name, "behavior", self.behaviors.keys().copied());
            }
            return self.child(&Spec::default());
        };
        if !self.afford_copy(behavior, name) {
            return self.child(&Spec::default());
        }
        let takes = self.signature(&behavior["takes"]);
        let args = self.passing(|compiler| compiler.arguments(name, &takes, with));
        let bind = |((name, ty), arg): ((String, Type), Expr)| {
            if !arg.info.is_random {
                return (name, arg);
            }
            let key = self.local(&name, ty);
            draws.0.push(Assignment::Own(key, arg));
            (name, Expr::key(key))
        };
        let names = takes.into_iter().zip(args).map(bind).collect();
        let child = self.expand(name.place.clone(), known, behavior, names, |compiler| {
            compiler.child(&behavior["do"])
        });
        child.unwrap_or_else(|| self.child(&Spec::default()))
    }

    pub(super) fn derived_value(&mut self, syntax: &Syntax, name: &str, args: &[Syntax]) -> Expr {
        let place = syntax.place();
        let found = self.derived.get_key_value(name).map(|(known, derived)| (*known, *derived));
        let Some((known, derived)) = found.filter(|(_, it)| self.afford_copy(it, syntax.spec))
        else {
            return Expr::broken(Type::Number);
        };
        let takes = self.signature(&derived["takes"]);
        if takes.len() != args.len() {
            let names: Vec<_> = takes.iter().map(|(name, _)| name.as_str()).collect();
            return self.wrong_count(place, name, args, &format!("{name}({})", names.join(", ")));
        }
        let bind = |((name, ty), arg): ((String, Type), &Syntax)| {
            (name, self.check(arg, Expected::Type(ty)))
        };
        let names = takes.into_iter().zip(args).map(bind).collect();
        let expr = self.expand(place, known, derived, names, |compiler| {
            compiler.any_expression(derived.short_for("is"))
        });
        expr.unwrap_or(Expr::broken(Type::Number))
    }

    /// Runs `build` where only the brain's own names and `names` hold, unless that closes a ring.
    fn expand<T>(
        &mut self,
        place: Place,
        name: &'a str,
        body: &'a Spec,
        names: Vec<(String, Expr)>,
        build: impl FnOnce(&mut Self) -> T,
    ) -> Option<T> {
        // A behavior and a derived value may share a name, so it is the spelling in the file that counts.
        if let Some(first) = self.expanding.iter().position(|open| std::ptr::eq(*open, name)) {
            let ring = [&self.expanding[first..], &[name]].concat().join(" -> ");
            self.problems.add_at(place, format!("`{name}` depends on itself: {ring}"), None);
            return None;
        }
        self.expanded.insert(body);
        self.expanding.push(name);
        let inner = Scope { lists: self.scope.lists, ..Scope::default() };
        let outer = std::mem::replace(&mut self.scope, inner);
        let built = self.with_names(names, build);
        self.scope = outer;
        self.expanding.pop();
        Some(built)
    }

    /// Compiles each behavior and derived value that nothing has used, with stand-ins as arguments.
    pub(super) fn check_unused(&mut self) {
        let behaviors = self.behaviors.iter().map(|(name, body)| (*name, *body, true));
        let all: Vec<_> = behaviors
            .chain(self.derived.iter().map(|(name, body)| (*name, *body, false)))
            .collect();
        for (name, body, is_behavior) in all {
            if self.expanded.contains(&std::ptr::from_ref(body)) {
                continue;
            }
            let takes = self.signature(&body["takes"]);
            let names = takes
                .into_iter()
                .map(|(name, ty)| (name, Expr::key(self.local("argument", ty))))
                .collect();
            self.expand(body.place.clone(), name, body, names, |compiler| {
                if is_behavior {
                    compiler.child(&body["do"]);
                } else {
                    compiler.any_expression(body.short_for("is"));
                }
            });
        }
    }
}
