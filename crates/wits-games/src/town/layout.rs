//! Generates the town: a square of wards, each with all that a hundred people need close at hand.

use serde::{Deserialize, Serialize};
use wits::{Level, Material, MaterialId, Rng, Vec2};
use wits_sandbox::Error;

const PEOPLE_A_WARD: usize = 100;
/// Cells along the side of a lot, and across the street between two.
pub(super) const LOT: f32 = 7.0;
const STREET: f32 = 3.0;
const LOTS_A_SIDE: usize = 4;
const WARD: f32 = (LOT + STREET) * LOTS_A_SIDE as f32;

/// What stands on a lot.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Place {
    Homes,
    Field,
    Mill,
    Bakery,
    Well,
    Tavern,
    Woods,
    Jail,
}

/// The lots of every ward, before they are shuffled.
const PLACES: [Place; LOTS_A_SIDE * LOTS_A_SIDE] = {
    use Place::*;
    [
        Homes, Homes, Homes, Homes, Homes, Homes, Field, Field, Field, Mill, Bakery, Well, Well,
        Tavern, Woods, Jail,
    ]
};

/// A rectangle of a lot's cells, as left, top, right and bottom.
type CellRect = [u8; 4];

impl Place {
    /// Every gap is at least two cells wide, so that people can pass each other.
    fn buildings(self) -> &'static [CellRect] {
        match self {
            Self::Homes => &[[0, 0, 7, 2], [0, 5, 7, 7]],
            Self::Mill => &[[2, 0, 5, 3]],
            Self::Bakery => &[[1, 0, 6, 3]],
            Self::Tavern => &[[0, 0, 7, 2], [0, 2, 2, 5]],
            Self::Jail => &[[1, 0, 6, 4]],
            Self::Well => &[[3, 3, 4, 4]],
            Self::Field | Self::Woods => &[],
        }
    }

    /// Where its visitors stand.
    fn yard(self) -> CellRect {
        match self {
            Self::Homes => [0, 2, 7, 5],
            Self::Mill | Self::Bakery => [0, 3, 7, 7],
            Self::Tavern => [2, 2, 7, 7],
            Self::Jail | Self::Well => [1, 4, 6, 7],
            Self::Field | Self::Woods => [0, 0, 7, 7],
        }
    }
}

/// A place, where it lies.
#[derive(Clone, Copy)]
pub(super) struct Lot {
    pub place: Place,
    pub corner: Vec2,
    /// In quarter turns.
    turns: u8,
}

impl Lot {
    /// The corners of each of its buildings.
    pub fn buildings(self) -> impl Iterator<Item = (Vec2, Vec2)> {
        self.place.buildings().iter().map(move |part| self.corners(*part))
    }

    /// Whether a point lies on it.
    pub fn holds(self, point: Vec2) -> bool {
        point.clamp(self.corner, self.corner + LOT) == point
    }

    /// A random spot of its yard, clear of the walls.
    pub fn spot(self, rng: &mut Rng) -> Vec2 {
        let (min, max) = self.corners(self.place.yard());
        Vec2::new(rng.between(min.x + 0.5, max.x - 0.5), rng.between(min.y + 0.5, max.y - 0.5))
    }

    fn corners(self, [left, top, right, bottom]: CellRect) -> (Vec2, Vec2) {
        let [one, other] = [(left, top), (right, bottom)].map(|(x, z)| {
            let turn = |point: Vec2, _| Vec2::new(LOT - point.y, point.x);
            self.corner + (0..self.turns).fold(Vec2::new(x.into(), z.into()), turn)
        });
        (one.min(other), one.max(other))
    }
}

/// Which lot holds what.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Layout {
    columns: usize,
    /// Row by row: each lot's place and its quarter turns.
    wards: Vec<[(Place, u8); PLACES.len()]>,
}

impl Layout {
    pub fn new(people: usize, rng: &mut Rng) -> Self {
        let count = ((people + PEOPLE_A_WARD / 2) / PEOPLE_A_WARD).max(1);
        let ward = |_| {
            let mut lots = PLACES.map(|place| (place, rng.below(4) as u8));
            (1..lots.len()).for_each(|last| lots.swap(last, rng.below(last + 1)));
            lots
        };
        Self { columns: (count - 1).isqrt() + 1, wards: (0..count).map(ward).collect() }
    }

    pub fn wards(&self) -> usize {
        self.wards.len()
    }

    /// The ward that holds a point, or one beside it.
    pub fn ward_at(&self, point: Vec2) -> usize {
        let at = (point - STREET / 2.0) / WARD;
        (at.y as usize * self.columns + (at.x as usize).min(self.columns - 1)).min(self.wards() - 1)
    }

    /// The crossroads in the middle of a ward.
    pub fn middle(&self, ward: usize) -> Vec2 {
        self.corner(ward) + (WARD - STREET) / 2.0
    }

    pub fn lots(&self, ward: usize) -> impl Iterator<Item = Lot> + Clone + use<> {
        let corner = self.corner(ward);
        self.wards[ward].into_iter().enumerate().map(move |(index, (place, turns))| Lot {
            place,
            corner: corner + on_grid(index, LOTS_A_SIDE) * (LOT + STREET),
            turns,
        })
    }

    /// A random spot at one of a ward's places of a kind.
    pub fn spot(&self, ward: usize, place: Place, rng: &mut Rng) -> Vec2 {
        let mut lots = self.lots(ward).filter(|lot| lot.place == place);
        let lot = lots.nth(rng.below(lots.clone().count()));
        lot.map_or(self.middle(ward), |lot| lot.spot(rng))
    }

    /// A random spot on one of a ward's streets.
    pub fn street_spot(&self, ward: usize, rng: &mut Rng) -> Vec2 {
        let across =
            rng.below(LOTS_A_SIDE) as f32 * (LOT + STREET) - rng.between(0.5, STREET - 0.5);
        let spot = Vec2::new(across, rng.between(0.0, WARD - STREET));
        self.corner(ward) + if rng.chance(0.5) { spot } else { Vec2::new(spot.y, spot.x) }
    }

    /// The cells. Where the last row has too few wards, a lake fills it.
    pub fn level(&self) -> Result<Level, Error> {
        let rows = self.wards().div_ceil(self.columns);
        let size = Vec2::new(self.columns as f32, rows as f32) * WARD + STREET;
        let mut level = Level::new(size.x as u32, size.y as u32).map_err(wits::Error::from)?;
        let mut water = Material::new("water");
        water.solid = true;
        let water = level.define(water).map_err(wits::Error::from)?;
        let mut fill = |(min, max): (Vec2, Vec2), material| {
            let row = |z| (min.x as i32..max.x as i32).map(move |x| (x, z));
            let mut cells = (min.y as i32..max.y as i32).flat_map(row);
            cells.try_for_each(|(x, z)| level.set(x, z, material)).map_err(wits::Error::from)
        };
        for lot in (0..self.wards()).flat_map(|ward| self.lots(ward)) {
            let material = if lot.place == Place::Well { water } else { MaterialId::WALL };
            lot.buildings().try_for_each(|building| fill(building, material))?;
            if lot.place == Place::Woods {
                fill((lot.corner, lot.corner + LOT), MaterialId::BUSH)?;
            }
        }
        if self.wards() < rows * self.columns {
            fill((self.corner(self.wards()), size), water)?;
        }
        Ok(level)
    }

    /// The corner of a ward's first lot.
    fn corner(&self, ward: usize) -> Vec2 {
        on_grid(ward, self.columns) * WARD + STREET
    }
}

fn on_grid(index: usize, columns: usize) -> Vec2 {
    Vec2::new((index % columns) as f32, (index / columns) as f32)
}
