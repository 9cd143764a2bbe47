//! Starts a played run again, and keeps each run that is left, to go back to.

use wits::debug::Edit;
use wits::{Brain, Tick};
use wits_sandbox::play::Input;
use wits_sandbox::{Error, Run};

use super::Played;
use super::brain_files::{BrainFiles, texts};
use super::history::{History, RunEdit};
use crate::source::News;

/// Beyond this many, the shortest goes, so that stray clicks never push out a long run.
const MOST_EARLIER_RUNS: usize = 8;

impl Played {
    /// Starts a new run, with the params as they are tuned and the brains as they are saved. The
    /// present one joins the earlier runs.
    pub fn restart(&mut self) {
        match self.fresh_history() {
            Ok(history) => self.switch_to(history),
            Err(error) => self.news.push(News::Trouble(error.to_string())),
        }
    }

    /// The latest tick of each earlier run, oldest first.
    pub fn earlier_runs(&self) -> Vec<Tick> {
        self.earlier.iter().map(History::last).collect()
    }

    /// Goes back to one of the earlier runs, which the present one joins. Brain files that were
    /// saved meanwhile are reloaded on its latest tick.
    pub fn resume(&mut self, index: usize) {
        let mut history = self.earlier.remove(index);
        for saved in self.saved_brains() {
            if !history.last_brain(saved.name()).is_some_and(|it| texts(&saved).eq(texts(it))) {
                history.alter_last(RunEdit::Reload(saved));
            }
        }
        self.switch_to(history);
    }

    /// Reloads those of the editor's brains that have changed.
    pub(crate) fn take_brains(&mut self, brains: &[Brain]) {
        let (old, mut news) = (self.saved_brains(), Vec::new());
        let is_new = |brain: &&Brain| !old.iter().any(|it| texts(it).eq(texts(brain)));
        self.reload(brains.iter().filter(is_new).cloned().collect(), &mut news);
        self.news.extend(news.into_iter().filter(|it| !matches!(it, News::Note(_))));
        self.edited = Some(brains.into());
    }

    fn saved_brains(&self) -> Vec<Brain> {
        let latest = self.edited.clone().or_else(|| self.files.as_ref().map(BrainFiles::brains));
        latest.unwrap_or_else(|| self.scenario.brains().into())
    }

    fn fresh_history(&mut self) -> Result<History, Error> {
        let scenario = self.scenario.clone().with_brains(self.saved_brains());
        let mut history = History::new(Run::new(&scenario, &self.options)?);
        for ((brain, name), value) in self.history.tuned_params() {
            let saved = history.run().stage.world.brain(&brain).map(|brain| brain.param(&name));
            if saved != Some(Ok(value)) {
                history.apply_edit(RunEdit::Tune(Edit::Param { brain, name, value }))?;
            }
        }
        Ok(history)
    }

    fn switch_to(&mut self, history: History) {
        (self.goal, self.input) = (None, Input::default());
        let history = std::mem::replace(&mut self.history, history);
        self.set_aside(history);
    }

    pub(super) fn set_aside(&mut self, mut history: History) {
        history.shrink();
        if self.earlier.len() == MOST_EARLIER_RUNS {
            let shortest = (0..self.earlier.len()).min_by_key(|at| self.earlier[*at].last());
            self.earlier.remove(shortest.unwrap_or(0));
        }
        self.earlier.push(history);
    }
}
