//! How an agent gets about: its own costs, the links that it may take, and whether it flies or jumps.

use serde::{Deserialize, Serialize, Serializer};

use super::{Link, Scene};
use crate::base::{Column, EntityId, Material, MaterialId, Name, Row, is_finite, reusable};
use crate::navigate::Filter;

reusable! {
    /// The present values of a brain's rules. These names are in saves.
    #[derive(Default, PartialEq, Serialize, Deserialize)]
    pub(crate) struct Mobility {
        pub agent: EntityId,
        pub materials: Vec<(Name, Access)>,
        /// By action: whether the agent takes such links.
        pub links: Vec<(Name, bool)>,
        /// It takes no link but those in `links`, and no locked one.
        pub has_only_these_links: bool,
        pub mode: MovementMode,
    }
}

/// Most agents walk as the level says, and have no row.
impl Row for Box<Mobility> {
    type Summary = ();
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Access {
    Closed,
    /// At the material's own cost.
    Open,
    Cost(f32),
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum MovementMode {
    #[default]
    Walks,
    Flies(Flight),
    /// On a level that is seen from the side.
    Jumps(Jumping),
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Flight {
    /// Both are heights above the ground.
    pub altitude: f32,
    pub ceiling: f32,
    pub avoids: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Jumping {
    /// Of the body. None for twice its radius.
    pub height: Option<f32>,
    pub speed: f32,
    pub jump_height: f32,
    pub gravity: f32,
    pub climbs: bool,
}

impl Mobility {
    /// Whether one that was read from a file is in range.
    pub fn is_valid(&self) -> bool {
        is_finite(self)
            && !matches!(self.mode, MovementMode::Flies(it) if it.altitude < 0.0 || it.ceiling < it.altitude)
    }

    pub fn access(&self, material: &Material) -> Option<Access> {
        let name = Name::new(&material.name);
        self.materials.iter().find(|(known, _)| *known == name).map(|(_, access)| *access)
    }

    /// Whether a material stops a body of this radius.
    pub fn is_stopped_by(&self, material: &Material, radius: f32) -> bool {
        match (self.access(material), self.mode) {
            (Some(access), _) => access == Access::Closed,
            (None, MovementMode::Flies(flight)) => height_over(material, radius) > flight.altitude,
            (None, _) => material.solid,
        }
    }

    /// Its own cost for a material. The ground does not slow a flyer.
    pub fn cost(&self, material: &Material) -> Option<f32> {
        match (self.access(material), self.mode) {
            (Some(Access::Cost(cost)), _) => Some(cost),
            (None, MovementMode::Flies(_)) if material.cost != 1.0 => Some(1.0),
            _ => None,
        }
    }

    /// A line for each rule.
    pub fn in_words<'a>(&self, word: impl Fn(Name) -> &'a str) -> Vec<String> {
        let mode = match self.mode {
            MovementMode::Walks => None,
            MovementMode::Flies(flight) => {
                Some(format!("flies at an altitude of {}", flight.altitude))
            }
            MovementMode::Jumps(it) => {
                Some(format!("jumps {} high, at a speed of {}", it.jump_height, it.speed))
            }
        };
        let materials = self.materials.iter().map(|(name, access)| match access {
            Access::Closed => format!("keeps out of {}", word(*name)),
            Access::Open => format!("may enter {}", word(*name)),
            Access::Cost(cost) => format!("pays {cost} for {}", word(*name)),
        });
        let links = self.links.iter().map(|(action, may)| {
            format!("{} {} links", if *may { "may take" } else { "takes no" }, word(*action))
        });
        let rest = self.has_only_these_links.then(|| "takes no other links".into());
        mode.into_iter().chain(materials).chain(links).chain(rest).collect()
    }

    pub fn may_take(&self, link: &Link) -> bool {
        let own = self.links.iter().find(|(action, _)| *action == link.action);
        match self.has_only_these_links {
            true => own.is_some() && !link.is_locked,
            false => own.map_or(!link.is_locked, |(_, may)| *may),
        }
    }
}

/// The least height at which a flyer of this radius passes over a material.
pub(crate) fn height_over(material: &Material, radius: f32) -> f32 {
    match material.top() {
        top if top > 0.0 => top + radius,
        _ => 0.0,
    }
}

impl Scene {
    #[inline]
    pub(crate) fn mobility(&self, id: EntityId) -> Option<&Mobility> {
        self.mobilities.get(id.index()).map(|it| &**it)
    }

    #[inline]
    pub(crate) fn movement_mode(&self, id: EntityId) -> MovementMode {
        self.mobility(id).map_or(MovementMode::Walks, |it| it.mode)
    }

    pub(crate) fn may_take(&self, id: EntityId, link: &Link) -> bool {
        self.mobility(id).map_or(!link.is_locked, |it| it.may_take(link))
    }

    /// Whether an agent's paths may differ from those of any body of its size.
    #[inline]
    pub(crate) fn has_filter(&self, id: EntityId) -> bool {
        self.mobility(id).is_some() || self.terrain.has_locked_links
    }

    /// An agent's own costs, and the links that it may not take.
    pub(crate) fn filter_of(&self, id: EntityId) -> Filter {
        let (mut filter, terrain) = (Filter::default(), self.terrain_of(id));
        if !self.has_filter(id) {
            return filter;
        }
        for (material, index) in terrain.materials().iter().zip(0..=u8::MAX) {
            if let Some(cost) = self.mobility(id).and_then(|it| it.cost(material)) {
                filter.set_cost(MaterialId::at(index), cost);
            }
        }
        let closed = terrain.links.iter().filter(|(_, link)| !self.may_take(id, link));
        closed.for_each(|(id, _)| filter.close_link(*id));
        filter
    }

    /// Says whether the agent now finds other ground solid than before.
    pub(crate) fn set_mobility(&mut self, id: EntityId, mobility: Option<&Mobility>) -> bool {
        match (self.mobilities.get(id.index()).is_some(), mobility) {
            (true, Some(new)) => self
                .mobilities
                .get_mut(id.index())
                .into_iter()
                .for_each(|mut it| (**it).clone_from(new)),
            (false, None) => {}
            _ => self.mobilities.set(id.index(), mobility.cloned().map(Box::new)),
        }
        self.assign_surface(id.index())
    }
}

/// The length of the column has no bearing on what happens.
pub(super) fn hash<S: Serializer>(all: &Column<Box<Mobility>>, out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(all.iter())
}
