//! Joins an agent's changes into the spans of the timeline's rows.

use std::collections::BTreeSet;

use wits::Tick;
use wits::debug::{ActivitySummary, States};

use crate::source::Change;

/// Of the rows for states. The deepest go without.
const MOST_ROWS: usize = 4;

/// What a row of the timeline shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Row {
    /// The states at one level. Those that run side by side lie on different tracks.
    States { track: usize, level: u32 },
    /// The action that the game is asked for, or else the innermost node.
    Node,
}

/// A stretch of one state or node, up to but not including `end`.
#[derive(Debug, PartialEq)]
pub struct Span<'a> {
    pub start: Tick,
    pub end: Tick,
    pub name: &'a str,
}

impl Row {
    /// The rows that these changes have anything to put in.
    pub fn all(changes: &[Change]) -> Vec<Self> {
        let used = changes.iter().flat_map(|change| places(&change.doing.states));
        let shallow_first: BTreeSet<_> = used.map(|(track, level)| (level, track)).collect();
        let rows = shallow_first.into_iter().map(|(level, track)| Self::States { track, level });
        let has_nodes = changes.iter().any(|change| !change.doing.node.is_empty());
        let mut rows: Vec<_> =
            rows.take(MOST_ROWS).chain(has_nodes.then_some(Self::Node)).collect();
        rows.sort();
        rows
    }

    /// The last span ends at `last`.
    pub fn spans(self, changes: &[Change], last: Tick) -> impl Iterator<Item = Span<'_>> {
        let mut runs =
            changes.chunk_by(move |one, other| self.joins(&one.doing, &other.doing)).peekable();
        let spans = std::iter::from_fn(move || {
            let first = &runs.next()?[0];
            let end = runs.peek().map_or(last, |next| next[0].from);
            Some(Span { start: first.from, end, name: self.name(&first.doing) })
        });
        spans.filter(|span| !span.name.is_empty())
    }

    /// A state of one name under two different parents is two spans.
    fn joins(self, one: &ActivitySummary, other: &ActivitySummary) -> bool {
        match self {
            Self::States { track, level } => {
                lineage(&one.states, (track, level)).eq(lineage(&other.states, (track, level)))
            }
            Self::Node => (&one.node, &one.action) == (&other.node, &other.action),
        }
    }

    fn name(self, doing: &ActivitySummary) -> &str {
        match self {
            Self::States { track, level } => {
                lineage(&doing.states, (track, level)).next().unwrap_or_default()
            }
            Self::Node if !doing.action.is_empty() => &doing.action,
            Self::Node => doing.node.rsplit('/').next().unwrap_or_default(),
        }
    }
}

/// The track and the level of each state. A state that is not inside the previous state starts a new track.
fn places(states: &States) -> impl Iterator<Item = (usize, u32)> {
    states.0.iter().scan((0, None), |(track, before), &(level, _)| {
        *track += usize::from(before.replace(level) >= Some(level));
        Some((*track, level))
    })
}

/// The state at `place`, if any, followed by its ancestors.
fn lineage(states: &States, place: (usize, u32)) -> impl Iterator<Item = &str> {
    let count = places(states).position(|it| it == place).map_or(0, |at| at + 1);
    let mut inner = u32::MAX;
    let is_around = move |(level, _): &&(u32, String)| {
        let is_around = *level < inner;
        inner = inner.min(*level);
        is_around
    };
    states.0[..count].iter().rev().filter(is_around).map(|(_, name)| name.as_str())
}

#[cfg(test)]
mod tests {
    use super::*;

    type Moment<'a> = (u64, &'a [(u32, &'a str)]);

    fn check(moments: &[Moment], expected: &[&[(&str, u64, u64)]]) {
        let change = |&(from, states): &Moment| {
            let states = States(states.iter().map(|&(level, name)| (level, name.into())).collect());
            Change {
                from: Tick(from),
                doing: ActivitySummary { states, ..ActivitySummary::default() }.into(),
            }
        };
        let changes: Vec<_> = moments.iter().map(change).collect();
        let spans = |row: Row| -> Vec<_> {
            row.spans(&changes, Tick(12)).map(|it| (it.name, it.start.0, it.end.0)).collect()
        };
        assert_eq!(Row::all(&changes).into_iter().map(spans).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn an_outer_state_spans_the_changes_within_it() {
        check(
            &[
                (1, &[(0, "patrol"), (1, "walk")]),
                (5, &[(0, "patrol"), (1, "wait")]),
                (7, &[(0, "search"), (1, "wait")]),
                (9, &[(0, "fight")]),
            ],
            &[
                &[("patrol", 1, 7), ("search", 7, 9), ("fight", 9, 12)],
                &[("walk", 1, 5), ("wait", 5, 7), ("wait", 7, 9)],
            ],
        );
    }

    #[test]
    fn a_state_keeps_its_row_and_its_span_while_the_one_beside_it_changes() {
        check(
            &[(1, &[(0, "walk"), (1, "stride"), (0, "talk")]), (5, &[(0, "stand"), (0, "talk")])],
            &[&[("walk", 1, 5), ("stand", 5, 12)], &[("stride", 1, 5)], &[("talk", 1, 12)]],
        );
    }
}
