//! Adds, removes and describes agents and objects.

use std::ffi::c_char;

use wits::{Error, Spawn, World};

use crate::brain::known_brain;
use crate::defaults::{amount, count};
use crate::pointers::{self, Out, fill_ids, fill_text, optional_text};
use crate::sized::{self, SizeTagged};
use crate::status::{Outcome, Refusal, WitsStatus};
use crate::values::{WitsBool, WitsEntityId, WitsName, WitsNamedValue, WitsVec3, named_values};
use crate::world::{WitsWorld, change, read};

/// What sort of entity to add: a WITS_SPAWN_ constant.
pub type WitsSpawnSort = u32;

/// A character that Wits runs. It needs a `brain`.
pub const WITS_SPAWN_AGENT: WitsSpawnSort = 0;
/// A character with no brain, such as the player.
pub const WITS_SPAWN_CHARACTER: WitsSpawnSort = 1;
/// A thing, such as an apple or a log.
pub const WITS_SPAWN_OBJECT: WitsSpawnSort = 2;
/// A solid thing, such as a barrel, which agents steer around and never enter.
pub const WITS_SPAWN_PROP: WitsSpawnSort = 3;
/// A group, which has no body. Its `label` is its name. It may have a `brain` that gives orders.
// The numbers below it are left for sorts that have a body.
pub const WITS_SPAWN_GROUP: WitsSpawnSort = 8;

/// Describes an entity for wits_world_spawn. A field left 0 or null takes the default that it names.
#[repr(C)]
pub struct WitsSpawn {
    /// sizeof(WitsSpawn).
    pub size: u32,
    /// An agent.
    pub sort: WitsSpawnSort,
    /// For an agent or a group, the name of a brain that the world has been given.
    pub brain: *const c_char,
    /// What it is, for `is(x, kind)`; its brain's name.
    pub kind: *const c_char,
    /// What the trace calls it; its id.
    pub label: *const c_char,
    /// Its side; none, which is neutral to all.
    pub faction: *const c_char,
    /// Where it starts.
    pub position: WitsVec3,
    /// The way it looks; +x.
    pub facing: WitsVec3,
    /// Its size on the ground; that of its brain, or of its sort.
    pub radius: f32,
    /// Scales the range at which others see it; 1.
    pub visibility: f32,
    /// How many agents can claim it at once, up to 65535; 1.
    pub slots: i32,
    /// Lets agents walk through a character.
    pub is_passable: WitsBool,
    /// First values, as wits_world_set would give them.
    pub values: *const WitsNamedValue,
    pub value_count: usize,
}

unsafe impl SizeTagged for WitsSpawn {
    const LAST_REQUIRED: usize = std::mem::offset_of!(Self, value_count);
}

impl WitsSpawn {
    unsafe fn read(self, world: &World) -> Outcome<Spawn> {
        let label = optional_text(self.label, "label")?;
        let brain = || known_brain(world, pointers::text(self.brain, "brain")?);
        let mut spawn = match self.sort {
            WITS_SPAWN_AGENT => Spawn::agent(brain()?),
            WITS_SPAWN_GROUP if self.brain.is_null() => Spawn::group(label.unwrap_or_default()),
            WITS_SPAWN_GROUP => Spawn::group_with_brain(label.unwrap_or_default(), brain()?),
            WITS_SPAWN_CHARACTER => Spawn::character(""),
            WITS_SPAWN_OBJECT => Spawn::object(""),
            WITS_SPAWN_PROP => Spawn::prop(""),
            sort => return Err(Refusal::constant(sort, "WITS_SPAWN_")),
        };
        if spawn.brain().is_none() && !self.brain.is_null() {
            return Err(Refusal::argument("only an agent or a group can have a `brain`"));
        }
        spawn = spawn.at(self.position.into()).facing(self.facing.into());
        if let Some(kind) = optional_text(self.kind, "kind")? {
            spawn = spawn.kind(kind);
        }
        if let Some(label) = label {
            spawn = spawn.label(label);
        }
        if let Some(faction) = optional_text(self.faction, "faction")? {
            spawn = spawn.faction(faction);
        }
        if let Some(radius) = amount(self.radius) {
            spawn = spawn.radius(radius);
        }
        if let Some(visibility) = amount(self.visibility) {
            spawn = spawn.visibility(visibility);
        }
        if let Some(slots) = count(self.slots, "slots")? {
            spawn = spawn.slots(slots);
        }
        if self.is_passable != 0 {
            spawn = spawn.solid(false);
        }
        let values = named_values(self.values, self.value_count, "values")?;
        Ok(values.into_iter().fold(spawn, |spawn, (key, value)| spawn.set(key, value)))
    }
}

/// What anyone can tell of an entity.
#[repr(C)]
pub struct WitsBody {
    /// Set it to sizeof(WitsBody) first.
    pub size: u32,
    /// Where the game last put it.
    pub position: WitsVec3,
    /// The way it looks, of length 1.
    pub facing: WitsVec3,
    /// Units a second, from its last two positions.
    pub velocity: WitsVec3,
    pub radius: f32,
    pub visibility: f32,
    pub faction: WitsName,
    pub kind: WitsName,
    /// How many agents can claim it at once.
    pub slots: u32,
    /// Whether it has a brain.
    pub is_agent: WitsBool,
    /// Whether it is a thing and not a character.
    pub is_object: WitsBool,
    /// Whether agents keep clear of it.
    pub is_solid: WitsBool,
}

unsafe impl SizeTagged for WitsBody {
    const LAST_REQUIRED: usize = std::mem::offset_of!(Self, is_solid);
}

/// The body of a living entity, for the queries that in Rust give nothing for a dead one.
pub(crate) fn living(world: &World, id: WitsEntityId) -> Outcome<&wits::Body> {
    Ok(world.body(id.into()).ok_or(Error::Dead(id.into()))?)
}

/// Adds an agent, an object or a group. An agent senses and thinks in the next step. `id` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_spawn(
    world: *mut WitsWorld,
    spawn: *const WitsSpawn,
    id: *mut WitsEntityId,
) -> WitsStatus {
    change(world, |world| {
        let spawn = sized::read(spawn, "spawn")?.read(world)?;
        Out::optional(id, "id")?.give(world.spawn(spawn)?)
    })
}

/// Removes an entity. The next step publishes the cancels of an agent's requests.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_despawn(world: *mut WitsWorld, id: WitsEntityId) -> WitsStatus {
    change(world, |world| Ok(world.despawn(id.into())?))
}

/// Describes a living entity.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_body(
    world: *const WitsWorld,
    id: WitsEntityId,
    body: *mut WitsBody,
) -> WitsStatus {
    read(world, |world| {
        let found = living(world, id)?;
        let found = WitsBody {
            size: 0,
            position: found.position.into(),
            facing: found.facing.into(),
            velocity: found.velocity.into(),
            radius: found.radius,
            visibility: found.visibility,
            faction: found.faction.into(),
            kind: found.kind.into(),
            slots: found.slots.into(),
            is_agent: world.mind(found.id).is_ok().into(),
            is_object: found.is_object.into(),
            is_solid: found.is_solid.into(),
        };
        sized::write(body, "body", &found)
    })
}

/// Whether an id names a living entity.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_exists(
    world: *const WitsWorld,
    id: WitsEntityId,
    exists: *mut WitsBool,
) -> WitsStatus {
    read(world, |world| Out::new(exists, "exists")?.give(world.body(id.into()).is_some()))
}

/// Lists every living entity but the groups, which wits_world_groups lists.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_entities(
    world: *const WitsWorld,
    ids: *mut WitsEntityId,
    capacity: usize,
    count: *mut usize,
) -> WitsStatus {
    read(world, |world| fill_ids(ids, capacity, count, world.bodies().map(|it| it.id)))
}

/// The first living entity with this label, or 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_find(
    world: *const WitsWorld,
    label: *const c_char,
    id: *mut WitsEntityId,
) -> WitsStatus {
    read(world, |world| {
        Out::new(id, "id")?.give(world.find(pointers::text(label, "label")?).unwrap_or_default())
    })
}

/// An entity's label, or "".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_label(
    world: *const WitsWorld,
    id: WitsEntityId,
    text: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> WitsStatus {
    read(world, |world| {
        fill_text(text, capacity, length, world.label(living(world, id)?.id).unwrap_or_default())
    })
}
