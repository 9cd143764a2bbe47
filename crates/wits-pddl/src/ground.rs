//! Turns the reachable instances of a domain's actions into a task.

use crate::lifted::{Lifted, Literal};
use crate::{GroundAction, Task, reachability, unreachable};

pub fn ground(lifted: &Lifted) -> Result<Task, String> {
    let (mut reach, mut instances) = reachability::explore(lifted)?;
    instances.sort_unstable();
    let goal_keys = || {
        lifted.goal.iter().map(|(pattern, wanted)| (pattern.key(&[]).collect::<Vec<_>>(), *wanted))
    };
    let unreached = goal_keys().find(|(key, wanted)| *wanted && reach.atoms.find(key).is_none());
    let obstacle = unreached.map(|(key, _)| unreachable::explain(&reach, key)).unwrap_or_default();

    // Facts are the atoms that actions change, and the goal's. The others are constant.
    let mut is_fact: Vec<_> =
        reach.atoms.keys.iter().map(|key| reach.is_fluent[key[0] as usize]).collect();
    for (key, _) in goal_keys() {
        match reach.atoms.find(&key) {
            Some(atom) => is_fact[atom] = true,
            None => is_fact.push(reach.atoms.add(&key)),
        }
    }
    let mut task = Task { obstacle, ..Task::default() };
    let mut facts = vec![None; is_fact.len()];
    for atom in (0..facts.len()).filter(|&atom| is_fact[atom]) {
        facts[atom] = Some(task.facts.len());
        task.facts.push((lifted.format_atom(&reach.atoms.keys[atom]), atom < reach.initial));
    }

    let resolve = |literals: &[Literal], binding: &[u32]| {
        let mut key = Vec::new();
        let fact = |(pattern, value): &Literal| {
            key.clear();
            key.extend(pattern.key(binding));
            Some((facts[reach.atoms.find(&key)?]?, *value))
        };
        let mut resolved: Vec<_> = literals.iter().filter_map(fact).collect();
        resolved.sort_unstable_by_key(|&(fact, value)| (fact, !value));
        resolved.dedup();
        resolved
    };
    task.goal = resolve(&lifted.goal, &[]);
    for (schema, binding) in instances {
        let schema = &lifted.schemas[schema];
        let Some(cost) = reach.cost(schema, &binding) else { continue };
        let mut effects = resolve(&schema.effects, &binding);
        // An action that both deletes and adds a fact leaves it true, and true sorts first.
        effects.dedup_by_key(|&mut (fact, _)| fact);
        let name = lifted.format_call(schema.name, &binding);
        task.actions.push(GroundAction {
            name,
            cost,
            preconditions: resolve(&schema.preconditions, &binding),
            effects,
        });
    }
    Ok(task)
}
