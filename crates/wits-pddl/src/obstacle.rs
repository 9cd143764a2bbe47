//! Explains a goal that grounding found out of reach. The search cannot, because the actions at fault were never made.

use crate::lifted::FREE;
use crate::reach::Reach;

const MAX_CHAIN: usize = 32;
/// Patterns and atoms to look at before settling for a shorter explanation.
const MAX_LOOKS: usize = 10_000_000;

/// The facts from the goal's `key`, which can never be true, down to the cause.
pub fn trace(reach: &Reach, key: Vec<u32>) -> Vec<String> {
    let (mut chain, mut looks) = (vec![(key, true)], 0);
    while chain.len() < MAX_CHAIN
        && let Some(cause) = cause(reach, &chain, &mut looks)
    {
        chain.push(cause);
    }
    let spell = |(key, wanted): &(Vec<u32>, bool)| {
        format!("{}{}", if *wanted { "" } else { "not " }, reach.lifted.spell_atom(key))
    };
    chain.iter().map(spell).collect()
}

/// A need that never holds, of an action that would give the chain's last fact.
fn cause(reach: &Reach, chain: &[(Vec<u32>, bool)], looks: &mut usize) -> Option<(Vec<u32>, bool)> {
    let (missing, _) = chain.last().filter(|(_, wanted)| *wanted)?;
    for (index, schema) in reach.lifted.schemas.iter().enumerate() {
        for (gift, _) in
            schema.gives.iter().filter(|(gift, value)| *value && gift.symbol == missing[0])
        {
            let mut binding = vec![FREE; schema.parameters.len()];
            if !reach.bind(index, gift, missing, &mut binding) {
                continue;
            }
            for (pattern, wanted) in &schema.needs {
                let need = (pattern.key(&binding).collect::<Vec<_>>(), *wanted);
                let candidates = reach.atoms.candidates(&need.0);
                *looks += 8 * need.0.len() + candidates.len();
                if *looks > MAX_LOOKS {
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
                        !reach.changing[pattern.symbol as usize]
                            && reach.atoms.find(&need.0).is_some()
                    }
                };
                if never && !chain.contains(&need) {
                    return Some(need);
                }
            }
        }
    }
    None
}
