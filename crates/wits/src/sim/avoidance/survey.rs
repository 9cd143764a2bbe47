//! Keeps a compact disc for every body, which is all that the search for neighbors reads.

use glam::Vec3;

use super::{Avoidance, Traffic};
use crate::base::{AgentMask, PAGE, Page, ground, lengthen};
use crate::scene::Scene;
use crate::sim::View;
use crate::sim::locomotion::{Courses, Movers};

use crate::steer::{self, Disc, DiscSummary, Role};

/// What is known of a page's solid bodies as a whole.
#[derive(Default)]
pub(super) struct Census {
    /// The inputs of this census: the versions of the page's bodies and movers, and the stunned agents.
    source: Option<(u64, u64, AgentMask)>,
    survey: DiscSummary,
    /// Props and large bodies.
    pub large: AgentMask,
    /// The bodies that move and do not avoid.
    pub non_avoiding: AgentMask,
}

/// One page of the avoidance's data, for one thread.
pub(crate) struct TrafficPage<'a> {
    pub number: usize,
    pub traffic: &'a mut Traffic,
    discs: &'a mut [Disc],
    largest_small: f32,
}

impl TrafficPage<'_> {
    /// The entity slots in the page.
    pub fn len(&self) -> usize {
        self.discs.len()
    }

    fn source(&self, view: &View, movers: &Page<Courses>) -> (u64, u64, AgentMask) {
        let View { step, scene, schedule } = view;
        (scene.bodies.version(self.number), movers.version, schedule.stunned(self.number, step.now))
    }

    pub fn survey(&mut self, view @ View { scene, .. }: &View, movers: &Page<Courses>) {
        let source @ (.., stunned) = self.source(view, movers);
        let mut census = Census { source: Some(source), ..Census::default() };
        let largest_small = self.largest_small;
        let rows = scene.bodies[self.number * PAGE..]
            .iter()
            .zip(&mut *self.discs)
            .zip(&movers.summary.all);
        let flags = movers.occupied.flags().zip(stunned.flags());
        for (slot, (((body, disc), course), (is_agent, is_stunned))) in rows.zip(flags).enumerate()
        {
            if !body.is_solid {
                *disc = Disc::default();
                census.survey.has_others |= !body.id.is_none();
                continue;
            }
            let avoids = course.avoids & !is_stunned;
            let role = match avoids & !course.is_settled {
                _ if body.is_object => Role::Prop,
                true => Role::Agent,
                false => Role::Heedless,
            };
            let velocity = if is_agent { course.velocity } else { ground(body.velocity) };
            let mut seen = steer::Body::new(ground(body.position), body.radius, 0.0);
            (seen.height, seen.velocity, seen.role) = (body.position.y, velocity, role);
            *disc = census.survey.add(&seen, largest_small);
            if !disc.is_small {
                census.large.set(slot, true);
            }
            if !avoids && body.velocity != Vec3::ZERO {
                census.non_avoiding.set(slot, true);
            }
        }
        self.traffic.census = census;
    }
}

impl Avoidance {
    pub fn pages<'a>(
        &'a mut self,
        scene: &Scene,
    ) -> impl DoubleEndedIterator<Item = TrafficPage<'a>> + ExactSizeIterator + use<'a> {
        lengthen(&mut self.discs, scene.bodies.len());
        self.pages.resize_with(scene.bodies.len().div_ceil(PAGE), Traffic::default);
        let pages = self.pages.iter_mut().zip(self.discs.chunks_mut(PAGE)).enumerate();
        let largest_small = self.settings.largest_small();
        pages.map(move |(number, (traffic, discs))| TrafficPage {
            number,
            traffic,
            discs,
            largest_small,
        })
    }

    /// Brings up to date the pages that have changed since their last survey.
    pub(super) fn survey(&mut self, view: &View, movers: &Movers) {
        let stale = self
            .pages(view.scene)
            .zip(movers.pages())
            .filter(|(page, movers)| page.traffic.census.source != Some(page.source(view, movers)));
        view.step.workers.run(stale, |(mut page, movers)| {
            page.survey(view, movers);
            0
        });
    }

    /// All solid bodies as a whole, once they are surveyed.
    pub(super) fn whole_survey(&self) -> DiscSummary {
        self.pages
            .iter()
            .map(|page| page.census.survey)
            .fold(DiscSummary::default(), DiscSummary::join)
    }
}
