//! Chooses whose explanation to write after each step.
//!
//! An agent's is written on the tick that it does something new. Scores and values that move in
//! between are caught by checking the agents in turn.

use super::sections::{WHY, json, put_number, put_section};
use crate::base::{StateHasher, Tick};
use crate::sim::GameData;
use crate::world::World;

/// Of agents that do something new in one step. The others wait for the next steps.
const MOST_A_STEP: usize = 64;
/// The least time between two checks of one agent.
const REST_SECONDS: f64 = 0.25;

#[derive(Default)]
pub(super) struct WhyWriter {
    /// By entity index.
    last: Vec<LastWhy>,
    /// Where the search for agents that do something new begins, so that none starves.
    first: usize,
    /// Whose turn it is for a check.
    turn: usize,
}

#[derive(Clone, Copy, Default)]
struct LastWhy {
    /// A hash of what it was doing. None when it is due whatever it does.
    doing: Option<u64>,
    /// A hash of the explanation without its tick.
    hash: u64,
    next_check: Tick,
}

impl WhyWriter {
    pub fn write(&mut self, world: &World, game: GameData, out: &mut Vec<u8>) {
        let agents = world.sim().minds.column.rows();
        self.last.resize(agents.len(), LastWhy::default());
        for entry in world.output().trace() {
            self.last.get_mut(entry.agent.index()).into_iter().for_each(|last| last.doing = None);
        }
        let from = |first: usize| (first..agents.len()).chain(0..first);
        let mut left = MOST_A_STEP;
        for index in from(self.first) {
            let Some(mind) = &agents[index] else { continue };
            let doing = Some(mind.activity_hash());
            if std::mem::replace(&mut self.last[index].doing, doing) != doing {
                self.check(index, world, game, out);
                left -= 1;
            }
            if left == 0 {
                self.first = index;
                break;
            }
        }
        let is_due =
            |at: &usize| agents[*at].is_some() && self.last[*at].next_check <= world.tick();
        if let Some(index) = from(self.turn).find(is_due) {
            self.turn = index + 1;
            self.check(index, world, game, out);
        }
    }

    fn check(&mut self, index: usize, world: &World, game: GameData, out: &mut Vec<u8>) {
        let id = world.scene().bodies[index].id;
        let Ok(mut why) = world.why_lending(id, game.map(|game| game as _)) else { return };
        let (last, mut hasher) = (&mut self.last[index], StateHasher::new());
        last.next_check = world.tick().plus(world.tick_rate().ticks(REST_SECONDS));
        let tick = std::mem::take(&mut why.tick);
        hasher.add(&why);
        why.tick = tick;
        if std::mem::replace(&mut last.hash, hasher.finish()) != last.hash {
            let mut contents = Vec::new();
            put_number(&mut contents, id.into());
            contents.extend(json(&why));
            put_section(out, WHY, &contents);
        }
    }
}
