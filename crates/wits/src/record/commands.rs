//! One step's commands as bytes.
//!
//! Most are poses, and most games move a body just as its steering asks. So a pose is written as the
//! bits in which it differs from that, and any other command as MessagePack.

use glam::Vec3;

use super::RecordError;
use super::recorder::TunedBrain;
use super::sections::{ByteReader, put_number, put_signed};
use crate::base::pack::{pack, unpack};
use crate::scene::Body;
use crate::world::{Command, World};

/// Starts any command but a pose. A pose starts with a bit for each of its numbers that differs.
const OTHER: u8 = 0x80;

#[derive(Default)]
pub(super) struct CommandWriter {
    pub bytes: Vec<u8>,
    /// The entity index of the last pose.
    posed: i64,
}

fn bits(position: Vec3, facing: Vec3) -> [u32; 6] {
    bytemuck::cast([position.to_array(), facing.to_array()])
}

fn expected(body: &Body, world: &World) -> [u32; 6] {
    let (velocity, facing) = world
        .steering_of(body.id)
        .map_or((body.velocity, body.facing), |steering| (steering.velocity, steering.facing));
    bits(body.position + velocity * world.tick_rate().step(), facing)
}

impl CommandWriter {
    /// `world` has yet to take the command.
    pub fn write(&mut self, world: &World, command: &Command, brain: Option<TunedBrain>) {
        let out = &mut self.bytes;
        let Command::SetPose(id, position, facing) = *command else {
            // None of a game's own types is in it, so it packs.
            let packed = pack(&(command, brain)).unwrap_or_default();
            out.push(OTHER);
            put_number(out, packed.len() as u64);
            return out.extend(packed);
        };
        let Some(body) = world.body(id) else { return };
        let (given, expected) = (bits(position, facing), expected(body, world));
        let changed = || (0..6).filter(|at| given[*at] != expected[*at]);
        out.push(changed().map(|at| 1 << at).sum());
        let index = id.index() as i64;
        put_signed(out, index - std::mem::replace(&mut self.posed, index));
        changed().for_each(|at| put_number(out, (given[at] ^ expected[at]).into()));
    }

    pub fn clear(&mut self) {
        self.bytes.clear();
        self.posed = 0;
    }
}

pub(super) struct CommandReader<'a> {
    reader: ByteReader<'a>,
    posed: i64,
}

impl<'a> CommandReader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { reader: ByteReader(bytes), posed: 0 }
    }

    /// `world` has taken all the commands before it.
    pub fn next(
        &mut self,
        world: &World,
    ) -> Result<Option<(Command<'a>, Option<TunedBrain>)>, RecordError> {
        while !self.reader.0.is_empty() {
            let changed = self.reader.byte()?;
            if changed == OTHER {
                let length = self.reader.number()?;
                return unpack(self.reader.bytes(length)?).map(Some).map_err(RecordError::invalid);
            }
            self.posed = self.posed.wrapping_add(self.reader.signed()?);
            let body = world.scene().bodies.get(self.posed as usize);
            let mut bits = body.map_or([0; 6], |body| expected(body, world));
            for at in (0..6).filter(|at| changed >> at & 1 != 0) {
                bits[at] ^= self.reader.number()? as u32;
            }
            // With no such body the replay already differs, and the hashes will say so.
            if let Some(body) = body {
                let [position, facing] = bytemuck::cast::<_, [[f32; 3]; 2]>(bits).map(Vec3::from);
                return Ok(Some((Command::SetPose(body.id, position, facing), None)));
            }
        }
        Ok(None)
    }
}
