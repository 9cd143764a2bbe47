//! Finds the ground actions that are reachable when delete effects are ignored.
//!
//! Each new fact is joined with the earlier ones, so the work follows what is reachable and not the product of the
//! parameters' types.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::atoms::Atoms;
use crate::lifted::{EQUALS, Lifted, OBJECT, Pattern, Schema, Term, UNBOUND};

const MAX_ACTIONS: usize = 500_000;
const MAX_STEPS: usize = 100_000_000;
const MAX_BYTES: usize = 400 << 20;

/// Counts steps and estimated bytes, and refuses once either passes its limit.
#[derive(Default)]
struct Budget {
    steps: usize,
    bytes: usize,
}

impl Budget {
    fn spend(&mut self, steps: usize, bytes: usize) -> Result<(), String> {
        (self.steps, self.bytes) = (self.steps + steps, self.bytes + bytes);
        if self.steps > MAX_STEPS {
            return Err(format!("grounding passes the limit of {MAX_STEPS} matching steps"));
        }
        if self.bytes > MAX_BYTES {
            return Err(format!(
                "the grounded problem passes the limit of {} MiB",
                MAX_BYTES >> 20
            ));
        }
        Ok(())
    }
}

/// The objects that a parameter can take, in ascending order.
type Choices = Rc<[u32]>;

pub struct Reachability<'l> {
    pub lifted: &'l Lifted<'l>,
    pub atoms: Atoms,
    /// The number of atoms in the initial state. They come first in `atoms`.
    pub initial: usize,
    /// For each predicate, whether an action changes it.
    pub is_fluent: Vec<bool>,
    /// Indexed by schema, then by parameter.
    choices: Vec<Vec<Choices>>,
}

/// A schema's number and the objects of its parameters.
pub type Instance = (usize, Rc<[u32]>);

/// The working state of the joins.
#[derive(Default)]
struct Join {
    budget: Budget,
    key: Vec<u32>,
    seen: FxHashSet<Instance>,
    found: Vec<Instance>,
}

pub fn explore<'l>(lifted: &'l Lifted<'l>) -> Result<(Reachability<'l>, Vec<Instance>), String> {
    let mut join = Join::default();
    let mut reach = Reachability::new(lifted, &mut join.budget)?;
    let mut triggers = vec![Vec::new(); reach.is_fluent.len()];
    for (index, schema) in lifted.schemas.iter().enumerate() {
        for (pattern, _) in schema.preconditions.iter().filter(|(_, wanted)| *wanted) {
            triggers[pattern.symbol as usize].push((index, pattern));
        }
        reach.extend(index, &mut vec![UNBOUND; schema.parameters.len()], &mut join)?;
    }
    let mut applied = 0;
    loop {
        for (schema, binding) in &join.found[applied..] {
            for (pattern, _) in lifted.schemas[*schema].effects.iter().filter(|(_, value)| *value) {
                reach.add_atom(&pattern.key(binding).collect::<Vec<_>>(), &mut join.budget)?;
            }
        }
        applied = join.found.len();
        let Some(key) = reach.atoms.index_next() else { return Ok((reach, join.found)) };
        for &(schema, pattern) in &triggers[key[0] as usize] {
            let mut binding = vec![UNBOUND; lifted.schemas[schema].parameters.len()];
            join.budget.spend(2 + key.len(), 0)?;
            if reach.bind(schema, pattern, &key, &mut binding) {
                reach.extend(schema, &mut binding, &mut join)?;
            }
        }
    }
}

impl<'l> Reachability<'l> {
    fn new(lifted: &'l Lifted<'l>, budget: &mut Budget) -> Result<Self, String> {
        let mut is_fluent = vec![false; lifted.predicates.arities.len()];
        for (pattern, _) in lifted.schemas.iter().flat_map(|schema| &schema.effects) {
            is_fluent[pattern.symbol as usize] = true;
        }
        let choices = choices(lifted, budget)?;
        let mut reach = Self { lifted, atoms: Atoms::default(), initial: 0, is_fluent, choices };
        for object in 0..lifted.objects.list.len() as u32 {
            reach.add_atom(&[EQUALS, object, object], budget)?;
        }
        for pattern in &lifted.initial {
            reach.add_atom(&pattern.key(&[]).collect::<Vec<_>>(), budget)?;
        }
        while reach.atoms.index_next().is_some() {}
        reach.initial = reach.atoms.keys.len();
        Ok(reach)
    }

    fn add_atom(&mut self, key: &[u32], budget: &mut Budget) -> Result<(), String> {
        let name = self.lifted.predicates.names.list[key[0] as usize];
        let bytes =
            if self.atoms.add(key) { self.bytes_of(name, &key[1..]) + 32 * key.len() } else { 0 };
        budget.spend(key.len(), bytes)
    }

    /// About how many bytes one atom or action takes, counting the copies made for the planner.
    fn bytes_of(&self, name: &str, objects: &[u32]) -> usize {
        let names =
            objects.iter().map(|&object| self.lifted.objects.list[object as usize].len() + 4);
        200 + 2 * (name.len() + names.sum::<usize>())
    }

    /// Binds free parameters so that `pattern` matches `key`, if their types allow. A failure may leave some bound.
    pub fn bind(&self, schema: usize, pattern: &Pattern, key: &[u32], binding: &mut [u32]) -> bool {
        pattern.terms.iter().zip(&key[1..]).all(|(&term, &object)| match term {
            _ if object == UNBOUND => true,
            Term::Parameter(index) if binding[index] == UNBOUND => {
                binding[index] = object;
                self.choices[schema][index].binary_search(&object).is_ok()
            }
            _ => term.value(binding) == object,
        })
    }

    /// Completes a binding in every possible way. Each level binds a parameter, which bounds the recursion.
    fn extend(&self, index: usize, binding: &mut [u32], join: &mut Join) -> Result<(), String> {
        let schema = &self.lifted.schemas[index];
        let mut most_selective: Option<(&Pattern, &[u32])> = None;
        join.budget.spend(1 + binding.len() / 4, 0)?;
        for (pattern, wanted) in &schema.preconditions {
            join.key.clear();
            join.key.extend(pattern.key(binding));
            join.budget.spend(join.key.len(), 0)?;
            if !join.key.contains(&UNBOUND) {
                let holds =
                    self.atoms.find(&join.key).is_some_and(|atom| atom < self.atoms.indexed);
                if holds != *wanted && (*wanted || !self.is_fluent[pattern.symbol as usize]) {
                    return Ok(());
                }
            } else if *wanted {
                let candidates = self.atoms.candidates(&join.key);
                if most_selective.is_none_or(|(_, best)| candidates.len() < best.len()) {
                    most_selective = Some((pattern, candidates));
                }
            }
        }
        if let Some((pattern, candidates)) = most_selective {
            let mut extended = binding.to_vec();
            for &atom in candidates {
                join.budget.spend(1 + pattern.terms.len(), 0)?;
                extended.copy_from_slice(binding);
                if self.bind(index, pattern, &self.atoms.keys[atom as usize], &mut extended) {
                    self.extend(index, &mut extended, join)?;
                }
            }
        } else if let Some(free) = binding.iter().position(|&object| object == UNBOUND) {
            for &object in self.choices[index][free].iter() {
                binding[free] = object;
                self.extend(index, binding, join)?;
            }
            binding[free] = UNBOUND;
        } else {
            self.record(index, binding, join)?;
        }
        Ok(())
    }

    fn record(&self, index: usize, binding: &[u32], join: &mut Join) -> Result<(), String> {
        let schema = &self.lifted.schemas[index];
        let looked_up = schema.cost_terms.iter().map(|pattern| 4 + pattern.terms.len());
        join.budget.spend(8 + looked_up.sum::<usize>(), 0)?;
        let instance = (index, Rc::from(binding));
        if self.cost(schema, binding).is_none() || !join.seen.insert(instance.clone()) {
            return Ok(());
        }
        if join.found.len() == MAX_ACTIONS {
            return Err(format!(
                "grounding `{}` passes the limit of {MAX_ACTIONS} actions",
                schema.name
            ));
        }
        join.found.push(instance);
        join.budget.spend(
            0,
            self.bytes_of(schema.name, binding)
                + 56 * (schema.preconditions.len() + schema.effects.len()),
        )
    }

    /// `None` where a cost function has no value, which in PDDL makes the action impossible.
    pub fn cost(&self, schema: &Schema, binding: &[u32]) -> Option<f64> {
        if !self.lifted.has_costs {
            return Some(1.0);
        }
        let value =
            |pattern: &Pattern| self.lifted.values.get(&pattern.key(binding).collect::<Vec<_>>());
        schema
            .cost_terms
            .iter()
            .try_fold(schema.fixed_cost, |sum, pattern| Some(sum + value(pattern)?))
    }
}

fn choices(lifted: &Lifted, budget: &mut Budget) -> Result<Vec<Vec<Choices>>, String> {
    let mut children = vec![Vec::new(); lifted.types.list.len()];
    lifted.parents.iter().for_each(|&(child, parent)| children[parent as usize].push(child));
    let mut known: FxHashMap<&[u32], Choices> = FxHashMap::default();
    for types in lifted.schemas.iter().flat_map(|schema| &schema.parameters) {
        if known.contains_key(&types[..]) {
            continue;
        }
        let (mut included, mut pending) = (vec![false; children.len()], types.clone());
        while let Some(kind) = pending.pop() {
            if !std::mem::replace(&mut included[kind as usize], true) {
                pending.extend(&children[kind as usize]);
            }
        }
        let fits = |&&(_, kind): &&(u32, u32)| included[OBJECT as usize] || included[kind as usize];
        let mut objects: Vec<_> =
            lifted.object_types.iter().filter(fits).map(|&(object, _)| object).collect();
        objects.sort_unstable();
        objects.dedup();
        budget.spend(
            children.len() + lifted.parents.len() + lifted.object_types.len(),
            4 * objects.len(),
        )?;
        known.insert(types, objects.into());
    }
    let of_schema =
        |schema: &Schema| schema.parameters.iter().map(|types| known[&types[..]].clone()).collect();
    Ok(lifted.schemas.iter().map(of_schema).collect())
}
