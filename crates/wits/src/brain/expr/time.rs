//! Numbers that change with time, and the functions that give them. Comparing such a number gives a
//! deadline, so the agent sleeps until the answer can change. Any other reading keeps it awake.

use super::{Arithmetic, Call, Comparison, Function, Op, Reader};
use crate::brain::Type::{self, Duration, Entity, Int, Number};
use crate::brain::{Env, Signal};
use crate::scene::{Calendar, Topic};

/// A number, and how it goes on changing until the agent wakes.
#[derive(Clone, Copy)]
pub(crate) struct Trend {
    value: f64,
    per_second: f64,
}

impl Trend {
    fn still(value: f64) -> Self {
        Self { value, per_second: 0.0 }
    }

    /// Wakes the agent no later than the first tick on which the number can reach or leave `level`.
    fn wake_at_level(self, level: f64, reader: &Reader) {
        let (Env { now, rate, .. }, ahead) = (reader.frame.env, level - self.value);
        let seconds = ahead / self.per_second;
        if seconds.is_finite() && seconds >= 0.0 {
            // Rounding can bring the crossing forward.
            let ticks = seconds * f64::from(rate.per_second()) * (1.0 - 1e-9) - 1e-3;
            reader.frame.watch.wake_at(now.plus((ticks as u64).max(1)));
        }
    }

    /// Wakes the agent when the number passes a multiple of `period`.
    fn wake_at_multiple(self, period: f64, reader: &Reader) {
        let within = Self { value: self.value.rem_euclid(period), ..self };
        within.wake_at_level(if self.per_second > 0.0 { period.abs() } else { 0.0 }, reader);
    }

    fn remainder(self, period: f64, reader: &Reader) -> Self {
        self.wake_at_multiple(period, reader);
        Self { value: Arithmetic::Remainder.apply(self.value, period), ..self }
    }

    pub(super) fn floor(self, reader: &Reader) -> Self {
        self.wake_at_multiple(1.0, reader);
        Self::still(self.value.floor())
    }

    /// The number, for any use but a comparison.
    pub(super) fn read(self, reader: &Reader) -> f64 {
        if self.per_second != 0.0 {
            reader.frame.stay_awake();
        }
        self.value
    }
}

impl Op {
    pub(super) fn trend(&self, reader: &Reader) -> Trend {
        match self {
            Self::Call(function, args, depth) => match function.trend {
                Some(trend) => trend(&Call { reader, args, depth: *depth }),
                None => Trend::still(self.number(reader)),
            },
            Self::If(condition, then, otherwise) => {
                if condition.truth(reader) { then } else { otherwise }.trend(reader)
            }
            Self::Arithmetic(operator, left, right) => {
                let (left, right) = (left.trend(reader), right.trend(reader));
                let [is_left_still, is_right_still] = [left, right].map(|it| it.per_second == 0.0);
                let per_second = match operator {
                    _ if is_left_still && is_right_still => 0.0,
                    Arithmetic::Add => left.per_second + right.per_second,
                    Arithmetic::Subtract => left.per_second - right.per_second,
                    Arithmetic::Multiply if is_left_still => left.value * right.per_second,
                    Arithmetic::Multiply if is_right_still => left.per_second * right.value,
                    Arithmetic::Divide if is_right_still => left.per_second / right.value,
                    Arithmetic::Remainder if is_right_still => {
                        return left.remainder(right.value, reader);
                    }
                    _ => f64::NAN,
                };
                // Where two changes cancel out, rounding still stirs the last bits.
                if !per_second.is_finite() || per_second == 0.0 && !is_left_still {
                    reader.frame.stay_awake();
                }
                Trend { value: operator.apply(left.value, right.value), per_second }
            }
            _ => Trend::still(self.number(reader)),
        }
    }
}

pub(super) fn compare(test: Comparison, left: &Op, right: &Op, reader: &Reader) -> bool {
    let (left, right) = (left.trend(reader), right.trend(reader));
    let per_second = left.per_second - right.per_second;
    Trend { per_second, ..left }.wake_at_level(right.value, reader);
    // Rounding decides between two that run level, and may decide otherwise on the next tick.
    if per_second == 0.0 && left.per_second != 0.0 && (left.value - right.value).abs() < 1e-6 {
        reader.frame.stay_awake();
    }
    test.holds(left.value, right.value)
}

fn timed(name: &str, takes: &[Type], gives: Type, trend: fn(&Call) -> Trend) -> Function {
    let body = move |call: &Call| trend(call).read(call.reader).into();
    Function { trend: Some(trend), is_timed: true, ..Function::new(name, takes, gives, body) }
}

pub(super) fn all() -> [Function; 4] {
    [
        timed("now", &[], Duration, |call| {
            let env = call.reader.frame.env;
            Trend { value: env.rate.seconds(env.now.0), per_second: 1.0 }
        })
        .about("The game time since the world began. It may be written `now`."),
        timed("hour", &[], Number, |call| hours(call).remainder(24.0, call.reader)).about(
            "The time of day, from 0 up to 24: 6.5 is half past six. It may be written `hour`.",
        ),
        timed("day", &[], Int, |call| {
            let hours = hours(call);
            hours.wake_at_multiple(24.0, call.reader);
            Trend::still(hours.value.div_euclid(24.0))
        })
        .about("How many midnights have passed. It may be written `day`."),
        Function { needs_senses: true, ..timed("age", &[Entity], Duration, age) }
            .about("The time since it was last seen or heard; infinite if forgotten."),
    ]
}

/// The function behind `since(key)`. Its argument is the time of the last write, or negative.
pub(crate) fn since() -> Function {
    timed("since", &[Number], Duration, |call| {
        let (Env { now, rate, .. }, written) = (call.reader.frame.env, call.number(0));
        if written < 0.0 {
            return Trend::still(f64::INFINITY);
        }
        let tick = (written * f64::from(rate.per_second())).round() as u64;
        Trend { value: rate.seconds(now.0.saturating_sub(tick)), per_second: 1.0 }
    })
}

fn hours(call: &Call) -> Trend {
    let Env { scene, now, rate, .. } = call.reader.frame.env;
    let calendar = scene.map_or(Calendar::default(), |scene| scene.calendar);
    call.reader.frame.watch.topic(Topic::CALENDAR);
    Trend { value: calendar.hours_at(now, rate), per_second: calendar.hours_per_second() }
}

fn age(call: &Call) -> Trend {
    let Env { now, rate, .. } = call.reader.frame.env;
    let Some(contact) = call.reader.perception(Signal::Contacts).contact(call.entity(0)) else {
        return Trend::still(f64::INFINITY);
    };
    // A look at what stands still renews the contact with no signal.
    if contact.is_visible {
        call.reader.frame.stay_awake();
    }
    call.reader.frame.watch.signal(Signal::Places);
    Trend { value: rate.seconds(now.since(contact.sensed_at)), per_second: 1.0 }
}
