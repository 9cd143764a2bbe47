//! The context that every node runs in: children, time, sleep and storage.

use std::any::Any;
use std::ops::Range;

use super::{Failure, Mail, Output};
use crate::base::{EntityId, Rng, Tick, TickRate};
use crate::brain::expr::Frame;
use crate::brain::{Child, Placed, Status, Storage, Stored};

/// The game's own data, as it was lent to a think.
pub(crate) enum Game<'a> {
    None,
    Shared(&'a dyn Any),
    Own(&'a mut dyn Any),
}

/// Which of a think's events were still there at some point of it.
#[derive(Clone, Copy, Debug)]
pub struct UnusedEvents(u64);

/// All that a node can do: run children, read and write memory, sense, move, claim and send.
///
/// It notes what is read through it, and that is what wakes the agent later.
pub struct Context<'a> {
    pub(crate) frame: Frame<'a>,
    pub(crate) nodes: &'a [Placed],
    pub(crate) memory: &'a mut [u64],
    pub(crate) running: &'a mut [u64],
    pub(crate) states: &'a mut [u8],
    pub(crate) mail: &'a mut Option<Box<Mail>>,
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
    pub(crate) has_loose_ends: bool,
}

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
        self.has_started(child.0)
            || self.mail.as_ref().is_some_and(|mail| mail.restarts.contains(&child.0))
    }

    #[inline]
    pub(crate) fn has_started(&self, node: u32) -> bool {
        self.running[node as usize / 64] >> (node % 64) & 1 != 0
    }

    #[inline]
    fn forget_restarts(&mut self, nodes: Range<u32>) {
        if let Some(mail) = self.mail {
            mail.restarts.if_used(|restarts| restarts.retain(|node| !nodes.contains(node)));
        }
    }

    #[inline]
    pub(crate) fn mark_running(&mut self, node: u32) {
        self.running[node as usize / 64] |= 1 << (node % 64);
    }

    /// Most nodes end in the run that starts them, and leave nothing to clear up.
    #[inline]
    pub(crate) fn finish(&mut self, node: &Placed, status: Status) -> Status {
        let running = self.running[node.index as usize / 64] & node.subtree;
        if running | u64::from(node.spans_words | self.has_loose_ends) != 0 {
            return self.clear_up(node, status);
        }
        status
    }

    #[inline(never)]
    fn clear_up(&mut self, node: &Placed, status: Status) -> Status {
        let (first, index) = (node.first_descendant, node.index);
        self.effects += u32::from(self.has_started(index));
        let word = &mut self.running[index as usize / 64];
        *word &= !(1 << (index % 64));
        if *word & node.subtree != 0 || node.spans_words {
            self.cancel_range(first, index);
        }
        if let Some(mail) = self.mail {
            if mail.notes.is_some() {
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

    /// The agent that runs. Without a world it is none.
    #[inline]
    pub fn me(&self) -> EntityId {
        self.frame.me
    }

    /// The world's tick, for what runs on through a stun, such as a cooldown.
    #[inline]
    pub fn now(&self) -> Tick {
        self.frame.around.now
    }

    /// The agent's own time, which stands still while it is stunned. A [`Timer`](super::Timer) uses it.
    #[inline]
    pub fn clock(&self) -> Tick {
        Tick(self.now().0.saturating_sub(self.paused))
    }

    /// Ticks in a second.
    #[inline]
    pub fn tick_rate(&self) -> TickRate {
        self.frame.around.rate
    }

    /// Asks to run again on the next tick.
    #[inline]
    pub fn stay_awake(&self) {
        self.frame.stay_awake();
    }

    /// Asks to run again no later than this tick of [`Context::now`].
    #[inline]
    pub fn wake_at(&self, tick: Tick) {
        self.frame.watch.wake_at(tick);
        if let Some(notes) = self.notes().filter(|_| tick > self.now()) {
            notes.deadline.offer(tick, self.node);
        }
    }

    /// Reads without being woken when what was read changes. It suits what is read once, as
    /// something starts, or only at a deadline of the node's own. Do not run children in it.
    #[inline]
    pub fn quietly<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let (watch, rng) = (self.frame.watch.get(), self.frame.draw(|rng| rng.clone()));
        let result = read(self);
        self.frame.watch.set(watch);
        self.effects += u32::from(self.frame.draw(|now| *now != rng));
        result
    }

    /// Draws from the agent's own random stream. Draw only when something starts: how often a
    /// running node is resumed depends on sleep.
    pub fn random<T>(&mut self, draw: impl FnOnce(&mut Rng) -> T) -> T {
        self.effects += 1;
        self.frame.draw(draw)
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

    /// Lends the agent's value of a storage. That counts as a side effect.
    pub fn with_storage<T: Stored, R>(
        &mut self,
        storage: &Storage<T>,
        work: impl FnOnce(&mut T, &mut Self) -> R,
    ) -> R {
        self.effects += 1;
        let mut value = self.stored(storage).map(std::mem::take).unwrap_or_default();
        let result = work(&mut value, self);
        if let Some(place) = self.stored(storage) {
            *place = value;
        }
        result
    }

    /// Reads the agent's value of a storage, with no side effect. While
    /// [`Context::with_storage`] has lent it, this gives the default.
    pub fn storage<T: Stored>(&self, storage: &Storage<T>) -> Option<&T> {
        let own = self.mail.as_ref().and_then(|mail| mail.storage.get(storage.index));
        let blank = || self.frame.program.storages.get(storage.index).map(|blank| &**blank);
        (own.or_else(blank)? as &dyn Any).downcast_ref()
    }

    /// Puts the agent's value of a storage back to the default. Its memory then serves the next
    /// storage of that type that the agent writes, so nodes that take turns need only one. It is
    /// for the end of a node's run, and does not count as a side effect.
    pub fn clear_storage<T: Stored>(&mut self, storage: &Storage<T>) {
        self.mail.iter_mut().for_each(|mail| mail.storage.clear(storage.index));
    }

    fn stored<T: Stored>(&mut self, storage: &Storage<T>) -> Option<&mut T> {
        let blank = self.frame.program.storages.get(storage.index)?;
        let value = self.mail.get_or_insert_default().storage.open(storage.index, &**blank);
        (value as &mut dyn Any).downcast_mut()
    }

    /// The data that the game lent to this step, if it is a `T`. The agent stays awake, as Wits
    /// cannot tell when that changes.
    #[inline]
    pub fn game<T: Any>(&self) -> Option<&T> {
        self.stay_awake();
        self.game_data()?.downcast_ref()
    }

    /// The same for writing. Only [`Mind::think_with`](super::Mind::think_with) lends that: in a
    /// world, agents think in parallel.
    #[inline]
    pub fn game_mut<T: Any>(&mut self) -> Option<&mut T> {
        self.stay_awake();
        if let Game::Own(data) = &mut self.game { data.downcast_mut() } else { None }
    }

    #[inline]
    pub(crate) fn game_data(&self) -> Option<&dyn Any> {
        match &self.game {
            Game::None => None,
            Game::Shared(data) => Some(*data),
            Game::Own(data) => Some(&**data),
        }
    }
}
