//! Starts a played run again, and keeps the earlier runs to go back to.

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

pub struct EarlierRun {
    history: History,
    /// As they were saved when the run was set aside.
    brains: Vec<Brain>,
}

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
        self.earlier.iter().map(|run| run.history.last()).collect()
    }

    /// Goes back to one of the earlier runs, which the present one joins. Brain files that were
    /// saved meanwhile are reloaded on its latest tick.
    pub fn resume(&mut self, index: usize) {
        let EarlierRun { mut history, brains } = self.earlier.remove(index);
        for (saved, former) in self.saved_brains().into_iter().zip(&brains) {
            if !texts(&saved).eq(texts(former)) {
                history.alter_last(RunEdit::Reload(saved));
            }
        }
        self.switch_to(history);
    }

    fn saved_brains(&self) -> Vec<Brain> {
        self.files.as_ref().map_or_else(|| self.scenario.brains().into(), BrainFiles::brains)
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
        let mut history = std::mem::replace(&mut self.history, history);
        history.shrink();
        if self.earlier.len() == MOST_EARLIER_RUNS {
            let shortest =
                (0..self.earlier.len()).min_by_key(|at| self.earlier[*at].history.last());
            self.earlier.remove(shortest.unwrap_or(0));
        }
        self.earlier.push(EarlierRun { history, brains: self.saved_brains() });
    }
}
