//! The named values of a brain, which can be tuned while it runs.

use serde::{Deserialize, Serialize};

use crate::brain::{Brain, Key, Param, Role, Type, Value};

/// A param, a stat or a memory key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tunable {
    /// A state's own param is named `state.param`.
    pub name: String,
    /// Whether it is a param, a stat or a memory key.
    pub role: Role,
    /// What it holds.
    pub ty: Type,
    /// The value that its file gives it.
    pub start: Value,
    /// The range from which each new agent draws it.
    pub random: Option<[f64; 2]>,
    /// Its `min` and `max`, or the ends of all numbers.
    pub bounds: [f64; 2],
}

/// Params and stats come in the order of their files.
pub(super) fn of(brain: &Brain) -> Vec<Tunable> {
    let program = brain.program();
    let param = |it: &Param| tunable(&it.name, Role::Param, it.key, it.start, None);
    let mut tunables: Vec<_> = program.params.iter().map(param).collect();
    for role in [Role::Stat, Role::Memory] {
        let mut slots: Vec<_> = program.keys().filter(|(_, slot)| slot.role == role).collect();
        slots.sort_by_key(|(_, slot)| slot.key.offset);
        tunables.extend(slots.into_iter().map(|(name, slot)| {
            let start = slot.key.read(&program.block, Default::default(), Default::default());
            tunable(name, role, slot.key, start, slot.random)
        }));
    }
    tunables
}

fn tunable(name: &str, role: Role, key: Key, start: Value, random: Option<[f64; 2]>) -> Tunable {
    let bounds = key.bounds().into_inner().into();
    Tunable { name: name.into(), role, ty: key.ty(), start, random, bounds }
}
