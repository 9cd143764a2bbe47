//! What a run shows: its drawing and its heads-up display.

use wits::debug::Ground;
use wits::{Vec2, ground};

use super::Run;
use crate::picture::{self, Drawing, Floor, Look, Overlays};
use crate::play::Hud;
use crate::scenario::clock::time_of_day;

impl Run {
    /// What a person who plays needs to know. It is empty without a game.
    pub fn hud(&self) -> Hud {
        self.game.as_ref().map_or_else(Hud::default, |game| game.hud(&self.stage))
    }

    /// The overlays that show this run best.
    pub fn overlays(&self) -> Overlays {
        match &self.game {
            Some(game) => game.overlays(),
            None => Overlays::suiting(&self.stage.world),
        }
    }

    /// Replaces the drawing with all of the present moment, under a caption with the metrics.
    pub fn draw(&self, drawing: &mut Drawing) {
        self.draw_floor(None, drawing);
    }

    /// The same for one floor of a 3D level, or for all.
    pub fn draw_floor(&self, floor: Option<Floor>, drawing: &mut Drawing) {
        let look = Look { area: Some(self.bounds()), floor, ..Look::new(self.overlays()) };
        self.draw_with(&look, drawing);
        let floor = floor.map(|floor| format!(", floor {}", floor.number)).unwrap_or_default();
        let metrics: String = self
            .metrics()
            .iter()
            .map(|(name, value)| format!("   {name} {}", (value * 100.0).round() / 100.0))
            .collect();
        let clock = self.has_clock.then(|| format!("   {}", time_of_day(&self.stage.world)));
        let (name, clock, time) = (&self.name, clock.unwrap_or_default(), self.stage.time());
        drawing.caption(format!("{name}{floor}{clock}   {time:.1}s{metrics}"));
    }

    /// Replaces the drawing with what is looked at in the present moment. It has no caption.
    pub fn draw_with(&self, look: &Look, drawing: &mut Drawing) {
        let Some(game) = &self.game else {
            return picture::world(&self.stage.world, look, drawing);
        };
        picture::backdrop(&Ground::of(&self.stage.world), look, drawing);
        game.draw(&self.stage, look, drawing);
    }

    /// The corners of what a picture should show.
    pub fn bounds(&self) -> (Vec2, Vec2) {
        let world = &self.stage.world;
        let level = self.stage.extent().map(|extent| (Vec2::ZERO, extent));
        // Walls lie just outside the mesh.
        let margin = if world.geometry().is_some() { 1.0 } else { 0.0 };
        let mesh = || {
            let (min, max) = picture::mesh_bounds(world.navmesh()?);
            Some((ground(min) - margin, ground(max) + margin))
        };
        self.game.as_ref().and_then(|game| game.focus()).or(level).or_else(mesh).unwrap_or_else(
            || {
                let boxes =
                    world.bodies().map(|body| (ground(body.position), ground(body.position)));
                let (min, max) = boxes
                    .reduce(|(min, max), (low, high)| (min.min(low), max.max(high)))
                    .unwrap_or_default();
                (min - 8.0, max + 8.0)
            },
        )
    }
}
