//! Flight. A flyer steers along the ground below it as a walker would, and this adds its height and
//! its dodges.

use glam::{Vec2, Vec3};

use super::walker::Walker;
use super::{Scratch, Swerve};
use crate::base::{Level, MinMax, ground, lift};
use crate::brain::MoveKind;
use crate::scene::{Body, Flight, MovementMode, height_over};
use crate::sim::pathing::Goal;
use crate::steer::{Encounter, HalfSpace, stopping_speed};

/// The most seconds ahead for which a flyer keeps clear of others, and of walls while it dodges.
const HORIZON: f32 = 1.0;
const WALL_HORIZON: f32 = 0.1;
/// The share of its speed that a flyer climbs at while it also travels: a slope of 45 degrees.
const GLIDE: f32 = std::f32::consts::FRAC_1_SQRT_2;

impl Walker<'_> {
    /// Call it once the level velocity is set.
    pub fn fly(&mut self, flight: Flight) {
        let body = &self.around.scene.bodies[self.body.id.index()];
        let (speed, dt, level) = (self.limits.speed, self.around.obstacles.dt, self.mover.velocity);
        let (wanted, slope, stops_in) = self.wanted_height(body, flight);
        // It must be over a low wall by the time that it gets there.
        let rise_time = flight.altitude / (GLIDE * speed).at_least(f32::MIN_POSITIVE);
        let ahead = (level * rise_time).clamp_length_max(stops_in);
        let steps = (ahead.length() as u32).min(8) + 1;
        let tops = (0..=steps).map(|at| self.least_height(ahead * at as f32 / steps as f32));
        let least = tops.fold(f32::MIN, f32::at_least);

        let most = self.greatest_height(body, ahead);
        let rise = wanted.at_most(most).at_least(least) - body.position.y;
        let slope = if least > body.position.y || most < body.position.y { GLIDE } else { slope };
        let fastest = if level == Vec2::ZERO { speed } else { speed * slope };
        let climb = stopping_speed(rise.abs(), self.limits.acceleration, dt).at_most(fastest);
        let (former, change) = (self.mover.climb, self.limits.acceleration.at_least(0.0) * dt);
        let climb = climb.copysign(rise).clamp(former - change, former + change);
        let level = level.clamp_length_max((speed * speed - climb * climb).at_least(0.0).sqrt());

        let wish = lift(level, climb);
        let velocity = self.dodge(body, flight, wish, stops_in).unwrap_or(wish);
        let (mut level, scratch) = (ground(velocity), &mut self.scratch.obstacles);
        if velocity != wish {
            level = self.around.obstacles.confine(self.body, level, Swerve::Never, scratch);
        }
        let (here, mut next) = (self.least_height(Vec2::ZERO), self.least_height(level * dt));
        let (skin, highest) = (self.walkable.size.skin(), self.greatest_height(body, level * dt));
        let must_duck = highest < body.position.y - skin
            && highest < self.greatest_height(body, Vec2::ZERO) - body.radius;
        if must_duck || next > here && next > body.position.y + skin {
            (level, next) = (Vec2::ZERO, here);
        }
        let lowest = (next.at_least(here) - body.position.y) / dt;
        let highest = ((highest - body.position.y) / dt).at_least(-speed * GLIDE);
        self.mover.climb = velocity.y.at_most(highest).at_least(lowest.at_most(speed * GLIDE));
        self.mover.velocity = level;
        self.mover.avoider.is_dodging |= velocity != wish;
    }

    /// The height that the move asks for, the greatest share of its speed that may go to getting
    /// there, and how far the flyer has to go.
    fn wanted_height(&self, body: &Body, flight: Flight) -> (f32, f32, f32) {
        let (scene, floor) = (self.around.scene, self.body.position.y);
        let (cruise, far) = (floor + flight.altitude, f32::INFINITY);
        let Some((_, motion)) = self.mover.motion else {
            // It stays where it has arrived, so that its brain can act there.
            let stays = self.mover.avoider.rests_at.is_some();
            return (if stays { body.position.y } else { cruise }, GLIDE, far);
        };
        let Some(goal) = Goal::of(motion, body, scene) else { return (cruise, GLIDE, far) };
        let (end, below) = goal.for_flyer(flight, body, scene);
        let left = below.distance_left(self.body.position).at_least(0.0);
        let straight = |rise: f32, run: f32| Vec2::new(run, rise).normalize_or_zero().y.abs();
        match motion.move_kind {
            MoveKind::Wander | MoveKind::Along => (cruise, GLIDE, far),
            MoveKind::Flee => {
                let away = body.position - goal.center;
                let end = if away.y < 0.0 { floor + body.radius } else { floor + flight.ceiling };
                (end, straight(away.y, ground(away).length()).at_most(GLIDE), far)
            }
            MoveKind::Path | MoveKind::Flow if self.mover.path.ahead().len() > 1 => {
                (cruise, GLIDE, self.mover.path.length_ahead(body.position))
            }
            MoveKind::Path | MoveKind::Flow => (
                end + (cruise - end).clamp(-left, left),
                GLIDE.at_least(straight(end - body.position.y, left)),
                left,
            ),
            _ => (end, straight(end - body.position.y, left), left),
        }
    }

    /// The greatest height at which the flyer is clear of ceilings and lintels, from here to a step ahead.
    fn greatest_height(&self, body: &Body, step: Vec2) -> f32 {
        let scene = self.around.scene;
        if self.walkable.ground.floors().is_none() && scene.terrain.geometry.0.is_none() {
            return f32::INFINITY;
        }
        let count = ((step.length() / body.radius) as u32).clamp(1, 8);
        // From low down, so that a floor that it is about to pass under is not taken for its own.
        let places = (0..=count)
            .map(|at| self.body.position + lift(step * at as f32 / count as f32, body.radius));
        // A ramp ahead is ground to rise over, and no ceiling.
        let is_ceiling = |top: &f32| *top > self.body.position.y + body.radius;
        places
            .map(|it| scene.room_to_fly(body, it)[1])
            .filter(is_ceiling)
            .fold(f32::INFINITY, f32::at_most)
    }

    /// The least height at which the flyer is clear of the ground and of low walls, a step from here.
    fn least_height(&self, step: Vec2) -> f32 {
        let (body, point) = (self.body, ground(self.body.position) + step);
        let (Some(own), Some(level)) = (self.walkable.ground.level, self.around.scene.level())
        else {
            return body.position.y;
        };
        let [(x0, z0), (x1, z1)] = [point - body.radius, point + body.radius].map(Level::cell_at);
        let cells = (z0..=z1.min(z0.saturating_add(64)))
            .flat_map(|z| (x0..=x1.min(x0.saturating_add(64))).map(move |x| (x, z)));
        let mobility = self.around.scene.mobility(body.id);
        let passed_over =
            cells.filter(|&(x, z)| !own.is_solid(x, z)).map(|(x, z)| level.material(x, z));
        // What its brain opens to it, it passes through.
        let passed_over =
            passed_over.filter(|it| mobility.is_none_or(|own| own.access(it).is_none()));
        passed_over.map(|it| height_over(it, body.radius)).fold(0.0, f32::at_least)
    }

    /// None if the wish meets nobody. Every flyer dodges props.
    fn dodge(&mut self, body: &Body, flight: Flight, wish: Vec3, stops_in: f32) -> Option<Vec3> {
        let (scene, speed, dt) = (self.around.scene, self.limits.speed, self.around.obstacles.dt);
        let avoids = flight.avoids && self.mover.move_kind() != Some(MoveKind::Charge);
        if !body.is_solid || !avoids && scene.bodies.props().is_none() {
            return None;
        }
        let settings = self.around.step.settings.avoidance.for_radius(body.radius);
        let horizon = HORIZON.at_most(stops_in / speed).at_least(4.0 * dt);
        let Scratch { nearest, limits, walls, .. } = &mut *self.scratch;
        let (here, target) = (body.position, self.mover.target_entity());
        let velocity = lift(ground(body.velocity), self.mover.climb).clamp_length_max(speed);
        // Whoever stands on the ground is a column, of which the nearest sphere counts.
        let column = |foot: Vec3, radius: f32| {
            foot.with_y(here.y.at_most(foot.y + settings.floor_gap - radius).at_least(foot.y))
        };
        limits.clear();
        let mut meet = |center: Vec3, motion: Vec3, radius: f32, share, goes_over| {
            let (offset, width) = (center - here, (body.radius + radius) * 1.02);
            let encounter =
                Encounter { offset, closing: velocity - motion, width, share, goes_over };
            limits.push(encounter.limit(velocity, horizon, dt));
        };
        let is_heeded = |index: u32| {
            let other = &scene.bodies[index as usize];
            other.is_solid
                && !other.is_object
                && ![body.id, target].contains(&other.id)
                && (other.position.y - here.y).abs() < settings.range / 2.0
        };
        let near = match avoids {
            true => {
                let points = &scene.bodies.index().points;
                points.nearest(ground(here), settings.range, settings.neighbors, is_heeded, nearest)
            }
            false => &[],
        };
        for other in near.iter().map(|index| &scene.bodies[*index as usize]) {
            let (center, share) = match scene.movement_mode(other.id) {
                MovementMode::Flies(theirs) => {
                    (other.position, if theirs.avoids { 0.5 } else { 1.0 })
                }
                _ => (column(other.position, other.radius), 1.0),
            };
            meet(center, other.velocity, other.radius, share, share == 1.0 || body.id < other.id);
        }
        // A low flyer's path leads round props.
        if let Some(props) = scene.bodies.props().filter(|_| !self.body.is_solid) {
            let aim = scene.body(target).map(|it| it.position);
            props.near(ground(here), body.radius + speed * horizon, |prop| {
                if Some(prop.position) != aim {
                    meet(column(prop.position, prop.radius), Vec3::ZERO, prop.radius, 1.0, true);
                }
            });
        }
        if limits.iter().all(|limit| limit.allows(wish)) {
            return None;
        }
        let time = WALL_HORIZON.at_least(dt);
        let mut keep_off = |toward: Vec3, gap: f32| {
            limits.push(HalfSpace { normal: -toward, least: -gap.at_least(0.0) / time });
        };
        keep_off(Vec3::Y, self.body.position.y + flight.ceiling - here.y);
        self.walkable.obstacles_near(self.body.position, speed * time, walls, |way, gap| {
            keep_off(lift(way, 0.0), gap)
        });
        let room_below = (here.y - self.least_height(Vec2::ZERO)).at_least(0.0);
        self.scratch.limits.push(HalfSpace { normal: Vec3::Y, least: -room_below / time });
        Some(HalfSpace::solve(&self.scratch.limits, wish, speed))
    }
}
