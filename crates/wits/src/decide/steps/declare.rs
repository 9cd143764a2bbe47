//! Reads `needs` and `gives`, and declares each fact where it is first named.

use std::collections::BTreeMap;

use super::facts::{Gift, LARGEST, Need, Sensor, number_code};
use crate::brain::{Compiler, Expr, Meaning, Spec, Type, Value};

/// The arguments of the task that is being read. A planner's actions have none.
type Takes<'a> = &'a [(String, Type)];

/// The facts of a node that is being compiled.
#[derive(Default)]
pub(crate) struct Facts {
    pub sensors: Vec<Sensor>,
    /// Each need, in the words of the file.
    pub wording: Vec<(Need, String)>,
    by_name: BTreeMap<String, Option<u32>>,
}

impl Facts {
    pub fn needs(&mut self, map: &Spec, takes: Takes, compiler: &mut Compiler) -> Vec<Need> {
        let first = self.wording.len();
        for (name, test) in map.entries() {
            self.need(name, test, takes, compiler);
        }
        self.wording[first..].iter().map(|(need, _)| *need).collect()
    }

    fn need(
        &mut self,
        name: &Spec,
        test: &Spec,
        takes: Takes,
        compiler: &mut Compiler,
    ) -> Option<()> {
        let fact = self.fact(name, takes, compiler)?;
        let (sensor, wording) = (&mut self.sensors[fact as usize], &mut self.wording);
        let mut add = |[low, high]: [i32; 2], argument, text| {
            wording.push((Need { fact, wording: wording.len() as u32, low, high, argument }, text));
        };
        if !test.is_map() {
            if let Some(at) = sensor.argument(test.word(), test, takes, compiler) {
                add([0, 0], Some(at), format!("{name} == {test}"));
                return Some(());
            }
            let value =
                sensor.constant(test, compiler.compared_with(&sensor.read, test), compiler)?;
            let text = match value {
                Value::Bool(true) => name.to_string(),
                Value::Bool(false) => format!("not {name}"),
                _ => format!("{name} == {test}"),
            };
            add([sensor.code(value) as i32; 2], None, text);
            return Some(());
        }
        let (mut low, mut high, mut words) = (i32::MIN, i32::MAX, Vec::new());
        for (comparison, bound) in test.entries() {
            let text = format!("{} {bound}", comparison.word().replace('_', " "));
            let passing = |code: i32| match comparison.word() {
                "at_least" => [code, i32::MAX],
                "above" => [code + 1, i32::MAX],
                "at_most" => [i32::MIN, code],
                _ => [i32::MIN, code - 1],
            };
            sensor.check_numeric(bound, compiler)?;
            if let Some(at) = sensor.argument(bound.word(), bound, takes, compiler) {
                add(passing(0), Some(at), format!("{name} {text}"));
                continue;
            }
            let value = sensor.amount(bound, compiler)?;
            let [from, to] = passing(sensor.code(value) as i32);
            (low, high) = (low.max(from), high.min(to));
            words.push(text);
        }
        if test.entries().is_empty() || low > high {
            let message = if low > high { "no number passes this" } else { "this tests nothing" };
            compiler.problems().add(test, message);
        }
        if !words.is_empty() {
            add([low, high], None, format!("{name} {}", words.join(" and ")));
        }
        Some(())
    }

    pub(super) fn gift(
        &mut self,
        (name, spec): &(Spec, Spec),
        takes: Takes,
        compiler: &mut Compiler,
    ) -> Option<Gift> {
        let fact = self.fact(name, takes, compiler)?;
        let sensor = &mut self.sensors[fact as usize];
        sensor.is_given = true;
        let key = if compiler.is_derived(name.word()) { None } else { Some(compiler.key(name)?) };
        let (adds, spec) = (spec.is_map(), spec.short_for("add").given()?);
        if adds {
            sensor.check_numeric(spec, compiler)?;
        }
        let negated = spec.word().strip_prefix('-').filter(|_| adds).map(str::trim);
        let argument = sensor.argument(negated.unwrap_or(spec.word()), spec, takes, compiler);
        let value = match argument {
            Some(_) => Value::from(if negated.is_some() { -1 } else { 1 }),
            None if adds => sensor.amount(spec, compiler)?,
            None => sensor.constant(spec, compiler.written_to(&sensor.read, spec), compiler)?,
        };
        let [min, max] = bounds(&sensor.read);
        let is_outside = value.number().is_some_and(|number| number < min || number > max);
        if is_outside && !adds && argument.is_none() {
            let message = format!("this lies outside the `min` and `max` of `{name}`");
            compiler.problems().add(spec, message);
            return None;
        }
        Some(Gift { fact, key, adds, value, code: sensor.code(value), argument })
    }

    fn fact(&mut self, name: &Spec, takes: Takes, compiler: &mut Compiler) -> Option<u32> {
        compiler.resolved_name(name, Meaning::Value);
        if takes.iter().any(|(argument, _)| argument == name.word()) {
            let message = format!("`{name}` is an argument, and cannot be a fact");
            compiler.problems().add_with_help(name, message, "test it under `when`");
            return None;
        }
        if !self.by_name.contains_key(name.word()) {
            let index = self.declare(name, compiler);
            self.by_name.insert(name.word().into(), index);
        }
        self.by_name[name.word()]
    }

    fn declare(&mut self, name: &Spec, compiler: &mut Compiler) -> Option<u32> {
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
            Type::Bool => [0, 1],
            ty if ty.is_numeric() => bounds(&read).map(|bound| number_code(bound, ty)),
            _ => [0, 1 << 20],
        };
        let (name, flag) = (name.word().into(), read.as_key().filter(|key| key.ty() == Type::Bool));
        let (named, is_given, is_open) = (Vec::new(), false, false);
        self.sensors.push(Sensor { name, read, flag, is_given, range, named, is_open });
        Some(self.sensors.len() as u32 - 1)
    }
}

fn bounds(read: &Expr) -> [f64; 2] {
    read.as_key().map_or([f64::MIN, f64::MAX], |key| key.bounds().into_inner().into())
}

impl Sensor {
    /// The place of the argument that a word names, if it names one.
    fn argument(
        &mut self,
        word: &str,
        spec: &Spec,
        takes: Takes,
        compiler: &mut Compiler,
    ) -> Option<u8> {
        let at = takes.iter().rposition(|(name, _)| name == word)?;
        compiler.resolved_name(spec, Meaning::Bound);
        let wanted = if self.read.ty().is_numeric() { Type::Int } else { self.read.ty() };
        if takes[at].1 != wanted {
            let message =
                format!("`{word}` is {}, and `{}` needs {wanted}", takes[at].1, self.name);
            compiler.problems().add(spec, message);
        }
        if wanted.blank() == Value::None {
            (self.is_open, self.range[1]) = (true, i64::MAX);
        }
        Some(at as u8)
    }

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
                let has_code = matches!(value, Value::Bool(_) | Value::Number(_));
                if !has_code && !self.named.contains(&value) {
                    self.named.push(value);
                }
                return Some(value);
            }
        };
        compiler.problems().add_with_help(spec, message, help);
        None
    }

    fn amount(&mut self, spec: &Spec, compiler: &mut Compiler) -> Option<Value> {
        self.constant(spec, compiler.expression(spec, self.read.ty()), compiler)
    }

    fn check_numeric(&self, spec: &Spec, compiler: &mut Compiler) -> Option<()> {
        let (name, ty) = (&self.name, self.read.ty());
        if !ty.is_numeric() {
            compiler.problems().add(spec, format!("`{name}` is {ty}, and this needs a number"));
        }
        ty.is_numeric().then_some(())
    }
}
