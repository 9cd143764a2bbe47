//! Plans and other tasks that were too long for a think. They wait in line and share a budget.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{LoadResult, Loading, Minds, Part, Step};
use crate::base::{Cache, EntityId, Invalidate, reusable};
use crate::brain::{Hold, Mind, Output, ScratchPool, Slice};
use crate::scene::Scene;

reusable! {
    #[derive(Default, Serialize)]
    pub(crate) struct Planning {
        line: VecDeque<(EntityId, Hold)>,
        /// The work spent on the first task. Its inputs are in its agent's storage.
        spent: u64,
        search: Cache<Search>,
    }
}

/// The memory of the first task. If it is lost, the task is redone up to the work spent.
#[derive(Default)]
struct Search {
    scratch: ScratchPool,
    is_current: bool,
}

impl Invalidate for Search {
    fn invalidate(&mut self) {
        self.is_current = false;
    }
}

impl Planning {
    /// Works on the line with the budget that the thinks have left. Gives the work of both.
    pub fn run(&mut self, step: &Step, minds: &mut Minds, output: &mut Output) -> u64 {
        self.line.extend(output.tasks.drain(..));
        let whole = step.settings.work_budget.max(1);
        let mut budget = whole.saturating_sub(std::mem::take(&mut output.quick_work));
        while let Some(&(id, hold)) = self.line.front().filter(|_| budget > 0) {
            let mind = minds.column.get_mut(id.index());
            if let Some(mut mind) = mind.filter(|it| it.id == id && it.is_waiting_for(hold)) {
                let (before, redo) = (budget, (!self.search.is_current).then_some(self.spent));
                let scratch = &mut self.search.scratch;
                let mut slice = Slice { hold, redo, scratch, budget: &mut budget };
                let Mind { brain, dynamic, .. } = &mut **mind;
                let storage = &mut dynamic.open().storage;
                let mut workers = brain.program().workers.iter();
                if workers.find_map(|work| work.advance(storage, &mut slice)) == Some(false) {
                    self.spent += u64::from(before.saturating_sub(budget));
                    self.search.is_current = true;
                    break;
                }
                budget = budget.min(before - 1);
                mind.resolve(hold, Ok(()));
            }
            self.line.pop_front();
            (self.spent, self.search.is_current) = (0, false);
        }
        whole.saturating_sub(budget).into()
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Saved {
    V1 { line: VecDeque<(EntityId, Hold)>, spent: u64 },
}

impl Part for Planning {
    type Saved = Saved;

    fn brain_changed(&mut self, mind: &Mind, _: &Scene, _: bool) {
        self.search.is_current &= self.line.front().is_none_or(|(id, _)| *id != mind.id);
    }

    fn save(&self) -> Saved {
        let Self { line, spent, search: _ } = self.clone();
        Saved::V1 { line, spent }
    }

    fn load(Saved::V1 { line, spent }: Saved, _: &Loading) -> LoadResult<Self> {
        Ok(Self { line, spent, search: Cache::default() })
    }
}
