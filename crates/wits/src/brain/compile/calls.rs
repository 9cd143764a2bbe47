//! Compiles the use of actions and events, with their arguments.

use super::Compiler;
use crate::base::Name;
use crate::brain::program::Signature;
use crate::brain::{ActionCall, EventCall, Expr, SenseEvent, Spec, Type};

impl Compiler<'_> {
    /// Compiles one expression for each of `takes`, from the map `with`. `callee` is the name of
    /// what takes them.
    pub fn arguments(&mut self, callee: &Spec, takes: &[(String, Type)], with: &Spec) -> Vec<Expr> {
        let names = || takes.iter().map(|(name, _)| name.as_str());
        let mut strays = with
            .entries()
            .iter()
            .filter(|(key, _)| !names().any(|name| name == key.word()))
            .peekable();
        let has_strays = strays.peek().is_some();
        for (key, _) in strays {
            if takes.is_empty() {
                self.problems.add(key, format!("`{callee}` takes no arguments"));
            }
            self.problems.unknown(key, "argument", names());
        }
        let argument = |(name, ty): &(String, Type)| {
            if !with[name].is_given() && !has_strays {
                let help = format!("give {ty} under `with: {{ {name}: .. }}`");
                self.problems.add_with_help(
                    callee,
                    format!("`{callee}` needs the argument `{name}`"),
                    help,
                );
            }
            self.expression(&with[name], *ty)
        };
        takes.iter().map(argument).collect()
    }

    fn named_arguments(
        &mut self,
        callee: &Spec,
        takes: Option<Signature>,
        with: &Spec,
    ) -> Vec<(Name, Expr)> {
        let Some(takes) = takes else { return Vec::new() };
        takes
            .iter()
            .map(|(name, _)| Name::new(name))
            .zip(self.arguments(callee, &takes, with))
            .collect()
    }

    /// Compiles a request for one of the brain's `actions`.
    pub fn action(&mut self, name: &Spec, with: &Spec) -> ActionCall {
        let takes = self.program.actions.get(name.word()).cloned();
        if takes.is_none() && self.program.actions.is_empty() {
            let help = format!("declare it: `actions: {{ {name}: {{}} }}`");
            self.problems.add_with_help(name, format!("unknown action `{name}`"), help);
        } else if takes.is_none() {
            self.problems.unknown(name, "action", self.program.actions.keys().map(String::as_str));
        }
        ActionCall { name: name.word().into(), args: self.named_arguments(name, takes, with) }
    }

    /// Compiles an event to send.
    pub fn event(&mut self, name: &Spec, with: &Spec) -> EventCall {
        let takes = self.event_signature(name);
        EventCall { name: name.word().into(), args: self.named_arguments(name, takes, with) }
    }

    /// Makes the brain receive an event, and lets the expressions that `build` compiles read its
    /// arguments as `event.name`. Evaluate them after [`Context::open_event`](crate::node::Context::open_event).
    pub fn on_event<T>(&mut self, name: &Spec, build: impl FnOnce(&mut Self, Name) -> T) -> T {
        self.event_signature(name);
        self.uses_senses |= SenseEvent::is_one(name.word());
        let event = self.name(name.word());
        if !self.program.listens.contains(&event) {
            self.program.listens.push(event);
        }
        let outer = self.scope.event.replace(name.word().into());
        let built = build(self, event);
        self.scope.event = outer;
        built
    }

    /// An event with no arguments needs no declaration, unless it looks like a slip for a known one.
    fn event_signature(&mut self, name: &Spec) -> Option<Signature> {
        let word = name.text()?;
        if let Some(takes) = self.program.events.get(word) {
            return Some(takes.clone());
        }
        let folded = word.to_lowercase();
        let slips = if folded.chars().count() >= 5 { 1 } else { 0 };
        let is_near = |known: &&String| {
            !self.implied_events.contains(*known) && strsim::osa_distance(&folded, known) <= slips
        };
        if let Some(near) = self.program.events.keys().find(is_near) {
            let help = format!("did you mean `{near}`? If not, declare it under `events`");
            self.problems.add_with_help(name, format!("unknown event `{word}`"), help);
            return None;
        }
        self.implied_events.insert(word.into());
        self.program.events.insert(word.into(), Vec::new());
        self.name(word);
        Some(Vec::new())
    }
}
