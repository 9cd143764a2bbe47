//! The think phase, with the upkeep before it and the commit after it.

use super::World;
use super::agent::Agent;
use super::lanes::{Lane, PAGE};
use super::roster::THINKING_WORDS;
use super::step::{Frozen, Lent, frozen};
use crate::brain::{Game, Intent, StunEvent, Warning};

impl World {
    /// Brings drift rates and shown keys up to date.
    pub(super) fn keep_up(&mut self, game: Lent) {
        let state = &mut self.state;
        if state
            .brains
            .iter()
            .all(|brain| brain.program().rates.is_empty() && brain.program().shows.is_empty())
        {
            return;
        }
        let frozen = frozen!(state, game);
        self.lanes.each_agent(
            &mut state.agents,
            |roster| roster.upkeep,
            |Agent { mind, perception, .. }, lane| {
                if mind.needs_upkeep {
                    let id = mind.id;
                    mind.upkeep(frozen.around(perception), frozen.game(), |key, value| {
                        if frozen.scene.shown(id, key) != Some(value) {
                            lane.shown.push((id.index() as u32, key, value));
                        }
                    });
                }
            },
        );
        for (index, key, value) in self.lanes.drain(|lane| &mut lane.shown) {
            state.scene.show(index as usize, key, value);
            state.changed.push(index);
        }
    }

    pub(super) fn think(&mut self, game: Lent) {
        self.wake_watchers();
        self.share_out_work();
        if self.is_explaining {
            self.hand_out_notes();
        }
        let state = &mut self.state;
        let (frozen, now, always) = (frozen!(state, game), state.tick, state.settings.always_awake);
        let think_page = |page: &mut [Option<Agent>], lane: &mut Lane| {
            let agents = lane.roster.agents;
            let due = if always { agents } else { lane.roster.thinks.take_due(now, agents) };
            due.prefetch(page, THINKING_WORDS);
            lane.visit(page, due, |agent, lane| {
                let is_due = now >= if always { agent.stunned_until } else { agent.due() };
                let has_stun_event = agent.stun_event_due(now) == Some(now);
                if has_stun_event || is_due && agent.has_turn(agent.every.think, now) {
                    if has_stun_event && agent.stunned_until == now {
                        agent.mind.deliver_first(StunEvent::RECOVERED);
                    }
                    think(agent, lane, &frozen);
                    #[cfg(feature = "inspect")]
                    if lane.output.is_tracing || agent.mind.notes().is_some() {
                        lane.output.thinkers.push(agent.mind.id);
                    }
                }
            });
        };
        let is_due = |lane: &Lane| always || lane.roster.thinks.is_due(now);
        self.lanes.each(state.agents.chunks_mut(PAGE), is_due, think_page);
        self.lanes.gather(&mut self.output);
    }

    fn wake_watchers(&mut self) {
        let changed = &mut self.state.changed;
        if changed.is_empty() {
            return;
        }
        changed.sort_unstable();
        let has_changed = |other: usize| changed.binary_search(&(other as u32)).is_ok();
        self.lanes.each_agent(
            &mut self.state.agents,
            |roster| roster.watchers,
            |agent, _| {
                if agent.mind.watch.others().any(has_changed) {
                    agent.mind.wake();
                }
            },
        );
        changed.clear();
    }

    /// Settles claims and delivers messages, in the order of the agents that made them.
    pub(super) fn commit(&mut self) {
        self.settle_claims();
        let mut sent = std::mem::take(&mut self.output.sent);
        for (message, args) in sent.iter() {
            if self
                .agent_mut(message.to)
                .is_ok_and(|agent| agent.mind.deliver(message.event, args.iter()).is_err())
            {
                self.output.warnings.push(Warning::full_inbox(message.to));
            }
        }
        sent.clear();
        self.output.sent = sent;
    }
}

fn think(agent: &mut Agent, lane: &mut Lane, frozen: &Frozen) {
    let Agent { mind, perception, mover, every, stunned_until, .. } = agent;
    let (around, game) =
        (frozen.around(perception), frozen.game().map_or(Game::None, Game::Shared));
    if *stunned_until > frozen.now {
        mind.react_to_stun(around, *stunned_until, game, &mut lane.output);
    } else {
        mind.run(around, every.think, game, &mut lane.output);
    }
    lane.counted += 1;
    if !mind.mail.as_mut().is_some_and(|mail| std::mem::take(&mut mail.holds_changed)) {
        return;
    }
    for held in mind.holds().filter(|held| held.outcome.is_none()) {
        if let Intent::Claim(object) = held.intent {
            lane.claims.push((mind.id, held.hold, object));
        }
    }
    mover.adopt(mind, frozen.scene);
    mover.set_out(mind.id, frozen.scene, lane);
}
