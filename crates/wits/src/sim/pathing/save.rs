//! The section of a save for pathing. An agent's own path is saved with its mover.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::backlog::Backlog;
use super::flows::{Flow, MOST};
use super::{FlowKey, Flows, Goal, Measure, PathTicket, Pathing, Refusals, Search};
use crate::base::{EntityId, Tick, is_finite};
use crate::navigate::{Filter, PathQuery};
use crate::scene::{Prop, Props};
use crate::sim::{LoadResult, Loading, Part, convert, require, saved};

saved!(struct SavedFlow for Flow { key: FlowKey, work: u64, is_complete: bool, used_at: Tick });
saved!(struct SavedProp for Prop { position: Vec3, radius: f32, is_still: bool });

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedSearch {
    ticket: PathTicket,
    query: PathQuery,
    #[serde(default)]
    range: f32,
    #[serde(default)]
    measure: Option<Measure>,
    #[serde(default)]
    in_sight: bool,
    #[serde(default)]
    sight_heights: [f32; 2],
    #[serde(default)]
    partial: bool,
    #[serde(default)]
    props: Option<Vec<SavedProp>>,
    #[serde(default)]
    filter: Filter,
}

impl SavedSearch {
    fn of(Search { ticket, from, radius, goal, props, filter, work }: Search) -> (Self, u64) {
        let Goal { center, range, measure, in_sight, sight_heights, partial } = goal;
        let (query, measure) = (PathQuery::new(from, center).with_radius(radius), Some(measure));
        let props = props.map(|props| convert(props.all().iter().copied()));
        (
            Self { ticket, query, range, measure, in_sight, sight_heights, partial, props, filter },
            work,
        )
    }

    fn load(self, work: u64) -> Search {
        let Self { ticket, query, range, measure, in_sight, sight_heights, partial, props, filter } =
            self;
        let measure = measure.unwrap_or(if range > 0.0 { Measure::Within } else { Measure::On });
        let goal = Goal { center: query.to, range, measure, in_sight, sight_heights, partial };
        let props = props.map(|saved| {
            let mut props = Props::default();
            props.rebuild(saved.into_iter().map(Prop::from));
            Arc::new(props)
        });
        Search { ticket, from: query.from, radius: query.radius, goal, props, filter, work }
    }
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct SavedBacklog {
    waiting: VecDeque<(PathTicket, u64)>,
    search: Option<(SavedSearch, u64)>,
    allowance: u64,
    favors_oldest: bool,
}

impl SavedBacklog {
    fn of(Backlog { waiting, search, allowance, favors_oldest }: Backlog) -> Self {
        Self { waiting, search: search.map(SavedSearch::of), allowance, favors_oldest }
    }

    fn load(self) -> Backlog {
        let Self { waiting, search, allowance, favors_oldest } = self;
        Backlog {
            waiting,
            search: search.map(|(search, work)| search.load(work)),
            allowance,
            favors_oldest,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Saved {
    V1 {
        line: VecDeque<EntityId>,
        search: Option<(SavedSearch, u64)>,
        flows: Vec<SavedFlow>,
        #[serde(default)]
        improving: VecDeque<EntityId>,
        #[serde(default)]
        refusals: Refusals,
        #[serde(default)]
        backlog: Box<SavedBacklog>,
    },
}

impl Part for Pathing {
    type Saved = Saved;

    fn despawn(&mut self, id: EntityId) {
        self.refusals.forget(id);
    }

    fn save(&self) -> Saved {
        let Self { line, search, backlog, improving, refusals, flows, cache: _ } = self.clone();
        Saved::V1 {
            line,
            search: search.map(SavedSearch::of),
            flows: convert(flows.all),
            backlog: Box::new(SavedBacklog::of(backlog)),
            improving,
            refusals,
        }
    }

    fn load(saved: Saved, loading: &Loading) -> LoadResult<Self> {
        let Saved::V1 { line, search, flows, improving, refusals, backlog } = saved;
        let is_valid = flows.len() <= MOST && line.iter().all(|id| loading.has_slot(*id));
        let is_sound = |(search, _): &(SavedSearch, _)| {
            is_finite(&(search.query.radius, search.query.from, &search.props))
                && search.filter.is_valid()
        };
        require(
            is_valid && search.iter().chain(&backlog.search).all(is_sound),
            "the paths under way are out of range",
        )?;
        let flows = Flows { all: convert(flows), ..Flows::default() };
        Ok(Self {
            line,
            search: search.map(|(search, work)| search.load(work)),
            improving,
            refusals,
            backlog: backlog.load(),
            flows,
            ..Self::default()
        })
    }
}
