//! Joins an agent's changes into the spans of the timeline's rows.

use wits::Tick;

use crate::source::{Change, Doing};

/// Levels of states beyond this many get no row.
const MOST_LEVELS: usize = 4;

/// What a row of the timeline shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Row {
    /// The states at this depth.
    States(usize),
    /// The innermost node.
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
        let levels = changes.iter().map(|change| change.doing.states.len()).max().unwrap_or(0);
        let has_nodes = changes.iter().any(|change| !change.doing.node.is_empty());
        (0..levels.min(MOST_LEVELS))
            .map(Self::States)
            .chain(has_nodes.then_some(Self::Node))
            .collect()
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
    fn joins(self, one: &Doing, other: &Doing) -> bool {
        match self {
            Self::States(depth) => one.states.get(..=depth) == other.states.get(..=depth),
            Self::Node => one == other,
        }
    }

    fn name(self, doing: &Doing) -> &str {
        match self {
            Self::States(depth) => doing.states.get(depth).map_or("", String::as_str),
            Self::Node => doing.node.rsplit('/').next().unwrap_or_default(),
        }
    }
}

#[cfg(test)]
mod tests {
    use wits::EntityId;

    use super::*;
    use crate::source::Chronicle;

    #[test]
    fn an_outer_state_spans_the_changes_within_it() {
        let (mut chronicle, id) = (Chronicle::default(), EntityId::NONE);
        chronicle.note(id, Tick(1), &["patrol", "walk"], "");
        chronicle.note(id, Tick(5), &["patrol", "wait"], "");
        chronicle.note(id, Tick(7), &["search", "wait"], "");
        chronicle.note(id, Tick(9), &["fight"], "");
        let spans = |row: Row| -> Vec<_> {
            let spans = row.spans(chronicle.of(id), Tick(12));
            spans.map(|span| (span.name, span.start.0, span.end.0)).collect()
        };
        assert_eq!(Row::all(chronicle.of(id)), [Row::States(0), Row::States(1)]);
        assert_eq!(spans(Row::States(0)), [("patrol", 1, 7), ("search", 7, 9), ("fight", 9, 12)]);
        assert_eq!(spans(Row::States(1)), [("walk", 1, 5), ("wait", 5, 7), ("wait", 7, 9)]);
    }
}
