//! Random requests, cancels, stuns and despawns, against a plain model of the lines.

use wits::{EntityId, Rng, Spawn};

use super::Twins;
use crate::host::brain;

/// A way to ask: its settings, the slots that would do, its limit, and whether it waits.
type Way = (&'static str, &'static [&'static str], Option<usize>, bool);

const WAYS: [Way; 7] = [
    ("wait: true", &[""], None, true),
    ("wait: false", &[""], None, false),
    ("slot: left, wait: true", &["left"], None, true),
    ("slot: [right, left], wait: true", &["right", "left"], None, true),
    ("slot: [left, right]", &["left", "right"], None, false),
    ("slot: attack, limit: 2, wait: true", &["attack"], Some(2), true),
    ("slot: attack, limit: 3, wait: true", &["attack"], Some(3), true),
];

#[derive(Default)]
struct Stall {
    id: EntityId,
    /// Of the unnamed slots and of `right`.
    size: usize,
    holders: Vec<(EntityId, Way, &'static str)>,
    line: Vec<(EntityId, Way)>,
}

impl Stall {
    /// The first slot that fits for an agent with so many ahead of it in line.
    fn slot_for(
        &self,
        (agent, way): (EntityId, Way),
        ahead: usize,
        stunned: &[EntityId],
    ) -> Option<&'static str> {
        way.1.iter().copied().find(|slot| self.fits((agent, way), slot, ahead, stunned))
    }

    fn fits(
        &self,
        (agent, way): (EntityId, Way),
        slot: &str,
        ahead: usize,
        stunned: &[EntityId],
    ) -> bool {
        let others = || self.holders.iter().filter(|it| it.2 == slot && it.0 != agent);
        let size = match slot {
            "" | "right" => self.size,
            _ => others().filter_map(|it| it.1.2).chain(way.2).min().unwrap_or(1),
        };
        others().count() < size && !self.is_awaited(slot, ahead, stunned)
    }

    fn is_awaited(&self, slot: &str, ahead: usize, stunned: &[EntityId]) -> bool {
        self.line.iter().take(ahead).any(|it| it.1.1.contains(&slot) && !stunned.contains(&it.0))
    }

    fn leave(&mut self, agent: EntityId) {
        self.holders.retain(|it| it.0 != agent);
        self.line.retain(|it| it.0 != agent);
    }

    /// `calls` are the agents that stop what they did, each with what it now asks of this stall.
    fn settle(&mut self, calls: &[(EntityId, Option<Way>)], stunned: &[EntityId]) {
        let own =
            |stall: &Self, agent| stall.holders.iter().find(|it| it.0 == agent).map(|it| it.2);
        // One that does not wait gives up at once if nothing was free as the tick began.
        let tries = |&(agent, way): &(EntityId, Way)| {
            way.3
                || own(self, agent).is_some_and(|slot| way.1.contains(&slot))
                || self.slot_for((agent, way), usize::MAX, stunned).is_some()
        };
        let mut asks: Vec<_> =
            calls.iter().filter_map(|it| Some((it.0, it.1?))).filter(tries).collect();
        for &(agent, _) in calls {
            let ask = asks.iter().copied().find(|it| it.0 == agent).zip(own(self, agent));
            let kept = ask.filter(|(ask, slot)| {
                ask.1.1.contains(slot) && self.fits(*ask, slot, usize::MAX, stunned)
            });
            self.leave(agent);
            if let Some(((_, way), slot)) = kept {
                self.holders.push((agent, way, slot));
                asks.retain(|it| it.0 != agent);
            }
        }
        while let Some((at, slot)) = (0..self.line.len())
            .filter(|at| !stunned.contains(&self.line[*at].0))
            .find_map(|at| Some((at, self.slot_for(self.line[at], at, stunned)?)))
        {
            let (agent, way) = self.line.remove(at);
            self.holders.push((agent, way, slot));
        }
        for ask in asks {
            match self.slot_for(ask, usize::MAX, stunned) {
                Some(slot) => self.holders.push((ask.0, ask.1, slot)),
                None => self.line.extend(ask.1.3.then_some(ask)),
            }
        }
    }
}

fn new_stall(twins: &mut Twins, size: u16) -> Stall {
    let spawn = || Spawn::object("stall").slots(size).named_slots("right", size);
    Stall { id: twins.each(|it| it.spawn(spawn()).unwrap()), size: size.into(), ..Stall::default() }
}

fn play(seed: u64, ticks: u64) {
    let asks = (0..WAYS.len()).map(|n| format!("{{ event: ask{n}, to: way{n} }}, "));
    let exits = asks.collect::<String>() + "{ event: quit, to: idle }";
    let state = |(n, way): (usize, &Way)| {
        let keep = if way.1 == [""] { "none" } else { "slot" };
        format!(
            "way{n}: {{ transitions: [ {exits}, {{ done: any, to: idle }} ], on_exit: {{ set: {{ seat: none }} }},
               do: {{ claim: {{ target: stall, {}, do: {{ sequence: [ {{ set: {{ seat: {keep} }} }}, {{ action: sit }} ] }} }} }} }}, ",
            way.0
        )
    };
    let states: String = WAYS.iter().enumerate().map(state).collect();
    let brain = brain(
        "user",
        &format!(
            "memory: {{ stall: entity, seat: name }}\nactions: {{ sit: {{}} }}
behavior: {{ machine: {{ states: {{ idle: {{ transitions: [ {exits} ] }}, {states} }} }} }}"
        ),
    );
    let (mut rng, mut twins) = (Rng::new(seed), Twins::new(&brain));
    let mut below = |count| rng.below(count);
    let spawn = |twins: &mut Twins| twins.each(|it| it.spawn(Spawn::agent(&brain)).unwrap());
    let mut stalls = [1, 2].map(|size| new_stall(&mut twins, size));
    let mut agents = Vec::from_iter((0..12).map(|_| (spawn(&mut twins), 0)));
    let mut waits = 0;
    for tick in 0..ticks {
        let stall = &mut stalls[below(2)];
        let (agent, until) = &mut agents[below(12)];
        let mut newcomer = EntityId::NONE;
        match below(60) {
            0 => {
                twins.each(|it| it.despawn(stall.id).unwrap());
                *stall = new_stall(&mut twins, 1);
            }
            1 | 2 => {
                stall.size = below(4);
                for slot in ["", "right"] {
                    twins.each(|it| it.set_slots(stall.id, slot, stall.size as u16).unwrap());
                }
            }
            3 | 4 => {
                twins.each(|it| it.despawn(*agent).unwrap());
                stalls.iter_mut().for_each(|stall| stall.leave(*agent));
                (*agent, *until) = (spawn(&mut twins), 0);
                newcomer = *agent;
            }
            chance @ 5..=7 if tick > 0 => {
                let ticks = if chance == 5 { 195 } else { 15 };
                twins.each(|it| it.stun(*agent, ticks as f32 / 60.0).unwrap());
                *until = (tick + ticks).max(*until);
            }
            _ => {}
        }
        agents.sort();
        let stunned = Vec::from_iter(agents.iter().filter(|it| it.1 > tick).map(|it| it.0));
        let mut calls = Vec::new();
        for &(agent, _) in agents.iter().filter(|it| it.1 <= tick && it.0 != newcomer && tick > 0) {
            if below(12) == 0 {
                let (target, way) = (stalls[below(5) / 4].id, below(WAYS.len() + 1));
                let event = if way < WAYS.len() { format!("ask{way}") } else { "quit".into() };
                twins.each(|it| {
                    it.set(agent, "stall", target).and(it.send(agent, &event, &[])).unwrap()
                });
                calls.push((agent, target, WAYS.get(way).copied()));
            }
        }
        let world = twins.step();
        for stall in &mut stalls {
            let before = stall.holders.clone();
            let gives_way = |(agent, way, slot): &(EntityId, Way, &str)| {
                let is_long = agents.iter().any(|it| it.0 == *agent && it.1 > tick + 180);
                way.3 && is_long && stall.is_awaited(slot, usize::MAX, &stunned)
            };
            let mut own =
                Vec::from_iter(calls.iter().map(|it| (it.0, it.2.filter(|_| it.1 == stall.id))));
            own.extend(before.iter().filter(|it| gives_way(it)).map(|it| (it.0, None)));
            own.sort_by_key(|it| it.0);
            stall.settle(&own, &stunned);

            let mut holders = [
                stall.holders.iter().map(|it| it.0).collect(),
                Vec::from_iter(world.holders(stall.id)),
            ];
            holders.iter_mut().for_each(|all| all.sort());
            assert_eq!(holders[0], holders[1], "seed {seed}, tick {tick}");
            let line = Vec::from_iter(stall.line.iter().map(|it| it.0));
            assert_eq!(line, world.line(stall.id), "seed {seed}, tick {tick}");
            waits += line.len();
            // One who was granted a slot before this tick now knows which, and is at work.
            let is_settled =
                |agent| !stunned.contains(&agent) && own.iter().all(|it| it.0 != agent);
            for (agent, _, slot) in before.iter().filter(|it| is_settled(it.0)) {
                assert_eq!(
                    world.get(*agent, "seat").unwrap().name().unwrap_or_default(),
                    (*slot).into()
                );
                assert_eq!(world.mind(*agent).unwrap().requests().count(), 1);
            }
        }
        let is_holder = |agent| stalls.iter().flat_map(|it| &it.holders).any(|it| it.0 == agent);
        let at_work = world.open_requests().map(|request| request.ticket.agent());
        // One whose stall was despawned finds out only when its stun ends.
        assert!(at_work.filter(|agent| !stunned.contains(agent)).all(is_holder));
    }
    assert!(waits as u64 > ticks / 2, "the lines were too short to test: {waits}");
    agents.iter().for_each(|(agent, _)| twins.each(|it| it.despawn(*agent).unwrap()));
    let world = twins.step();
    assert!(stalls.iter().all(|it| world.holders(it.id).count() + world.line(it.id).len() == 0));
}

#[test]
fn lines_and_slots_follow_a_plain_model() {
    (0..4).for_each(|seed| play(seed, 400));
}

#[test]
#[ignore = "long"]
fn lines_and_slots_follow_a_plain_model_on_many_seeds() {
    (4..40).for_each(|seed| play(seed, 800));
}
