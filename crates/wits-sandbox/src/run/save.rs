//! Saves and snapshots of a whole run: the world, the sandbox and the game.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use wits::save::{Report, SaveError};
use wits::{Rng, Snapshot};

use super::Run;
use crate::actions::Actions;
use crate::expectation::Tally;
use crate::game::AnyGame;
use crate::outcome::Progress;
use crate::overrides::{self, Overrides};
use crate::scenario::cast::SpawnCounts;
use crate::{Error, Stage};

/// The game data of a run's save. The names of its fields are part of the save format.
#[derive(Serialize, Deserialize)]
struct SavedRun {
    /// Empty without a game.
    rules: String,
    game: ByteBuf,
    set: Vec<String>,
    rng: Rng,
    actions: Actions,
    /// Each with its line as written.
    expectations: Vec<(String, Tally)>,
    #[serde(default)]
    outcomes: Vec<(String, Progress)>,
    #[serde(default)]
    spawn_counts: SpawnCounts,
}

/// A copy of a run in memory, for [`Run::restore`] on that run.
pub struct RunSnapshot {
    world: Snapshot,
    game: Option<Box<dyn AnyGame>>,
    rng: Rng,
    actions: Actions,
    tallies: Vec<Tally>,
    outcomes: Vec<Progress>,
    spawn_counts: SpawnCounts,
}

impl RunSnapshot {
    /// The tick that the run goes on with.
    pub fn tick(&self) -> wits::Tick {
        self.world.tick()
    }
}

impl Run {
    /// Copies all that changes as the run goes on.
    pub fn snapshot(&self) -> RunSnapshot {
        RunSnapshot {
            world: self.stage.world.snapshot(),
            game: self.game.as_deref().map(AnyGame::boxed),
            rng: self.stage.rng.clone(),
            actions: self.stage.actions.clone(),
            tallies: self.expectations.iter().map(|expectation| expectation.tally).collect(),
            outcomes: self.outcomes.iter().map(|(_, it)| it.progress.clone()).collect(),
            spawn_counts: self.stage.spawn_counts.clone(),
        }
    }

    /// Goes back, or forward, to a snapshot.
    pub fn restore(&mut self, snapshot: &RunSnapshot) {
        let RunSnapshot { world, game, rng, actions, tallies, outcomes, spawn_counts } = snapshot;
        self.stage.spawn_counts.clone_from(spawn_counts);
        for ((_, outcome), progress) in self.outcomes.iter_mut().zip(outcomes) {
            outcome.progress.clone_from(progress);
        }
        self.stage.world.restore(world);
        self.game = game.as_deref().map(AnyGame::boxed);
        (self.stage.rng, self.stage.actions) = (rng.clone(), actions.clone());
        for (expectation, tally) in self.expectations.iter_mut().zip(tallies) {
            expectation.tally = *tally;
        }
    }

    /// A save of the world, with the sandbox's and the game's state as its game data.
    pub fn save(&self) -> Result<Vec<u8>, Error> {
        // What is left out comes from the scenario again.
        let Stage {
            warnings: _,
            world,
            rng,
            actions,
            objects: _,
            brains: _,
            overrides: _,
            formulas: _,
            spawn_counts,
        } = &self.stage;
        let unsavable = |error| Error::Other(format!("the game's state cannot be saved: {error}"));
        let game = self.game.as_deref().map(AnyGame::state).transpose().map_err(unsavable)?;
        let saved = SavedRun {
            rules: self.rules.into(),
            game: game.unwrap_or_default().into(),
            set: self.set.clone(),
            rng: rng.clone(),
            actions: actions.clone(),
            expectations: self.expectations.iter().map(|one| (one.text(), one.tally)).collect(),
            outcomes: self
                .outcomes
                .iter()
                .map(|(_, it)| (it.text(), it.progress.clone()))
                .collect(),
            spawn_counts: spawn_counts.clone(),
        };
        Ok(world.save(&rmp_serde::to_vec_named(&saved).map_err(unsavable)?)?)
    }

    /// Goes on from a save, with this run's brains, script and stand-ins. What the user has set for
    /// this run is then applied, unless it is already in effect. After an error nothing has changed.
    pub fn load(&mut self, save: &[u8]) -> Result<Report, Error> {
        let saved: SavedRun = rmp_serde::from_slice(&wits::save::game_data(save)?)
            .map_err(|_| Error::Other("this save was not written by `wits run`".into()))?;
        if saved.rules != self.rules {
            let describe = |rules: &str| match rules {
                "" => "a scenario with no game".into(),
                rules => format!("the game `{rules}`"),
            };
            let (theirs, ours) = (describe(&saved.rules), describe(self.rules));
            return Err(Error::Other(format!("this save is of {theirs}, not of {ours}")));
        }
        let before = self.snapshot();
        self.take_over(saved, save).inspect_err(|_| self.restore(&before))
    }

    fn take_over(&mut self, saved: SavedRun, save: &[u8]) -> Result<Report, Error> {
        let SavedRun {
            game,
            mut set,
            rng,
            actions,
            expectations,
            outcomes,
            spawn_counts,
            rules: _,
        } = saved;
        let game = self.game.as_ref().map(|own| own.revive(&game)).transpose();
        self.game = game.map_err(|error| {
            let cause = crate::trace::printable(&format!("the game's state: {error}"));
            SaveError::Invalid(cause)
        })?;
        let (stage, has_game) = (&mut self.stage, self.game.is_some());
        let is_for_game = |setting: &&String| has_game && setting.trim_start().starts_with("game.");
        // An override of a key that the brain no longer has is dropped.
        let earlier: Vec<_> = (set.iter().filter(|setting| !is_for_game(setting)))
            .filter_map(|setting| {
                let parts = overrides::split(setting).ok()?;
                Overrides::new([parts].into_iter(), &stage.brains, &mut stage.world).ok()
            })
            .collect();

        let rate = stage.world.tick_rate();
        let report = stage.world.load(save)?;
        if stage.world.tick_rate() != rate {
            let (theirs, ours) = (stage.world.tick_rate().per_second(), rate.per_second());
            let message = format!("this save has {theirs} ticks a second, and the scenario {ours}");
            return Err(Error::Other(message));
        }
        self.script.check_loaded(&stage.world, |name| self.later.contains(name))?;
        // An edited brain may have undone what was set.
        let is_in_effect = |own: &&String| {
            last_like(own, &set) == Some(own) && (report.changes().is_empty() || is_for_game(own))
        };
        let winning = self.set.iter().filter(|own| last_like(own, &self.set) == Some(own));
        let fresh: Vec<_> = winning.filter(|own| !is_in_effect(own)).cloned().collect();
        if let Some(setting) = fresh.iter().find(is_for_game) {
            let message =
                format!("`{setting}` cannot be set: a game's settings come from its save");
            return Err(Error::Other(message));
        }
        let parts = fresh.iter().filter_map(|setting| overrides::split(setting).ok());
        let mut overrides = Overrides::new(parts, &stage.brains, &mut stage.world)?;
        overrides.open(&stage.brains, &mut stage.world)?;
        overrides.follow(earlier);

        set.extend(fresh);
        stage.spawn_counts = spawn_counts;
        for (_, outcome) in &mut self.outcomes {
            let saved = outcomes.iter().find(|(saved, _)| *saved == outcome.text());
            outcome.progress = saved.map(|(_, progress)| progress.clone()).unwrap_or_default();
        }
        (stage.overrides, stage.rng, stage.actions, self.set) = (overrides, rng, actions, set);
        for expectation in &mut self.expectations {
            let text = expectation.text();
            let saved = expectations.iter().find(|(saved, _)| *saved == text);
            expectation.tally = saved.map(|(_, tally)| *tally).unwrap_or_default();
        }
        Ok(report)
    }
}

/// The last of `settings` for the same key as `setting`.
fn last_like<'a>(setting: &str, settings: &'a [String]) -> Option<&'a String> {
    let key = setting.split('=').next();
    settings.iter().rfind(|other| other.split('=').next() == key)
}
