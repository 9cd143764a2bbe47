//! The named values of a brain, each with a range for its slider and the place that declares it.

use serde::{Deserialize, Serialize};

use super::write::Declarations;
use crate::base::MinMax;
use crate::brain::{Brain, Key, Role, Type, Value};

/// A param, a stat or a memory key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dial {
    /// A state's own param is named `state.param`.
    pub name: String,
    /// Who has a value of it.
    pub scope: Scope,
    /// What it holds.
    pub ty: Type,
    /// As its file has it.
    pub start: Value,
    /// The range from which each new agent draws it.
    pub random: Option<[f64; 2]>,
    /// Its `min` and `max`, or the ends of all numbers.
    pub bounds: [f64; 2],
    /// What a slider should span: its bounds, or else round numbers about its start.
    pub range: [f64; 2],
    /// Where its value is written. None for a memory key.
    pub declaration: Option<Declaration>,
}

/// The section of a brain file that a dial belongs to.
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

/// The place in a file of a param or a stat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Declaration {
    /// One of the blueprint's sources.
    pub file: String,
    /// From 1.
    pub line: usize,
    /// Why no value can be written back there, if none can.
    pub obstacle: Option<String>,
}

/// Params and stats come in the order of their files.
pub(super) fn of(brain: &Brain, sources: &[(String, String)]) -> Vec<Dial> {
    let program = brain.program();
    let params = program.params.iter();
    let mut dials: Vec<_> =
        params.map(|param| dial(&param.name, Scope::Param, param.key, param.start, None)).collect();
    for (role, scope) in [(Role::Stat, Scope::Stat), (Role::Memory, Scope::Memory)] {
        let mut slots: Vec<_> =
            program.slots.iter().filter(|(_, slot)| slot.role == role).collect();
        slots.sort_by_key(|(_, slot)| slot.key.offset);
        dials.extend(slots.into_iter().map(|(name, slot)| {
            let start = slot.key.read(&program.block, Default::default(), Default::default());
            dial(name, scope, slot.key, start, slot.random)
        }));
    }
    if let Ok(declarations) = Declarations::read(sources) {
        dials.iter_mut().for_each(|dial| dial.declaration = declarations.of(dial));
    }
    dials
}

fn dial(name: &str, scope: Scope, key: Key, start: Value, random: Option<[f64; 2]>) -> Dial {
    let (bounds, ty) = (<[f64; 2]>::from(key.bounds().into_inner()), key.ty());
    let usual = random.unwrap_or([start.number().unwrap_or(0.0); 2]);
    let range = range(bounds, usual, if ty == Type::Int { 10.0 } else { 0.0 });
    Dial { name: name.into(), scope, ty, start, random, bounds, range, declaration: None }
}

/// An open end lies at a round number of at least twice the usual size, or at 0 if the usual
/// values are all on its other side.
fn range([min, max]: [f64; 2], [low, high]: [f64; 2], least: f64) -> [f64; 2] {
    let size = (2.0 * low.abs().at_least(high.abs())).at_least(least).at_most(1e300);
    let power = if size > 0.0 { 10f64.powf(size.log10().floor()) } else { 1.0 };
    let round = [1.0, 2.0, 5.0].map(|step| step * power).into_iter().find(|round| *round >= size);
    let reach = round.unwrap_or(10.0 * power);
    let open_low = if low < 0.0 || max <= 0.0 { -reach } else { 0.0 };
    [if min > f64::MIN { min } else { open_low }, if max < f64::MAX { max } else { reach }]
}
