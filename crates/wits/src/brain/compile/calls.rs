//! Compiles the use of actions and events, with their arguments.

use super::{Compiler, MOST_EVENTS, Meaning};
use crate::base::Name;
use crate::brain::lint::NameKind;
use crate::brain::program::Signature;
use crate::brain::{ActionCall, EventCall, Expr, SenseEvent, Spec, StunEvent, Type};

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
        let takes = self.signature_of_action(name);
        ActionCall { name: name.word().into(), args: self.named_arguments(name, takes, with) }
    }

    /// What one of the brain's `actions` takes. Any other name is reported.
    pub(crate) fn signature_of_action(&mut self, name: &Spec) -> Option<Signature> {
        self.resolved(name, Meaning::Action);
        let takes = self.program.actions.get(name.word()).cloned();
        if takes.is_none() && name.is_given() {
            let fix = match name.word().split_once('(') {
                Some((action, _)) => format!("write `{{ name: {action}, with: {{ .. }} }}`"),
                None => format!("declare it: `actions: {{ {name}: {{}} }}`"),
            };
            let known = self.program.actions.keys().map(String::as_str);
            self.problems.unknown_at(name.place.clone(), name.word(), "action", known, Some(&fix));
        }
        takes
    }

    /// Compiles an event to send.
    pub fn event(&mut self, name: &Spec, with: &Spec) -> EventCall {
        let takes = self.learn_event(name).then(|| self.program.events[name.word()].clone());
        let takes = takes.filter(|_| with.is_given() || !self.is_group_event(name.word()));
        self.mention(NameKind::Sent, name);
        EventCall { name: name.word().into(), args: self.named_arguments(name, takes, with) }
    }

    /// Makes the brain receive an event, and lets the expressions that `build` compiles read its
    /// arguments as `event.name`. Evaluate them after [`Events::open`](crate::node::Events::open).
    pub fn on_event<T>(&mut self, name: &Spec, build: impl FnOnce(&mut Self, Name) -> T) -> T {
        self.learn_group_event(name);
        let is_known = self.learn_event(name);
        self.uses_senses |= SenseEvent::is_one(name.word());
        let event = self.program.words.add(name.word());
        if is_known && !self.program.listens.contains(&event) {
            self.program.listens.push(event);
            if StunEvent::is_one(event) && self.implied_events.contains(name.word()) {
                self.program.stun_events.push(event);
            }
        }
        let outer = self.scope.event.replace(name.word().into());
        let built = build(self, event);
        self.scope.event = outer;
        built
    }

    /// Whether an event is known now. One with no arguments needs no declaration, unless it looks
    /// like a typo for a declared one.
    fn learn_event(&mut self, name: &Spec) -> bool {
        let Some(word) = name.text() else { return false };
        self.resolved(name, Meaning::Event);
        if self.program.events.contains_key(word) {
            return true;
        }
        if self.implied_events.len() == MOST_EVENTS {
            let message = format!("this is past the limit of {MOST_EVENTS} undeclared events");
            self.problems.add_limit(name.place.clone(), message);
            return false;
        }
        if !self.problems.has_room_at(&name.place) {
            return false;
        }
        let folded = word.to_lowercase();
        let allows_typo = folded.chars().count() >= 5;
        let is_near = |known: &&String| {
            (**known == folded || allows_typo && is_one_typo(&folded, known))
                && !self.implied_events.contains(*known)
        };
        if let Some(near) = self.program.events.keys().find(is_near)
            && !StunEvent::is_one(Name::new(word))
        {
            let help = format!("did you mean `{near}`? If not, declare it under `events`");
            self.problems.add_with_help(name, format!("unknown event `{word}`"), help);
            return false;
        }
        self.implied_events.insert(word.into());
        self.program.events.insert(word.into(), Vec::new());
        self.program.words.add(word);
        self.spellings.events.push(name.clone());
        true
    }
}

/// Whether one letter added, dropped or changed, or two swapped, turn one word into the other.
fn is_one_typo(one: &str, other: &str) -> bool {
    let shared = |(one, other): (char, char)| (one == other).then_some(one.len_utf8());
    let head: usize = one.chars().zip(other.chars()).map_while(shared).sum();
    let (one, other) = (&one[head..], &other[head..]);
    let tail: usize = one.chars().rev().zip(other.chars().rev()).map_while(shared).sum();
    let (one, other) = (&one[..one.len() - tail], &other[..other.len() - tail]);
    match [one, other].map(|rest| rest.chars().take(3).count()) {
        [0..=1, 0..=1] => true,
        [2, 2] => one.chars().rev().eq(other.chars()),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn one_typo_is_an_edit_distance_of_at_most_one() {
        let mut rng = crate::base::Rng::new(1);
        for _ in 0..5000 {
            let [one, other] = [(); 2].map(|()| {
                (0..rng.below(6)).map(|_| ['a', 'b', 'я'][rng.below(3)]).collect::<String>()
            });
            let is_near = strsim::osa_distance(&one, &other) <= 1;
            assert_eq!(super::is_one_typo(&one, &other), is_near, "{one} {other}");
        }
    }
}
