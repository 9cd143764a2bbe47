//! Keeps, of the many jumps from one ledge or ladder, only those that save a real detour.

use glam::Vec3;

use super::Jump;

/// A jump is left out if another way costs at most this many times as much, plus `DETOUR` cells.
const STRETCH: f32 = 1.15;
const DETOUR: f32 = 2.0;

/// A known way to another strip: a jump, or the place where the two strips join.
struct Way {
    strip: u32,
    /// Where it starts and ends along the two strips.
    from: f32,
    to: f32,
    cost: f32,
    jump: Option<Jump>,
}

#[derive(Default)]
pub(super) struct Choice {
    /// Sorted by `strip`, then `from`.
    ways: Vec<Way>,
}

impl Choice {
    /// Notes that a body can walk or climb to `strip` at a point.
    pub fn join(&mut self, strip: u32, point: Vec3) -> u64 {
        self.consider(Way { strip, from: along(point), to: along(point), cost: 0.0, jump: None })
    }

    /// Keeps a jump to `strip` unless an earlier way is nearly as good. Gives the work done.
    pub fn offer(&mut self, strip: u32, jump: Jump, cost: f32) -> u64 {
        let (from, to) = (along(jump.from), along(jump.to));
        self.consider(Way { strip, from, to, cost, jump: Some(jump) })
    }

    /// Takes out the jumps that were kept, and forgets every way.
    pub fn drain(&mut self) -> impl Iterator<Item = Jump> {
        self.ways.drain(..).filter_map(|way| way.jump)
    }

    fn consider(&mut self, new: Way) -> u64 {
        let allowed = new.cost * STRETCH + DETOUR;
        let place = self.ways.partition_point(|way| (way.strip, way.from) < (new.strip, new.from));
        let walk = |way: &Way| (way.from - new.from).abs();
        let is_near = |way: &&Way| way.strip == new.strip && walk(way) <= allowed;
        let (before, after) = self.ways.split_at(place);
        let mut work = 1;
        for way in before.iter().rev().take_while(is_near).chain(after.iter().take_while(is_near)) {
            if walk(way) + way.cost + (way.to - new.to).abs() <= allowed {
                return 1 + work / 16;
            }
            work += 1;
        }
        work += after.len() as u64;
        self.ways.insert(place, new);
        1 + work / 16
    }
}

/// A point's place on a strip, whether that lies flat or stands upright.
fn along(point: Vec3) -> f32 {
    point.x + point.z
}
