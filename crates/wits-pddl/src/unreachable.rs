//! Explains why grounding found a goal unreachable. The search cannot explain it, because the
//! actions at fault were never grounded.

use crate::lifted::UNBOUND;
use crate::reachability::Reachability;

const MAX_CHAIN: usize = 32;
/// How many patterns and atoms to check before the explanation is cut short.
const MAX_STEPS: usize = 10_000_000;

/// The facts from the goal's `key`, which can never be true, down to the cause.
pub fn explain(reach: &Reachability, key: Vec<u32>) -> Vec<String> {
    let (mut chain, mut steps) = (vec![(key, true)], 0);
    while chain.len() < MAX_CHAIN
        && let Some(cause) = cause(reach, &chain, &mut steps)
    {
        chain.push(cause);
    }
    let describe = |(key, wanted): &(Vec<u32>, bool)| {
        format!("{}{}", if *wanted { "" } else { "not " }, reach.lifted.format_atom(key))
    };
    chain.iter().map(describe).collect()
}

/// A precondition that never holds, of an action that would achieve the chain's last fact.
fn cause(
    reach: &Reachability,
    chain: &[(Vec<u32>, bool)],
    steps: &mut usize,
) -> Option<(Vec<u32>, bool)> {
    let (missing, _) = chain.last().filter(|(_, wanted)| *wanted)?;
    for (index, schema) in reach.lifted.schemas.iter().enumerate() {
        for (effect, _) in
            schema.effects.iter().filter(|(effect, value)| *value && effect.symbol == missing[0])
        {
            let mut binding = vec![UNBOUND; schema.parameters.len()];
            if !reach.bind(index, effect, missing, &mut binding) {
                continue;
            }
            for (pattern, wanted) in &schema.preconditions {
                let precondition = (pattern.key(&binding).collect::<Vec<_>>(), *wanted);
                let candidates = reach.atoms.candidates(&precondition.0);
                *steps += 8 * precondition.0.len() + candidates.len();
                if *steps > MAX_STEPS {
                    return None;
                }
                let matches = |&atom: &u32| {
                    reach.bind(
                        index,
                        pattern,
                        &reach.atoms.keys[atom as usize],
                        &mut binding.clone(),
                    )
                };
                let never = match wanted {
                    true => !candidates.iter().any(matches),
                    false => {
                        !reach.is_fluent[pattern.symbol as usize]
                            && reach.atoms.find(&precondition.0).is_some()
                    }
                };
                if never && !chain.contains(&precondition) {
                    return Some(precondition);
                }
            }
        }
    }
    None
}
