//! Answers the world's sight rays from Godot's physics, and its paths from Godot's navigation.

use godot::classes::{ClassDb, Engine};
use godot::prelude::*;
use wits::navigate::{PathError, PathQuery};
use wits::{Ray, Vec3, ground};

use crate::body::Body;
use crate::space::{Space, vectors};
use crate::stage::Stage;

/// Godot takes some frames to build a new navigation map, and finds no path until it has.
const MAP_DELAY_SECONDS: f64 = 1.0;

/// The world node's properties of the same names.
pub struct Queries {
    pub ray_mask: u32,
    pub eye_height: f32,
    pub navigation_layers: u32,
    pub path_tolerance: f32,
}

impl Stage {
    /// Neither answer can be refused: each index is in range, and each point is finite.
    pub fn answer(&mut self, queries: &Queries) {
        for (index, ray) in self.world.rays().to_vec().iter().enumerate() {
            if let Some(is_clear) = self.cast(ray, queries) {
                _ = self.world.answer_ray(index, is_clear.into());
            }
        }
        for (request, asked_at) in std::mem::take(&mut self.paths) {
            let registration = self.registrations.get(&request.ticket.agent());
            let corners = registration
                .and_then(|registration| find_path(&registration.body, request.query, queries));
            let waited = self.world.tick_rate().seconds(self.world.tick().since(asked_at));
            if corners.is_none() && waited < MAP_DELAY_SECONDS {
                self.paths.push((request, asked_at));
                continue;
            }
            // Godot leads as near as it can to a goal that cannot be reached.
            let gap = |end: &Vec3| ground(*end).distance(ground(request.query.to));
            let widest = request.range.max(queries.path_tolerance);
            let arrives = |corners: &&[Vec3]| corners.last().is_some_and(|end| gap(end) <= widest);
            let corners = corners.as_deref().filter(arrives).ok_or(PathError::Unreachable);
            _ = self.world.answer_path(request.ticket, corners);
        }
    }

    /// Whether nothing but the two bodies themselves lies between their eyes.
    fn cast(&self, ray: &Ray, queries: &Queries) -> Option<bool> {
        let ends = [
            &self.registrations.get(&ray.observer)?.body,
            &self.registrations.get(&ray.target)?.body,
        ];
        let (space, eyes) = (ends[0].space(), Vec3::Y * queries.eye_height);
        let colliders = ends.iter().filter(|body| body.is("CollisionObject"));
        let own: Array<Rid> =
            colliders.filter_map(|body| body.node().call("get_rid", &[]).try_to().ok()).collect();
        let class = format!("PhysicsRayQueryParameters{}", space.suffix());
        let mut query: Gd<Object> = ClassDb::singleton().instantiate(&class).try_to().ok()?;
        query.set("from", &space.to_godot(ray.from + eyes));
        query.set("to", &space.to_godot(ray.to + eyes));
        query.set("collision_mask", &queries.ray_mask.to_variant());
        query.set("exclude", &own.to_variant());
        let mut state: Gd<Object> =
            surroundings(ends[0])?.get("direct_space_state").try_to().ok()?;
        Some(!state.call("intersect_ray", &[query.to_variant()]).booleanize())
    }
}

/// The `World2D` or `World3D` that a body is in.
fn surroundings(body: &Body) -> Option<Gd<Object>> {
    let method = if body.space() == Space::Deep { "get_world_3d" } else { "get_world_2d" };
    body.node().call(method, &[]).try_to().ok()
}

/// None if the map has no ground yet.
fn find_path(body: &Body, query: PathQuery, queries: &Queries) -> Option<Vec<Vec3>> {
    let space = body.space();
    let mut server =
        Engine::singleton().get_singleton(&format!("NavigationServer{}", space.suffix()))?;
    let map = surroundings(body)?.get("navigation_map");
    if !server.call("map_get_iteration_id", std::slice::from_ref(&map)).booleanize() {
        return None;
    }
    let (from, to) = (space.to_godot(query.from), space.to_godot(query.to));
    let args = [map, from, to, true.to_variant(), queries.navigation_layers.to_variant()];
    let pixels = if let Space::Flat(pixels) = space { pixels } else { 1.0 };
    let mut corners = vectors(&server.call("map_get_path", &args), pixels).ok()?;
    // Godot starts from the nearest point of its mesh, and Wits knows the start only by its bits.
    let first = corners.first_mut()?;
    if ground(*first).distance(ground(query.from)) <= query.radius {
        *first = query.from;
    }
    Some(corners)
}
