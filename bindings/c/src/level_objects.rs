//! The spawn points, routes and props that a designer placed on a level.

use std::ffi::{CString, c_char};

use wits::{Value, Vec2, Vec3};
use wits_levels::{Object, Property};

use crate::buffer::c_string;
use crate::level::WitsLevel;
use crate::pointers::{Out, borrow};
use crate::sized::{self, SizeTagged};
use crate::status::{Refusal, WitsStatus, guarded};
use crate::values::{WitsBool, WitsValue, WitsVec3};

/// A value that a designer put on an object. A list gives one of these for each of its items.
#[repr(C)]
pub struct WitsProperty {
    pub name: *const c_char,
    /// Null unless it is text.
    pub text: *const c_char,
    /// Text is given here as a name, and another object as the number of its index.
    pub value: WitsValue,
}

/// Something placed on a level. Its pointers are valid until the level is freed.
#[repr(C)]
pub struct WitsObject {
    /// Set it to sizeof(WitsObject) first.
    pub size: u32,
    /// Whether the last of `points` joins the first.
    pub is_closed: WitsBool,
    /// Its center, or the first point of a route.
    pub position: WitsVec3,
    /// Its whole width along x and depth along z; zero for a point or a route.
    pub dimensions: WitsVec3,
    /// Its own name, or "".
    pub name: *const c_char,
    /// What kind of thing it is, such as "guard" or "route", or "".
    pub class_name: *const c_char,
    /// Its route or outline, as wits_world_set_route takes it.
    pub points: *const WitsVec3,
    pub point_count: usize,
    pub properties: *const WitsProperty,
    pub property_count: usize,
}

unsafe impl SizeTagged for WitsObject {
    const LAST_REQUIRED: usize = std::mem::offset_of!(Self, property_count);
}

/// The objects as C sees them, and the memory that they point into.
#[derive(Default)]
pub(crate) struct Objects {
    all: Vec<WitsObject>,
    texts: Vec<CString>,
    points: Vec<Vec<WitsVec3>>,
    properties: Vec<Vec<WitsProperty>>,
}

fn on_ground(point: Vec2) -> Vec3 {
    Vec3::new(point.x, 0.0, point.y)
}

impl Objects {
    pub(crate) fn new(objects: &[Object]) -> Self {
        let mut kept = Self::default();
        for object in objects {
            let points = Vec::from_iter(object.points.iter().map(|at| on_ground(*at).into()));
            let mut properties = Vec::new();
            for (name, property) in &object.properties {
                let name = kept.keep(name);
                kept.flatten(name, property, &mut properties);
            }
            let object = WitsObject {
                size: 0,
                is_closed: object.closed.into(),
                position: on_ground(object.position).into(),
                dimensions: on_ground(object.size).into(),
                name: kept.keep(&object.name),
                class_name: kept.keep(&object.class),
                points: points.as_ptr(),
                point_count: points.len(),
                properties: properties.as_ptr(),
                property_count: properties.len(),
            };
            kept.all.push(object);
            kept.points.push(points);
            kept.properties.push(properties);
        }
        kept
    }

    fn keep(&mut self, text: &str) -> *const c_char {
        self.texts.push(c_string(text));
        self.texts[self.texts.len() - 1].as_ptr()
    }

    fn flatten(&mut self, name: *const c_char, property: &Property, all: &mut Vec<WitsProperty>) {
        let mut text = std::ptr::null();
        let value: Value = match property {
            Property::List(items) => {
                return items.iter().for_each(|item| self.flatten(name, item, all));
            }
            Property::Bool(flag) => (*flag).into(),
            Property::Number(number) => (*number).into(),
            Property::Point(point) => on_ground(*point).into(),
            Property::Object(index) => (*index as f64).into(),
            Property::Text(word) => {
                text = self.keep(word);
                wits::Name::new(word).into()
            }
            _ => Value::None,
        };
        all.push(WitsProperty { name, text, value: value.into() });
    }
}

/// How many objects its file had.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_level_object_count(
    level: *const WitsLevel,
    count: *mut usize,
) -> WitsStatus {
    guarded(|| Out::new(count, "count")?.give(borrow(level, "level")?.objects.all.len()))
}

/// One of them, in the order of the file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_level_object(
    level: *const WitsLevel,
    index: usize,
    object: *mut WitsObject,
) -> WitsStatus {
    guarded(|| {
        let all = &borrow(level, "level")?.objects.all;
        let beyond = || format!("`index` is {index}, but the level has {} objects", all.len());
        sized::write(object, "object", all.get(index).ok_or_else(|| Refusal::argument(beyond()))?)
    })
}
