//! Reads of a key that the other entity lacks, which give 0, false or none.

use super::{KeyRead, WorldView, nearest_typo};
use crate::base::Name;
use crate::brain::{Brain, Problem};
use crate::scene::Miss;

impl Miss {
    /// The warning, unless the entity is just one of those that have no such key.
    pub(super) fn judge<'a>(
        &self,
        world: &WorldView<'a>,
    ) -> Option<(&'a Brain, &'a KeyRead, Problem)> {
        let reader = (world.brain_of)(self.reader)?;
        let read = reader.program().mentions.reads.get(&self.read)?;
        let (key, name) = (read.key.as_str(), Name::new(&read.key));
        let body = world.scene.body(self.target)?;
        let kind = world.scene.words.get(body.kind)?;
        // A flag that is missing is simply not raised, but a number is taken for 0.
        let is_taken_for_0 = read.ty.is_numeric() && !read.is_of_each;
        let shown = world.scene.shown_by(self.target).iter();
        let near = nearest_typo(key, shown.filter_map(|(key, _)| world.scene.words.get(*key)));
        let near = near.map(|near| format!("did you mean `{near}`?"));
        let mut cause = format!("`{kind}` does not show `{key}`");
        let help = match (world.scene.shown(self.target, name), (world.brain_of)(self.target)) {
            (Some(value), _) if read.ty.holds(value) => return None,
            (Some(value), _) => {
                let (found, wanted) = (value.describe(), read.ty);
                cause = format!("`{key}` of `{kind}` is {found}, which is not {wanted}");
                "give it the same type on both sides".into()
            }
            // An agent has yet to show its keys on its first tick.
            (None, Some(brain)) if brain.shows(name) => return None,
            (None, Some(brain)) if brain.hides(key) => brain.how_to_show(key),
            (None, _) if near.is_some() || !is_taken_for_0 => near?,
            (None, Some(brain)) => {
                format!("declare it in the brain `{}`, and list it under `shows`", brain.name())
            }
            (None, None) if body.is_object => return None,
            (None, None) => "the game must set it on that character".into(),
        };
        let message = format!("{cause}, so it reads as {}", read.ty.blank().describe());
        Some((reader, read, Problem::warning(&read.place, message, help)))
    }
}

impl Brain {
    pub(crate) fn shows(&self, key: Name) -> bool {
        self.program().shows.iter().any(|(name, _)| *name == key)
    }

    /// Whether it has a value of this name, and does not show it.
    pub(super) fn hides(&self, key: &str) -> bool {
        let has_it = self.keys().any(|(name, ..)| name == key)
            || self.program().mentions.derived.contains(key);
        has_it && !self.shows(key.into())
    }

    pub(crate) fn how_to_show(&self, key: &str) -> String {
        format!("add `shows: [ {key} ]` to the brain `{}`", self.name())
    }
}
