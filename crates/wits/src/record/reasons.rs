//! Chooses whose explanation to write after each step.
//!
//! An agent's is written on the tick that it does something new. Scores and values that move in
//! between are caught by looking at the agents in turn.

use super::sections::{WHY, json, put_number, put_section};
use crate::base::{StateHasher, Tick};
use crate::brain::Game;
use crate::sim::GameData;
use crate::world::World;

/// Of agents that do something new in one step. The others wait for the next steps.
const MOST_A_STEP: usize = 64;
/// The least time between two looks at one agent in turn.
const REST_SECONDS: f64 = 0.25;

#[derive(Default)]
pub(super) struct Reasons {
    /// By entity index.
    told: Vec<Told>,
    /// Where the search for agents that do something new begins, so that none starves.
    first: usize,
    /// Whose turn it is for a look.
    turn: usize,
}

#[derive(Clone, Copy, Default)]
struct Told {
    /// A hash of what it was doing. None when it is due whatever it does.
    doing: Option<u64>,
    /// A hash of the explanation without its tick.
    said: u64,
    next_look: Tick,
}

impl Reasons {
    pub fn write(&mut self, world: &World, game: GameData, out: &mut Vec<u8>) {
        let agents = world.sim().minds.column.rows();
        self.told.resize(agents.len(), Told::default());
        for entry in world.output().trace() {
            self.told.get_mut(entry.agent.index()).into_iter().for_each(|told| told.doing = None);
        }
        let from = |first: usize| (first..agents.len()).chain(0..first);
        let mut left = MOST_A_STEP;
        for index in from(self.first) {
            let Some(mind) = &agents[index] else { continue };
            let doing = Some(mind.hash_of_doings());
            if std::mem::replace(&mut self.told[index].doing, doing) != doing {
                self.look(index, world, game, out);
                left -= 1;
            }
            if left == 0 {
                self.first = index;
                break;
            }
        }
        let is_due = |at: &usize| agents[*at].is_some() && self.told[*at].next_look <= world.tick();
        if let Some(index) = from(self.turn).find(is_due) {
            self.turn = index + 1;
            self.look(index, world, game, out);
        }
    }

    fn look(&mut self, index: usize, world: &World, game: GameData, out: &mut Vec<u8>) {
        let id = world.scene().bodies[index].id;
        let game = game.map_or(Game::None, |game| Game::Shared(game));
        let Ok(mut why) = world.why_lending(id, game) else { return };
        let (told, mut hasher) = (&mut self.told[index], StateHasher::new());
        told.next_look = world.tick().plus(world.tick_rate().ticks(REST_SECONDS));
        let tick = std::mem::take(&mut why.tick);
        hasher.add(&why);
        why.tick = tick;
        if std::mem::replace(&mut told.said, hasher.finish()) != told.said {
            let mut contents = Vec::new();
            put_number(&mut contents, id.into());
            contents.extend(json(&why));
            put_section(out, WHY, &contents);
        }
    }
}
