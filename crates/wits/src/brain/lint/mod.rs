//! Finds names that brains use and that their world spells otherwise, or lacks.
//!
//! A game may bring in any name at any time, so these are warnings and never errors. Each is given
//! once. Nothing here changes what happens, so none of it is saved, hashed or traced.

mod events;
mod known_names;
mod layers;
mod mentions;
mod misses;
mod offers;
mod spelling;

use std::collections::BTreeSet;

pub(crate) use events::UnknownEvents;
use known_names::KnownNames;
pub(crate) use layers::misspelled_layers;
pub(crate) use mentions::{KeyRead, Mentions, NameKind};
pub(crate) use spelling::nearest_typo;

use super::{Brain, Problem, Scene, Warning};
use crate::base::{EntityId, Name, Tick};
use crate::scene::Miss;

/// More than this are noise, and looking for them takes time.
const MOST_WARNINGS: usize = 256;
/// A scan of a large world is put off, so that it looks at about this many bodies a tick.
const BODIES_A_TICK: usize = 64;

/// What the linter reads of a world.
pub(crate) struct WorldView<'a> {
    pub scene: &'a Scene,
    pub brains: &'a [Brain],
    pub brain_of: &'a dyn Fn(EntityId) -> Option<&'a Brain>,
    pub now: Tick,
}

/// The warnings already given in one world, and every name seen in that world.
#[derive(Default)]
pub(crate) struct Linter {
    known_names: KnownNames,
    /// Each as a brain, a kind of name and a word.
    warned: BTreeSet<(Name, NameKind, Name)>,
    /// The brains whose own warnings have been passed on, by the address of their programs.
    brains: Vec<usize>,
    /// Counts that change when the world may have a new name.
    counts: [u64; 4],
    /// How many relations and named slots the game has given.
    declared: [usize; 2],
    /// How many layers of influence there were.
    layers: usize,
    last_scan: Option<Tick>,
    /// Some brain uses a name that the world has not had.
    has_unknowns: bool,
}

impl Linter {
    /// Warns of what has come to light since the last call.
    pub fn review(&mut self, world: &WorldView, warnings: &mut Vec<Warning>) {
        let has_new_brains = self.check_new_brains(world, warnings);
        let has_new_brains = self.check_layers(world, has_new_brains, warnings) || has_new_brains;
        let (scene, now) = (world.scene, world.now);
        let (words, spawned) = (&scene.words, scene.entities.spawned);
        let counts = [
            words.len() as u64,
            spawned,
            scene.effects.len() as u64,
            scene.level().is_some().into(),
        ];
        let pause = (scene.bodies.len() / BODIES_A_TICK) as u64;
        let is_due = self.last_scan.is_none_or(|last| now < last || now.since(last) >= pause);
        let declared = [scene.relations.len(), scene.claims.sizes.len()];
        let has_news = has_new_brains || declared != self.declared;
        if has_new_brains || is_due && (has_news || self.has_unknowns && counts != self.counts) {
            self.declared = declared;
            (self.counts, self.last_scan) = (counts, Some(now));
            if self.known_names.take(world) | has_news {
                self.judge_mentions(world, false, warnings);
            }
        }
    }

    /// Warns of the reads that found nothing by mistake.
    pub fn judge_misses(
        &mut self,
        world: &WorldView,
        misses: impl Iterator<Item = Miss>,
        warnings: &mut Vec<Warning>,
    ) {
        for miss in misses {
            if let Some((brain, read, problem)) = miss.judge(world)
                && !self.warned.contains(&(
                    brain.name().into(),
                    NameKind::Key,
                    read.key.as_str().into(),
                ))
                && self.is_new_warning(brain, NameKind::Read, &read.key)
            {
                warnings.push(Warning::of(miss.reader, &problem));
            }
        }
    }

    /// Reviews the brains of a scenario, which checks its own relations.
    ///
    /// With `later_keys` the world is closed: it will get no new kinds, and no new keys but those.
    /// There, a name that is missing is a mistake even if nothing is near it.
    pub fn review_ahead(&mut self, world: &WorldView, later_keys: Option<&[Name]>) -> Vec<Warning> {
        let mut warnings = Vec::new();
        self.known_names.add_later_keys(later_keys.unwrap_or_default());
        self.known_names.take(world);
        self.judge_relations(world, &mut Vec::new());
        self.judge_mentions(world, later_keys.is_some(), &mut warnings);
        self.judge_offers(world, &mut warnings);
        self.review(world, &mut warnings);
        warnings
    }

    /// The warning for an event from the game, the first time that this brain does not know it.
    pub fn event(&mut self, agent: EntityId, brain: &Brain, event: &str) -> Option<Warning> {
        let is_unknown = !brain.program().events.contains_key(event);
        (is_unknown && self.is_new_warning(brain, NameKind::Received, event))
            .then(|| events::unknown(agent, brain, event))
    }

    fn is_new_warning(&mut self, brain: &Brain, name_kind: NameKind, word: &str) -> bool {
        self.warned.len() < MOST_WARNINGS
            && self.warned.insert((brain.name().into(), name_kind, word.into()))
    }

    /// Passes on what new brains were warned of as they loaded, and says whether there are any.
    fn check_new_brains(&mut self, world: &WorldView, warnings: &mut Vec<Warning>) -> bool {
        let address = |brain: &Brain| std::ptr::from_ref(brain.program()).addr();
        if world.brains.iter().map(address).eq(self.brains.iter().copied()) {
            return false;
        }
        for brain in world.brains {
            for problem in brain.warnings().iter().chain(&brain.program().kinds.absence) {
                if self.is_new_warning(brain, NameKind::Loaded, problem.message()) {
                    warnings.push(Warning::of(world.first_agent(brain), problem));
                }
            }
        }
        self.brains = world.brains.iter().map(address).collect();
        true
    }

    fn judge_relations(&mut self, world: &WorldView, warnings: &mut Vec<Warning>) {
        let pairs = world.scene.relations.iter().take(MOST_WARNINGS);
        for name in pairs.flat_map(|((own, other), _)| [*own, *other]) {
            let word = world
                .scene
                .words
                .get(name)
                .filter(|it| !self.known_names.has(NameKind::Faction, it));
            let Some(word) = word else { continue };
            self.has_unknowns = true;
            if let Some(near) =
                nearest_typo(word, self.known_names.words_of(world, NameKind::Faction))
                && self.warned.len() < MOST_WARNINGS
                && self.warned.insert((Name::NONE, NameKind::Faction, name))
            {
                let message = format!("a relation names the faction `{word}`, and nobody is in it");
                let help = format!("did you mean `{near}`?");
                let problem = Problem::warning(&Default::default(), message, help);
                warnings.push(Warning::of(EntityId::NONE, &problem));
            }
        }
    }

    fn judge_mentions(&mut self, world: &WorldView, is_closed: bool, warnings: &mut Vec<Warning>) {
        self.has_unknowns = false;
        self.judge_relations(world, warnings);
        for brain in world.brains {
            for ((name_kind, word), place) in &brain.program().mentions.places {
                if self.warned.contains(&(brain.name().into(), *name_kind, word.as_str().into())) {
                    continue;
                }
                let mut receivers = world.brains.iter().filter(|_| *name_kind == NameKind::Sent);
                if let Some((message, help)) =
                    receivers.find_map(|it| events::mismatch(brain, it, word))
                    && self.is_new_warning(brain, *name_kind, word)
                {
                    let problem = Problem::warning(place, message, help);
                    warnings.push(Warning::of(world.first_agent(brain), &problem));
                }
                let help =
                    is_closed.then(|| self.known_names.hidden_key(world, brain, *name_kind, word));
                let help = help.flatten().or_else(|| {
                    if self.known_names.has(*name_kind, word) {
                        return None;
                    }
                    self.has_unknowns = true;
                    let is_closed = is_closed && !brain.program().kinds.words.contains(word);
                    self.known_names.hint(world, brain, *name_kind, word, is_closed)
                });
                if let Some(help) = help
                    && self.is_new_warning(brain, *name_kind, word)
                {
                    let problem = Problem::warning(place, name_kind.absence(word), help);
                    warnings.push(Warning::of(world.first_agent(brain), &problem));
                }
            }
        }
    }
}

impl WorldView<'_> {
    fn first_agent(&self, brain: &Brain) -> EntityId {
        let runs_it =
            |id: &EntityId| (self.brain_of)(*id).is_some_and(|it| it.has_program_of(brain));
        self.scene.bodies.iter().map(|body| body.id).find(runs_it).unwrap_or_default()
    }
}
