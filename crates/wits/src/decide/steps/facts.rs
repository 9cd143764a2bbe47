//! Memory keys and derived values as the integers that a search works on, with their tests and
//! changes.

use crate::base::StateHasher;
use crate::brain::{Context, Expr, Key, Type, Value};

/// The largest number that a need or a gift may name. Twice it fits an `i32` with room to spare.
pub(super) const LARGEST: f64 = 1e8;

/// Reads one fact.
pub(crate) struct Sensor {
    pub name: String,
    pub read: Expr,
    /// The key that `read` reads, if it is a bool.
    pub(super) flag: Option<Key>,
    /// Some step gives it.
    pub is_given: bool,
    /// The lowest and the highest code, at which a sum stops.
    pub range: [i64; 2],
    /// For a fact that is neither a bool nor a number: the values that the file names.
    pub(super) named: Vec<Value>,
    /// It is compared with an argument or set to one, so other values must be told apart too.
    pub(super) is_open: bool,
}

/// A test of one fact.
#[derive(Clone, Copy)]
pub(crate) struct Need {
    pub fact: u32,
    /// Its place in [`Facts::wording`](super::Facts::wording).
    pub wording: u32,
    /// The codes that pass, both included.
    pub low: i32,
    pub high: i32,
    /// The task's argument from whose code `low` and `high` count.
    pub(super) argument: Option<u8>,
}

/// What a step's success does to one fact.
pub(crate) struct Gift {
    pub fact: u32,
    /// None for a derived fact.
    pub key: Option<Key>,
    pub adds: bool,
    /// With an argument, a sum has its sign here.
    pub(super) value: Value,
    pub(super) code: i64,
    pub(super) argument: Option<u8>,
}

impl Sensor {
    #[inline]
    pub fn sense(&self, context: &Context) -> i64 {
        let Some(key) = &self.flag else { return self.evaluate(context) };
        context.frame.watch.key(key);
        key.flag(context.memory).into()
    }

    #[inline(never)]
    fn evaluate(&self, context: &Context) -> i64 {
        match self.read.ty() {
            Type::Bool => context.truth(&self.read).into(),
            ty if ty.is_numeric() => number_code(context.number(&self.read), ty),
            _ => self.code(context.value(&self.read)),
        }
    }

    /// A whole number n is 2n, and all that lies between it and the next is 2n + 1. So comparisons
    /// with whole numbers are exact for real ones too.
    #[inline(never)]
    pub(super) fn code(&self, value: Value) -> i64 {
        match value {
            Value::Bool(flag) => flag.into(),
            Value::Number(number) => number_code(number, self.read.ty()),
            _ => match self.named.iter().position(|named| *named == value) {
                Some(at) => at as i64 + 1,
                None if self.is_open => (StateHasher::of(&value) >> 2 | 1 << 62) as i64,
                None => 0,
            },
        }
    }
}

#[inline]
pub(super) fn number_code(number: f64, ty: Type) -> i64 {
    let number = number.clamp(-2.0 * LARGEST, 2.0 * LARGEST);
    let whole = number as i64;
    // The floor plus the ceiling, without the calls that those are on some processors.
    let beyond = i64::from(number > whole as f64) - i64::from(number < whole as f64);
    if ty == Type::Int { whole } else { 2 * whole + beyond }
}

fn argument(arguments: &[Value], at: u8) -> Value {
    arguments.get(usize::from(at)).copied().unwrap_or_default()
}

impl Need {
    /// Whether it holds where its fact has this code.
    #[inline(always)]
    pub fn accepts<'a>(
        &self,
        mut code: i64,
        sensors: &[Sensor],
        arguments: impl Fn() -> &'a [Value],
    ) -> bool {
        if let Some(at) = self.argument {
            code = code.saturating_sub(sensors[self.fact as usize].code(argument(arguments(), at)));
        }
        i64::from(self.low) <= code && code <= i64::from(self.high)
    }
}

impl Gift {
    fn value(&self, arguments: &[Value]) -> Value {
        match (self.argument.map(|at| argument(arguments, at)), self.value) {
            (Some(Value::Number(amount)), Value::Number(sign)) => (amount * sign).into(),
            (given, fixed) => given.unwrap_or(fixed),
        }
    }

    /// The code that it gives its fact, or adds to it.
    #[inline]
    pub fn code(&self, sensors: &[Sensor], arguments: &[Value]) -> i64 {
        match self.argument {
            None => self.code,
            Some(_) => sensors[self.fact as usize].code(self.value(arguments)),
        }
    }

    /// The fact's code after this gift. Only a sum depends on `before`.
    #[inline]
    pub fn after(&self, before: i64, sensors: &[Sensor], arguments: &[Value]) -> i64 {
        if !self.adds && self.argument.is_none() {
            return self.code;
        }
        let [min, max] = sensors[self.fact as usize].range;
        let start = if self.adds { before } else { 0 };
        start.saturating_add(self.code(sensors, arguments)).min(max).max(min)
    }

    pub(super) fn write(&self, arguments: &[Value], context: &mut Context) {
        let Some(key) = &self.key else { return };
        let value = match self.value(arguments) {
            Value::Number(amount) if self.adds => {
                (context.get(key).number().unwrap_or_default() + amount).into()
            }
            value => value,
        };
        context.set(key, value);
    }
}
