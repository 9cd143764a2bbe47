//! A grounded problem as plain data, and its conversion for the planner.

use wits::plan::{Domain, Need, PlanError, State};

/// A problem with no variables left. A `(usize, bool)` is an index into `facts` and a value.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Task {
    /// Each fact's name, such as `at ball1 rooma`, and its value at the start.
    pub facts: Vec<(String, bool)>,
    /// In the order of the domain file, then of the objects.
    pub actions: Vec<GroundAction>,
    /// What must hold at the end.
    pub goal: Vec<(usize, bool)>,
    /// If grounding alone shows the goal impossible: the facts from one of the goal's down to the cause.
    pub obstacle: Vec<String>,
}

/// An action with an object for each parameter.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GroundAction {
    /// Such as `pick ball1 rooma left`.
    pub name: String,
    /// What it adds to the plan's cost.
    pub cost: f64,
    /// What must hold before it.
    pub preconditions: Vec<(usize, bool)>,
    /// What holds after it.
    pub effects: Vec<(usize, bool)>,
}

impl Task {
    /// Drops the facts and actions that cannot affect the goal. The cheapest plan costs the same.
    pub fn pruned(mut self) -> Self {
        let mut achievers = vec![[Vec::new(), Vec::new()]; self.facts.len()];
        for (index, action) in self.actions.iter_mut().enumerate() {
            action.effects.retain(|effect| {
                action
                    .preconditions
                    .binary_search_by_key(&(effect.0, !effect.1), |need| (need.0, !need.1))
                    .is_err()
            });
            action
                .effects
                .iter()
                .for_each(|&(fact, value)| achievers[fact][usize::from(value)].push(index));
        }
        let always = |(fact, value): (usize, bool)| {
            self.facts[fact].1 == value && achievers[fact][usize::from(!value)].is_empty()
        };
        let (mut wanted, mut useful) =
            (vec![[false; 2]; self.facts.len()], vec![false; self.actions.len()]);
        let mut pending = self.goal.clone();
        while let Some((fact, value)) = pending.pop() {
            if !always((fact, value))
                && !std::mem::replace(&mut wanted[fact][usize::from(value)], true)
            {
                for &action in &achievers[fact][usize::from(value)] {
                    if !std::mem::replace(&mut useful[action], true) {
                        pending.extend(&self.actions[action].preconditions);
                    }
                }
            }
        }

        let mut task = Self { obstacle: self.obstacle, ..Self::default() };
        let mut new_indices = vec![None; self.facts.len()];
        for (index, fact) in
            self.facts.into_iter().enumerate().filter(|&(index, _)| wanted[index] != [false; 2])
        {
            new_indices[index] = Some(task.facts.len());
            task.facts.push(fact);
        }
        let renumber = |list: Vec<(usize, bool)>| {
            list.into_iter().filter_map(|(fact, value)| Some((new_indices[fact]?, value))).collect()
        };
        task.goal = renumber(self.goal);
        for (action, _) in self.actions.into_iter().zip(useful).filter(|&(_, useful)| useful) {
            task.actions.push(GroundAction {
                preconditions: renumber(action.preconditions),
                effects: renumber(action.effects),
                ..action
            });
        }
        task
    }

    /// The planner's domain, with facts and actions in the same order, then the starting state and the goal.
    pub fn compile(&self) -> Result<(Domain, State, Vec<Need>), PlanError> {
        let mut builder = Domain::builder();
        let facts: Vec<_> = self.facts.iter().map(|(name, _)| builder.bool(name)).collect();
        let need = |&(fact, value): &(usize, bool)| facts[fact].is(value);
        for action in &self.actions {
            let effects = action.effects.iter().map(|&(fact, value)| facts[fact].becomes(value));
            builder.action(
                &action.name,
                action.cost,
                action.preconditions.iter().map(need),
                effects,
            );
        }
        let domain = builder.build()?;
        let mut state = domain.state();
        facts.iter().zip(&self.facts).for_each(|(&fact, (_, value))| state.set(fact, *value));
        Ok((domain, state, self.goal.iter().map(need).collect()))
    }
}
