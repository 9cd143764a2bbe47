//! One saved mind, which refers to its brain's description.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::base::{EntityId, Name, Rng, Tick};
use crate::brain::memory::Drift;
use crate::brain::program::Slot;
use crate::brain::run::{DynamicState, Held};
use crate::brain::{Hold, Intent, Mind, Outcome, Type, Value};

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedMind {
    /// One for each of the description's keys.
    pub(super) keys: Vec<SavedValue>,
    /// The value of each local, node by node. Storage is listed in the same order.
    pub(super) locals: Vec<Value>,
    pub(super) storage: Vec<ByteBuf>,
    /// Parents before their children.
    pub(super) running: Vec<Running>,
    pub(super) restarts: Vec<usize>,
    /// Each as its name and arguments.
    pub(super) events: Vec<(Name, Vec<(Name, Value)>)>,
    pub holds: Vec<SavedHold>,
    pub(super) last_hold: u32,
    pub(super) rng: Rng,
    pub stunned_ticks: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum SavedValue {
    Is(Value),
    List(Vec<EntityId>),
    Drifts { start: f64, since: Tick, per_second: f64 },
}

#[derive(Serialize, Deserialize)]
pub(super) struct Running {
    pub node: usize,
    /// Packed apart, so that one which a later version of its node cannot read spoils no more.
    pub state: ByteBuf,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedHold {
    pub hold: Hold,
    pub node: usize,
    pub intent: Intent,
    pub args: Vec<(Name, Value)>,
    pub is_published: bool,
    pub outcome: Option<Outcome>,
}

impl SavedMind {
    /// What cannot be packed is left empty, and named in `fault`.
    pub fn of(mind: &Mind, fault: &mut Option<String>) -> Self {
        // A loaded mind is awake, so nothing that only serves sleep is kept.
        let Mind {
            brain,
            block,
            dynamic,
            rng,
            paused,
            now,
            rate,
            id: _,
            watch: _,
            needs_upkeep: _,
        } = mind;
        let DynamicState { inbox, holds, storage, restarts, issued, holds_changed: _, notes: _ } =
            &**dynamic;
        let program = brain.program();
        let mut packed = |path: &str, packed: Result<Vec<u8>, String>| {
            let note = |error| *fault = Some(format!("{path} of `{}`: {error}", brain.name()));
            ByteBuf::from(packed.map_err(note).unwrap_or_default())
        };
        let keys = program.keys().map(|(_, Slot { key, .. })| {
            if key.ty == Type::List {
                return SavedValue::List(key.list(block, dynamic).into());
            } else if !key.drifts {
                return SavedValue::Is(key.read(block, *now, *rate));
            }
            let Drift { start, since, per_second, .. } = key.drift(block);
            SavedValue::Drifts { start, since, per_second }
        });
        let locals = program.outline.iter().flat_map(|node| &node.locals);
        let storages = (program.outline.iter())
            .flat_map(|node| node.storages.iter().map(move |index| (node, *index)));
        let stored = |at| storage.get(at).unwrap_or(&*program.storages[at]);
        let holds = holds.iter().map(|(held, args)| {
            let Held { hold, owner, intent, is_published, outcome } = *held;
            let (node, args) = (owner as usize, args.0.into());
            SavedHold { hold, node, intent, args, is_published, outcome }
        });
        Self {
            keys: keys.collect(),
            locals: locals.map(|(_, key)| key.read(block, *now, *rate)).collect(),
            storage: storages.map(|(node, at)| packed(&node.path, stored(at).save())).collect(),
            running: (mind.running().rev())
                .map(|(compiled, states)| {
                    let (node, state) =
                        (compiled.index as usize, compiled.behavior.save(compiled, states));
                    Running { node, state: packed(&program.outline[node].path, state) }
                })
                .collect(),
            restarts: restarts.iter().map(|node| *node as usize).collect(),
            events: inbox.iter().map(|(event, args)| (*event, args.0.into())).collect(),
            holds: holds.collect(),
            last_hold: *issued,
            rng: rng.clone(),
            stunned_ticks: *paused,
        }
    }
}
