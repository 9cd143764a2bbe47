//! The plain data that most calls share: ids, names, vectors and values.

use std::ffi::c_char;

use wits::{Name, Value, Vec3};

use crate::pointers::{array, text};
use crate::status::{Outcome, Refusal};

/// 0 is false, and anything else is true. Wits writes 0 or 1.
pub type WitsBool = u32;

/// Names an agent or an object, or nobody with 0. After a despawn the id is dead: it never names a
/// newcomer. Its low 32 bits are a small number that no two living entities share.
pub type WitsEntityId = u64;

/// A word, such as an action, a cue or a faction, as its 64-bit FNV-1a hash; 0 for none. A word
/// gives the same name in every world and release.
pub type WitsName = u64;

/// Which field of a WitsValue counts: a WITS_VALUE_ constant.
pub type WitsValueKind = u32;

/// No entity, position, name or route.
pub const WITS_VALUE_NONE: WitsValueKind = 0;
/// `number` is 0 for false and 1 for true.
pub const WITS_VALUE_BOOL: WitsValueKind = 1;
/// `number` holds a number, an int, or a duration in seconds.
pub const WITS_VALUE_NUMBER: WitsValueKind = 2;
/// `name` holds a name or a route.
pub const WITS_VALUE_NAME: WitsValueKind = 3;
/// `entity` holds an entity.
pub const WITS_VALUE_ENTITY: WitsValueKind = 4;
/// `position` holds a position.
pub const WITS_VALUE_POSITION: WitsValueKind = 5;

/// A point or a direction, with y up. A 2D game uses x and z.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WitsVec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

/// What a memory key, a param or an argument holds. Wits writes 0 in the fields that do not count.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WitsValue {
    pub kind: WitsValueKind,
    pub position: WitsVec3,
    pub number: f64,
    pub name: WitsName,
    pub entity: WitsEntityId,
}

/// An argument of an event, or a first value of a key.
#[repr(C)]
pub struct WitsNamedValue {
    pub name: *const c_char,
    pub value: WitsValue,
}

impl From<Vec3> for WitsVec3 {
    fn from(Vec3 { x, y, z }: Vec3) -> Self {
        Self { x, y, z }
    }
}

impl From<WitsVec3> for Vec3 {
    fn from(WitsVec3 { x, y, z }: WitsVec3) -> Self {
        Self { x, y, z }
    }
}

impl From<Value> for WitsValue {
    fn from(value: Value) -> Self {
        let none = Self::default();
        match value {
            Value::Bool(flag) => Self { kind: WITS_VALUE_BOOL, number: flag.into(), ..none },
            Value::Number(number) => Self { kind: WITS_VALUE_NUMBER, number, ..none },
            Value::Name(name) => Self { kind: WITS_VALUE_NAME, name: name.into(), ..none },
            Value::Entity(id) => Self { kind: WITS_VALUE_ENTITY, entity: id.into(), ..none },
            Value::Position(at) => Self { kind: WITS_VALUE_POSITION, position: at.into(), ..none },
            _ => none,
        }
    }
}

impl WitsValue {
    pub(crate) fn read(self) -> Outcome<Value> {
        Ok(match self.kind {
            WITS_VALUE_NONE => Value::None,
            WITS_VALUE_BOOL => (self.number != 0.0).into(),
            WITS_VALUE_NUMBER => self.number.into(),
            WITS_VALUE_NAME => Name::from(self.name).into(),
            WITS_VALUE_ENTITY => wits::EntityId::from(self.entity).into(),
            WITS_VALUE_POSITION => Vec3::from(self.position).into(),
            kind => return Err(Refusal::constant(kind, "WITS_VALUE_")),
        })
    }
}

pub(crate) unsafe fn named_values<'a>(
    first: *const WitsNamedValue,
    count: usize,
    name: &str,
) -> Outcome<Vec<(&'a str, Value)>> {
    let read = |named: &WitsNamedValue| Ok((text(named.name, "name")?, named.value.read()?));
    array(first, count, name)?.iter().map(read).collect()
}

pub(crate) unsafe fn points<'a>(
    first: *const WitsVec3,
    count: usize,
    name: &str,
) -> Outcome<&'a [Vec3]> {
    // Both are three floats, `repr(C)`.
    const { assert!(size_of::<Vec3>() == size_of::<WitsVec3>() && align_of::<Vec3>() == 4) };
    array(first.cast(), count, name)
}

/// The name of a word; 0 for null, for "" and for text that is not UTF-8.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_name(word: *const c_char) -> WitsName {
    text(word, "word").map_or(0, |word| Name::new(word).into())
}

/// True or false, as a value.
#[unsafe(no_mangle)]
pub extern "C" fn wits_value_bool(flag: WitsBool) -> WitsValue {
    Value::from(flag != 0).into()
}

/// A number, an int, or a duration in seconds, as a value.
#[unsafe(no_mangle)]
pub extern "C" fn wits_value_number(number: f64) -> WitsValue {
    Value::from(number).into()
}

/// A name or a route, as a value.
#[unsafe(no_mangle)]
pub extern "C" fn wits_value_name(name: WitsName) -> WitsValue {
    Value::from(Name::from(name)).into()
}

/// An entity, as a value.
#[unsafe(no_mangle)]
pub extern "C" fn wits_value_entity(entity: WitsEntityId) -> WitsValue {
    Value::from(wits::EntityId::from(entity)).into()
}

/// A position, as a value.
#[unsafe(no_mangle)]
pub extern "C" fn wits_value_position(position: WitsVec3) -> WitsValue {
    Value::from(Vec3::from(position)).into()
}
