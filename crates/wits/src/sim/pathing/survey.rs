//! Bounds the lengths of the paths to many targets with one search, so that few need their own.

use glam::Vec3;

use super::{Goal, Search, Traveler};
use crate::base::{MinMax, ground};
use crate::brain::{Motion, MoveKind, Target};
use crate::navigate::{Flood, GridFlood, MeshSearch};
use crate::scene::Walkable;

/// The bounds that say nothing.
pub(crate) const UNKNOWN: [f32; 2] = [0.0, f32::INFINITY];
/// The search stops after this many nodes, and this many more for each target. What lies beyond
/// is only known to be far.
const NODES: [u32; 2] = [256, 4];
/// A way round props hugs the corners of walls, and may be shorter than a flood's by this factor.
const HUGGING: f32 = 0.9;

/// Scratch memory for [`Traveler::survey`].
#[derive(Default)]
pub(crate) struct Survey {
    /// For each target: the least and the greatest that its `path_length` can be.
    pub lengths: Vec<[f32; 2]>,
    on_grid: GridFlood,
    on_mesh: MeshSearch,
    /// Where the paths may end, and how many of those points each target has.
    ends: Vec<Vec3>,
    counts: Vec<usize>,
    ends_of_one: Vec<Vec3>,
    to_ends: Vec<[f32; 2]>,
}

impl Traveler<'_> {
    /// Whether [`Traveler::can_reach`] needs no search.
    pub fn knows_regions(&self) -> bool {
        Search::to(Target::Point(self.body.position), self)
            .is_none_or(|it| self.regions_decide(&it))
    }

    /// Fills `survey.lengths`, and gives the work done.
    pub fn survey(&self, targets: impl Iterator<Item = Target>, survey: &mut Survey) -> u32 {
        let Survey { lengths, on_grid, on_mesh, ends, counts, ends_of_one, to_ends } = survey;
        let (scene, body) = (self.scene, self.scene.grounded(self.body, &self.settings));
        let (walkable, from): (Walkable, _) =
            (scene.walkable(&body, &self.settings), body.position);
        let (mesh, grid) = (walkable.ground.mesh_for(body.radius), walkable.ground.grid);
        // The grid then takes over wherever the mesh fails.
        let may_leave_mesh = walkable.ground.is_mesh_too_small(body.radius);
        let start = walkable.nearest_on_paths(from, walkable.size.way_out());
        lengths.clear();
        let Some(start) = start else {
            lengths.extend(targets.map(|_| UNKNOWN));
            return 0;
        };

        let mut work = 0;
        ends.clear();
        counts.clear();
        for target in targets {
            ends_of_one.clear();
            if let Some(goal) = Goal::of(Motion::new(MoveKind::Path, target, 0.0), &body, scene) {
                let goal = goal.on_ground(target, &body, scene).for_search(from, start, &walkable);
                work += goal.ends(start, &walkable, &scene.terrain, ends_of_one);
            }
            ends.extend_from_slice(ends_of_one);
            counts.push(ends_of_one.len());
        }
        let (filter, limit) = (scene.filter_of(body.id), NODES[0] + NODES[1] * counts.len() as u32);
        let flood = Flood { from: start, radius: body.radius, filter: &filter, ends, limit };
        to_ends.clear();
        work += match (mesh, grid) {
            (Some(mesh), _) if !may_leave_mesh || walkable.props.is_none() => {
                on_mesh.flood(mesh, &flood, to_ends)
            }
            // A cell takes half as long as a node of a path search.
            (None, Some(grid)) => on_grid.run(grid, &flood, to_ends) / 2,
            _ => 0,
        };
        let is_open = walkable.ground.is_open();
        let straight = |end: &Vec3| ground(*end - from).length();
        let unflooded = ends[to_ends.len()..].iter();
        to_ends.extend(unflooded.map(|end| if is_open { [straight(end); 2] } else { UNKNOWN }));

        let slack = ground(start - from).length() + walkable.size.skin();
        let mut each_end = ends.iter().zip(&*to_ends);
        lengths.extend(counts.iter().map(|count| {
            let (mut least, mut most) = (f32::INFINITY, 0.0);
            for (end, &[low, high]) in
                each_end.by_ref().take(*count).filter(|it| it.1[0].is_finite())
            {
                let low = if walkable.props.is_some() { low * HUGGING } else { low };
                least = least.at_most((low - slack).at_least(straight(end) * 0.9999));
                most = (high + slack).at_least(most);
            }
            match least.is_finite() {
                // The search for a path has more ways to try than were surveyed.
                false if *count == 0 || may_leave_mesh => UNKNOWN,
                false => [least; 2],
                true => [least, if walkable.props.is_some() { f32::INFINITY } else { most }],
            }
        }));
        work
    }
}
