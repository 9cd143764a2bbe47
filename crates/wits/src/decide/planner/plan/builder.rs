//! Collects facts and actions, checks them, and compiles them into a domain.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::applicable::Applicable;
use super::domain::{BitChanges, Tables};
use super::error::is_cost;
use super::fact::Edit;
use super::{Action, Change, Domain, Fact, Need, PlanError};

/// Collects the facts and actions of a [`Domain`]. Mistakes are reported by [`build`](Self::build).
#[derive(Clone, Debug, Default)]
pub struct DomainBuilder {
    tables: Tables,
}

impl DomainBuilder {
    /// Declares a fact that is true or false.
    pub fn bool(&mut self, name: impl Into<String>) -> Fact {
        self.int(name, 0..=1)
    }

    /// Declares a fact that is a whole number in `range`.
    pub fn int(&mut self, name: impl Into<String>, range: RangeInclusive<i32>) -> Fact {
        let tables = &mut self.tables;
        let (min, max) = range.into_inner();
        let mut fact = Fact { index: tables.facts.len() as u32, offset: tables.bits, min, max };
        if fact.offset % 64 + fact.width() > 64 {
            fact.offset = fact.offset.next_multiple_of(64);
        }
        tables.bits = fact.offset + fact.width();
        tables.facts.push(fact);
        tables.fact_names.push(name.into());
        fact
    }

    /// Declares an action. `cost` applies in every search that brings no costs of its own.
    pub fn action(
        &mut self,
        name: impl Into<String>,
        cost: f64,
        needs: impl IntoIterator<Item = Need>,
        gives: impl IntoIterator<Item = Change>,
    ) -> Action {
        let tables = &mut self.tables;
        needs.into_iter().for_each(|need| tables.needs.push(need));
        for change in gives {
            tables.gives.push(change);
            if let Some(room) = change.room() {
                tables.needs.push(room);
            }
        }
        tables.needs.close();
        tables.gives.close();
        tables.costs.push(cost);
        tables.action_names.push(name.into());
        Action(tables.costs.len() as u32 - 1)
    }

    /// Checks everything and builds the search's tables.
    pub fn build(self) -> Result<Domain, PlanError> {
        let mut tables = self.tables;
        check(&tables)?;
        let gives = &tables.gives;
        let edits = |action: usize| {
            gives[action].iter().map(move |to| (to.fact.index(), (action as u32, to.edit)))
        };
        tables.changers.group(tables.facts.len(), (0..gives.len()).flat_map(edits));
        tables.first_adder = (0..gives.len())
            .find(|&action| gives[action].iter().any(|change| change.edit.is_add()));
        tables.only_bit_needs = tables.needs.items.iter().all(|need| need.bit().is_some());
        if tables.words() == 1 && tables.first_adder.is_none() && tables.only_bit_needs {
            tables.narrow = Some(
                (0..tables.costs.len())
                    .map(|action| BitChanges::new(&tables.gives[action]))
                    .collect(),
            );
        }
        tables.applicable = Applicable::new(&tables.needs, &tables.gives, tables.bits as usize);
        Ok(Domain(Arc::new(tables)))
    }
}

fn check(tables: &Tables) -> Result<(), PlanError> {
    let name = |fact: Fact| tables.fact_names[fact.index()].clone();
    if let Some(&fact) = tables.facts.iter().find(|fact| fact.min > fact.max) {
        return Err(PlanError::EmptyRange { fact: name(fact) });
    }
    let needed = tables.needs.items.iter().map(|need| need.fact);
    if !needed
        .chain(tables.gives.items.iter().map(|change| change.fact))
        .all(|fact| tables.owns(fact))
    {
        return Err(PlanError::OtherDomain);
    }
    let mut last_changer = vec![None; tables.facts.len()];
    for (index, (action, &cost)) in tables.action_names.iter().zip(&tables.costs).enumerate() {
        if !is_cost(cost) {
            return Err(PlanError::Cost { action: action.clone(), cost });
        }
        for &Change { fact, edit } in &tables.gives[index] {
            if last_changer[fact.index()].replace(index) == Some(index) {
                return Err(PlanError::ChangedTwice { action: action.clone(), fact: name(fact) });
            }
            if let Edit::Set(value) = edit
                && !(fact.min..=fact.max).contains(&value)
            {
                return Err(PlanError::OutOfRange {
                    action: action.clone(),
                    fact: name(fact),
                    value,
                });
            }
        }
    }
    Ok(())
}
