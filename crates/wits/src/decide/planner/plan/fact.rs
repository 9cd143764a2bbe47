//! Facts, and what can be asked of them and done to them.

/// A boolean or a bounded integer in a [`State`](super::State). A boolean is the integer 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fact {
    pub(super) index: u32,
    /// The first bit of the field that holds `value - min`. A field never straddles two words.
    pub(super) offset: u32,
    pub(super) min: i32,
    pub(super) max: i32,
}

impl Fact {
    /// Its place among the domain's facts, in the order they were declared.
    pub fn index(self) -> usize {
        self.index as usize
    }

    /// Needs the fact to have this value: a `bool` or an `i32`.
    pub fn is(self, value: impl Into<i32>) -> Need {
        let value = value.into();
        self.between(value, value)
    }

    /// Needs the fact to be `low` or more.
    pub fn at_least(self, low: i32) -> Need {
        self.between(low, i32::MAX)
    }

    /// Needs the fact to be `high` or less.
    pub fn at_most(self, high: i32) -> Need {
        self.between(i32::MIN, high)
    }

    /// Needs the fact to be from `low` to `high`, both included.
    pub fn between(self, low: i32, high: i32) -> Need {
        Need { fact: self, low: low.max(self.min), high: high.min(self.max) }
    }

    /// Gives the fact this value: a `bool` or an `i32`.
    pub fn becomes(self, value: impl Into<i32>) -> Change {
        Change { fact: self, edit: Edit::Set(value.into()) }
    }

    /// Adds to the fact. The action is not possible where the sum would leave the fact's range.
    pub fn adds(self, amount: i32) -> Change {
        Change { fact: self, edit: Edit::Add { amount, clamped: false } }
    }

    /// Adds to the fact, stopping at the ends of its range.
    pub fn adds_clamped(self, amount: i32) -> Change {
        Change { fact: self, edit: Edit::Add { amount, clamped: true } }
    }

    pub(super) fn is_bit(self) -> bool {
        self.min == 0 && self.max == 1
    }

    pub(super) fn width(self) -> u32 {
        32 - (self.max.abs_diff(self.min) | 1).leading_zeros()
    }

    pub(super) fn word(self) -> usize {
        self.offset as usize / 64
    }

    pub(super) fn mask(self) -> u64 {
        ((1 << self.width()) - 1) << (self.offset % 64)
    }

    pub(super) fn read(self, words: &[u64]) -> i32 {
        let field =
            words.get(self.word()).map_or(0, |word| (word & self.mask()) >> (self.offset % 64));
        self.min.wrapping_add(field as i32)
    }

    /// Stores the nearest value in range.
    pub(super) fn write(self, words: &mut [u64], value: i32) {
        let field = u64::from(value.min(self.max).max(self.min).abs_diff(self.min));
        if let Some(word) = words.get_mut(self.word()) {
            *word = *word & !self.mask() | field << (self.offset % 64);
        }
    }
}

/// A test of one fact. A goal is a list of them, and says nothing of the other facts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Need {
    pub(super) fact: Fact,
    pub(super) low: i32,
    pub(super) high: i32,
}

impl Need {
    /// The fact that is tested.
    pub fn fact(self) -> Fact {
        self.fact
    }

    pub(super) fn allows(self, value: i32) -> bool {
        self.low <= value && value <= self.high
    }

    /// Whether the need would hold in a state whose fact was set to `value`.
    pub(crate) fn accepts(self, value: i32) -> bool {
        self.allows(value.min(self.fact.max).max(self.fact.min))
    }

    pub(super) fn holds(self, words: &[u64]) -> bool {
        self.allows(self.fact.read(words))
    }

    /// The value asked for, when the need is a test of one bit.
    pub(super) fn bit(self) -> Option<bool> {
        (self.fact.is_bit() && self.low == self.high).then_some(self.low == 1)
    }
}

/// What an action does to one fact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Change {
    pub(super) fact: Fact,
    pub(super) edit: Edit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Edit {
    Set(i32),
    Add { amount: i32, clamped: bool },
}

impl Change {
    pub(super) fn apply(self, words: &mut [u64]) {
        let value = match self.edit {
            Edit::Set(value) => value,
            Edit::Add { amount, .. } => self.fact.read(words).saturating_add(amount),
        };
        self.fact.write(words, value);
    }

    /// The need that keeps an unclamped sum in range.
    pub(super) fn room(self) -> Option<Need> {
        let Edit::Add { amount, clamped: false } = self.edit else { return None };
        let fact = self.fact;
        Some(match (amount.unsigned_abs() > fact.max.abs_diff(fact.min), amount < 0) {
            (true, _) => fact.between(1, 0),
            (false, true) => fact.at_least(fact.min - amount),
            (false, false) => fact.at_most(fact.max - amount),
        })
    }
}

impl Edit {
    pub(super) fn is_add(self) -> bool {
        matches!(self, Self::Add { .. })
    }

    /// Whether this can turn `need` from unmet to met.
    pub(super) fn can_meet(self, need: Need) -> bool {
        match self {
            Self::Set(value) => need.allows(value),
            Self::Add { amount, .. } => {
                need.low <= need.high
                    && (amount > 0 && need.low > need.fact.min
                        || amount < 0 && need.high < need.fact.max)
            }
        }
    }
}
