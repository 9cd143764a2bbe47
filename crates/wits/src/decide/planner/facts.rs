//! Turns memory keys and derived values into the search's bounded integers.

use std::collections::BTreeMap;

use super::plan::{Change, DomainBuilder, Fact, Need};
use crate::brain::{Compiler, Context, Expr, Key, Spec, Type, Value};

/// The largest number that a need or a gift may name. Twice it fits an `i32` with room to spare.
const LARGEST: f64 = 1e8;

/// Reads one fact.
pub(super) struct Sensor {
    pub fact: Fact,
    pub read: Expr,
    /// For a fact that is neither a bool nor a number: the values that the planner names.
    named: Vec<Value>,
}

/// What an action's success does to one fact.
pub(super) struct FactEffect {
    pub fact: Fact,
    /// None for a derived fact.
    pub key: Option<Key>,
    pub value: Value,
    pub adds: bool,
}

impl Sensor {
    pub fn sense(&self, context: &Context) -> i32 {
        self.code(context.value(&self.read))
    }

    /// A whole number n is 2n, and all that lies between it and the next is 2n + 1. So comparisons
    /// with whole numbers are exact for real ones too.
    pub fn code(&self, value: Value) -> i32 {
        match value {
            Value::Bool(flag) => flag.into(),
            Value::Number(number) => number_code(number, self.read.ty()),
            _ => self.named.iter().position(|named| *named == value).map_or(0, |at| at as i32 + 1),
        }
    }
}

fn number_code(number: f64, ty: Type) -> i32 {
    let number = number.clamp(-2.0 * LARGEST, 2.0 * LARGEST);
    (if ty == Type::Int { number } else { number.floor() + number.ceil() }) as i32
}

impl FactEffect {
    pub fn write(&self, context: &mut Context) {
        let Some(key) = &self.key else { return };
        let value = match (self.adds, self.value) {
            (true, Value::Number(amount)) => {
                (context.get(key).number().unwrap_or_default() + amount).into()
            }
            _ => self.value,
        };
        context.set(key, value);
    }
}

/// The facts of a planner that is being compiled, each declared where it is first named.
#[derive(Default)]
pub(super) struct Facts {
    pub domain: DomainBuilder,
    pub sensors: Vec<Sensor>,
    pub wording: Vec<(Need, String)>,
    by_name: BTreeMap<String, Option<usize>>,
}

impl Facts {
    pub fn needs(&mut self, map: &Spec, compiler: &mut Compiler) -> Vec<Need> {
        map.entries().iter().filter_map(|(name, test)| self.need(name, test, compiler)).collect()
    }

    fn need(&mut self, name: &Spec, test: &Spec, compiler: &mut Compiler) -> Option<Need> {
        let sensor = self.sensor(name, compiler)?;
        let fact = sensor.fact;
        let (need, text) = if test.is_map() {
            let (mut low, mut high, mut words) = (i32::MIN, i32::MAX, Vec::new());
            for (comparison, bound) in test.entries() {
                let bound_value = sensor.amount(name, bound, compiler)?;
                let code = sensor.code(bound_value);
                match comparison.word() {
                    "at_least" => low = low.max(code),
                    "above" => low = low.max(code + 1),
                    "at_most" => high = high.min(code),
                    _ => high = high.min(code - 1),
                }
                words.push(format!("{} {bound}", comparison.word().replace('_', " ")));
            }
            if words.is_empty() || low > high {
                let message =
                    if low > high { "no number passes this" } else { "this tests nothing" };
                compiler.problems().add(test, message);
            }
            (fact.between(low, high), format!("{name} {}", words.join(" and ")))
        } else {
            let value =
                sensor.constant(test, compiler.compared_with(&sensor.read, test), compiler)?;
            let text = match value {
                Value::Bool(true) => name.to_string(),
                Value::Bool(false) => format!("not {name}"),
                _ => format!("{name} == {test}"),
            };
            (fact.is(sensor.code(value)), text)
        };
        self.wording.push((need, text));
        Some(need)
    }

    pub fn effect(
        &mut self,
        (name, spec): &(Spec, Spec),
        compiler: &mut Compiler,
    ) -> Option<(FactEffect, Change)> {
        let sensor = self.sensor(name, compiler)?;
        let key = if compiler.is_derived(name.word()) { None } else { Some(compiler.key(name)?) };
        let (fact, adds) = (sensor.fact, spec.is_map());
        if adds {
            let value = sensor.amount(name, spec["add"].given()?, compiler)?;
            return Some((
                FactEffect { fact, key, value, adds },
                fact.adds_clamped(sensor.code(value)),
            ));
        }
        let value = sensor.constant(spec, compiler.written_to(&sensor.read, spec), compiler)?;
        let [min, max] = bounds(&sensor.read);
        if value.number().is_some_and(|number| number < min || number > max) {
            compiler
                .problems()
                .add(spec, format!("this lies outside the `min` and `max` of `{name}`"));
            return None;
        }
        Some((FactEffect { fact, key, value, adds }, fact.becomes(sensor.code(value))))
    }

    fn sensor(&mut self, name: &Spec, compiler: &mut Compiler) -> Option<&mut Sensor> {
        if !self.by_name.contains_key(name.word()) {
            let index = self.declare(name, compiler);
            self.by_name.insert(name.word().into(), index);
        }
        self.sensors.get_mut(self.by_name[name.word()]?)
    }

    fn declare(&mut self, name: &Spec, compiler: &mut Compiler) -> Option<usize> {
        let read = compiler.any_expression(name);
        if read.is_broken() {
            return None;
        }
        let is_word = !name.word().contains(|letter: char| {
            letter.is_whitespace() || letter.is_ascii_punctuation() && letter != '_'
        });
        if !is_word || read.is_random() || read.ty() == Type::List {
            let message = format!("`{name}` cannot be a fact");
            let help = "a fact is a memory key or a derived value, and neither random nor a list; \
                        give an expression a name under `derived`";
            compiler.problems().add_with_help(name, message, help);
            return None;
        }
        let range = match read.ty() {
            Type::Bool => 0..=1,
            ty if ty.is_numeric() => {
                let [min, max] = bounds(&read).map(|bound| number_code(bound, ty));
                min..=max
            }
            _ => 0..=1 << 20,
        };
        let fact = self.domain.int(name.word(), range);
        self.sensors.push(Sensor { fact, read, named: Vec::new() });
        Some(self.sensors.len() - 1)
    }
}

fn bounds(read: &Expr) -> [f64; 2] {
    read.as_key().map_or([f64::MIN, f64::MAX], |key| key.bounds().into_inner().into())
}

impl Sensor {
    /// The value of an expression of the fact's type, which must be fixed.
    fn constant(&mut self, spec: &Spec, expr: Expr, compiler: &mut Compiler) -> Option<Value> {
        let help =
            "name the test under `derived`, such as `rich: coins > price`, and use that fact";
        let message = match expr.as_constant() {
            _ if expr.is_broken() => return None,
            None => "the planner needs a fixed value here".into(),
            Some(Value::Number(number)) if number.fract() != 0.0 || number.abs() > LARGEST => {
                format!("the planner needs a whole number here, within {LARGEST} of 0")
            }
            Some(value) => {
                if !matches!(value, Value::Bool(_) | Value::Number(_)) && self.code(value) == 0 {
                    self.named.push(value);
                }
                return Some(value);
            }
        };
        compiler.problems().add_with_help(spec, message, help);
        None
    }

    /// The same where only a number makes sense.
    fn amount(&mut self, name: &Spec, spec: &Spec, compiler: &mut Compiler) -> Option<Value> {
        let ty = self.read.ty();
        if !ty.is_numeric() {
            compiler.problems().add(spec, format!("`{name}` is {ty}, and this needs a number"));
            return None;
        }
        self.constant(spec, compiler.expression(spec, ty), compiler)
    }
}
