//! A set of launches, as a convex polygon of starting x and sideways speed.
//!
//! A body's x at any time is linear in both, so each wall cuts the set along a straight line.

use glam::DVec2;

use crate::base::MinMax;

/// A cut that needs more corners leaves one out, which only loses launches.
const MAX_CORNERS: usize = 10;
/// A corner this near to a cut is on it. Otherwise a long wall would split one corner into many.
const ON_CUT: f64 = 1e-9;

#[derive(Clone, Copy)]
pub(super) struct Beam {
    /// Each is a starting x and a speed.
    corners: [DVec2; MAX_CORNERS],
    count: usize,
}

impl Beam {
    pub fn new([left, right]: [f64; 2], [least, most]: [f64; 2]) -> Self {
        let mut corners = [DVec2::ZERO; MAX_CORNERS];
        let rectangle = [(left, least), (right, least), (right, most), (left, most)];
        corners[..4].copy_from_slice(&rectangle.map(DVec2::from));
        Self { corners, count: 4 }
    }

    /// The least and the greatest x of any of its bodies between two times.
    #[inline]
    pub fn extent(&self, times: [f64; 2]) -> [f64; 2] {
        let (mut least, mut most) = (DVec2::MAX, DVec2::MIN);
        for corner in &self.corners[..self.count] {
            let ends = corner.x + corner.y * DVec2::from(times);
            (least, most) = (least.min(ends), most.max(ends));
        }
        [least.min_element(), most.max_element()]
    }

    /// The launches that stay from `left` to `right` between two times.
    pub fn within(&self, times: [f64; 2], left: f64, right: f64) -> Option<Self> {
        let mut beam = *self;
        for time in times {
            beam.cut(|corner| corner.x + corner.y * time - left)?;
            beam.cut(|corner| right - corner.x - corner.y * time)?;
        }
        Some(beam)
    }

    /// The least and the greatest speed of the launches from one x.
    pub fn speeds_from(&self, x: f64) -> Option<[f64; 2]> {
        let (mut least, mut most) = (f64::MAX, f64::MIN);
        let mut from = self.corners[self.count - 1];
        for &to in &self.corners[..self.count] {
            if (from.x < x) != (to.x < x) {
                let speed = from.y + (to.y - from.y) * (x - from.x) / (to.x - from.x);
                (least, most) = (least.at_most(speed), most.at_least(speed));
            }
            from = to;
        }
        (least <= most).then_some([least, most])
    }

    /// Keeps the part where `inside` is not negative, if there is one.
    #[inline]
    fn cut(&mut self, inside: impl Fn(DVec2) -> f64) -> Option<()> {
        match self.corners[..self.count].iter().filter(|&&corner| inside(corner) >= -ON_CUT).count()
        {
            0 => return None,
            kept if kept == self.count => return Some(()),
            _ => {}
        }
        let (old, count) = (self.corners, std::mem::take(&mut self.count));
        let mut push = |corner| {
            if self.count < MAX_CORNERS {
                self.corners[self.count] = corner;
                self.count += 1;
            }
        };
        let (mut from, mut from_depth) = (old[count - 1], inside(old[count - 1]));
        for &to in &old[..count] {
            let depth = inside(to);
            if from_depth * depth < 0.0 && from_depth.abs() > ON_CUT && depth.abs() > ON_CUT {
                push(from + (to - from) * (from_depth / (from_depth - depth)));
            }
            if depth >= -ON_CUT {
                push(to);
            }
            (from, from_depth) = (to, depth);
        }
        Some(())
    }
}
