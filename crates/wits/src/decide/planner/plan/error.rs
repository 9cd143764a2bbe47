//! Why a domain or a query is refused.

/// The highest finite cost of an action, low enough that no sum of costs overflows.
pub const MAX_COST: f64 = 1e15;

/// Why a domain could not be built or a search could not start.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum PlanError {
    #[error("the fact `{fact}` has its minimum above its maximum")]
    EmptyRange { fact: String },
    #[error(
        "the action `{action}` costs {cost}; a cost is from 0 to {MAX_COST:e}, or infinite to switch it off"
    )]
    Cost { action: String, cost: f64 },
    #[error("the action `{action}` changes `{fact}` twice")]
    ChangedTwice { action: String, fact: String },
    #[error("the action `{action}` sets `{fact}` to {value}, which is outside its range")]
    OutOfRange { action: String, fact: String, value: i32 },
    #[error("a fact or a state belongs to another domain")]
    OtherDomain,
    #[error("{given} costs were given for {actions} actions")]
    CostCount { given: usize, actions: usize },
    #[error(
        "the action `{action}` adds to a fact, which backward search cannot undo; search forward"
    )]
    BackwardAdd { action: String },
}

pub(super) fn is_cost(cost: f64) -> bool {
    (0.0..=MAX_COST).contains(&cost) || cost == f64::INFINITY
}
