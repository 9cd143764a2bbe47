//! Which part of the ground the map shows.

use wits::Vec2;
use wits_sandbox::picture::View;

/// Points to a unit of the world.
const SCALES: [f32; 2] = [0.05, 160.0];
/// Points left free around a map that is fitted.
const MARGIN: f32 = 24.0;

/// It fits the whole map, also as panels come and go, until the user moves it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Camera {
    center: Vec2,
    scale: f32,
    is_moved: bool,
}

impl Camera {
    /// The view for a map of this size in points.
    pub fn view(&mut self, (min, max): (Vec2, Vec2), size: Vec2) -> View {
        if !self.is_moved {
            let room = (size - 2.0 * MARGIN).max(Vec2::ONE);
            let scale = View::fit(min, max, room.x as u32, room.y as u32).scale();
            // Whole points to a cell keep all cells alike.
            let scale = if scale >= 8.0 { scale.floor() } else { scale };
            (self.center, self.scale) = ((min + max) / 2.0, scale.clamp(SCALES[0], SCALES[1]));
        }
        View::centered(self.center, self.scale, size.x as u32, size.y as u32)
    }

    pub fn fit(&mut self) {
        self.is_moved = false;
    }

    pub fn look_at(&mut self, point: Vec2) {
        (self.center, self.is_moved) = (point, true);
    }

    /// The same, but stops where the edge of the map would come into the picture.
    pub fn look_within(&mut self, point: Vec2, (min, max): (Vec2, Vec2), size: Vec2) {
        let leeway = ((max - min - (size - 2.0 * MARGIN) / self.scale) / 2.0).max(Vec2::ZERO);
        let middle = (min + max) / 2.0;
        self.look_at(point.max(middle - leeway).min(middle + leeway));
    }

    /// Comes at least close enough to tell characters apart.
    pub fn come_close(&mut self) {
        (self.scale, self.is_moved) = (self.scale.max(18.0), true);
    }

    /// Drags the ground by this many points.
    pub fn pan(&mut self, by: Vec2) {
        self.look_at(self.center - by / self.scale);
    }

    /// Zooms, keeping still the ground that lies `anchor` points from the middle.
    pub fn zoom(&mut self, factor: f32, anchor: Vec2) {
        let scale = (self.scale * factor).clamp(SCALES[0], SCALES[1]);
        self.look_at(self.center + anchor / self.scale - anchor / scale);
        self.scale = scale;
    }
}
