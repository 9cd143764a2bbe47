//! What a goal means to a body that leaves the ground: a flyer or a platformer.

use glam::Vec3;

use super::{Goal, Measure};
use crate::base::MinMax;
use crate::brain::{Motion, MoveKind, Target};
use crate::scene::{Body, Flight, MovementMode, Scene, Size};

impl Goal {
    /// Moves the center to where such a body would be when it is there.
    pub(super) fn for_mode(self, motion: Motion, body: &Body, scene: &Scene) -> Self {
        let center = match (scene.movement_mode(body.id), self.measure) {
            _ if motion.move_kind == MoveKind::Along => self.center,
            // A point on the ground stands for the place above it.
            (MovementMode::Flies(flight), Measure::On) => {
                let [floor, top] = scene.room_to_fly(body, self.center);
                let cruise = (floor + flight.altitude).at_most(top).at_least(floor);
                if self.center.y > floor + body.radius {
                    self.center
                } else {
                    self.center.with_y(cruise)
                }
            }
            (MovementMode::Jumps(_), Measure::On) => scene.place_under(body, self.center),
            // A tall body touches with its head and its feet too.
            (MovementMode::Jumps(_), Measure::Touching) => {
                let reach = (scene.terrain_of(body.id).half_height - body.radius).at_least(0.0);
                let below = scene.place_under(body, self.center).z - self.center.z;
                self.center + Vec3::Z * below.at_most(reach).at_least(-reach)
            }
            _ => self.center,
        };
        Self { center, ..self }
    }

    /// Whether a body has arrived.
    #[inline]
    pub fn is_reached_by(&self, body: &Body, floor_gap: f32, scene: &Scene) -> bool {
        let holds = |gap| self.holds(body.position, gap, &scene.terrain);
        let MovementMode::Flies(_) = scene.movement_mode(body.id) else { return holds(floor_gap) };
        let floor = |point| scene.place_under(body, point).y;
        match self.measure {
            Measure::Touching => {
                body.position.distance(self.center) <= self.range
                    && holds(self.range)
                    && (floor(body.position) - floor(self.center)).abs() <= floor_gap
            }
            _ => holds(Size::of(body.radius).tolerance()),
        }
    }

    /// The region of the ground that a body heads for. It is the goal itself, but for a flyer, and for
    /// a platformer whose target may be in a jump.
    #[inline]
    pub fn on_ground(self, target: Target, body: &Body, scene: &Scene) -> Self {
        match (scene.movement_mode(body.id), target) {
            (MovementMode::Flies(flight), _) => self.for_flyer(flight, body, scene).1,
            (MovementMode::Jumps(_), Target::Entity(id)) => {
                let (other, center) =
                    (&scene.bodies[id.index()], scene.place_under(body, self.center));
                let is_high = !other.is_object && center.distance(self.center) > self.range;
                if is_high || other.velocity != Vec3::ZERO { Self { center, ..self } } else { self }
            }
            _ => self,
        }
    }

    /// The height at which a flyer means to arrive, and the region of the ground below. It leaves its
    /// altitude no more than it must.
    pub fn for_flyer(&self, flight: Flight, body: &Body, scene: &Scene) -> (f32, Self) {
        let [floor, top] = scene.room_to_fly(body, self.center);
        let is_ball = matches!(self.measure, Measure::Within | Measure::Touching);
        let (most, margin) = if is_ball { (0.7 * self.range, 0.98) } else { (0.0, 1.0) };
        let cruise = (floor + flight.altitude).at_most(top);
        let rise = (cruise - self.center.y).at_most(most).at_least(-most);
        let range = margin * (self.range * self.range - rise * rise).sqrt();
        (self.center.y + rise, Self { center: self.center.with_y(floor), range, ..*self })
    }
}
