//! Every kind, faction, key and other name that a world has been seen to have.

use std::collections::BTreeSet;

use super::{Mentions, NameKind, WorldView, nearest_typo};
use crate::base::Name;
use crate::brain::{Brain, Problems, Program};

/// A game with more words than this generates them at run time, so they are not treated as values of keys.
const MOST_WORDS: usize = 4096;

#[derive(Default)]
pub(super) struct KnownNames {
    names: BTreeSet<(NameKind, Name)>,
    /// Keys that no entity has yet, and that one is known to get.
    later_keys: Vec<Name>,
    /// How many words the world had.
    words: usize,
}

impl KnownNames {
    /// Adds the world's current names, and returns whether any is new.
    pub fn take(&mut self, world: &WorldView) -> bool {
        let (scene, before) = (world.scene, (self.names.len(), self.words));
        let mut add = |name_kind, name| _ = self.names.insert((name_kind, name));
        let mut last = None;
        for (body, shown) in scene.bodies.iter().map(|body| (body, scene.shown_by(body.id))) {
            if last.replace((body.kind, body.faction)) != Some((body.kind, body.faction)) {
                add(NameKind::Kind, body.kind);
                add(NameKind::Faction, body.faction);
            }
            shown.iter().for_each(|(key, _)| add(NameKind::Key, *key));
        }
        scene.effects.iter().for_each(|effect| add(NameKind::Effect, effect.name));
        scene.terrain.links.values().for_each(|link| add(NameKind::Link, link.action));
        scene.routes.keys().for_each(|route| add(NameKind::Route, *route));
        super::layers::each_known(world, &mut add);
        for material in scene.materials() {
            add(NameKind::Material, Name::new(&material.name));
        }
        for program in world.brains.iter().map(Brain::program) {
            add(NameKind::Kind, Name::new(&program.name));
            if program.body.mobility.as_ref().is_some_and(|rules| rules.jumps()) {
                crate::scene::Link::JUMPS
                    .into_iter()
                    .for_each(|it| add(NameKind::Link, Name::new(it)));
            }
            program.shows.iter().for_each(|(key, _)| add(NameKind::Key, *key));
            program.listens.iter().for_each(|event| add(NameKind::Sent, *event));
            program.mentions.given.iter().for_each(|name| add(NameKind::Value, *name));
        }
        self.take_groups(world);
        self.words = world.scene.words.len().min(MOST_WORDS);
        self.take_introduced(world) | (before != (self.names.len(), self.words))
    }

    /// The game's slots count first, and then each name that a brain introduces, unless it looks
    /// like a slip for an earlier one. Says whether they differ from last time.
    fn take_introduced(&mut self, world: &WorldView) -> bool {
        let is_introduced = |(name_kind, _): &(NameKind, Name)| {
            matches!(name_kind, NameKind::Slot | NameKind::Activity)
        };
        let before = Vec::from_iter(self.names.iter().copied().filter(is_introduced));
        self.names.retain(|name| !is_introduced(name));
        self.names
            .extend(world.scene.claims.sizes.iter().map(|((_, slot), _)| (NameKind::Slot, *slot)));
        for brain in world.brains {
            for &(name_kind, name) in
                brain.program().mentions.introduced.iter().take(Mentions::MOST)
            {
                let word = brain.word(name).unwrap_or_default();
                if self.hint(world, brain, name_kind, word, false).is_none() {
                    self.names.insert((name_kind, name));
                }
            }
        }
        !self.names.iter().copied().filter(is_introduced).eq(before)
    }

    /// A shared key counts unless it is nearly one that a group's brain or an earlier brain has.
    fn take_groups(&mut self, world: &WorldView) {
        for group in world.scene.groups.all().iter().filter(|group| !group.is_founded) {
            self.names.insert((NameKind::Group, group.name));
            let keys = (world.brain_of)(group.id).into_iter().flat_map(|it| it.program().keys());
            self.names.extend(keys.map(|(key, _)| (NameKind::Shared, Name::new(key))));
        }
        let sharing = world.brains.iter().map(Brain::program).filter(|it| !it.shared.is_empty());
        for Program { shared, words, .. } in sharing {
            let mut known = self.words_of(world, NameKind::Shared);
            known.retain(|word| shared.iter().all(|(own, ..)| *own != Name::new(word)));
            let is_typo = |name| {
                words.get(name).and_then(|it| nearest_typo(it, known.iter().copied())).is_some()
            };
            let keys = shared.iter().map(|(name, ..)| *name).filter(|name| !is_typo(*name));
            self.names.extend(keys.map(|name| (NameKind::Shared, name)));
        }
    }

    pub fn add_later_keys(&mut self, keys: &[Name]) {
        self.later_keys = keys.into();
        self.names.extend(keys.iter().map(|key| (NameKind::Key, *key)));
    }

    pub fn has(&self, name_kind: NameKind, word: &str) -> bool {
        self.names.contains(&(name_kind, Name::new(word)))
    }

    /// What to write in place of a word that the world lacks. None if it may well come later.
    pub fn hint(
        &self,
        world: &WorldView,
        brain: &Brain,
        name_kind: NameKind,
        word: &str,
        is_closed: bool,
    ) -> Option<String> {
        let known = self.words_of(world, name_kind);
        let is_only_read = matches!(name_kind, NameKind::Slot | NameKind::Activity)
            && !brain.program().mentions.introduced.contains(&(name_kind, word.into()));
        // Short words are often alike, such as `bear` and `boar`, and a brain may well mean both.
        let is_meant_too = |other: &&str| {
            word.len() < 5
                && !is_only_read
                && other.len() == word.len()
                && brain.program().mentions.words(name_kind).any(|own| own == *other)
        };
        if let Some(near) = nearest_typo(word, known.iter().copied().filter(|it| !is_meant_too(it)))
        {
            return Some(format!("did you mean `{near}`?"));
        }
        let fix = match name_kind {
            NameKind::Kind if is_closed => "add an agent or an object of that kind",
            NameKind::Key if is_closed => "set it on an object, or list it under a brain's `shows`",
            NameKind::Sent if is_closed => {
                "add a transition or a reaction on it to the brain that gets it"
            }
            _ => return None,
        };
        Some(Problems::suggest(word, known).unwrap_or(fix.into()))
    }

    /// The fix where another brain keeps a key to itself, and the reader can get it from no one else.
    pub fn hidden_key(
        &self,
        world: &WorldView,
        reader: &Brain,
        name_kind: NameKind,
        key: &str,
    ) -> Option<String> {
        let name = Name::new(key);
        let others = || world.brains.iter().filter(|brain| !brain.has_program_of(reader));
        let holder = others().find(|brain| name_kind == NameKind::Key && brain.hides(key))?;
        let agents_of_reader = world.scene.bodies.iter().filter(|body| {
            (world.brain_of)(body.id).is_some_and(|brain| brain.has_program_of(reader))
        });
        let is_shown = self.later_keys.contains(&name)
            || others().any(|brain| brain.shows(name))
            || reader.shows(name) && agents_of_reader.count() > 1
            || world.scene.bodies.iter().any(|body| world.scene.shown(body.id, name).is_some());
        (!is_shown).then(|| holder.how_to_show(key))
    }

    pub fn words_of<'a>(&self, world: &WorldView<'a>, name_kind: NameKind) -> Vec<&'a str> {
        if name_kind == NameKind::Material {
            let materials = world.scene.materials();
            return materials.map(|material| material.name.as_str()).collect();
        }
        let names = self.names.range((name_kind, Name::NONE)..=(name_kind, Name(u64::MAX)));
        let words = names.filter_map(|(_, name)| world.scene.words.get(*name));
        let mut words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        if name_kind == NameKind::Value && self.words < MOST_WORDS {
            words.extend(world.scene.words.iter().filter(|word| self.is_games_value(world, word)));
        }
        words
    }

    /// Whether the game brought a word in, and not as a kind, a faction or the like.
    fn is_games_value(&self, world: &WorldView, word: &str) -> bool {
        let topics = [
            NameKind::Kind,
            NameKind::Faction,
            NameKind::Effect,
            NameKind::Route,
            NameKind::Key,
            NameKind::Group,
        ];
        !topics.into_iter().any(|name_kind| self.has(name_kind, word))
            && world.brains.iter().all(|brain| brain.word(word.into()).is_none())
    }
}
