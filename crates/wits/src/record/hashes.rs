//! The hashes after a step: the world's, which tells whether a replay differs, and a short one for
//! each entity, which tells where.

use super::RecordError;
use crate::base::Tick;
use crate::save::quotable;
use crate::world::World;

const WORLD_BYTES: usize = 8;
/// Beyond so many entities each has one byte and not two, as the hashes do not compress.
const FEW: usize = 256;

/// The entities' hashes after the last step. They are written as the bits that changed, so an
/// entity at rest takes no room.
#[derive(Default)]
pub(super) struct Hashes(Vec<u16>);

fn width(world: &World) -> usize {
    if world.scene().bodies.len() <= FEW { 2 } else { 1 }
}

impl Hashes {
    pub fn next(&mut self, world: &World) -> Vec<u8> {
        let width = width(world);
        let mut out = world.state_hash().to_le_bytes().to_vec();
        self.0.resize(world.scene().bodies.len(), 0);
        for (id, last) in world.scene().entities.slots().iter().zip(&mut self.0) {
            let hash = (world.sim().entity_hash(*id) >> 48) as u16;
            out.extend(&(hash ^ std::mem::replace(last, hash)).to_le_bytes()[..width]);
        }
        out
    }

    pub fn check(&mut self, world: &World, recorded: &[u8]) -> Result<(), RecordError> {
        let found = self.next(world);
        if found == recorded {
            return Ok(());
        }
        let mut pairs = found.iter().zip(recorded).skip(WORLD_BYTES);
        let index = pairs.position(|(found, recorded)| found != recorded);
        let entities = &world.scene().entities;
        let slot = index.and_then(|at| entities.slots().get(at / width(world)));
        Err(RecordError::Differs {
            tick: Tick(world.tick().0.saturating_sub(1)),
            entity: slot.map(|id| quotable(&entities.describe(*id))),
        })
    }
}
