//! Typed slots, packed into the start of an agent's block, and values that drift with time.

use bytemuck::Pod;
use glam::Vec3;

use super::{Program, Type, Value};
use crate::base::{EntityId, Name, Tick, TickRate};

/// A memory key or a stat of one brain, resolved to its slot.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Key {
    /// The first byte. A drifting value is stored as a start, a rate and a tick, in that order.
    pub(crate) offset: u32,
    /// Which bit of a watch stands for it.
    pub(crate) bit: u8,
    /// The layout of the brain that gave it to the game. Keys inside a brain leave it 0.
    pub(crate) brain: u32,
    pub(crate) ty: Type,
    pub(crate) drifts: bool,
    pub(crate) min: f64,
    pub(crate) max: f64,
}

/// The bits of x in a position that is none: a NaN, which no stored position has.
const NOWHERE: u32 = u32::MAX;

impl Key {
    pub(crate) fn new(ty: Type) -> Self {
        Self { offset: 0, bit: 0, brain: 0, ty, drifts: false, min: f64::MIN, max: f64::MAX }
    }

    /// The type of what it holds.
    pub fn ty(&self) -> Type {
        self.ty
    }

    /// The lowest and the highest number that it can hold.
    pub fn bounds(&self) -> std::ops::RangeInclusive<f64> {
        self.min..=self.max
    }

    /// Gives the key the next free bytes of a new agent's block, and writes `start` there.
    pub(crate) fn placed(mut self, program: &mut Program, start: Value) -> Self {
        (self.offset, self.bit) = (program.memory_bytes, (program.key_count % Self::BITS) as u8);
        program.key_count += 1;
        program.memory_bytes += match self.ty {
            _ if self.drifts => 24,
            Type::Bool => 1,
            Type::Position => 12,
            _ => 8,
        };
        program.block.resize(program.memory_bytes.div_ceil(8) as usize, 0);
        self.write(&mut program.block, start, Tick(0), TickRate::default());
        if self.ty == Type::List {
            self.store(&mut program.block, 0, program.storages.len() as u64);
            program.storages.push(Box::new(Vec::<EntityId>::new()));
        }
        self
    }

    /// The index of the storage that holds a list.
    #[inline]
    pub(super) fn storage(&self, block: &[u64]) -> usize {
        self.load::<u64>(block, 0) as usize
    }

    #[inline]
    fn load<T: Pod>(&self, block: &[u64], skip: usize) -> T {
        let at = self.offset as usize + skip;
        bytemuck::pod_read_unaligned(&bytemuck::cast_slice(block)[at..at + size_of::<T>()])
    }

    /// Says whether that changed a bit.
    #[inline]
    fn store<T: Pod>(&self, block: &mut [u64], skip: usize, value: T) -> bool {
        let (at, new) = (self.offset as usize + skip, bytemuck::bytes_of(&value));
        let place: &mut [u8] = &mut bytemuck::cast_slice_mut(block)[at..at + size_of::<T>()];
        let changed = place != new;
        place.copy_from_slice(new);
        changed
    }

    #[inline]
    pub(crate) fn flag(&self, block: &[u64]) -> bool {
        self.load::<u8>(block, 0) != 0
    }

    /// Of a number that does not drift.
    #[inline]
    pub(crate) fn number(&self, block: &[u64]) -> f64 {
        self.load(block, 0)
    }

    #[inline]
    pub(crate) fn read(&self, block: &[u64], now: Tick, rate: TickRate) -> Value {
        match self.ty {
            _ if self.drifts => Value::Number(self.drift(block).at(now, rate)),
            Type::Number | Type::Int | Type::Duration => Value::Number(self.number(block)),
            Type::Bool => Value::Bool(self.flag(block)),
            Type::Name | Type::Route => Name(self.load(block, 0)).into(),
            Type::Entity => self.load::<EntityId>(block, 0).into(),
            Type::Position if self.load::<u32>(block, 0) != NOWHERE => {
                Value::Position(self.load::<Vec3>(block, 0))
            }
            Type::Position | Type::List => Value::None,
        }
    }

    /// The nearest value that the key can hold, given one of its type.
    pub(crate) fn nearest(&self, value: Value) -> Value {
        match value.sanitized() {
            Value::Number(number) => number.clamp(self.min, self.max).into(),
            value => value,
        }
    }

    /// Stores the nearest value that the key can hold, and says whether that changed it.
    #[inline]
    pub(crate) fn write(&self, block: &mut [u64], value: Value, now: Tick, rate: TickRate) -> bool {
        let value = value.sanitized();
        match self.ty {
            Type::Number | Type::Int | Type::Duration => {
                let number = value.number().unwrap_or_default().clamp(self.min, self.max);
                if self.drifts {
                    let drift = self.drift(block);
                    let changed = drift.at(now, rate) != number;
                    if changed {
                        self.set_drift(block, Drift { start: number, since: now, ..drift });
                    }
                    return changed;
                }
                self.store(
                    block,
                    0,
                    if self.ty == Type::Int { number.round() + 0.0 } else { number },
                )
            }
            Type::Bool => self.store(block, 0, u8::from(value.bool().unwrap_or_default())),
            Type::Name | Type::Route => self.store(block, 0, value.name().unwrap_or_default().0),
            Type::Entity => self.store(block, 0, value.entity().unwrap_or_default()),
            Type::List => false,
            Type::Position => match value.position() {
                Some(point) => self.store(block, 0, point),
                None => self.store(block, 0, [NOWHERE, 0, 0]),
            },
        }
    }

    #[inline]
    pub(crate) fn drift(&self, block: &[u64]) -> Drift {
        let (since, [start, per_second]) = (self.load(block, 16), self.load::<[f64; 2]>(block, 0));
        Drift { start, since, per_second, min: self.min, max: self.max }
    }

    /// Takes over a drift with the same bounds.
    pub(crate) fn set_drift(&self, block: &mut [u64], drift: Drift) {
        self.store(block, 0, [drift.start, drift.per_second]);
        self.store(block, 16, drift.since);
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
        self.set_drift(
            block,
            Drift { start: drift.at(now, rate), since: now, per_second, ..drift },
        );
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

    /// Whether the current `value` stays the same until the key is written.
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
        now.plus(((ticks - 1e-6) as u64).max(1))
    }
}
