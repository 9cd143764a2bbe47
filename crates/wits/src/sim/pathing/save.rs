//! The section of a save for pathing. An agent's own path is saved with its mover.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::flows::{Flow, MOST};
use super::{FlowKey, Flows, PathRequest, PathTicket, Pathing};
use crate::base::{EntityId, Tick};
use crate::navigate::PathQuery;
use crate::sim::{LoadResult, Loading, Part, convert, require, saved};

saved!(struct SavedFlow for Flow { key: FlowKey, work: u64, is_complete: bool, used_at: Tick });
saved!(struct SavedSearch for PathRequest { ticket: PathTicket, query: PathQuery, range: f32 });

#[derive(Serialize, Deserialize)]
pub(crate) enum Saved {
    V1 { line: VecDeque<EntityId>, search: Option<(SavedSearch, u64)>, flows: Vec<SavedFlow> },
}

impl Part for Pathing {
    type Saved = Saved;

    fn save(&self) -> Saved {
        let Self { line, search, flows, cache: _ } = self.clone();
        Saved::V1 { line, search: search.map(|it| (it.0.into(), it.1)), flows: convert(flows.all) }
    }

    fn load(Saved::V1 { line, search, flows }: Saved, loading: &Loading) -> LoadResult<Self> {
        let is_valid = flows.len() <= MOST && line.iter().all(|id| loading.has_slot(*id));
        require(is_valid, "the paths under way are out of range")?;
        let flows = Flows { all: convert(flows), ..Flows::default() };
        Ok(Self { line, search: search.map(|it| (it.0.into(), it.1)), flows, ..Self::default() })
    }
}
