//! The terrain as each kind of body finds it. A swimmer's has no solid water, a wide body's navmesh
//! lies farther from the walls, and a platformer's has only ledges and ladders.
//!
//! Bodies that find the same ground share a surface, and those that find it as it is need none. A
//! surface depends only on the terrain and its [`Key`], so it is neither hashed nor saved.

use std::sync::Arc;

use super::{Body, Ground, Jumping, Link, MeshSource, MovementMode, Scene, Terrain};
use crate::base::{EntityId, Level, Material, MinMax, Rounded, lengthen, reusable};
use crate::navigate::{Jumper, Platforms};

/// This many surfaces are kept even while nobody uses them, since a key may be picked up again.
const KEPT: usize = 8;

/// What sets one surface apart from the terrain.
#[derive(Clone, Copy, Default, PartialEq)]
struct Key {
    /// A bit for each material that is solid.
    solids: [u64; 4],
    /// Of the bodies, where the terrain depends on it. Otherwise 0.
    radius: f32,
    jumping: Option<Jumping>,
}

impl Key {
    fn stopped_by(materials: &[Material], is_solid: impl Fn(&Material) -> bool) -> Self {
        let mut solids = [0; 4];
        for (at, material) in materials.iter().enumerate() {
            solids[at / 64] |= u64::from(is_solid(material)) << (at % 64);
        }
        Self { solids, ..Self::default() }
    }

    fn is_solid(&self, material: usize) -> bool {
        self.solids[material / 64] >> (material % 64) & 1 == 1
    }
}

reusable! {
    #[derive(Default)]
    pub(crate) struct Surfaces {
        /// None for a place that is free.
        keys: Vec<Option<Key>>,
        terrains: Vec<Terrain>,
        /// By entity index: 1 more than the place of its surface, or 0. It may be short.
        of_entity: Vec<u32>,
    }
}

impl Surfaces {
    /// Equal for entities that have the same surface.
    #[inline]
    pub fn number(&self, index: usize) -> u32 {
        self.of_entity.get(index).copied().unwrap_or_default()
    }

    #[inline]
    pub fn of(&self, id: EntityId) -> Option<&Terrain> {
        self.terrains.get((self.number(id.index()) as usize).wrapping_sub(1))
    }

    fn is_unused(&self, at: usize) -> bool {
        !self.of_entity.contains(&(at as u32 + 1))
    }

    fn number_for(&mut self, key: Key, terrain: &Terrain) -> u32 {
        let at = self.keys.iter().position(|known| *known == Some(key)).unwrap_or_else(|| {
            let is_spare = |at: &usize| {
                self.keys[*at].is_none() || self.keys.len() >= KEPT && self.is_unused(*at)
            };
            let spare = (0..self.keys.len()).find(is_spare);
            let at = spare.unwrap_or(self.keys.len());
            lengthen(&mut self.keys, (at + 1).max(self.terrains.len()));
            lengthen(&mut self.terrains, self.keys.len());
            (self.keys[at], self.terrains[at]) = (Some(key), terrain.surface(&key));
            at
        });
        at as u32 + 1
    }
}

impl Terrain {
    /// It shares the links and all else that the key leaves as it is. The mesh of a level is not
    /// built again: its grid serves.
    fn surface(&self, key: &Key) -> Self {
        let mut surface = Self::default();
        (surface.links, surface.level) = (self.links.clone(), self.level.clone());
        let changed = |level: &Level| {
            let mut changed = level.clone();
            for (at, material) in level.materials().iter().enumerate() {
                // The material was valid before.
                _ = changed.define(Material { solid: key.is_solid(at), ..material.clone() });
            }
            changed
        };
        let source = MeshSource::Game { radius: key.radius, hash: 0 };
        match (key.jumping, self.mesh_source, self.mesh.as_deref(), self.level.as_deref()) {
            (Some(jumping), .., Some(level)) => {
                let level = changed(level);
                let platforms = Platforms::new(&level, jumping.jumper(key.radius)).ok();
                // With no ground, every move fails as `start_blocked`.
                let mesh = platforms.as_ref().map(|it| it.mesh().clone()).unwrap_or_default();
                surface.set_mesh(Some(mesh), source);
                surface.level = Some(Arc::new(level));
                surface.add_jumps(platforms);
                surface.half_height = jumping.height.map_or(key.radius, |height| height / 2.0);
            }
            (None, MeshSource::Game { radius, .. }, Some(mesh), _) => {
                let mesh = mesh.for_walker(|it| key.is_solid(it.index()), key.radius - radius);
                surface.set_mesh(Some(mesh.unwrap_or_default()), source);
            }
            (.., level) => level.into_iter().for_each(|level| surface.put_level(changed(level))),
        }
        surface.apply_edits();
        surface.clear_edits();
        surface
    }

    fn add_jumps(&mut self, platforms: Option<Platforms>) {
        let links = platforms.iter().flat_map(|it| it.mesh().links().zip(it.jumps()));
        Arc::make_mut(&mut self.links).extend(links.map(|(link, jump)| {
            let action = Link::JUMPS[jump.kind as usize];
            (link.id, Link::new(action.into(), [jump.from, jump.to], link.cost))
        }));
        self.platforms = platforms.map(Arc::new);
    }
}

impl Jumping {
    fn jumper(self, radius: f32) -> Jumper {
        Jumper::new(radius, self.speed.at_least(0.01), self.jump_height, self.gravity)
            .with_height(self.height.unwrap_or(2.0 * radius))
            .with_climbing(self.climbs)
    }
}

impl Scene {
    /// The terrain as an entity finds it. Ask [`Scene::terrain`] about sight.
    #[inline]
    pub(crate) fn terrain_of(&self, id: EntityId) -> &Terrain {
        self.surfaces.of(id).unwrap_or(&self.terrain)
    }

    #[inline]
    pub(crate) fn ground_of(&self, id: EntityId) -> Ground<'_> {
        self.terrain_of(id).ground()
    }

    /// Makes an edit to the terrain, and to every surface if the terrain takes it.
    pub(crate) fn edit_terrain<T, E>(
        &mut self,
        edit: impl Fn(&mut Terrain) -> Result<T, E>,
    ) -> Result<T, E> {
        let outcome = edit(&mut self.terrain)?;
        self.surfaces.terrains.iter_mut().for_each(|surface| _ = edit(surface));
        Ok(outcome)
    }

    /// Brings them all up to date with their edits.
    pub(crate) fn apply_edits(&mut self) {
        self.terrain.apply_edits();
        for at in 0..self.surfaces.keys.len() {
            let Some(key) = self.surfaces.keys[at] else { continue };
            if key.jumping.is_none() || self.terrain.edited_cells.is_empty() {
                self.surfaces.terrains[at].apply_edits();
            } else if self.surfaces.is_unused(at) {
                (self.surfaces.keys[at], self.surfaces.terrains[at]) = Default::default();
            } else {
                self.surfaces.terrains[at] = self.terrain.surface(&key);
            }
            let surface = &mut self.surfaces.terrains[at];
            surface.clear_edits();
            surface.openings.clear();
        }
    }

    /// Call it when the level or the mesh is a new one.
    pub(crate) fn renew_surfaces(&mut self) {
        self.surfaces = Surfaces::default();
        (0..self.bodies.len()).for_each(|index| _ = self.assign_surface(index));
    }

    /// Call it when a body or its mobility has changed. Says whether its surface has.
    pub(crate) fn assign_surface(&mut self, index: usize) -> bool {
        let before = self.surfaces.number(index);
        let key = self.key_of(&self.bodies[index]);
        let number = key.map_or(0, |key| self.surfaces.number_for(key, &self.terrain));
        if number != before {
            let numbers = &mut self.surfaces.of_entity;
            lengthen(numbers, numbers.len().max(index + 1));
            numbers[index] = number;
        }
        number != before
    }

    fn key_of(&self, body: &Body) -> Option<Key> {
        if body.id.is_none() || body.is_object {
            return None;
        }
        let jumping = match self.movement_mode(body.id) {
            MovementMode::Jumps(jumping) => self.level().map(|_| jumping),
            _ => None,
        };
        let (mobility, materials) = (self.mobility(body.id), self.terrain.materials());
        let materials = jumping.and(self.level()).map_or(materials, Level::materials);
        let stops = |material: &Material| {
            mobility.map_or(material.solid, |it| it.is_stopped_by(material, body.radius))
        };
        let mut key = Key { jumping, ..Key::stopped_by(materials, stops) };
        let is_needed = match self.terrain.mesh_source {
            MeshSource::Game { radius, .. } => {
                key.radius = if body.radius > radius { body.radius.rounded_up() } else { radius };
                key.radius > radius || self.terrain.has_solid_areas || !self.is_plain(&key)
            }
            _ => !self.is_plain(&key),
        };
        if jumping.is_some() {
            key.radius = body.radius.rounded_up();
        }
        (is_needed || jumping.is_some()).then_some(key)
    }

    fn is_plain(&self, key: &Key) -> bool {
        key.solids == Key::stopped_by(self.terrain.materials(), |it| it.solid).solids
    }
}
