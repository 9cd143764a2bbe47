//! Lets a node run a task that may be too long for one think, such as a search.

use std::any::Any;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Context, Hold, Intent, ScratchPool};
use crate::brain::{Compiler, Storage, Stored, Stores};

/// A computation that can be cut into slices, for [`Context::work`].
///
/// It must end, and its answer and its total work must depend on the task alone. A task in flight
/// is kept as its inputs and the work spent, and is redone from those after a restore.
///
/// ```
/// use wits::node::Worker;
///
/// /// Finds the smallest factor of a number, at one unit of work for each division.
/// struct Factor;
///
/// impl Worker for Factor {
///     /// The number, and then its factor.
///     type Task = (u32, u32);
///     type Scratch = u32;
///
///     fn start(&self, _: &(u32, u32), tried: &mut u32) {
///         *tried = 1;
///     }
///
///     fn advance(&self, task: &mut (u32, u32), tried: &mut u32, budget: &mut u32) -> bool {
///         while *budget > 0 {
///             (*budget, *tried) = (*budget - 1, *tried + 1);
///             if task.0 % *tried == 0 || *tried > task.0 {
///                 task.1 = *tried;
///                 return true;
///             }
///         }
///         false
///     }
/// }
/// ```
pub trait Worker: Send + Sync + 'static {
    /// The inputs, with room for the answer.
    type Task: Stored;
    /// The working memory, which all agents share.
    type Scratch: Default + Send + Sync + 'static;

    /// Makes the scratch memory ready for a task, whatever it held.
    fn start(&self, task: &Self::Task, scratch: &mut Self::Scratch);

    /// Works on, and subtracts the work from `budget`. It either writes the answer into `task` and
    /// returns true, or uses all of the budget and leaves `task` as it was.
    fn advance(&self, task: &mut Self::Task, scratch: &mut Self::Scratch, budget: &mut u32)
    -> bool;
}

/// A node's [`Worker`], from [`Compiler::work`]. An agent has one task at a time with it.
pub struct Work<W: Worker> {
    worker: Arc<W>,
    waiting: Storage<Waiting<W::Task>>,
}

impl<W: Worker> Work<W> {
    /// The worker.
    pub fn worker(&self) -> &W {
        &self.worker
    }
}

/// The last task that had to wait in line.
#[derive(Default, Serialize, Deserialize)]
struct Waiting<T> {
    hold: Hold,
    /// Boxed, since most agents never have one.
    task: Option<Box<T>>,
    /// The memory of a task that a restore took away.
    #[serde(skip)]
    spare: Option<Box<T>>,
}

impl<T: Clone> Clone for Waiting<T> {
    fn clone(&self) -> Self {
        Self { hold: self.hold, task: self.task.clone(), spare: None }
    }

    fn clone_from(&mut self, other: &Self) {
        self.hold = other.hold;
        if self.task.is_some() != other.task.is_some() {
            std::mem::swap(&mut self.task, &mut self.spare);
        }
        self.task.clone_from(&other.task);
    }
}

/// One turn at the task that heads the world's line.
pub(crate) struct Slice<'a> {
    pub hold: Hold,
    /// The work to redo first, unless `scratch` is as this task's last slice left it.
    pub redo: Option<u64>,
    pub scratch: &'a mut ScratchPool,
    pub budget: &'a mut u32,
}

pub(crate) trait AnyWork: Send + Sync {
    /// Whether the task is finished. None if it belongs to another worker.
    fn advance(&self, storage: &mut Stores, slice: &mut Slice) -> Option<bool>;
}

impl<W: Worker> AnyWork for Work<W> {
    fn advance(&self, storage: &mut Stores, slice: &mut Slice) -> Option<bool> {
        let kept: &mut dyn Any = storage.get_mut(self.waiting.index)?;
        let Waiting { hold, task, .. } = kept.downcast_mut::<Waiting<W::Task>>()?;
        task.as_deref_mut().filter(|_| *hold == slice.hold).map(|task| {
            slice.scratch.lend(|scratch| {
                if let Some(spent) = slice.redo {
                    self.worker.start(task, scratch);
                    let mut spent = u32::try_from(spent).unwrap_or(u32::MAX);
                    if spent > 0 && self.worker.advance(task, scratch, &mut spent) {
                        return true;
                    }
                }
                self.worker.advance(task, scratch, slice.budget)
            })
        })
    }
}

impl Compiler<'_> {
    /// Lets this node give tasks to a worker, through [`Context::work`].
    pub fn work<W: Worker>(&mut self, worker: W) -> Work<W> {
        let (worker, waiting) = (Arc::new(worker), self.storage());
        self.add_worker(Box::new(Work { worker: worker.clone(), waiting: Storage { ..waiting } }));
        Work { worker, waiting }
    }
}

/// # Long tasks
impl Context<'_> {
    /// Works on a task. A small one is answered at once, in `task`, and that gives none.
    ///
    /// One that takes more than [`Settings::quick_work`](crate::Settings::quick_work), or comes when
    /// the tick's quick work is spent, waits in the world's line while the agent sleeps: keep the
    /// hold, and ask [`Context::answer`]. Release it before giving the same worker another task.
    /// Without a world, every task is answered at once.
    pub fn work<W: Worker>(&mut self, work: &Work<W>, task: &mut W::Task) -> Option<Hold> {
        let allowance = self.quick_allowance();
        if allowance > 0 {
            let mut left = allowance;
            let is_done = self.output.scratch_pool.lend(|scratch| {
                work.worker.start(task, scratch);
                work.worker.advance(task, scratch, &mut left)
            });
            // Starting costs something, even where the answer is then plain.
            self.spend_quick_work(allowance.saturating_sub(left).max(1));
            if is_done {
                return None;
            }
        }
        Some(self.queue(work, task))
    }

    /// The work that one task may have within this think.
    #[inline]
    pub(crate) fn quick_allowance(&self) -> u32 {
        match self.output.work_limits {
            _ if self.frame.env.scene.is_none() => u32::MAX,
            [each, all] => each.min(all.saturating_sub(self.output.quick_work)),
        }
    }

    #[inline]
    pub(crate) fn spend_quick_work(&mut self, work: u32) {
        self.output.quick_work = self.output.quick_work.saturating_add(work);
    }

    /// Puts a task in the world's line, however small it is.
    pub(crate) fn queue<W: Worker>(&mut self, work: &Work<W>, task: &W::Task) -> Hold {
        let hold = self.hold(Intent::Work);
        self.with_storage(&work.waiting, |waiting, _| {
            waiting.hold = hold;
            let kept = waiting.task.get_or_insert_with(|| waiting.spare.take().unwrap_or_default());
            W::Task::clone_from(kept, task);
        });
        self.output.tasks.push((self.me(), hold));
        hold
    }

    /// The task that had to wait, once it has its answer. That lasts until the hold is released.
    pub fn answer<W: Worker>(&self, work: &Work<W>, hold: Hold) -> Option<&W::Task> {
        let waiting = self.storage(&work.waiting)?;
        waiting
            .task
            .as_deref()
            .filter(|_| waiting.hold == hold && self.outcome(hold) == Some(Ok(())))
    }
}
