//! The immutable facts and actions that all searches share.

use std::sync::Arc;

use super::applicable::Applicable;
use super::fact::Edit;
use super::lists::Lists;
use super::{Change, DomainBuilder, Fact, Need, State};

/// One of a domain's actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Action(pub(super) u32);

impl Action {
    /// Its place among the domain's actions, in the order they were declared, and so in a list of costs.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Facts and actions, in any number. It never changes, and a clone shares the same data.
#[derive(Clone, Debug)]
pub struct Domain(pub(super) Arc<Tables>);

impl Domain {
    /// Starts an empty domain.
    pub fn builder() -> DomainBuilder {
        DomainBuilder::default()
    }

    /// A state with every boolean false and every integer at its minimum.
    pub fn state(&self) -> State {
        State { words: vec![0; self.0.words()] }
    }

    /// All facts, in the order they were declared.
    pub fn facts(&self) -> &[Fact] {
        &self.0.facts
    }

    /// All actions, in the order they were declared.
    pub fn actions(&self) -> impl ExactSizeIterator<Item = Action> + use<> {
        (0..self.0.costs.len() as u32).map(Action)
    }

    /// The action with this [`index`](Action::index).
    pub fn action(&self, index: usize) -> Option<Action> {
        (index < self.0.costs.len()).then_some(Action(index as u32))
    }

    /// The declared cost of each action.
    pub fn costs(&self) -> &[f64] {
        &self.0.costs
    }

    /// The name that the fact was declared with.
    pub fn fact_name(&self, fact: Fact) -> &str {
        self.0.fact_names.get(fact.index()).map_or("", String::as_str)
    }

    /// The name that the action was declared with.
    pub fn action_name(&self, action: Action) -> &str {
        self.0.action_names.get(action.index()).map_or("", String::as_str)
    }

    /// A need in words: `stove`, `not alarm`, `coins >= 3`.
    pub fn describe(&self, need: Need) -> String {
        let (name, Need { fact, low, high }) = (self.fact_name(need.fact), need);
        match need.bit() {
            Some(true) => name.to_owned(),
            Some(false) => format!("not {name}"),
            None if low > high => {
                format!("{name} outside its range of {} to {}", fact.min, fact.max)
            }
            None if low == high => format!("{name} == {low}"),
            None if high == fact.max => format!("{name} >= {low}"),
            None if low == fact.min => format!("{name} <= {high}"),
            None => format!("{name} from {low} to {high}"),
        }
    }

    /// Whether the action's needs hold in `state`.
    pub fn allows(&self, action: Action, state: &State) -> bool {
        action.index() < self.0.costs.len() && state.meets(&self.0.needs[action.index()])
    }

    /// Makes the action's changes to `state`, whether or not its needs hold.
    pub fn apply(&self, action: Action, state: &mut State) {
        if action.index() < self.0.costs.len() {
            self.0.apply(action.index(), &mut state.words);
        }
    }

    /// Plays an action `times` in a row, at least once, and says whether it was possible each time. A fact moves only
    /// one way meanwhile, so only the first and the last time need a test.
    #[inline]
    pub(crate) fn repeat(&self, action: Action, times: usize, state: &mut State) -> bool {
        if times > 1 {
            if !self.allows(action, state) {
                return false;
            }
            for &Change { fact, edit } in &self.0.gives[action.index()] {
                let value = match edit {
                    Edit::Set(value) => value.into(),
                    Edit::Add { amount, .. } => {
                        i64::from(state.get(fact)) + i64::from(amount) * (times as i64 - 1)
                    }
                };
                state.set(fact, value.clamp(fact.min.into(), fact.max.into()) as i32);
            }
        }
        let is_possible = self.allows(action, state);
        self.apply(action, state);
        is_possible
    }

    /// Whether each of `steps` is possible in turn and `goal` holds after the last.
    ///
    /// It plays the steps on `state`, and stops before the first that is not possible.
    pub fn replay(&self, state: &mut State, steps: &[Action], goal: &[Need]) -> bool {
        for &step in steps {
            if !self.allows(step, state) {
                return false;
            }
            self.apply(step, state);
        }
        state.meets(goal)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tables {
    pub facts: Vec<Fact>,
    pub fact_names: Vec<String>,
    /// The bits that a state uses.
    pub bits: u32,
    pub action_names: Vec<String>,
    pub costs: Vec<f64>,
    /// For each action, with the needs that keep its sums in range.
    pub needs: Lists<Need>,
    pub gives: Lists<Change>,
    /// For each fact, the actions that change it, and how.
    pub changers: Lists<(u32, Edit)>,
    pub first_adder: Option<usize>,
    pub only_bit_needs: bool,
    /// Each action's changes, when a state is one word and actions only test bits and set fields.
    pub narrow: Option<Vec<BitChanges>>,
    pub applicable: Applicable,
}

impl Tables {
    pub fn words(&self) -> usize {
        (self.bits as usize).div_ceil(64).max(1)
    }

    pub fn owns(&self, fact: Fact) -> bool {
        self.facts.get(fact.index()) == Some(&fact)
    }

    pub fn apply(&self, action: usize, words: &mut [u64]) {
        self.gives[action].iter().for_each(|change| change.apply(words));
    }
}

/// An action's changes to a state of one word.
#[derive(Clone, Copy, Debug)]
pub(super) struct BitChanges {
    pub mask: u64,
    pub value: u64,
}

impl BitChanges {
    pub fn new(changes: &[Change]) -> Self {
        let mut value = [0];
        changes.iter().for_each(|change| change.apply(&mut value));
        Self {
            mask: changes.iter().fold(0, |mask, change| mask | change.fact.mask()),
            value: value[0],
        }
    }
}
