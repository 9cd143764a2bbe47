//! Turns variants into the values of Wits, and back.

use godot::builtin::AnyDictionary;
use godot::prelude::*;
use wits::{EntityId, Type, Value};

use crate::fault::{Fallible, describe};
use crate::space::{Space, vector};
use crate::stage::Stage;

impl Stage {
    /// An entity is given as its body, or as its agent or stimulus.
    pub fn value(&mut self, given: &Variant) -> Fallible<Value> {
        Ok(match given.get_type() {
            VariantType::NIL => Value::None,
            VariantType::BOOL => given.booleanize().into(),
            VariantType::INT | VariantType::FLOAT => given.try_to_relaxed::<f64>()?.into(),
            VariantType::STRING | VariantType::STRING_NAME => {
                self.world.name(&given.to_string()).into()
            }
            VariantType::OBJECT if !given.booleanize() => Value::None,
            VariantType::OBJECT => {
                let node = given.try_to().map_err(|_| format!("`{given}` is not a node"))?;
                let id = self.ids.get(&Gd::<Node>::instance_id(&node));
                (*id.ok_or_else(|| format!("{} is not in this world", describe(&node)))?).into()
            }
            _ => vector(given, self.pixels_per_unit).map(Value::from).map_err(|_| {
                format!("`{given}` is not a number, a bool, a string, a vector, a node or null")
            })?,
        })
    }

    pub fn values(&mut self, given: &AnyDictionary) -> Fallible<Vec<(String, Value)>> {
        given.iter_shared().map(|(key, value)| Ok((key.to_string(), self.value(&value)?))).collect()
    }

    pub fn variant(&self, value: Value, space: Space) -> Variant {
        match value {
            Value::Bool(flag) => flag.to_variant(),
            Value::Number(number) => number.to_variant(),
            Value::Name(name) => self.word(name).to_variant(),
            Value::Entity(id) => self
                .registrations
                .get(&id)
                .map(|registration| registration.body.node())
                .to_variant(),
            Value::Position(point) => space.to_godot(point),
            _ => Variant::nil(),
        }
    }

    /// A key's value. That of an `int` key is an int.
    pub fn get(&self, id: EntityId, key: &str) -> Fallible<Variant> {
        let value = self.world.get(id, key)?;
        let ty = self.world.mind(id).and_then(|mind| mind.brain().key(key)).map(|key| key.ty());
        Ok(match (value, ty) {
            (Value::Number(number), Ok(Type::Int)) => (number as i64).to_variant(),
            _ => self.variant(value, self.space(id)),
        })
    }

    pub fn set(&mut self, id: EntityId, key: &str, given: &Variant) -> Fallible<()> {
        let value = self.value(given)?;
        Ok(self.world.set(id, key, value)?)
    }

    pub fn space(&self, id: EntityId) -> Space {
        self.registrations.get(&id).map_or(Space::Deep, |registration| registration.body.space())
    }
}
