//! Finds likely slips in how a level places its agents. None stops a run: a level may hold objects
//! and properties for the game or the artist alone.

use std::collections::BTreeSet;

use wits::node::Problems;
use wits::{Brain, Level, MaterialId, Vec3, ground};

use super::object_settings::BODY_KEYS;
use crate::Stage;

/// Each suggestion costs a pass over a brain's keys, so only this many objects are looked at.
const MOST_CHECKED: usize = 1000;

pub(crate) fn warnings(stage: &Stage) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    for object in stage.objects.iter().take(MOST_CHECKED) {
        let class = &object.class;
        let is_its = |brain: &&Brain| brain.name().to_lowercase() == class.to_lowercase();
        let brain = stage.brains.iter().find(is_its);
        let own_keys = || brain.into_iter().flat_map(Brain::keys).map(|(name, ..)| name);
        let keys = || own_keys().chain(BODY_KEYS).chain(brain.map(|_| "lod"));
        for (key, _) in object.properties.iter().take(64) {
            if !keys().any(|known| known.eq_ignore_ascii_case(key)) {
                let hint = Problems::near_miss(key, keys());
                found.extend(
                    hint.map(|hint| format!("the level's `{class}` has no `{key}`; {hint}")),
                );
            }
        }
        if brain.is_none() {
            let hint = Problems::near_miss(class, stage.brains.iter().map(Brain::name));
            found.extend(
                hint.map(|hint| format!("the level's class `{class}` is no brain; {hint}")),
            );
            continue;
        }
        let (x, z) = Level::cell_at(object.position);
        if stage.world.level().is_some_and(|level| level.is_solid(x, z)) {
            found
                .insert(format!("the level's `{class}` at {x}, {z} is in a wall or off the level"));
        }
        let (at, world) = (object.place(), &stage.world);
        let mesh = world.navmesh().filter(|_| world.level().is_none());
        if mesh.is_some_and(|mesh| {
            mesh.height_at(at).is_none() && mesh.nearest_point(at, 1.0).is_none()
        }) {
            found.insert(format!("the level's `{class}` at {at} is not over any floor"));
        }
    }
    for (id, link) in stage.world.links().take(MOST_CHECKED) {
        // Other solid ground may be open to some.
        let is_in_wall = |end: &Vec3| {
            let (x, z) = Level::cell_at(ground(*end));
            stage.world.level().is_some_and(|level| level.get(x, z) == MaterialId::WALL)
        };
        let end = [link.from, link.to].into_iter().find(is_in_wall);
        found.extend(
            end.map(|at| format!("link {} is unused while its end at {at} is in a wall", id.0)),
        );
    }
    found
}
