//! What someone wants to see of a world: which overlays, for whom, and where.

use serde::{Deserialize, Serialize};
use wits::debug::Focus;
use wits::{EntityId, Vec2, World};

use super::Floor;

/// How far outside the view an agent may stand and still have its cone or path reach in.
pub(super) const MARGIN: f32 = 8.0;

/// A switch for each overlay. The default is cones, paths, influence, picks and labels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Overlays {
    /// What an agent could see, cut by walls.
    pub cones: bool,
    /// A ring that spreads from each noise.
    pub noises: bool,
    /// How sure an agent is of an enemy.
    pub meters: bool,
    /// Where an agent last sensed those whom it no longer sees.
    pub last_known: bool,
    /// The rest of an agent's path.
    pub paths: bool,
    /// The navmesh's polygons.
    pub navmesh: bool,
    /// The velocity that an agent asks for.
    pub steering: bool,
    /// Where an `intercept` or a `charge` is headed.
    pub aims: bool,
    /// The objects that an agent holds.
    pub claims: bool,
    /// The candidates of an agent's last `pick`, and cover points.
    #[serde(default)]
    pub picks: bool,
    /// The layers of influence.
    #[serde(default)]
    pub influence: bool,
    /// An agent's name and states.
    pub labels: bool,
    /// Whose overlays are drawn.
    pub scope: Scope,
}

/// Whose overlays are drawn. The selected agent's always are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scope {
    /// Everyone's in view, unless they are a crowd of hundreds.
    Everyone,
    /// Those whom the game picks out. Most games pick everyone.
    Featured,
    /// Nobody else's.
    Selected,
}

/// More agents than this are a crowd.
const CROWD: usize = 24;

impl Overlays {
    /// Every switch off.
    pub const NONE: Self = Self {
        cones: false,
        noises: false,
        meters: false,
        last_known: false,
        paths: false,
        navmesh: false,
        steering: false,
        aims: false,
        claims: false,
        picks: false,
        influence: false,
        labels: false,
        scope: Scope::Everyone,
    };

    /// The default, and the navmesh too if that is all the ground that the world has. In a crowd only
    /// the selected agent has overlays, since everyone's labels and paths would hide it.
    pub fn suiting(world: &World) -> Self {
        let scope = if world.agents().count() > CROWD { Scope::Selected } else { Scope::Everyone };
        Self { navmesh: world.level().is_none(), scope, ..Self::default() }
    }

    /// Each switch, with a name for a menu.
    pub fn switches(&mut self) -> [(&'static str, &mut bool); 12] {
        [
            ("Sight cones", &mut self.cones),
            ("Noise rings", &mut self.noises),
            ("Detection meters", &mut self.meters),
            ("Last known positions", &mut self.last_known),
            ("Paths", &mut self.paths),
            ("Navmesh", &mut self.navmesh),
            ("Steering", &mut self.steering),
            ("Aim points", &mut self.aims),
            ("Claims", &mut self.claims),
            ("Picks and cover", &mut self.picks),
            ("Influence", &mut self.influence),
            ("State labels", &mut self.labels),
        ]
    }
}

impl Default for Overlays {
    fn default() -> Self {
        Self { cones: true, paths: true, influence: true, picks: true, labels: true, ..Self::NONE }
    }
}

/// What to draw of a world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Look {
    /// The switches.
    pub overlays: Overlays,
    /// It gets a ring, and its overlays however large the crowd.
    pub selected: Option<EntityId>,
    /// The least and the greatest corner of what is in view, if not everything is.
    pub area: Option<(Vec2, Vec2)>,
    /// The only floor of a 3D level that is shown, if not all are.
    pub floor: Option<Floor>,
}

impl Look {
    /// At everything, with nobody selected.
    pub fn new(overlays: Overlays) -> Self {
        Self { overlays, selected: None, area: None, floor: None }
    }

    /// The part of a world that a frame needs for this look.
    pub fn focus(&self) -> Focus {
        let area = self.area.map(|(min, max)| (min - MARGIN, max + MARGIN));
        Focus { selected: self.selected, area, is_overlays_only: false }
    }

    /// Whether something at this `y` is on a floor that is shown.
    pub fn shows_height(&self, height: f32) -> bool {
        self.floor.is_none_or(|floor| floor.holds(height))
    }

    /// Whether anything within `reach` of a point may be in view.
    pub fn shows(&self, at: Vec2, reach: f32) -> bool {
        self.area
            .is_none_or(|(min, max)| (at + reach).cmpge(min).all() && (at - reach).cmple(max).all())
    }
}
