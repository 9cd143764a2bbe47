//! Typed slots in an agent's block of words, and values that drift with time.

use glam::Vec3;

use super::{Type, Value};
use crate::base::{EntityId, Name, Tick, TickRate};

/// A memory key or a stat of one brain, resolved to its slot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Key {
    /// The first word. A position takes two; a drifting value takes three: start, tick and rate.
    pub(crate) word: u32,
    /// The layout of the brain that gave it to the game. Keys inside a brain leave it 0.
    pub(crate) brain: u32,
    pub(crate) ty: Type,
    pub(crate) drifts: bool,
    pub(crate) min: f64,
    pub(crate) max: f64,
}

/// The bits of x in a position that is none: a NaN, which no stored position has.
const NOWHERE: u64 = u32::MAX as u64;

impl Key {
    pub(crate) fn new(ty: Type) -> Self {
        Self { word: 0, brain: 0, ty, drifts: false, min: f64::MIN, max: f64::MAX }
    }

    /// The type of what it holds.
    pub fn ty(&self) -> Type {
        self.ty
    }

    /// The lowest and the highest number that it can hold.
    pub fn bounds(&self) -> [f64; 2] {
        [self.min, self.max]
    }

    /// Gives the key the next free words of `block`, and writes `start` there.
    pub(crate) fn placed(mut self, block: &mut Vec<u64>, start: Value) -> Self {
        self.word = block.len() as u32;
        let words = if self.drifts { 3 } else { 1 + usize::from(self.ty == Type::Position) };
        block.resize(block.len() + words, 0);
        self.write(block, start, Tick(0), TickRate::default());
        self
    }

    #[inline]
    pub(crate) fn read(&self, block: &[u64], now: Tick, rate: TickRate) -> Value {
        let at = self.word as usize;
        let word = block[at];
        match self.ty {
            _ if self.drifts => Value::Number(self.drift(block).at(now, rate)),
            Type::Number | Type::Int | Type::Duration => Value::Number(f64::from_bits(word)),
            Type::Bool => Value::Bool(word != 0),
            Type::Name | Type::Route => Name(word).into(),
            Type::Entity => EntityId::from(word).into(),
            Type::Position if word != NOWHERE => Value::Position(Vec3::from_array(
                [word, word >> 32, block[at + 1]].map(|bits| f32::from_bits(bits as u32)),
            )),
            Type::Position | Type::List => Value::None,
        }
    }

    /// Stores the nearest value that the key can hold, and says whether that changed it.
    #[inline]
    pub(crate) fn write(&self, block: &mut [u64], value: Value, now: Tick, rate: TickRate) -> bool {
        let at = self.word as usize;
        let value = value.tamed();
        let word = match self.ty {
            Type::Number | Type::Int | Type::Duration => {
                let number = value.number().unwrap_or_default().clamp(self.min, self.max);
                if self.drifts {
                    if self.drift(block).at(now, rate) == number {
                        return false;
                    }
                    block[at] = number.to_bits();
                    block[at + 1] = now.0.into();
                    return true;
                }
                (if self.ty == Type::Int { number.round() + 0.0 } else { number }).to_bits()
            }
            Type::Bool => value.bool().unwrap_or_default().into(),
            Type::Name | Type::Route => value.name().unwrap_or_default().0,
            Type::Entity | Type::List => value.entity().unwrap_or_default().into(),
            Type::Position => {
                let words = value.position().map_or([NOWHERE, 0], |point| {
                    let [x, y, z] = point.to_array().map(|part| u64::from(part.to_bits()));
                    [x | y << 32, z]
                });
                let changed = block[at..at + 2] != words;
                block[at..at + 2].copy_from_slice(&words);
                return changed;
            }
        };
        std::mem::replace(&mut block[at], word) != word
    }

    #[inline]
    pub(crate) fn drift(&self, block: &[u64]) -> Drift {
        let at = self.word as usize;
        Drift {
            start: f64::from_bits(block[at]),
            since: Tick(block[at + 1] as u32),
            per_second: f64::from_bits(block[at + 2]),
            min: self.min,
            max: self.max,
        }
    }

    /// Takes over a drift that was saved from a key with the same bounds.
    pub(crate) fn set_drift(&self, block: &mut [u64], drift: Drift) {
        let words = [drift.start.to_bits(), drift.since.0.into(), drift.per_second.to_bits()];
        block[self.word as usize..][..3].copy_from_slice(&words);
    }

    /// Goes on from the present value at a new rate, and says whether the rate changed.
    pub(crate) fn set_rate(
        &self,
        block: &mut [u64],
        per_second: f64,
        now: Tick,
        rate: TickRate,
    ) -> bool {
        let drift = self.drift(block);
        let per_second = if per_second.is_finite() { per_second } else { 0.0 };
        if drift.per_second == per_second {
            return false;
        }
        let at = self.word as usize;
        block[at..at + 3].copy_from_slice(&[
            drift.at(now, rate).to_bits(),
            now.0.into(),
            per_second.to_bits(),
        ]);
        true
    }
}

/// A value that moves at a steady rate between bounds, without being written.
#[derive(Clone, Copy)]
pub(crate) struct Drift {
    pub start: f64,
    pub since: Tick,
    pub per_second: f64,
    pub min: f64,
    pub max: f64,
}

impl Drift {
    #[inline]
    pub fn at(&self, now: Tick, rate: TickRate) -> f64 {
        (self.start + self.per_second * rate.seconds(now.since(self.since)))
            .clamp(self.min, self.max)
    }

    /// Whether it will keep `value`, its present one, until it is written.
    #[inline]
    pub fn rests_at(&self, value: f64) -> bool {
        self.per_second == 0.0 || value == if self.per_second > 0.0 { self.max } else { self.min }
    }

    /// A tick no later than the first on which a comparison with `threshold` can change.
    pub fn crossing(&self, threshold: f64, now: Tick, rate: TickRate) -> Tick {
        let value = self.at(now, rate);
        let ahead = (threshold - value) * self.per_second.signum();
        if self.rests_at(value) || ahead < 0.0 || !(self.min..=self.max).contains(&threshold) {
            return Tick::NEVER;
        }
        // Rounding can bring the crossing forward by an amount that grows with the values.
        let slack = (threshold.abs() + self.start.abs()) * 1e-14;
        let ticks = (ahead - slack) / self.per_second.abs() * f64::from(rate.per_second());
        now.plus(((ticks - 1e-6) as u32).max(1))
    }
}
