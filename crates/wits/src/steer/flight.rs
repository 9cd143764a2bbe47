//! Avoidance in three dimensions: ORCA for spheres (van den Berg and others, 2011).

use glam::Vec3;

use crate::base::MinMax;

/// Rounds in which a velocity is moved into each limit in turn.
const ROUNDS: usize = 24;

/// The velocities `v` for which `v.dot(normal) >= least`.
#[derive(Clone, Copy)]
pub(crate) struct HalfSpace {
    pub normal: Vec3,
    pub least: f32,
}

/// Another body, as a flyer sees it.
pub(crate) struct Encounter {
    /// From the flyer to the other.
    pub offset: Vec3,
    /// The flyer's velocity less the other's.
    pub closing: Vec3,
    /// Both radii together.
    pub width: f32,
    /// The flyer's share of the dodge.
    pub share: f32,
    /// Whether the flyer passes above, where nothing else decides. The other must get the opposite.
    pub goes_over: bool,
}

impl Encounter {
    /// The velocities that keep the two apart for `horizon` seconds, or part them in `dt`.
    pub fn limit(&self, velocity: Vec3, horizon: f32, dt: f32) -> HalfSpace {
        let Self { offset, width, share, .. } = *self;
        let up = if self.goes_over { Vec3::Y } else { Vec3::NEG_Y };
        let aside =
            (up + offset.normalize_or_zero().cross(Vec3::Y + Vec3::X / 8.0)).normalize_or(up);
        // Two that meet head on would only slow each other down.
        let closing = self.closing + aside * self.closing.length() / 64.0;
        let square = offset.length_squared();
        // The velocities that collide are the spheres about `offset * rate`, of radius `width * rate`.
        let rate = if square <= width * width {
            1.0 / dt
        } else {
            let toward = closing.dot(offset);
            let across = (closing.length_squared() * square - toward * toward).at_least(0.0);
            let nearest = (toward + width * (across / (square - width * width)).sqrt()) / square;
            nearest.at_least(1.0 / horizon)
        };
        let (normal, distance) = match (closing - offset * rate).normalize_and_length() {
            (_, 0.0) => (aside, 0.0),
            outward => outward,
        };
        HalfSpace { normal, least: velocity.dot(normal) + share * (width * rate - distance) }
    }
}

impl HalfSpace {
    pub fn allows(&self, velocity: Vec3) -> bool {
        velocity.dot(self.normal) >= self.least
    }

    /// A velocity near `wish` within all of the limits. Where there is none, the last limits win.
    pub fn solve(limits: &[Self], wish: Vec3, speed: f32) -> Vec3 {
        (0..ROUNDS).fold(wish, |velocity, _| {
            let inside = |velocity: Vec3, Self { normal, least }: &Self| {
                velocity + *normal * (least - velocity.dot(*normal)).at_least(0.0)
            };
            limits.iter().fold(velocity, inside).clamp_length_max(speed)
        })
    }
}
