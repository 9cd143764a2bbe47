//! Shares a tick's work budget between the tasks done within thinks and those that wait in line.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::World;
use super::lanes::PAGE;
use crate::base::{EntityId, reusable};
use crate::brain::{Hold, Mind, Slice, Spares};

reusable! {
    #[derive(Default, Serialize, Deserialize)]
    pub(super) struct WorkQueue {
        line: VecDeque<(EntityId, Hold)>,
        /// On the task at the head. Its inputs are in its agent's storage.
        spent: u64,
    }
}

/// The memory that the tasks in line reuse.
#[derive(Default)]
pub(super) struct Workbench {
    scratch: Spares,
    /// `scratch` is as the last slice of the task at the head left it.
    is_current: bool,
}

impl Workbench {
    pub fn forget(&mut self) {
        self.is_current = false;
    }
}

impl World {
    /// Each page gets a fixed share of half the budget, so that no thread waits for another's count,
    /// and the line is sure of the other half.
    pub(super) fn share_out_work(&mut self) {
        let pages = self.state.agents.len().div_ceil(PAGE).max(1) as u32;
        self.state.scene.work_share = self.state.settings.work_budget / 2 / pages;
    }

    /// Works on the line, in order, with what the thinks have left.
    pub(super) fn work(&mut self) {
        let (queue, bench) = (&mut self.state.work, &mut self.workbench);
        queue.line.extend(self.output.tasks.drain(..));
        let whole = self.state.settings.work_budget.max(1);
        let mut budget = whole.saturating_sub(std::mem::take(&mut self.output.quick_work));
        while let Some(&(id, hold)) = queue.line.front().filter(|_| budget > 0) {
            let agent = self.state.agents.get_mut(id.index()).and_then(Option::as_mut);
            if let Some(agent) = agent.filter(|agent| is_waiting(&agent.mind, id, hold)) {
                let (before, redo) = (budget, (!bench.is_current).then_some(queue.spent));
                let mut slice =
                    Slice { hold, redo, scratch: &mut bench.scratch, budget: &mut budget };
                let Mind { brain, mail, .. } = &mut *agent.mind;
                let storage = &mut mail.get_or_insert_default().storage;
                let workers = &brain.program().workers;
                if workers.iter().find_map(|work| work.advance(storage, &mut slice)) == Some(false)
                {
                    queue.spent += u64::from(before.saturating_sub(budget));
                    bench.is_current = true;
                    break;
                }
                budget = budget.min(before - 1);
                agent.mind.resolve(hold, Ok(()));
                self.lanes.of(id.index()).note(agent);
            }
            queue.line.pop_front();
            (queue.spent, bench.is_current) = (0, false);
        }
        self.lanes.counted += u64::from(whole.saturating_sub(budget));
    }
}

fn is_waiting(mind: &Mind, id: EntityId, hold: Hold) -> bool {
    mind.id == id && mind.holds().any(|held| held.hold == hold && held.outcome.is_none())
}
