//! What the ground of a navmesh costs one walker, and the least that a way across it can cost.

use glam::{DVec2, Vec2};

use crate::base::{MaterialId, MinMax};
use crate::navigate::Filter;
use crate::navigate::mesh::locate::MeshPoint;
use crate::navigate::mesh::plane::nearest_on_segment;
use crate::navigate::mesh::{NONE, NavMesh};

/// The costs for one search.
#[derive(Clone, Debug, Default)]
pub(in crate::navigate::mesh) struct Costs {
    /// By the index of each material in use.
    by_material: Vec<f64>,
    /// Whether the materials in use differ in cost. Solid ones count.
    pub are_mixed: bool,
    /// The range of the costs that are finite.
    pub least: f64,
    pub most: f64,
    /// The cost of the most widespread material.
    pub usual: f64,
    /// The box around all ground that costs less than usual.
    cheap: [DVec2; 2],
    /// All ground within this distance of the goal costs `surcharge` more than usual, or more still.
    depth: f64,
    surcharge: f64,
}

impl Costs {
    pub fn set(&mut self, mesh: &NavMesh, filter: &Filter) {
        self.by_material.resize(mesh.materials.len(), 0.0);
        (self.least, self.most, self.are_mixed) = (f64::INFINITY, 0.0, false);
        (self.depth, self.surcharge) = (0.0, 0.0);
        let mut widest = -1.0;
        for &(material, [min, max]) in mesh.extents() {
            let (cost, area) = (mesh.cost(material, filter), (max - min).element_product());
            self.by_material[material.index()] = cost;
            self.are_mixed |= cost != self.by_material[mesh.extents()[0].0.index()];
            if cost.is_finite() {
                (self.least, self.most) = (self.least.at_most(cost), self.most.at_least(cost));
                if area > widest {
                    (widest, self.usual) = (area, cost);
                }
            }
        }
        let cheap = mesh.extents().iter().filter(|it| self.by_material[it.0.index()] < self.usual);
        let around =
            |[min, max]: [Vec2; 2], (_, it): &(_, [Vec2; 2])| [min.min(it[0]), max.max(it[1])];
        self.cheap = cheap.fold([Vec2::MAX, Vec2::MIN], around).map(|corner| corner.as_dvec2());
    }

    /// Finds how deep in dear ground the goal lies, up to `limit`. Without that, a search would try
    /// every way around before it paid. Returns the number of polygons that it looked at.
    pub fn measure_depth(&mut self, mesh: &NavMesh, goal: MeshPoint, limit: f64) -> u32 {
        let (cost, mut count) = (self.of(mesh, goal.polygon), 0);
        if cost <= self.usual || cost.is_infinite() {
            return count;
        }
        self.surcharge = cost - self.usual;
        // Widening by steps keeps a shallow goal from costing a look at every polygon.
        for reach in [256.0, 64.0, 16.0, 4.0, 1.0].map(|part| limit / part) {
            let near = mesh.tree.near(goal.point, reach).inspect(|_| count += 1);
            let cheaper = near.filter(|&polygon| self.of(mesh, polygon) < cost);
            let rims = cheaper.flat_map(|polygon| mesh.sides(polygon)).map(|edge| mesh.ends(edge));
            let distances =
                rims.map(|(a, b)| nearest_on_segment(a, b, goal.point).distance(goal.point));
            self.depth = distances.fold(reach, f64::at_most);
            if self.depth < reach {
                break;
            }
        }
        count
    }

    /// The least that the last `distance` to the goal costs beyond the usual.
    #[inline]
    pub fn surcharge(&self, distance: impl FnOnce() -> f64) -> f64 {
        if self.depth > 0.0 { self.surcharge * distance().at_most(self.depth) } else { 0.0 }
    }

    /// Whether crossing an edge and coming back can cost less than walking along it at `weight`.
    #[inline]
    pub fn may_gain_beyond(&self, mesh: &NavMesh, edge: u32, weight: f64) -> bool {
        weight > self.least && {
            let (from, to) = mesh.ends(edge);
            weight != self.usual || self.distance_to_cheap(from) < from.distance(to)
        }
    }

    fn distance_to_cheap(&self, point: DVec2) -> f64 {
        point.distance(point.clamp(self.cheap[0], self.cheap[1]))
    }

    /// The cost of a unit of distance in a polygon. It is infinite in a solid one.
    #[inline]
    pub fn of(&self, mesh: &NavMesh, polygon: u32) -> f64 {
        self.by_material[mesh.polygon(polygon).material.index()]
    }

    /// The least that a way of this length between two points can cost. Only the part that is left
    /// after walking to the cheap ground and from it can cost less than usual.
    #[inline]
    pub fn at_least(&self, length: f64, ends: [DVec2; 2]) -> f64 {
        if self.usual == self.least {
            return self.least * length;
        }
        let [from, to] = ends.map(|end| self.distance_to_cheap(end));
        self.least * length + (self.usual - self.least) * length.at_most(from + to)
    }
}

impl NavMesh {
    /// The cost of a unit of distance in a material. It is infinite in a solid one.
    pub(in crate::navigate::mesh) fn cost(&self, id: MaterialId, filter: &Filter) -> f64 {
        let material = &self.materials[id.index()];
        if material.solid { f64::INFINITY } else { filter.cost(id).unwrap_or(material.cost).into() }
    }

    /// The edges that leave the same vertex as `edge`, counterclockwise, in the polygons that can be
    /// reached around it without passing a wall or solid ground. Each of them gives the same list.
    pub(in crate::navigate::mesh) fn sector(&self, edge: u32) -> impl Iterator<Item = u32> + '_ {
        let is_open = |&edge: &u32| !self.is_solid(self.edge(edge).polygon);
        let before = |at: u32| {
            let twin = self.edge(at).twin;
            (twin != NONE).then(|| self.next(twin)).filter(is_open)
        };
        let mut first = edge;
        while let Some(earlier) = before(first) {
            first = earlier;
            if first == edge {
                first = self.vertices[self.edge(edge).vertex as usize].first;
                break;
            }
        }
        self.fan(first).take_while(is_open)
    }

    pub(in crate::navigate::mesh) fn is_solid(&self, polygon: u32) -> bool {
        self.materials[self.polygon(polygon).material.index()].solid
    }
}
