//! Warns of names that nearly match others in the same brain.

use super::Compiler;
use crate::base::Name;
use crate::brain::Problem;
use crate::brain::lint::{NameKind, nearest_typo};

/// Each is compared with all the others.
const MOST_CHECKED: usize = 256;

impl Compiler<'_> {
    /// The game may use both spellings, so none of these can be an error.
    pub(super) fn check_spelling(&mut self) {
        let mut warnings = self.misspelled_values();
        warnings.extend(self.misspelled_events());
        warnings.append(&mut self.program.mentions.warnings);
        warnings.extend(crate::brain::lint::misspelled_layers(&mut self.program));
        Problem::sort(&mut warnings);
        self.program.mentions.warnings = warnings;
        self.program.mentions.derived = self.derived.keys().map(|name| name.to_string()).collect();
    }

    fn misspelled_values(&mut self) -> Vec<Problem> {
        let (words, mentions) = (&self.program.words, &mut self.program.mentions);
        let given: Vec<_> = mentions.given.iter().filter_map(|name| words.get(*name)).collect();
        let compared: Vec<_> = mentions.words(NameKind::Value).map(String::from).collect();
        let compared = || compared.iter().map(String::as_str);
        let help =
            |near| format!("did you mean `{near}`? If not, list both under the key's `values`");
        let (mut warnings, mut explained) = (Vec::new(), Vec::new());
        for word in compared().filter(|word| !mentions.given.contains(&Name::new(word))) {
            // Of two that are both left to the game, the one that stands first is taken as right.
            let place = |word: &str| mentions.places.get(&(NameKind::Value, word.into()));
            let Some(own) = place(word).cloned() else { continue };
            let earlier = compared().filter(|it| place(it).is_some_and(|it| it.start < own.start));
            let is_long = word.chars().count() >= 5;
            let unpaired = given.iter().copied().filter(|it| is_long || place(it).is_none());
            let near = nearest_typo(word, unpaired.chain(earlier.filter(|_| is_long)));
            let Some(near) = near else { continue };
            let message =
                format!("this brain compares with `{word}`, and never sets anything to it");
            warnings.push(Problem::warning(&own, message, help(near)));
            mentions.places.remove(&(NameKind::Value, word.into()));
            explained.push(near);
        }
        for (name, place) in self.spellings.written.iter().take(MOST_CHECKED) {
            let Some(word) = words.get(*name) else { continue };
            let is_used =
                explained.contains(&word) || mentions.places.keys().any(|(_, it)| it == word);
            if let Some(near) = nearest_typo(word, compared()).filter(|_| !is_used) {
                let message =
                    format!("this brain sets `{word}`, and never compares anything with it");
                warnings.push(Problem::warning(place, message, help(near)));
            }
        }
        warnings
    }

    fn misspelled_events(&mut self) -> Vec<Problem> {
        let declared = self.program.events.keys().filter(|it| !self.implied_events.contains(*it));
        let mut known: Vec<_> =
            declared.map(String::as_str).chain(["stunned", "recovered"]).collect();
        let mut warnings = Vec::new();
        for event in self.spellings.events.iter().take(MOST_CHECKED) {
            if let Some(near) = nearest_typo(event.word(), known.iter().copied()) {
                let message = format!("`{event}` and `{near}` are two events");
                let help = format!("did you mean `{near}`? If not, declare both under `events`");
                warnings.push(Problem::warning(&event.place, message, help));
                self.program.mentions.places.remove(&(NameKind::Sent, event.word().into()));
            }
            known.push(event.word());
        }
        warnings
    }
}
