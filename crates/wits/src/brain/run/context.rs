//! The context that every node runs in: its data, and how a node runs its children.

use std::any::Any;
use std::ops::Range;

use super::{DynamicState, Failure, Output};
use crate::brain::expr::Frame;
use crate::brain::{Child, CompiledNode, LazyBox, Status};

/// The game's own data, as it was lent to a think.
pub(crate) type Game<'a> = Option<&'a dyn Any>;

/// Which of a think's events were still there at some point of it.
#[derive(Clone, Copy, Debug)]
pub struct UnusedEvents(u64);

/// Everything that a node can read and do. The context notes each read, and wakes the agent when
/// what was read changes.
///
/// | Subject | Start with |
/// |---|---|
/// | [Children](#children) | [`run`](Self::run), [`cancel`](Self::cancel) |
/// | [Time and sleep](#time-and-sleep) | [`now`](Self::now), [`wake_at`](Self::wake_at) |
/// | [Memory and expressions](#memory-and-expressions) | [`truth`](Self::truth), [`set`](Self::set) |
/// | [The agent and its world](#the-agent-and-its-world) | [`scene`](Self::scene), [`entities`](Self::entities) |
/// | [Events and cues](#events-and-cues) | [`events`](Self::events), [`cue`](Self::cue) |
/// | [Holds](#holds): actions, moves and claims | [`hold`](Self::hold), [`holds`](Self::holds) |
/// | [Storage](#storage) and [long tasks](#long-tasks) | [`with_storage`](Self::with_storage), [`work`](Self::work) |
/// | [Explaining](#explaining) and [tracing](#tracing) | [`remark`](Self::remark), [`trace`](Self::trace) |
pub struct Context<'a> {
    pub(crate) frame: Frame<'a>,
    pub(crate) nodes: &'a [CompiledNode],
    pub(crate) memory: &'a mut [u64],
    pub(crate) running: &'a mut [u64],
    pub(crate) states: &'a mut [u8],
    pub(crate) dynamic: &'a mut LazyBox<DynamicState>,
    pub(crate) output: &'a mut Output,
    pub(crate) game: Game<'a>,
    /// The node that is running, and that owns what is held now.
    pub(crate) node: u32,
    /// Ticks spent stunned.
    pub(crate) paused: u64,
    /// Ticks since the agent's last chance to think, taken or not.
    pub(crate) stride: u32,
    /// Counts everything after which the same think would go differently.
    pub(crate) effects: u32,
    /// Turns taken by loops within this think.
    pub(crate) turns: u32,
    /// A bit for each event of the inbox that has been used up.
    pub(crate) used_events: u64,
    pub(crate) event: Option<u8>,
    /// The bits of the keys that this think has changed.
    pub(crate) written: u64,
    /// Of the latest failed hold to be freed.
    pub(crate) failure: Option<Failure>,
    /// Even a node that ends as it starts may have holds to free, a note to leave or a restart to clear.
    pub(crate) needs_cleanup: bool,
}

/// # Children
impl Context<'_> {
    /// Starts a child, or resumes it if it is running.
    #[inline]
    pub fn run(&mut self, child: Child) -> Status {
        let node = &self.nodes[child.0 as usize];
        node.behavior.run(node, self)
    }

    /// Runs a child that this node would start again on the next tick if it finished now. The agent
    /// stays awake unless that would change nothing.
    #[inline]
    pub fn poll(&mut self, child: Child) -> Status {
        let before = self.effects;
        let status = self.run(child);
        if status != Status::Running && self.effects != before {
            self.stay_awake();
        }
        status
    }

    /// Runs a child whose result this node acts on once and for all. If it finishes, what it read
    /// does not wake the agent.
    #[inline]
    pub fn run_once(&mut self, child: Child) -> Status {
        let (watch, written) = (self.frame.watch.get(), std::mem::take(&mut self.written));
        let status = self.run(child);
        if status != Status::Running {
            self.frame.watch.set(watch);
            if watch.bits & self.written != 0 {
                self.stay_awake();
            }
        }
        self.written |= written;
        status
    }

    /// The events that are not used up yet, for [`Context::run_beside`].
    #[inline]
    pub fn unused_events(&self) -> UnusedEvents {
        UnusedEvents(!self.used_events)
    }

    /// Runs a child with its own copy of events that its siblings may have used. What any of them
    /// uses is used up for the rest of the brain.
    #[inline]
    pub fn run_beside(&mut self, child: Child, events: UnusedEvents) -> Status {
        let used = std::mem::replace(&mut self.used_events, !events.0);
        let status = self.run(child);
        self.used_events |= used;
        status
    }

    /// Cancels a child and all below it, if it is running.
    #[inline]
    pub fn cancel(&mut self, child: Child) {
        if self.is_running(child) {
            self.cancel_range(self.nodes[child.0 as usize].first_descendant, child.0 + 1);
        }
    }

    /// Whether a child has started, and has neither finished nor been cancelled. One that a reload
    /// has cancelled still counts, and starts again when it is next run.
    #[inline]
    pub fn is_running(&self, child: Child) -> bool {
        self.has_started(child.0) || self.dynamic.restarts.contains(&child.0)
    }

    #[inline]
    pub(crate) fn has_started(&self, node: u32) -> bool {
        self.running[node as usize / 64] >> (node % 64) & 1 != 0
    }

    #[inline]
    fn forget_restarts(&mut self, nodes: Range<u32>) {
        if let Some(dynamic) = self.dynamic.used() {
            dynamic.restarts.if_used(|restarts| restarts.retain(|node| !nodes.contains(node)));
        }
    }

    #[inline]
    pub(crate) fn mark_running(&mut self, node: u32) {
        self.running[node as usize / 64] |= 1 << (node % 64);
    }

    /// Most nodes end in the run that starts them, and leave nothing to clean up.
    #[inline]
    pub(crate) fn finish(&mut self, node: &CompiledNode, status: Status) -> Status {
        let running = self.running[node.index as usize / 64] & node.subtree;
        if running | u64::from(node.spans_words | self.needs_cleanup) != 0 {
            return self.clean_up(node, status);
        }
        status
    }

    #[inline(never)]
    fn clean_up(&mut self, node: &CompiledNode, status: Status) -> Status {
        let (first, index) = (node.first_descendant, node.index);
        self.effects += u32::from(self.has_started(index));
        let word = &mut self.running[index as usize / 64];
        *word &= !(1 << (index % 64));
        if *word & node.subtree != 0 || node.spans_words {
            self.cancel_range(first, index);
        }
        if self.dynamic.is_used() {
            if self.dynamic.notes.is_some() {
                self.note_ending(node, status);
            }
            self.forget_restarts(first..index + 1);
            self.release_all_of(index);
        }
        status
    }

    pub(crate) fn cancel_range(&mut self, first: u32, end: u32) {
        self.forget_restarts(first..end);
        let (caller, nodes) = (self.node, self.nodes);
        let mut index = first;
        while index < end {
            let ahead = self.running[index as usize / 64] >> (index % 64);
            if ahead & 1 == 0 {
                index += ahead.trailing_zeros().min(64 - index % 64);
                continue;
            }
            self.running[index as usize / 64] &= !(1 << (index % 64));
            self.node = index;
            self.effects += 1;
            let node = &nodes[index as usize];
            node.behavior.cancel(node, self);
            self.release_all_of(index);
            index += 1;
        }
        self.node = caller;
    }

    /// A count that rises with each side effect of this think. If it has not risen, nothing that a
    /// condition reads has been written.
    #[inline]
    pub fn side_effects(&self) -> u32 {
        self.effects
    }

    /// Counts one more turn of a loop that could otherwise go on within a tick, and says whether the
    /// think as a whole can afford it. Nested loops multiply, so each having a limit is not enough.
    pub fn take_turn(&mut self) -> bool {
        self.turns += 1;
        self.turns as usize <= 1000 + 4 * self.nodes.len()
    }
}
