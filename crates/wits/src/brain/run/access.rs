//! The calls by which a game reads and changes a mind between thinks.

use super::{DynamicState, Failure, Held, Hold, Intent, Mind, Outcome, Output, Request, Ticket};
use crate::base::{Name, PAGE, Tick};
use crate::brain::{CompiledNode, Error, Key, Type, Value, ValueOwner};

impl Mind {
    /// Reads a stat or a memory key.
    pub fn get(&self, key: &Key) -> Result<Value, Error> {
        self.get_at(key, self.now)
    }

    #[inline]
    pub(crate) fn get_at(&self, key: &Key, now: Tick) -> Result<Value, Error> {
        self.check(key).map(|()| key.read(&self.block, now, self.rate))
    }

    /// Writes a stat or a memory key, within its bounds.
    #[inline]
    pub fn set(&mut self, key: &Key, value: impl Into<Value>) -> Result<(), Error> {
        self.check(key)?;
        let value = Error::check_value("the key", key.ty, value.into())?;
        self.brain.program().check_listed(ValueOwner::Slot(key.offset), value)?;
        if key.ty == Type::List {
            self.put_list(key, &[]);
        } else if key.write(&mut self.block, value, self.now, self.rate) {
            self.raise(key.bit());
        }
        self.note_write(key);
        Ok(())
    }

    /// Notes the time, if the brain asks how long ago this key was written.
    #[inline]
    pub(crate) fn note_write(&mut self, key: &Key) {
        if let Some(&written_at) = self.brain.program().write_time_of(key) {
            written_at.write(
                &mut self.block,
                self.rate.seconds(self.now.0).into(),
                self.now,
                self.rate,
            );
            self.raise(written_at.bit());
        }
    }

    #[inline]
    pub(crate) fn check(&self, key: &Key) -> Result<(), Error> {
        if key.brain == self.brain.program().layout { Ok(()) } else { Err(Error::ForeignKey) }
    }

    /// Gives the agent an event for its next think. An event that its brain does not know is ignored,
    /// and the first time a think then warns of it.
    pub fn send(&mut self, event: &str, args: &[(&str, Value)]) -> Result<(), Error> {
        let Some(takes) = self.brain.program().events.get(event) else {
            // A world has a linter of its own.
            let unknown = &self.brain.program().unknown_events;
            self.needs_upkeep |= self.id.is_none() && unknown.add(&self.brain, event);
            return Ok(());
        };
        for (name, value) in args {
            let known = || takes.iter().map(|(name, _)| name.as_str());
            let (_, ty) = takes
                .iter()
                .find(|(known, _)| known == name)
                .ok_or_else(|| Error::unknown("argument", name, known()))?;
            Error::check_value(name, *ty, *value)?;
        }
        self.deliver(Name::new(event), args.iter().map(|(name, value)| (Name::new(name), *value)))
    }

    #[inline]
    pub(crate) fn deliver(
        &mut self,
        event: Name,
        args: impl IntoIterator<Item = (Name, Value)>,
    ) -> Result<(), Error> {
        if !self.brain.program().listens.contains(&event) {
            return Ok(());
        }
        let inbox = self.dynamic.open().inbox.open();
        let limit = DynamicState::MOST_EVENTS;
        if inbox.len() >= limit {
            return Err(Error::Limit { what: "events waiting for one agent", limit });
        }
        inbox.push(event, args);
        self.wake();
        Ok(())
    }

    /// Lends an inbox until the agent has read it, since most agents seldom sense anything.
    #[inline]
    pub(crate) fn borrow_inbox(&mut self, event: Name, output: &mut Output) {
        if !self.dynamic.inbox.is_used() && self.brain.program().listens.contains(&event) {
            self.dynamic.open().inbox.0 = Some(output.spare_inboxes.take());
            output.borrowers.set(self.id.index() % PAGE, true);
        }
    }

    /// Answers a request, and says whether it was open. A stale or repeated answer does nothing.
    pub fn complete(&mut self, ticket: Ticket, succeeded: bool, output: &mut Output) -> bool {
        let Some(action) =
            self.requests().find(|open| open.ticket == ticket).map(|open| open.action)
        else {
            return false;
        };
        self.resolve(ticket.hold(), if succeeded { Ok(()) } else { Err(Failure::Refused) });
        if let Some(entry) =
            output.note_action(self.now, self.id, "done", action, self.brain.program())
        {
            entry.add("result", if succeeded { "success" } else { "failure" });
        }
        true
    }

    /// Sets the outcome of a hold that is still waiting.
    pub(crate) fn resolve(&mut self, hold: Hold, outcome: Outcome) {
        if let Some(held) = self.dynamic.held_mut(hold).filter(|held| held.outcome.is_none()) {
            held.outcome = Some(outcome);
            self.watch.due = Tick(0);
        }
    }

    pub(crate) fn is_waiting_for(&self, hold: Hold) -> bool {
        self.dynamic.held(hold).is_some_and(|held| held.outcome.is_none())
    }

    /// Whether the holds have changed since the last call.
    pub(crate) fn take_holds_changed(&mut self) -> bool {
        self.dynamic.used().is_some_and(|dynamic| std::mem::take(&mut dynamic.holds_changed))
    }

    /// Oldest first.
    pub(crate) fn holds(&self) -> impl DoubleEndedIterator<Item = &Held> {
        self.dynamic.holds.heads()
    }

    /// The requests that the game has yet to complete.
    pub fn requests(&self) -> impl Iterator<Item = Request<'_>> {
        self.dynamic.holds.iter().filter_map(|(held, args)| match *held {
            Held { intent: Intent::Action(action), outcome: None, hold, .. } => {
                Some(Request { ticket: Ticket::new(self.id, hold), action, args })
            }
            _ => None,
        })
    }

    /// Children first.
    pub(crate) fn running(&self) -> impl DoubleEndedIterator<Item = (&CompiledNode, &[u8])> {
        self.running_among(0..self.brain.program().nodes.len() as u32)
    }

    fn running_as_read(&self) -> impl Iterator<Item = (&CompiledNode, &[u8])> {
        self.running_among(self.brain.program().reading_order.iter().copied())
    }

    fn running_among(
        &self,
        nodes: impl DoubleEndedIterator<Item = u32>,
    ) -> impl DoubleEndedIterator<Item = (&CompiledNode, &[u8])> {
        let program = self.brain.program();
        let (running, states) = self.block[program.memory_words..].split_at(program.running_words);
        let is_running = |node: &u32| running[*node as usize / 64] >> (node % 64) & 1 != 0;
        let states = bytemuck::cast_slice(states);
        nodes.filter(is_running).map(move |node| (&program.nodes[node as usize], states))
    }

    /// The states, options, goals and jobs that the agent is in: outermost first, and those that
    /// run side by side in the order of the file.
    pub fn states(&self) -> impl Iterator<Item = &str> {
        self.branches().filter_map(|(_, branch)| branch)
    }

    /// The depth of each node that runs, and the state that it is in.
    pub(crate) fn branches(&self) -> impl Iterator<Item = (u32, Option<&str>)> {
        self.running_as_read().map(|(node, states)| {
            let outline = &self.brain.program().outline[node.index as usize];
            let branch = node.behavior.branch(node, states).and_then(|at| outline.branches.get(at));
            (outline.depth, branch.map(String::as_str))
        })
    }

    /// The paths of the nodes that run, in the order of [`states`](Self::states).
    pub fn active(&self) -> impl Iterator<Item = &str> {
        self.running_as_read()
            .map(|(node, _)| self.brain.program().outline[node.index as usize].path.as_str())
    }
}
