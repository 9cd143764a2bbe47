//! The named values of a brain, which can be tuned while it runs.

use serde::{Deserialize, Serialize};

use crate::brain::{Brain, Key, Role, Type, Value};

/// A param, a stat or a memory key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tunable {
    /// A state's own param is named `state.param`.
    pub name: String,
    /// Whether it is a param, a stat or a memory key.
    pub scope: Scope,
    /// What it holds.
    pub ty: Type,
    /// The value that its file gives it.
    pub start: Value,
    /// The range from which each new agent draws it.
    pub random: Option<[f64; 2]>,
    /// Its `min` and `max`, or the ends of all numbers.
    pub bounds: [f64; 2],
}

/// The section of a brain file that a tunable belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scope {
    /// All agents on the brain share it.
    Param,
    /// The designer sets it for each agent.
    Stat,
    /// The brain and the game write it.
    Memory,
}

/// Params and stats come in the order of their files.
pub(super) fn of(brain: &Brain) -> Vec<Tunable> {
    let program = brain.program();
    let params = program.params.iter();
    let mut tunables: Vec<_> = params
        .map(|param| tunable(&param.name, Scope::Param, param.key, param.start, None))
        .collect();
    for (role, scope) in [(Role::Stat, Scope::Stat), (Role::Memory, Scope::Memory)] {
        let mut slots: Vec<_> =
            program.slots.iter().filter(|(_, slot)| slot.role == role).collect();
        slots.sort_by_key(|(_, slot)| slot.key.offset);
        tunables.extend(slots.into_iter().map(|(name, slot)| {
            let start = slot.key.read(&program.block, Default::default(), Default::default());
            tunable(name, scope, slot.key, start, slot.random)
        }));
    }
    tunables
}

fn tunable(name: &str, scope: Scope, key: Key, start: Value, random: Option<[f64; 2]>) -> Tunable {
    let bounds = key.bounds().into_inner().into();
    Tunable { name: name.into(), scope, ty: key.ty(), start, random, bounds }
}
